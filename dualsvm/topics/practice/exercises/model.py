"""An exercise, its fields, and how they are marked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Number, rationals
from dualsvm.checking import Verdict
from dualsvm.checking.reading import read_exactly
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.text.numbers import show


@dataclass(frozen=True, eq=False)
class Field:
    label: str
    answer: str  # a right answer, as it would be typed or chosen
    fault: Callable[[str], str]  # why an answer is wrong, or "" if it is right
    options: tuple[str, ...] = ()  # empty for typed text


@dataclass(frozen=True, eq=False)
class Exercise:
    question: str
    fields: tuple[Field, ...]
    hint: str
    worked: tuple[str, ...]
    points: Points | None = None
    title: str = ""

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(field.answer for field in self.fields)

    def mark(self, answers: Sequence[str]) -> Verdict:
        """Mark one answer for each field. Raises `InputError` where one cannot be read."""
        if len(answers) != len(self.fields):
            raise InputError(f"Give an answer for each field: {len(self.fields)} in all.")
        faults = []
        for field, answer in zip(self.fields, answers, strict=True):
            if field.options and answer not in field.options:
                raise InputError(f"Choose an option for “{field.label}”.")
            if fault := field.fault(answer):
                faults.append(fault if len(self.fields) == 1 else f"{field.label}: {fault}")
        # Later fields build on earlier ones, so their reasons could give an earlier answer away.
        return Verdict(False, faults[0]) if faults else Verdict(True, "Right.")


def choice(label: str, faults: Mapping[str, str]) -> Field:
    """Make a single choice from each option's fault. The right option has none."""
    (answer,) = (option for option, fault in faults.items() if not fault)
    return Field(label, answer, faults.__getitem__, tuple(faults))


def numbers(
    label: str, truth: Number, slips: Iterable[tuple[Number, str]], otherwise: str
) -> Field:
    """Make a field for a number or a vector. Each slip is a wrong result and its reason."""
    entries = rationals(np.ravel(truth))
    outcomes = [(entries, ""), *((rationals(np.ravel(value)), why) for value, why in slips)]

    def fault(text: str) -> str:
        typed = read_exactly(text, f"“{label}”", len(entries))
        return next((why for value, why in outcomes if typed.matches(value)), otherwise)

    return Field(label, listed(entries), fault)


def listed(values: Iterable[Number]) -> str:
    return ", ".join(map(show, values))
