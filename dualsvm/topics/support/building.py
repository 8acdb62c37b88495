"""w, built from the support vectors by laying their terms head to tail."""

import numpy as np
from htpy import Node

from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.views import draw_alpha, draw_boundary, draw_terms, term_steps
from dualsvm.live.context import Context
from dualsvm.live.markup import columns, formulas, say
from dualsvm.live.views import View
from dualsvm.text.formulas import equals_vector
from dualsvm.text.messages import msg, paragraph, point_names
from dualsvm.working.formulas import w_sum

MOST_TERMS = 8


def _draw(context: Context) -> Node:
    analysis, solution = context.analysis, context.analysis.require_solution()
    problem, alpha, board = analysis.floats, solution.multipliers, context.new_board()
    draw_boundary(board, solution)
    board.roles()
    draw_alpha(board, alpha)
    remarks = [
        msg(
            r"So $\w$ is represented by the data, and in fact by the support vectors alone: every "
            r"other point has $\alpha_n = 0$."
        )
    ]
    if solution.certificate.norm2 == 0:
        remarks.append(msg(r"Here the terms cancel, so $\w = \zero$ and only $b$ decides."))
    at_origin = solution.support[~problem.X[solution.support].any(axis=1)]
    if problem.is_linear and len(at_origin):
        points = point_names(at_origin)
        remarks.append(
            msg(r"At %(points)s, $\z = \zero$, so that term has no length.", points=points)
        )
    meaning = msg(
        r"Each [[support vector]] adds one term to $\w$: its own vector, times its multiplier "
        r"$\alpha_n$. For a cross $y_n = -1$, so its term points the opposite way."
    )
    return [
        say(meaning),
        columns(
            context.board(board.figure(), msg("The support vectors and their multipliers")),
            _arrows(context),
            shape="bounds",
        ),
        formulas([w_sum(problem, alpha, solution.plane, MOST_TERMS)]),
        say(paragraph(*remarks), "info"),
    ]


def _arrows(context: Context) -> Node:
    analysis = context.analysis
    if analysis.floats.dimension > 2:
        return say(msg("These vectors have over two coordinates, so they are not drawn."), "info")
    alpha, is_in_z = analysis.require_solution().multipliers, not analysis.floats.is_linear
    steps = term_steps(Board(context.state.solved, context.camera, in_z=is_in_z), alpha)
    camera = Camera.around(np.vstack([np.zeros(2), steps.cumsum(axis=0)]), context.camera.size)
    arrows = Board(context.state.solved, camera, in_z=is_in_z)
    draw_terms(arrows, alpha)
    point = msg(
        r"Laid head to tail, the terms end at $\w %(equals)s$.",
        equals=equals_vector(steps.sum(axis=0).round(12)[: int(analysis.floats.dimension)]),
    )
    return context.chart(
        arrows.figure(), msg("The terms, head to tail from the origin"), point, "vectors"
    )


VIEW = View(
    "building",
    msg(r"Building $\w$"),
    _draw,
    prompt=msg(r"Follow the terms one after another. Which points does $\w$ come from?"),
    slides=(19,),
)
