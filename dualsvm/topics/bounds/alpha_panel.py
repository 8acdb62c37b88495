"""The learner's own α: its sliders, its board, and the events that move it."""

import numpy as np
from htpy import Node, div, span

from dualsvm.arithmetic import Array, Number, array_like
from dualsvm.core.bounds import bound_of
from dualsvm.core.model import Model
from dualsvm.errors import InputError
from dualsvm.figures.board import Board
from dualsvm.figures.style import DUAL, MUTED
from dualsvm.figures.views import draw_alpha, draw_w
from dualsvm.files.link import LARGEST_ALPHA
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, labelled, row, say, slider, switch
from dualsvm.live.scene import Context, Handler
from dualsvm.session.board_state import MOST_REMEMBERED
from dualsvm.session.examples import LECTURE_ALPHAS, is_lecture
from dualsvm.text.numbers import equals, show, spell, typeable, vector
from dualsvm.text.parsing import parse_number
from dualsvm.topics.bounds import alpha_moves
from dualsvm.working.formulas import bound_value, indexed

TICKS = 40
MOST_SLIDERS = 6


def alpha_of(context: Context) -> Array:
    analysis, alpha = context.analysis, context.tinkering.alpha
    analysis.require_quick_lessons()
    if alpha is None:
        return analysis.keep("opening α", lambda: alpha_moves.opening_alpha(analysis))
    return alpha


def bounds_tried(context: Context) -> list[Number]:
    """Return each bound so far, with the present one last."""
    now = bound_value(bound_of(context.analysis.problem, alpha_of(context)))
    return [*context.tinkering.lower_bounds, now]


def set_alpha(context: Context, alpha: Array, remark: str = "") -> None:
    """Take a new α. A whole drag counts as one try."""
    tinkering = context.tinkering
    if np.array_equal(alpha, alpha_of(context)):
        tinkering.remark = remark
        return
    if not context.workspace.held_edits:
        tinkering.lower_bounds = bounds_tried(context)[-MOST_REMEMBERED:]
    context.workspace.held_edits = context.in_gesture
    tinkering.alpha, tinkering.remark = alpha, remark


def start_of_slide(context: Context) -> Array:
    """Return α as the slider found it, so that passing through 0 loses no proportions."""
    if context.tinkering.before_slide is not None:
        return context.tinkering.before_slide
    context.workspace.held, context.workspace.held_edits = "slider", False
    context.tinkering.before_slide = alpha_of(context)
    return context.tinkering.before_slide


def resting_alpha(context: Context) -> Array:
    """Return α as it was before the slider in hand moved it. Ranges are taken from this."""
    before = context.tinkering.before_slide
    return alpha_of(context) if before is None else before


def slider_step(context: Context) -> Number:
    return alpha_moves.slider_top(context.analysis, resting_alpha(context)) / TICKS


def picked(context: Context) -> list[int]:
    count = len(context.sheet.points)
    if count <= MOST_SLIDERS:
        return list(range(count))
    if context.tinkering.picked is None:
        heaviest = np.argsort(-alpha_of(context).astype(float), kind="stable")[:4]
        context.tinkering.picked = sorted(heaviest.tolist())
    return context.tinkering.picked


def draw(context: Context) -> Node:
    analysis, alpha, step = context.analysis, alpha_of(context), slider_step(context)
    is_unbalanced = analysis.problem.imbalance(alpha) != 0
    picker = labelled(
        "Click a point for its slider, or type",
        entry("pick", "", "", "Number of a point", placeholder="n"),
    )
    return [
        div(".phone-only.dual")[f"lower bound {equals(bounds_tried(context)[-1])}"],
        div[[_alpha_row(context, n, alpha[n], step) for n in picked(context)]],
        div(".small")[picker if len(alpha) > MOST_SLIDERS else None],
        row(switch("Keep α balanced", "keep-balance", context.workspace.keep_balance)),
        row(
            action("Balance α", "balance", class_="main")
            if is_unbalanced
            else action("Best next step", "best-step"),
            action("Jump to the best α", "optimum", disabled=analysis.solution is None),
        ),
        say(context.tinkering.remark, "small"),
    ]


def _alpha_row(context: Context, n: int, value: Number, step: Number) -> Node:
    name, is_plus = indexed("α", n), context.sheet.points.y[n] > 0
    return div(".alpha")[
        span[span(".plus" if is_plus else ".minus")["○" if is_plus else "×"], f" {name}"],
        slider("slide", n, float(value / step), range(TICKS + 1), f"{name} slider", show(value)),
        entry("type", n, typeable(value), name),
    ]


def lecture_choices(context: Context) -> Node:
    if not is_lecture(context.sheet.points) or context.sheet.model != Model():
        return None
    buttons = [action(vector(alpha), "lecture", at) for at, alpha in enumerate(LECTURE_ALPHAS)]
    return row(span(".small")["The lecture tries α ="], *buttons)


def draw_on_board(context: Context, board: Board, band: bool = True) -> str:
    """Draw α and w(α). Return the caption."""
    analysis, alpha = context.analysis, alpha_of(context)
    if len(alpha) > MOST_SLIDERS:
        board.mark(np.array(picked(context), dtype=int), "circle-open", MUTED, 34, 1.5)
    plane = alpha_moves.plane_of(analysis, alpha)
    if band and plane.norm2 > 0:
        board.boundary(plane)
    draw_alpha(board, alpha)
    if board.projection.projected:
        return "A projection along the best w. It cannot show the band of another w."
    if band and board.projection.flat:
        draw_w(board, np.append(np.asarray(plane.rounded.w), 0)[:2], "w(α)", DUAL)
    return (
        "The band of w(α) = Σ αₙyₙxₙ"
        if board.projection.flat
        else "The band of w(α), which lives in z"
    )


def _slide(context: Context, event: Event) -> None:
    problem, start = context.analysis.problem, start_of_slide(context)
    n, value = event.index(problem.N), min(max(event.tick, 0), TICKS) * slider_step(context)
    if context.workspace.keep_balance:
        set_alpha(context, alpha_moves.with_entry_balanced(problem, start, n, value))
    else:
        set_alpha(context, alpha_moves.with_entry(start, n, value))


def _type(context: Context, event: Event) -> None:
    n, value, C = (
        event.index(len(context.sheet.points)),
        parse_number(event.value),
        context.sheet.model.C,
    )
    if value < 0:
        raise InputError(f"{indexed('α', n)} must be 0 or more: a negative α gives no bound.")
    if value > (C or LARGEST_ALPHA):
        raise InputError(
            f"{indexed('α', n)} must be at most {f'C = {spell(C)}' if C else '1e110'}."
        )
    set_alpha(context, alpha_moves.with_entry(alpha_of(context), n, value))


def _pick(context: Context, n: int | None) -> None:
    if n is not None and len(context.sheet.points) > MOST_SLIDERS:
        others = [m for m in picked(context) if m != n]
        is_new = n not in picked(context)
        context.tinkering.picked = [*others[1 - MOST_SLIDERS :], n] if is_new else others


def point_number(context: Context, event: Event) -> int:
    count, number = len(context.sheet.points), parse_number(event.value)
    if number.denominator != 1 or not 1 <= number <= count:
        raise InputError(f"The points are numbered from 1 to {count:,}.")
    return int(number) - 1


def pick_on_board(context: Context, event: Event) -> None:
    _pick(context, context.nearest(event))


def _best_step(context: Context, _: Event) -> None:
    analysis = context.analysis
    alpha = alpha_moves.balanced(analysis.problem, alpha_of(context))
    found = alpha_moves.best_pair(analysis, alpha)
    if found is None:
        set_alpha(context, alpha, "No pair can raise the bound by a billionth: this is the top.")
        return
    n, m, moved = found
    gain = (
        bound_of(analysis.problem, moved).exact_value
        - bound_of(analysis.problem, alpha).exact_value
    )
    names = " and ".join(indexed("α", at) for at in sorted((n, m)))
    set_alpha(context, moved, f"Moving {names} gained most: gain {equals(gain)}.")
    for at in (n, m):
        if at not in picked(context):
            _pick(context, at)


def _optimum(context: Context, _: Event) -> None:
    context.analysis.require_solution()
    set_alpha(context, context.analysis.optimum)


def _lecture(context: Context, event: Event) -> None:
    if lecture_choices(context):
        chosen = LECTURE_ALPHAS[event.index(len(LECTURE_ALPHAS))]
        set_alpha(context, array_like(context.analysis.problem.X, chosen))


def _keep_balance(context: Context, _: Event) -> None:
    context.workspace.keep_balance ^= True


HANDLERS: dict[str, Handler] = {
    "down": pick_on_board,
    "pick": lambda context, event: _pick(context, point_number(context, event)),
    "slide": _slide,
    "type": _type,
    "keep-balance": _keep_balance,
    "balance": lambda context, _: set_alpha(
        context, alpha_moves.balanced(context.analysis.problem, alpha_of(context))
    ),
    "best-step": _best_step,
    "optimum": _optimum,
    "lecture": _lecture,
}
