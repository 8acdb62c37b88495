"""The lower bound as a curve: along one αₙ, along a pair, or along the scale of α."""

import math
from dataclasses import dataclass

import numpy as np
from htpy import Node, div, span

from dualsvm.arithmetic import Array, Number, like
from dualsvm.figures.charts import Chart, optimum_level
from dualsvm.figures.style import DUAL, INK, Figure
from dualsvm.lessons.bounds import alpha_moves, paths
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, labelled, menu, row, say, slider
from dualsvm.live.views import View
from dualsvm.session.settings import CURVE_PARTNER, CURVE_POINT, CURVE_WAY
from dualsvm.text.formulas import Formula, decimal, equals_decimal, tex
from dualsvm.text.messages import Message, msg
from dualsvm.widgets import alpha_panel, duality
from dualsvm.widgets.alpha_panel import TICKS, alpha_of, name_of, set_alpha

WAYS = msg("one weight"), msg("a pair of weights"), msg("all weights alike")
ONE, PAIR, SCALE = range(len(WAYS))
SAMPLES = 61


@dataclass(frozen=True, eq=False)
class Curve:
    """A path through α, and the stretch of it that is drawn."""

    path: paths.Path
    variable: Formula
    about: Message
    low: Number
    high: Number
    now: Number  # where the learner's α is, which differs from `path.now` during a drag


def _choices(context: Context) -> tuple[int, int, int, list[Node]]:
    """Return the way, the point that moves, its partner, and the menus that choose them."""
    way, y = context[CURVE_WAY], context.state.points.y
    points = alpha_panel.points_with_sliders(context) or [0]
    first = context.within(CURVE_POINT, range(len(points)))
    n = points[first]
    partners = [m for m in points if m != n] or [(n + 1) % len(y)]
    opposite = next((at for at, m in enumerate(partners) if y[m] != y[n]), 0)
    second = context.within(CURVE_PARTNER, range(len(partners)), opposite)
    menus = [menu("set", CURVE_WAY.name, WAYS, way, msg("Move"))]
    if way != SCALE:
        menus.append(
            menu("set", CURVE_POINT.name, [name_of(m) for m in points], first, msg("Weight"))
        )
    if way == PAIR:
        menus.append(
            menu("set", CURVE_PARTNER.name, [name_of(m) for m in partners], second, msg("Partner"))
        )
    return way, n, partners[second], menus


def _curve(context: Context, start: Array) -> Curve | None:
    """Return the chosen curve through an α, or None if it has none."""
    analysis, alpha, (way, n, m, _) = context.analysis, alpha_of(context), _choices(context)
    if analysis.problem.imbalance(start) != 0 or (way == SCALE and not start.any()):
        return None
    variable, now, reach = name_of(n), alpha[n], alpha_moves.slider_top(analysis)
    if way == SCALE:
        path, variable, now = (
            paths.along_scale(analysis, start),
            tex(r"\sum_n \alpha_n"),
            alpha.sum(),
        )
        about = msg(
            r"Every $\alpha_n$ is multiplied by the same number, so $\valpha$ stays balanced."
        )
    elif way == PAIR:
        path = paths.along_pair(analysis, start, n, m)
        about = msg(
            r"Only %(name)s moves with it, to keep $\valpha$ balanced. Solvers such as LIBSVM take "
            "steps of this kind.",
            name=name_of(m),
        )
    else:
        path = paths.along_one(analysis, start, n)
        about = msg(r"The other class is rescaled with it, to keep $\valpha$ balanced.")
    low, high = path.ends
    if low < path.vertex < math.inf:  # show the parabola come down again
        reach = low + (path.vertex - low) * 5 / 2
    return Curve(path, variable, about, low, min(high, max(reach, path.now)), now)


def _lesson(curve: Curve) -> Message:
    path = curve.path
    if path.ends[0] == path.ends[1]:
        return msg(r"There is no room for this move: some $\alpha_n$ would pass its limit.")
    if path.peak is None:
        return msg(
            r"This move leaves $\w$ as it is, so the bound is a straight line with no top. It "
            "rises for ever, which proves that no hyperplane separates these points."
        )
    if path.parabola[1:] == (0, 0):
        return msg(r"This move changes neither $\w$ nor $\sum_n \alpha_n$, so the bound is level.")
    where = curve.variable + equals_decimal(path.peak)
    if path.peak == path.vertex:
        return msg("The bound is a parabola, and its top ★ is at %(where)s.", where=where)
    return msg(
        r"The bound is best at the end ★, where %(where)s. It would go on rising, but some "
        r"$\alpha_n$ has reached its limit there.",
        where=where,
    )


def _figure(context: Context, curve: Curve) -> Figure:
    path, optimum = curve.path, context.analysis.optimal_value
    ts, bound = (
        np.linspace(float(curve.low), float(curve.high), SAMPLES),
        alpha_panel.bounds_tried(context)[-1],
    )
    bounds = path.bounds(ts)
    chart = Chart(curve.variable, msg("lower bound")).curve(ts, bounds, DUAL)
    optimum_level(chart, optimum)
    chart.dot(curve.now, bound, msg("lower bound $%(equals)s$", equals=equals_decimal(bound)), DUAL)
    if path.peak is not None:
        chart.dot(path.peak, float(path.bounds(np.array(float(path.peak)))), "", INK, "star")
    return chart.figure(floor=-abs(float(optimum or bounds.max() or 1)))


def _draw(context: Context) -> Node:
    curve, board = _curve(context, alpha_panel.alpha_before_drag(context)), context.new_board()
    caption = alpha_panel.draw_on_board(context, board)
    panel = [*_choices(context)[-1], alpha_panel.point_picker(context)]
    if curve:
        panel += _controls(curve)
        picture = context.chart(_figure(context, curve), msg("The bound as you move"))
    elif alpha_of(context).any():
        why = msg(r"Your $\valpha$ is not balanced, so it has no curve: its bound is $-\infty$.")
        picture = [say(why, "bad"), row(alpha_panel.balance_button())]
    else:
        why = msg(r"Every multiple of $\valpha = \zero$ is $\zero$. First move one weight.")
        picture = say(why, "info")
    return [
        duality.what_alpha_is(context.analysis),
        columns(panel, picture, context.board(board.figure(), caption), shape="steering bounds"),
        duality.working(context),
    ]


def _controls(curve: Curve) -> list[Node]:
    share = (curve.now - curve.low) / ((curve.high - curve.low) or 1)
    reading = decimal(curve.now)
    control = slider("along", "", float(share * TICKS[-1]), TICKS, curve.variable, reading)
    return [
        labelled(curve.variable, control, span(".reading")[reading]),
        say(curve.about, "small"),
        row(action(msg("Go to the best point ★"), "peak", disabled=curve.path.peak is None)),
        div(aria_live="polite")[say(_lesson(curve))],
    ]


def _along(context: Context, event: Event) -> None:
    start = alpha_panel.hold(context, "curve", event)
    if curve := _curve(context, start):
        share = like(start, min(max(event.tick, 0), TICKS[-1])) / TICKS[-1]
        set_alpha(context, curve.path.at(curve.low + share * (curve.high - curve.low)))


def _peak(context: Context, _: Event) -> None:
    curve = _curve(context, alpha_of(context))
    if curve and curve.path.peak is not None:
        set_alpha(context, curve.path.at(curve.path.peak))


VIEW = View(
    "curves",
    msg("The bound as a curve"),
    _draw,
    alpha_panel.HANDLERS | {"along": _along, "peak": _peak},
    prompt=msg("Go to the top of one curve, and then choose another. Do you reach the optimum?"),
    slides=(13,),
)
