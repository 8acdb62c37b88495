"""The chart of the bounds: α's hill, the primal's curve above it, and the gap between them."""

import math
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, like
from dualsvm.figures.labels import text_width
from dualsvm.figures.sheet import ABOVE, AROUND, Panel, Sheet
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
from dualsvm.lessons.bounds import alpha_moves, paths
from dualsvm.lessons.bounds.gap import Gap
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.session.settings import IN_HAND, WITH_LINE
from dualsvm.text.formulas import about, equals_decimal, tex
from dualsvm.text.messages import msg
from dualsvm.widgets import alpha_panel, line_panel, tries

SAMPLES = 121
MARGIN = {"left": 50, "top": 24, "right": 10, "bottom": 42}
BAR, BESIDE = 30, 8  # pixels across the bar, and between it and the hill
SNAP = 5  # pixels within which a dot jumps to the best place
# The values in view, as multiples of the optimum. Few steps, so that the frame seldom moves.
TOPS, BOTTOMS = (1.3, 1.8, 2.7, 5, 10), (-0.1, -1, -3)
HILL, CURVE = "hill", "curve"  # what a drag holds


@dataclass(frozen=True)
class Layout:
    hill: Panel
    curve: Panel | None


def _hill(context: Context) -> paths.Path | None:
    """Return the path of the αₙ in hand, which is that of its slider."""
    analysis, n, alpha = (
        context.analysis,
        alpha_panel.in_hand(context),
        alpha_panel.alpha_of(context),
    )
    if alpha_panel.bound_of_alpha(context).imbalance != 0:
        return None
    start, known = alpha_panel.alpha_before_drag(context), context.state.scratch.get(HILL)
    if known and known[0] == n and known[1].start is start:
        path = known[1]
    else:
        path = paths.along_one(
            analysis, start if analysis.problem.imbalance(start) == 0 else alpha, n
        )
        context.state.scratch[HILL] = n, path
    is_on_it = path.ends[0] <= alpha[n] <= path.ends[1]
    return path if is_on_it else paths.along_one(analysis, alpha, n)


def _layout(context: Context) -> Layout:
    if context.gesture and context.gesture.held == CURVE:  # the frame holds still under the hand
        return context.gesture.start[1]
    analysis, (width, height), lower = (
        context.analysis,
        context.sheet_size,
        alpha_panel.lower_bound(context),
    )
    reach = float(
        max(
            alpha_moves.slider_top(analysis),
            alpha_panel.alpha_before_drag(context)[alpha_panel.in_hand(context)],
        )
    )
    scale = float(analysis.optimal_value or 2 * reach)  # without an optimum, a bound is at most 2s
    highest = max(lower, line_panel.bound_of_line(context).value if context[WITH_LINE] else 0)
    highest = 2 * scale if highest == math.inf else highest
    top = next((each for each in TOPS if highest < 0.92 * each * scale), TOPS[-1])
    bottom = next(
        (each for each in BOTTOMS if lower >= each * scale or lower == -math.inf), BOTTOMS[-1]
    )
    left, values = MARGIN["left"], (bottom * scale, top * scale)
    wide, tall = width - left - MARGIN["right"], height - MARGIN["top"] - MARGIN["bottom"]
    if not context[WITH_LINE]:
        return Layout(Panel(left, MARGIN["top"], wide, tall, (0, reach), values), None)
    length = math.sqrt(2 * line_panel.bound_of_line(context).half_norm2)
    shortest = 0 if analysis.problem.is_soft else min(math.sqrt(2 * scale) * 0.6, 0.9 * length)
    lengths = shortest, max(1.05 * math.sqrt(2 * values[1]), 1.05 * length)
    return Layout(
        Panel(left, MARGIN["top"], 0.38 * wide, tall, (0, reach), values),
        Panel(left + 0.66 * wide, MARGIN["top"], 0.34 * wide, tall, lengths, values),
    )


def figure(context: Context, gap: Gap | None) -> Figure:
    sheet, layout, optimum = (
        Sheet(context.sheet_size),
        _layout(context),
        context.analysis.optimal_value,
    )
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
    n, path, lower = alpha_panel.in_hand(context), _hill(context), alpha_panel.lower_bound(context)
    sheet.label(
        (panel.left + panel.width / 2, sheet.size[1]), alpha_panel.name_of(n), DUAL, [(0, -1)], 2
    )
    title = msg(r"from your $\valpha$") if context[WITH_LINE] else msg("lower bound")
    sheet.label((panel.left, 0), title, DUAL, [(1, 1)], 1)
    if path:
        ts = np.linspace(float(path.ends[0]), min(float(path.ends[1]), panel.x[1]), SAMPLES)
        bounds = path.bounds(ts)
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
    pixel = panel.pixels(alpha_panel.alpha_of(context)[n], lower)
    sheet.dot(pixel, DUAL, _symbol(panel, lower), is_handle=path is not None)
    return pixel


def _draw_curve(sheet: Sheet, panel: Panel, context: Context) -> Array:
    """Draw the primal's objective as only the length of w changes. Return the learner's pixel."""
    gesture, upper = context.gesture, line_panel.bound_of_line(context).value
    stretch = (
        gesture.start[0] if gesture and gesture.held == CURVE else line_panel.stretch_of(context)
    )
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
        lengths = np.linspace(max(low, panel.x[0]), min(high, panel.x[1]), SAMPLES // 2)
        sheet.line(panel.curve(lengths, stretch.objective(lengths / stretch.length)), PRIMAL)
    _draw_tries(sheet, panel, list(tries.earlier(context, "upper")), PRIMAL)
    pixel = panel.pixels(math.sqrt(2 * line_panel.bound_of_line(context).half_norm2), upper)
    sheet.dot(pixel, PRIMAL, _symbol(panel, upper), is_handle=stretch.length > 0)
    return pixel


def _draw_tries(
    sheet: Sheet, panel: Panel, places: list[tuple[Number, Number]], colour: str
) -> None:
    pixels = panel.curve(*np.array(places, dtype=float).reshape(-1, 2).T)
    sheet.layers.markers(pixels[np.isfinite(pixels[:, 0])], "circle", colour, 8, opacity=0.3)


def _symbol(panel: Panel, value: Number) -> str:
    return (
        "triangle-down" if value < panel.y[0] else "triangle-up" if value > panel.y[1] else "circle"
    )


def _draw_bar(
    sheet: Sheet, layout: Layout, context: Context, gap: Gap, lower: Array, upper: Array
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
                sheet.label(pixels[str(n)], str(n + 1), INK, [(0, 0)])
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
        if (
            bottom - top >= 15
            and layout.curve
            and text_width(str(name)) < layout.curve.left - right - 4
        ):
            sheet.label((right, (bottom + top) / 2), name, INK, [(1, 0)], 4)
    return pixels


def grab(context: Context, event: Event) -> None:
    """A press anywhere in a panel brings that panel's dot there."""
    layout = _layout(context)
    if layout.curve and event.x > (layout.hill.right + BAR + layout.curve.left) / 2:
        stretch = line_panel.stretch_of(context)
        if stretch.length:
            context.take(CURVE, event).start = stretch, layout
    elif event.x < layout.hill.right + SNAP and _hill(context):
        context[IN_HAND] = alpha_panel.in_hand(context)
        alpha_panel.hold(context, HILL, event)
    move(context, event)


def move(context: Context, event: Event) -> None:
    layout, gesture = _layout(context), context.gesture
    if gesture and gesture.held == CURVE and layout.curve:
        stretch, (low, high) = gesture.start[0], layout.curve.x
        near = (high - low) * SNAP / layout.curve.width / stretch.length
        line_panel.stretch_to(context, stretch, layout.curve.x_at(event.x) / stretch.length, near)
    elif alpha_panel.is_held(context, HILL) and (path := _hill(context)):
        step = like(path.start, layout.hill.x[1]) / 200
        value, near = layout.hill.x_at(event.x), layout.hill.x_at(layout.hill.left + SNAP)
        is_at_top = path.peak is not None and abs(value - path.peak) < near
        alpha_panel.set_alpha(
            context,
            path.at(
                path.peak if path.peak is not None and is_at_top else round(value / step) * step
            ),
        )
