"""Decide whether some optimal α rounds to what was typed."""

import numpy as np
from scipy.optimize import linprog

from dualsvm.arithmetic import Array, Indices, array_like, is_exact, rational, rationals
from dualsvm.checking.conditions import is_known_exactly
from dualsvm.checking.typed import Typed
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import ACCEPTED, TIE
from dualsvm.solvers.finish.polytope import Polytope
from dualsvm.solvers.linear_algebra import echelon


class OptimalSet:
    """Every optimal α. They differ only on the candidates, where they form a polytope."""

    def __init__(self, solution: Solution) -> None:
        self.member = rationals(solution.multipliers)
        self.is_exact = is_known_exactly(solution)
        error = 0 if self.is_exact else ACCEPTED * solution.alpha.max()
        self.errors = np.where(solution.alpha > 0, error, 0)
        self._C = (
            rational(solution.problem.given_C) if solution.problem.is_soft else self.member.sum()
        )
        self._rows = rows = _movable(solution)
        if len(rows):
            self._equations = Polytope.around(solution.part(rows), solution.multipliers[rows]).A
            self.errors[rows] = error

    def rounds_to(self, typed: Typed) -> bool:
        typed = typed.widened(self.errors)
        missed = typed.misses(self.member, self.member)
        if not missed.any():
            return True
        if np.count_nonzero(missed) > np.count_nonzero(missed[self._rows]):
            return False
        low = np.maximum(typed.low[self._rows], 0)
        high = np.minimum(typed.high[self._rows], self._C)
        if (low > high).any():
            return False
        A = self._equations
        gap = A @ array_like(A, self.member[self._rows] - low)
        return _reaches(A, array_like(A, high - low), gap)

    def scales_to(self, typed: Typed) -> bool:
        """Say whether a positive multiple of an optimal α rounds to what was typed."""
        if typed.widened(self.errors).is_multiple(self.member, self.member):
            return True
        total = typed.values.sum()  # every optimal α has the same sum
        return bool(total > 0) and self.rounds_to(typed.times(self.member.sum() / total))


def _movable(solution: Solution) -> Indices:
    """Return the points whose α may differ from one optimum to another."""
    rows = solution.candidates[:0] if solution.alpha_unique else solution.candidates
    if not solution.problem.kernel.strictly_positive_definite or len(rows) == 0:
        return rows
    _, group, counts = np.unique(
        solution.problem.X[rows], axis=0, return_inverse=True, return_counts=True
    )
    return rows[counts[group] > 1]  # under RBF only repeats trade α, and they are few


def _reaches(A: Array, widths: Array, gap: Array) -> bool:
    """Say whether Au = gap for some u with 0 ≤ u ≤ widths."""
    order = np.argsort(-widths)
    system = np.column_stack([(A * widths)[:, order], gap])
    if is_exact(system):
        # Eliminating exactly, widest first, leaves only the inequalities to the floats below.
        system = echelon(system)[0]
    reach = np.abs(system[:, :-1]).sum(axis=1)
    if (np.abs(system[:, -1]) > reach).any():
        return False
    system = (system[reach > 0] / reach[reach > 0, None]).astype(float)
    if len(system) == 0:
        return True
    found = linprog(
        np.zeros(len(widths)),
        A_eq=system[:, :-1],
        b_eq=system[:, -1],
        bounds=(0, 1),
        options={"primal_feasibility_tolerance": TIE, "presolve": False},
    )
    return bool(found.success)
