"""The learner's own (b, w): a line and band to drag or type, and its upper bound."""

import math

import numpy as np
from htpy import Node, span

from dualsvm.arithmetic import Array, Number, dot, like, rational, rationals
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import LARGEST
from dualsvm.errors import InputError
from dualsvm.figures.board import Board
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_faults
from dualsvm.lessons.bounds import line_moves
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, labelled, row, say, slider
from dualsvm.live.views import Handler
from dualsvm.session.settings import LINE_SCALE, LINE_SHIFT
from dualsvm.text.formulas import component, decimal, equals, number, tex
from dualsvm.text.messages import Message, msg, plural, point_names
from dualsvm.text.numbers import typeable
from dualsvm.text.parsing import parse_number
from dualsvm.widgets import tries
from dualsvm.working import upper_bound
from dualsvm.working.formulas import worked

TICK = rational(1) / 20
STRETCHES = {each.name: each for each in (LINE_SCALE, LINE_SHIFT)}
HANDLES = ("first end", "second end", "edge")


def _can_be_dragged(context: Context) -> bool:
    return upper_bound.can_be_dragged(context.analysis.problem)


def _stretch(context: Context, name: str) -> Number:
    return context[STRETCHES[name]] * TICK


def line_of(context: Context) -> Hyperplane:
    analysis, own = context.analysis, context.state.line
    analysis.require_quick_lessons()
    if not _can_be_dragged(context):
        return line_moves.stretched(analysis, *(_stretch(context, name) for name in STRETCHES))
    if own:
        return upper_bound.line(analysis.problem, own[:-1], own[-1])
    return analysis.keep("opening line", lambda: line_moves.opening_line(analysis))


def bound_of_line(context: Context) -> upper_bound.UpperBound:
    key = context.state.line, context[LINE_SCALE], context[LINE_SHIFT]
    known = context.state.scratch.get("bound of line")
    if known is None or known[0] != key:  # it costs a pass over the points, so once a move
        known = key, upper_bound.upper_bound(context.analysis.problem, line_of(context))
        context.state.scratch["bound of line"] = known
    return known[1]


def _remember(context: Context) -> None:
    def attempt() -> tuple[float, Number]:
        return math.sqrt(line_of(context).norm2), bound_of_line(context).value

    tries.remember(context, "upper", attempt)


def stretch_of(context: Context) -> line_moves.Stretch:
    """Return the hyperplanes that the learner gets by changing only the length of w."""
    analysis = context.analysis
    if _can_be_dragged(context):
        return line_moves.Stretch(analysis.problem, line_of(context))
    best = line_moves.stretched(analysis, 1, 0)
    return line_moves.Stretch(analysis.problem, best, float(_stretch(context, LINE_SHIFT.name)))


def best_stretch(context: Context, stretch: line_moves.Stretch) -> Number:
    """Return the t worth stopping at: where a point is reached or, with slack, nearest to w*."""
    problem, plane, solution = stretch.problem, stretch.plane, context.analysis.solution
    if not _can_be_dragged(context) or solution is None:
        return 1
    if problem.is_soft:
        best = line_moves.stretched(context.analysis, 1, 0)
        return max(dot(np.asarray(best.w), np.asarray(plane.w)) / plane.norm2, like(problem.X, 0))
    least = (problem.y * plane.values(problem.X)).min()
    return 1 / least if least > 0 else 1


def stretch_to(context: Context, start: line_moves.Stretch, t: float, near: float) -> None:
    """Take t times the hyperplane that a drag began with, or the best t if that is `near`."""
    if not _can_be_dragged(context):
        _remember(context)
        context[LINE_SCALE] = min(round(t / TICK), LINE_SCALE.allowed[-1])
        return
    problem, plane = start.problem, start.plane
    best = best_stretch(context, start)
    factor = best if abs(t - best) < near else like(problem.X, float(f"{t:.3g}"))
    entries = line_moves.shortened(np.array(_entries(plane)) * factor)
    _set_line(context, upper_bound.line(problem, entries[:-1], entries[-1]))


def _handles(context: Context) -> Array | None:
    plane, camera = line_of(context), context.camera
    if not _can_be_dragged(context) or plane.norm2 == 0:
        return None
    if (dragged := context.state.scratch.get("line handles")) is not None:
        return dragged
    centre = camera.rounded(camera.centre, snap=True) * [1, context.state.points.d - 1]
    return line_moves.handles_of(plane, centre, 3 * camera.snap_steps[0])


def _entries(plane: Hyperplane) -> list[Number]:
    return [*np.asarray(plane.w), plane.b]


def draw(context: Context) -> Node:
    analysis = context.analysis
    best = action(msg("Jump to the best line"), "best-line", disabled=analysis.solution is None)
    if _can_be_dragged(context):
        names = [*(component("w", k) for k in range(analysis.problem.d)), tex("b")]
        boxes = [
            labelled(name, entry("type-line", at, typeable(value), name, class_="narrow"))
            for at, (name, value) in enumerate(zip(names, _entries(line_of(context)), strict=True))
        ]
        return row(*boxes, best)
    why = msg("This [[hyperplane]] cannot be dragged on the board, so start from the best one.")
    return [
        say(why, "small"),
        _stretch_slider(context, LINE_SCALE.name, msg(r"Multiply $(b, \w)$ by")),
        _stretch_slider(context, LINE_SHIFT.name, msg("Add to $b$")),
        row(best),
    ]


def _stretch_slider(context: Context, name: str, text: Message) -> Node:
    value = _stretch(context, name)
    ticks, reading = STRETCHES[name].allowed, decimal(value)
    control = slider("stretch-line", name, float(value / TICK), ticks, text, reading)
    return labelled(text, control, span(".reading")[reading])


def draw_on_board(context: Context, board: Board) -> Message:
    """Draw the line, its handles and the points that it fails. Return the board's caption."""
    board.boundary(line_of(context), PRIMAL)
    draw_faults(board, bound_of_line(context).broken)
    if board.projection.projected:
        return msg("This projection cannot show your hyperplane")
    handles = _handles(context)
    if handles is None:
        return msg("Your hyperplane and its band")
    turn, widen = msg("turn"), msg("widen")
    names = (turn, turn, widen) if context.state.points.d == 2 else (msg("move"), None, widen)
    for position, name in zip(handles.astype(float), names, strict=True):
        if name:
            board.handle(position, name, PRIMAL)
    return msg("Drag the dots to move your line")


def bound_line(context: Context) -> Message:
    """Say what the learner's line scores in the primal."""
    bound = bound_of_line(context)
    if context.state.model.C:
        paid = bound.value - bound.half_norm2
        return msg(
            r"Your line pays for its [[slack]], so its objective is $\SoftObjective %(sum)s$.",
            sum=worked(bound.half_norm2, "+", paid, bound.value),
        )
    if len(bound.broken):
        return plural(
            "Your line breaks the [[constraint]] of %(points)s, so its objective counts as "
            r"$\infty$.",
            "Your line breaks the [[constraint|constraints]] of %(points)s, so its objective "
            r"counts as $\infty$.",
            len(bound.broken),
            points=point_names(bound.broken),
        )
    return msg(
        r"Your line meets every [[constraint]], and its objective is $\Objective %(equals)s$.",
        equals=equals(bound.value),
    )


def _set_line(context: Context, plane: Hyperplane, handles: Array | None = None) -> None:
    values = tuple(rationals(_entries(plane)))
    if any(value and not 1 / LARGEST <= abs(value) <= LARGEST for value in values):
        raise InputError(_out_of_range())
    _remember(context)
    context.state.line, context.state.scratch["line handles"] = values, handles


def _out_of_range() -> Message:
    low, high = number(1 / LARGEST), number(LARGEST)
    return msg(r"Keep $\w$ and $b$ between %(low)s and %(high)s in size.", low=low, high=high)


def grab(context: Context, event: Event) -> bool:
    """Take hold of a handle, if one is under the pointer."""
    handles = _handles(context)
    at = None if handles is None else context.nearest(event, handles.astype(float))
    if handles is not None and at is not None:
        context.take(HANDLES[at], event, handles[at].astype(float))
    return at is not None


def _move(context: Context, event: Event) -> None:
    held = context.gesture and context.gesture.held
    if held not in HANDLES or (handles := _handles(context)) is None:
        return
    at, handles = HANDLES.index(held), line_moves.shortened(handles)
    handles[at] = context.position(event)
    if context.state.points.d == 1:
        handles[:, 1] *= 0
        handles[:2] = handles[min(at, 1)]
    if plane := line_moves.through(context.analysis.problem, *handles):
        _set_line(context, plane, handles)


def _type(context: Context, event: Event) -> None:
    if _can_be_dragged(context):
        values, typed = _entries(line_of(context)), parse_number(event.value)
        if abs(typed) > LARGEST:
            raise InputError(_out_of_range())
        values[event.index(len(values))] = rational(typed)
        _set_line(context, upper_bound.line(context.analysis.problem, values[:-1], values[-1]))


def _slide(context: Context, event: Event) -> None:
    if event.name in STRETCHES:
        if context.gesture is None or context.gesture.held != event.name:
            context.take(event.name, event)
        _remember(context)
        context[STRETCHES[event.name]] = STRETCHES[event.name].parse(event.value)


def _best(context: Context, _: Event) -> None:
    if _can_be_dragged(context):
        _set_line(context, line_moves.stretched(context.analysis, 1, 0))
    else:
        _remember(context)
        context[LINE_SCALE], context[LINE_SHIFT] = int(1 / TICK), 0


HANDLERS: dict[str, Handler] = {
    "move": _move,
    "type-line": _type,
    "stretch-line": _slide,
    "best-line": _best,
}
