"""A quick question on a page. Draw it with `draw`, and give the view `HANDLERS`."""

from htpy import Node, div, h2, span

from dualsvm.lessons.derivation.questions import QUESTIONS, Question
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, row, say, switch
from dualsvm.live.views import Handler
from dualsvm.text.messages import msg, paragraph

LETTERS = "ABCD"


def _chosen(context: Context, question: Question) -> int | None:
    chosen = context.settings.indices(f"quiz {question.part}", len(question.options))
    return chosen[0] if chosen else None


def is_covered(context: Context, question: Question) -> bool:
    """In front of a class a guess is not marked until the lecturer uncovers the answer."""
    return context.settings.flag("present") and not context.settings.flag(f"shown {question.part}")


def uncover(context: Context, question: Question) -> None:
    context.settings.set(f"shown {question.part}", True)
    context.settings.set(f"quiz {question.part}", question.right)


def cover(context: Context, question: Question) -> None:
    context.settings.set(f"shown {question.part}", False)
    context.settings.set(f"quiz {question.part}", "")


def draw(context: Context, question: Question) -> Node:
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
    if context.settings.flag("present"):
        text = msg("Show the answer") if covered else msg("Cover the answer")
        button = row(action(text, "quiz-cover", question.part - 1))
    return div(".quiz")[
        h2[msg("A quick question on part %(part)s of the lecture", part=question.part)],
        say(question.text),
        div(".options", role="group", aria_label=str(msg("Answers")))[options],
        div(aria_live="polite")[verdict],
        button,
    ]


def _question(event: Event) -> Question:
    return QUESTIONS[event.index(len(QUESTIONS))]


def _choose(context: Context, event: Event) -> None:
    question = _question(event)
    context.settings.set(f"quiz {question.part}", event.index(len(question.options), event.value))


def _toggle_cover(context: Context, event: Event) -> None:
    question = _question(event)
    (uncover if is_covered(context, question) else cover)(context, question)


HANDLERS: dict[str, Handler] = {"quiz": _choose, "quiz-cover": _toggle_cover}
