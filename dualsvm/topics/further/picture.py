"""A variant's answer for the learner's points, on the board and in numbers, beside the standard."""

import numpy as np
from htpy import Node, span

from dualsvm.arithmetic import Array, Number, is_exact
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.figures.board import MOST_NOTES, Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.solved import Solved
from dualsvm.figures.style import BAND, INK, MUTED, PRIMAL
from dualsvm.figures.views import NARROW, draw_alpha, draw_faults
from dualsvm.lessons.variants.answer import (
    CIRCLES,
    NUDGE,
    Answer,
    Dials,
    rate_of_rise,
    solve_variant,
    standard_of,
)
from dualsvm.lessons.variants.model import Variant
from dualsvm.lessons.variants.surfaces import plane_of, sphere_of
from dualsvm.live.context import Context
from dualsvm.live.markup import Words, formulas, say
from dualsvm.text.formulas import (
    Formula,
    about,
    equals,
    equals_decimal,
    equals_vector,
    indexed,
    number,
    tex,
)
from dualsvm.text.messages import Message, msg, paragraph, plural
from dualsvm.text.numbers import digits_apart, is_short
from dualsvm.text.standard import standard
from dualsvm.topics.further.steps import pair
from dualsvm.widgets import failure

MOST_LISTED = 6


def draw(context: Context, variant: Variant, dials: Dials) -> Node:
    try:
        answer = solve_variant(variant, context.analysis, dials)
    except DualSvmError as error:
        return _no_answer(context, variant, error)
    board, of_standard = _new_board(context, variant, answer), list[Words]()
    _draw_answer(board, variant, answer, dials)
    try:
        hard = standard_of(context.analysis)
        plane, value = hard.plane, hard.certificate.primal_value
        of_standard += _facts(board, Variant.unknowns, plane.w, plane.b, hard.multipliers)
        of_standard.append(standard(r"\Objective") + equals(value))
        if not board.projection.projected:
            board.line(plane, MUTED, "dash")
            board.corner(msg("Dashed: the standard SVM"))
    except DualSvmError as error:
        of_standard.append(_outcome(error))
    solved = {"n": len(answer.alpha), "w": list(map(float, answer.w)), "b": float(answer.b)}
    solved["support"] = np.flatnonzero(answer.alpha).tolist()
    # Two floats that are proved to agree could still round to either side of a tie.
    met = answer.dual_value if is_exact(answer.alpha) else answer.primal_value
    caption = [
        span(".primal")[msg("Primal minimum %(value)s", value=equals(answer.primal_value))],
        span(".dual")[msg("Dual maximum %(value)s", value=equals(met))],
    ]
    changed = _facts(board, variant.unknowns, answer.w, answer.b, answer.alpha)
    for name, values in {r"\vxi": answer.slack, r"\mathbf{s}": answer.room}.items():
        changed += [name + _entries(board, values)] if 0 < len(values) <= MOST_LISTED else []
    negated = msg(
        "Here the primal is an SVM's dual QP, so its minimum is that SVM's optimum, negated."
    )
    return [
        context.board(board.figure(solved=solved), caption),
        pair(formulas(of_standard), formulas(changed)),
        say(_price(context, variant, answer, dials) if "rho" in variant.dials else None),
        say(negated if variant.kind == "dual" else None),
        _remarks(context, answer),
    ]


def _new_board(context: Context, variant: Variant, answer: Answer | None = None) -> Board:
    """Return a board without the answer of the learner's own model, unless it is a projection."""
    state = context.state
    if state.points.d > 2:
        return context.new_board()
    unsolved = Solved(state.points, state.model.kernel)
    if state.viewpoint is None and unsolved.projection.flat:
        seen = [unsolved.projection.positions, np.zeros((int(variant.kind == "no bias"), 2))]
        if answer and variant.kind == "ball":
            seen += [_position(answer.w) + side * float(answer.b) ** 0.5 for side in (-1, 1)]
        state.viewpoint = Camera.fitted(np.vstack(seen))
    held = context.gesture and context.gesture.held
    return Board(unsolved, context.camera, held if isinstance(held, int) else None)


def _position(z: Array) -> Array:
    return np.append(z, 0)[:2].astype(float)


def _draw_answer(board: Board, variant: Variant, answer: Answer, dials: Dials) -> None:
    kernel, y = board.solved.kernel, board.solved.points.y
    look = (22, 1) if np.count_nonzero(answer.alpha) > MOST_NOTES else (28, 2)
    board.mark(np.flatnonzero(answer.is_bounded), "square", BAND, *look)
    board.mark(np.flatnonzero((answer.alpha > 0) & ~answer.is_bounded), "square-open", INK, *look)
    draw_alpha(board, answer.alpha)
    if board.projection.projected:
        board.corner(msg("Only the points are drawn"))
    elif variant.kind == "ball":
        board.line(sphere_of(kernel, answer.w, answer.b), INK)
        if board.projection.flat:
            board.mark_position(_position(answer.w), "cross", PRIMAL, tex(r"\mathbf{c}"))
    elif not answer.w.any():
        board.corner(msg(r"$\w = \zero$, so there is no boundary"))
    else:
        board.boundary(plane_of(kernel, answer.w, answer.b))
        if dials.rho != 1:
            score = int(y[dials.asked(y)][0]) * dials.rho
            board.line(plane_of(kernel, answer.w, float(answer.b) - score), PRIMAL, "dot")
            board.equation(r"\w\T\z + b" + equals(score), PRIMAL)


def _outcome(error: DualSvmError) -> Message:
    return msg("No solution") if isinstance(error, NotSeparable) else msg("Not solved")


def _no_answer(context: Context, variant: Variant, error: DualSvmError) -> Node:
    board = _new_board(context, variant)
    board.points()
    way_out = failure.example_button(msg("Use the lecture's four points"), "lecture")
    why = [say(error.message, "info"), way_out]
    if isinstance(error, NotSeparable):
        draw_faults(board, np.flatnonzero(error.witness))
        unbounded = msg(
            r"So no hyperplane meets every constraint. The problem in $\valpha$ has no optimum "
            r"either: $\alpha_n$ can grow for ever on the marked points while $\w$ stays $\zero$. "
            "Try moving a marked point."
        )
        why = [say(paragraph(error.message, unbounded), "bad")]
    figure = board.figure(solved={"n": len(board.positions), "w": None, "b": None})
    return [context.board(figure, span(".fault")[_outcome(error)]), why]


def _entries(board: Board, values: Array) -> Formula:
    has_room = board.camera.size[0] > NARROW or all(map(is_short, values))
    return equals_vector(values, MOST_LISTED if has_room else MOST_LISTED // 2)


def _facts(
    board: Board, names: tuple[str, ...], w: Array | None, b: Number, alpha: Array
) -> list[Words]:
    assert w is not None  # z is formed
    many = plural(
        "%(count)s support vector of %(N)s",
        "%(count)s support vectors of %(N)s",
        int(np.count_nonzero(alpha)),
        N=len(alpha),
    )
    values = zip(names, (_entries(board, w), equals(b)), strict=False)
    last = r"\valpha" + _entries(board, alpha) if len(alpha) <= MOST_LISTED else many
    return [*(name + value for name, value in values), last]


def _price(context: Context, variant: Variant, answer: Answer, dials: Dials) -> Message | None:
    """Set α beside the rate at which the optimum rises, which another solve measures."""
    if (rise := rate_of_rise(variant, context.analysis, dials, answer)) is None:
        return None
    price = about(answer.alpha[dials.asked(context.state.points.y)].sum())
    named = msg(r"The price of $\rho$ is the sum of the circles' $\alpha_n$: $%(sum)s$.", sum=price)
    if dials.whose != CIRCLES:
        alpha = indexed(r"\alpha", dials.whose) + equals_decimal(answer.alpha[dials.whose])
        named = msg(r"The price of $\rho$ is $%(alpha)s$.", alpha=alpha)
        if not answer.alpha_unique:
            named = msg(
                r"The price of $\rho$ is the largest %(name)s of any optimal $\valpha$.",
                name=indexed(r"\alpha", dials.whose),
            )
    rate = msg(
        r"Add $%(nudge)s$ to $\rho$, and the optimum rises at a rate $%(rate)s$.",
        nudge=float(NUDGE),
        rate=equals_decimal(rise),
    )
    return paragraph(named, rate)


def _remarks(context: Context, answer: Answer) -> Node:
    low, high = (number(end, digits_apart(*answer.b_range)) for end in answer.b_range)
    interval = msg("Every $b$ from $%(low)s$ to $%(high)s$ is optimal.", low=low, high=high)
    one_of_many = msg(r"Other $\valpha$ are optimal too.")
    hard = msg("The standard SVM here has a hard margin, whatever the board's $C$.")
    return [
        say(interval if low != high else None, "small"),
        say(None if answer.alpha_unique else one_of_many, "small"),
        say(hard if context.state.model.C else None, "small"),
    ]
