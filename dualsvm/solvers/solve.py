"""The entry to the solvers: guess with one method, then finish and prove."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Number, rationals
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Kernel, distinct_rows
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError, InputError, NotSeparable
from dualsvm.solvers import qp
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.finish import finish
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.threads import blas
from dualsvm.solvers.working_set import special
from dualsvm.text.numbers import point_names

METHODS = ("auto", "primal", "dual", "special")
SOFTEST_GUESS, STIFFEST_GUESS = 1e-2, 1e9  # floats guess well from N·C‖z‖² = this to C‖z‖² = that


def solve(
    X: Any,
    y: Any,
    method: str = "auto",
    *,
    kernel: Kernel | None = None,
    C: Number = None,
    time_limit: float | None = None,
) -> Solution:
    """Solve the SVM for points X (N, d) and labels y (N,), and prove the answer.

    Labels are ±1, 0/1 or booleans. `C=None` is the hard margin. Every method gives the same
    answer. Raises `InputError` for bad input, `NotSeparable` where the hard margin has no
    solution, and `DualSvmError` where no answer could be proved, or none within `time_limit`
    seconds.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    if not (time_limit is None or (isinstance(time_limit, int | float) and time_limit > 0)):
        raise InputError(f"time_limit must be a positive number of seconds: {time_limit!r}.")
    problem = make_problem(X, y, kernel, C)
    solution = solve_problem(problem, method, Clock(time_limit or math.inf))
    labels = np.asarray(y).ravel()
    return replace(solution, classes=(labels[problem.y.argmin()], labels[problem.y.argmax()]))


def solve_problem(problem: Problem, method: str = "auto", clock: Clock | None = None) -> Solution:
    clock, full = clock or Clock(), FullProblem(problem)
    if method in ("primal", "dual"):
        qp.require_room(method, problem)
    if problem.kernel.strictly_positive_definite and not problem.is_soft:
        _refuse_coincident_points(problem)
    with blas.one_thread():
        method = "special" if method == "auto" else method
        return finish(full, _guess(full, method, clock), method, clock)


def _guess(full: FullProblem, method: str, clock: Clock) -> Array:
    problem, easier = full.problem, full
    if problem.is_soft:
        # Towards either extreme of C the same points stay bounded, and α follows C in proportion.
        scale = problem.largest
        if problem.kernel.explicit:
            scale = full.features.lengths2.mean()
        if scale and not SOFTEST_GUESS / problem.N <= problem.cap * scale <= STIFFEST_GUESS:
            moderate = np.clip(problem.cap * scale, SOFTEST_GUESS / problem.N, STIFFEST_GUESS)
            easier = FullProblem(replace(problem, C=moderate / scale))
    if method == "special":
        alpha = special.guess_alpha(easier, clock)
    else:
        alpha = qp.guess_alpha(easier, method, clock)
    if easier is not full and (alpha.max() == easier.cap or easier.cap > problem.cap):
        return alpha / easier.cap * problem.cap
    return alpha


def _refuse_coincident_points(problem: Problem) -> None:
    """Such a kernel separates distinct points, so only a repeat with both labels defeats it."""
    y, group = problem.y, distinct_rows(problem.X)[1]
    shared = np.flatnonzero(np.isin(group, np.intersect1d(group[y > 0], group[y < 0])))
    first: dict[tuple[Number, ...], int] = {}
    for n in shared.tolist():  # equal floats may stand for different numbers
        m = first.setdefault(tuple(rationals(problem.source[n])), n)
        if y[m] != y[n]:
            raise NotSeparable(np.bincount([m, n], minlength=problem.N).astype(float))
    for n in shared[:1]:
        pair = [n, np.flatnonzero((group == group[n]) & (y != y[n]))[0]]
        raise DualSvmError(
            f"No answer could be proved: rounding swamps the gap between {point_names(pair)}, "
            "whose labels differ. Move them apart, or use a soft margin with a moderate C."
        )
