"""A thumbnail of some points, small enough to be saved beside them."""

import re

import numpy as np

from dualsvm.core.points import Points

MOST_MARKS = 60
SIZE = 40


def sketch_of(points: Points) -> str:
    """Return a sample of the points in their first two coordinates, as in `o3,39 x20,0`."""
    if len(points) == 0:
        return ""
    rows = np.linspace(0, len(points) - 1, min(len(points), MOST_MARKS)).astype(int)
    X = np.zeros((len(rows), 2))
    X[:, : points.d] = points.X[rows, :2]
    low, high = X.min(axis=0), X.max(axis=0)
    span = high - low if points.d > 2 else np.full(2, (high - low).max())
    cells = np.rint(SIZE * (0.5 + (X - (low + high) / 2) / np.where(span, span, 1))).astype(int)
    marks = zip(points.y[rows].tolist(), cells.tolist(), strict=True)
    return " ".join(f"{'xo'[y > 0]}{left},{SIZE - up}" for y, (left, up) in marks)


def paths_of(sketch: str) -> tuple[str, str]:
    """Return the SVG paths of its circles and of its crosses, in a square of side SIZE."""
    marks = re.findall(r"([ox])(\d+,\d+)", sketch)[:MOST_MARKS]
    r = 3 if len(marks) <= 12 else 1.5
    shapes = {
        "o": f"m{-r},0a{r},{r} 0 1 0 {2 * r},0a{r},{r} 0 1 0 {-2 * r},0",
        "x": f"m{-r},{-r}l{2 * r},{2 * r}m0,{-2 * r}l{-2 * r},{2 * r}",
    }
    circles, crosses = (
        "".join(f"M{at}{shapes[k]}" for each, at in marks if each == k) for k in "ox"
    )
    return circles, crosses
