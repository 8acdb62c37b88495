"""Run a job in another process, so that it can be stopped and holds up nobody.

Rational arithmetic keeps the interpreter's lock through each long operation, so a thread that
runs it can be neither interrupted nor overtaken. A process can be killed, and its memory goes
with it.
"""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, TypeVar

import joblib

from dualsvm.errors import Busy, TimeLimitReached
from dualsvm.solvers import worker_process
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.worker_process import TICK, Worker
from dualsvm.text.messages import msg

# A stream may last minutes, so streams take turns among themselves. There are more turns for
# single jobs than there are cores, so that a short one need not wait for a long one to end.
CORES = joblib.cpu_count()  # unlike the standard library's count, it heeds a container's quota
MOST_STREAMS = max(2, CORES)
MOST_JOBS = max(6, CORES)
MOST_IDLE = 2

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


class _Pool:
    def __init__(self) -> None:
        self.is_shared = False
        self.job_turns = threading.Semaphore(MOST_JOBS)
        self.stream_turns = threading.Semaphore(MOST_STREAMS)
        self._idle: list[Worker] = []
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
        if worker_process.is_worker:  # its parent can stop it already
            yield from job(*args)
            return
        busy, waited = Busy(msg("Too much other work is running. Try again soon.")), 0.0
        while not turns.acquire(timeout=TICK):
            if clock.remaining < TICK:
                raise busy
            clock.tick()
            waited += TICK
        with ExitStack() as afterwards:
            afterwards.callback(turns.release)
            worker = self._take()
            afterwards.callback(self._give_back, worker)
            self.start_spare()
            try:
                if error := (yield from worker.items(job, args, clock)):
                    raise error
            except TimeLimitReached:
                if waited > clock.limit / 10:
                    raise busy from None
                raise

    def start_spare(self) -> None:
        with self._lock:
            if self.is_shared and not self._idle:
                self._idle.append(Worker(self.is_shared))

    def _take(self) -> Worker:
        with self._lock:
            self._idle = [worker for worker in self._idle if worker.process.poll() is None]
            self._idle.sort(key=lambda worker: worker.pid is not None)
            return self._idle.pop() if self._idle else Worker(self.is_shared)

    def _give_back(self, worker: Worker) -> None:
        with self._lock:
            if worker.is_reusable and len(self._idle) < MOST_IDLE:
                self._idle.append(worker)
                return
        worker.kill()


@cache
def _pool(process_id: int) -> _Pool:
    """A forked process must not talk to its parent's workers, so each process has its own."""
    return _Pool()
