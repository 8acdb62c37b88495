"""The outlines that a board draws as single paths: regions and hulls."""

from typing import Any

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from dualsvm.arithmetic import Array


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
