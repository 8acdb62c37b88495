"""Many solves of one set of points, which share their products and start from each other."""

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.core.kernel_cache import KernelCache
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import ACCEPTED, TIE
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.solve import solve_from
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.violations import balanced


class Series:
    """Each answer is finished and proved as if it stood alone."""

    def __init__(self, solves: int, kernel_varies: bool) -> None:
        self._solves, self._kernel_varies = solves, kernel_varies
        self._cache: KernelCache | None = None
        self._full: FullProblem | None = None
        self._last: Solution | None = None

    def turn_to(self, problem: Problem) -> None:
        """Go on with other labels or another kernel of the same kind, on the same points."""
        self._full, self._last = FullProblem(problem, solves=self._solves), None
        if not problem.expanded.kernel.explicit:
            is_new = self._cache is None
            self._full.cache = self._cache = self._cache or self._full.cache
            if self._cache.kernel != problem.kernel or (is_new and self._kernel_varies):
                self._cache.turn_to(problem.kernel)

    def solve(self, C: Number) -> Solution:
        """Rising values of C are the quickest."""
        assert self._full
        full = self._full = self._full.with_C(C)
        start = _start(self._last, full.problem) if self._last else None
        self._last = solve_from(full, start, "special", Clock())
        return self._last

    def solve_without(self, held_out: Indices) -> tuple[Solution, Indices]:
        """Solve the last problem again without these points. Also return the rows that are left."""
        assert self._full and self._last
        rows = np.delete(np.arange(self._full.problem.N), held_out)
        part, start = self._full.take(rows), _start(self._last, self._full.problem)
        if start is not None:
            start = balanced(start[rows], part.problem.y, 0, part.C)
        return solve_from(part, start, "special", Clock()), rows

    def is_positive(self, solution: Solution, rows: Indices, asked: Indices) -> Array:
        """Predict some of the points, by the solution on these `rows` of them."""
        assert self._full
        problem, plane = self._full.problem, solution.plane
        values = np.zeros(len(asked))
        if not (problem.expanded.kernel.explicit or solution.certificate.exact):
            values = self._full.cache.scores(rows[solution.support], plane.beta)[asked] + plane.b
        if (unclear := np.abs(values) <= TIE + ACCEPTED).any():
            values[unclear] = solution.decision_function(problem.source[asked[unclear]])
        return values > 0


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
