"""One worker process: the parent's handle on it, and then what it runs.

It is a plain subprocess. multiprocessing would run the caller's script a second time, and loky
clashes with the copy of itself that serves scikit-learn's `n_jobs`.
"""

import faulthandler
import math
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, cast

import cloudpickle
import psutil

from dualsvm.core import memory
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.guess import compiled
from dualsvm.text.messages import msg

MOST_GROWTH = 180e6  # bytes, of which Numba takes 110; past this a worker ends, to give them back
TICK = 0.05  # seconds between looks at the clock
ORPHAN_GRACE = 2  # seconds past its limit at which a worker ends itself
LONG = 3  # seconds, after which a server's job gives way to its clicks
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # on Windows, or a nice value
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
MARK = b"dualsvm message\n"  # before each, since Python may print something as it starts
START = """import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
from dualsvm.solvers.worker_process import serve
serve({server})"""

T = TypeVar("T")

is_worker = False  # whether this process is one


class Worker:
    def __init__(self, is_shared: bool) -> None:
        # The last entry finds a clone's package after its notebook has changed folder.
        path = os.pathsep.join(map(str, [*sys.path, Path(__file__).parents[2]]))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", START.format(server=os.getpid() if is_shared else None)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": path, **(ONE_THREAD if is_shared else {})},
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = _listen(cast(IO[bytes], self.process.stdout))
        self.kill = weakref.finalize(self, _kill, self.process, self._requests)  # at exit, too
        self._is_shared = is_shared
        self.pid: int | None = None  # once it has started; on Windows `process` may be a launcher
        self._gives_way_at = math.inf
        self._has_given_way = False
        self.is_reusable = True

    def items(
        self, job: Callable[..., Iterable[T]], args: tuple[Any, ...], clock: Clock
    ) -> Generator[T, None, Exception | None]:
        """Yield the job's items, and return the exception that ended it, if one did."""
        request = cloudpickle.dumps((job, args, clock.remaining))
        try:
            self.pid = self.pid or self._receive(clock)  # until then, a large job would block
            self.is_reusable = False
            with suppress(OSError):  # it has ended, which the next reply will show
                _send(self._requests, request)
            del request
            self._gives_way_at = time.monotonic() + LONG if self._is_shared else math.inf
            while not isinstance(reply := self._receive(clock), _End):
                yield reply
        except EOFError:
            self.is_reusable = False
            clock.tick()
            return DualSvmError(
                msg("The work stopped before it was done, perhaps for lack of memory.")
            )
        self.is_reusable = reply.growth <= MOST_GROWTH and not self._has_given_way
        return reply.error

    def _receive(self, clock: Clock) -> Any:
        while True:
            clock.tick()
            if time.monotonic() > self._gives_way_at and not self._has_given_way:
                self._has_given_way = True  # for good: only root may raise a priority again
                with suppress(psutil.Error):
                    psutil.Process(self.pid).nice(LOW_PRIORITY)
            with suppress(Empty):
                return pickle.loads(self._replies.get(timeout=TICK))


def _kill(process: subprocess.Popen[bytes], requests: IO[bytes]) -> None:
    process.kill()
    process.wait()
    with suppress(OSError):  # part of a request may be unsent
        requests.close()


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(MARK)
    pickle.dump(message, pipe)
    pipe.flush()


def _listen(pipe: IO[bytes], at_end: Callable[[], None] = lambda: None) -> SimpleQueue[bytes]:
    """Queue a pipe's messages, and lastly an empty one. Windows cannot poll a pipe."""
    messages: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            for line in pipe:
                if line.endswith(MARK):
                    messages.put(pickle.load(pipe))
        messages.put(b"")
        at_end()

    threading.Thread(target=read, daemon=True).start()
    return messages


@dataclass(frozen=True)
class _End:
    error: Exception | None
    growth: int  # of the worker's memory, in bytes


def serve(server: int | None) -> None:
    """A worker's life: answer one job after another, until the parent is gone."""
    global is_worker
    is_worker = True
    # Move the pipes out of reach of a job that prints or reads.
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests = _listen(incoming, at_end=lambda: os._exit(0))
    usage = psutil.Process().memory_info
    with suppress(OSError, psutil.NoSuchProcess):  # the parent has gone
        if server:
            memory.server = psutil.Process(server)
            compiled.load()  # a worker starts before it is needed, so no board waits
        at_start = usage().rss
        _send(replies, pickle.dumps(os.getpid()))
        while True:
            error = _answer(replies, requests.get())
            _send(replies, cloudpickle.dumps(_End(error, usage().rss - at_start)))
    os._exit(0)


def _answer(replies: IO[bytes], request: bytes) -> Exception | None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        job, args, seconds = pickle.loads(request)
        if seconds < math.inf:  # this timer, unlike a thread, needs no turn at the interpreter
            limit = min(max(seconds, 0) + ORPHAN_GRACE, 1e6)
            faulthandler.dump_traceback_later(limit, file=nowhere, exit=True)
        for item in job(*args):
            _send(replies, cloudpickle.dumps(item))
    except Exception as error:
        if not isinstance(error, DualSvmError):
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error.with_traceback(None)
    finally:
        faulthandler.cancel_dump_traceback_later()
        os.close(nowhere)
    return None
