"""The chart of each step."""

from collections.abc import Sequence

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.core.bounds import LowerBound
from dualsvm.figures import style
from dualsvm.figures.charts import Chart
from dualsvm.figures.labels import by_position
from dualsvm.figures.style import DUAL, DUAL_TINT, FAULT, INK, MUTED, PRIMAL, Figure
from dualsvm.lessons.bounds.games import Saddle
from dualsvm.text.formulas import amount, equals_decimal, indexed, tex
from dualsvm.text.messages import msg
from dualsvm.text.standard import standard
from dualsvm.working.formulas import bound_value, height_at_zero_b

LAGRANGIAN = tex(r"\L")
MOST_NUMBERED = 12


def variables_by_degree(counts: Sequence[float], degree: int, N: int) -> Figure:
    """`counts` is the primal's number of variables at the degrees 1, 2, and so on."""
    chart = Chart(msg("degree of the transform"), msg("variables"))
    chart.curve(range(1, len(counts) + 1), counts, PRIMAL).hold([1, 0])
    chart.level(N, msg("dual: %(count)s", count=N), DUAL)
    label = msg("primal: %(count)s", count=amount(counts[degree - 1]))
    return chart.dot(degree, counts[degree - 1], label, PRIMAL, above=True).figure(0, dtick=1)


def along_one_alpha(n: int, start: Number, slope: Number, C: float) -> Figure:
    """Draw L = start + slope·αₙ, and the αₙ from 0 to `C` that makes it largest."""
    start, slope = float(start), float(slope)
    end = C if np.inf > C else 4 * start + 1
    chart = Chart(indexed(r"\alpha", n), LAGRANGIAN).hold([(0, 0), (0, 2 * start)])
    if slope < 0:
        chart.curve([-end / 3, 0], [start - slope * end / 3, start], MUTED, "dot")
    chart.curve([0, end], [start, start + slope * end], DUAL)
    if slope == 0:
        chart.level(start, msg(r"the most that $\L$ can be"), DUAL)
    elif slope < 0:
        chart.dot(0, start, msg(r"the most that $\L$ can be"), DUAL, above=True)
    elif end == C:
        chart.dot(end, start + slope * end, msg("stops at $C$"), FAULT, above=True)
    else:
        chart.dot(end, start + slope * end, msg(r"on up to $\infty$"), FAULT, "triangle-up", True)
    return chart.figure()


def along_b(bound: LowerBound, reach: float, steepest: float) -> Figure:
    """Draw L at w = w(α). The frame suits the steepest slope, so that tilting can be seen."""
    height, slope = float(height_at_zero_b(bound)), -float(bound.imbalance)
    bs, swing = np.array([-reach, reach]), reach * steepest / 2
    chart = Chart(tex("b"), LAGRANGIAN).curve(bs, height + slope * bs, DUAL)
    chart.hold([(0, height - swing), (0, height + swing)])
    if slope == 0:
        label = msg(
            "%(value)s for every $b$", value=LAGRANGIAN + equals_decimal(bound_value(bound))
        )
        chart.curve(bs, height - bs * steepest / 3, MUTED, "dot")
        falls = msg(r"an unbalanced $\valpha$ goes on down to $-\infty$")
        chart.dot(reach, height - reach * steepest / 3, falls, MUTED, "triangle-down")
        return chart.level(height, label, DUAL).figure()
    end = -reach if slope > 0 else reach
    label = msg(r"on down to $-\infty$")
    return chart.dot(end, height + slope * end, label, FAULT, "triangle-down").figure()


def along_w(bound: LowerBound, t: Number) -> Figure:
    ts, total, norm2 = np.linspace(0, 2, 41), float(bound.total), float(bound.plane.norm2)
    chart = Chart(tex("t"), LAGRANGIAN).curve(ts, Saddle(norm2, total).value(ts, 1), DUAL)
    least = bound_value(bound)
    chart.hold([0, float(least) - norm2 / 10])  # room for the label
    chart.level(least, msg("lower bound $%(equals)s$", equals=equals_decimal(least)), INK)
    value = least if t == 1 else Saddle(bound.plane.norm2, bound.total).value(t, 1)
    return chart.dot(t, value, LAGRANGIAN + equals_decimal(value), PRIMAL, above=True).figure()


def both_signs(game: Saddle) -> Figure:
    """Draw the lower bound along α = sα*, and its negative."""
    ss = np.linspace(0, float(min(game.most, 2)), 41)
    chart = Chart(tex("s"), msg("objective"))
    chart.curve(ss, game.lower(ss), DUAL).curve(ss, -game.lower(ss), INK)
    best = msg("highest lower bound $%(equals)s$", equals=equals_decimal(game.optimum))
    least = msg("the solver's minimum $%(equals)s$", equals=equals_decimal(-game.optimum))
    return (
        chart.dot(1, game.optimum, best, DUAL, above=True)
        .dot(1, -game.optimum, least, INK)
        .figure()
    )


def chain(game: Saddle, away: float, farthest: float) -> Figure:
    """Draw the lower bound, L and the objective, which meet as `away` comes to 0."""
    aways, chart = np.linspace(0, farthest, 41), Chart(tex("u"), msg("value"))
    names = msg("lower bound"), LAGRANGIAN, msg("objective")
    values = (each.item() for each in game.chain(np.array([away])))
    for curve, value, name, colour in zip(
        game.chain(aways), values, names, (DUAL, INK, PRIMAL), strict=True
    ):
        chart.curve(aways, curve, colour)
        if away:
            label = msg("%(name)s $%(equals)s$", name=name, equals=equals_decimal(value))
            chart.dot(away, value, label, colour, above=colour == PRIMAL)
    if not away:
        label = msg("all three $%(equals)s$", equals=equals_decimal(game.optimum))
        chart.dot(0, game.optimum, label, INK, above=True)
    return chart.figure()


def slackness(
    rows: Indices, margins: Array, alpha: Array, y: Array, C: float, astray: Array
) -> Figure:
    """Plot αₙ against yₙ(wᵀzₙ + b), over the path on which complementary slackness holds."""
    positions = np.column_stack([margins, alpha]).astype(float)
    (left, _), (right, top) = positions.min(axis=0), positions.max(axis=0)
    left, right = min(left, 0.5) - 0.1, max(right, 1.5) + 0.3
    # A far-off C would squeeze every point onto the axis.
    top = C if 4 * top >= C or (top <= 0 and np.inf > C) else 1.3 * top if top > 0 else 1
    path = [(left, C)] * int(top == C) + [(1, top), (1, 0), (right, 0)]
    chart = Chart(standard(r"\SignedScore"), tex(r"\alpha_n")).hold(positions).hold(path)
    chart.hold([left, 0])
    chart.traces.append(style.line(path, DUAL_TINT, 16))
    if astray.any():
        chart.traces.append(style.marks(positions[astray], "hexagon-open", FAULT, 28, 2))
    marker = style.class_markers(y) | {"size": 13 if len(rows) <= MOST_NUMBERED else 9}
    chart.traces.append(style.scatter(positions, "markers", marker=marker))
    if len(rows) <= MOST_NUMBERED:
        for (x, height), group in by_position(positions, rows).items():
            names = ", ".join(str(n + 1) for n in group)
            chart.note(x, height, f"\u00a0\u00a0{names}\u00a0\u00a0", INK)  # clear of a hexagon
    return chart.figure()
