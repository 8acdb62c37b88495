"""The outlines that a board draws as single paths: regions, hulls and crowds of points."""

from typing import Any

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from dualsvm.arithmetic import Array, Indices
from dualsvm.figures.camera import Camera

MOST_DOTS = 1_200
# One mark as an SVG path, from its left, y, x, bottom, right and top.
MARKS = {
    "circle": "M{0},{1}Q{0},{3} {2},{3}Q{4},{3} {4},{1}Q{4},{5} {2},{5}Q{0},{5} {0},{1}",
    "cross": "M{0},{3}L{4},{5}M{0},{5}L{4},{3}",
    "square": "M{0},{3}L{4},{3}L{4},{5}L{0},{5}Z",
}


def region(contours: Any, low: float, high: float) -> Array:
    """Return one outline of everywhere between two levels, bridging its parts and holes."""
    parts = [
        ring
        for outline, offsets in zip(*contours.filled(low, high), strict=True)
        for ring in np.split(outline, offsets[1:-1])
    ]
    return np.vstack(
        [piece for ring in parts for piece in (ring, parts[0][:1])] or [np.zeros((0, 2))]
    )


def hull(positions: Array) -> Array:
    try:
        corners = positions[ConvexHull(positions - positions[0]).vertices]
    except QhullError:  # the points lie on one line
        along = positions[:, np.argmax(np.ptp(positions, axis=0))]
        corners = positions[[along.argmin(), along.argmax()]]
    return np.vstack([corners, corners[:1]])


def crowd_shape(
    positions: Array, mark: str, r: int, colour: str, width: float, camera: Camera
) -> dict[str, Any]:
    """Return one Plotly shape that draws a mark of radius r pixels at each position."""
    spots = ((positions - camera.centre) / camera.unit).round().astype(int).tolist()
    return {
        "type": "path",
        "path": "".join([MARKS[mark].format(x - r, y, x, y - r, x + r, y + r) for x, y in spots]),
        "xsizemode": "pixel",
        "ysizemode": "pixel",
        "xanchor": float(camera.centre[0]),
        "yanchor": float(camera.centre[1]),
        "line": {"color": colour, "width": width},
        "layer": "between",  # under the traces, so that the boundary and its words stay on top
    }


def thinned(rows: Indices, positions: Array, camera: Camera) -> Indices:
    """Keep one of these points in each cell of a grid, as fine a grid as leaves few enough."""
    pixels, cell = (positions[rows] - camera.low) / camera.unit, 1
    while len(rows) > MOST_DOTS // 2:
        cell += 3
        x, y = (pixels / cell).astype(int).T
        last = np.full((x.max() + 1) * (y.max() + 1), -1)
        last[x * (y.max() + 1) + y] = np.arange(len(rows))
        kept = last[last >= 0]
        rows, pixels = rows[kept], pixels[kept]
    return rows
