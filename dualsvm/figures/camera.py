"""Which part of the plane a board shows, and how its pixels map to positions."""

import math
from dataclasses import dataclass, replace

import numpy as np

from dualsvm.arithmetic import Array, Number, rational
from dualsvm.caching import cached_property

MARGIN = {"l": 44, "r": 4, "t": 4, "b": 26}
ROOM = 2  # units around the points of a hand-sized problem
SNAPS_ACROSS = 14
SMALLEST_EXTENT = 1e-60
HAND_SIZED = 30  # points
MOST_STRETCH = 5  # ranges that differ by more would be drawn as a stripe under equal scales
# How far a press may be from a marker, along either axis. A support vector's box is within it.
REACH = {"mouse": 15, "touch": 22}


@dataclass(frozen=True, eq=False)
class Camera:
    centre: Array
    extent: Array  # the width and height that must be in view
    equal_scales: bool = True
    size: tuple[int, int] = (640, 470)  # of the whole board, in pixels

    @classmethod
    def fitted(cls, positions: Array, equal_scales: bool = True) -> "Camera":
        """Frame every position, at equal scales if they are wanted and would be readable."""
        if len(positions) == 0:
            return cls(np.array([1.5, 1.0]), np.array([7.0, 6.0]))
        low, high = (np.array([end(column) for column in positions.T]) for end in (np.min, np.max))
        centre, spread = (low + high) / 2, high - low
        widest = spread.max()
        is_hand_sized = widest == 0 or (1 <= widest <= 16 and len(positions) <= HAND_SIZED)
        is_stripe = widest > MOST_STRETCH * spread.min() > 0 and not is_hand_sized
        if is_stripe or not equal_scales:
            return cls(centre, np.where(spread > 0, spread, widest or 1) * (1.25, 1.4), False)
        return cls(centre, spread + 2 * (ROOM if is_hand_sized else widest / 8))

    @classmethod
    def around(cls, positions: Array, size: tuple[int, int]) -> "Camera":
        """Frame some positions closely, whatever their scale."""
        low, high = positions.min(axis=0), positions.max(axis=0)
        return cls((low + high) / 2, high - low + 0.4 * ((high - low).max() or 1), size=size)

    @cached_property
    def pixels(self) -> Array:
        """The width and height of the plotting area."""
        border = MARGIN["l"] + MARGIN["r"], MARGIN["t"] + MARGIN["b"]
        return np.subtract(self.size, border).astype(float)

    @cached_property
    def unit(self) -> Array:
        """The length of one pixel along each axis."""
        unit = self.extent / self.pixels
        return np.full(2, unit.max()) if self.equal_scales else unit

    @cached_property
    def low(self) -> Array:
        return self.centre - self.unit * self.pixels / 2

    @cached_property
    def high(self) -> Array:
        return self.centre + self.unit * self.pixels / 2

    @property
    def snap_steps(self) -> list[Number]:
        """A round step along each axis that follows the zoom, and is the same on any screen."""
        spans = self.extent.tolist()
        return [_round_step(max(spans) if self.equal_scales else span) for span in spans]

    def position_at(self, x: float, y: float) -> Array:
        """Return the position under a pixel, counted from the board's top left corner."""
        return self.low + self.unit * [x - MARGIN["l"], self.size[1] - MARGIN["b"] - y]

    def pixels_of(self, positions: Array) -> Array:
        corner = MARGIN["l"], self.size[1] - MARGIN["b"]
        return ((positions - self.low) / self.unit).reshape(-1, 2) * (1, -1) + corner

    def nearest(self, positions: Array, x: float, y: float, touch: bool = False) -> int | None:
        """Return which position's marker is under a pixel. Of repeats, the last is on top."""
        right, down = np.abs(self.pixels_of(positions) - (x, y)).T
        rows = np.flatnonzero(np.maximum(right, down) <= REACH["touch" if touch else "mouse"])[::-1]
        return int(rows[np.argmin(np.hypot(right[rows], down[rows]))]) if len(rows) else None

    def rounded(self, position: Array, snap: bool) -> Array:
        """Return a position as exact numbers: on the grid, or else to about a pixel."""
        steps = self.snap_steps if snap else map(_power_of_ten, self.unit)
        pairs = zip(position.tolist(), steps, strict=True)
        return np.array([round(value / float(step)) * step for value, step in pairs])

    def sees(self, positions: Array, border: float = 0) -> Array:
        """Say which positions lie in view, at least `border` pixels from its edges."""
        (left, bottom), (right, top) = self.low + border * self.unit, self.high - border * self.unit
        x, y = positions.T
        return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)

    def panned(self, right: float, down: float) -> "Camera":
        return replace(self, centre=self.centre + self.unit * [-right, down])

    def zoomed(self, factor: float, about: Array) -> "Camera":
        extent = self.extent / factor
        # Any closer, and floats could no longer tell one pixel from the next.
        if extent.min() < 1e-11 * np.abs(about).max() + SMALLEST_EXTENT or extent.max() > 1e52:
            return self
        return replace(self, centre=about + (self.centre - about) / factor, extent=extent)


def _power_of_ten(value: float) -> Number:
    return rational(10) ** math.floor(math.log10(value))


def _round_step(span: float) -> Number:
    ideal = span / SNAPS_ACROSS
    power = _power_of_ten(ideal)
    return power * min((1, 2, 5, 10), key=lambda step: abs(math.log(step * float(power) / ideal)))
