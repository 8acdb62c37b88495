"""Finding room for words on a board, so that they cover neither points nor each other."""

import math
import unicodedata
from functools import lru_cache

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.figures.camera import Camera
from dualsvm.figures.style import FONT_SIZE

LINE_HEIGHT = 17  # pixels
NARROW = set(" .,:;'|()[]/ijlft₀₁₂₃₄₅₆₇₈₉ₙₘ⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ")
BROAD = set("mwMW≈√Φ∞…○")
WORD_SPACE = np.array([8, 0])  # pixels
# Where a label may sit around its mark, in order of preference, and how many gaps away.
SIDES = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1.3), (0, -1.3), (1.3, 0), (-1.3, 0)])
# Further off, and between the axes and the diagonals, along which lines so often run.
FAR_SIDES = np.vstack([SIDES * 2.2, SIDES[:4] * (2.4, 0.6)])
_STEPS = np.vstack([SIDES, FAR_SIDES])
_CLEARANCES = np.sign(_STEPS) * (1, 0.6)
_DETOURS = np.repeat([0, 150], [len(SIDES), len(FAR_SIDES)])  # the covered area worth going far for
_LEADERS = np.repeat([3000, 150], [len(SIDES), len(FAR_SIDES)])  # a short one is hard to see
LEADER_START = 9  # pixels from a point's centre
LEAD = 6  # pixels by which a label must be nearer to its own point, or else have a leader line
# What covering one pixel of each thing costs. No amount of the others is worth a word.
AXIS, LINE, MARK, WORD = 0.8, 0.9, 1.0, 1e9
MARKER_CORE = 6  # pixels from a point's centre, which are as precious as a word
GRAZE = 130  # square pixels of the room around a marker, which leaves the marker itself clear


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    """Return a generous width in ems."""
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in BROAD or character.isupper():
        return 0.8
    return 0.33 if character in NARROW else 0.54


def text_width(text: str, font_size: float = FONT_SIZE) -> float:
    return font_size * sum(map(_character_width, text))


def half_size(text: str) -> Array:
    return np.array([text_width(text) / 2, LINE_HEIGHT / 2])


def _spots_around(pixel: Array, half: Array, gap: float) -> Array:
    """Return the centres that a label may take, with those of `SIDES` first."""
    return pixel + _STEPS * gap + _CLEARANCES * half


class Room:
    """The boxes on a board that are taken. All is in pixels, with y pointing up."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._boxes = np.empty((256, 5))  # left, bottom, right, top and the cost of covering
        self._count = 0
        self._points = np.zeros((0, 2))
        (x, y), (width, height) = (-camera.low / camera.unit).tolist(), camera.pixels.tolist()
        axes = np.array([(width / 2, y), (x, height / 2)])
        self.take_pixels(axes, np.array([(width / 2, 2), (2, height / 2)]), AXIS)

    def _pixels(self, positions: Array) -> Array:
        return (positions.reshape(-1, 2) - self.camera.low) / self.camera.unit

    def take_pixels(self, centres: Array, half: float | Array, cost: float) -> None:
        start, self._count = self._count, self._count + len(centres)
        if self._count > len(self._boxes):
            self._boxes = np.resize(self._boxes, (2 * self._count, 5))
        boxes = self._boxes[start : self._count]
        boxes[:, :2], boxes[:, 2:4], boxes[:, 4] = centres - half, centres + half, cost

    def take(self, positions: Array, half: float | Array, cost: float = MARK) -> None:
        self.take_pixels(self._pixels(positions), half, cost)

    def take_points(self, positions: Array, half: float) -> None:
        """Take the room of points' markers, which no label may hide or be mistaken for."""
        pixels = self._pixels(positions)
        self._points = np.vstack([self._points, pixels])
        self.take_pixels(pixels, half, MARK)
        self.take_pixels(pixels, MARKER_CORE, WORD)

    def _misleads(self, centres: Array, half: Array, owners: Array, lead: float) -> Array:
        """Say which labels would not be `lead` pixels nearer to their own point than to others."""
        x, y = self._points.T
        is_apart = np.hypot(owners[:, :1] - x, owners[:, 1:] - y) > MARKER_CORE
        right, up = abs(centres[:, :1] - x), abs(centres[:, 1:] - y)
        distances = np.hypot(np.maximum(right - half[0], 0), np.maximum(up - half[1], 0))
        nearest = (distances - np.where(is_apart, lead, -1)).min(axis=1, initial=np.inf)
        return nearest < np.hypot(*np.maximum(abs(centres - owners) - half, 0).T)

    def take_segment(self, start: Array, end: Array) -> None:
        length = math.hypot(*((end - start) / self.camera.unit))
        self.take(between(start, end, int(min(length / 10, 30)) + 2), 5)

    def take_line(self, path: Array, half: float) -> None:
        along = between(path[0], path[-1], 30) if len(path) <= 3 else path[:: 1 + len(path) // 80]
        self.take(along, half, LINE)

    def _crowding(self, centres: Array, half: Array, least_cost: float = 0) -> Array:
        """Return the cost of a box at each centre: what it covers, and whether it is cut off."""
        boxes = self._boxes[: self._count]
        left, bottom, right, top, cost = (
            boxes[boxes[:, 4] >= least_cost] if least_cost else boxes
        ).T
        low, high = centres - half, centres + half
        wide = np.minimum(high[:, :1], right) - np.maximum(low[:, :1], left)
        tall = np.minimum(high[:, 1:], top) - np.maximum(low[:, 1:], bottom)
        beyond = np.maximum(np.maximum(-low, high - self.camera.pixels), 0).sum(axis=1)
        return (np.maximum(wide, 0) * np.maximum(tall, 0)) @ cost + WORD * (beyond > 2)

    def _settle(self, centres: Array, half: Array, costs: Array) -> Array | None:
        best = costs.argmin()
        if costs[best] > WORD / 100:
            return None
        # With room on each side, or “α₃ = 1” and “4” would read as one.
        self.take_pixels(centres[best : best + 1], half + WORD_SPACE, WORD)
        return self.camera.low + centres[best] * self.camera.unit

    def is_clear_beside(self, position: Array, text: str, gap: float) -> bool:
        """Say whether a label near here could keep off all lines and marks."""
        half = half_size(text)
        centres = _spots_around(self._pixels(position), half, gap)[: len(SIDES)]
        return bool(self._crowding(centres, half, LINE).min() < GRAZE)

    def beside(
        self, position: Array, text: str, gap: float, in_crowd: bool
    ) -> tuple[Array | None, Array | None]:
        """Take the freest spot around a position for a label, unless none will do.

        Return it and, if the label could be taken for another point's, the ends of a leader line.
        """
        own, half = self._pixels(position), half_size(text)
        centres = _spots_around(own, half, gap)
        costs, is_led = self._crowding(centres, half) + _DETOURS, np.zeros(len(centres), dtype=bool)
        if (self._points == own).all(axis=1).any():
            is_led = self._misleads(centres, half, own, LEAD) | in_crowd
            costs += is_led * _LEADERS
        best, spot = costs.argmin(), self._settle(centres, half, costs)
        if spot is None or not is_led[best]:
            return spot, None
        reach = np.clip(own[0], centres[best] - half, centres[best] + half) - own[0]
        start = reach * min(1, LEADER_START / math.hypot(*reach))
        ends = position + np.array([start, reach]) * self.camera.unit
        self.take_segment(*ends)
        return spot, ends

    def first_free(self, positions: Array, half: Array) -> Array | None:
        """Take the first of the freest of these positions for a plate, which may hide an axis."""
        centres = self._pixels(positions)
        return self._settle(centres, half, self._crowding(centres, half, LINE))

    def on_line(self, positions: Array, half: Array) -> Array | None:
        """Take one of these positions for a plate that may hide the line, but no marker."""
        centres = self._pixels(positions)
        covered = self._crowding(centres, half, MARK)
        costs = covered + WORD * (covered > GRAZE) + self._off_centre(centres)
        return self._settle(centres, half, costs)

    def along(self, path: Array, run: Array) -> Array:
        """Return the freest of these positions for a mark from −run to +run."""
        centres = self._pixels(path)
        row = centres[:, None] + between(-run, run, 5) / self.camera.unit
        crowding = self._crowding(row.reshape(-1, 2), np.full(2, 16.0), MARK)
        costs = np.minimum(crowding, 5000).reshape(len(path), -1).sum(axis=1)
        return path[np.argmin(costs + self._off_centre(centres))]

    def _off_centre(self, centres: Array) -> Array:
        return np.abs(centres - self.camera.pixels / 2).sum(axis=1) / 20

    def numbers_at(self, positions: Array, gaps: Array) -> tuple[Array, Array]:
        """Return the spot at each position's top right, and whether a number there is clear."""
        owners, half = self._pixels(positions), half_size("00")
        centres = owners + gaps[:, None]
        x, y = centres.T
        meet = (abs(x[:, None] - x) < 2 * half[0]) & (abs(y[:, None] - y) < 2 * half[1])
        is_first = meet.argmax(axis=1) == np.arange(len(x))
        is_free = self._crowding(centres, half, MARK) < GRAZE
        spots = self.camera.low + centres * self.camera.unit
        return spots, is_first & is_free & ~self._misleads(centres, half, owners, 0)


def between(start: Array, end: Array, count: int) -> Array:
    """Return evenly spaced positions, several times faster than `np.linspace` does."""
    return start + np.arange(count)[:, None] * ((end - start) / (count - 1))


def by_position(positions: Array, rows: Indices) -> dict[tuple[float, ...], list[int]]:
    """Group the points that share a position, and so share a label."""
    groups: dict[tuple[float, ...], list[int]] = {}
    for n, position in zip(rows.tolist(), positions.tolist(), strict=True):
        groups.setdefault(tuple(position), []).append(n)
    return groups
