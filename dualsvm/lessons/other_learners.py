"""Other learners whose w is represented by the data: w = Σ βₙyₙzₙ.

Each runs from w = 0 in two separate forms, one that keeps w and one that keeps only β. A constant
coordinate z₀ = 1 gives the bias, so w₀ = Σ βₙyₙ.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from dualsvm.arithmetic import Array, Indices, Number, array_like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import TIE

MOST_CORRECTIONS = 500
MOST_STEPS = 100
DESCENT_PASSES = 4  # each of the two forms finds the scores, and then sums over the points
WORK = 20_000_000  # multiplications that one run may take

# How hard each loss pulls on a point, given its yₙwᵀzₙ.
PULLS: dict[str, Callable[[Array], Array]] = {
    "logistic": lambda margins: expit(-margins),
    "linear": lambda margins: 1 - margins,
}


def shuffled(count: int, shuffles: int) -> Indices:
    return np.random.default_rng(shuffles).permutation(count) if shuffles else np.arange(count)


def most_steps(problem: Problem, most: int, passes: int = 1) -> int:
    """`passes` is how often one step goes through all of the points."""
    width = problem.dimension if problem.kernel.explicit else problem.d
    return int(min(most, max(10, WORK / (passes * problem.N * width))))


def hyperplane_of(problem: Problem, beta: Array) -> Hyperplane:
    beta = array_like(problem.X, beta)
    plane = Hyperplane.from_alpha(problem, beta)
    return replace(plane, b=problem.imbalance(beta))


def margin2(problem: Problem, plane: Hyperplane) -> Number | None:
    """Return the square of the distance to the nearest point; None if any is misclassified."""
    least = (problem.y * plane.values(problem.X)).min()
    return least**2 / plane.norm2 if least > 0 and plane.norm2 > 0 else None


@dataclass(frozen=True)
class PerceptronRun:
    corrected: tuple[int, ...]  # the point of each correction, in turn
    finished: bool  # no mistake is left

    def beta(self, steps: int, count: int) -> Array:
        return np.bincount(np.array(self.corrected[:steps], dtype=int), minlength=count)


def perceptron_on_beta(problem: Problem, order: Indices) -> PerceptronRun:
    """Run PLA with inner products alone: each correction adds one row of them to the scores."""
    scores = np.zeros(problem.N)

    def correct(n: int) -> Array:
        scores[:] += problem.y[n] * (problem.kernel.gram(problem.X, problem.X[n, None])[:, 0] + 1)
        return scores

    return _perceptron(problem, order, correct)


def perceptron_on_w(problem: Problem, order: Indices) -> PerceptronRun:
    Z = _with_constant(problem)
    w = np.zeros(Z.shape[1])

    def correct(n: int) -> Array:
        w[:] += problem.y[n] * Z[n]
        return Z @ w

    return _perceptron(problem, order, correct)


def _perceptron(problem: Problem, order: Indices, correct: Callable[[int], Array]) -> PerceptronRun:
    """Cycle through the points in this order, correcting each mistake. On the line is a mistake."""
    corrected: list[int] = []
    scores, at, limit = np.zeros(problem.N), 0, most_steps(problem, MOST_CORRECTIONS)
    on_the_line = TIE / 1000 * (1 + problem.largest)
    while len(wrong := np.flatnonzero((problem.y * scores <= on_the_line)[order])):
        if len(corrected) == limit:
            return PerceptronRun(tuple(corrected), finished=False)
        at = wrong[np.searchsorted(wrong, at) % len(wrong)]
        corrected.append(int(order[at]))
        scores, at = correct(corrected[-1]), at + 1
    return PerceptronRun(tuple(corrected), finished=True)


def descend(
    problem: Problem, loss: str, stochastic: bool, steps: int
) -> tuple[Array, Array | None]:
    """Return β after these steps of descent, and (w₀, w) from the separate run that keeps w."""
    X, y, N, pull = problem.X, problem.y, problem.N, PULLS[loss]
    # A step of 1/‖z‖² cannot overshoot, for either loss.
    rate = 1 / (1 + problem.largest)
    Z = _with_constant(problem) if problem.kernel.explicit else None
    K = problem.kernel.gram(X, X) + 1 if Z is None else None
    beta, w = np.zeros(N), np.zeros(0 if Z is None else Z.shape[1])
    for n in np.random.default_rng(0).integers(N, size=MOST_STEPS)[:steps]:
        rows, share = (slice(n, n + 1), rate) if stochastic else (slice(None), rate / N)
        if Z is not None:
            scores = Z[rows] @ ((beta * y) @ Z)
            w += share * (pull(y[rows] * (Z[rows] @ w)) * y[rows]) @ Z[rows]
        elif K is not None:
            scores = K[rows] @ (beta * y)
        beta[rows] += share * pull(y[rows] * scores)
    return beta, None if Z is None else w


def _with_constant(problem: Problem) -> Array:
    return np.column_stack([np.ones(problem.N), problem.Z])
