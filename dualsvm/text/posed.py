"""An optimisation problem written whole, in a box, as one would copy it down."""

from dataclasses import dataclass

from htpy import Node, div, span

from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, as_latex, msg

SUBJECT_TO = msg("subject to")


@dataclass(frozen=True)
class Posed:
    goal: Formula  # with its min or max
    constraints: tuple[Formula, ...] = ()
    given: Message = SUBJECT_TO
    scope: Message | None = None  # after the last constraint

    @property
    def _conditions(self) -> list[Formula | Message]:
        listed = [*(each + "," for each in self.constraints[:-1]), *self.constraints[-1:]]
        return [*listed, *filter(None, [self.scope])]

    def __html__(self) -> str:
        listed: Node = [span[self.given], [span[each] for each in self._conditions]]
        constraints = div(".constraints")[listed] if self.constraints else None
        return str(div(".posed")[div[self.goal], constraints])

    @property
    def latex(self) -> str:
        conditions = r" \quad ".join(rf"\text{{{as_latex(each)}}}" for each in self._conditions)
        rows = [self.goal.latex, rf"\text{{{self.given.latex}}} \quad {conditions}"]
        body = r" \\ &".join(rows[: 1 + bool(self.constraints)])
        return rf"\boxed{{\begin{{aligned}}&{body}\end{{aligned}}}}"
