"""Finding room for words on a board, so that they cover neither points nor each other."""

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.figures.camera import Camera

LETTER = np.array([7.2, 17.0])  # a character's width and height, in pixels
# Where a label may sit around its mark, in order of preference.
SIDES = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1.3), (0, -1.3), (1.3, 0), (-1.3, 0)])


class Room:
    """The boxes on a board that are taken. All is in pixels, with y pointing up."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.centres, self.halves = np.zeros((0, 2)), np.zeros((0, 2))
        self.lines = np.zeros((0, 3))  # x, y and half a width, along each line

    def _pixels(self, positions: Array) -> Array:
        return (np.reshape(positions, (-1, 2)) - self.camera.low) / self.camera.unit

    def take(self, positions: Array, half: float | Array) -> None:
        centres = self._pixels(positions)
        self.centres = np.vstack([self.centres, centres])
        self.halves = np.vstack([self.halves, np.full(centres.shape, half)])

    def take_segment(self, start: Array, end: Array) -> None:
        self.take(np.linspace(start, end, 8), 5)

    def take_lines(self, path: Array, half: float) -> None:
        """Keep small labels off these lines, which have a gap (NaN) between them."""
        if len(path) < 12:  # straight lines come as their two ends
            path = np.linspace(path[:-1], path[1:], 40).reshape(-1, 2)
        centres = self._pixels(path[~np.isnan(path[:, 0])])[:: 1 + len(path) // 300]
        self.lines = np.vstack(
            [self.lines, np.column_stack([centres, np.full(len(centres), half)])]
        )

    def crowding(self, centres: Array, half: Array, lines: bool = False) -> Array:
        """Return the area that a box at each centre would cover, or lose beyond the edges."""
        taken, halves = self.centres, self.halves
        if lines:
            taken, halves = (
                np.vstack([taken, self.lines[:, :2]]),
                np.vstack([halves, self.lines[:, [2, 2]]]),
            )
        wide, tall = (
            np.maximum(half[k] + halves[:, k] - np.abs(centres[..., k, None] - taken[:, k]), 0)
            for k in (0, 1)
        )
        covered = np.minimum(wide, 2 * halves[:, 0]) * tall
        beyond = np.maximum(half - centres, 0) + np.maximum(centres + half - self.camera.pixels, 0)
        return covered.sum(axis=-1) + 200 * beyond.sum(axis=-1)

    def beside(self, place: Array, text: str, gap: float) -> Array:
        """Take the freest spot around a place, and return its centre."""
        half = LETTER * [len(text), 1] / 2
        offsets = SIDES * gap + np.sign(SIDES) * half * [1, 0.6]
        centres = self._pixels(place) + offsets
        best = centres[np.argmin(self.crowding(centres, half, lines=True))]
        self.centres, self.halves = np.vstack([self.centres, best]), np.vstack([self.halves, half])
        return self.camera.low + best * self.camera.unit

    def along(self, path: Array, run: Array, count: int) -> Array:
        """Return the freest of these positions for a row of `count` boxes laid along `run`."""
        row = np.linspace(-run / 2, run / 2, count) / self.camera.unit
        crowding = self.crowding(self._pixels(path)[:, None] + row, np.full(2, 13.0)).sum(axis=1)
        off_centre = np.abs(self._pixels(path) - self.camera.pixels / 2).sum(axis=1)
        return path[np.argmin(crowding + off_centre / 20)]


def by_place(positions: Array, rows: Indices) -> dict[tuple[float, ...], list[int]]:
    """Group the points that share a place, and so share a label."""
    groups: dict[tuple[float, ...], list[int]] = {}
    for n, place in zip(rows.tolist(), positions.tolist(), strict=True):
        groups.setdefault(tuple(place), []).append(n)
    return groups
