"""A variant's steps beside the standard SVM's. Each is predicted before it is shown."""

from htpy import Node, b, div

from dualsvm.lessons.variants.entries import VARIANTS
from dualsvm.lessons.variants.model import Step, typeset
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, row, say, switch
from dualsvm.live.views import Handler
from dualsvm.session.settings import PREDICTIONS
from dualsvm.text.messages import msg, paragraph
from dualsvm.widgets import algebra

RIGHT, SKIPPED = 0, 3  # what is saved for a step that is shown; between are the wrong options
PLACES = "10221002112020110212001"  # of the right option, read round: never one three times running


def pair(standard: Node, changed: Node) -> Node:
    sides = {msg("Standard SVM"): standard, msg("Changed"): changed}
    return div(".pair")[[div[div(".small")[title], side] for title, side in sides.items()]]


def _progress(context: Context, key: str) -> tuple[list[int], int | None]:
    """Return how each step that is shown was reached, and any wrong prediction of the next."""
    shown = [SKIPPED]  # the primal is given
    for chosen in context[PREDICTIONS.of(key)][: len(VARIANTS[key].steps) - 1]:
        if RIGHT < chosen < SKIPPED:
            return shown, chosen
        shown.append(chosen)
    return shown, None


def draw(context: Context, key: str) -> Node:
    steps, (shown, wrong) = VARIANTS[key].steps, _progress(context, key)
    items = [_shown(step, how == RIGHT) for step, how in zip(steps, shown, strict=False)]
    again = action(msg("Start again"), "predict-again", key) if len(shown) > 1 else None
    if len(shown) == len(steps):
        done = msg(
            "That is the whole derivation. The other [[KKT]] conditions are the constraints of "
            "the two problems, and the derivatives that were set to 0."
        )
        lines = [algebra.lines(items), div(data_reveal=key)[say(done, "good"), row(again)]]
    else:
        lines = [algebra.lines([*items, _asked(key, len(shown), wrong, again)])]
    return div(".unfolding")[div(".lines", tabindex=0)[lines]]


def _shown(step: Step, was_predicted: bool) -> Node:
    reason = (
        say(paragraph(msg("Right."), step.reason), "good") if was_predicted else say(step.reason)
    )
    return algebra.line(
        b[step.stage.title], pair(typeset(step.stage.standard), typeset(step.line)), reason
    )


def _asked(key: str, number: int, wrong: int | None, again: Node) -> Node:
    step, name = VARIANTS[key].steps[number], f"{key} {number}"
    place = int(PLACES[(5 * list(VARIANTS).index(key) + number) % len(PLACES)])
    options, order = step.options(), [(at - place) % 3 for at in range(3)]
    buttons = [
        switch(options[at].answer, "predict", at == wrong, name, value=at, data_once=True)
        for at in order
    ]
    verdict = paragraph(msg("Not yet."), options[wrong].feedback) if wrong else None
    quiz = div(".quiz")[
        div(".options", role="group", aria_label=str(msg("Answers")))[buttons], say(verdict, "bad")
    ]
    asked = pair(typeset(step.stage.standard), msg("What does it become?"))
    skip = action(msg("Show me"), "skip-prediction", name, data_once=True)
    news = f"{name} {wrong}" if again or wrong else None  # a first visit opens on the board
    return algebra.line(b[step.stage.title], div(data_reveal=news)[asked, quiz, row(skip, again)])


def _predict(context: Context, event: Event) -> None:
    key, _, step = event.name.partition(" ")
    if key not in VARIANTS or step != str(len(shown := _progress(context, key)[0])):
        return  # another tab has moved on
    chosen = event.index(SKIPPED, event.value) if event.type == "predict" else SKIPPED
    context[PREDICTIONS.of(key)] = (*shown[1:], chosen)
    if chosen in (RIGHT, SKIPPED):
        is_last = len(shown) + 1 == len(VARIANTS[key].steps)
        onward = (
            ("predict-again", key) if is_last else ("skip-prediction", f"{key} {int(step) + 1}")
        )
        context.focus(*onward)


def _start_again(context: Context, event: Event) -> None:
    del context[PREDICTIONS.of(event.name)]
    context.focus("skip-prediction", f"{event.name} 1")


HANDLERS: dict[str, Handler] = {
    "predict": _predict,
    "skip-prediction": _predict,
    "predict-again": _start_again,
}
