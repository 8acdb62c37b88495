"""The lines under the boards: where the two values meet, the errors, and what is unusual."""

import numpy as np
from htpy import Node, b, div, p, span

from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.figures.views import MOST_PUSHES, normal
from dualsvm.lessons.examples import EXAMPLES
from dualsvm.live.context import Context
from dualsvm.live.markup import action
from dualsvm.session.settings import FORMS_SHOWN
from dualsvm.text.formulas import Formula, amount, equals, equals_decimal, tex
from dualsvm.text.messages import Message, msg, paragraph, plural
from dualsvm.text.standard import standard
from dualsvm.topics.playground.boards import outcome_of
from dualsvm.widgets import pinning
from dualsvm.widgets.failure import explanation
from dualsvm.working.conditions import other_optima


def draw(context: Context) -> Node:
    analysis, example = context.analysis, EXAMPLES.get(context.state.revision.example)
    dual, primal = outcome_of(context, "dual"), outcome_of(context, "primal")
    if isinstance(dual, Solution) and isinstance(primal, Solution):
        result, remarks = _values(context, primal, dual), _notes(context, dual)
    else:
        failure = next(each for each in (dual, primal) if isinstance(each, DualSvmError))
        result, remarks = explanation(analysis, failure, can_edit=True), []
    notes = [_unseen(context), *remarks, pinning.note(context), example and example.lesson]
    return div(".results")[
        div[result],
        div[[p[note] for note in notes if note]],
        context.after_gesture(lambda: _key(context), dimmed=False),
    ]


def _values(context: Context, primal: Solution, dual: Solution) -> Node:
    objective = standard(r"\SoftObjective" if context.analysis.model.C else r"\Objective")
    meeting = msg(
        "The [[primal problem|primal]] minimum %(primal)s meets the [[dual problem|dual]] "
        "maximum %(dual)s.",
        primal=objective + equals(primal.certificate.primal_value),
        dual=standard(r"\DualValue") + equals(dual.certificate.dual_value),
    )
    return p(".values")[span[meeting], _errors(context)]


def _errors(context: Context) -> Node:
    analysis, test = context.analysis, context.state.test
    training = _rate(r"\Ein", len(context.state.solved.mistakes), len(analysis.points))
    errors = [msg("[[training error|Training error]] %(rate)s", rate=training)]
    if test:
        errors.append(analysis.keep(test, lambda: _test_error(analysis.require_solution(), test)))
    return span(".errors")[[span[error] for error in errors]]


def _test_error(solution: Solution, test: Points) -> Message:
    try:
        wrong = int(np.count_nonzero(solution.predict(test.X) != test.y))
    except DualSvmError as error:
        return msg("The test points cannot be classified. %(reason)s", reason=error.message)
    return msg("[[test error|Test error]] %(rate)s", rate=_rate(r"\Eout", wrong, len(test)))


def _rate(symbol: str, wrong: int, count: int) -> Formula:
    if wrong == 0:
        return tex(f"{symbol} = 0")
    share = tex(symbol + "= %(wrong)s / %(count)s", wrong=amount(wrong), count=amount(count))
    return share + equals_decimal(wrong / count)


def _notes(context: Context, solution: Solution) -> list[Node]:
    analysis = context.analysis
    notes: list[Node] = []
    y, wrong = analysis.points.y, context.state.solved.mistakes
    given = y.copy()
    given[wrong] *= -1
    mark = "○" if given[0] > 0 else "×"
    if solution.certificate.norm2 == 0:
        no_boundary = msg(
            r"The best $\w$ is $\zero$: no hyperplane lowers the total [[slack]]. So there is no "
            "boundary, and $b$ alone gives every point the class %(mark)s. "
            "No other $C$ changes that, but other features may.",
            mark=mark,
        )
        has_kernel = not analysis.model.kernel.explicit
        notes.append(
            [no_boundary, " ", None if has_kernel else action(msg("Use a kernel"), "curve")]
        )
    elif (given == given[0]).all():
        notes.append(
            msg(
                "This model gives every training point the class %(mark)s. "
                "A larger $C$ or other features may do better.",
                mark=mark,
            )
        )
    if others := other_optima(solution):
        notes.append(
            paragraph(
                others,
                msg(
                    "The one of least norm is shown, and another solver may count other support "
                    "vectors."
                ),
            )
        )
    if not solution.b_unique:
        notes.append(msg("The optimal $b$ is not unique. The middle of its range is shown."))
    return notes


def _unseen(context: Context) -> Node:
    positions = context.state.solved.projection.positions
    count = len(positions) - int(np.count_nonzero(context.camera.sees(positions)))
    if count == 0:
        return None
    words = plural("%(count)s point is out of view.", "%(count)s points are out of view.", count)
    return [words, " ", action(msg("Show all points"), "fit")]


def _key(context: Context) -> Node:
    """Say what the marks around the points mean."""
    analysis = context.analysis
    if analysis.solution is None:
        return None
    marks = {"box": msg(r"[[support vector]]: $\alpha_n > 0$")}
    if analysis.model.C:
        marks = {
            "box": msg(r"[[free support vector]]: $0 < \alpha_n < C$"),
            "shaded": msg(r"[[bounded support vector]]: $\alpha_n = C$"),
            "ringed": msg("mistake"),
        }
    marks["diamond"] = msg(r"[[candidate]]: on the edge, with $\alpha_n = 0$")
    items = [span[span(class_=mark), words] for mark, words in marks.items()]
    return p(".marks.small")[items, _pushes(context, analysis.solution)]


def _pushes(context: Context, solution: Solution) -> Node:
    """Say what the arrows on the dual board are, or why it has none."""
    if solution.certificate.norm2 == 0 or context[FORMS_SHOWN] not in ("both", "dual"):
        return None
    if len(solution.support) > MOST_PUSHES:  # in a crowd they would only clutter
        return None
    if normal(context.new_board(), solution) is None:
        unseen = msg(
            r"Each $\alpha_n$ is a push on the band, at an angle that this board cannot show."
        )
        return span[unseen]
    words = msg(r"a push $\alpha_n$ on the band. The pushes balance: $\Balance = 0$")
    return span[b(".dual")["→ "], words]
