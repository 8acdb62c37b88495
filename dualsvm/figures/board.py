"""The board: points, the fat boundary, and what a lesson draws over them."""

import html
import math
from functools import partial
from typing import Any

import contourpy
import numpy as np

from dualsvm.arithmetic import Array, Indices, round_up
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.figures import style
from dualsvm.figures.camera import MARGIN, Camera
from dualsvm.figures.labels import LETTER, Room, by_place
from dualsvm.figures.outlines import crowd_shape, hull, region
from dualsvm.figures.projection import projection_of
from dualsvm.figures.style import BAND, INK, MUTED, PAPER, Figure, Trace
from dualsvm.session.analysis import BOUNDED, CANDIDATE, OTHER, SUPPORT, Analysis

MARKER = 14  # pixels across
GRAB_RADIUS = 11
FINGER_RADIUS = 22
MOST_NUMBERED = 60  # beyond this only the points that matter get a number and a full marker
MOST_SINGLED_OUT = 150
MOST_NOTES = 12
BATCH = 32
GRID_WORK = 3_000_000  # kernel values that one curved boundary may cost


class Board:
    """Draw in any order: areas go underneath, and words are placed last, where there is room."""

    def __init__(self, analysis: Analysis, camera: Camera, in_hand: int | None = None) -> None:
        # The point in the learner's hand stays out of the crowd, which then need not be redrawn.
        self._in_hand = [] if in_hand is None or in_hand >= len(analysis.points) else [in_hand]
        self.analysis, self.camera, self.projection = analysis, camera, projection_of(analysis)
        self.positions = self.projection.positions
        self._traces: list[Trace] = []
        self._shapes: list[dict[str, Any]] = []
        self._notes: list[tuple[Array, str, str, float]] = []
        self._room = Room(camera)
        self._grabs: list[Array] = []
        self.middle = np.zeros((0, 2))  # positions along the last boundary that was drawn

    def boundary(self, plane: Hyperplane, colour: str = INK, filled: bool = True) -> None:
        """Draw the line wᵀz + b = 0 and the band out to ±1; unfilled, only their outlines."""
        contours = self._contours(plane)
        if contours is None:
            return
        if filled:
            self._traces.append(style.area(region(contours, 1, np.inf), style.PLUS_TINT))
            self._traces.append(style.area(region(contours, -np.inf, -1), style.MINUS_TINT))
            self._traces.append(style.area(region(contours, -1, 1), BAND))
        edges = style.joined([*contours.lines(-1), *contours.lines(1)])
        if not filled:
            self._traces.append(style.line(edges, colour, 1.5, "dot"))
        self._room.take_lines(edges, 2)
        self._middle_line(contours, colour, "solid" if filled else "dash")

    def line(self, plane: Hyperplane, colour: str) -> None:
        """Draw only the line wᵀz + b = 0."""
        if contours := self._contours(plane):
            self._middle_line(contours, colour, "solid")

    def _middle_line(self, contours: Any, colour: str, dash: str) -> None:
        paths = contours.lines(0)
        self._traces.append(style.line(style.joined(paths), colour, 2.5, dash))
        if paths:
            self._room.take_lines(style.joined(paths), 3)
            path = max(paths, key=len)
            self.middle = np.linspace(path[0], path[-1], 33) if self.projection.flat else path

    def _contours(self, plane: Hyperplane) -> Any:
        # A projection along the optimal w shows no other hyperplane edge on.
        if self.projection.projected and not self.analysis.is_optimal_plane(plane):
            return None
        plane, d = plane.rounded, self.analysis.points.d
        cost = max(len(plane.anchors), 1) if plane.w is None else len(plane.w)
        side = 2 if self.projection.flat else int(np.clip(math.sqrt(GRID_WORK / cost), 30, 80))
        x, y = np.linspace(self.camera.low, self.camera.high, side).T
        grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        if self.projection.projected:
            values = grid[:, 1] / self.analysis.require_solution().margin
        else:
            with np.errstate(all="ignore"):  # a far zoom can overflow a high degree
                values = plane.values(grid[:, :d])
        return contourpy.contour_generator(
            x, y, values.reshape(side, side), fill_type="OuterOffset", line_type="Separate"
        )

    def equation(self, text: str) -> None:
        """Write on the boundary, where there is room."""
        if len(self.middle):
            run = np.array([LETTER[0] * len(text), 0]) * self.camera.unit
            spots = self.middle[:: 1 + len(self.middle) // 40]
            self._plate(self._room.along(spots, run, len(text) // 3 + 2), text)

    def free_spot(self, reach: Array) -> Array | None:
        """Return a place on the boundary with room for a mark from −reach to +reach."""
        return self._room.along(self.middle, 2 * reach, 7) if len(self.middle) else None

    def corner(self, text: str) -> None:
        inset = (LETTER * [len(text), -1] / 2 + [10, -10]) * self.camera.unit
        self._plate(np.array([self.camera.low[0], self.camera.high[1]]) + inset, text)

    def _plate(self, place: Array, text: str) -> None:
        """Write on a blank plate. An annotation would do, but moving one redraws the whole plot."""
        half = LETTER * [len(text), 1] / 2 + 3
        reach = np.array([max(0, half[0] - half[1]), 0]) * self.camera.unit
        squares = np.linspace(place - reach, place + reach, int(half[0] / half[1]) + 2)
        self._traces.insert(0, style.marks(squares, "square", PAPER, 2 * half[1], 0))
        self._traces.append(style.texts(place, [text], INK))
        self._room.take(place, half)

    def points(
        self,
        sizes: Array | None = None,
        notes: dict[int, str] | None = None,
        faded: Indices | None = None,
        note_colour: str = INK,
    ) -> None:
        """Draw every point. `sizes` run from 0 to 1; `notes` replace some points' numbers."""
        count, notes = len(self.positions), notes or {}
        faded = np.zeros(0, dtype=int) if faded is None else faded
        mattering = np.flatnonzero(self.analysis.roles != OTHER)[:MOST_SINGLED_OUT]
        rows = np.union1d(mattering, np.array([*notes, *self._in_hand], dtype=int))
        if count <= MOST_NOTES:
            rows = np.arange(count)
        elif count <= MOST_NUMBERED:
            self._plain(np.setdiff1d(np.arange(count), rows), sizes, faded)
        else:
            self._dots(faded)
        self._traces.append(self._markers(rows, sizes, faded))
        if count <= MOST_NUMBERED or len(rows) <= MOST_NOTES:
            for place, group in by_place(self.positions[rows], rows).items():
                colour = note_colour if any(n in notes for n in group) else INK
                self.note(np.array(place), _names(group, notes), colour, gap=16)

    def _markers(self, rows: Indices, sizes: Array | None, faded: Indices) -> Trace:
        marker = style.class_markers(self.analysis.points.y[rows])
        marker["size"] = MARKER if sizes is None else (9 + 13 * np.sqrt(sizes[rows])).tolist()
        marker["opacity"] = np.where(np.isin(rows, faded), 0.25, 1).tolist()
        self._room.take(self.positions[rows], 11)
        self._grabs.append(self.positions[rows])
        return style.scatter(self.positions[rows], "markers", marker=marker)

    def _plain(self, rows: Indices, sizes: Array | None, faded: Indices) -> None:
        """Draw the points that do not matter in a trace of their own, which a drag leaves alone."""
        names = {
            group[0]: _names(group, {}) for group in by_place(self.positions[rows], rows).values()
        }
        words = {"text": [names.get(n, "") for n in rows], "textfont": {"color": MUTED}}
        look = {"mode": "markers+text", "textposition": "top right"}
        self._traces.append(self._markers(rows, sizes, faded) | words | look)

    def _dots(self, faded: Indices) -> None:
        """Draw a crowd as one path for each class, which is many times faster than markers."""
        shown = self.camera.sees(self.positions)
        shown[self._in_hand] = shown[faded] = False
        r = 4 if len(shown) <= 1000 else 2
        # A new path redraws the whole plot, so the newest points wait as markers to join it.
        newest = np.arange(len(shown) // BATCH * BATCH - 1, len(shown))
        marker = style.class_markers(self.analysis.points.y[newest], 1.5) | {"size": 2 * r}
        marker["opacity"] = shown[newest].astype(int).tolist()
        self._traces.append(style.scatter(self.positions[newest], "markers", marker=marker))
        self._room.take(self.positions[np.flatnonzero(shown)[:: 1 + len(shown) // 150]], 6)
        shown[newest] = False
        for side in (1, -1):
            positions = self.positions[shown & (self.analysis.points.y == side)]
            if len(positions):
                self._shapes.append(crowd_shape(positions, side, r, self.camera))

    def roles(self) -> None:
        """Box the support vectors, shade the bounded ones, and put a diamond on idle candidates."""
        for role, symbol, colour, size in [
            (BOUNDED, "square", BAND, 28),
            (BOUNDED, "square-open", MUTED, 28),
            (SUPPORT, "square-open", INK, 28),
            (CANDIDATE, "diamond-open", INK, 24),
        ]:
            self.mark(np.flatnonzero(self.analysis.roles == role), symbol, colour, size)

    def mark(self, rows: Indices, symbol: str, colour: str, size: float, width: float = 2) -> None:
        positions = self.positions[rows[:MOST_SINGLED_OUT]]
        self._traces.append(style.marks(positions, symbol, colour, size, width))
        self._room.take(positions, size / 2)

    def mark_place(self, place: Array, symbol: str, colour: str, text: str) -> None:
        self._traces.append(style.marks(place, symbol, colour, 15, 0))
        self._room.take(place, 8)
        self.note(place, text, colour, gap=12)

    def handle(self, place: Array, text: str, colour: str) -> None:
        """Draw something that the learner can drag."""
        self.mark_place(place, "circle", colour, text)
        self._grabs.append(place[None])

    def measure(self, start: Array, end: Array, text: str, colour: str) -> None:
        """Draw a length, with a tick across each end."""
        along = (end - start) / self.camera.unit
        tick = np.array([-along[1], along[0]]) * 5 / np.linalg.norm(along) * self.camera.unit
        starts, ends = (
            np.array([start, start - tick, end - tick]),
            np.array([end, start + tick, end + tick]),
        )
        self.segments(starts, ends, colour, 3)
        self.note(end, text, colour)

    def segments(self, starts: Array, ends: Array, colour: str, width: float = 2) -> None:
        paths = list(np.stack([starts, ends], axis=1))
        self._traces.append(style.line(style.joined(paths), colour, width))
        if len(paths) <= MOST_NOTES:
            for start, end in paths:
                self._room.take_segment(start, end)

    def arrow(self, start: Array, step: Array, text: str, colour: str, width: float = 3) -> None:
        length = float(np.linalg.norm(step / self.camera.unit))
        if length < 1:
            return
        head = style.marks(start + step, "arrow", colour, min(14, length), 0)
        head["marker"]["angle"] = math.degrees(math.atan2(*(step / self.camera.unit)))
        self._traces += [
            style.line([start, start + step * max(0, 1 - 8 / length)], colour, width),
            head,
        ]
        self._room.take_segment(start, start + step)
        self.note(start + step * 0.7, text, colour, gap=9)

    def note(self, place: Array, text: str, colour: str = INK, gap: float = 8) -> None:
        if text and self.camera.sees(place[None])[0]:
            self._notes.append((place, text, colour, gap))

    def hulls(self) -> None:
        for side, tint in ((1, style.PLUS_TINT), (-1, style.MINUS_TINT)):
            positions = self.positions[self.analysis.points.y == side]
            outline = self.analysis.keep(("hull", side), partial(hull, positions))
            colour = style.class_colour(side)
            self._traces.append(style.line(outline, colour, 2, fill="toself", fillcolor=tint))

    def figure(self, **meta: Any) -> Figure:
        words: dict[str, tuple[list[Array], list[str]]] = {}
        for place, text, colour, gap in sorted(self._notes, key=lambda note: -len(note[1])):
            spots, lines = words.setdefault(colour, ([], []))
            spots.append(self._room.beside(place, text, gap))
            lines.append(text)
        labels = [style.texts(spots, lines, colour) for colour, (spots, lines) in words.items()]
        titles = [
            _TITLE | where | {"text": html.escape(title[:40], quote=False)}
            for title, where in zip(self.projection.titles, _TITLE_CORNERS, strict=True)
            if title
        ]
        camera = self.camera
        long_numbers = np.abs(camera.centre / camera.extent).max() > 100
        gap = 110 if long_numbers else 45  # pixels between ticks
        xaxis, yaxis = (
            style.axis(range=[low, high], dtick=float(round_up(unit * gap)), exponentformat="power")
            for low, high, unit in zip(camera.low, camera.high, camera.unit, strict=True)
        )
        if camera.equal_scales:
            yaxis["scaleanchor"] = "x"
        if self.analysis.points.d == 1:
            yaxis |= {"showticklabels": False, "showgrid": False}
        grabs = camera.pixels_of(np.vstack([np.zeros((0, 2)), *self._grabs]))
        return style.figure(
            style.merged([*self._traces, *labels]),
            xaxis=xaxis,
            yaxis=yaxis,
            margin=MARGIN | {"autoexpand": False},
            shapes=self._shapes,
            annotations=titles,
            meta={
                "size": camera.size,
                "grabs": grabs.round().tolist(),
                "radii": {"mouse": GRAB_RADIUS, "touch": FINGER_RADIUS},
            }
            | meta,
        )


_TITLE = {"xref": "paper", "yref": "paper", "showarrow": False, "bgcolor": PAPER}
_TITLE_CORNERS = (
    {"x": 0.99, "y": 0.01, "xanchor": "right", "yanchor": "bottom"},
    {"x": 0.005, "y": 0.01, "xanchor": "left", "yanchor": "bottom", "textangle": -90},
)


def _names(group: list[int], notes: dict[int, str]) -> str:
    """Name the points that share one place."""
    return ", ".join(notes.get(n, str(n + 1)) for n in group[:3]) + ", …" * (len(group) > 3)
