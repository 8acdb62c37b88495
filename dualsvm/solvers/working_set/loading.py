"""Load the compiled loops only once that pays, and never while a learner waits for a small board.

Loading takes 0.4 s, and a few seconds the first time ever, when Numba compiles them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from types import SimpleNamespace

HAS_NUMBA = find_spec("numba") is not None  # it has no wheel for Intel Macs
LOADING_TIME = 0.4  # seconds
_spent_without = 0.0


@cache
def load() -> SimpleNamespace:
    from dualsvm.solvers.working_set.compiled import active_set, smo

    return SimpleNamespace(steps=smo.steps, gather=smo.gather, pivots=active_set.pivots)


def is_paid_for() -> bool:
    """Whether the loops are loaded, or doing without them has cost as much as loading would."""
    would_pay = HAS_NUMBA and _spent_without > LOADING_TIME and _is_a_program()
    return load.cache_info().currsize > 0 or would_pay


@contextmanager
def doing_without() -> Iterator[None]:
    """Count the time of a solve that the loops would have made quicker."""
    global _spent_without
    started = time.thread_time()
    yield
    _spent_without += time.thread_time() - started


def _is_a_program() -> bool:
    """A server solves in its other threads, where loading would hold up every learner."""
    return threading.current_thread() is threading.main_thread()
