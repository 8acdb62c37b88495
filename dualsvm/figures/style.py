"""The marks that every figure shares. A colour is a name in `palette`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message

Figure = dict[str, Any]
Trace = dict[str, Any]
Label = Message | Formula | str  # a plain string is a number, or a user's own text

INK, MUTED, FAINT, GRID, PAPER = "--ink", "--muted", "--faint", "--grid", "--paper"
PLUS, MINUS, BAND = "--plus", "--minus", "--band"
PLUS_TINT, MINUS_TINT = "--plus-tint", "--minus-tint"
PRIMAL, DUAL, DUAL_TINT = "--primal", "--dual", "--dual-tint"  # upper and lower bounds too
PLUS_SOFT, MINUS_SOFT = "--plus-soft", "--minus-soft"
DUAL_WASH, HIGH, LOW = "--dual-wash", "--high", "--low"
FAULT, FAULT_WASH = "--fault", "--fault-wash"
FONT_SIZE = 15
# A download or a notebook lacks the first two, and a CJK font would set its Latin signs too wide.
FONTS = (
    "'Source Sans', 'STIX Two Math', Arial, Helvetica, "
    "'PingFang TC', 'Microsoft JhengHei', 'Noto Sans CJK TC', sans-serif"
)
# Plotly reads <b> as markup, %{x} as a template and $x$ as LaTeX.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;"})


def written(label: Label) -> str:
    """Return a label in the reader's language, in a form that Plotly shows as it is."""
    # Plotly removes the element of an empty text, and an update in place never brings it back.
    return str(label).translate(_ESCAPES) or " "


def class_colour(side: int) -> str:
    return PLUS if side > 0 else MINUS


def class_markers(y: Array, width: float = 3) -> dict[str, Any]:
    sides = y.tolist()
    colours = [class_colour(side) for side in sides]
    symbols = ["circle-open" if side > 0 else "x-thin" for side in sides]
    return {"symbol": symbols, "color": colours, "line": {"color": colours, "width": width}}


def scatter(positions: Any, mode: str, **style: Any) -> Trace:
    x, y = np.asarray(positions, dtype=float).reshape(-1, 2).T.tolist()
    return {"type": "scatter", "mode": mode, "x": x, "y": y, **style}


def line(positions: Any, colour: str, width: float = 2, dash: str = "solid", **style: Any) -> Trace:
    return scatter(
        positions, "lines", line={"color": colour, "width": width, "dash": dash}, **style
    )


def marks(
    positions: Any, symbol: str, colour: str, size: Any, width: float = 2, **style: Any
) -> Trace:
    marker = {"symbol": symbol, "color": colour, "size": size, "opacity": 1}
    marker["line"] = {"color": colour, "width": width}
    return scatter(positions, "markers", marker=marker, **style)


def texts(
    positions: Any, labels: Sequence[Label], colour: Any, position: Any = "middle center"
) -> Trace:
    font = {"color": colour, "size": FONT_SIZE}
    words = [written(label) for label in labels]
    return scatter(positions, "text", text=words, textfont=font, textposition=position)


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
        "font": {"color": INK, "size": FONT_SIZE - 2, "family": FONTS},
        "showlegend": False,
    }
    return {"data": [trace for trace in traces if len(trace["x"])], "layout": base | layout}
