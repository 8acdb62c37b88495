"""A figure of several panels that is laid out in pixels, so that the pointer can work in it.

Plotly sees one pair of hidden axes and plain traces, which it can redraw one at a time.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Number, round_up
from dualsvm.figures import style
from dualsvm.figures.camera import REACH
from dualsvm.figures.labels import half_size
from dualsvm.figures.layers import Layers
from dualsvm.figures.style import GRID, INK, MUTED, Figure, Label
from dualsvm.text.numbers import decimal

Span = tuple[float, float]
Side = tuple[int, int]  # right and down, each −1, 0 or 1
AROUND: tuple[Side, ...] = ((1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0))
ABOVE: tuple[Side, ...] = tuple((right, -down) for right, down in AROUND)
TICK_SPACE = 62, 44  # pixels that a tick needs along x, and along y


@dataclass(frozen=True)
class Panel:
    """A rectangle of a sheet, in pixels from its top left, and the values that it spans."""

    left: float
    top: float
    width: float
    height: float
    x: Span
    y: Span

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def pixels(self, x: Any, y: Any) -> Array:
        """Return a row for each position. One that is outside goes to the nearest edge."""
        x, y = np.broadcast_arrays(np.asarray(x, dtype=float), np.asarray(y, dtype=float))
        across = np.interp(x.ravel(), self.x, (self.left, self.right))
        return np.column_stack(
            [across, np.interp(y.ravel(), self.y, (self.bottom, self.top))]
        ).round(2)

    def places(self, x: Any, y: Any) -> Array:
        """Return the pixels of some positions, with NaN for one that is outside."""
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        inside = (self.x[0] <= x) & (x <= self.x[1]) & (self.y[0] <= y) & (y <= self.y[1])
        return np.where(inside[:, None], self.pixels(x, y), np.nan)

    def curve(self, x: Any, y: Any) -> Array:
        """Return the pixels of a curve, cut where it passes the top or the bottom."""
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        for edge in self.y:
            is_finite = np.isfinite(y[:-1]) & np.isfinite(y[1:])
            at = np.flatnonzero(is_finite & (np.sign(y[:-1] - edge) * np.sign(y[1:] - edge) < 0))
            share = (edge - y[at]) / (y[at + 1] - y[at])
            x, y = (
                np.insert(x, at + 1, x[at] + share * (x[at + 1] - x[at])),
                np.insert(y, at + 1, edge),
            )
        return self.places(x, y)

    def box(self, x: Span, y: Span) -> Array:
        return self.pixels([x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]])

    def x_at(self, across: float) -> float:
        return float(np.interp(across, (self.left, self.right), self.x))

    def y_at(self, down: float) -> float:
        return float(np.interp(down, (self.top, self.bottom), self.y[::-1]))


class Sheet:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size, self.under, self.layers = size, list[style.Trace](), Layers()
        self._still = Layers()  # what a drag leaves alone
        self._ticks: list[tuple[float, float, str]] = []
        self._taken: list[tuple[Array, Array]] = []  # the centre and half size of each word or dot
        self._drawn = np.zeros((0, 2))  # samples of the lines, which words had better avoid
        self._grabs: list[list[float]] = []

    def axes(self, panel: Panel, x: bool = True, y: bool = True, grid: bool = True) -> None:
        """Draw a panel's axes, and number the ones that are asked for."""
        corner = [(panel.left, panel.top), (panel.left, panel.bottom), (panel.right, panel.bottom)]
        self._still.line(np.array(corner), MUTED, 1)
        self._avoid(np.array(corner))
        for value in _ticks(panel.x, panel.width / TICK_SPACE[0]) if x else ():
            [(across, _)] = panel.pixels(value, 0)
            self._tick(across, panel.bottom + 11, decimal(value, 3), 0)
        for value in _ticks(panel.y, panel.height / TICK_SPACE[1]):
            ends = panel.pixels(panel.x, value)
            if grid:
                self._still.line(ends, GRID, 1)
            if y:
                self._tick(panel.left - 4, ends[0, 1], decimal(value, 3), -1)

    def _tick(self, across: float, down: float, text: str, side: int) -> None:
        half = half_size(text) * 0.85
        centre = np.array([np.clip(across + side * half[0], half[0], self.size[0] - half[0]), down])
        if not self._overlaps(centre, half):
            self._ticks.append((centre[0], down, text))
            self._taken.append((centre, half))

    def line(self, pixels: Array, colour: str, width: float = 3, dash: str = "solid") -> None:
        self.layers.line(pixels, colour, width, dash)
        self._avoid(pixels)

    def _avoid(self, pixels: Array) -> None:
        along = np.linspace(pixels[:-1], pixels[1:], 2 + 100 // len(pixels)).reshape(-1, 2)
        self._drawn = np.vstack([self._drawn, along])

    def dot(
        self,
        pixel: Array,
        colour: str,
        symbol: str = "circle",
        size: float = 15,
        is_handle: bool = False,
    ) -> None:
        self.layers.markers(pixel, symbol, colour, size, 2)
        self._taken.append((pixel.ravel(), np.full(2, size / 2)))
        if is_handle:
            self.layers.markers(pixel, "circle-open", colour, size + 11, 1.5, 0.6)
            self._grabs.append(pixel.ravel().tolist())

    def label(
        self,
        pixel: Any,
        text: Label,
        colour: str = INK,
        sides: Sequence[Side] = AROUND,
        gap: float = 9,
        short: Label | None = None,
    ) -> None:
        """Write on a side of a pixel that has room. If `text` would cross a line, try `short`."""
        size, options = np.array(self.size), []
        for words in map(str, filter(None, (text, short))):
            half = half_size(words)
            spots = (np.ravel(pixel) + np.array(side) * (half + gap) for side in sides)
            for spot in (
                np.clip(spot, half, size - half) for spot in spots if (2 * half <= size).all()
            ):
                if not self._overlaps(spot, half):
                    options.append((spot, half, words))
        if options:
            spot, half, words = min(options, key=lambda option: self._crossings(*option[:2]))
            self.layers.words(spot.round(1), words, colour)
            self._taken.append((spot, half))

    def _crossings(self, centre: Array, half: Array) -> int:
        return int((np.abs(self._drawn - centre) < half).all(axis=1).sum())

    def _overlaps(self, centre: Array, half: Array) -> bool:
        if not self._taken:
            return False
        centres, halves = np.array(self._taken).transpose(1, 0, 2)
        return bool((np.abs(centres - centre) < halves + half - 1).all(axis=1).any())

    def figure(self, **meta: Any) -> Figure:
        ticks = style.texts(
            [tick[:2] for tick in self._ticks], [tick[2] for tick in self._ticks], MUTED
        )
        ticks["textfont"]["size"] = style.FONT_SIZE - 2
        width, height = self.size
        return style.figure(
            [*self.under, *self._still.traces(), ticks, *self.layers.traces()],
            xaxis=style.axis(range=[0, width], visible=False),
            yaxis=style.axis(range=[height, 0], visible=False),
            margin={"l": 0, "r": 0, "t": 0, "b": 0, "autoexpand": False},
            meta={"size": self.size, "grabs": self._grabs, "radii": REACH, **meta},
        )


def _ticks(span: Span, most: float) -> list[Number]:
    """Return round values, about `most` at the most, but never fewer than two."""
    step = round_up((span[1] - span[0]) / max(most, 1.5))
    first, last = math.ceil(span[0] / step), math.floor(span[1] / step * (1 + 1e-9))
    return (
        [step * k for k in range(first, last + 1)] if last > first else _ticks(span, 1.5 * most + 1)
    )
