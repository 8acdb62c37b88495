"""A slow solve that goes on while the page that asked for it is drawn."""

import threading
import weakref
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import replace

from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.limited import solve_in_worker

# The seconds that the caller will wait for a solve. None is as long as it takes.
PATIENCE: ContextVar[float | None] = ContextVar("patience", default=None)


class Unfinished(BaseException):
    """The caller's patience ran out. It is no error: the solve of `args[0]` goes on."""


class _Unwanted(Exception):
    pass


def start(problem: Problem, method: str, clock: Clock, owner: object) -> Future[Solution]:
    """Solve in a worker, which is stopped once nothing refers to `owner` any more."""
    future: Future[Solution] = Future()
    wanted = weakref.ref(owner)

    def stop_if_unwanted(seconds: float) -> None:
        if wanted() is None:
            raise _Unwanted
        if clock.report:
            clock.report(seconds)

    def run() -> None:
        try:
            future.set_result(
                solve_in_worker(problem, method, replace(clock, report=stop_if_unwanted))
            )
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
