"""Take a guess to the optimum in floats, pivoting on a working set that grows as needed."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.margins import b_interval
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import RESIDUE, ROUNDING, SETTLED, TIE, TINY, TRUSTED, UNNOTICED
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.finding import first_working_set
from dualsvm.solvers.finish.pivots import Vertex, noise, pivot
from dualsvm.solvers.spaces import MOST_PIVOTED, Features, FullProblem, Subproblem
from dualsvm.solvers.violations import balanced, snap, violations, worst

ALL_AT_ONCE = 64  # the working set starts with every point of a problem this small


@dataclass(frozen=True, eq=False)
class Pivoted:
    alpha: Array  # for every point
    rows: Indices  # the last working set
    vertex: Vertex  # where its pivots ended
    margins: Array  # every yₙ(wᵀzₙ + b), if the vertex is optimal

    @property
    def free(self) -> Indices:
        """The free points that are independent in z."""
        return self.rows[self.vertex.free]


def float_pivots(full: FullProblem, guess: Array, clock: Clock) -> Pivoted:
    problem, alpha = full.problem, guess
    is_worth_a_look = problem.kernel.strictly_positive_definite and problem.N > ALL_AT_ONCE
    if is_worth_a_look and (found := _without_pivots(full, guess, clock)):
        return found
    y, C, explicit = problem.y, problem.C, problem.kernel.explicit
    used = (alpha != 0).nonzero()[0]
    # With features a working set costs little, and holding no α outside it balances any guess.
    rows = first_working_set(problem, used if explicit else used[alpha[used] < C], ALL_AT_ONCE)
    if abs(y[used] @ alpha[used]) > TRUSTED * alpha[used].sum():
        rows = np.union1d(rows, used)
    while True:
        subproblem = full.subproblem(rows, alpha, clock)
        vertex = pivot(subproblem, alpha[rows], clock)
        is_witness = vertex.status == "unbounded"
        alpha[rows] = vertex.alpha if is_witness else _snapped(problem, subproblem, vertex.alpha)
        if vertex.status != "optimal":
            return Pivoted(alpha, rows, vertex, np.zeros(0))
        margins = full.margins(alpha, vertex.b, clock, vertex.weights)
        amounts = violations(alpha, margins, C)
        amounts[rows] = 0
        lengths2 = None if explicit else problem.lengths2
        rounding = noise(subproblem, alpha[rows], vertex.weights, lengths2)
        entering = worst(amounts, rounding, ALL_AT_ONCE + len(rows))
        if len(entering) == 0:
            return Pivoted(alpha, rows, vertex, margins)
        rows = np.union1d(rows, entering)


def _without_pivots(full: FullProblem, guess: Array, clock: Clock) -> Pivoted | None:
    """Accept a guess that is optimal already, where distinct points are known to be independent.

    That spares a factorisation, which thousands of free points would make slow.
    """
    problem = full.problem
    y, alpha = problem.y, snap(guess, problem.C)
    free = ((alpha > 0) & (alpha < problem.C)).nonzero()[0]
    if len(free) == 0 or problem.imbalance(alpha):
        return None
    scores = full.scores(alpha * y, clock)
    least, greatest = b_interval(y, alpha, problem.C, y - scores)
    b, tie = (least + greatest) / 2, TIE + ROUNDING * problem.largest * alpha.sum()
    margins = y * (scores + b)
    candidates = np.count_nonzero(np.abs(margins - 1) <= tie)
    is_crowded = candidates > MOST_PIVOTED
    if not least - greatest <= (tie if is_crowded else 2 * SETTLED):
        return None
    distinct = problem.distinct_rows(free)[0]
    vertex = Vertex(alpha[free], scores[free], b, distinct, 1.0, "optimal")
    return Pivoted(alpha, free, vertex, margins)


def _snapped(problem: Problem, subproblem: Subproblem, alpha: Array) -> Array:
    y, C, space = subproblem.y, subproblem.C, subproblem.space
    if problem.kernel.rational and isinstance(space, Features):
        return snap(alpha, C)
    if problem.kernel.rational:
        lengths2 = space.lengths2 + TINY  # a long z needs little α
        return snap(alpha, C, np.minimum(lengths2[alpha.argmax()], lengths2) / lengths2)
    # No rationals can settle a doubt here, so snap whatever is too slight to move a margin.
    slight = min(TRUSTED, UNNOTICED / (len(y) * alpha.max() * problem.largest or 1))
    alpha = snap(alpha, C, max(1, slight / RESIDUE))
    has_free = ((alpha > 0) & (alpha < C)).any()
    return balanced(alpha, y, subproblem.total, C) if has_free else alpha
