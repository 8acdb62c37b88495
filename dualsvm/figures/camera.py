"""Which part of the plane a board shows, and how its pixels map to positions."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dualsvm.arithmetic import Array, Number, rational

MARGIN = {"l": 44, "r": 4, "t": 4, "b": 26}
ROOM = 2  # units around the points of a hand-sized problem
SNAPS_ACROSS = 14


@dataclass(frozen=True, eq=False)
class Camera:
    centre: Array
    extent: Array  # the width and height that must be in view
    equal_scales: bool = True
    size: tuple[int, int] = (640, 470)  # of the whole board, in pixels

    @classmethod
    def fitted(cls, positions: Array, equal_scales: bool = True) -> "Camera":
        if len(positions) == 0:
            return cls(np.array([1.5, 1.0]), np.array([7.0, 6.0]))
        low, high = (np.array([end(column) for column in positions.T]) for end in (np.min, np.max))
        spread = high - low
        if not equal_scales:
            return cls(
                (low + high) / 2, 1.25 * np.where(spread > 0, spread, spread.max() or 1), False
            )
        hand_sized = spread.max() == 0 or 1 <= spread.max() <= 16
        return cls((low + high) / 2, spread + 2 * (ROOM if hand_sized else spread.max() / 6))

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

    @property
    def low(self) -> Array:
        return self.centre - self.unit * self.pixels / 2

    @property
    def high(self) -> Array:
        return self.centre + self.unit * self.pixels / 2

    @property
    def snap_step(self) -> Number:
        """A round step that follows the zoom, and is the same on any screen."""
        ideal = self.extent.max() / SNAPS_ACROSS
        power = rational(10) ** math.floor(math.log10(ideal))
        return min((step * power for step in (1, 2, 5, 10)), key=lambda s: abs(math.log(s / ideal)))

    def place_at(self, x: float, y: float) -> Array:
        """Return the place under a pixel, counted from the board's top left corner."""
        return self.low + self.unit * [x - MARGIN["l"], self.size[1] - MARGIN["b"] - y]

    def pixels_of(self, positions: Array) -> Array:
        x, y = ((positions - self.low) / self.unit).reshape(-1, 2).T
        return np.column_stack([x + MARGIN["l"], self.size[1] - MARGIN["b"] - y])

    def rounded(self, place: Array, snap: bool) -> Array:
        """Return a place as exact numbers: on the grid, or else to about a pixel."""
        step = self.snap_step if snap else rational(10) ** math.floor(math.log10(self.unit[0]))
        return np.array([round(value / float(step)) * step for value in place.tolist()])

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
        if extent.min() < 1e-11 * np.abs(about).max() + 1e-60 or extent.max() > 1e52:
            return self
        return replace(self, centre=about + (self.centre - about) / factor, extent=extent)
