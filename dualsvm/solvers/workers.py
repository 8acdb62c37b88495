"""Run a job in another process, so that it can be stopped and holds up nobody.

Rational arithmetic keeps the interpreter's lock through each long operation, so a thread that
runs it can be neither interrupted nor overtaken. A process can be killed, and its memory goes
with it. loky starts the processes, since it never runs the caller's script a second time.
"""

import faulthandler
import math
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import cloudpickle
import loky
import psutil

from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import msg

# More than the cores, so that a short job need not wait for a long one to end.
MOST_AT_ONCE = max(4, loky.cpu_count())
MOST_IDLE = 2
MOST_GROWTH = 100e6  # bytes; a worker that has grown by more ends, to give them back
TICK = 0.05  # seconds between looks at the clock
ORPHAN_GRACE = 2  # seconds past its limit at which a worker ends itself

T = TypeVar("T")
_BACKGROUND = ThreadPoolExecutor(1)


def run(job: Callable[..., T], *args: Any, clock: Clock) -> T:
    """Return `job(*args)` from a worker, or raise what it raised.

    The clock ticks here all the while. Whatever a tick raises, at the time limit or from the
    clock's `report`, kills the worker.
    """
    [result] = stream(_yield_result, job, *args, clock=clock)
    return result


def stream(job: Callable[..., Iterable[T]], *args: Any, clock: Clock) -> Generator[T, None, None]:
    """Like `run`, but yield each item of `job(*args)` as it is made. Closing this stops it."""
    if multiprocessing.current_process().daemon:  # a worker itself, which may start no other
        yield from job(*args)
        return
    with _pool(os.getpid()).worker(clock) as worker:
        error = yield from worker.items(job, args, clock)
    if error:
        raise error


def run_in_turn(job: Callable[..., T], *args: Any, limit: float) -> T:
    """Run one step of background work. All such steps queue, so most workers stay free."""
    return _BACKGROUND.submit(lambda: run(job, *args, clock=Clock(limit))).result()


def keep_warm() -> None:
    """From now on have a worker ready, so that no job waits for one to start."""
    pool = _pool(os.getpid())
    pool.keeps_a_spare = True
    pool.start_spare()


def _yield_result(job: Callable[..., T], *args: Any) -> Iterator[T]:
    yield job(*args)


class _Worker:
    def __init__(self) -> None:
        context = loky.backend.get_context("loky")
        self._connection, theirs = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(theirs, their_lifeline), daemon=True)
        self.process.start()
        theirs.close()
        their_lifeline.close()
        self._has_started = False
        self.is_reusable = True

    def items(
        self, job: Callable[..., Iterable[T]], args: tuple[Any, ...], clock: Clock
    ) -> Generator[T, None, Exception | None]:
        """Yield the job's items, and return the exception that ended it, if one did."""
        request = cloudpickle.dumps((job, args, clock.remaining))
        try:
            if not self._has_started:  # until then, sending a large job would block
                self._has_started = self._receive(clock)
            self.is_reusable = False
            self._connection.send_bytes(request)
            del request
            while not isinstance(reply := self._receive(clock), _End):
                yield reply
        except (EOFError, ConnectionError):
            self.is_reusable = False
            clock.tick()
            return DualSvmError(
                msg("The work stopped before it was done, perhaps for lack of memory.")
            )
        self.is_reusable = reply.growth <= MOST_GROWTH
        return reply.error

    def _receive(self, clock: Clock) -> Any:
        clock.tick()
        while not self._connection.poll(TICK):
            clock.tick()
        return pickle.loads(self._connection.recv_bytes())

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            if self.process.is_alive():
                psutil.Process(self.process.pid).kill()
        self.process.join()
        self._connection.close()
        self._lifeline.close()


class _Pool:
    def __init__(self) -> None:
        self.keeps_a_spare = False
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        self._turns = threading.Semaphore(MOST_AT_ONCE)

    @contextmanager
    def worker(self, clock: Clock) -> Iterator[_Worker]:
        while not self._turns.acquire(timeout=TICK):
            clock.tick()
        try:
            worker = self._take()
            try:
                self.start_spare()
                yield worker
            finally:
                self._give_back(worker)
        finally:
            self._turns.release()

    def start_spare(self) -> None:
        with self._lock:
            if self.keeps_a_spare and not self._idle:
                self._idle.append(_Worker())

    def _take(self) -> _Worker:
        with self._lock:
            self._idle = [worker for worker in self._idle if worker.process.is_alive()]
            return self._idle.pop() if self._idle else _Worker()

    def _give_back(self, worker: _Worker) -> None:
        with self._lock:
            if worker.is_reusable and len(self._idle) < MOST_IDLE:
                self._idle.append(worker)
                return
        worker.kill()


@cache
def _pool(process_id: int) -> _Pool:
    """A forked process must not talk to its parent's workers, so each process has its own."""
    return _Pool()


@dataclass(frozen=True)
class _End:
    error: Exception | None
    growth: int  # of the worker's memory, in bytes


def _serve(connection: Any, lifeline: Any) -> None:
    """A worker's life: answer one job after another, until the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_exit_when_closed, args=(lifeline,), daemon=True).start()
    memory = psutil.Process().memory_info
    at_start = memory().rss
    with suppress(EOFError, ConnectionError):
        connection.send(True)
        while True:
            error = _answer(connection, connection.recv_bytes())
            connection.send_bytes(cloudpickle.dumps(_End(error, memory().rss - at_start)))


def _answer(connection: Any, request: bytes) -> Exception | None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        job, args, seconds = pickle.loads(request)
        if seconds < math.inf:  # this timer, unlike a thread, needs no turn at the interpreter
            limit = min(max(seconds, 0) + ORPHAN_GRACE, 1e6)
            faulthandler.dump_traceback_later(limit, file=nowhere, exit=True)
        for item in job(*args):
            connection.send_bytes(cloudpickle.dumps(item))
    except Exception as error:
        if not isinstance(error, DualSvmError):
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error.with_traceback(None)
    finally:
        faulthandler.cancel_dump_traceback_later()
        os.close(nowhere)
    return None


def _exit_when_closed(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
