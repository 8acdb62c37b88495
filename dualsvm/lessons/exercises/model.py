"""An exercise, its fields, and how they are marked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from dualsvm.arithmetic import Number, rationals
from dualsvm.checking import Verdict, check_numbers
from dualsvm.checking.marking import Marking, mark
from dualsvm.checking.numbers import Slip, Truth
from dualsvm.checking.verdict import RIGHT
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.text.formulas import Formula, number, vector
from dualsvm.text.messages import Message, msg

Text = Message | Formula
LETTERS = "ABCDE"  # of the options, on paper


@dataclass(frozen=True, eq=False)
class Field:
    """Every answer is text: what was typed, an option's position, or the positions in order."""

    label: Text
    answer: str  # a right one
    shown: Text  # that answer, as a key prints it
    check: Callable[[str], Verdict]
    options: tuple[Text, ...] = ()
    is_ordering: bool = False


@dataclass(frozen=True, eq=False)
class Exercise:
    question: Message
    fields: tuple[Field, ...]
    hint: Message
    worked: tuple[Text, ...]
    points: Points | None = None
    lines: tuple[Formula, ...] = ()  # to number and show under the question
    solved_by: tuple[str, ...] = ()  # the forms of Check my answer that settle it
    variant: tuple[str, Mapping[str, Number]] | None = None  # a changed primal's key and dials

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(field.answer for field in self.fields)

    def mark(self, answers: Sequence[str]) -> list[Marking]:
        """Mark the fields up to the first that is not right.

        Later fields build on earlier ones, so their reasons could give an earlier answer away.
        """
        markings = []
        for field, answer in zip(self.fields, answers, strict=True):
            markings.append(mark(field.check, answer))
            if markings[-1].outcome != "right":
                break
        return markings


def verdict_of(fault: Message | None) -> Verdict:
    return Verdict(fault is None, fault or RIGHT)


def choice(label: Text, faults: Mapping[Text, Message | None]) -> Field:
    """Make a single choice from each option's fault. The right option has none."""
    reasons = {str(at): fault for at, fault in enumerate(faults.values())}
    (answer,) = (at for at, fault in reasons.items() if fault is None)

    def check(chosen: str) -> Verdict:
        if chosen not in reasons:
            raise InputError(msg("Choose one of these options."))
        return verdict_of(reasons[chosen])

    options = tuple(faults)
    return Field(label, answer, options[int(answer)], check, options)


def numbers(
    label: Text, truth: Truth, slips: Iterable[Slip], otherwise: Message, may_round: bool = True
) -> Field:
    """Make a field for a number or a vector."""
    slips, name = tuple(slips), label if isinstance(label, Formula) else msg("this box")
    exact = rationals(truth)
    return Field(
        label,
        as_typed(exact.ravel()),
        vector(exact) if exact.ndim else number(exact.item()),
        lambda text: check_numbers(text, truth, name, slips, otherwise, may_round),
    )


def count(label: Text, truth: int, slips: Iterable[Slip], otherwise: Message) -> Field:
    return numbers(label, truth, slips, otherwise, may_round=False)


def as_typed(values: Iterable[Number]) -> str:
    return ", ".join(map(str, values))
