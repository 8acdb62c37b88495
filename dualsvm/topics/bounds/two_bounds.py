"""The chart of the bounds: α's hill, the primal's curve above it, and the gap between them."""

import math
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, like
from dualsvm.figures.labels import text_width
from dualsvm.figures.sheet import ABOVE, AROUND, Panel, Sheet, Span
from dualsvm.figures.style import (
    DUAL,
    DUAL_WASH,
    FAINT,
    FAULT,
    FAULT_WASH,
    INK,
    MINUS_SOFT,
    MUTED,
    PAPER,
    PLUS_SOFT,
    PRIMAL,
    Figure,
)
from dualsvm.lessons.bounds import alpha_moves
from dualsvm.lessons.bounds import hill as hills
from dualsvm.lessons.bounds.gap import Gap
from dualsvm.lessons.bounds.hill import Hill
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.session.settings import IN_HAND, WITH_LINE
from dualsvm.text.formulas import about, equals_decimal, tex
from dualsvm.text.messages import msg
from dualsvm.widgets import alpha_panel, line_panel, tries

SAMPLES = 61
MARGIN = {"left": 50, "top": 24, "right": 10, "bottom": 42}
BAR, BESIDE = 30, 8  # pixels across the bar, and between it and the hill
SNAP = 5  # pixels within which a dot jumps to the best place
# The values in view, as multiples of the optimum. Few steps, so that the frame seldom moves.
TOPS, BOTTOMS = (1.3, 1.8, 2.7, 5, 10), (-0.1, -1, -3)
MOST_SPARE = 2.2  # times the values that are needed, beyond which the frame closes in again
HILL, CURVE = "hill", "curve"  # what a drag holds


@dataclass(frozen=True)
class Panels:
    hill: Panel
    curve: Panel | None


def hill_of(context: Context) -> Hill | None:
    """Return the hill of the slider in hand. An unbalanced α has none."""
    if alpha_panel.bound_of_alpha(context).imbalance != 0:
        return None
    analysis, n = context.analysis, alpha_panel.in_hand(context)
    start = alpha_panel.alpha_before_drag(context)
    if analysis.problem.imbalance(start) != 0:
        start = alpha_panel.alpha_of(context)
    if n == hills.ALL and not start.any():
        return None
    known = context.state.scratch.get(HILL)
    if not (known and known.n == n and known.start is start):
        known = context.state.scratch[HILL] = Hill(analysis, start, n)
    return known


def _spans(context: Context) -> tuple[Span, Span]:
    """Return the values in view, and the lengths of w. They hold still while they serve."""
    analysis, lower = context.analysis, alpha_panel.lower_bound(context)
    # Without an optimum, a bound is still at most Σ αₙ.
    scale = float(analysis.optimal_value or 2 * alpha_moves.slider_top(analysis))
    upper, length = 0.0, 0.0
    if context[WITH_LINE]:
        bound = line_panel.bound_of_line(context)
        upper, length = (
            2 * scale if bound.value == math.inf else bound.value,
            math.sqrt(2 * bound.half_norm2),
        )
    top = scale * next((each for each in TOPS if max(lower, upper) < 0.92 * each * scale), TOPS[-1])
    lowest = 0 if lower == -math.inf else lower
    bottom = scale * next((each for each in BOTTOMS if lowest >= each * scale), BOTTOMS[-1])
    best = math.sqrt(analysis.solution.certificate.norm2) if analysis.solution else 0
    shortest = 0 if analysis.problem.is_soft else min(0.6 * best, 0.9 * length)
    longest = max(min(1.05 * math.sqrt(2 * top), 2.2 * best), 1.1 * length) or 1
    key = f"spans {context[WITH_LINE]}"
    if known := context.state.scratch.get(key):
        (low, high), (short, long) = known
        serves = (
            low <= bottom
            and top <= high <= MOST_SPARE * top
            and short <= length <= long
            and low >= MOST_SPARE * bottom
        )
        if context.gesture or serves:
            return known
    spans = context.state.scratch[key] = (bottom, top), (shortest, longest)
    return spans


def _panels(context: Context) -> Panels:
    (width, height), (values, lengths) = context.sheet_size, _spans(context)
    n, left, top = alpha_panel.in_hand(context), MARGIN["left"], MARGIN["top"]
    reach = float(hills.width(context.analysis, alpha_panel.alpha_before_drag(context), n))
    wide, tall = width - left - MARGIN["right"], height - top - MARGIN["bottom"]
    if not context[WITH_LINE]:
        return Panels(Panel(left, top, wide, tall, (0, reach), values), None)
    return Panels(
        Panel(left, top, 0.38 * wide, tall, (0, reach), values),
        Panel(left + 0.66 * wide, top, 0.34 * wide, tall, lengths, values),
    )


def figure(context: Context, gap: Gap | None) -> Figure:
    sheet, layout = Sheet(context.sheet_size), _panels(context)
    optimum = context.analysis.optimal_value
    hill, curve = layout.hill, layout.curve
    sheet.axes(hill)
    level = hill.pixels(hill.x, optimum or 0)
    if curve:  # it stops short of the bar's names
        level[1, 0] += BAR + 2 * BESIDE
    if optimum is not None:
        sheet.line(level, INK, 1.5, "dash")
        if curve:
            sheet.line(curve.pixels(curve.x, optimum), INK, 1.5, "dash")
    lower = _draw_hill(sheet, hill, context)
    upper = _draw_curve(sheet, curve, context) if curve else None
    parts = (
        _draw_bar(sheet, layout, context, gap, lower, upper) if gap and upper is not None else {}
    )
    if optimum is not None:
        label = msg("optimum $%(equals)s$", equals=equals_decimal(optimum))
        sheet.label(level[0], label, INK, [(1, -1), (1, 1)], 4)
    value = equals_decimal(alpha_panel.lower_bound(context))
    label = msg("lower bound $%(equals)s$", equals=value)
    sheet.label(lower, label, DUAL, gap=12, short=about(alpha_panel.lower_bound(context)))
    if upper is not None:
        bound = line_panel.bound_of_line(context).value
        label = msg("upper bound $%(equals)s$", equals=equals_decimal(bound))
        sheet.label(upper, label, PRIMAL, ((-1, -1), *AROUND), 12, short=about(bound))
    return sheet.figure(points=parts)


def _draw_hill(sheet: Sheet, panel: Panel, context: Context) -> Array:
    """Return the pixel of the learner's bound."""
    n, hill, lower = (
        alpha_panel.in_hand(context),
        hill_of(context),
        alpha_panel.lower_bound(context),
    )
    sheet.label(
        (panel.left + panel.width / 2, sheet.size[1]), alpha_panel.name_of(n), DUAL, [(0, -1)], 2
    )
    title = msg(r"from your $\valpha$") if context[WITH_LINE] else msg("lower bound")
    sheet.label((panel.left, 0), title, DUAL, [(1, 1)], 1)
    if hill:
        ts, bounds = hill.curve
        sheet.layers.area(
            panel.pixels(np.r_[ts[0], ts, ts[-1]], np.r_[-np.inf, bounds, -np.inf]), DUAL_WASH
        )
        sheet.line(panel.curve(ts, bounds), DUAL)
    _draw_tries(
        sheet,
        panel,
        [(at[n], bound) for at, bound in tries.earlier(context, "lower") if n in at],
        DUAL,
    )
    pixel = panel.pixels(hills.position(alpha_panel.alpha_of(context), n), lower)
    sheet.dot(pixel, DUAL, _symbol(panel, lower), is_handle=hill is not None)
    return pixel


def _draw_curve(sheet: Sheet, panel: Panel, context: Context) -> Array:
    """Draw the primal's objective as only the length of w changes. Return the learner's pixel."""
    gesture, upper = context.gesture, line_panel.bound_of_line(context).value
    stretch = gesture.start if gesture and gesture.held == CURVE else line_panel.stretch_of(context)
    sheet.axes(panel, y=False)
    sheet.label((panel.left + panel.width / 2, sheet.size[1]), tex(r"\|\w\|"), PRIMAL, [(0, -1)], 2)
    sheet.label((panel.right, 0), msg("from your line"), PRIMAL, [(-1, 1)], 1)
    low, high = (end * stretch.length if stretch.length else math.inf for end in stretch.feasible)
    if not context.analysis.problem.is_soft:
        for span in ((0, low), (high, math.inf)):
            sheet.layers.area(panel.box(span, panel.y), FAULT_WASH)
        middle = panel.pixels((panel.x[0] + min(low, panel.x[1])) / 2, panel.y[0])
        sheet.label(middle, msg("infeasible"), FAULT, [(0, -1)], 4)
    if low < panel.x[1]:
        lengths = np.linspace(max(low, panel.x[0]), min(high, panel.x[1]), SAMPLES)
        best = (
            float(line_panel.best_stretch(context, stretch)) * stretch.length
        )  # it may be a corner
        lengths = np.union1d(lengths, np.clip(best, lengths[0], lengths[-1]))
        sheet.line(panel.curve(lengths, stretch.objective(lengths / stretch.length)), PRIMAL)
    _draw_tries(sheet, panel, list(tries.earlier(context, "upper")), PRIMAL)
    pixel = panel.pixels(math.sqrt(2 * line_panel.bound_of_line(context).half_norm2), upper)
    sheet.dot(pixel, PRIMAL, _symbol(panel, upper), is_handle=stretch.length > 0)
    return pixel


def _draw_tries(
    sheet: Sheet, panel: Panel, places: list[tuple[Number, Number]], colour: str
) -> None:
    pixels = panel.places(*np.array(places, dtype=float).reshape(-1, 2).T)
    sheet.layers.markers(pixels[np.isfinite(pixels[:, 0])], "circle", colour, 8, opacity=0.3)


def _symbol(panel: Panel, value: Number) -> str:
    return (
        "triangle-down" if value < panel.y[0] else "triangle-up" if value > panel.y[1] else "circle"
    )


def _draw_bar(
    sheet: Sheet, layout: Panels, context: Context, gap: Gap, lower: Array, upper: Array
) -> dict[str, list[float]]:
    """Stack the gap's parts from the lower bound up. Return the pixel of each point's part."""
    hill, y = layout.hill, context.state.points.y
    left = hill.right + BESIDE
    middle, right = left + BAR / 2, left + BAR
    parts = [
        (gap.of_w, FAINT, None),
        *((gap.of_points[n], PLUS_SOFT if y[n] > 0 else MINUS_SOFT, n) for n in gap.named),
        (gap.rest.sum(), MUTED, None),
    ]
    heights = float(alpha_panel.lower_bound(context)) + np.cumsum(
        [0, *(float(part[0]) for part in parts)]
    )
    edges, pixels = hill.pixels(0, heights)[:, 1], {}
    for colour in (FAINT, PLUS_SOFT, MINUS_SOFT, MUTED):  # each keeps its trace, for a drag to fill
        sheet.layers.area(np.array([(left, edges[0])]), colour)
    for (_, colour, n), bottom, top in zip(parts, edges, edges[1:], strict=False):
        sheet.layers.area(
            np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]),
            colour,
        )
        sheet.layers.line(np.array([(left, top), (right, top)]), PAPER, 1)
        if n is not None:
            pixels[str(n)] = [middle, (bottom + top) / 2]
            if bottom - top >= 15:
                sheet.label(pixels[str(n)], f"n={n + 1}", INK, [(0, 0)])
    sheet.line(np.vstack([lower, (right, edges[0])]), DUAL, 1)
    sheet.line(np.vstack([upper, (left, edges[-1])]), PRIMAL, 1)
    sheet.label(
        (middle, edges[-1]),
        msg("gap $%(equals)s$", equals=equals_decimal(gap.total)),
        INK,
        [(0, -1), *ABOVE],
        5,
    )
    names = (edges[0], edges[1], msg("dual-inner")), (edges[1], edges[-1], msg("slackness"))
    for bottom, top, name in names:
        if bottom - top >= 15 and layout.curve:
            fits = text_width(str(name)) < layout.curve.left - right - 4
            edge, way = (right, 1) if fits else (left, -1)
            sheet.label((edge, (bottom + top) / 2), name, INK, [(way, 0)], 4)
    return pixels


def grab(context: Context, event: Event) -> None:
    """A press anywhere in a panel brings that panel's dot there."""
    layout = _panels(context)
    if layout.curve and event.x > (layout.hill.right + BAR + layout.curve.left) / 2:
        stretch = line_panel.stretch_of(context)
        if stretch.length:
            context.take(CURVE, event).start = stretch
    elif event.x < layout.hill.right + SNAP and hill_of(context):
        context[IN_HAND] = alpha_panel.in_hand(context)
        alpha_panel.hold(context, HILL, event)
    move(context, event)


def move(context: Context, event: Event) -> None:
    layout, gesture = _panels(context), context.gesture
    if gesture and gesture.held == CURVE and layout.curve:
        stretch, (low, high) = gesture.start, layout.curve.x
        near = (high - low) * SNAP / layout.curve.width / stretch.length
        line_panel.stretch_to(context, stretch, layout.curve.x_at(event.x) / stretch.length, near)
    elif alpha_panel.is_held(context, HILL) and (hill := hill_of(context)):
        step = like(hill.start, hill.width) / 200
        value, near = layout.hill.x_at(event.x), layout.hill.x_at(layout.hill.left + SNAP)
        value = hill.top if abs(value - hill.top) < near else round(value / step) * step
        alpha_panel.set_alpha(context, hill.at(value))
