"""Charts: curves, levels and dots with their labels, and bounds that close on the optimum."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.figures import style
from dualsvm.figures.chart_labels import AROUND_A_DOT, Label, Spot, placed
from dualsvm.figures.labels import by_position
from dualsvm.figures.style import DUAL, DUAL_TINT, INK, MUTED, PAPER, PRIMAL, Figure, Trace
from dualsvm.text.formulas import Formula, equals_decimal
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import show

Words = Message | Formula | str

LOW_TO_HIGH = [[0, "--minus-soft"], [0.5, PAPER], [1, "--plus-soft"]]
MOST_WRITTEN = 8  # rows of a matrix whose numbers fit in its cells


class Chart:
    """A chart whose range grows to hold what is added, and whose labels keep apart."""

    def __init__(self, x_title: Words, y_title: Words) -> None:
        self.titles = x_title, y_title
        self.traces: list[Trace] = []
        self._levels: list[tuple[float, Words, str]] = []
        self._dots: list[tuple[float, float, Words, str, str, bool]] = []
        self._notes: list[tuple[float, float, Words, str]] = []
        self._held: list[Array] = []

    def hold(self, positions: Any) -> "Chart":
        """Keep these positions in view."""
        self._held.append(np.asarray(positions, dtype=float).reshape(-1, 2))
        return self

    def curve(self, x: Any, y: Any, colour: str, dash: str = "solid") -> "Chart":
        positions = np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])
        self.traces.append(style.line(positions, colour, 3, dash))
        return self.hold(positions)

    def level(self, y: Number, text: Words, colour: str) -> "Chart":
        self._levels.append((float(y), text, colour))
        return self.hold([np.nan, y])

    def dot(
        self,
        x: Number,
        y: Number,
        text: Words,
        colour: str,
        symbol: str = "circle",
        above: bool = False,
    ) -> "Chart":
        self._dots.append((float(x), float(y), text, colour, symbol, above))
        return self.hold([x, y])

    def note(self, x: Number, y: Number, text: Words, colour: str) -> "Chart":
        """Write beside a position, if the dots and levels leave room."""
        self._notes.append((float(x), float(y), text, colour))
        return self

    def figure(self, floor: float = -math.inf, **x_settings: Any) -> Figure:
        """Draw it in the reader's language, showing nothing under `floor`."""
        held = np.vstack(self._held)
        (left, right), (bottom, top) = (_span(column) for column in held.T)
        bottom = max(bottom, floor) if floor < top else bottom
        wide, tall = (right - left) * 0.06, (top - bottom) * 0.18
        left, right, bottom, top = left - wide, right + wide, bottom - tall, top + tall
        traces, labels = list(self.traces), []
        for y, _, colour in self._levels:
            traces.append(style.line([(left, y), (right, y)], colour, 2, "dash"))
        lines = [np.array([each["x"], each["y"]], dtype=float).T for each in traces]
        for x, y, text, colour, symbol, above in self._dots:
            shown = min(max(y, bottom + tall / 3), top - tall / 3)
            if shown != y:  # off the chart: point the way
                symbol = "triangle-down" if y < shown else "triangle-up"
            traces.append(style.marks((x, shown), symbol, colour, 14, 2))
            sides = sorted(AROUND_A_DOT, key=lambda side: side.startswith("top") != above)
            labels.append(Label(str(text), colour, [Spot(x, shown, side) for side in sides], True))
        for y, text, colour in self._levels:
            ends = [(left, "right"), (right, "left")]
            spots = [Spot(x, y, f"{v} {h}") for v in ("top", "bottom") for x, h in ends]
            labels.append(Label(str(text), colour, spots))
        for x, y, text, colour in self._notes:
            spots = [Spot(x, y, "middle right"), Spot(x, y, "middle left")]
            labels.append(Label(str(text), colour, spots))
        traces += placed(labels, lines, np.array([left, bottom]), np.array([right, top]))
        return axes_figure(
            traces, self.titles, {"range": [left, right], **x_settings}, {"range": [bottom, top]}
        )


def _span(values: Array) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    return (low, high) if high > low else (low - (abs(low) or 1), high + (abs(high) or 1))


def axes_figure(
    traces: list[Trace],
    titles: tuple[Words, Words],
    x: dict[str, Any],
    y: dict[str, Any],
    **layout: Any,
) -> Figure:
    """Put any traces on two titled axes. `x` and `y` are Plotly's settings for them."""
    xaxis, yaxis = (
        style.axis(title={"text": str(title), "standoff": 6}, exponentformat="power", **settings)
        for title, settings in zip(titles, (x, y), strict=True)
    )
    margin = {"l": 64, "r": 8, "t": 8, "b": 46, "autoexpand": False}
    return style.figure(traces, xaxis=xaxis, yaxis=yaxis, **({"margin": margin} | layout))


def optimum_level(chart: Chart, optimum: Number | None) -> None:
    if optimum is not None:
        label = msg("primal optimum $%(equals)s$", equals=equals_decimal(optimum))
        chart.level(optimum, label, INK)


def bounds_chart(
    x_title: Words, optimum: Number | None, lower: Sequence[Number], upper: Sequence[Number] = ()
) -> Figure:
    """Show the bounds tried so far against the optimum. The last of each is the present one."""
    chart, count = Chart(x_title, msg("value")), max(len(lower), len(upper))
    chart.hold([(0.5, 0), (max(count, 4) + 0.5, 0)])
    optimum_level(chart, optimum)
    scale = abs(float(optimum or max(1, *lower)))
    for values, colour in ((lower, DUAL), (upper, PRIMAL)):
        if not values:
            continue
        at = np.arange(count - len(values), count) + 1
        heights = np.array([float(value) for value in values])
        if optimum is not None:
            heights[heights > 6 * scale] = np.inf
        chart.curve(at, np.where(np.isfinite(heights), heights, np.nan), colour, "dot")
        chart.traces.append(style.marks(np.column_stack([at, heights])[:-1], "circle", colour, 7))
        equals = equals_decimal(values[-1])
        if colour == DUAL:
            label = msg("lower bound $%(equals)s$", equals=equals)
        else:
            label = msg("upper bound $%(equals)s$", equals=equals)
        chart.dot(count, heights[-1], label, colour, above=colour == PRIMAL)
    if optimum is not None and not upper and -math.inf < lower[-1] < optimum:
        chart.traces.insert(0, style.line([(count, lower[-1]), (count, optimum)], DUAL_TINT, 16))
        if optimum - lower[-1] > scale / 8:
            middle = (max(float(lower[-1]), -scale) + float(optimum)) / 2
            gap = msg("gap $%(equals)s$", equals=equals_decimal(optimum - lower[-1]))
            chart.note(count, middle, gap, MUTED)
    return chart.figure(floor=-scale, dtick=max(1, count // 6), showgrid=False)


def matrix_chart(Q: Array, rows: Indices) -> Figure:
    names, values = [str(n + 1) for n in rows], Q.astype(float)
    size = float(np.abs(values).max()) or 1.0
    trace = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": values.tolist(),
        "zmin": -size,
        "zmax": size,
        "colorscale": LOW_TO_HIGH,
        "showscale": len(rows) > MOST_WRITTEN,
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "xgap": 1,
        "ygap": 1,
    }
    if len(rows) <= MOST_WRITTEN:
        trace["text"] = [[show(value, 3) for value in row] for row in Q]
        trace |= {"texttemplate": "%{text}", "textfont": {"color": INK, "size": style.FONT_SIZE}}
    sides = {"type": "category", "showgrid": False}
    margin = {"l": 64, "r": 8, "t": 8, "b": 46}
    return axes_figure(
        [trace], ("point m", "point n"), sides, sides | {"autorange": "reversed"}, margin=margin
    )


def saddle_chart(ws: Array, alphas: Array, heights: Array, w: Number, alpha: Number) -> Figure:
    """Show the warm-up's L from above, with the learner's cut along each axis."""
    surface = {
        "type": "contour",
        "x": ws.tolist(),
        "y": alphas.tolist(),
        "z": heights.tolist(),
        "contours": {"start": -0.5, "end": 1.5, "size": 0.25},
        "colorscale": LOW_TO_HIGH,
        "line": {"color": MUTED, "width": 0.5},
        "showscale": False,
    }
    traces = [
        surface,
        style.line([(ws[0], alpha), (ws[-1], alpha)], DUAL, 3),
        style.line([(w, alphas[0]), (w, alphas[-1])], PRIMAL, 3),
        style.marks((1, 1), "star", INK, 14),
        style.texts((1, 1), ["  saddle: L = 1/2"], INK, "top right"),
    ]
    x, y = ({"range": [values[0], values[-1]]} for values in (ws, alphas))
    return axes_figure(traces, ("w", "α₁"), x, y)


def slackness_chart(excess: Array, alpha: Array, y: Array, rows: Indices) -> Figure:
    """Plot each αₙ against how far its point is beyond the fat boundary."""
    positions = np.column_stack([excess, alpha]).astype(float)
    chart = (
        Chart("room to spare: yₙ(wᵀzₙ + b) − 1", "αₙ").hold(positions).hold([(0, 0), (1, np.nan)])
    )
    chart.traces.append(
        style.scatter(positions, "markers", marker=style.class_markers(y) | {"size": 13})
    )
    if len(rows) <= 12:
        at_place = by_position(positions, rows)
        words = ["   " + ", ".join(str(n + 1) for n in group) for group in at_place.values()]
        chart.traces.append(style.texts(list(at_place), words, INK, "top right"))
    return chart.figure()
