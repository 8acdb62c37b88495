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
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import cloudpickle
import loky
import psutil

from dualsvm.errors import DualSvmError, TimeLimitReached
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import msg

# A stream may last minutes, so streams take turns among themselves. There are more turns for
# single jobs than there are cores, so that a short one need not wait for a long one to end.
MOST_STREAMS = max(2, loky.cpu_count())
MOST_JOBS = max(6, loky.cpu_count())
MOST_IDLE = 2
MOST_GROWTH = 100e6  # bytes; a worker that has grown by more ends, to give them back
TICK = 0.05  # seconds between looks at the clock
ORPHAN_GRACE = 2  # seconds past its limit at which a worker ends itself
LONG = 1  # seconds, after which a server's job gives way to its clicks
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # on Windows, or a nice value
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}

T = TypeVar("T")


def run(job: Callable[..., T], *args: Any, clock: Clock) -> T:
    """Return `job(*args)` from a worker, or raise what it raised.

    The clock ticks here all the while. Whatever a tick raises, at the time limit or from the
    clock's `report`, kills the worker.
    """
    pool = _pool(os.getpid())
    [result] = pool.items(_yield_result, (job, *args), clock, pool.job_turns)
    return result


def stream(job: Callable[..., Iterable[T]], *args: Any, clock: Clock) -> Generator[T, None, None]:
    """Like `run`, but yield each item of `job(*args)` as it is made. Closing this stops it."""
    pool = _pool(os.getpid())
    return pool.items(job, args, clock, pool.stream_turns)


def run_in_turn(job: Callable[..., T], *args: Any, limit: float) -> T:
    """Run one step of background work. All such steps queue, so most workers stay free."""
    with _pool(os.getpid()).queued():
        return run(job, *args, clock=Clock(limit))


def serve_many() -> None:
    """Suit a server: keep a worker ready, and let no job take every core or slow a click."""
    pool = _pool(os.getpid())
    pool.is_shared = True
    pool.start_spare()


def _yield_result(job: Callable[..., T], *args: Any) -> Iterator[T]:
    yield job(*args)


class _Worker:
    def __init__(self, is_shared: bool) -> None:
        context = loky.backend.get_context("loky")
        self._connection, theirs = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(
            target=_serve,
            args=(theirs, their_lifeline),
            daemon=True,
            env=ONE_THREAD if is_shared else {},
        )
        self.process.start()
        theirs.close()
        their_lifeline.close()
        self._is_shared = is_shared
        self.has_started = False
        self._gives_way_at = math.inf
        self._has_given_way = False
        self.is_reusable = True

    def items(
        self, job: Callable[..., Iterable[T]], args: tuple[Any, ...], clock: Clock
    ) -> Generator[T, None, Exception | None]:
        """Yield the job's items, and return the exception that ended it, if one did."""
        request = cloudpickle.dumps((job, args, clock.remaining))
        try:
            if not self.has_started:  # until then, sending a large job would block
                self.has_started = self._receive(clock)
            self.is_reusable = False
            self._connection.send_bytes(request)
            del request
            self._gives_way_at = time.monotonic() + LONG if self._is_shared else math.inf
            while not isinstance(reply := self._receive(clock), _End):
                yield reply
        except (EOFError, ConnectionError):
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
                    psutil.Process(self.process.pid).nice(LOW_PRIORITY)
            if self._connection.poll(TICK):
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
        self.is_shared = False
        self.job_turns = threading.Semaphore(MOST_JOBS)
        self.stream_turns = threading.Semaphore(MOST_STREAMS)
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()
        self._last_in_queue: threading.Event | None = None

    @contextmanager
    def queued(self) -> Iterator[None]:
        """Wait for all who came earlier. A plain lock would let its last holder in again first."""
        done = threading.Event()
        with self._lock:
            ahead, self._last_in_queue = self._last_in_queue, done
        try:
            if ahead:
                ahead.wait()
            yield
        finally:
            done.set()

    def items(
        self,
        job: Callable[..., Iterable[T]],
        args: tuple[Any, ...],
        clock: Clock,
        turns: threading.Semaphore,
    ) -> Generator[T, None, None]:
        if multiprocessing.current_process().daemon:  # a worker itself, which may start no other
            yield from job(*args)
            return
        while not turns.acquire(timeout=TICK):
            if clock.remaining < TICK:
                raise TimeLimitReached(msg("Too much other work is running. Try again soon."))
            clock.tick()
        with ExitStack() as afterwards:
            afterwards.callback(turns.release)
            worker = self._take()
            afterwards.callback(self._give_back, worker)
            self.start_spare()
            error = yield from worker.items(job, args, clock)
        if error:
            raise error

    def start_spare(self) -> None:
        with self._lock:
            if self.is_shared and not self._idle:
                self._idle.append(_Worker(self.is_shared))

    def _take(self) -> _Worker:
        with self._lock:
            self._idle = [worker for worker in self._idle if worker.process.is_alive()]
            self._idle.sort(key=lambda worker: worker.has_started)
            return self._idle.pop() if self._idle else _Worker(self.is_shared)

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
