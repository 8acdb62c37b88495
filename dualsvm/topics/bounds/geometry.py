"""α as two points p and q in the convex hulls."""

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Array, Number
from dualsvm.core.tolerances import NEAR_BEST_SCALE
from dualsvm.figures.charts import Chart
from dualsvm.figures.style import DUAL, INK, MINUS, PLUS
from dualsvm.lessons.bounds import alpha_moves
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, formulas, row, say, spoken
from dualsvm.live.views import View
from dualsvm.solvers.limited import work_on
from dualsvm.text.formulas import (
    about,
    equals,
    equals_decimal,
    equals_root,
    equals_vector,
    joined,
    tex,
)
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import alike
from dualsvm.widgets import alpha_panel
from dualsvm.widgets.alpha_panel import alpha_of, set_alpha
from dualsvm.working import hulls
from dualsvm.working.formulas import cleaned, relation
from dualsvm.working.upper_bound import can_be_dragged

SIDES = {"p": 1, "q": -1}


def _picks(context: Context, alpha: Array) -> hulls.Picks | None:
    problem = context.analysis.problem
    return hulls.picks_of(problem, alpha) if problem.imbalance(alpha) == 0 else None


def _positions(context: Context, picks: hulls.Picks) -> Array:
    positions, y = context.state.solved.projection.positions, context.state.points.y
    return np.array([picks.position(positions, y, side) for side in SIDES.values()])


def _draw(context: Context) -> Node:
    picks = _picks(context, alpha_of(context))
    means = msg(
        r"If each point counts in proportion to its $\alpha_n$, the mean of the circles is a "
        r"point $\p$ in their [[convex hull]], and the mean of the crosses is a point $\q$ in "
        "theirs."
    )
    return [
        say(means),
        columns(
            [alpha_panel.draw(context), row(action(msg("Start far apart"), "far-apart"))],
            _board(context, picks),
            _chart(context, picks) if picks else None,
            shape="steering bounds",
        ),
        spoken(_working(context, picks) if picks else _no_picks(context)),
    ]


def _board(context: Context, picks: hulls.Picks | None) -> Node:
    board = context.new_board()
    board.points()
    if not board.projection.flat:
        return context.board(board.figure(), msg(r"The hulls are in $\z$, so they are not drawn"))
    board.hulls()
    draggable = can_be_dragged(context.analysis.problem)
    if picks:
        p, q = _positions(context, picks)
        board.segments(p[None], q[None], DUAL, 3)
        for position, name, colour in ((p, "p", PLUS), (q, "q", MINUS)):
            if draggable:
                board.handle(position, name, colour)
            else:
                board.mark_position(position, "circle", colour, name)
    if board.projection.projected:
        return context.board(board.figure(), msg("The two hulls, in a projection"))
    return context.board(board.figure(), msg("The hull of each class"))


def _chart(context: Context, picks: hulls.Picks) -> Node:
    """Draw the bound against s, in a frame that lets the hill grow as p and q close in."""
    analysis, bound = context.analysis, alpha_panel.lower_bound(context)
    reach = float(analysis.optimum.sum() or 4)
    ss = np.linspace(
        0, min(max(reach, float(picks.scale)), float(analysis.problem.C / picks.weights.max())), 81
    )
    bounds = hulls.bounds_at(picks, ss)
    chart = Chart(tex("s"), msg("lower bound")).hold([(0, 0), (reach, 0)])
    chart.curve(ss, np.where(bounds >= 0, bounds, np.nan), DUAL)
    if (optimum := analysis.optimal_value) is not None:
        chart.level(optimum, msg("optimum $%(equals)s$", equals=equals_decimal(optimum)), INK)
    chart.dot(
        picks.scale, bound, msg("lower bound $%(equals)s$", equals=equals_decimal(bound)), DUAL
    )
    point = msg(r"The chart shows the bound for this $\p$ and $\q$ at each $s$.")
    return context.chart(chart.figure(floor=0), msg(r"The bound for this $\p$ and $\q$"), point)


def _no_picks(context: Context) -> Node:
    if alpha_of(context).any():
        return say(alpha_panel.NOT_BALANCED, "bad")
    return say(
        msg(r"With $\valpha = \zero$ there is no $\p$ or $\q$. Raise one of the sliders."), "info"
    )


def _working(context: Context, picks: hulls.Picks) -> Node:
    problem, bound = context.analysis.problem, alpha_panel.lower_bound(context)
    meaning = msg(
        r"The multipliers of each class add up to $s$, so $\w = s(\p - \q)$. The bound then "
        r"depends only on $s$ and on the distance from $\p$ to $\q$:"
    )
    facts = ["s" + equals(picks.scale)]
    if problem.is_linear:
        for name, side in SIDES.items():
            position = cleaned(picks.position(problem.X, problem.y, side), problem.sizes)
            facts.append(tex(f"\\{name}") + equals_vector(position, 3))
    facts.append(r"\|\p - \q\|" + equals_root(picks.apart2))
    s, apart2, bound = alike(picks.scale, picks.apart2, bound)
    numbers = tex(
        r"2 \cdot %(s)s - \half \cdot \left(%(s)s\right)^2 \cdot %(apart2)s", s=s, apart2=apart2
    )
    value = r"2s - \half s^2 \|\p - \q\|^2" + relation(s, apart2) + numbers + equals(bound)
    return [
        say(meaning),
        div(".side-by-side")[formulas([joined(facts, r",\quad"), value])],
        _lesson(context, picks),
    ]


def _lesson(context: Context, picks: hulls.Picks) -> Node:
    analysis, problem = context.analysis, context.analysis.problem
    if picks.apart2 == 0 and not problem.is_soft:
        meet = msg(r"Here $\p = \q$, so the hulls meet, and the bound $2s$ can rise for ever.")
        return say(meet, "bad")
    if analysis.is_at_optimum(alpha_panel.lower_bound(context)):
        closest = msg(
            r"No two points of the hulls are closer, so this $\valpha$ is optimal. "
            r"The distance $\|\p - \q\|$ is the width of the [[fat boundary]]."
        )
        within_c = msg(r"This $\valpha$ is optimal: no other within $C$ gives a higher bound.")
        return say(within_c if problem.is_soft else closest, "good")
    best = hulls.best_scale(problem, picks)
    is_near = abs(best - picks.scale) <= NEAR_BEST_SCALE * best
    button = None if is_near else row(action(msg("Use the best $s$"), "best-scale"))
    return div(".way-out")[say(_about_best_scale(problem.is_soft, best), "info"), button]


def _about_best_scale(is_soft: bool, best: Number) -> Message:
    if not is_soft:
        return msg(
            r"For this $\p$ and $\q$ the best $s$ is $2/\|\p - \q\|^2 %(equals)s$, and the bound "
            r"is then that same number. So the closer $\p$ and $\q$ are, the higher the bound.",
            equals=equals(best),
        )
    return msg(
        r"For these proportions the best $s$ is %(best)s. No $\alpha_n$ may pass $C$, so a closer "
        r"pair need not give a higher bound: spreading $\valpha$ over more points lets $s$ grow.",
        best=about(best),
    )


def _grab(context: Context, event: Event) -> None:
    picks = _picks(context, alpha_of(context))
    if picks and can_be_dragged(context.analysis.problem):
        positions = _positions(context, picks)
        if (at := context.nearest(event, positions)) is not None:
            alpha_panel.hold(context, "pq"[at], event, positions[at])
            return
    alpha_panel.pick_on_board(context, event)


def _move(context: Context, event: Event) -> None:
    analysis, picks = context.analysis, _picks(context, alpha_panel.alpha_before_drag(context))
    for name, side in SIDES.items():
        if picks and alpha_panel.is_held(context, name):
            target = list(context.position(event)[: analysis.problem.d])
            moved = work_on(
                analysis.problem, hulls.with_pick, picks, side, target, clock=analysis.clock()
            )
            set_alpha(context, alpha_moves.shortened(analysis, moved))


def _best_scale(context: Context, _: Event) -> None:
    if picks := _picks(context, alpha_of(context)):
        best = hulls.at_best_scale(context.analysis.problem, picks)
        set_alpha(context, alpha_moves.shortened(context.analysis, best))


def _start_far_apart(context: Context, _: Event) -> None:
    set_alpha(context, alpha_moves.far_pair(context.analysis))


VIEW = View(
    "hulls",
    msg(r"$\valpha$ as geometry"),
    _draw,
    alpha_panel.HANDLERS
    | {"down": _grab, "move": _move, "best-scale": _best_scale, "far-apart": _start_far_apart},
    prompt=msg(r"Move $\p$ and $\q$, by dragging or with the sliders. Where is the bound highest?"),
    slides=(10,),
    opening_alpha=alpha_moves.far_pair,
)
