"""Lower bounds: α as two points p and q in the convex hulls."""

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Array
from dualsvm.core.bounds import bound_of
from dualsvm.figures.style import DUAL, MINUS, PLUS
from dualsvm.live.events import Event
from dualsvm.live.markup import action, formulas, row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.text.numbers import equals, equals_root, equals_vector, factor
from dualsvm.topics.bounds import alpha_moves, alpha_panel, duality
from dualsvm.topics.bounds.alpha_panel import alpha_of, set_alpha
from dualsvm.topics.bounds.views import alpha_board_and_chart
from dualsvm.working import hulls
from dualsvm.working.formulas import bound_value, cleaned, cleaned_number

SIDES = {"p": 1, "q": -1}


def _picks(context: Context) -> hulls.Picks | None:
    problem = context.analysis.problem
    return hulls.picks_of(problem, alpha_moves.balanced(problem, alpha_of(context)))


def _places(context: Context, picks: hulls.Picks) -> Array:
    positions = context.analysis.solved.projection.positions
    return np.array(
        [picks.position(positions, context.sheet.points.y, side) for side in SIDES.values()]
    )


def _draw(context: Context) -> Node:
    board, picks = context.new_board(), _picks(context)
    board.points()
    caption = "The hulls live in z. Drawn over x they would be false, so they are left out."
    if board.projection.flat:
        board.hulls()
        caption = (
            "The hulls, in a projection"
            if board.projection.projected
            else "Drag p and q inside their hulls"
        )
        if picks:
            p, q = _places(context, picks)
            board.segments(p[None], q[None], DUAL, 3)
            board.handle(p, "p", PLUS)
            board.handle(q, "q", MINUS)
    return [
        alpha_board_and_chart(context, board, caption, "Closer points, higher bound"),
        div(aria_live="polite")[
            _working(context, picks)
            if picks
            else say("With α = 0 there is no p or q. Raise an α.", "info")
        ],
    ]


def _working(context: Context, picks: hulls.Picks) -> Node:
    analysis, problem = context.analysis, context.analysis.problem
    apart2 = cleaned_number(
        picks.apart2,
        1e-6
        * (
            float(np.sum(np.ptp(problem.box, axis=0) ** 2))
            if problem.is_linear
            else problem.largest
        ),
    )
    where = ""
    if problem.is_linear:
        p, q = (
            equals_vector(cleaned(picks.position(problem.X, problem.y, side), problem.sizes), 3)
            for side in SIDES.values()
        )
        where = f"p {p} and q {q}, so "
    bound = bound_of(problem, picks.weights * picks.scale)
    value, s = equals(bound_value(bound)), factor(picks.scale)
    lines = [
        f"Each class's α weighs out a point of its hull: {where}‖p − q‖ {equals_root(apart2)}."
    ]
    best = hulls.at_best_scale(problem, picks)
    is_best_scale = duality.meet(best[problem.y > 0].sum(), picks.scale)
    if is_best_scale and apart2 > 0 and best.max() < problem.cap:
        lines.append(f"At the best scale, bound = 2/‖p − q‖² = 2/{factor(apart2)} {value}")
    else:
        lines.append(
            "Each class sums to s: bound = 2s − ½s²‖p − q‖² "
            f"= 2·{s} − ½·{s}²·{factor(apart2)} {value}"
        )
    note: Node = row(action("Use the best scale", "best-scale")) if not is_best_scale else None
    if duality.is_optimal(analysis, bound) and not problem.is_soft:
        note = say("This is the closest pair. ‖p − q‖ is the width of the fat boundary.", "good")
    elif apart2 == 0 and not problem.is_soft:
        note = say("p = q: the hulls meet, and the bound 2s can grow for ever.", "bad")
    return [formulas(lines), note]


def _grab(context: Context, event: Event) -> None:
    projection, picks = context.analysis.solved.projection, _picks(context)
    if picks and projection.flat and not projection.projected:
        positions = _places(context, picks)
        if (at := context.nearest(event, positions)) is not None:
            context.take("pq"[at], event, positions[at])
            return
    alpha_panel.pick_on_board(context, event)


def _move(context: Context, event: Event) -> None:
    problem, picks, at = context.analysis.problem, _picks(context), context.workspace.held
    if picks and at in SIDES:
        target = list(context.place(event)[: problem.d])
        set_alpha(context, hulls.with_pick(problem, picks, SIDES[str(at)], target))


def _best_scale(context: Context, _: Event) -> None:
    if picks := _picks(context):
        set_alpha(context, hulls.at_best_scale(context.analysis.problem, picks))


SCENE = Scene(
    _draw, alpha_panel.HANDLERS | {"down": _grab, "move": _move, "best-scale": _best_scale}
)
