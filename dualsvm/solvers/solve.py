"""The entry to the solvers: guess with one method, then finish and prove."""

from dataclasses import replace

import numpy as np

from dualsvm.arithmetic import Array, Number, rationals
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution, not_separable
from dualsvm.errors import DualSvmError
from dualsvm.solvers import qp
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.finish import finish
from dualsvm.solvers.guess import special
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.threads import blas
from dualsvm.text.messages import msg, point_names

METHODS = ("auto", "primal", "dual", "special")
SOFTEST_GUESS, STIFFEST_GUESS = 1e-2, 1e9  # floats guess well from N·C‖z‖² = this to C‖z‖² = that


def solve_problem(problem: Problem, method: str = "auto", clock: Clock | None = None) -> Solution:
    return solve_from(FullProblem(problem), None, method, clock or Clock())


def solve_from(full: FullProblem, start: Array | None, method: str, clock: Clock) -> Solution:
    """Solve with the work that `full` has kept, and from a feasible α if one is known."""
    problem = full.problem
    if method in ("primal", "dual"):
        qp.require_room(method, problem)
    if problem.kernel.strictly_positive_definite and not problem.is_soft:
        _refuse_coincident_points(problem)
    with blas.one_thread():
        easier = _with_moderate_C(full)
        uses_cvxopt = method in ("primal", "dual")
        guess = qp.guess_alpha(easier, method, clock) if uses_cvxopt else None
        cvxopt_failed = uses_cvxopt and guess is None
        if guess is None:
            method = "special"
            guess = special.guess_alpha(easier, clock, start if easier is full else None)
        if easier is not full and (guess.max() == easier.C or easier.C > problem.C):
            guess = guess / easier.C * problem.C
        solution = finish(full, guess, method, clock)
    return replace(solution, cvxopt_failed=True) if cvxopt_failed else solution


def _with_moderate_C(full: FullProblem) -> FullProblem:
    """Towards either extreme of C the same points stay bounded, and α follows C in proportion."""
    problem = full.problem
    if not problem.is_soft:
        return full
    scale = full.features.lengths2.mean() if problem.kernel.explicit else problem.largest
    if problem.C * scale > STIFFEST_GUESS and not problem.kernel.explicit:
        scale = np.median(problem.lengths2) or scale  # a high power makes a few z very long
    if not scale or SOFTEST_GUESS / problem.N <= problem.C * scale <= STIFFEST_GUESS:
        return full
    moderate = np.clip(problem.C * scale, SOFTEST_GUESS / problem.N, STIFFEST_GUESS)
    return full.with_C(moderate / scale)


def _refuse_coincident_points(problem: Problem) -> None:
    """Such a kernel separates distinct points, so only a repeat with both labels defeats it."""
    y, group = problem.y, problem.places
    shared = np.flatnonzero(np.isin(group, np.intersect1d(group[y > 0], group[y < 0])))
    first: dict[tuple[Number, ...], int] = {}
    for n in shared.tolist():  # equal floats may stand for different numbers
        m = first.setdefault(tuple(rationals(problem.source[n])), n)
        if y[m] != y[n]:
            raise not_separable(np.bincount([m, n], minlength=problem.N).astype(float))
    for n in shared[:1]:
        pair = [n, np.flatnonzero((group == group[n]) & (y != y[n]))[0]]
        raise DualSvmError(
            msg(
                "No answer could be proved: rounding swamps the gap between %(points)s, "
                "whose labels differ. Move them apart, or use a soft margin with a moderate C.",
                points=point_names(pair),
            )
        )
