"""Typing a new point, to see its score and its class."""

from dataclasses import replace

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Array, rationals
from dualsvm.checking.reading import read_exactly
from dualsvm.core.inputs import read_rows
from dualsvm.core.points import Points, standardised
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError
from dualsvm.figures.board import Board
from dualsvm.figures.style import INK
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, heading, labelled, row, say
from dualsvm.live.views import Handler
from dualsvm.session.settings import TO_CLASSIFY
from dualsvm.text.formulas import equals_vector, tex
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.working.formulas import value_at

NAME = tex(r"\x")


def _read(text: str, points: Points) -> Array:
    """Return the position on the board. The text is in the units of the points' file."""
    position = np.array(read_exactly(text, NAME, points.d).values, dtype=object)
    read_rows(position[None])  # which refuses what is too large
    return rationals(standardised(position, points.scaling)) if points.scaling else position


def _typed(context: Context) -> Array | None:
    text = context[TO_CLASSIFY]
    try:
        return _read(text, context.state.points) if text.strip() else None
    except InputError:  # it came from a damaged file
        return None


def draw(context: Context) -> Node:
    solution, position = context.analysis.solution, _typed(context)
    example = ", ".join(["1", "0.5", "-3/2", "…"][: context.state.points.d])
    text, about = context[TO_CLASSIFY], msg("The point to classify")
    box = entry("classify", "", text, about, class_="wide", placeholder=example)
    is_scaled = bool(context.state.points.scaling)
    write = _scaled_answer if is_scaled else value_at
    answer = write(solution, position) if solution and position is not None else None
    label = msg("In your file's units") if is_scaled else NAME + "="
    return [
        heading(msg("Classify a new point")),
        row(labelled(label, box), action(msg("Classify"), "refresh", disabled=not solution)),
        div(role="status")[say(answer, "info")],
    ]


def _scaled_answer(solution: Solution, position: Array) -> Message:
    scaled = msg(
        "Standardised as the training points were, this point is %(x)s.",
        x=NAME + equals_vector(position),
    )
    answer = value_at(solution, position)  # which would repeat the position with 17 digits
    return paragraph(scaled, replace(answer, fields={**answer.fields, "where": NAME}))


def draw_on(board: Board, context: Context) -> None:
    if (position := _typed(context)) is not None and len(position) <= 2:
        board.mark_position(np.array([*position, 0][:2], float), "star", INK, msg("new point"))


def _type(context: Context, event: Event) -> None:
    if event.value.strip():
        _read(event.value, context.state.points)
    context[TO_CLASSIFY] = event.value


HANDLERS: dict[str, Handler] = {"classify": _type}
