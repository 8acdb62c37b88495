"""Charts: bounds closing on the optimum, curves, the saddle, Q_D and the race."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.figures import style
from dualsvm.figures.labels import by_place
from dualsvm.figures.style import DUAL, DUAL_TINT, INK, MUTED, PAPER, PRIMAL, Figure, Trace
from dualsvm.text.numbers import equals, show
from dualsvm.topics.further.race import Lap, Race

LOW_TO_HIGH = [[0, "--minus-soft"], [0.5, PAPER], [1, "--plus-soft"]]
MOST_WRITTEN = 8  # rows of a matrix whose numbers fit in its cells


class Chart:
    """A chart whose range grows to hold what is added, and whose labels stay inside it."""

    def __init__(self, x_title: str, y_title: str) -> None:
        self.titles = x_title, y_title
        self.traces: list[Trace] = []
        self._levels: list[tuple[float, str, str]] = []
        self._dots: list[tuple[float, float, str, str, str, bool]] = []
        self._held: list[Array] = []

    def hold(self, positions: Any) -> "Chart":
        self._held.append(np.asarray(positions, dtype=float).reshape(-1, 2))
        return self

    def curve(self, x: Any, y: Any, colour: str, dash: str = "solid") -> "Chart":
        positions = np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])
        self.traces.append(style.line(positions, colour, 3, dash))
        return self.hold(positions)

    def level(self, y: Number, text: str, colour: str) -> "Chart":
        self._levels.append((float(y), text, colour))
        return self.hold([np.nan, y])

    def dot(
        self,
        x: Number,
        y: Number,
        text: str,
        colour: str,
        symbol: str = "circle",
        above: bool = False,
    ) -> "Chart":
        self._dots.append((float(x), float(y), text, colour, symbol, above))
        return self.hold([x, y])

    def figure(self, floor: float = -math.inf, **x_settings: Any) -> Figure:
        """Draw it, showing nothing under `floor`."""
        held = np.vstack(self._held)
        (left, right), (bottom, top) = (_span(column) for column in held.T)
        bottom = max(bottom, floor)
        wide, tall = (right - left) * 0.06, (top - bottom) * 0.14
        left, right, bottom, top = left - wide, right + wide, bottom - tall, top + tall
        traces = list(self.traces)
        for y, text, colour in self._levels:
            traces.append(style.line([(left, y), (right, y)], colour, 2, "dash"))
            traces.append(style.texts((right, y + tall / 8), [text], colour, "top left"))
        for x, y, text, colour, symbol, above in self._dots:
            shown = min(max(y, bottom + tall / 3), top - tall / 3)
            if shown != y:  # off the chart: point the way
                symbol, above = ("triangle-down", True) if y < shown else ("triangle-up", False)
            side = "left" if x > left + (right - left) * 0.6 else "right"
            trace = style.marks((x, shown), symbol, colour, 14, 2, text=[text])
            trace |= {
                "mode": "markers+text",
                "textfont": {"color": colour, "size": style.FONT_SIZE},
            }
            traces.append(trace | {"textposition": f"{'top' if above else 'bottom'} {side}"})
        return _chart(
            traces, self.titles, {"range": [left, right], **x_settings}, {"range": [bottom, top]}
        )


def _span(values: Array) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    return (low, high) if high > low else (low - (abs(low) or 1), high + (abs(high) or 1))


def _chart(
    traces: list[Trace],
    titles: tuple[str, str],
    x: dict[str, Any],
    y: dict[str, Any],
    **layout: Any,
) -> Figure:
    xaxis, yaxis = (
        style.axis(title={"text": title, "standoff": 6}, exponentformat="power", **settings)
        for title, settings in zip(titles, (x, y), strict=True)
    )
    margin = {"l": 64, "r": 8, "t": 8, "b": 46, "autoexpand": False}
    return style.figure(traces, xaxis=xaxis, yaxis=yaxis, **({"margin": margin} | layout))


def bounds_chart(
    optimum: Number | None,
    lower: Sequence[Number],
    upper: Sequence[Number] = (),
    x_title: str = "each α that you tried",
) -> Figure:
    """Show the bounds tried so far against the optimum. The last of each is the present one."""
    chart, count = Chart(x_title, "value"), max(len(lower), len(upper))
    chart.hold([(0.5, 0), (max(count, 4) + 0.5, 0)])
    if optimum is not None:
        chart.level(optimum, f"primal optimum {equals(optimum)}", INK)
    scale = abs(float(optimum or max(1, *lower)))
    for values, name, colour in ((lower, "lower bound", DUAL), (upper, "upper bound", PRIMAL)):
        if not values:
            continue
        at = np.arange(count - len(values), count) + 1
        heights = np.array([float(value) for value in values])
        if optimum is not None:
            heights[heights > 6 * scale] = np.inf
        chart.curve(at, np.where(np.isfinite(heights), heights, np.nan), colour, "dot")
        chart.traces.append(style.marks(np.column_stack([at, heights])[:-1], "circle", colour, 7))
        chart.dot(
            count, heights[-1], f"{name} {equals(values[-1])}", colour, above=colour == PRIMAL
        )
    if optimum is not None and not upper and -math.inf < lower[-1] < optimum:
        ends = [(count, lower[-1]), (count, optimum)]
        chart.traces.insert(0, style.line(ends, DUAL_TINT, 16))
        if optimum - lower[-1] > scale / 8:
            middle = (count, (max(float(lower[-1]), -scale) + float(optimum)) / 2)
            side = "middle left" if count > 3 else "middle right"
            gap = f"   gap {equals(optimum - lower[-1])}   "
            chart.traces.append(style.texts(middle, [gap], MUTED, side))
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
    return _chart(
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
    return _chart(traces, ("w", "α₁"), x, y)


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
        at_place = by_place(positions, rows)
        words = ["   " + ", ".join(str(n + 1) for n in group) for group in at_place.values()]
        chart.traces.append(style.texts(list(at_place), words, INK, "top right"))
    return chart.figure()


def race_chart(race: Race, laps: Sequence[Lap]) -> Figure:
    looks = [(PRIMAL, "circle"), (DUAL, "square"), (INK, "diamond")]
    traces = []
    for name, (colour, symbol) in zip(race.runners, looks, strict=False):
        times = [
            (lap.size, 1000 * lap.seconds) for lap in laps if lap.runner == name and lap.seconds
        ]
        trace = style.marks(times, symbol, colour, 9, name=name)
        traces.append(trace | {"mode": "lines+markers", "line": {"color": colour, "width": 3}})
    doubling = race.sizes[-1] > 100
    x = {"type": "log", "dtick": "D2"} if doubling else {"dtick": 1}
    legend = {"x": 0.02, "y": 0.98, "font": {"size": style.FONT_SIZE}}
    y = {"type": "log", "dtick": "D2"}
    return _chart(traces, (race.axis, "milliseconds"), x, y, showlegend=True, legend=legend)
