"""What frames a board: its axes with their titles, and the legend of the classes."""

from typing import Any

import numpy as np

from dualsvm.arithmetic import round_up
from dualsvm.core.points import Points
from dualsvm.figures import style
from dualsvm.figures.camera import MARGIN, Camera
from dualsvm.figures.labels import LINE_HEIGHT, WORD, Room, text_width
from dualsvm.figures.projection import Projection
from dualsvm.figures.style import INK, MUTED, Label
from dualsvm.text.messages import msg

FONT_SIZE = style.FONT_SIZE - 1
INSET = 3  # pixels
LONGEST_NAME = 32


def layout(points: Points, projection: Projection, camera: Camera, room: Room) -> dict[str, Any]:
    """Return the board's Plotly layout, and take the room that its words need."""
    has_long_numbers = np.abs(camera.centre / camera.extent).max() > 100
    gap = 110 if has_long_numbers else 45  # pixels between ticks
    xaxis, yaxis = (
        style.axis(range=[low, high], dtick=float(round_up(unit * gap)), exponentformat="power")
        for low, high, unit in np.array([camera.low, camera.high, camera.unit]).T.tolist()
    )
    if camera.equal_scales:
        yaxis["scaleanchor"] = "x"
    if len(projection.titles) == 1:
        yaxis |= {"showticklabels": False, "showgrid": False}
    across, *upright = map(str if points.scaling else _short, projection.titles)  # no number is cut
    words = [_in_corner(room, across, INK, right=True, top=False)]
    words += [_in_corner(room, title, INK, False, True) for title in upright]
    for line, (side, name) in enumerate(zip((1, -1), points.class_names[::-1], strict=True)):
        words.append(
            _in_corner(room, _legend(side, name), style.class_colour(side), True, True, line)
        )
    notes = [msg("The data is standardised.")] * bool(points.scaling)
    # A projection's hyperplane is level and its w upright, so no angle there is skewed.
    if not camera.equal_scales and not projection.projected and len(projection.titles) == 2:
        notes.append(msg("The scales differ, so angles are skewed."))
    for line, note in enumerate(notes, start=1):
        words.append(_in_corner(room, str(note), MUTED, True, False, line))
    margin = MARGIN | {"autoexpand": False}
    return {"xaxis": xaxis, "yaxis": yaxis, "margin": margin, "annotations": words}


def _short(name: Label) -> str:
    text = str(name)
    return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…"


def _legend(side: int, name: str) -> str:
    symbol, label = ("○", "+1") if side > 0 else ("×", "−1")
    is_named = name != Points.class_names[side > 0]
    return f"{symbol} {_short(name)} ({label})" if is_named else f"{symbol} {label}"


def _in_corner(
    room: Room, text: str, colour: str, right: bool, top: bool, line: int = 0
) -> dict[str, Any]:
    half = np.array([text_width(text, FONT_SIZE), LINE_HEIGHT]) / 2 + 2
    inwards = np.array([-1 if right else 1, -1 if top else 1])
    shift = inwards * (INSET, INSET + line * 2 * half[1])
    room.take_pixels((room.camera.pixels * (right, top) + shift + inwards * half)[None], half, WORD)
    return {
        "text": style.written(text),
        "font": {"color": colour, "size": FONT_SIZE},
        "xref": "paper",
        "yref": "paper",
        "x": int(right),
        "y": int(top),
        "xanchor": "right" if right else "left",
        "yanchor": "top" if top else "bottom",
        "xshift": float(shift[0]),
        "yshift": float(shift[1]),
        "showarrow": False,
        "bgcolor": style.PAPER,
    }
