"""The perceptron, one correction at a time. Its w is represented by the data too."""

import math

import numpy as np
from htpy import Node

from dualsvm.core.hyperplane import Hyperplane
from dualsvm.figures.style import PRIMAL
from dualsvm.lessons import other_learners
from dualsvm.lessons.other_learners import PerceptronRun
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, formulas, row, say, spoken
from dualsvm.live.views import Handler
from dualsvm.session.settings import CORRECTION, SHUFFLES
from dualsvm.text.formulas import Formula, about, equals, indexed, tex
from dualsvm.text.messages import Message, msg, paragraph, plural
from dualsvm.topics.support import comparison
from dualsvm.working.formulas import feature_name, w_equals


def _runs(context: Context) -> tuple[PerceptronRun, PerceptronRun | None]:
    """Return the run that keeps β and, unless there is a kernel, the one that keeps w."""
    analysis, shuffles = context.analysis, context[SHUFFLES]
    analysis.require_quick_lessons()
    problem = analysis.floats

    def run() -> tuple[PerceptronRun, PerceptronRun | None]:
        order = other_learners.shuffled(problem.N, shuffles)
        on_w = other_learners.perceptron_on_w(problem, order) if problem.kernel.explicit else None
        return other_learners.perceptron_on_beta(problem, order), on_w

    return analysis.keep(("perceptron", shuffles), run)


def _position(context: Context) -> tuple[range, int]:
    steps = range(len(_runs(context)[0].corrected) + 1)
    return steps, context.within(CORRECTION, steps, steps[-1])


def draw(context: Context) -> Node:
    problem, (run, on_w), (steps, step) = (
        context.analysis.problem,
        _runs(context),
        _position(context),
    )
    beta = run.beta(step, problem.N)
    plane = other_learners.hyperplane_of(problem, beta)
    board, caption = comparison.board_with(context, plane, beta)
    lines: list[Message | Formula] = [msg(r"It starts from $\w = \zero$ and $\vbeta = \zero$.")]
    if step:
        n = run.corrected[step - 1]
        board.mark(np.array([n]), "circle-open", PRIMAL, 40, 3)
        lines = _correction(context, n, plane)
    forms = msg(r"Under a [[kernel]] there is no $\w$ to keep, so PLA keeps only $\vbeta$.")
    if on_w == run:
        forms = msg(r"A second run that keeps only $\vbeta$, and never $\w$, takes the same steps.")
    elif on_w:
        forms = msg(r"A second run that keeps only $\vbeta$ differs here, because of rounding.")
    meaning = msg(
        r"The perceptron ([[PLA]]) corrects a mistake on point $n$ by adding $y_n \z_n$ to $\w$. "
        r"So its $\w = \sum_n \beta_n y_n \z_n$ is represented by the data too, and $\beta_n$ "
        "counts the corrections on point $n$."
    )
    where = msg("%(at)s of %(count)s", at=step, count=steps[-1])
    panel = [
        context.slider(CORRECTION, msg("Correction"), steps, step, where),
        row(
            action(msg("Start again"), "rewind", disabled=step == 0),
            action(msg("Next correction"), "advance", disabled=step == steps[-1]),
            action(msg("Shuffle the order"), "shuffle"),
        ),
        spoken(
            formulas(lines),
            comparison.weights_table(context, beta),
            say(_outcome(context, plane, step == steps[-1] and not run.finished, step), "info"),
        ),
        say(paragraph(comparison.CONSTANT_COORDINATE, forms), "small"),
    ]
    picture = context.board(board.figure(), caption)
    return [say(meaning), columns(picture, panel, shape="step bounds")]


def _correction(context: Context, n: int, plane: Hyperplane) -> list[Message | Formula]:
    problem, name = context.analysis.problem, indexed(r"\beta", n)
    sentence = msg("Point %(n)s was a mistake, so %(name)s grows by 1.", n=str(n + 1), name=name)
    if plane.w is None:
        return [sentence]
    update = tex(r"\w \leftarrow \w") + ("+" if problem.y[n] > 0 else "-") + feature_name(n)
    return [sentence, update + w_equals(plane, 4) + r",\quad w_0" + equals(plane.b)]


def _outcome(context: Context, plane: Hyperplane, is_cut_short: bool, step: int) -> Message:
    analysis, problem = context.analysis, context.analysis.problem
    margin2 = other_learners.margin2(problem, plane)
    if margin2 is not None:
        done = msg(
            "No mistake is left, so PLA stops. Its [[margin]] is %(value)s.",
            value=about(math.sqrt(margin2), 3),
        )
        if problem.is_soft or analysis.solution is None:
            return done
        widest = msg(
            "The SVM has the widest margin, %(value)s. It is built from the points that are "
            "nearest to the boundary, and PLA's line from those that it got wrong.",
            value=about(analysis.solution.margin, 3),
        )
        return paragraph(done, widest)
    if not is_cut_short:
        return msg("Some point is still on the line or on the wrong side, so PLA goes on.")
    stopped = plural(
        "This view stops after %(count)s correction, with mistakes left.",
        "This view stops after %(count)s corrections, with mistakes left.",
        step,
    )
    never = msg("No hyperplane separates these points, so PLA would never stop.")
    return paragraph(stopped, None if analysis.witness is None else never)


def _shuffle(context: Context, _: Event) -> None:
    context[SHUFFLES] += 1
    del context[CORRECTION]


def _rewind(context: Context, _: Event) -> None:
    context[CORRECTION] = 0


def _advance(context: Context, _: Event) -> None:
    context[CORRECTION] = _position(context)[1] + 1


HANDLERS: dict[str, Handler] = {"rewind": _rewind, "advance": _advance, "shuffle": _shuffle}
