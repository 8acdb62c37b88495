"""Ways to move α. Each takes and returns α in the arithmetic of the problem."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, like, rational, round_up
from dualsvm.core.bounds import bound_of
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import TIE
from dualsvm.session.analysis import Analysis
from dualsvm.solvers.violations import worst

MOST_PAIRED = 400  # points of each direction among which the best pair is sought
CURVE_SAMPLES = 41
WHOLE = 20  # ticks of a slider to a factor of 1

Path = Callable[[Problem, Array, Number], Array]  # from a starting α and a parameter to an α


def opening_alpha(analysis: Analysis) -> Array:
    """Return a valid α that is short of the optimum: half of it."""
    return (analysis.optimum if analysis.witness is None else analysis.witness) / 2


def slider_top(analysis: Analysis, alpha: Array) -> Number:
    """Return a round upper end for the α sliders, with room to overshoot the optimum."""
    reach = max(2 * analysis.optimum.max(), 0 if analysis.solution else 4, alpha.max())
    top = round_up(reach)
    return min(top, rational(analysis.model.C)) if analysis.model.C else top


def scalings(problem: Problem, largest: Number) -> range:
    """Return the multiples of 1/WHOLE, up to 2, by which an α this large can grow within C."""
    return range(1 + (2 * WHOLE if 2 * largest <= problem.cap else WHOLE))


def with_entry(alpha: Array, n: int, value: Number) -> Array:
    changed = alpha.copy()
    changed[n] = like(alpha, value)
    return changed


def with_entry_balanced(problem: Problem, alpha: Array, n: int, value: Number) -> Array:
    """Set αₙ, and rescale the other class to weigh the same."""
    alpha, own = with_entry(alpha, n, value), problem.y == problem.y[n]
    room = problem.cap * int(np.count_nonzero(~own))
    if alpha[own].sum() > room:  # the other class cannot weigh that much
        alpha[n] = max(like(alpha, 0), alpha[n] - (alpha[own].sum() - room))
        alpha = _weigh(problem, alpha, np.flatnonzero(own), min(room, alpha[own].sum()))
    return _weigh(problem, alpha, np.flatnonzero(~own), alpha[own].sum())


def balanced(problem: Problem, alpha: Array) -> Array:
    """Scale the heavier class down to the lighter, or give weight to a class that has none."""
    light, heavy = sorted((problem.y > 0, problem.y < 0), key=lambda side: alpha[side].sum())
    if alpha[light].sum() > 0:
        return _weigh(problem, alpha, np.flatnonzero(heavy), alpha[light].sum())
    top = int(np.argmax(alpha))
    return with_entry_balanced(problem, alpha, top, alpha[top])


def _weigh(problem: Problem, alpha: Array, rows: Indices, total: Number) -> Array:
    """Make these α sum to `total`, in their present proportions as far as C allows."""
    alpha, weights = alpha.copy(), alpha[rows]
    alpha[rows] = like(alpha, 0)
    while total > 0 and len(rows):
        if weights.sum() == 0:  # no proportions to keep: start with the nearest point
            offsets = (problem.X[rows] - problem.X[np.argmax(alpha)]).astype(float)
            weights = with_entry(weights, int(np.argmin((offsets**2).sum(axis=1))), 1)
        scaled = weights * (total / weights.sum())
        full = scaled > problem.cap
        if not full.any():
            alpha[rows] = scaled
            break
        alpha[rows[full]] = problem.cap
        total -= problem.cap * int(np.count_nonzero(full))
        rows, weights = rows[~full], weights[~full]
    return alpha


def pair_range(problem: Problem, alpha: Array, n: int, m: int) -> tuple[Number, Number]:
    """Return the values that αₙ can take while αₘ alone makes up for it."""
    below, above = alpha[m], problem.cap - alpha[m]
    if problem.y[n] == problem.y[m]:
        below, above = above, below
    return max(like(alpha, 0), alpha[n] - below), min(problem.cap, alpha[n] + above)


def with_pair(problem: Problem, alpha: Array, n: int, m: int, value: Number) -> Array:
    """Move αₙ towards `value`, and αₘ so that Σ yₙαₙ stays as it is."""
    low, high = pair_range(problem, alpha, n, m)
    moved = with_entry(alpha, n, min(max(like(alpha, value), low), high))
    partner = alpha[m] - problem.y[n] * problem.y[m] * (moved[n] - alpha[n])
    moved[m] = min(max(partner, like(alpha, 0)), problem.cap)
    return moved


def with_total(problem: Problem, alpha: Array, total: Number) -> Array:
    """Scale α so that Σ αₙ is `total`, or as near as C allows."""
    if alpha.sum() == 0:
        return alpha
    return np.minimum(
        alpha * min(like(alpha, total) / alpha.sum(), problem.cap / alpha.max()), problem.cap
    )


def scale_top(problem: Problem, alpha: Array) -> Number:
    """Return a Σ αₙ that takes this α a little past twice its best scale, if C allows."""
    bound = bound_of(problem, alpha)
    if bound.total == 0:
        return like(alpha, 1)
    best = bound.total / bound.plane.norm2 if bound.plane.norm2 > TIE * bound.total else 2
    return bound.total * min(max(best * 5 / like(alpha, 2), 1), problem.cap / alpha.max())


def best_pair(analysis: Analysis, alpha: Array) -> tuple[int, int, Array] | None:
    """Return the pair whose move gains most, and the α after it; None if no pair gains."""
    problem, floats = analysis.problem, analysis.floats
    plane = Hyperplane.from_alpha(problem, alpha)
    y, values = floats.y, alpha.astype(float)
    pull = y - plane.rounded.values(floats.X)  # the bound's slope in yₙαₙ
    spare = np.where(alpha < problem.cap, floats.cap - values, 0)
    rise, fall = np.where(y > 0, spare, values), np.where(y > 0, values, spare)
    ups = worst(np.where(rise > 0, pull, -np.inf), -np.inf, MOST_PAIRED)
    downs = worst(np.where(fall > 0, -pull, -np.inf), -np.inf, MOST_PAIRED)
    if len(ups) == 0 or len(downs) == 0:
        return None
    X = floats.X[np.r_[ups, downs]] - floats.X[0] * floats.kernel.shift_invariant
    K, count = floats.kernel.gram(X, X), len(ups)
    apart = np.maximum(K.diagonal()[:count, None] + K.diagonal()[count:] - 2 * K[:count, count:], 0)
    slope = np.maximum(pull[ups, None] - pull[downs], 0)
    step = np.divide(slope, apart, out=np.ones_like(slope), where=apart > 0)
    step = np.minimum(step, np.minimum(rise[ups, None], fall[downs]))
    gain = step * (slope - step * apart / 2)
    up, down = np.unravel_index(np.argmax(gain), gain.shape)
    if gain[up, down] <= TIE * values.sum():
        return None

    n, m = int(ups[up]), int(downs[down])
    pair = problem.take(np.array([n, m]))
    exact_slope = (pair.y - plane.values(pair.X)) @ [1, -1]
    exact_apart = Hyperplane.from_alpha(pair, pair.y * [1, -1]).norm2
    length = exact_slope / exact_apart if exact_apart > 0 else min(problem.cap, alpha.sum() + 1)
    return n, m, with_pair(problem, alpha, n, m, alpha[n] + problem.y[n] * length)


@dataclass(frozen=True)
class Curve:
    ts: Array
    bounds: Array
    peak: Number  # the parameter of the best α on the curve
    peak_bound: Number


def curve(analysis: Analysis, alpha: Array, path: Path, low: Number, high: Number) -> Curve:
    """Follow the bound along a path of α, and find its peak exactly where it is a parabola's."""
    problem, floats, start = analysis.problem, analysis.floats, alpha.astype(float)
    ts = np.linspace(float(low), float(high), CURVE_SAMPLES)
    bounds = np.array([bound_of(floats, path(floats, start, t)).value for t in ts])

    def exactly(t: Number) -> Number:
        return bound_of(problem, path(problem, alpha, t)).exact_value

    low, high = like(alpha, low), like(alpha, high)
    gap = (high - low) / (CURVE_SAMPLES - 1)
    best = int(np.argmax(bounds))
    middle = low + gap * min(max(best, 1), CURVE_SAMPLES - 2)
    left, centre, right = (exactly(middle + gap * side) for side in (-1, 0, 1))
    options = [low + gap * best]
    if (bend := 2 * centre - left - right) > 0:
        options.append(min(max(middle + gap * (right - left) / (2 * bend), low), high))
    peak_bound, peak = max((exactly(t), t) for t in options)
    return Curve(ts, bounds, peak, peak_bound)


def plane_of(analysis: Analysis, alpha: Array) -> Hyperplane:
    """Return w(α), with the b that its support vectors suggest. The bound does not depend on b."""
    problem = analysis.problem
    plane = Hyperplane.from_alpha(problem, alpha)
    if analysis.solution and np.array_equal(alpha, analysis.optimum):
        return replace(plane, b=like(alpha, analysis.solution.plane.b))
    rows = np.flatnonzero(alpha)
    if len(rows) == 0:
        return plane
    gaps = problem.y[rows] - plane.values(problem.X[rows])
    return replace(plane, b=alpha[rows] @ gaps / alpha[rows].sum())
