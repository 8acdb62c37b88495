"""A quick question on a page. Draw it with `draw`, and give the view `HANDLERS`."""

from htpy import Node, div, h2, span

from dualsvm.lessons.derivation.questions import QUESTIONS, Question
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, row, say, spoken, switch
from dualsvm.live.views import Handler
from dualsvm.session.settings import PRESENTING, QUIZ_ANSWER, QUIZ_SHOWN
from dualsvm.text.messages import msg, paragraph

LETTERS = "ABCD"


def _chosen(context: Context, question: Question) -> int | None:
    chosen = context[QUIZ_ANSWER.of(question.part)]
    return chosen[0] if chosen and chosen[0] < len(question.options) else None


def is_covered(context: Context, question: Question) -> bool:
    """In front of a class a guess is not marked until the lecturer uncovers the answer."""
    return context[PRESENTING] and not context[QUIZ_SHOWN.of(question.part)]


def uncover(context: Context, question: Question) -> None:
    context[QUIZ_SHOWN.of(question.part)] = True
    context[QUIZ_ANSWER.of(question.part)] = (question.right,)


def cover(context: Context, question: Question) -> None:
    del context[QUIZ_SHOWN.of(question.part)]
    del context[QUIZ_ANSWER.of(question.part)]


def draw(context: Context, question: Question, reveal: bool = False) -> Node:
    chosen, covered = _chosen(context, question), is_covered(context, question)
    options = [
        switch(
            [span(".letter")[letter], span[option.answer]],
            "quiz",
            at == chosen,
            question.part - 1,
            value=at,
        )
        for at, (letter, option) in enumerate(zip(LETTERS, question.options, strict=True))
    ]
    verdict: Node = None
    if chosen is not None and not covered:
        is_right = chosen == question.right
        mark = msg("Right.") if is_right else msg("Not yet.")
        verdict = say(
            paragraph(mark, question.options[chosen].feedback), "good" if is_right else "bad"
        )
    button: Node = None
    if context[PRESENTING]:
        text = msg("Show the answer") if covered else msg("Cover the answer")
        button = row(action(text, "quiz-cover", question.part - 1))
    return div(".quiz", data_reveal=f"{chosen} {covered}" if reveal else None)[
        h2[msg("A quick question on part %(part)s of the lecture", part=question.part)],
        say(question.text),
        div(".options", role="group", aria_label=str(msg("Answers")))[options],
        spoken(verdict),
        button,
    ]


def _question(event: Event) -> Question:
    return QUESTIONS[event.index(len(QUESTIONS))]


def _choose(context: Context, event: Event) -> None:
    question = _question(event)
    context[QUIZ_ANSWER.of(question.part)] = (event.index(len(question.options), event.value),)


def _toggle_cover(context: Context, event: Event) -> None:
    question = _question(event)
    (uncover if is_covered(context, question) else cover)(context, question)


HANDLERS: dict[str, Handler] = {"quiz": _choose, "quiz-cover": _toggle_cover}
