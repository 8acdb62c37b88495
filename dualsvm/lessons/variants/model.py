"""What a variant is made of and how its lines are written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from dualsvm.arithmetic import Array
from dualsvm.core.textbook import QP
from dualsvm.lessons.derivation.questions import Option
from dualsvm.text.formulas import Formula, joined
from dualsvm.text.messages import Message, msg
from dualsvm.text.posed import Posed
from dualsvm.text.standard import standard

# A line in LaTeX, or in words. `\new{...}` marks what changed, and “s.t.” opens each constraint.
Line = str | Message
SAME = msg("It does not change.")


def typeset(line: Line, marked: bool = True) -> Formula | Message | Posed:
    if isinstance(line, Message):
        return line
    latex = line.replace(r"\new", r"\class{changed}" if marked else r"\class{plain}")
    if r", \quad" in latex:  # a long line is to break between its statements
        latex = r", \quad".join(rf"\class{{whole}}{{{each}}}" for each in latex.split(r", \quad"))
    goal, *constraints = map(standard, latex.split("s.t."))
    return Posed(goal, tuple(constraints)) if constraints else goal


def in_a_row(line: Line) -> Formula | Message:
    """Write a line as it is offered for a prediction: with no box, and nothing marked."""
    shown = typeset(line, marked=False)
    if not isinstance(shown, Posed):
        return shown
    limits = joined((r"\class{whole}{" + each + "}" for each in shown.constraints), r",\;")
    return msg("%(goal)s subject to %(constraints)s", goal=shown.goal, constraints=limits)


@dataclass(frozen=True)
class Stage:
    title: Message
    standard: Line


@dataclass(frozen=True)
class Step:
    stage: Stage
    line: Line
    reason: Message
    wrong: Mapping[Line, Message] = field(default_factory=dict)  # each prediction, and its fault

    def options(self) -> list[Option]:
        """Return the predictions, with the right one first. Each is written out."""
        pairs, same = ((self.line, self.reason), *self.wrong.items()), self.stage.standard
        return [Option(in_a_row(same if line == SAME else line), why) for line, why in pairs]


@dataclass(frozen=True)
class Variant:
    title: Message
    problems: Callable[[Array, Array, Array, Array], tuple[QP, QP]]  # one of `programs.py`
    steps: tuple[Step, ...]  # the first states the primal, and the others are predicted
    dials: tuple[str, ...] = ()  # the fields of `Dials` that it reads
    kind: Literal["plane", "no bias", "ball", "dual"] = "plane"  # "dual" swaps the two problems
    unknowns: tuple[str, ...] = (r"\w", "b")  # what the way back from α finds
    C: Fraction = Fraction(1)  # where its slider starts
