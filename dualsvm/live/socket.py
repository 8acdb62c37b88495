"""The socket of one open tab: events come in, and frames go out."""

import asyncio
import ctypes
import gc
import platform
from collections import deque

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from starlette.websockets import WebSocket, WebSocketDisconnect

from dualsvm.lessons.analysis import WATCHER
from dualsvm.live.events import LARGEST_CONTENT, BadEvent, Event, read_event
from dualsvm.live.frames import answer
from dualsvm.live.origin import POLICY_VIOLATION
from dualsvm.live.pieces import LONG, Pieces
from dualsvm.live.views import Site
from dualsvm.live.workspace import Closed, Workspace

# Python runs one thread at a time, so more threads only slow each other. Drags queue in a lane
# of their own, where they drop frames and do not hold up anyone's click. So does a release, whose
# frame only adds the text.
DRAG_EVENTS = {"move", "up", "pan", "zoom", "probe", "refresh"}
LONGEST_TURN = 0.1  # seconds, after which a job goes on by itself and lets the next one start
MOST_WAITING = 200  # events, of which one may be long; a browser holds back any more
MOST_WAITING_BYTES = LARGEST_CONTENT + MOST_WAITING * LONG
LARGE = 1_000_000  # bytes of content, whose memory is worth reclaiming at once
_DRAGS, _CLICKS = asyncio.Lock(), asyncio.Lock()
_THREADS = CapacityLimiter(500)  # most only wait for a worker, and Streamlit's own pool is small


class Connection:
    def __init__(self, site: Site, socket: WebSocket) -> None:
        self.socket = Pieces(socket)
        self.workspace = Workspace(site, site.first_page)
        self.waiting: deque[Event] = deque()
        self.arrived = asyncio.Event()
        self.was_large = False

    async def listen(self) -> None:
        while True:
            self.waiting.append(read_event(await self.socket.receive()))
            self.arrived.set()
            size = sum(len(event.content) for event in self.waiting)
            self.was_large |= size > LARGE
            if len(self.waiting) > MOST_WAITING or size > MOST_WAITING_BYTES:
                raise BadEvent("Too many events await an answer.")

    async def reply(self) -> None:
        while await self.arrived.wait():
            is_drag = {event.type for event in self.waiting} <= DRAG_EVENTS
            async with _DRAGS if is_drag else _CLICKS:
                job = asyncio.ensure_future(run_sync(self._answer, self._take(), limiter=_THREADS))
                await asyncio.wait([job], timeout=LONGEST_TURN)
            await self.socket.send(await job)
            del job

    def _answer(self, events: list[Event]) -> bytes:
        WATCHER.set(self.workspace.require_open)
        try:
            return answer(self.workspace, events)
        except Closed:
            return b""

    def _take(self) -> list[Event]:
        # A lone click is answered in two parts, so that its picture need not wait for the text.
        is_click = [event.type for event in self.waiting][-2:] == ["down", "up"]
        events = [self.waiting.popleft() for _ in range(len(self.waiting) - is_click)]
        if not self.waiting:
            self.arrived.clear()
        return events


async def serve(site: Site, socket: WebSocket) -> None:
    await socket.accept()
    connection = Connection(site, socket)
    tasks = [asyncio.create_task(connection.listen()), asyncio.create_task(connection.reply())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    except BadEvent as error:
        await socket.close(POLICY_VIOLATION, str(error))
    except WebSocketDisconnect:
        pass
    finally:
        for task in tasks:
            task.cancel()
        connection.workspace.close()
        if connection.was_large:
            asyncio.get_running_loop().call_later(1, _give_memory_back)


def _give_memory_back() -> None:
    gc.collect()
    if platform.libc_ver()[0] == "glibc":  # which keeps what was freed, unless it is asked
        ctypes.CDLL(None).malloc_trim(0)
