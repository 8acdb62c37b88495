"""Lower bounds: the bound as a curve, along one αₙ, along a pair and along the scale of α."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from htpy import Node, span

from dualsvm.arithmetic import Array, Number, like
from dualsvm.core.bounds import bound_of
from dualsvm.core.problem import Problem
from dualsvm.figures.charts import Chart
from dualsvm.figures.style import DUAL, INK, PRIMAL
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, labelled, menu, row, say, slider
from dualsvm.live.scene import Context, Scene
from dualsvm.text.numbers import equals, show
from dualsvm.topics.bounds import alpha_moves, alpha_panel, duality
from dualsvm.topics.bounds.alpha_panel import TICKS, alpha_of, resting_alpha, set_alpha
from dualsvm.topics.bounds.views import working_lines
from dualsvm.working.formulas import bound_value, indexed

WAYS = ("one αₙ", "a pair", "the scale of α")


@dataclass(frozen=True, eq=False)
class Way:
    """A path through the learner's α, and where on it that α lies."""

    name: str
    about: str
    start: Array
    path: alpha_moves.Path
    low: Number
    high: Number
    now: Number


def _chosen(context: Context, knob: str, default: int) -> tuple[list[int], int]:
    points = alpha_panel.picked(context) or [0]
    return points, context.knob(knob, range(len(points)), default)


def _partner_default(context: Context, points: list[int], n: int) -> int:
    y = context.sheet.points.y
    return next((at for at, m in enumerate(points) if y[m] != y[n]), len(points) - 1)


def _way(context: Context) -> tuple[Way, Node]:
    problem, kind = context.analysis.problem, context.knob("way", range(len(WAYS)), 0)
    start = alpha_moves.balanced(problem, resting_alpha(context))
    alpha, top = (
        alpha_moves.balanced(problem, alpha_of(context)),
        alpha_panel.slider_step(context) * TICKS,
    )
    points, at = _chosen(context, "first", 0)
    n, names = points[at], [indexed("α", m) for m in points]
    menus = [menu("knob", "way", WAYS, kind, "Move along")]
    if kind == 2:
        start = start if start.any() else alpha_moves.opening_alpha(context.analysis)
        about = "Every α grows alike. Twice the best scale brings the bound back to 0."
        high = alpha_moves.scale_top(problem, start)
        return Way("Σ αₙ", about, start, alpha_moves.with_total, 0, high, alpha.sum()), menus
    menus.append(menu("knob", "first", names, at, "Move"))
    _, other = _chosen(context, "second", _partner_default(context, points, n))
    m = points[other]
    if kind == 1:
        menus.append(menu("knob", "second", names, other, "with"))
    if kind == 0 or m == n:
        about = "The other class is rescaled to keep Σ yₙαₙ = 0."

        def single(problem: Problem, alpha: Array, value: Number) -> Array:
            return alpha_moves.with_entry_balanced(problem, alpha, n, value)

        return Way(names[at], about, start, single, 0, top, alpha[n]), menus

    def pair(problem: Problem, alpha: Array, value: Number) -> Array:
        return alpha_moves.with_pair(problem, alpha, n, m, value)

    low, high = alpha_moves.pair_range(problem, start, n, m)
    about = f"Only {names[other]} moves with it, to keep Σ yₙαₙ = 0. libsvm takes such steps."
    return Way(
        names[at], about, start, pair, low, min(high, max(like(start, top), 2 * low)), alpha[n]
    ), menus


def _curve(context: Context, way: Way) -> alpha_moves.Curve:
    key = ("curve", way.name, way.about, way.high, way.start.astype(float).tobytes())
    return context.analysis.keep(
        key, lambda: alpha_moves.curve(context.analysis, way.start, way.path, way.low, way.high)
    )


def _draw(context: Context) -> Node:
    analysis, (way, menus) = context.analysis, _way(context)
    curve, optimum = _curve(context, way), analysis.optimal_value
    now = bound_value(
        bound_of(analysis.problem, alpha_moves.balanced(analysis.problem, alpha_of(context)))
    )
    chart = Chart(way.name, "lower bound").curve(curve.ts, curve.bounds, DUAL)
    if optimum is not None:
        chart.level(optimum, f"primal optimum {equals(optimum)}", INK)
    at_peak = duality.meet(curve.peak, way.now)
    chart.dot(curve.peak, curve.peak_bound, "", PRIMAL, "star")
    chart.dot(way.now, now, f"your α{', the best here' * at_peak}: {show(now)}", DUAL)
    width = (way.high - way.low) or 1
    control = slider(
        "along",
        "",
        float((way.now - way.low) / width * TICKS),
        range(TICKS + 1),
        way.name,
        show(way.now),
    )
    board = context.new_board()
    caption = alpha_panel.draw_on_board(context, board)
    panel = [
        menus,
        labelled(way.name, control, span(".reading")[show(way.now)]),
        row(action("Go to the top of this curve", "peak")),
        say(way.about, "small"),
        say(
            "Click a point on the board to add it to the menus."
            * (analysis.floats.N > alpha_panel.MOST_SLIDERS),
            "small",
        ),
    ]
    figure = chart.figure(floor=-abs(float(optimum or np.max(curve.bounds) or 1)))
    return [
        columns(
            panel,
            context.chart(figure, f"Along {way.name}, the best bound ★ {equals(curve.peak_bound)}"),
            context.board(board.figure(), caption),
            shape="steering",
        ),
        working_lines(context),
    ]


def _along(context: Context, event: Event) -> None:
    alpha_panel.start_of_slide(context)
    way, _ = _way(context)
    value = way.low + (way.high - way.low) * like(way.start, min(max(event.tick, 0), TICKS)) / TICKS
    set_alpha(context, way.path(context.analysis.problem, way.start, value))


def _peak(context: Context, _: Event) -> None:
    way = _way(context)[0]
    set_alpha(context, way.path(context.analysis.problem, way.start, _curve(context, way).peak))


SCENE = Scene(_draw, alpha_panel.HANDLERS | {"along": _along, "peak": _peak})
