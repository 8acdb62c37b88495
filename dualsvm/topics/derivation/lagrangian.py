"""Step 2: the learner's line, its brackets, and how α replies to them."""

import numpy as np
from htpy import Node

from dualsvm.arithmetic import Number, rational
from dualsvm.figures.board import MOST_NOTES, Board
from dualsvm.figures.style import DUAL, PRIMAL
from dualsvm.figures.views import draw_alpha, draw_faults, draw_pushes
from dualsvm.lessons.bounds import line_moves
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import say, spoken
from dualsvm.live.views import Handler, Task
from dualsvm.text.formulas import Formula, equals, indexed
from dualsvm.text.messages import Message, msg, paragraph, point_names
from dualsvm.topics.derivation import charts
from dualsvm.widgets import line_panel
from dualsvm.working.formulas import alpha_equals, margin_name
from dualsvm.working.upper_bound import UpperBound, upper_bound

MOST_WRITTEN = 6  # entries of α


def _worst(context: Context, bound: UpperBound) -> tuple[int, Number]:
    """Return the point with the largest bracket, and that bracket. A tie goes to the largest α."""
    worst = np.flatnonzero(bound.margins == bound.margins.min())
    n = int(worst[np.argmax(context.analysis.optimum[worst])])
    return n, 1 - bound.margins[n]


def _named(context: Context, bound: UpperBound) -> list[int]:
    count = len(bound.margins)
    return list(range(count)) if count <= MOST_NOTES // 2 else [_worst(context, bound)[0]]


def _largest(n: int, bracket: Number) -> Message:
    return msg(
        "No bracket is larger than that of point %(n)s, $%(bracket)s$.",
        n=n + 1,
        bracket="1 -" + margin_name(n) + equals(bracket),
    )


def brackets(context: Context) -> Node:
    board, bound = context.new_board(), line_panel.bound_of_line(context)
    caption, (n, bracket) = line_panel.draw_on_board(context, board), _worst(context, bound)
    board.points(
        notes={
            k: msg("%(n)s: bracket $%(equals)s$", n=k + 1, equals=equals(1 - bound.margins[k], 3))
            for k in _named(context, bound)
        }
    )
    return [
        context.board(board.figure(), caption),
        line_panel.draw(context),
        spoken(say(_largest(n, bracket), "bad" if bracket > 0 else "info")),
    ]


def along_alpha(context: Context) -> Node:
    problem, bound = context.analysis.problem, line_panel.bound_of_line(context)
    n, bracket = _worst(context, bound)
    start, name = bound.half_norm2, indexed(r"\alpha", n)
    slope = paragraph(_largest(n, bracket), msg("That is the slope here."))
    words = paragraph(slope, _reply(n, bracket, problem.is_soft))
    caption = msg(r"$\L$ as %(name)s moves, with the other multipliers at 0", name=name)
    return [
        context.chart(charts.along_one_alpha(n, start, bracket, float(problem.C)), caption, words),
        line_panel.draw(context),
        spoken(say(words, "bad" if bracket > 0 else "info")),
    ]


def _reply(n: int, bracket: Number, soft: bool) -> Message:
    name = indexed(r"\alpha", n)
    if bracket > 0 and soft:
        return msg("The bracket is positive, so %(name)s goes all the way to $C$.", name=name)
    if bracket > 0:
        return msg("The bracket is positive, so %(name)s can grow for ever.", name=name)
    if bracket == 0:
        return msg(r"The point is exactly on its edge, so %(name)s cannot change $\L$.", name=name)
    return msg(
        r"A negative %(name)s (dotted) could raise $\L$ for ever, although the constraint is met. "
        r"That is why we require $\alpha_n \ge 0$.",
        name=name,
    )


def too_wide(context: Context) -> Node:
    """Show a line that breaks a constraint: the learner's, where no line can avoid that."""
    analysis, board = context.analysis, context.new_board()
    if analysis.solution is None:
        return replies(context)
    analysis.require_quick_lessons()
    plane = line_moves.stretched(analysis, rational(1) / 2, 0)
    bound = upper_bound(analysis.problem, plane)
    board.boundary(plane, PRIMAL)
    draw_faults(board, bound.broken)
    _draw_replies(context, board, bound)
    words = msg(
        r"This band is too wide for %(points)s. Beside a point is the $\alpha_n$ that makes $\L$ "
        "largest.",
        points=point_names(bound.broken),
    )
    caption = msg(r"Half of the best $(b, \w)$")
    return [context.board(board.figure(), caption, "example"), say(words, "bad")]


def replies(context: Context) -> Node:
    analysis, board = context.analysis, context.new_board()
    caption, bound = line_panel.draw_on_board(context, board), line_panel.bound_of_line(context)
    words = None if len(bound.broken) else msg("Now let a point into the band.")
    if analysis.is_at_optimum(bound.value):
        draw_pushes(board, analysis.require_solution())
        draw_alpha(board, analysis.optimum)
        words = msg(
            r"Think of each $\alpha_n$ as a push on the band. Your line is the lowest point of "
            r"$\L$ only if the pushes balance, as they do with $%(alpha)s$.",
            alpha=alpha_equals(analysis.optimum, MOST_WRITTEN),
        )
    else:
        _draw_replies(context, board, bound)
    tone = "bad" if len(bound.broken) else "info"
    return [
        context.board(board.figure(), caption),
        line_panel.draw(context),
        spoken(say(paragraph(line_panel.bound_line(context), words), tone)),
    ]


def _draw_replies(context: Context, board: Board, bound: UpperBound) -> None:
    def reply(n: int) -> Formula | Message:
        name, most = indexed(r"\alpha", n), "= C" if context.state.model.C else r"\to \infty"
        if bound.margins[n] == 1:
            return msg("any %(name)s", name=name)
        return name + (most if bound.margins[n] < 1 else "= 0")

    board.points(notes={n: reply(n) for n in _named(context, bound)}, note_colour=DUAL)


def _grab(context: Context, event: Event) -> None:
    if event.name != "example":
        line_panel.grab(context, event)


HANDLERS: dict[str, Handler] = {**line_panel.HANDLERS, "down": _grab}
BREAK_A_CONSTRAINT = Task(
    msg("Drag a purple dot until a point is inside your line's band."),
    lambda context: len(line_panel.bound_of_line(context).broken) > 0,
)
