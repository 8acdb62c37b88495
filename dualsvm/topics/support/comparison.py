"""Another learner's line and weights β, shown beside the SVM's."""

import numpy as np
from htpy import Node

from dualsvm.arithmetic import Array
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.figures.board import Board
from dualsvm.figures.style import MUTED, PRIMAL
from dualsvm.figures.views import draw_alpha
from dualsvm.live.context import Context
from dualsvm.live.markup import grid
from dualsvm.text.formulas import decimal, tex
from dualsvm.text.messages import Message, msg

MOST_LISTED = 8

CONSTANT_COORDINATE = msg(
    r"The bias $w_0$ plays the part of $b$: each point gets one more coordinate, which is always 1."
)


def board_with(context: Context, plane: Hyperplane, beta: Array) -> tuple[Board, Message]:
    """Return the board and its caption."""
    board, solution = context.new_board(), context.analysis.solution
    has_band = solution is not None and solution.certificate.norm2 > 0
    if solution and has_band:
        board.boundary(solution.plane, MUTED)
    if plane.norm2 > 0:
        board.line(plane, PRIMAL)
    draw_alpha(board, beta, r"\beta", PRIMAL)
    if board.projection.projected:
        return board, msg("This projection cannot show the line being trained")
    if has_band:
        return board, msg("Purple: the line being trained. Grey: the SVM")
    return board, msg("Purple: the line being trained")


def weights_table(context: Context, beta: Array) -> Node:
    analysis, rows = context.analysis, np.arange(len(beta))
    if len(beta) > MOST_LISTED:
        heaviest = np.argsort(-np.abs(beta), kind="stable")[: MOST_LISTED // 2]
        rows = np.union1d(heaviest, analysis.by_importance(MOST_LISTED // 2))
    body: list[list[Node]] = [[tex(r"\beta_n"), *(decimal(beta[n], 3) for n in rows)]]
    if analysis.solution:
        alpha = analysis.solution.alpha
        body.append([msg(r"the SVM's $\alpha_n$"), *(decimal(alpha[n], 3) for n in rows)])
    header: list[Node] = [msg("point"), *(str(n + 1) for n in rows)]
    return grid(header, body, msg("The coefficients of the points"))
