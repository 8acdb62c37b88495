"""Ways to move the learner's hyperplane: by its handles, or by stretching the best one."""

import math
from dataclasses import dataclass, replace

import numpy as np

from dualsvm.arithmetic import Array, Number, is_exact, like, rational, rationals
from dualsvm.caching import cached_property
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.lessons.analysis import Analysis
from dualsvm.working.upper_bound import line


def stretched(analysis: Analysis, scale: Number, shift: Number) -> Hyperplane:
    """Return the optimal hyperplane with (b, w) multiplied by `scale`, and `shift` added to b."""
    problem, alpha = analysis.problem, analysis.optimum
    scale, best = like(alpha, scale), analysis.require_solution().plane
    plane = analysis.keep("plane of the optimum", lambda: Hyperplane.from_alpha(problem, alpha))
    w = plane.w
    if not is_exact(alpha) and best.rounded.w is not None:
        w = best.rounded.w  # more precise than Σ αₙyₙzₙ
    return replace(
        plane,
        beta=plane.beta * scale,
        w=None if w is None else w * like(w, scale),
        b=like(alpha, best.b) * scale + like(alpha, shift),
    )


def opening_line(analysis: Analysis) -> Hyperplane:
    """Return a line that is feasible, if any is, with a band narrower than it could be."""
    problem = analysis.problem
    if analysis.solution and analysis.solution.certificate.norm2 > 0:
        plane = stretched(analysis, rational(3) / 2, 0)
        return line(problem, np.asarray(plane.w), plane.b)
    low, high = map(rational, problem.box[:, 0])
    slope = 4 / ((high - low) or rational(1))
    return line(problem, np.array([slope, 0][: problem.d]), -slope * (low + high) / 2)


@dataclass(frozen=True, eq=False)
class Stretch:
    """The hyperplanes t(b, w), with `shift` added to b, in floats."""

    problem: Problem
    plane: Hyperplane
    shift: float = 0

    @cached_property
    def length(self) -> float:
        return math.sqrt(self.plane.norm2)

    @cached_property
    def _margins(self) -> tuple[Array, Array]:
        """Each yₙ(wᵀzₙ + b) is t times the first, plus the second."""
        y = self.problem.y.astype(float)
        return y * self.plane.values(self.problem.X).astype(float), y * self.shift

    @cached_property
    def feasible(self) -> tuple[float, float]:
        """The least and the greatest t ≥ 0 that the primal allows. The least is ∞ if none is."""
        (rate, rest), everywhere = self._margins, (0.0, math.inf)
        if self.problem.is_soft:
            return everywhere
        low = ((1 - rest[rate > 0]) / rate[rate > 0]).max(initial=0)
        high = ((1 - rest[rate < 0]) / rate[rate < 0]).min(initial=math.inf)
        return (low, high) if low <= high and (rest[rate == 0] >= 1).all() else (math.inf, math.inf)

    def objective(self, ts: Array) -> Array:
        """Return the primal's objective at each t that is feasible."""
        (rate, rest), halves = self._margins, (ts * self.length) ** 2 / 2
        if not self.problem.is_soft:
            return halves
        slacks = [np.maximum(1 - t * rate - rest, 0).sum() for t in ts]
        return halves + float(self.problem.C) * np.array(slacks)


def through(problem: Problem, first: Array, second: Array, edge: Array) -> Hyperplane | None:
    """Return the line through two positions whose +1 edge passes a third; None if there is none."""
    along = second - first if problem.d == 2 else np.array([0, 1], dtype=object)
    normal = np.array([along[1], -along[0]])
    reach = normal @ (edge - first)
    if reach == 0:
        return None
    return line(problem, (normal / reach)[: problem.d], -(normal @ first) / reach)


def handles_of(plane: Hyperplane, centre: Array, span: float) -> Array:
    """Return three positions that `through` turns back into this line, near `centre`."""
    w = np.zeros(2, dtype=object)
    w[: len(np.asarray(plane.w))] = [rational(value) for value in np.asarray(plane.w)]
    foot = centre - w * (w @ centre + rational(plane.b)) / (w @ w)
    along = np.array([-w[1], w[0]]) / np.abs(w).max() * rational(span)
    if len(np.asarray(plane.w)) == 1:
        along *= 0
    return np.array([foot - along, foot + along, foot + w / (w @ w)])


def shortened(handles: Array) -> Array:
    """Round long fractions. A line comes from handles and they from it, so both would grow."""
    values = [each if each.denominator < 10**6 else float(each) for each in rationals(handles).flat]
    return rationals(np.array(values, dtype=object)).reshape(handles.shape)
