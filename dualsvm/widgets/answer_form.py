"""Check my answer: boxes for α, or for w and b, on any board."""

from htpy import Node, div

from dualsvm.checking import Verdict, check_alpha, check_hyperplane
from dualsvm.checking.marking import Marking, mark
from dualsvm.checking.verdict import NOT_OPTIMAL
from dualsvm.errors import NotSeparable
from dualsvm.lessons.exercises import TITLES, exercise
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, form, labelled, row, say
from dualsvm.live.views import Handler
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import (
    CHECKED_ANSWER,
    EXERCISE_ANSWER,
    EXERCISE_CHECKED,
    EXERCISE_SOLVED,
    FROM_EXERCISE,
    IS_QUESTION,
    TYPED_ANSWER,
)
from dualsvm.solvers.limited import work_on
from dualsvm.text.formulas import tex
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.widgets.feedback import feedback

BOXES = {
    "alpha": (tex(r"\valpha"), msg("such as 2/7, 0, 2/7")),
    "w": (tex(r"\w"), msg("such as 2, -1/3")),
    "b": (tex("b"), msg("such as -3/2")),
}
FORMS = {"alpha": msg(r"Check $\valpha$"), "hyperplane": msg(r"Check $\w$ and $b$")}
ALPHA_REMAINS = msg(r"On its own, $b$ does not fix the boundary. Now find $\valpha$.")


def draw(context: Context) -> Node:
    state = context.state
    advice = msg(
        "Separate the numbers with commas. Use fractions, or decimals with at least two "
        "significant digits. You can also paste what your solver printed."
    )
    return div(".answer-form")[say(advice, "small"), [_form(state, name) for name in FORMS]]


def _form(state: BoardState, name: str) -> Node:
    typed = _typed(state, name)
    text = msg("Check $b$") if list(typed) == ["b"] else FORMS[name]
    button = action(text, "check-answer", name, data_submit=True)
    return form(row(*map(_box, typed, typed.values()), button), feedback(_marking(state, name)))


def _box(name: str, text: str) -> Node:
    symbol, example = BOXES[name]
    about = msg("Your %(symbol)s", symbol=symbol)
    box = entry("answer", name, text, about, class_="wide", placeholder=example, data_eager=True)
    return labelled(symbol + "=", box)


def _typed(state: BoardState, name: str) -> dict[str, str]:
    boxes = ["alpha"] if name == "alpha" else ["w", "b"] if state.model.kernel.explicit else ["b"]
    return {box: state[TYPED_ANSWER.of(box)] for box in boxes}


def _marking(state: BoardState, name: str) -> Marking | None:
    """Mark what is in a form's boxes, if just that was checked against just these points."""
    typed = _typed(state, name)
    if any(
        CHECKED_ANSWER.of(box) not in state or state[CHECKED_ANSWER.of(box)] != text
        for box, text in typed.items()
    ):
        return None

    if not any(map(str.strip, typed.values())):
        return Marking("unclear", msg("Type your answer first."))
    key = ("marking", state[IS_QUESTION], *typed.items())
    return state.analysis.keep(key, lambda: mark(lambda: _verdict(state, typed)))


def _verdict(state: BoardState, typed: dict[str, str]) -> Verdict:
    if isinstance(state.analysis.outcome(), NotSeparable):
        why = msg("These points have no optimum.")
        return Verdict.of(False, NOT_OPTIMAL, None if state[IS_QUESTION] else why)
    solution = state.analysis.require_solution()

    def check(*_: object) -> Verdict:
        if "alpha" in typed:
            return check_alpha(solution, typed["alpha"])
        return check_hyperplane(solution, typed.get("w"), typed["b"])

    verdict = work_on(solution.problem, check, clock=state.analysis.clock())
    if verdict.right and list(typed) == ["b"] and state[IS_QUESTION]:
        return Verdict.of(True, verdict.message, ALPHA_REMAINS)
    return verdict


def _type(context: Context, event: Event) -> None:
    if event.name in BOXES:
        context[TYPED_ANSWER.of(event.name)] = event.value


def _check(context: Context, event: Event) -> None:
    state = context.state
    for box, text in _typed(state, event.name).items():
        state[CHECKED_ANSWER.of(box)] = text
    marking = _marking(state, event.name)
    is_complete = list(_typed(state, event.name)) != ["b"]
    is_solved = is_complete and marking and marking.outcome == "right"
    if not (marking and is_solved):
        return
    ticked = _tick_exercise(context, event.name)
    if state[IS_QUESTION] or ticked:
        del state[IS_QUESTION]
        context.tell(paragraph(marking.message, ticked))


def source_exercise(state: BoardState) -> tuple[int, int] | None:
    """Return the set and the exercise that these points are from."""
    match state[FROM_EXERCISE]:
        case seed, number if number in TITLES:
            return seed, number
    return None


def _tick_exercise(context: Context, form_name: str) -> Message | None:
    source = source_exercise(context.state)
    if not source or form_name not in (task := exercise(*source)).solved_by:
        return None
    for at, answer in enumerate(task.answers):
        context[EXERCISE_ANSWER.of(*source, at)] = answer
        context[EXERCISE_CHECKED.of(*source, at)] = answer
    context[EXERCISE_SOLVED.of(*source)] = True
    return msg(
        "That solves exercise %(number)s of set %(seed)s.", seed=str(source[0]), number=source[1]
    )


HANDLERS: dict[str, Handler] = {"answer": _type, "check-answer": _check}
