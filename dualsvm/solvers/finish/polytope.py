"""The set of all α that give one w: {α : Aα = r, 0 ≤ α ≤ C}.

One operation, the nearest point of the set, answers every question about it. It is Newton's
method on the multipliers of Aα = r, with an exact line search.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.linalg import lapack

from dualsvm.arithmetic import Array, Number, Numbers, is_exact, like, zeros_like
from dualsvm.core.kernels import Explicit, Polynomial
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import CANCELLATION, DEPENDENT, ROUNDING, TIE
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.line_search import best_step
from dualsvm.solvers.linear_algebra import row_basis, shorten, solve_semidefinite
from dualsvm.solvers.spaces import require_block
from dualsvm.solvers.violations import snap
from dualsvm.text.messages import msg

MOST_STEPS = 500
NEIGHBOURS = 200  # of a candidate at a bound, among which a dependence would show


class Unsettled(DualSvmError):
    """Rounding kept the search from ending."""


@dataclass(frozen=True, eq=False)
class Polytope:
    A: Array  # with independent rows
    r: Array
    C: Numbers
    clock: Clock = field(default_factory=Clock)

    @classmethod
    def around(cls, points: Problem, alpha: Array) -> "Polytope":
        """Return every α on these points with the same Σ yₙαₙ and Σ αₙyₙzₙ as this one."""
        points = points.expanded
        X, kernel = points.X, points.kernel
        if kernel.strictly_positive_definite:  # only repeats can trade α
            group = points.distinct_rows()[1]
            spans = (group == np.arange(group.max() + 1)[:, None]).astype(float)
            return cls.of(spans, alpha, points.C)
        if isinstance(kernel, Explicit) or (kernel.explicit and not is_exact(X)):
            spans = (points.Z - points.Z[0]).T
        elif isinstance(kernel, Polynomial) and kernel.explicit and points.span < points.N:
            spans = kernel.evaluate_monomials(X).T
        else:
            require_block(points.N)
            spans = kernel.gram(X, X)
        return cls.of(np.vstack([spans * points.y, points.y]), alpha, points.C)

    @classmethod
    def of(cls, equations: Array, member: Array, C: Numbers) -> "Polytope":
        A = row_basis(equations)
        return cls(A, A @ member, C)

    def nearest(self, target: Array) -> Array:
        """Return the member that is closest to `target`."""
        A, exact = self.A, is_exact(self.A)
        zero = zeros_like(A, 1)[0]
        multipliers, unclipped = zeros_like(A, len(A)), target
        for count in range(MOST_STEPS):
            self.clock.tick()
            alpha = self._clip(unclipped)
            missing = self.r - A @ alpha
            scale = 0 if exact else np.linalg.norm(self.r) + np.linalg.norm(target)
            if np.abs(missing).max() <= (16 + 4 * count) * ROUNDING * scale:
                return alpha if exact else snap(alpha, self.C)
            inner = A[:, unclipped == alpha]
            step = solve_semidefinite(inner @ inner.T + zero, missing)[0]
            rate = step @ A
            if not exact:
                rate[np.abs(rate) <= CANCELLATION * np.abs(rate).max()] = 0
            length = best_step(-(missing @ step), zero, unclipped, rate, self.C)
            unclipped = unclipped + length * rate
            if exact and (A @ self._clip(unclipped) != self.r).any():
                # Fractions would grow threefold at each step, and only the last must be exact.
                multipliers = shorten(multipliers + length * step, 64 + 16 * count)
                unclipped = target + multipliers @ A
        raise Unsettled(
            msg(
                r"Many $\valpha$ are optimal, and rounding errors kept the solver from choosing "
                "one. Round the coordinates to fewer digits, or remove points that almost coincide."
            )
        )

    def _clip(self, values: Array) -> Array:
        return np.minimum(np.maximum(values, like(values, 0)), self.C)

    def least_norm(self) -> Array:
        return self.nearest(zeros_like(self.A, self.A.shape[1]))

    def is_only(self, alpha: Array) -> bool:
        """Say whether this member is the only one."""
        inner = (alpha > 0) & (alpha < self.C)
        if inner.any() and len(row_basis(self.A[:, inner].T)) < np.count_nonzero(inner):
            return False
        # Any other member must lift some α off its bound, and so lies nearer to this target.
        push = np.where(inner, 0, np.where(alpha == 0, 1, -1)) * alpha.max()
        return self._same(self.nearest(alpha + push), alpha)

    def extreme(self, alpha: Array, index: int, sign: int) -> Number:
        """Return the greatest (sign +1) or least (−1) value of one entry, starting from a member.

        Pushing and projecting stands still exactly at the optimum of this linear programme.
        """
        push = zeros_like(alpha, len(alpha))
        push[index] = sign * alpha.sum()
        while not self._same(moved := self.nearest(alpha + push), alpha):
            alpha, push = moved, push * 4
        return alpha[index]

    def _same(self, first: Array, second: Array) -> bool:
        return bool(np.abs(first - second).max() <= (0 if is_exact(first) else TIE * first.max()))


def least_norm(tied: Problem, alpha: Array, independent: int, clock: Clock) -> tuple[Array, bool]:
    """Return the optimal α of least norm on the candidates, and whether it is the only one.

    At least `independent` of them are known to be affinely independent in z.
    """
    group = np.arange(tied.N) if is_exact(alpha) else tied.distinct_rows()[1]
    only_repeats_trade = tied.kernel.strictly_positive_definite or group.max() < independent
    if only_repeats_trade:
        counts = np.bincount(group)
        shared = snap((np.bincount(group, alpha) / counts)[group], tied.C, counts.max())
        repeats_trade = ((counts[group] > 1) & (shared > 0) & (shared < tied.C)).any()
        has_ties = len(counts) > independent
        return shared, not (repeats_trade or (has_ties and _almost_dependent(tied, shared)))
    optimal = replace(Polytope.around(tied, alpha), clock=clock)
    if len(optimal.A) == tied.N:
        return alpha, True
    alpha = optimal.least_norm()
    return alpha, optimal.is_only(alpha)


def _almost_dependent(tied: Problem, alpha: Array) -> bool:
    """Whether distinct candidates could trade α and move no margin by as much as a tie."""
    X = tied.X[tied.distinct_rows()[0]]
    centre = tied.X[np.minimum(alpha, tied.C - alpha).argmin()]
    X = X[np.argsort(((X - centre) ** 2).sum(axis=1))[:NEIGHBOURS]]
    unnoticed = max(TIE / (alpha.max() or tied.C), DEPENDENT)
    return bool(lapack.dpstrf(tied.kernel.gram(X, X), tol=unnoticed)[2] < len(X))
