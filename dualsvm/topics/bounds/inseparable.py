"""Points that no hyperplane separates: the primal is infeasible, so the dual is unbounded."""

import numpy as np
from htpy import Node

from dualsvm.core.bounds import bound_of
from dualsvm.figures.charts import Chart
from dualsvm.figures.style import DUAL
from dualsvm.figures.views import draw_failure
from dualsvm.lessons.examples import XOR
from dualsvm.live.context import Context
from dualsvm.live.markup import columns, formulas, say, spoken
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.settings import WITNESS_SCALE
from dualsvm.text.formulas import equals_decimal, tex
from dualsvm.text.messages import msg
from dualsvm.working.formulas import alpha_equals, bound_lines, bound_value
from dualsvm.working.hulls import witness_sentence

SCALES = WITNESS_SCALE.allowed
HARDENED, BORROWED = "under a hard margin", "inseparable"  # side boards
MOST_WRITTEN = 8  # entries of α


def board_of(document: Document) -> BoardState:
    """Return the learner's points under a hard margin, or XOR if those are separable."""
    own = document.board
    if own.model.C:
        hard, known = own.model.with_soft_margin(False), document.side_boards.get(HARDENED)
        if not (known and known.points is own.points and known.model == hard):
            document.side_boards[HARDENED] = BoardState(
                Revision(own.points, hard, example=HARDENED)
            )
        own = document.side_boards[HARDENED]
    is_separable = not own.analysis.has_problem or own.analysis.solution
    return document.side_board(BORROWED, XOR) if is_separable else own


def draw(context: Context, checks: Node) -> Node:
    if context.analysis.witness is None:
        context.analysis.require_solution()  # which says why it is not yet known
    problem, witness = context.analysis.problem, np.asarray(context.analysis.witness)
    scale, board = context[WITNESS_SCALE], context.new_board()
    draw_failure(board)
    alpha = witness * scale
    bound, ends = bound_of(problem, alpha), [SCALES[0], SCALES[-1]]
    chart = Chart(tex("s"), msg("lower bound"))
    chart.curve(ends, [bound_value(bound_of(problem, witness * s)) for s in ends], DUAL)
    label = msg("lower bound $%(equals)s$", equals=equals_decimal(bound_value(bound)))
    chart.dot(scale, bound_value(bound), label, DUAL)
    lines = bound_lines(problem, alpha, bound)[1:]
    if problem.N <= MOST_WRITTEN:
        lines.insert(0, alpha_equals(alpha, 8))
    borrowed = msg(
        "This view needs points that are not separable under a [[hard margin]], so it shows the "
        "four points of XOR instead of yours."
    )
    hardened = msg(
        "A [[soft margin]] is always feasible, so these are your points under a hard one."
    )
    whose = {HARDENED: hardened, BORROWED: borrowed}.get(context.state.revision.example)
    weights = msg(
        "Give those points multipliers that add up to $s$ in each class, in the proportions that "
        r"make both classes' means that shared point. Then the terms of $\w$ cancel, and the "
        "bound is $2s$."
    )
    lesson = msg(
        "The bound passes every number, so the [[dual problem]] is unbounded. That proves that "
        "no hyperplane is [[feasible]]: if one were, no bound could pass its objective."
    )
    return [
        say(whose, "small"),
        columns(
            [
                checks,
                say(witness_sentence(problem, witness)),
                context.slider(WITNESS_SCALE, tex("s"), SCALES, scale, scale),
            ],
            context.board(board.figure(), msg("No hyperplane separates these points")),
            context.chart(chart.figure(), msg("The bound rises for ever"), lesson),
            shape="steering bounds",
        ),
        say(weights),
        spoken(formulas(lines)),
        say(lesson, "info"),
    ]
