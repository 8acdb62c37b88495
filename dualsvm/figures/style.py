"""The marks that every figure shares. A colour is a CSS variable, set for each theme."""

from functools import reduce
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array

Figure = dict[str, Any]
Trace = dict[str, Any]

INK, MUTED, GRID, PAPER = "--ink", "--muted", "--grid", "--paper"
PLUS, MINUS, BAND = "--plus", "--minus", "--band"
PLUS_TINT, MINUS_TINT = "--plus-tint", "--minus-tint"
PRIMAL, DUAL, DUAL_TINT = "--primal", "--dual", "--dual-tint"  # upper and lower bounds too
FAULT = "--fault"
FONT_SIZE = 15


def class_colour(side: int) -> str:
    return PLUS if side > 0 else MINUS


def class_markers(y: Array, width: float = 3) -> dict[str, Any]:
    colours = np.where(y > 0, PLUS, MINUS).tolist()
    symbols = np.where(y > 0, "circle-open", "x-thin").tolist()
    return {"symbol": symbols, "color": colours, "line": {"color": colours, "width": width}}


def scatter(positions: Any, mode: str, **style: Any) -> Trace:
    x, y = np.asarray(positions, dtype=float).reshape(-1, 2).T.tolist()
    return {"type": "scatter", "mode": mode, "x": x, "y": y, **style}


def line(positions: Any, colour: str, width: float = 2, dash: str = "solid", **style: Any) -> Trace:
    return scatter(
        positions, "lines", line={"color": colour, "width": width, "dash": dash}, **style
    )


def area(positions: Any, colour: str) -> Trace:
    return scatter(positions, "none", fill="toself", fillcolor=colour)


def marks(
    positions: Any, symbol: str, colour: str, size: Any, width: float = 2, **style: Any
) -> Trace:
    marker = {"symbol": symbol, "color": colour, "size": size, "opacity": 1}
    marker["line"] = {"color": colour, "width": width}
    return scatter(positions, "markers", marker=marker, **style)


def texts(positions: Any, words: list[str], colour: str, position: Any = "middle center") -> Trace:
    font = {"color": colour, "size": FONT_SIZE}
    return scatter(positions, "text", text=words, textfont=font, textposition=position)


def merged(traces: list[Trace]) -> list[Trace]:
    """Join the areas and lines that look alike, and all markers and words into one trace on top.

    Plotly's time goes on the number of traces far more than on their size.
    """
    paths: dict[str, Trace] = {}
    for trace in sorted(traces, key=lambda trace: trace["mode"] != "none"):
        if trace["mode"] in ("none", "lines"):
            path = paths.setdefault(
                repr([trace.get("line"), trace.get("fillcolor")]), trace | {"x": [], "y": []}
            )
            path["x"] += [*trace["x"], None]
            path["y"] += [*trace["y"], None]
    apart = [trace for trace in traces if trace["mode"] == "markers+text"]
    return [
        *paths.values(),
        *apart,
        _on_top([trace for trace in traces if trace["mode"] in ("markers", "text")]),
    ]


def _on_top(group: list[Trace]) -> Trace:
    def each(default: Any, *path: str) -> list[Any]:
        values: list[Any] = []
        for trace in group:
            value = reduce(lambda part, key: part.get(key, {}), path[:-1], trace).get(
                path[-1], default
            )
            values += value if isinstance(value, list) else [value] * len(trace["x"])
        return values

    blank = {"symbol": "circle", "color": INK, "size": 0, "opacity": 1, "angle": 0}
    marker: dict[str, Any] = {key: each(default, "marker", key) for key, default in blank.items()}
    marker["line"] = {"color": marker["color"], "width": each(0, "marker", "line", "width")}
    font = {"color": each(INK, "textfont", "color"), "size": FONT_SIZE}
    positions = np.column_stack([each(0, "x"), each(0, "y")])
    return scatter(positions, "markers+text", marker=marker, text=each("", "text"), textfont=font)


def joined(paths: list[Array]) -> Array:
    """Join paths into one, with a gap after each."""
    gap = np.full((1, 2), np.nan)
    return np.vstack([part for path in paths for part in (path, gap)] or [gap])


def axis(**settings: Any) -> dict[str, Any]:
    return {"type": "linear", "gridcolor": GRID, "zerolinecolor": MUTED, **settings}


def figure(traces: list[Trace], **layout: Any) -> Figure:
    base = {
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "font": {"color": INK, "size": FONT_SIZE - 2, "family": "Source Sans, sans-serif"},
        "showlegend": False,
    }
    return {"data": [trace for trace in traces if len(trace["x"])], "layout": base | layout}
