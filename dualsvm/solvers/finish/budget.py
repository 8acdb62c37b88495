"""What rational arithmetic may cost. It is counted in machine words, so no machine changes it."""

import math
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Indices, fraction, is_exact, rationals
from dualsvm.core.problem import Problem
from dualsvm.solvers.clock import Clock

FOR_AN_ANSWER = 3e8  # words multiplied, where the other choice is to refuse
FOR_A_DOUBT = 3e6  # where a float answer has passed the certificate
FOR_A_DOUBT_AMONG_FEW, FEW_POINTS = 5e7, 250  # where a learner may look at every point
FEWEST_STEPS = 4
CALL = 4  # words that could be multiplied in the time of one call from NumPy


class OverBudget(Exception):
    pass


@dataclass
class Budget(Clock):
    """A clock that also charges for each step."""

    left: float = math.inf
    each: float = 0
    has_solved: bool = False  # some working set

    @classmethod
    def of(cls, problem: Problem, has_answer: bool, clock: Clock) -> "Budget":
        for_a_doubt = FOR_A_DOUBT_AMONG_FEW if problem.N <= FEW_POINTS else FOR_A_DOUBT
        words = math.inf if problem.is_small else for_a_doubt if has_answer else FOR_AN_ANSWER
        return cls(clock.limit, clock.report, clock.started, words)

    def plan(self, problem: Problem, rows: Indices, ties: int, pivots: int = 0) -> None:
        """Price a step on these rows, some of them tied. Give up now if the pivots cost more."""
        if self.left == math.inf:
            return
        width = problem.span if problem.span <= 2 * len(rows) else len(rows)
        unknowns, words = min(len(rows), width + 1), words_of_a_product(problem.take(rows))
        pivot = len(rows) * width * (CALL + unknowns * words)  # α is as long as that many products
        least_norm = ties * unknowns**2 * (CALL + 4 * words) if ties > unknowns else 0
        products = len(rows) ** 2 * problem.d * CALL if width == len(rows) else 0
        self.each, self.left = pivot + least_norm, self.left - products
        if (FEWEST_STEPS + pivots) * self.each > self.left:
            raise OverBudget

    def tick(self) -> None:
        super().tick()
        self.left -= self.each
        if self.left < 0:
            raise OverBudget


def words_of_a_product(problem: Problem) -> float:
    """Estimate the length of an exact zᵀz′, over the denominator that all of them share."""
    X = np.asarray(problem.X, dtype=float)
    if is_exact(problem.source):
        denominators = {fraction(value).denominator for value in rationals(problem.source).flat}
        bits = sum(denominator.bit_length() for denominator in denominators)
    else:
        longest = 57 - math.frexp(np.abs(X).min(initial=1, where=X != 0))[1]  # 17 digits
        bits = next((10 * k for k in range(3) if (X.round(3 * k) == X).all()), longest)
    bits += max(0, math.frexp(problem.sizes.max())[1])
    return 2 * bits * problem.kernel.power / 64
