"""What any view shows when the points have no solution."""

import math

from htpy import Node, div

from dualsvm.arithmetic import array_like
from dualsvm.errors import DualSvmError, NotSeparable, TimeLimitReached
from dualsvm.figures.views import draw_failure
from dualsvm.lessons import ways_out
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.examples import EXAMPLES
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, row, say
from dualsvm.live.views import Handler
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.working.hulls import witness_sentence


def _load_example(context: Context, event: Event) -> None:
    if example := EXAMPLES.get(event.name):
        context.state.load(example.points, example.model, example=event.name)


HANDLERS: dict[str, Handler] = {
    "soften": lambda context, _: context.state.edit(
        context.state.points, ways_out.softened(context.analysis)
    ),
    "curve": lambda context, _: context.state.edit(
        context.state.points, ways_out.curved(context.analysis)
    ),
    "solve-again": lambda context, _: context.state.solve_again(),
    "example": _load_example,
}


def example_button(text: Message, key: str) -> Node:
    return action(text, "example", key)


def remedies(analysis: Analysis) -> Node:
    has_room = math.isfinite(analysis.floats.dimension)
    curve = action(msg("Use a kernel"), "curve") if has_room else None
    return row(action(msg("Use a soft margin"), "soften"), curve)


def no_optimum(analysis: Analysis) -> Message | None:
    """Say why there is no optimum to compare a bound with, if there is none."""
    outcome = analysis.outcome()
    if analysis.witness is not None:
        return msg(
            "No hyperplane separates these points, so there is no optimum, and the bound can rise "
            "for ever."
        )
    return outcome.message if isinstance(outcome, DualSvmError) else None


def explanation(analysis: Analysis, error: DualSvmError, can_edit: bool) -> Node:
    if not analysis.has_problem and not can_edit:
        return [
            say(paragraph(error.message, msg("Points are placed in the Playground.")), "info"),
            row(example_button(msg("Use the lecture's four points"), "lecture")),
        ]
    if isinstance(error, TimeLimitReached):
        return div(".way-out")[say(error.message, "info"), action(msg("Try again"), "solve-again")]
    if not isinstance(error, NotSeparable):
        return say(error.message, "info")
    proof = witness_sentence(analysis.problem, array_like(analysis.problem.X, error.weights))
    return div(".way-out")[say(proof, "bad"), remedies(analysis)]


def cannot_draw(context: Context, error: DualSvmError) -> Node:
    words = explanation(context.analysis, error, can_edit=False)
    if not isinstance(error, NotSeparable):
        return words
    board = context.new_board()
    draw_failure(board)
    caption = msg("This view needs a solution, and these points have none.")
    return [words, context.board(board.figure(), caption)]
