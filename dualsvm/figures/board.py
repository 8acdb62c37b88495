"""The board: points, the fat boundary, and what a lesson draws over them."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import contourpy
import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernels import Linear
from dualsvm.core.solution import BOUNDED, CANDIDATE, OTHER, SUPPORT
from dualsvm.figures import axes, style
from dualsvm.figures.camera import REACH, Camera
from dualsvm.figures.crowd import MOST_SINGLED_OUT, Crowd
from dualsvm.figures.labels import Room, between, by_position, half_size
from dualsvm.figures.layers import Layers
from dualsvm.figures.outlines import region
from dualsvm.figures.solved import Solved
from dualsvm.figures.style import BAND, FAINT, INK, MUTED, Figure, Label

MARKER = 14  # pixels across
GAP = 8  # pixels from a mark to its label
PADDING = 3  # around the words on a plate
MOST_NOTES = 12
MOST_BOXED = 40
MOST_NUMBERED = 60  # beyond this only the points that matter get a number and a full marker
GRID_WORK = 3_000_000  # kernel values that one curved boundary may cost
NO_ROWS = np.zeros(0, dtype=int)


class Board:
    """Draw in any order: areas go underneath, and words are placed last, where there is room."""

    def __init__(
        self, solved: Solved, camera: Camera, in_hand: int | None = None, in_z: bool = False
    ) -> None:
        self.solved, self.camera = solved, camera
        self.projection = solved.z_projection if in_z else solved.projection
        self._is_in_z = in_z and solved.has_z
        self.positions = self.projection.positions
        self.middle = np.zeros((0, 2))  # positions along the last boundary that was drawn
        self._mattering = np.flatnonzero(solved.roles != OTHER)
        # The point in the learner's hand stays out of the crowd, which then need not be redrawn.
        self._in_hand = [] if in_hand is None or in_hand >= len(solved.points) else [in_hand]
        self.crowd = Crowd(self.positions, solved.points.y, camera, self._in_hand)
        self._layers, self._room = Layers(), Room(camera)
        self._layout = axes.layout(solved.points, self.projection, camera, self._room)
        self._notes: list[tuple[Array, str, str, float]] = []
        self._with_markers = self._plain_rows = NO_ROWS
        self._handles: list[Array] = []

    @property
    def is_busy(self) -> bool:
        """Whether so many points matter that their marks must be light."""
        return len(self._mattering) > MOST_NOTES

    @property
    def is_crowded(self) -> bool:
        """Whether so many points matter that they are drawn as dots, like the rest."""
        return len(self._mattering) > MOST_BOXED and len(self.positions) > MOST_NUMBERED

    def boundary(self, plane: Hyperplane, colour: str = INK, filled: bool = True) -> None:
        """Draw the line wᵀz + b = 0 and the band out to ±1; unfilled, only their outlines."""
        contours = self._contours(plane)
        if contours is None:
            return
        if filled:
            self._layers.area(region(contours, 1, np.inf), style.PLUS_TINT)
            self._layers.area(region(contours, -np.inf, -1), style.MINUS_TINT)
            self._layers.area(region(contours, -1, 1), BAND)
        else:
            for edge in (*contours.lines(-1), *contours.lines(1)):
                self._layers.line(edge, colour, 1.5, "dot")
        self._middle_line(contours, colour, "solid" if filled else "dash")

    def line(self, plane: Hyperplane, colour: str, dash: str = "solid") -> None:
        """Draw only the line wᵀz + b = 0."""
        if contours := self._contours(plane):
            self._middle_line(contours, colour, dash)

    def tint(self, side: int) -> None:
        """Give the whole board to one class."""
        (left, bottom), (right, top) = self.camera.low, self.camera.high
        corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
        self._layers.area(corners, style.PLUS_TINT if side > 0 else style.MINUS_TINT)

    def _middle_line(self, contours: Any, colour: str, dash: str) -> None:
        paths = contours.lines(0)
        self.middle = np.zeros((0, 2))
        for path in paths:
            self._layers.line(path, colour, 2.5, dash)
            self._room.take_line(path, 8)
        if paths:
            path = max(paths, key=len)
            is_straight = len(path) <= 3  # such a line comes as little more than its two ends
            along = between(path[0], path[-1], 21) if is_straight else path
            self.middle = along[:: 1 + len(along) // 40]

    def _contours(self, plane: Hyperplane) -> Any:
        solution, projection = self.solved.solution, self.projection
        # A projection along the optimal w shows no other hyperplane edge on.
        if projection.projected and not (solution and plane is solution.plane):
            return None
        plane, count = plane.rounded, len(projection.titles)
        cost = max(len(plane.anchors), 1) if plane.w is None else len(plane.w)
        is_straight = isinstance(plane.kernel, Linear) or self._is_in_z or projection.projected
        side = 2 if is_straight else min(max(int(math.sqrt(GRID_WORK / cost)), 30), 80)
        x, y = between(self.camera.low, self.camera.high, side).T
        grid = np.column_stack([np.tile(x, side), np.repeat(y, side)])
        if solution and projection.projected:
            values = grid[:, 1] / solution.margin
        elif is_straight and plane.w is not None:
            values = grid[:, :count] @ plane.w + plane.b
        else:
            with np.errstate(all="ignore"):  # a far zoom can overflow, or leave a feature's domain
                values = plane.values(grid[:, :count])
        return contourpy.contour_generator(
            x, y, values.reshape(side, side), fill_type="OuterOffset", line_type="Separate"
        )

    def equation(self, label: Label, colour: str = INK) -> bool:
        """Write on the last boundary that was drawn or in a corner, and say if there was room."""
        if len(self.middle) == 0:
            return False
        text = str(label)
        centre = self._room.on_line(self.middle, half_size(text) + PADDING)
        self._plate(centre, text, colour)
        return centre is not None or self.corner(text)

    def free_spot(self, reach: Array) -> Array | None:
        """Return a position on the boundary with room for a mark from −reach to +reach."""
        return self._room.along(self.middle, reach) if len(self.middle) else None

    def corner(self, label: Label) -> bool:
        """Write in the freest corner, and say if any had room."""
        text = str(label)
        inset = (half_size(text) + 8) * self.camera.unit
        (left, bottom), (right, top) = self.camera.low + inset, self.camera.high - inset
        down = 22 * self.camera.unit[1]  # the titles and the legend are in the very corners
        spots = [(left, top - down), (left, top - 2.1 * down), (left, bottom)]
        spots += [(right, bottom + 2 * down), (right, top - 2 * down)]
        spots += [(self.camera.centre[0], top), (self.camera.centre[0], bottom)]
        centre = self._room.first_free(np.array(spots), half_size(text) + PADDING)
        self._plate(centre, text, INK)
        return centre is not None

    def _plate(self, centre: Array | None, text: str, colour: str, padding: int = PADDING) -> None:
        """Write on a blank plate. An annotation would do, but moving one redraws the whole plot."""
        if centre is not None:
            wide, tall = half_size(text) + padding
            reach = self.camera.unit * (max(wide - tall, 0), 0)
            self._layers.plate(
                between(centre - reach, centre + reach, int(wide / tall) + 2), 2 * tall
            )
            self._layers.words(centre, text, colour)

    def points(
        self,
        sizes: Array | None = None,
        notes: Mapping[int, Label] | None = None,
        faded: Indices = NO_ROWS,
        note_colour: str = INK,
    ) -> None:
        """Draw every point. `sizes` run from 0 to 1; `notes` replace some points' numbers."""
        count, notes = len(self.positions), notes or {}
        is_one_of_many = self.is_crowded or (self.is_busy and count <= MOST_NUMBERED)
        mattering = [] if is_one_of_many else self._mattering.tolist()
        chosen = range(count) if count <= MOST_NOTES else {*mattering, *notes, *self._in_hand}
        rows = self._with_markers = np.array(sorted(chosen), dtype=int)
        if count > MOST_NUMBERED:
            self._layers.apart.append(self.crowd.dots(faded))
            sample = self.crowd.dotted[:: 1 + len(self.crowd.dotted) // 300]
            self._room.take(self.positions[sample], self.crowd.radius + 2)
        elif len(rows) < count:
            self._plain(np.delete(np.arange(count), rows), sizes, faded)
        look = self._look(rows, sizes, faded)
        positions = self.positions[rows]
        self._layers.markers(
            positions, look["symbol"], look["color"], look["size"], 3, look["opacity"]
        )
        self._room.take_points(positions, 11)
        if count <= MOST_NUMBERED or len(rows) <= MOST_NOTES:
            for position, group in by_position(positions, rows).items():
                colour = note_colour if any(n in notes for n in group) else INK
                self.note(np.array(position), _names(group, notes), colour, gap=16)
        if count <= MOST_NUMBERED:
            self._point_to_the_unseen()

    def _look(self, rows: Indices, sizes: Array | None, faded: Indices) -> dict[str, Any]:
        dim = set(faded.tolist())
        return style.class_markers(self.solved.points.y[rows]) | {
            "size": MARKER if sizes is None else (9 + 13 * np.sqrt(sizes[rows])).round(1).tolist(),
            "opacity": [0.25 if n in dim else 1 for n in rows.tolist()],
        }

    def _plain(self, rows: Indices, sizes: Array | None, faded: Indices) -> None:
        """Draw the points that do not matter in a trace of their own, which a drag leaves alone."""
        marker = self._look(rows, sizes, faded)
        self._layers.apart.append(style.scatter(self.positions[rows], "markers", marker=marker))
        self._room.take_points(self.positions[rows], 11)
        self._plain_rows = rows

    def _point_to_the_unseen(self) -> None:
        """Put an arrowhead on the edge for each point that is out of view."""
        rows = np.flatnonzero(~self.camera.sees(self.positions))
        if len(rows):
            offsets = (self.positions[rows] - self.camera.centre) / self.camera.unit
            offsets /= np.abs(offsets / (self.camera.pixels / 2 - 2)).max(axis=1, keepdims=True)
            tips = self.camera.centre + offsets * self.camera.unit
            colours = style.class_markers(self.solved.points.y[rows])["color"]
            angles = np.degrees(np.arctan2(*offsets.T)).tolist()
            self._layers.markers(tips, "arrow", colours, 13, angle=angles)

    def roles(self) -> None:
        """Box the support vectors, shade the bounded ones, and put a diamond on idle candidates."""
        rows = self._mattering
        roles = self.solved.roles[rows]
        if self.is_crowded:
            bounded = np.setdiff1d(rows[roles == BOUNDED], self.solved.mistakes)  # those get rings
            self.crowd.surround(bounded, "square", 2, FAINT)
            self.crowd.surround(rows[roles == SUPPORT], "square", 3, INK)
            return
        size, width = (22, 1) if self.is_busy else (28, 2)
        self.mark(rows[roles == BOUNDED], "square", BAND, size, width)
        self.mark(rows[roles == SUPPORT], "square-open", INK, size, width)
        self.mark(rows[roles == CANDIDATE], "diamond-open", INK, size - 4, width)

    def mark(self, rows: Indices, symbol: str, colour: str, size: float, width: float = 2) -> None:
        if len(rows):
            positions = self.positions[rows[:MOST_SINGLED_OUT]]
            self._layers.markers(positions, symbol, colour, size, width)
            self._room.take(positions, size / 2)

    def mark_position(self, position: Array, symbol: str, colour: str, label: Label) -> None:
        self._layers.markers(position, symbol, colour, 15)
        self._room.take(position, 8)
        self.note(position, label, colour, gap=12)

    def handle(self, position: Array, label: Label, colour: str) -> None:
        """Draw something that the learner can drag."""
        self.mark_position(position, "circle", colour, label)
        self._handles.append(position)

    def measure(self, start: Array, end: Array, label: Label, colour: str) -> bool:
        """Draw a length, with a tick across each end. Say whether its label had room."""
        right, up = (end - start) / self.camera.unit
        tick = np.array([-up, right]) * 5 / (math.hypot(right, up) or 1) * self.camera.unit
        path = [start - tick, start + tick, start, end, end - tick, end + tick]
        self._layers.line(np.array(path), colour, 3)
        self._room.take_segment(start, end)
        if has_room := bool(label) and self._room.is_clear_beside(end, str(label), GAP):
            self.note(end, label, colour)
        return has_room

    def segments(self, starts: Array, ends: Array, colour: str, width: float = 2) -> None:
        """Join each start to its end. Even none keep a trace, for a drag to fill in place."""
        self._layers.line(style.joined(list(np.stack([starts, ends], axis=1))), colour, width)
        if len(starts) <= MOST_NOTES:
            for start, end in zip(starts, ends, strict=True):
                self._room.take_segment(start, end)

    def arrow(self, start: Array, step: Array, label: Label, colour: str, width: float = 3) -> None:
        right, up = (step / self.camera.unit).tolist()
        length, angle = math.hypot(right, up), math.degrees(math.atan2(right, up))
        if length < 1:
            return
        self._layers.line(np.array([start, start + step * max(0, 1 - 8 / length)]), colour, width)
        self._layers.markers(start + step, "arrow", colour, min(14, length), angle=angle)
        self._room.take_segment(start, start + step)
        self.note(start + step * 0.7, label, colour, gap=9)

    def note(self, position: Array, label: Label, colour: str = INK, gap: float = GAP) -> None:
        (x, y), (left, bottom), (right, top) = position, self.camera.low, self.camera.high
        if left <= x <= right and bottom <= y <= top and (text := str(label)):
            self._notes.append((position, text, colour, gap))

    def hulls(self) -> None:
        for side, tint in ((1, style.PLUS_TINT), (-1, style.MINUS_TINT)):
            outline = self.solved.hull(self.projection, side)
            self._layers.area(outline, tint)
            self._layers.line(outline, style.class_colour(side), 2)
            for start, end in pairwise(outline[:MOST_NOTES]):
                self._room.take_segment(start, end)

    def figure(self, **meta: Any) -> Figure:
        in_crowd = len(self.positions) > MOST_NUMBERED
        for position, text, colour, gap in sorted(self._notes, key=lambda note: -len(note[1])):
            centre, leader = self._room.beside(position, text, gap, in_crowd)
            if leader is not None:
                self._leader(leader, colour)
            if in_crowd:  # words cannot be read over dots
                self._plate(centre, text, colour, padding=0)
            elif centre is not None:
                self._layers.words(centre, text, colour)
        self._number_plain_points()
        rows = np.concatenate([self._with_markers, self._plain_rows])
        pixels = self.camera.pixels_of(np.vstack([self.positions[rows], *self._handles]))
        grabs = pixels.round(1).tolist()
        points = dict(zip(map(str, rows.tolist()), grabs, strict=False))
        meta |= {"size": self.camera.size, "points": points, "grabs": grabs, "radii": REACH}
        return style.figure(
            self._layers.traces(), **self._layout, shapes=self.crowd.shapes, meta=meta
        )

    def _leader(self, ends: Array, colour: str) -> None:
        """Draw it as a marker. A trace that came and went in a drag would redraw the whole plot."""
        right, up = ((ends[1] - ends[0]) / self.camera.unit).tolist()
        length, angle = math.hypot(right, up), -math.degrees(math.atan2(up, right))
        self._layers.markers(ends.mean(axis=0), "line-ew", colour, length / 1.4, 1.2, angle=angle)

    def _number_plain_points(self) -> None:
        """Number them where there is room, but not in a drag, when most would only flicker."""
        rows = self._plain_rows
        if len(rows) and not self._in_hand:
            gaps = np.where(self.solved.roles[rows] == OTHER, 13, 16)  # outside a box
            spots, is_free = self._room.numbers_at(self.positions[rows], gaps)
            for n, spot in zip(rows[is_free].tolist(), spots[is_free], strict=True):
                self._layers.words(spot, str(n + 1), MUTED)


def _names(group: list[int], notes: Mapping[int, Label]) -> str:
    """Name the points that share one position."""
    return ", ".join(str(notes.get(n, n + 1)) for n in group[:3]) + ", …" * (len(group) > 3)
