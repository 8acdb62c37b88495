"""Straight paths through a balanced α. Along each, the lower bound is a parabola."""

import math
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, like, zeros_like
from dualsvm.caching import cached_property
from dualsvm.core.bounds import bound_of
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.tolerances import LEAST_GAIN
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds.alpha_moves import nearest_of, shortened
from dualsvm.solvers.violations import snap, worst
from dualsvm.working.formulas import bound_value
from dualsvm.working.hulls import squared_length

MOST_PAIRED = 400  # points of each direction among which the best pair is sought


@dataclass(frozen=True, eq=False)
class Path:
    """α(t) = start + (t − now) · direction, where Σ yₙ · directionₙ = 0."""

    analysis: Analysis
    start: Array
    direction: Array
    now: Number

    @cached_property
    def ends(self) -> tuple[Number, Number]:
        """The least and the greatest t that keep 0 ≤ αₙ ≤ C. The greatest may be ∞."""
        rows = np.flatnonzero(self.direction)
        alpha, rate = self.start[rows], self.direction[rows]
        spare = self.analysis.problem.C - alpha
        back, on = np.where(rate > 0, alpha, spare), np.where(rate > 0, spare, alpha)
        return self.now - (back / abs(rate)).min(), self.now + (on / abs(rate)).min()

    @cached_property
    def parabola(self) -> tuple[Number, Number, Number]:
        """The bound at `start`, its slope there, and ‖w(direction)‖², by which it bends down."""
        problem, rows = self.analysis.problem, np.flatnonzero(self.direction)
        bound = bound_of(problem, self.start)
        slopes = 1 - problem.y[rows] * bound.plane.scores(problem.X[rows])
        bend = squared_length(problem, self.direction)
        return bound_value(bound), slopes @ self.direction[rows], bend

    def bounds(self, ts: Array) -> Array:
        """Return the bound at each t, in floats."""
        height, slope, bend = map(float, self.parabola)
        steps = ts - float(self.now)
        return height + steps * (slope - steps * bend / 2)

    @property
    def vertex(self) -> Number:
        """The best t if α had no limits: ±∞ where the bound is a sloping line."""
        _, slope, bend = self.parabola
        if bend > 0:
            return self.now + slope / bend
        return self.now if slope == 0 else math.copysign(math.inf, slope)

    @property
    def peak(self) -> Number | None:
        """The best t that is allowed, or None if the bound rises for ever."""
        low, high = self.ends
        peak = min(max(self.vertex, low), high)
        return None if peak == math.inf else peak

    def at(self, t: Number) -> Array:
        (low, high), C = self.ends, self.analysis.problem.C
        t = min(max(like(self.start, t), low), high)
        alpha = self.start + (t - self.now) * self.direction
        if alpha.dtype == float:  # an αₙ that should end on 0 or C misses it by rounding
            alpha = snap(alpha, C, max(1, self.start.max() / (alpha.max() or 1)))
        return shortened(self.analysis, alpha)


def along_pair(analysis: Analysis, alpha: Array, n: int, m: int) -> Path:
    """Let αₘ alone make up for αₙ, which is t."""
    y, direction = analysis.problem.y, zeros_like(alpha, len(alpha))
    direction[n], direction[m] = like(alpha, 1), like(alpha, -y[n] * y[m])
    return Path(analysis, alpha, direction, alpha[n])


def along_one(analysis: Analysis, alpha: Array, n: int) -> Path:
    """Let the other class, in its present proportions, make up for αₙ, which is t."""
    problem = analysis.problem
    others = np.flatnonzero(problem.y != problem.y[n])
    if not alpha.any():
        return along_pair(analysis, alpha, n, int(others[nearest_of(problem, others, n)]))
    direction = zeros_like(alpha, len(alpha))
    direction[n], direction[others] = like(alpha, 1), alpha[others] / alpha[others].sum()
    return Path(analysis, alpha, direction, alpha[n])


@dataclass(frozen=True, eq=False)
class Ascent:
    alpha: Array
    gain: Number
    pair: tuple[int, int] | None  # None where every αₙ moves, to the optimum


def best_step(analysis: Analysis, alpha: Array) -> Ascent:
    """Move the pair that gains most. Pairs may only creep, so the last step is to the optimum."""
    problem, optimum = analysis.problem, analysis.optimal_value
    before = bound_value(bound_of(problem, alpha))
    if pair := _best_pair(analysis, alpha):
        path = along_pair(analysis, alpha, *pair)
        moved = path.at(path.now + 1 if path.peak is None else path.peak)
        gain = bound_value(bound_of(problem, moved)) - before
        if gain > LEAST_GAIN * (optimum or 0):
            return Ascent(moved, gain, pair)
    best = analysis.require_solution().certificate.dual_value
    return Ascent(analysis.optimum, best - before, None)


def _best_pair(analysis: Analysis, alpha: Array) -> tuple[int, int] | None:
    """Judge in floats which pair gains most; None if no pair gains."""
    problem, floats = analysis.problem, analysis.floats
    y, values = floats.y, alpha.astype(float)
    pull = y - Hyperplane.from_alpha(problem, alpha).rounded.values(floats.X)  # the slope in yₙαₙ
    spare = np.where(alpha < problem.C, floats.C - values, 0)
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
    return (int(ups[up]), int(downs[down])) if gain[up, down] > 0 else None
