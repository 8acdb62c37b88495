"""The ways in which a float answer can pass the certificate and still not be the exact one."""

import math
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import is_exact
from dualsvm.caching import cached_property
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import (
    ACCEPTED,
    CLEARLY_APART,
    EPSILON,
    ROUNDING,
    TINY,
    TRUSTED,
    VIOLATION,
)
from dualsvm.solvers.finish.finding import Choice, remoteness
from dualsvm.solvers.finish.float_pivots import Pivoted
from dualsvm.solvers.finish.pivots import Vertex
from dualsvm.solvers.spaces import FullProblem

QUICK_EXACT_ENTRIES = 400  # fractions are worth having where the candidates hold so few numbers
QUICK_EXACT_POINTS, QUICK_EXACT_SUPPORT = 1000, 500
QUICK_EXACT_FEATURES = 10


@dataclass(eq=False)
class Doubts:
    full: FullProblem
    found: Pivoted
    choice: Choice
    solution: Solution
    error: float  # the rounding in a functional margin

    @property
    def is_meaningless(self) -> bool:
        """Whether the answer must not be returned, even if nothing better can be found."""
        problem, alpha = self.full.problem, self.choice.alpha
        w_is_lost = self._drift > ACCEPTED and self._drift > ACCEPTED * self._typical_score()
        all_seem_tied = self._score_range < CLEARLY_APART and self.ties > 0
        slack_hides_norm = ACCEPTED < EPSILON * self._score_range < math.inf
        return bool(
            w_is_lost
            or all_seem_tied
            or (slack_hides_norm and alpha.max() == problem.C and self._is_barely_free())
        )

    @property
    def call_for_rationals(self) -> bool:
        """Floats cannot tell a tiny αₙ from 0, or a point very near the boundary from one on it."""
        problem, condition = self.full.problem, self.found.vertex.condition
        off_boundary = np.abs(self.found.margins[self.choice.candidates] - 1).max(initial=0)
        # With w = 0, no equations among the free points were needed to find w and b.
        magnified = (
            ROUNDING * remoteness(problem) * (condition if self.solution.margin < math.inf else 1)
        )

        digits_are_lost = max(self.error, self._drift, magnified) > TRUSTED
        margins_are_almost_equal = TRUSTED * self._score_range < VIOLATION  # as under a tiny C
        candidate_is_off = off_boundary > 4 * self.error * math.sqrt(condition)
        if digits_are_lost or margins_are_almost_equal or candidate_is_off:
            return True
        if self._has_distinct_ties:
            return self._is_quick or self._may_tie_by_rounding
        return (self._is_quick and self._is_wanted_as_fractions) or self._is_barely_free()

    @property
    def ties(self) -> int:
        """The candidates beyond the free points that are independent."""
        return len(self.choice.candidates) - len(self.found.free)

    @property
    def false_ties(self) -> int:
        """How many points hold α only as long as the last digits do not part them from the rest."""
        alpha = self.found.alpha
        extra = np.count_nonzero((alpha > 0) & (alpha < self.full.problem.C)) - len(self.found.free)
        return int(extra) if self._has_distinct_ties and self._may_tie_by_rounding else 0

    @cached_property
    def _has_distinct_ties(self) -> bool:
        """Whether some candidate is neither a free point nor a repeat of one."""
        if self.ties <= 0 or is_exact(self.full.problem.source):
            return self.ties > 0  # equal floats may stand for different numbers
        return len(self._tied.distinct_rows()[0]) > len(self.found.free)

    @property
    def _may_tie_by_rounding(self) -> bool:
        """Ties under w = 0 and among short decimals are real."""
        return self.solution.margin < math.inf and not _are_short(self._tied)

    @cached_property
    def _tied(self) -> Problem:
        return self.full.problem.take(self.choice.candidates)

    @property
    def _is_quick(self) -> bool:
        problem = self.full.problem
        are_few = len(self.choice.candidates) * problem.d <= QUICK_EXACT_ENTRIES
        is_modest = problem.N <= QUICK_EXACT_POINTS or is_exact(problem.source)
        return are_few and is_modest and len(self.solution.support) <= QUICK_EXACT_SUPPORT

    @property
    def _is_wanted_as_fractions(self) -> bool:
        """Repeats, or no free point, leave no doubt. But short fractions are worth having."""
        problem = self.full.problem
        if self.ties > 0:
            return problem.is_linear or _are_short(self._tied)
        is_narrow = problem.span <= QUICK_EXACT_FEATURES
        return is_narrow and len(self.solution.free) == 0 and not (problem.X % 1).any()

    def _is_barely_free(self) -> bool:
        problem, free = self.full.problem, self.found.free
        low, high = self.choice.b_moves
        if high - low > CLEARLY_APART and EPSILON * self._score_range < TRUSTED:
            return False  # b has room, so clearly no point is free
        # A long z needs little α.
        lengths = 1 if problem.kernel.explicit else np.sqrt(problem.lengths2[free])
        # Among ties, either optimal α may put near a bound a point to which the other gives room.
        alpha = np.array([self.found.alpha[free], self.choice.alpha[free]])
        room = np.minimum(alpha, problem.C - alpha).max(axis=0)
        return bool((room * lengths).min() <= TRUSTED * (alpha * lengths).max())

    @cached_property
    def _drift(self) -> float:
        """The error in wᵀz that Σ αₙyₙzₙ leaves where the free points do not pin w."""
        problem, vertex = self.full.problem, self.found.vertex
        if not problem.kernel.explicit or is_pinned(problem, vertex):
            return 0.0
        some = self.full.features.Z[self.found.free[:64]]
        return EPSILON * vertex.alpha.sum() * np.linalg.norm(some, axis=1).mean() ** 2

    @cached_property
    def _score_range(self) -> float:
        """How far apart this much α could set two values of wᵀz."""
        problem, total = self.full.problem, self.choice.alpha.sum()
        spread = problem.box[1] - problem.box[0]
        if not problem.is_soft or not spread.any():
            return math.inf
        if problem.kernel.explicit:
            low, high = problem.feature_box
            return float(total * (high - low) @ (high - low))
        column = problem.X[:, spread.argmax()]
        some = problem.X[[column.argmin(), column.argmax(), *range(min(8, problem.N))]]
        K = problem.kernel.gram(some, some)
        return float(total * (K.diagonal() + K[0, 0] - 2 * K[0]).max())

    def _typical_score(self) -> float:
        """Return a typical |wᵀz|, beside which the drift gives the relative error in w."""
        low, high = self.full.problem.feature_box
        return float(np.linalg.norm(high - low)) / (4 * self.solution.margin)


def _are_short(points: Problem) -> bool:
    """Whether every coordinate is a decimal of at most ten digits."""
    shift = 10.0 ** np.clip(10 - np.ceil(np.log10(points.sizes + TINY)), 0, 22)  # each is exact
    return np.array_equal(np.rint(points.X * shift) / shift, points.X)


def is_pinned(problem: Problem, vertex: Vertex) -> bool:
    """Whether the free points alone fix w, so that it owes nothing to Σ αₙyₙzₙ."""
    low, high = problem.feature_box
    return len(vertex.free) > int(np.count_nonzero(high > low))
