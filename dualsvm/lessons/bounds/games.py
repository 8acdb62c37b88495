"""The Lagrangian as a game of two numbers: w wants it low, and α wants it high."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Number, like, rational
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds.line_moves import Stretch, stretched

FARTHEST = 2  # move of α that is drawn
SAMPLES = 81
CONVEX_UP_TO = rational(1) / 4


@dataclass(frozen=True)
class Saddle:
    """L at (b, w) = t(b*, w*) and α = sα*. By default it is min ½w² subject to w ≥ 1."""

    norm2: Number = 1  # of w*
    total: Number = 1  # Σ αₙ*
    most: Number = math.inf  # the s at which some αₙ reaches C
    with_slack: Stretch | None = field(default=None, compare=False)  # under a soft margin

    w_span = (0.0, 2.0)

    @classmethod
    def of(cls, analysis: Analysis) -> "Saddle":
        return analysis.keep("saddle", lambda: cls._at_the_optimum(analysis))

    @classmethod
    def _at_the_optimum(cls, analysis: Analysis) -> "Saddle":
        solution = analysis.require_solution()
        alpha, problem = solution.multipliers[solution.support], solution.problem
        norm2, most = solution.certificate.norm2, math.inf
        if problem.is_soft:
            most = like(alpha, problem.given_C) / alpha.max()
        # The two are equal unless some point has slack, and rounding must not hide that.
        total = alpha.sum() if len(solution.bounded) else norm2
        best = Stretch(analysis.problem, stretched(analysis, 1, 0)) if problem.is_soft else None
        return cls(norm2, total, most, best)

    def value(self, t: Any, s: Any) -> Any:
        norm2, total = (float(each) if np.ndim(t) else each for each in (self.norm2, self.total))
        return t * t * norm2 / 2 + s * (total - t * norm2)

    @property
    def turn(self) -> Number:
        """The t below which α's side gains by growing."""
        return self.total / self.norm2

    def reply_to_w(self, t: Number) -> Number | None:
        """Return the s that makes L highest, or None if every s gives the same."""
        return None if t == self.turn else self.most if t < self.turn else 0

    def upper(self, t: Number) -> Number:
        """Return the most that an α on the map can make of L."""
        s = self.reply_to_w(t) or 0
        return math.inf if s == math.inf else self.value(t, s)

    def uppers(self, ts: Array) -> Array:
        """Return the most that any α can make of L at each t, on the map or off it."""
        if self.with_slack:
            return self.with_slack.objective(ts)
        return np.where(ts < 1, np.inf, self.value(ts, 0))

    def lower(self, s: Any) -> Any:
        return self.value(s, s)  # w's best reply is t = s

    def chain(self, us: Array) -> tuple[Array, Array, Array]:
        """Return the lower bound, L and the objective, at t = 1 + u and s = 1 − u."""
        return self.lower(1 - us), self.value(1 + us, 1 - us), self.uppers(1 + us)

    @property
    def optimum(self) -> Number:
        return self.total - self.norm2 / 2

    best_bound = optimum

    def w_replies(self) -> list[Array]:
        """Return the paths of w's best replies, with a row (w, α) for each sample."""
        s = np.linspace(0, float(min(self.most, FARTHEST)), SAMPLES)
        return [np.column_stack([s, s])]


@dataclass(frozen=True)
class Bent:
    """Minimise ½w² + h·w²(w − 2)² subject to w ≥ 1, for h from 0 to 1."""

    h: Number

    w_span, most, turn = (-0.4, 2.4), math.inf, 1

    def value(self, w: Any, alpha: Any) -> Any:
        h = float(self.h) if np.ndim(w) else self.h
        return w * w / 2 + h * (w * (w - 2)) ** 2 + alpha * (1 - w)

    def uppers(self, ws: Array) -> Array:
        return np.where(ws < 1, np.inf, self.value(ws, 0))

    @property
    def is_convex(self) -> bool:
        return self.h <= CONVEX_UP_TO

    @property
    def optimum(self) -> Number:
        return self.value(rational(1), 0)

    @property
    def best_bound(self) -> Number:
        """It is at α = 1, where L is even about w = 1."""
        return self.optimum if self.is_convex else 1 - 1 / (16 * self.h)

    def w_replies(self) -> list[Array]:
        """Each w replies to the α that is the objective's slope there, unless it is skipped."""
        h = float(self.h)
        skipped = 0 if self.is_convex else math.sqrt(1 - 1 / (4 * h))  # on each side of w = 1
        u = np.linspace(skipped, 1, SAMPLES // 2 + 1)
        paths = [np.column_stack([1 + v, 1 + v + 4 * h * v * (v * v - 1)]) for v in (-u[::-1], u)]
        return [np.vstack(paths)] if self.is_convex else paths


Game = Saddle | Bent
