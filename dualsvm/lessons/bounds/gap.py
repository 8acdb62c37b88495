"""The duality gap as a sum of parts, none of which can be negative.

    primal − dual = ½‖w − Σ αₙyₙzₙ‖² + Σ (αₙ(mₙ − 1 + ξₙ) + (C − αₙ)ξₙ),  where mₙ = yₙ(wᵀzₙ + b)

It holds for a feasible (b, w) and a balanced α. Under a hard margin every ξₙ is 0.
"""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, dot, like
from dualsvm.core.bounds import LowerBound
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import ACCEPTED, CANCELLATION
from dualsvm.working.formulas import cleaned, cleaned_number
from dualsvm.working.upper_bound import UpperBound

MOST_NAMED = 4
FLOAT_SLACK = ACCEPTED / CANCELLATION / 10  # a float optimum has parts of about this many roundings


@dataclass(frozen=True, eq=False)
class Gap:
    of_w: Number  # 0 exactly when the dual-inner condition holds
    of_points: Array  # each is 0 exactly under complementary slackness

    @property
    def total(self) -> Number:
        return self.of_w + self.of_points.sum()

    @property
    def named(self) -> Indices:
        """The points with the largest parts, in their own order."""
        rows = np.flatnonzero(self.of_points)
        return np.sort(
            rows[np.argsort(-self.of_points[rows].astype(float), kind="stable")[:MOST_NAMED]]
        )

    @property
    def rest(self) -> Array:
        """The parts of the other points that have one."""
        rest = np.delete(self.of_points, self.named)
        return rest[rest != 0]


def gap_of(problem: Problem, alpha: Array, lower: LowerBound, upper: UpperBound) -> Gap:
    spare = upper.margins - 1
    weights = np.where(spare < 0, alpha - problem.C, alpha) if problem.is_soft else alpha
    # Since α is balanced, wᵀ Σ αₙyₙzₙ = Σ αₙmₙ. So no z is needed, and a kernel will do.
    halves = upper.half_norm2 + lower.plane.norm2 / 2
    of_w = cleaned_number(halves - dot(alpha, upper.margins), FLOAT_SLACK * halves)
    return Gap(max(of_w, like(alpha, 0)), cleaned(weights * spare, FLOAT_SLACK * halves))
