"""Ways to move the learner's α, in the arithmetic of the problem.

Each move divides, so exact fractions would double in length from move to move. Every move
therefore ends in `shortened`: a learner's α is always either short or the optimum itself.
"""

import math
from dataclasses import replace

import numpy as np

from dualsvm.arithmetic import (
    Array,
    Indices,
    Number,
    is_exact,
    like,
    rational,
    round_up,
    zeros_like,
)
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import HARMLESS
from dualsvm.lessons.analysis import Analysis
from dualsvm.solvers import violations
from dualsvm.working.hulls import Picks, at_best_scale, squared_length

LARGEST_DENOMINATOR = 1000  # an α with a common denominator up to this stays in fractions
DIGITS = (4, 8, 16, 32)  # of the largest αₙ; a thin margin needs more than a wide one


def shortened(analysis: Analysis, alpha: Array, held: int | None = None) -> Array:
    """Round a balanced α to a few digits, and balance it again exactly, if possible without αₕ."""
    problem = analysis.problem
    if is_optimum(analysis, alpha):
        return alpha
    if not is_exact(alpha) or _is_simple(alpha):
        return _rebalanced(problem, alpha, held)
    for digits in DIGITS:
        short = _rebalanced(problem, rounded(problem, alpha, digits), held)
        if squared_length(problem, short - alpha) <= HARMLESS * alpha.sum():
            break
    return short


def is_optimum(analysis: Analysis, alpha: Array) -> bool:
    return analysis.solution is not None and np.array_equal(alpha, analysis.optimum)


def _is_simple(alpha: Array) -> bool:
    return math.lcm(*(value.denominator for value in alpha)) <= LARGEST_DENOMINATOR


def rounded(problem: Problem, alpha: Array, digits: int) -> Array:
    """Round every αₙ at the decimal place that leaves the largest with these many digits."""
    unit = rational(10) ** (math.floor(math.log10(alpha.max())) + 1 - digits)
    near = np.array([round(value / unit) * unit for value in alpha])
    return np.where((alpha == problem.C) | (near > problem.C), problem.C, near)


def _rebalanced(problem: Problem, alpha: Array, held: int | None) -> Array:
    """Take up what rounding left in Σ yₙαₙ, with the points that already have weight."""
    alpha, y = alpha.copy(), problem.y
    used = np.flatnonzero(alpha)
    if held is not None:
        others = used[used != held]
        alpha[others] = violations.balanced(
            alpha[others], y[others], -y[held] * alpha[held], problem.C
        )
    alpha[used] = violations.balanced(alpha[used], y[used], 0, problem.C)
    return alpha


def opening_alpha(analysis: Analysis) -> Array:
    """Return a balanced α that is short of the optimum: half of it."""
    best = analysis.optimum if analysis.witness is None else analysis.witness
    return shortened(analysis, best / 2)


def far_pair(analysis: Analysis) -> Array:
    """Return the best α on the point of each class that is farthest from the boundary."""
    problem, solution = analysis.problem, analysis.solution
    floats = analysis.floats
    margins = floats.y * solution.plane.rounded.values(floats.X) if solution else np.zeros(floats.N)
    alpha = zeros_like(problem.X, problem.N)
    alpha[[np.where(floats.y == side, margins, -np.inf).argmax() for side in (1, -1)]] = like(
        alpha, 1
    )
    return shortened(
        analysis,
        at_best_scale(problem, Picks(alpha, like(alpha, 1), squared_length(problem, alpha))),
    )


def slider_top(analysis: Analysis) -> Number:
    """Return a round upper end for the α sliders, with room to overshoot the optimum."""
    top = round_up(2 * analysis.optimum.max() if analysis.solution else 4)
    return min(top, rational(analysis.model.C)) if analysis.model.C else top


def with_entry(analysis: Analysis, alpha: Array, n: int, value: Number) -> Array:
    """Set αₙ alone, which will seldom leave α balanced."""
    if is_exact(alpha) and is_optimum(analysis, alpha) and not _is_simple(alpha):
        alpha = rounded(analysis.problem, alpha, DIGITS[1])
    return _with(alpha, n, value)


def evened(analysis: Analysis, typed: Array, n: int) -> Array:
    """If only the rounding of the numbers in the boxes unbalances α, take that up without αₙ."""
    problem, sizes = analysis.problem, typed[typed != 0].astype(float)
    rounding = (10.0 ** np.floor(np.log10(sizes))).sum() * 10.0 ** (1 - DIGITS[0]) / 2
    if not 0 < abs(problem.imbalance(typed)) <= rounding:
        return typed
    if np.allclose(
        typed.astype(float), analysis.optimum.astype(float), 10.0 ** (1 - DIGITS[0]) / 2, 0
    ):
        return analysis.optimum
    return _rebalanced(problem, typed, n)


def _with(alpha: Array, n: int, value: Number) -> Array:
    changed = alpha.copy()
    changed[n] = like(alpha, value)
    return changed


def with_entry_balanced(analysis: Analysis, alpha: Array, n: int, value: Number) -> Array:
    return shortened(analysis, slid(analysis.problem, alpha, n, value), held=n)


def slid(problem: Problem, alpha: Array, n: int, value: Number) -> Array:
    """Set αₙ, and rescale the other class to weigh the same."""
    alpha, own = _with(alpha, n, value), problem.y == problem.y[n]
    room = problem.C * int(np.count_nonzero(~own))
    if alpha[own].sum() > room:  # the other class cannot weigh that much
        alpha[n] = max(like(alpha, 0), alpha[n] - (alpha[own].sum() - room))
        alpha = _weighing(problem, alpha, np.flatnonzero(own), min(room, alpha[own].sum()))
    return _weighing(problem, alpha, np.flatnonzero(~own), alpha[own].sum())


def balanced(analysis: Analysis, alpha: Array) -> Array:
    """Scale the heavier class down to the lighter, or give weight to a class that has none."""
    problem = analysis.problem
    light, heavy = sorted((problem.y > 0, problem.y < 0), key=lambda side: alpha[side].sum())
    if alpha[light].sum() > 0:
        even = _weighing(problem, alpha, np.flatnonzero(heavy), alpha[light].sum())
        return shortened(analysis, even)
    top = int(np.argmax(alpha))
    return with_entry_balanced(analysis, alpha, top, alpha[top])


def _weighing(problem: Problem, alpha: Array, rows: Indices, total: Number) -> Array:
    """Make these α sum to `total`, in their present proportions as far as C allows."""
    alpha, weights = alpha.copy(), alpha[rows]
    alpha[rows] = like(alpha, 0)
    while total > 0 and len(rows):
        if weights.sum() == 0:  # no proportions to keep
            weights = _with(weights, nearest_of(problem, rows, int(np.argmax(alpha))), 1)
        scaled = weights * (total / weights.sum())
        full = scaled > problem.C
        if not full.any():
            alpha[rows] = scaled
            break
        alpha[rows[full]] = problem.C
        total -= problem.C * int(np.count_nonzero(full))
        rows, weights = rows[~full], weights[~full]
    return alpha


def nearest_of(problem: Problem, rows: Indices, n: int) -> int:
    """Return the position in `rows` of the point that is nearest to point n."""
    offsets = (problem.X[rows] - problem.X[n]).astype(float)
    return int(np.argmin((offsets**2).sum(axis=1)))


def plane_of(analysis: Analysis, alpha: Array) -> Hyperplane:
    """Return w(α), with the b that its support vectors suggest. The bound does not depend on b."""
    problem = analysis.problem
    plane = Hyperplane.from_alpha(problem, alpha)
    if is_optimum(analysis, alpha):
        return replace(plane, b=like(alpha, analysis.require_solution().plane.b))
    rows = np.flatnonzero(alpha)
    if len(rows) == 0:
        return plane
    gaps = problem.y[rows] - plane.values(problem.X[rows])
    return replace(plane, b=alpha[rows] @ gaps / alpha[rows].sum())
