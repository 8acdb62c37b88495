"""A class of learners who speak to a server as browsers do, without the cost of their browsers."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
from websockets.sync.client import connect

from dualsvm.figures.camera import Camera
from dualsvm.files.link import read_link
from dualsvm.lessons.examples import LECTURE

CAMERA = Camera.fitted(LECTURE.X)
MOVES = 10  # in each drag, at up to 30 a second


def receive(live):
    first = live.recv(120)
    if isinstance(first, bytes):
        return first
    whole = bytearray()
    while len(whole) < int(first):
        whole += live.recv(120)
        live.send("")
    return whole


@contextmanager
def seat(url, query="", page="playground"):
    """Open a live socket. Yield a function that sends one event and returns its reply."""
    with connect(f"{url.replace('http', 'ws')}/live/socket", max_size=None) as live:

        def send(kind, position=(0, 0), content=b"", **fields):
            x, y = CAMERA.pixels_of(np.array(position))[0]
            event = {"type": kind, "name": "dual", "x": x, "y": y} | fields
            live.send(json.dumps(event).encode() + b"\n" + content)
            return json.loads(receive(live))

        send("open", name=page, value=query)
        yield send


def learn(send, seed, turns, pause):
    """Place points, and drag every other one. Return the clicks' seconds and two lists of points:
    those that were meant, and those that the server holds."""
    rng, seconds = np.random.default_rng(seed), []
    spots = rng.permutation([(x / 2, y / 2) for x in range(7, 11) for y in range(-4, 5)])
    meant = LECTURE.X.tolist()
    for turn in range(turns):
        time.sleep(rng.uniform(0, 2 * pause))
        start, end = spots[2 * turn], spots[2 * turn + turn % 2]
        started = time.perf_counter()
        send("down", start)
        seconds.append(time.perf_counter() - started)
        for position in np.linspace(start, end, MOVES * (turn % 2)):
            started = time.perf_counter()
            send("move", position)
            time.sleep(max(0, started + 1 / 30 - time.perf_counter()))
        frame = send("up")
        meant.append(end.tolist())
    return seconds, meant, read_link(frame["link"]).points.X.tolist()


def run_class(url, meanwhile, learners=30, turns=6, pause=0.5):
    """Let the class work while `meanwhile` runs. Return what `learn` does for each learner."""
    with ExitStack() as stack, ThreadPoolExecutor(learners) as pool:
        seats = [stack.enter_context(seat(url)) for _ in range(learners)]
        working = [pool.submit(learn, send, seed, turns, pause) for seed, send in enumerate(seats)]
        meanwhile()
        return [each.result() for each in working]
