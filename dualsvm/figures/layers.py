"""A board's marks, gathered into a few traces.

Plotly's time goes on the number of traces far more than on their size.
"""

from typing import Any

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.figures import style
from dualsvm.figures.style import Trace


class Layers:
    """From the bottom up: areas, lines, traces kept apart, markers, blank plates and words."""

    def __init__(self) -> None:
        self.apart: list[Trace] = []
        self._areas: dict[str, Trace] = {}
        self._lines: dict[tuple[str, float, str], Trace] = {}
        self._plates: list[tuple[Array, float]] = []
        marker: dict[str, Any] = {
            key: [] for key in ("symbol", "color", "size", "opacity", "angle")
        }
        marker["line"] = {"color": marker["color"], "width": []}
        self._markers = _trace("markers", marker=marker)
        self._words = _trace("text", text=[], textfont={"color": [], "size": style.FONT_SIZE})

    def area(self, outline: Array, colour: str) -> None:
        _add_path(
            self._areas.setdefault(colour, _trace("none", fill="toself", fillcolor=colour)), outline
        )

    def plate(self, squares: Array, size: float) -> None:
        """Lay a row of blank squares over every marker. They cost less than one more trace."""
        self._plates.append((squares, size))

    def line(self, path: Array, colour: str, width: float, dash: str = "solid") -> None:
        blank = _trace("lines", line={"color": colour, "width": width, "dash": dash})
        _add_path(self._lines.setdefault((colour, width, dash), blank), path)

    def markers(
        self,
        positions: Array,
        symbol: Any,
        colour: Any,
        size: Any,
        width: float = 0,
        opacity: Any = 1,
        angle: Any = 0,
    ) -> None:
        """Each look is one value for all the positions, or a list with one for each."""
        count, marker = _extend(self._markers, positions), self._markers["marker"]
        looks = {
            "symbol": symbol,
            "color": colour,
            "size": size,
            "opacity": opacity,
            "angle": angle,
        }
        for key, value in looks.items():
            marker[key] += value if isinstance(value, list) else [value] * count
        marker["line"]["width"] += [width] * count

    def words(self, position: Array, text: str, colour: str) -> None:
        _extend(self._words, position)
        self._words["text"].append(style.written(text))
        self._words["textfont"]["color"].append(colour)

    def traces(self) -> list[Trace]:
        for squares, size in self._plates:
            self.markers(squares, "square", style.PAPER, size)
        self._plates.clear()
        paths = *self._areas.values(), *self._lines.values()
        return [*paths, *self.apart, self._markers, self._words]


def _trace(mode: str, **look: Any) -> Trace:
    return {"type": "scatter", "mode": mode, "x": [], "y": [], **look}


def _extend(trace: Trace, positions: Array) -> int:
    x, y = np.asarray(positions, dtype=float).reshape(-1, 2).T.tolist()
    trace["x"] += x
    trace["y"] += y
    return len(x)


def _add_path(trace: Trace, path: Array) -> None:
    _extend(trace, path)
    trace["x"].append(None)
    trace["y"].append(None)
