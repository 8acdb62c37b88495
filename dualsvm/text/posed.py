"""An optimisation problem written whole, in a box, as one would copy it down."""

from dataclasses import dataclass

from htpy import div, span

from dualsvm.text.formulas import Formula
from dualsvm.text.messages import msg

SUBJECT_TO = msg("subject to")


@dataclass(frozen=True)
class Posed:
    goal: Formula  # with its min or max
    constraints: tuple[Formula, ...] = ()

    def __html__(self) -> str:
        listed = [span[SUBJECT_TO], [span[each] for each in self.constraints]]
        constraints = div(".constraints")[listed] if self.constraints else None
        return str(div(".posed")[div[self.goal], constraints])

    @property
    def latex(self) -> str:
        labels = [rf"\text{{{SUBJECT_TO.latex}}}\quad", *[""] * len(self.constraints)]
        rows = [f"{label} & {c.latex}" for label, c in zip(labels, self.constraints, strict=False)]
        body = r"\\ ".join([f"& {self.goal.latex}", *rows])
        return rf"\boxed{{\begin{{aligned}}{body}\end{{aligned}}}}"
