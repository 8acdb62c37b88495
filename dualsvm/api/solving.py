"""Solve a caller's problem, check an answer to it, or work it by hand."""

from copy import copy
from functools import partial
from numbers import Real
from typing import Any

from dualsvm.api.display import Working
from dualsvm.api.solution import Solution
from dualsvm.api.training import TrainingSet
from dualsvm.api.verdict import Verdict
from dualsvm.arithmetic import AnyNumber
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Kernel
from dualsvm.errors import InputError, NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.limited import solve_within
from dualsvm.solvers.solve import METHODS, solve_problem
from dualsvm.text.messages import msg


def solve(
    X: Any,
    y: Any,
    method: str = "auto",
    *,
    kernel: Kernel | None = None,
    C: AnyNumber | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Solve the SVM for points X (N, d) and labels y (N,), and prove the answer.

    y holds any two labels, and the one that sorts last is +1. `C=None` is the hard margin. Every
    method gives the same answer. Raises `InputError` for bad input, `NotSeparable` where the hard
    margin has no solution, and `DualSvmError` where no answer could be proved, or none within
    `time_limit` seconds.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(
            msg(
                "method must be one of %(methods)s, not %(given)s.",
                methods=", ".join(METHODS),
                given=repr(method),
            )
        )
    clock = read_time_limit(time_limit)
    training = TrainingSet.read(X, y, kernel, C)
    solver = solve_problem if time_limit is None else solve_within
    try:
        return Solution.of(solver(training.problem, method, clock), training)
    except NotSeparable as error:
        error.plot = partial(training.plot, copy(error))  # a copy, so that it can be pickled
        raise


def check(
    X: Any,
    y: Any,
    *,
    alpha: Any = None,
    w: Any = None,
    b: Any = None,
    kernel: Kernel | None = None,
    C: AnyNumber | None = None,
) -> Verdict:
    """Say whether α, or w and b, solve this problem and, if they do not, why not.

    Each may be numbers, text such as "1/2, 1/2, 1, 0", or what cvxopt or SVC returned.
    """
    return solve(X, y, kernel=kernel, C=C).check(alpha=alpha, w=w, b=b)


def by_hand(
    X: Any,
    y: Any,
    method: str = "guess",
    *,
    kernel: Kernel | None = None,
    C: AnyNumber | None = None,
) -> Working:
    """Work a small problem in fractions, by the method "guess" or "direct"."""
    from dualsvm.lessons.by_hand.write_up import worked_by_hand

    return Working(tuple(worked_by_hand(make_problem(X, y, kernel, C), method=method)))


def read_time_limit(seconds: Any) -> Clock:
    if seconds is None:
        return Clock()
    if not isinstance(seconds, Real) or not float(seconds) > 0:
        raise InputError(
            msg("time_limit must be a positive number of seconds: %(given)s.", given=repr(seconds))
        )
    return Clock(float(seconds))
