"""The learner's own (b, w): a line and band to drag or type, and its upper bound."""

import numpy as np
from htpy import Node

from dualsvm.arithmetic import Array, rational
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import LARGEST
from dualsvm.errors import InputError
from dualsvm.figures.board import Board
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_faults
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, labelled, row, say
from dualsvm.live.scene import Context, Handler
from dualsvm.session.board_state import MOST_REMEMBERED
from dualsvm.text.numbers import equals, point_names, show, typeable
from dualsvm.text.parsing import parse_number
from dualsvm.topics.bounds import line_moves
from dualsvm.working import upper_bound
from dualsvm.working.formulas import indexed, w_equals

SCALES, SHIFTS = range(61), range(-40, 41)
TICK = rational(1) / 20
HANDLES = ("first end", "second end", "edge")


def _stretch(context: Context) -> tuple[int, int]:
    return context.knob("scale", SCALES, 40), context.knob("shift", SHIFTS, 0)


def line_of(context: Context) -> Hyperplane:
    analysis = context.analysis
    analysis.require_quick_lessons()
    if not upper_bound.can_be_dragged(analysis.problem):
        scale, shift = _stretch(context)
        return line_moves.stretched(analysis, scale * TICK, shift * TICK)
    return context.tinkering.line or analysis.keep(
        "opening line", lambda: line_moves.opening_line(analysis)
    )


def bound_of_line(context: Context) -> upper_bound.UpperBound:
    return upper_bound.upper_bound(context.analysis.problem, line_of(context))


def _handles(context: Context) -> Array | None:
    plane, camera = line_of(context), context.camera
    if not upper_bound.can_be_dragged(context.analysis.problem) or plane.norm2 == 0:
        return None
    if context.tinkering.line_handles is not None:
        return context.tinkering.line_handles
    centre = camera.rounded(camera.centre, snap=True) * [1, context.sheet.points.d - 1]
    return line_moves.handles_of(plane, centre, 4 * camera.snap_steps[0])


def draw(context: Context) -> Node:
    analysis, plane = context.analysis, line_of(context)
    best = action("Jump to the best line", "best-line", disabled=analysis.solution is None)
    if upper_bound.can_be_dragged(analysis.problem):
        names = [*(indexed("w", k) for k in range(analysis.problem.d)), "b"]
        values = [*np.asarray(plane.w), plane.b]
        boxes = [
            labelled(name, entry("type-line", at, typeable(value), name))
            for at, (name, value) in enumerate(zip(names, values, strict=True))
        ]
        return row(*boxes, best)
    scale, shift = _stretch(context)
    return [
        say("This hyperplane lives in z, where you cannot drag it. Stretch the best one.", "small"),
        context.slider("scale", "scale", SCALES, scale, scale * TICK),
        context.slider("shift", "add to b", SHIFTS, shift, shift * TICK),
        row(best),
    ]


def draw_on_board(context: Context, board: Board) -> None:
    board.boundary(line_of(context), PRIMAL)
    draw_faults(board, bound_of_line(context).broken)
    handles = _handles(context)
    if handles is not None:
        names = ("turn", "turn", "widen") if context.sheet.points.d == 2 else ("move", "", "widen")
        for place, name in zip(handles.astype(float), names, strict=True):
            if name:
                board.handle(place, name, PRIMAL)


def bound_line(context: Context) -> str:
    bound, plane = bound_of_line(context), line_of(context)
    start = (
        f"w {w_equals(plane)}, b {equals(plane.b)}: "
        if plane.w is not None
        else f"b {equals(plane.b)}: "
    )
    if context.sheet.model.C:
        paid = show(bound.value - bound.half_norm2)
        return f"{start}½wᵀw + C Σ ξₙ = {show(bound.half_norm2)} + {paid} {equals(bound.value)}"
    if len(bound.broken):
        verb = "is" if len(bound.broken) == 1 else "are"
        return (
            f"{start}{point_names(bound.broken)} {verb} in the band or beyond it, so the score is ∞"
        )
    return f"{start}every constraint holds, so the score is ½wᵀw {equals(bound.value)}"


def _set_line(context: Context, plane: Hyperplane, handles: Array | None = None) -> None:
    tinkering = context.tinkering
    if not context.workspace.held_edits:
        tinkering.upper_bounds = [*tinkering.upper_bounds, bound_of_line(context).value][
            -MOST_REMEMBERED:
        ]
    context.workspace.held_edits = context.in_gesture
    tinkering.line, tinkering.line_handles = plane, handles


def grab(context: Context, event: Event) -> bool:
    """Take hold of a handle, if one is under the pointer."""
    handles = _handles(context)
    at = None if handles is None else context.nearest(event, handles.astype(float))
    if handles is not None and at is not None:
        context.take(HANDLES[at], event, handles[at].astype(float))
    return at is not None


def _move(context: Context, event: Event) -> None:
    held, handles = context.workspace.held, _handles(context)
    if held not in HANDLES or handles is None:
        return
    at, handles = HANDLES.index(held), handles.copy()
    handles[at] = context.place(event)
    if context.sheet.points.d == 1:
        handles[:, 1] *= 0
        handles[:2] = handles[min(at, 1)]
    if plane := line_moves.through(context.analysis.problem, *handles):
        _set_line(context, plane, handles)


def _type(context: Context, event: Event) -> None:
    problem, plane = context.analysis.problem, line_of(context)
    if upper_bound.can_be_dragged(problem):
        values = [*np.asarray(plane.w), plane.b]
        values[event.index(len(values))] = value = parse_number(event.value)
        if value and not 1 / LARGEST <= abs(value) <= LARGEST:
            raise InputError("Keep w and b between 1e-50 and 1e50 in size.")
        _set_line(context, upper_bound.line(problem, values[:-1], values[-1]))


def _best(context: Context, _: Event) -> None:
    _set_line(context, line_moves.stretched(context.analysis, 1, 0))
    context.tinkering.knobs |= {"scale": int(1 / TICK), "shift": 0}


HANDLERS: dict[str, Handler] = {"move": _move, "type-line": _type, "best-line": _best}
