"""Charts: curves, levels and dots with their labels."""

import math
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Number
from dualsvm.figures import style
from dualsvm.figures.chart_labels import AROUND_A_DOT, DOT, ChartLabel, Spot, placed
from dualsvm.figures.style import Figure, Label, Trace
from dualsvm.text.formulas import decimal
from dualsvm.text.messages import Message, msg


class Chart:
    """A chart whose range grows to hold what is added, and whose labels keep apart."""

    def __init__(self, x_title: Label, y_title: Label) -> None:
        self.titles = x_title, y_title
        self.traces: list[Trace] = []
        self._levels: list[tuple[float, Label, str]] = []
        self._dots: list[tuple[float, float, Label, str, str, bool]] = []
        self._notes: list[tuple[float, float, Label, str]] = []
        self._held: list[Array] = []

    def hold(self, positions: Any) -> "Chart":
        """Keep these positions in view."""
        self._held.append(np.asarray(positions, dtype=float).reshape(-1, 2))
        return self

    def curve(self, x: Any, y: Any, colour: str, dash: str = "solid") -> "Chart":
        positions = np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])
        self.traces.append(style.line(positions, colour, 3, dash))
        return self.hold(positions)

    def level(self, y: Number, text: Label, colour: str) -> "Chart":
        self._levels.append((float(y), text, colour))
        return self.hold([np.nan, y])

    def dot(
        self,
        x: Number,
        y: Number,
        text: Label,
        colour: str,
        symbol: str = "circle",
        above: bool = False,
    ) -> "Chart":
        self._dots.append((float(x), float(y), text, colour, symbol, above))
        return self.hold([x, y])

    def note(self, x: Number, y: Number, text: Label, colour: str) -> "Chart":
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
            spots = [Spot(x, shown, side, clear) for clear in (DOT, 2 * DOT) for side in sides]
            labels.append(ChartLabel(str(text), colour, spots, has_dot=True))
        for y, text, colour in self._levels:
            ends = [(left, "right"), (right, "left")]
            spots = [Spot(x, y, f"{v} {h}", 4) for v in ("top", "bottom") for x, h in ends]
            labels.append(ChartLabel(str(text), colour, spots))
        for x, y, text, colour in self._notes:
            spots = [Spot(x, y, side, DOT) for side in ("middle right", "middle left")]
            labels.append(ChartLabel(str(text), colour, spots))
        traces += placed(labels, lines, np.array([left, bottom]), np.array([right, top]))
        # The dark lines through 0 would strike out labels.
        x_axis = {"range": [left, right], "zeroline": False, **x_settings}
        y_axis = {"range": [bottom, top], "zeroline": False}
        return axes_figure(traces, self.titles, x_axis, y_axis, meta={"readings": self._readings()})

    def _readings(self) -> list[Message]:
        x_title, y_title = self.titles
        readings = [
            msg("A dashed level shows %(label)s.", label=text) for _, text, _ in self._levels
        ]
        for x, y, text, *_ in self._dots:
            where = {"x_name": x_title, "x": decimal(x), "y_name": y_title, "y": decimal(y)}
            readings.append(
                msg(
                    "Where %(x_name)s is %(x)s, %(y_name)s is %(y)s: %(label)s.",
                    label=text,
                    **where,
                )
            )
        return readings


def _span(values: Array) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 0)
    return (low, high) if high > low else (low - (abs(low) or 1), high + (abs(high) or 1))


def axes_figure(
    traces: list[Trace],
    titles: tuple[Label, Label],
    x: dict[str, Any],
    y: dict[str, Any],
    **layout: Any,
) -> Figure:
    """Put any traces on two titled axes. `x` and `y` are Plotly's settings for them."""
    xaxis, yaxis = (
        style.axis(
            title={"text": style.written(title), "standoff": 6}, exponentformat="power", **settings
        )
        for title, settings in zip(titles, (x, y), strict=True)
    )
    margin = {"l": 64, "r": 8, "t": 8, "b": 46, "autoexpand": False}
    return style.figure(traces, xaxis=xaxis, yaxis=yaxis, **({"margin": margin} | layout))
