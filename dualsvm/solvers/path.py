"""Solve one set of points for several values of C."""

from collections.abc import Iterable, Iterator

from dualsvm.arithmetic import Array, Number
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError, TimeLimitReached
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.solve import solve_from
from dualsvm.solvers.spaces import FullProblem


def solve_path(
    problem: Problem, Cs: Iterable[Number], clock: Clock | None = None
) -> Iterator[Solution | DualSvmError]:
    """Yield the solution, or the reason that there is none, for each C in the order given.

    Each C is positive, or `math.inf` for the hard margin. Rising values are the quickest.
    The clock's time limit covers them all, and is raised.
    """
    clock, full = clock or Clock(), FullProblem(problem, is_shared=True)
    last: Solution | None = None
    for C in Cs:
        full = full.with_C(C)
        try:
            last = solve_from(full, _start(last, full.problem) if last else None, "special", clock)
        except TimeLimitReached:
            raise
        except DualSvmError as error:
            yield error
        else:
            yield last


def _start(last: Solution, problem: Problem) -> Array | None:
    """Return a feasible α for a problem, from the solution under another C."""
    if len(last.free) > 2 * (problem.span + 1):  # α is spread over ties, which is a slow start
        return None
    alpha, C = last.alpha, problem.C
    fits = alpha.max() <= C
    if not (problem.is_soft and len(last.bounded)):
        return alpha.copy() if fits else None
    # Scaling α keeps the bounded points bounded. Do so unless it lowers the dual's value.
    ratio = C / last.problem.C
    scaling_pays = alpha.sum() >= (1 + ratio) / 2 * float(last.certificate.norm2)
    return alpha / last.problem.C * C if scaling_pays or not fits else alpha.copy()
