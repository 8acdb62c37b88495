"""Many points, drawn as a few paths, which is many times faster than markers."""

from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.caching import cached_property
from dualsvm.figures import style
from dualsvm.figures.camera import Camera
from dualsvm.figures.style import Trace

BATCH = 32  # a new path redraws the whole plot, so this many new points wait as markers to join it
MOST_SINGLED_OUT = 150
MOST_DOTS = 1_200
# One mark as an SVG path, from its left, y, x, bottom, right and top.
MARKS = {
    "circle": "M{0},{1}Q{0},{3} {2},{3}Q{4},{3} {4},{1}Q{4},{5} {2},{5}Q{0},{5} {0},{1}",
    "cross": "M{0},{3}L{4},{5}M{0},{5}L{4},{3}",
    "square": "M{0},{3}L{4},{3}L{4},{5}L{0},{5}Z",
}


class Crowd:
    def __init__(self, positions: Array, y: Array, camera: Camera, left_out: list[int]) -> None:
        self.positions, self.y, self.camera, self.left_out = positions, y, camera, left_out
        self.radius = 4 if len(y) <= 1000 else 2  # of a dot, in pixels
        self.shapes: list[dict[str, Any]] = []

    @cached_property
    def dotted(self) -> Indices:
        """The points that get a dot: those in view, thinned where they are too many."""
        shown, settled = self.camera.sees(self.positions), self._first_new
        shown[self.left_out] = False
        classes = (np.flatnonzero(shown[:settled] & (self.y[:settled] == side)) for side in (1, -1))
        newest = settled + np.flatnonzero(shown[settled:])
        return np.concatenate([*map(self._thinned, classes), newest])

    @property
    def _first_new(self) -> int:
        return len(self.y) // BATCH * BATCH - 1

    def _thinned(self, rows: Indices) -> Indices:
        """Keep one point in each cell of a grid, as fine a grid as leaves few enough."""
        pixels, cell = (self.positions[rows] - self.camera.low) / self.camera.unit, 1
        while len(rows) > MOST_DOTS // 2:
            cell += 3
            x, y = (pixels / cell).astype(int).T
            last = np.full((x.max() + 1) * (y.max() + 1), -1)
            last[x * (y.max() + 1) + y] = np.arange(len(rows))
            kept = last[last >= 0]
            rows, pixels = rows[kept], pixels[kept]
        return rows

    def dots(self, hidden: Indices) -> Trace:
        """Draw a path for each class, and return the markers of the newest points."""
        rows = self.dotted[~np.isin(self.dotted, hidden)]
        old, new = rows[rows < self._first_new], rows[rows >= self._first_new]
        for side, mark in ((1, "circle"), (-1, "cross")):
            self._path(old[self.y[old] == side], mark, self.radius, style.class_colour(side), 1.5)
        marker = style.class_markers(self.y[new], 1.5) | {"size": 2 * self.radius}
        return style.scatter(self.positions[new], "markers", marker=marker)

    def surround(self, rows: Indices, mark: str, gap: int, colour: str) -> None:
        """Put one of the `MARKS` around some dots, more lightly if they are many."""
        r = self.radius + gap
        if len(rows) <= MOST_SINGLED_OUT:
            self._path(rows[self.camera.sees(self.positions[rows])], mark, r, colour, 1)
        else:
            self._path(np.intersect1d(rows, self.dotted), mark, r, colour, 0.5)

    def _path(self, rows: Indices, mark: str, r: int, colour: str, width: float) -> None:
        if len(rows) == 0:
            return
        centre = self.camera.centre
        spots = ((self.positions[rows] - centre) / self.camera.unit).round().astype(int).tolist()
        marks = [MARKS[mark].format(x - r, y, x, y - r, x + r, y + r) for x, y in spots]
        self.shapes.append(
            {
                "type": "path",
                "path": "".join(marks),
                "xsizemode": "pixel",
                "ysizemode": "pixel",
                "xanchor": float(centre[0]),
                "yanchor": float(centre[1]),
                "line": {"color": colour, "width": width},
                "layer": "between",  # under the traces, so the boundary and its words stay on top
            }
        )
