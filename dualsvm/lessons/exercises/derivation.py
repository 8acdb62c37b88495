"""Exercises on the lines of the derivation, which they take from the Derivation page."""

from collections.abc import Iterable, Iterator

from dualsvm.checking import Verdict
from dualsvm.errors import InputError
from dualsvm.lessons.derivation.algebra import Line, lines_of
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import (
    LETTERS,
    Exercise,
    Field,
    Text,
    as_typed,
    choice,
    verdict_of,
)
from dualsvm.text.formulas import Formula, tex
from dualsvm.text.messages import Message, listed, msg, paragraph

AIMS = {
    3: msg("These lines turn the SVM into its [[dual problem]]."),
    4: msg(r"These lines remove $b$ from the [[Lagrangian]]."),
    5: msg(r"These lines remove $\w$ from the [[Lagrangian]]."),
    7: msg(r"These lines recover the hyperplane from the optimal $\valpha$."),
}
# By step, the lines that have only one sensible order.
CHAINS = {
    3: ("one_alpha", "one_bound", "weak_duality", "strong_duality"),
    4: ("lagrangian", "gather_b", "balance", "without_b"),
    5: ("multiplied_out", "bracket_is_w", "collected", "bound_in_alpha"),
    7: ("slackness", "on_the_edge", "times_y", "recover_b"),
}
# A line's step and name, some wrong endings for it, and what to look at after choosing one.
GAPS = (
    (
        4,
        "gather_b",
        (r"b \sum_n \alpha_n", r"b \sum_n y_n", "b"),
        msg("Look at everything that multiplies $b$ in the line before."),
    ),
    (
        5,
        "representation",
        (r"\sum_n \alpha_n \z_n", r"\sum_n y_n \z_n", r"-\sum_n \alpha_n y_n \z_n"),
        msg("Solve the line before for $w_i$, and keep every factor."),
    ),
    (
        5,
        "collected",
        (r"\w\T\w", r"\tfrac{3}{2}\w\T\w", r"\tfrac{1}{4}\w\T\w"),
        msg(r"Count how many times $\w\T\w$ is added and subtracted in the line before."),
    ),
    (7, "times_y", ("1", "-y_n", "0"), msg(r"Try the line before with $y_n = 1$ and $y_n = -1$.")),
    (
        7,
        "recover_b",
        (r"y_n + \w\T\z_n", r"\w\T\z_n - y_n", r"1 - \w\T\z_n"),
        msg("Check the signs and the label against the line before."),
    ),
)


def lines_set(step: int) -> list[Line]:
    """Return the lines that an exercise shows. Printed keys depend on their number and order."""
    lines = {line.name: line for line in lines_of(step)}
    return [lines[name] for name in (("recover_w", *CHAINS[7]) if step == 7 else lines)]


def _unmarked(line: Line) -> Formula:
    """The highlight on what changed would give the answer away."""
    return Formula(line.formula.latex)


def _worked(lines: Iterable[Line]) -> Iterator[Text]:
    for line in lines:
        yield from (line.move, line.formula)
        if line.reason:
            yield line.reason


def order_of_lines(draws: Draws) -> Exercise:
    steps = list(CHAINS)
    step = draws.pick(steps)
    # The next exercise shows its step's lines in order. Any chain is shuffled alike, so the
    # answer's letters do not depend on which step this one takes instead.
    if step == draws.of_next_exercise().pick(GAPS)[0]:
        step = steps[(steps.index(step) + 1) % len(steps)]
    lines = shuffled = [line for line in lines_set(step) if line.name in CHAINS[step]]
    while shuffled == lines:
        shuffled = draws.shuffled(lines)
    right = [shuffled.index(line) for line in lines]

    def check(answer: str) -> Verdict:
        order = answer.split(", ")
        if sorted(order) != sorted(map(str, right)):
            raise InputError(msg("Use the arrows to put the lines in order."))
        for at, line in enumerate(lines):
            if order[at] != str(right[at]):
                first = msg(
                    "Line %(n)s is the first that is out of place. Here is the reason for the line "
                    "that belongs there.",
                    n=at + 1,
                )
                return verdict_of(paragraph(first, line.move))
        return verdict_of(None)

    key, options = listed([LETTERS[at] for at in right]), tuple(map(_unmarked, shuffled))
    return Exercise(
        paragraph(AIMS[step], msg("Put them in order, so that each leads to the next.")),
        (Field(msg("The lines, from first to last"), as_typed(right), key, check, options, True),),
        msg("Find the line that needs none of the others. Then ask what one small change gives."),
        tuple(_worked(lines_set(step))),
    )


def missing_line(draws: Draws) -> Exercise:
    step, name, endings, advice = draws.pick(GAPS)
    lines = lines_set(step)
    (line,) = (each for each in lines if each.name == name)
    start = Formula(Formula(line.formula.source.rpartition(r"\class{changed}")[0]).latex)
    formulas: dict[Text, Message | None] = {start + ending: advice for ending in endings}
    formulas[_unmarked(line)] = None
    others = draws.shuffled(each for each in lines if each is not line)[:2]
    reasons: dict[Text, Message | None] = {
        each.move: msg("That is the reason for line %(n)s.", n=lines.index(each) + 1)
        for each in others
    }
    reasons[line.move] = None
    gap = lines.index(line) + 1
    return Exercise(
        paragraph(AIMS[step], msg("Line %(n)s is missing. What is it, and why?", n=gap)),
        (
            choice(msg("Line %(n)s", n=gap), dict(draws.shuffled(formulas.items()))),
            choice(msg("Its reason"), dict(draws.shuffled(reasons.items()))),
        ),
        msg("Cover the options, and work the line out from the one before it."),
        tuple(_worked(lines)),
        lines=tuple(tex("?") if each is line else _unmarked(each) for each in lines),
    )
