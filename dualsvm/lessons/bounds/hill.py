"""The lower bound along one slider: of one αₙ, or of the size of all of α."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, round_up
from dualsvm.caching import cached_property
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds import alpha_moves, paths
from dualsvm.working.hulls import squared_length

ALL = -1  # in place of a point's index
SAMPLES, SAMPLES_BEYOND = 121, 17


def position(alpha: Array, n: int) -> Number:
    return alpha.sum() if n == ALL else alpha[n]


def reach(analysis: Analysis, n: int) -> Number:
    """Return the upper end of the slider."""
    top = alpha_moves.slider_top(analysis)
    return round_up(2 * analysis.optimum.sum() or 2 * top) if n == ALL else top


def width(analysis: Analysis, start: Array, n: int) -> Number:
    """Return the end of the hill's axis. A typed α may lie past the slider's end."""
    return max(reach(analysis, n), position(start, n))


@dataclass(frozen=True, eq=False)
class Hill:
    analysis: Analysis
    start: Array  # a balanced α, which is not 0 if it is all to be scaled
    n: int

    @cached_property
    def _path(self) -> paths.Path:
        if self.n == ALL:
            total = self.start.sum()
            return paths.Path(self.analysis, self.start, self.start / total, total)
        return paths.along_one(self.analysis, self.start, self.n)

    @cached_property
    def width(self) -> Number:
        return width(self.analysis, self.start, self.n)

    def at(self, value: Number) -> Array:
        if self.n == ALL:
            return self._path.at(value)
        return alpha_moves.with_entry_balanced(self.analysis, self.start, self.n, value)

    @cached_property
    def curve(self) -> tuple[Array, Array]:
        """Positions and their bounds: one parabola, until some αₘ is at C and others take over."""
        end, floats = min(float(self._path.ends[1]), float(self.width)), self.analysis.floats
        values = np.linspace(0, end, SAMPLES)
        bounds = self._path.bounds(values)
        if self.n == ALL or end >= float(min(self.width, floats.C)):
            return values, bounds
        beyond = np.linspace(end, float(min(self.width, floats.C)), SAMPLES_BEYOND)
        moved = [
            alpha_moves.slid(floats, self.start.astype(float), self.n, each) for each in beyond
        ]
        further = [alpha.sum() - squared_length(floats, alpha) / 2 for alpha in moved]
        return np.r_[values, [alpha[self.n] for alpha in moved]], np.r_[bounds, further]

    @property
    def top(self) -> Number:
        """The best position: exact, if it is on the first parabola."""
        (values, bounds), peak = self.curve, self._path.peak
        best = values[bounds.argmax()]
        return peak if peak is not None and best <= self._path.ends[1] else best
