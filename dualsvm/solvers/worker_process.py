"""One worker process: the parent's handle on it, and then what it runs.

loky starts it, since unlike multiprocessing it never runs the caller's script a second time.
It is joblib's copy, as a second loky in one process breaks scikit-learn's `n_jobs`.
"""

import faulthandler
import math
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import cloudpickle
import psutil
from joblib.externals import loky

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

T = TypeVar("T")


class Worker:
    def __init__(self, is_shared: bool) -> None:
        context = loky.backend.get_context("loky")
        self._connection, theirs = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        self.process = context.Process(
            target=_serve,
            args=(theirs, their_lifeline, is_shared),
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


@dataclass(frozen=True)
class _End:
    error: Exception | None
    growth: int  # of the worker's memory, in bytes


def _serve(connection: Any, lifeline: Any, is_shared: bool) -> None:
    """A worker's life: answer one job after another, until the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_exit_when_closed, args=(lifeline,), daemon=True).start()
    if is_shared:
        memory.server = psutil.Process().parent()
        compiled.load()  # a worker starts before it is needed, so no board waits
    usage = psutil.Process().memory_info
    at_start = usage().rss
    with suppress(EOFError, ConnectionError):
        connection.send(True)
        while True:
            error = _answer(connection, connection.recv_bytes())
            connection.send_bytes(cloudpickle.dumps(_End(error, usage().rss - at_start)))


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
