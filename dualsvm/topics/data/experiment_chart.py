"""A chart of a measure against one parameter, with a curve for each value of another."""

import math
from collections.abc import Sequence
from typing import Any

from dualsvm.experiments.results import Line, Results
from dualsvm.figures import style
from dualsvm.figures.charts import axes_figure
from dualsvm.figures.style import Figure
from dualsvm.files.phrases import shortened
from dualsvm.text.formulas import Formula, decimal, tex
from dualsvm.text.messages import Message, msg, paragraph

NAMES: dict[str, Message | Formula] = {
    "C": tex("C"),
    "gamma": tex(r"\gamma"),
    "degree": msg("Degree"),
    "positive": msg("Class ○"),
    "E_in": tex(r"\Ein"),
    "E_out": tex(r"\Eout"),
    "E_val": tex(r"E_{\text{val}}"),
    "times_best": msg("Times best"),
    "support_vectors": msg("Support vectors"),
    "free": msg("Free"),
    "bounded": msg("Bounded"),
    "alpha_sum": tex(r"\sum \alpha_n"),
    "w_norm": tex(r"\|\w\|"),
    "margin": msg("Margin"),
}
GROUPS = {"errors": ("E_in", "E_out", "E_val"), "counts": ("support_vectors", "free", "bounded")}
_GROUP_NAMES = {"errors": msg("Errors"), "counts": msg("Support vectors")}
_COLOURS = (style.DUAL, style.PRIMAL, style.INK, style.FAULT, style.PLUS, style.MINUS)
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "star")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def charts(results: Results) -> dict[str, Message | Formula]:
    """Return what can be drawn. Where one parameter varies, like measures share a chart."""
    if len(results.plotted) == 1:
        return _GROUP_NAMES | {name: NAMES[name] for name in ("alpha_sum", "w_norm", "margin")}
    return {name: NAMES[name] for name in results.measures if name in NAMES}


def value_of(value: Any) -> Formula | str:
    return shortened(value) if isinstance(value, str) else decimal(value, 6)


def figure(results: Results, chart: str) -> Figure:
    *others, across = results.plotted
    values = list(dict.fromkeys(line.setting[across] for line in results.lines))
    is_logarithmic = across in ("C", "gamma")
    position = {v: math.log10(v) if is_logarithmic else n for n, v in enumerate(values)}
    curves = _curves(results, chart, others[0] if others else None)
    traces = []
    for n, (name, measure, lines) in enumerate(curves):
        colour = _COLOURS[n % len(_COLOURS)]
        heights = [line.measures[measure] for line in lines]
        traces.append(
            style.scatter(
                [
                    (position[line.setting[across]], _finite(y))
                    for line, y in zip(lines, heights, strict=True)
                ],
                "markers" if across == "positive" else "lines+markers",
                name=name,
                line={"color": colour, "width": 2, "dash": _DASHES[n // len(_COLOURS)]},
                marker={"color": colour, "size": 9, "symbol": _SYMBOLS[n % len(_SYMBOLS)]},
            )
        )
    ticks = {
        "tickvals": list(position.values()),
        "ticktext": [style.written(value_of(value)) for value in values],
        "zeroline": False,
        "automargin": True,
    }
    drawn = axes_figure(
        traces,
        (NAMES[across], ""),
        ticks,
        {"rangemode": "tozero"},
        showlegend=len(traces) > 1 or chart in GROUPS,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        margin={"l": 64, "r": 16, "t": 8, "b": 46},
    )
    drawn["layout"]["yaxis"]["title"]["text"] = _written(chart)  # with its markup
    return drawn


def reading(results: Results, chart: str) -> Message:
    """Say the least and the greatest of each measure that is drawn."""
    sentences = []
    for name in filter(results.measures.__contains__, GROUPS.get(chart, [chart])):
        values = [
            value for line in results.lines if not math.isnan(value := _finite(line.measures[name]))
        ]
        if values:
            low, high = decimal(min(values)), decimal(max(values))
            sentences.append(
                msg("%(name)s runs from %(low)s to %(high)s.", name=NAMES[name], low=low, high=high)
            )
    return paragraph(*sentences, msg("The table below has every number."))


def _curves(
    results: Results, chart: str, second: str | None
) -> list[tuple[str, str, Sequence[Line]]]:
    if second is None:
        measures = [name for name in GROUPS.get(chart, [chart]) if name in results.measures]
        return [(_written(name), name, results.lines) for name in measures]
    return [
        (
            f"{_written(second)} = {style.written(value_of(value))}",
            chart,
            [line for line in results.lines if line.setting[second] == value],
        )
        for value in dict.fromkeys(line.setting[second] for line in results.lines)
    ]


def _written(name: str) -> str:
    if name in GROUPS["errors"]:  # Unicode lacks these subscripts
        return f"E<sub>{name.removeprefix('E_')}</sub>"
    return style.written((NAMES | _GROUP_NAMES)[name])


def _finite(value: float | None) -> float:
    return value if value is not None and math.isfinite(value) else math.nan
