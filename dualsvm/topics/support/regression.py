"""Logistic and linear regression, trained from 0. Their w is represented by the data too."""

import numpy as np
from htpy import Node

from dualsvm.lessons import other_learners
from dualsvm.lessons.other_learners import DESCENT_PASSES, MOST_STEPS, most_steps
from dualsvm.live.context import Context
from dualsvm.live.markup import columns, formulas, menu, row, say, spoken
from dualsvm.session.settings import DESCENT, DESCENT_STEP
from dualsvm.text.formulas import equals_vector
from dualsvm.text.messages import msg, paragraph
from dualsvm.topics.support import comparison
from dualsvm.working.formulas import cleaned

DESCENTS = msg("gradient descent"), msg("stochastic gradient descent")


def draw(context: Context, loss: str) -> Node:
    analysis, problem = context.analysis, context.analysis.floats
    analysis.require_quick_lessons()
    descent = context[DESCENT]
    steps = range(most_steps(problem, MOST_STEPS, DESCENT_PASSES) + 1)
    step = context.within(DESCENT_STEP, steps, steps[-1] // 2)
    run = loss, descent == 1, step
    beta, w = analysis.keep(("descent", *run), lambda: other_learners.descend(problem, *run))
    plane = other_learners.hyperplane_of(problem, beta)
    board, caption = comparison.board_with(context, plane, beta)
    lines = [msg(r"Under a [[kernel]] there is no $\w$ to keep, so only $\vbeta$ is trained.")]
    if w is not None and plane.w is not None:
        size = np.abs(beta).sum() * (1 + problem.largest) ** 0.5
        own, summed = (
            equals_vector(cleaned(each, size), 4) for each in (w, np.r_[plane.b, plane.w])
        )
        lines = [
            msg(r"Its own steps give $(w_0, \w) %(equals)s$.", equals=own),
            msg(
                r"The coefficients give $\sum_n \beta_n y_n (1, \z_n) %(equals)s$.",
                equals=summed,
            ),
        ]
    meaning = msg(
        r"Regression starts from $\w = \zero$, and each step adds multiples of the vectors "
        r"$y_n \z_n$. So its $\w = \sum_n \beta_n y_n \z_n$ is represented by the data too."
    )
    weighed = msg(
        "Any point can count here, however far it is from the line. So far the coefficient is "
        "not 0 for %(count)s of the %(N)s points.",
        count=int(np.count_nonzero(beta)),
        N=problem.N,
    )
    if analysis.solution:
        count = len(analysis.solution.support)
        weighed = paragraph(weighed, msg("The SVM needs %(count)s.", count=count))
    panel = [
        row(menu("set", DESCENT.name, DESCENTS, descent, msg("Method"))),
        context.slider(DESCENT_STEP, msg("Steps"), steps, step, step),
        spoken(formulas(lines), comparison.weights_table(context, beta)),
        say(weighed, "info"),
        say(comparison.CONSTANT_COORDINATE, "small"),
    ]
    picture = context.board(board.figure(), caption)
    return [say(meaning), columns(picture, panel, shape="step bounds")]
