"""For each KKT condition, a (b, w) and α that break it, and as few of the others as they can."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, array_like, like
from dualsvm.caching import cached_property
from dualsvm.core.bounds import bound_of
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.margins import primal_objective
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.textbook import kkt_residuals
from dualsvm.working.formulas import bound_value, cleaned_number
from dualsvm.working.upper_bound import upper_bound

PRIMAL_FEASIBLE, DUAL_FEASIBLE, DUAL_INNER, PRIMAL_INNER = range(4)
MOST_EXACT = 200  # points for which an exact answer is also spoiled exactly
MOST_PAIRS = 6


@dataclass(frozen=True, eq=False)
class WouldBeAnswer:
    problem: Problem
    alpha: Array
    weights: Array  # w = Σ weightsₙyₙzₙ, which need not be α
    b: Number
    ignored: Indices = field(default_factory=lambda: np.zeros(0, dtype=int))  # these get no slack

    @cached_property
    def plane(self) -> Hyperplane:
        return Hyperplane.from_alpha(self.problem, self.weights, self.b)

    @cached_property
    def margins(self) -> Array:
        return upper_bound(self.problem, self.plane).margins

    @cached_property
    def objective(self) -> Number:
        """½wᵀw + C Σ ξₙ, whether or not the constraints hold."""
        counted = np.delete(self.margins, self.ignored)
        return primal_objective(self.plane.norm2, counted, self.problem.C)

    @cached_property
    def bound(self) -> Number:
        return bound_value(bound_of(self.problem, self.alpha))

    @cached_property
    def culprits(self) -> list[Indices]:
        """The points at which each condition fails. The dual-inner one blames no single point."""
        y = self.problem.y
        found = kkt_residuals(y, self.alpha, y * self.margins, self.problem.C)
        unpaid = kkt_residuals(y, self.alpha, y * self.margins, math.inf)
        found.primal_feasible[self.ignored] = unpaid.primal_feasible[self.ignored]
        found.primal_inner_optimal[self.ignored] = unpaid.primal_inner_optimal[self.ignored]
        misses = found.primal_feasible, found.dual_feasible, y[:0], found.primal_inner_optimal
        return [np.flatnonzero(each) for each in misses]

    @cached_property
    def holds(self) -> list[bool]:
        holds = [len(rows) == 0 for rows in self.culprits]
        error = Hyperplane.from_alpha(self.problem, self.weights - self.alpha).norm2
        is_sum = cleaned_number(error, self.plane.norm2) == 0
        holds[DUAL_INNER] = bool(is_sum and self.problem.imbalance(self.alpha) == 0)
        return holds


def breaking(solution: Solution, condition: int) -> WouldBeAnswer:
    problem = solution.problem
    if problem.N <= MOST_EXACT:
        problem = solution.part(np.arange(problem.N))
    alpha = array_like(problem.X, solution.multipliers)
    optimum = WouldBeAnswer(problem, alpha, alpha, like(alpha, solution.plane.b))
    ways = (_ignore_points, _go_negative, _ignore_the_sum, _rescale)[condition]
    *preferred, last = ways(optimum)
    return next((attempt for attempt in preferred if not attempt.holds[condition]), last)


def _pair(problem: Problem, n: int, m: int) -> tuple[Array, Number]:
    """Return the weights that give w = yₙ(zₙ − zₘ), and ‖zₙ − zₘ‖²."""
    weights = array_like(problem.X, np.zeros(problem.N, dtype=int))
    weights[n], weights[m] = like(weights, 1), -problem.y[n] * problem.y[m]
    return weights, Hyperplane.from_alpha(problem, weights).norm2


def _ignore_points(optimum: WouldBeAnswer) -> Iterator[WouldBeAnswer]:
    """Solve the SVM of two support vectors alone or, if that suits everyone, of no points."""
    problem, everyone = optimum.problem, np.arange(optimum.problem.N)
    circles, crosses = (np.flatnonzero(optimum.alpha * (problem.y == side)) for side in (1, -1))
    for pair in map(np.array, islice(product(circles, crosses), MOST_PAIRS)):
        weights, distance2 = _pair(problem, *pair)
        if distance2 > 0:
            alpha = weights * min(2 / distance2, problem.C)
            b = -Hyperplane.from_alpha(problem, alpha).scores(problem.X[pair]).sum() / 2
            yield WouldBeAnswer(problem, alpha, alpha, b, np.delete(everyone, pair))
    yield WouldBeAnswer(problem, 0 * optimum.alpha, 0 * optimum.alpha, 0 * optimum.b, everyone)


def _go_negative(optimum: WouldBeAnswer) -> Iterator[WouldBeAnswer]:
    """Move weight from a point with room to a support vector, for as long as the bound rises."""
    problem, margins = optimum.problem, optimum.margins
    n = int(np.argmax(margins))
    m = int(np.argmax(optimum.alpha * (problem.y == problem.y[n])))
    weights, distance2 = _pair(problem, n, m)
    if margins[n] > 1 and distance2 > 0:
        alpha = optimum.alpha - weights * (margins[n] - margins[m]) / distance2
        b = problem.y[m] - Hyperplane.from_alpha(problem, alpha).scores(problem.X[[m]])[0]
        yield WouldBeAnswer(problem, alpha, alpha, b)
    yield WouldBeAnswer(problem, -optimum.alpha, -optimum.alpha, -optimum.b)


def _ignore_the_sum(optimum: WouldBeAnswer) -> Iterator[WouldBeAnswer]:
    """Narrow the band, and choose α by complementary slackness alone."""
    narrow = WouldBeAnswer(optimum.problem, 0 * optimum.alpha, 2 * optimum.alpha, 2 * optimum.b)
    alpha = narrow.alpha.copy()
    if optimum.problem.is_soft:
        alpha[narrow.margins < 1] = optimum.problem.C
    yield replace(narrow, alpha=alpha)
    yield replace(optimum, alpha=optimum.alpha * (optimum.problem.y > 0))


def _rescale(optimum: WouldBeAnswer) -> Iterator[WouldBeAnswer]:
    """Scale everything alike, in the direction that keeps it feasible."""
    scale = like(optimum.alpha, 0.5 if optimum.problem.is_soft else 2)
    alpha = scale * optimum.alpha
    yield WouldBeAnswer(optimum.problem, alpha, alpha, scale * optimum.b)
