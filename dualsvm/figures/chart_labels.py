"""Placing a chart's labels so that none covers another, at any usual size of the chart.

Only the browser knows the true size, so `plotting.js` moves a label that would still be cut.
"""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.figures import style
from dualsvm.figures.labels import half_size
from dualsvm.figures.style import Trace

# The plotting area's width and height in pixels. A chart is not told which it will have.
SMALLEST, USUAL, LARGEST = np.array([[270.0, 200.0], [360.0, 300.0], [1400.0, 900.0]])
DOT = 18  # pixels across
OVERHANG = 8  # pixels by which a label may reach into the margin
DIRECTIONS = {"left": -1, "center": 0, "right": 1, "bottom": -1, "middle": 0, "top": 1}
AROUND_A_DOT = [f"{v} {h}" for h in ("right", "left", "center") for v in ("bottom", "top")]
AROUND_A_DOT += ["middle right", "middle left"]


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    side: str  # Plotly's `textposition`
    clearance: int  # the width in pixels of the mark, seen or not, that the label stands beside


@dataclass(frozen=True)
class ChartLabel:
    text: str
    colour: str
    spots: list[Spot]  # in order of preference
    has_dot: bool = False


@dataclass(frozen=True, eq=False)
class _Box:
    spot: Spot
    anchor: Array  # as shares of the plotting area, so it moves with the chart's size
    offset: Array  # from the anchor to the centre, in pixels, which does not
    half: Array

    def can_meet(self, other: "_Box") -> bool:
        apart = (self.anchor - other.anchor) * [SMALLEST, LARGEST] + self.offset - other.offset
        reach = self.half + other.half
        return bool(((apart.min(axis=0) < reach) & (apart.max(axis=0) > -reach)).all())

    def cut_off(self) -> float:
        """Return how many pixels of it the smallest chart would lose."""
        centre = self.anchor * SMALLEST + self.offset
        return float(np.maximum(np.abs(centre - SMALLEST / 2) + self.half - SMALLEST / 2, 0).sum())

    def covers(self, positions: Array) -> bool:
        apart = (positions - self.anchor) * USUAL - self.offset
        return bool((np.abs(apart) < self.half).all(axis=1).any())


def placed(labels: list[ChartLabel], lines: list[Array], low: Array, high: Array) -> list[Trace]:
    """Give each label a good spot. If they cannot all have one, the last are left out."""

    def shares(positions: Array | list[float]) -> Array:
        return (positions - low) / (high - low)

    def box(label: ChartLabel, spot: Spot) -> _Box:
        direction = np.array([DIRECTIONS[word] for word in reversed(spot.side.split())])
        half = half_size(label.text)
        gap = spot.clearance / 1.6 + 1  # as Plotly spaces a text from its marker
        return _Box(spot, shares([spot.x, spot.y]), direction * (half + gap), half)

    paths = [line[:: 1 + len(line) // 100] for line in lines if np.isfinite(line).any()]
    paths = [shares(np.where(np.isfinite(path), path, np.nan)) for path in paths]
    drawn = np.vstack(
        [np.zeros((0, 2)), *(np.linspace(p[:-1], p[1:], 24).reshape(-1, 2) for p in paths)]
    )
    dots = [
        _Box(spot, shares([spot.x, spot.y]), np.zeros(2), np.full(2, DOT / 2 - 1))
        for spot in (each.spots[0] for each in labels if each.has_dot)
    ]
    written = [each for each in labels if each.text]
    options = [
        sorted((box(each, spot) for spot in each.spots), key=lambda b: _awkwardness(b, dots, drawn))
        for each in written
    ]
    while (chosen := _apart(options, [])) is None:
        options.pop()
    return [_trace(label, each.spot) for label, each in zip(written, chosen, strict=False)]


def _apart(options: list[list[_Box]], taken: list[_Box]) -> list[_Box] | None:
    """Choose one box for each label, the earlier the better, so that no two can meet."""
    if not options:
        return taken
    for at, box in enumerate(options[0]):
        is_usable = (at == 0 or box.cut_off() <= OVERHANG) and not any(map(box.can_meet, taken))
        if is_usable and (chosen := _apart(options[1:], [*taken, box])):
            return chosen
    return None


def _trace(label: ChartLabel, spot: Spot) -> Trace:
    trace = style.texts((spot.x, spot.y), [label.text], label.colour, spot.side)
    marker = {"size": spot.clearance, "opacity": 0}
    return trace | {"mode": "markers+text", "marker": marker, "cliponaxis": False, "meta": "label"}


def _awkwardness(box: _Box, dots: list[_Box], lines: Array) -> float:
    return box.cut_off() + 30 * any(map(box.can_meet, dots)) + 10 * box.covers(lines)
