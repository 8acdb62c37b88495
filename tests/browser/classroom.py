"""A class of learners who speak to a server as browsers do, without the cost of thirty browsers."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.sync.client import connect

from dualsvm.figures.camera import Camera
from dualsvm.files.link import read_link
from dualsvm.session.examples import LECTURE

CAMERA = Camera.fitted(LECTURE.X)
MOVES = 10  # in each drag, at up to 30 a second


@contextmanager
def seat(url):
    """Open a Streamlit session and its live socket. Yield a function that sends events."""
    address = url.replace("http", "ws")
    with (
        connect(f"{address}/_stcore/stream", max_queue=None) as session,
        connect(f"{address}/live/socket") as live,
    ):
        run = BackMsg()
        run.rerun_script.query_string = ""
        session.send(run.SerializeToString())
        while not (found := re.search(rb'"token": ?"([\w-]+)"', session.recv(60))):
            pass
        number = 0

        def send(kind, place=(0, 0)):
            nonlocal number
            number += 1
            x, y = CAMERA.pixels_of(np.array(place))[0]
            message = {"token": found[1].decode(), "number": number, "scene": "playground"}
            events = [{"type": kind, "x": x, "y": y}]
            live.send(json.dumps(message | {"size": CAMERA.size, "events": events}))
            return json.loads(live.recv(120))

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
        for place in np.linspace(start, end, MOVES * (turn % 2)):
            started = time.perf_counter()
            send("move", place)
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
