"""The learner's own α: its sliders, its marks on the board, and the events that move it."""

import numpy as np
from htpy import Element, Node, div, span

from dualsvm.arithmetic import Array, Number, array_like, like, rational
from dualsvm.core.bounds import LowerBound, bound_of
from dualsvm.errors import InputError
from dualsvm.figures.board import Board
from dualsvm.figures.style import MUTED, PRIMAL
from dualsvm.figures.views import TINY, draw_alpha, draw_w
from dualsvm.files.link import LARGEST_ALPHA
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds import alpha_moves, hill, paths
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, labelled, row, say, slider, switch
from dualsvm.live.views import Handler
from dualsvm.session.settings import IN_HAND, KEEP_BALANCE, SLIDERS, TICKS
from dualsvm.text.formulas import (
    Formula,
    about,
    decimal,
    in_full,
    indexed,
    number,
    tex,
)
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import typeable
from dualsvm.text.parsing import parse_number
from dualsvm.widgets import tries
from dualsvm.working.formulas import bound_value

MOST_SLIDERS = 6
NOT_BALANCED = msg(
    r"The two classes' multipliers have different sums, so $\valpha$ is not [[balanced]]. The "
    r"[[Lagrangian]] then keeps its term $-b\Balance$, and some $b$ makes that as low as you "
    r"like. So the bound is $-\infty$."
)


def alpha_of(context: Context) -> Array:
    """Return the learner's α just as it is: it may be 0, or not balanced."""
    analysis, alpha = context.analysis, context.state.alpha
    analysis.require_quick_lessons()
    if alpha is None:
        opening = context.view.opening_alpha
        return analysis.keep(opening, lambda: opening(analysis))
    return analysis.optimum if np.array_equal(alpha, _optimum_to_save(context)) else alpha


def _optimum_to_save(context: Context) -> Array:
    """The optimum can have thousands of digits. In a link, its nearest floats stand for it."""
    best = context.analysis.optimum
    if best.dtype == float or max(value.denominator for value in best) < 10**12:
        return best
    return array_like(best, best.astype(float))


def bound_of_alpha(context: Context) -> LowerBound:
    alpha, known = alpha_of(context), context.state.scratch.get("bound of α")
    if known is None or known[0] is not alpha:  # under a kernel it costs N², so once a move
        known = alpha, bound_of(context.analysis.problem, alpha)
        context.state.scratch["bound of α"] = known
    return known[1]


def lower_bound(context: Context) -> Number:
    return bound_value(bound_of_alpha(context))


def _as_a_try(context: Context) -> tuple[dict[int, Number], Number]:
    alpha = alpha_of(context)
    return {
        n: hill.position(alpha, n) for n in (hill.ALL, *points_with_sliders(context))
    }, lower_bound(context)


def set_alpha(context: Context, alpha: Array, remark: Message | None = None) -> None:
    context.state.scratch["remark"] = remark
    if not np.array_equal(alpha, alpha_of(context)):
        tries.remember(context, "lower", lambda: _as_a_try(context))
        is_optimum = alpha_moves.is_optimum(context.analysis, alpha)
        context.state.alpha = _optimum_to_save(context) if is_optimum else alpha


def alpha_before_drag(context: Context) -> Array:
    """Return α as the drag in hand found it, so that passing through 0 loses no proportions."""
    gesture = context.gesture
    is_of_alpha = gesture is not None and str(gesture.held).startswith("α")
    return gesture.start if gesture and is_of_alpha else alpha_of(context)


def hold(context: Context, thing: str, event: Event, position: Array | None = None) -> Array:
    """Start or go on with a drag that moves α. Return α as it was at the start."""
    if not is_held(context, thing):
        start = alpha_of(context)
        context.take(f"α {thing}", event, position).start = start
    return alpha_before_drag(context)


def is_held(context: Context, thing: str) -> bool:
    return context.gesture is not None and context.gesture.held == f"α {thing}"


def name_of(n: int) -> Formula:
    return tex(r"\sum_n \alpha_n") if n == hill.ALL else indexed(r"\alpha", n)


def points_with_sliders(context: Context) -> list[int]:
    count = len(context.state.points)
    if count <= MOST_SLIDERS:
        return list(range(count))
    if SLIDERS not in context:
        heaviest = np.argsort(-alpha_of(context).astype(float), kind="stable")[:4]
        if context.state.awaited:  # the heaviest are not known yet
            return sorted(heaviest.tolist())
        context[SLIDERS] = tuple(sorted(heaviest.tolist()))
    return [n for n in context[SLIDERS] if n < count][:MOST_SLIDERS]


def _has_slider_for_all(context: Context) -> bool:
    return len(context.state.points) > MOST_SLIDERS and bool(alpha_before_drag(context).any())


def in_hand(context: Context) -> int:
    """Return the slider that the learner touched last. In a crowd, one αₙ alone changes little."""
    shown, alpha = points_with_sliders(context) or [0], alpha_of(context)
    n, can_be_all = context.get(IN_HAND, None), _has_slider_for_all(context)
    if n is not None and (n in shown or (n == hill.ALL and can_be_all)):
        return n
    is_crowd = can_be_all and np.count_nonzero(alpha) > MOST_SLIDERS
    return hill.ALL if is_crowd else max(shown, key=lambda n: alpha[n])


def draw(context: Context) -> Node:
    """Draw a slider and a box for each αₙ, and the buttons that move α."""
    alpha, top = alpha_of(context), alpha_moves.slider_top(context.analysis)
    return [
        div[[_alpha_row(context, n, alpha[n], top) for n in points_with_sliders(context)]],
        div[_row_for_all(context, alpha.sum()) if _has_slider_for_all(context) else None],
        point_picker(context),
        _buttons(context),
    ]


def _row(context: Context, n: int) -> Element:
    """Its hill is shown when the focus comes into it."""
    classes = {"alpha": True, "in-hand": n == in_hand(context)}
    return div(
        class_=classes,
        data_points=None if n == hill.ALL else n,
        data_on_focus="in-hand",
        data_name=n,
    )


def _row_for_all(context: Context, total: Number) -> Node:
    tick, label = (
        float(min(total / hill.reach(context.analysis, hill.ALL), 1) * TICKS[-1]),
        msg(r"Scale all of $\valpha$"),
    )
    control = slider("scale-alpha", "", tick, TICKS, label, decimal(total))
    return _row(context, hill.ALL)[
        span[name_of(hill.ALL)], control, span(".reading")[decimal(total)]
    ]


def _alpha_row(context: Context, n: int, value: Number, top: Number) -> Node:
    name, is_circle = name_of(n), context.state.points.y[n] > 0
    tick, label = float(min(value / top, 1) * TICKS[-1]), msg("Slider for %(name)s", name=name)
    return _row(context, n)[
        span[span(".plus")["○"] if is_circle else span(".minus")["×"], " ", name],
        slider("slide-alpha", n, tick, TICKS, label, decimal(value)),
        entry("type-alpha", n, typeable(value), name),
    ]


def point_picker(context: Context) -> Node:
    if len(context.state.points) <= MOST_SLIDERS:
        return None
    box = entry("pick-point", "", "", msg("Number of a point"), inputmode="numeric")
    return div(".small.point-picker")[
        labelled(msg("For another point, click it or type its number:"), box)
    ]


def balance_button() -> Node:
    return action(msg(r"Balance $\valpha$"), "balance", class_="main")


def _buttons(context: Context) -> Node:
    analysis, alpha = context.analysis, alpha_of(context)
    is_optimum = alpha_moves.is_optimum(analysis, alpha)
    step = action(msg("Best next step"), "best-step", disabled=is_optimum)
    jump = action(
        msg(r"Jump to the best $\valpha$"),
        "best-alpha",
        disabled=is_optimum or analysis.solution is None,
    )
    keep = switch(
        msg(r"Keep $\valpha$ balanced"), "toggle", context[KEEP_BALANCE], KEEP_BALANCE.name
    )
    return [
        row(balance_button() if analysis.problem.imbalance(alpha) != 0 else step, jump, keep),
        say(context.state.scratch.get("remark"), "small"),
    ]


def draw_on_board(context: Context, board: Board, band: bool = True) -> Message:
    """Draw α and, unless told not to, the band of w(α). Return the board's caption."""
    analysis, alpha = context.analysis, alpha_of(context)
    if len(alpha) > MOST_SLIDERS:
        board.mark(np.array(points_with_sliders(context), dtype=int), "circle-open", MUTED, 34, 1.5)
    bound = bound_of_alpha(context)
    has_band = (
        band and bound.imbalance == 0 and bound.plane.norm2 > 0 and not board.projection.projected
    )
    plane = alpha_moves.plane_of(analysis, alpha) if has_band else None
    if plane:
        board.boundary(plane)
    draw_alpha(board, alpha.astype(float))  # in decimals, as the sliders have it
    if plane is None:
        return msg(r"A larger point has a larger $\alpha_n$")
    camera = board.camera
    if analysis.problem.is_linear and camera.equal_scales and camera.size[0] > TINY:
        draw_w(board, np.append(np.asarray(plane.rounded.w), 0)[:2], tex(r"\w"), PRIMAL)
    return msg(r"The band of the $\w$ that your $\valpha$ gives")


def about_b(analysis: Analysis, alpha: Array) -> Message:
    """Say where the b of a band that is drawn for α comes from."""
    if alpha_moves.is_optimum(analysis, alpha):
        return msg(r"This $\valpha$ is optimal, so step 7 of the derivation gives its band a $b$.")
    return msg(
        r"$\valpha$ gives the band its direction and width, but no $b$. It is drawn halfway "
        r"between the two classes' means, in which each point counts by its $\alpha_n$."
    )


def _slid_to(event: Event, top: Number) -> Number:
    return top * min(max(event.tick, 0), TICKS[-1]) / TICKS[-1]


def _slide(context: Context, event: Event) -> None:
    analysis, n = context.analysis, event.index(len(context.state.points))
    value = _slid_to(event, alpha_moves.slider_top(analysis))
    move = alpha_moves.with_entry_balanced if context[KEEP_BALANCE] else alpha_moves.with_entry
    context[IN_HAND] = n
    set_alpha(context, move(analysis, hold(context, str(n), event), n, value))


def _scale(context: Context, event: Event) -> None:
    analysis, start = context.analysis, hold(context, "all", event)
    if start.any():
        total = _slid_to(event, hill.reach(analysis, hill.ALL))
        factor = min(like(start, total) / start.sum(), analysis.problem.C / start.max())
        scaled = np.minimum(start * factor, analysis.problem.C)
        context[IN_HAND] = hill.ALL
        set_alpha(
            context,
            scaled
            if analysis.problem.imbalance(start)
            else alpha_moves.shortened(analysis, scaled),
        )


def _focus(context: Context, event: Event) -> None:
    context[IN_HAND] = IN_HAND.parse(event.name)


def _type(context: Context, event: Event) -> None:
    n, C = event.index(len(context.state.points)), context.state.model.C
    name, value = name_of(n), parse_number(event.value)
    if value < 0:
        raise InputError(
            msg("%(name)s must be 0 or more: a negative multiplier gives no bound.", name=name)
        )
    if C and value > C:
        raise InputError(msg("%(name)s must be at most $C = %(C)s$.", name=name, C=in_full(C)))
    if value and not 1 / LARGEST_ALPHA <= value <= LARGEST_ALPHA:
        low, high = number(1 / LARGEST_ALPHA), number(LARGEST_ALPHA)
        raise InputError(
            msg("%(name)s must be 0, or from %(low)s to %(high)s.", name=name, low=low, high=high)
        )
    typed = alpha_moves.with_entry(context.analysis, alpha_of(context), n, rational(value))
    alpha = alpha_moves.evened(context.analysis, typed, n)
    evened = msg(r"The numbers balanced only up to rounding, so we made the balance exact.")
    context[IN_HAND] = n
    set_alpha(context, alpha, None if np.array_equal(alpha, typed) else evened)


def _give_slider(context: Context, n: int | None) -> None:
    shown = points_with_sliders(context)
    if n is not None and n not in shown:
        context[SLIDERS] = (*shown[1 - MOST_SLIDERS :], n)
    if n is not None:
        context[IN_HAND] = n


def point_number(context: Context, event: Event) -> int:
    """Read a typed number of a point, and return its index."""
    count, typed = len(context.state.points), parse_number(event.value)
    if typed.denominator != 1 or not 1 <= typed <= count:
        raise InputError(msg("The points are numbered from 1 to %(count)s.", count=count))
    return int(typed) - 1


def pick_on_board(context: Context, event: Event) -> None:
    _give_slider(context, context.nearest(event))


def _balance(context: Context, _: Event) -> None:
    set_alpha(context, alpha_moves.balanced(context.analysis, alpha_of(context)))


def _best_step(context: Context, _: Event) -> None:
    analysis, alpha = context.analysis, alpha_of(context)
    if analysis.problem.imbalance(alpha) != 0 or alpha_moves.is_optimum(analysis, alpha):
        return
    step = paths.best_step(analysis, alpha)
    if step.pair is None:
        remark = msg(
            r"Moving two at a time would now gain little or nothing, so this last step moved all "
            r"of $\valpha$ to the optimum."
        )
    else:
        n, m = sorted(step.pair)
        remark = msg(
            "This step moved %(first)s and %(second)s, and raised the bound by %(gain)s.",
            first=name_of(n),
            second=name_of(m),
            gain=about(step.gain),
        )
        for each in (n, m, n):  # the second may have pushed the first out
            _give_slider(context, each)
    set_alpha(context, step.alpha, remark)


def _best(context: Context, _: Event) -> None:
    context.analysis.require_solution()
    set_alpha(context, context.analysis.optimum)


HANDLERS: dict[str, Handler] = {
    "down": pick_on_board,
    "pick-point": lambda context, event: _give_slider(context, point_number(context, event)),
    "slide-alpha": _slide,
    "scale-alpha": _scale,
    "in-hand": _focus,
    "type-alpha": _type,
    "balance": _balance,
    "best-step": _best_step,
    "best-alpha": _best,
}
