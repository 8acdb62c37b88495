"""What a student is told about an answer."""

from dataclasses import dataclass

from dualsvm.text.messages import Message, msg, paragraph


@dataclass(frozen=True, repr=False)
class Verdict:
    right: bool
    message: Message
    needs_digits: bool = False  # too roughly rounded to be called right or wrong

    @classmethod
    def of(cls, right: bool, *sentences: Message | None) -> "Verdict":
        return cls(right, paragraph(*sentences))

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return str(self.message)

    def __repr__(self) -> str:
        return f"Verdict(right={self.right}, message={str(self)!r})"


RIGHT = msg("Right.")
ROUNDED = msg("Right, to the digits that you typed.")
AS_A_SOLVER = msg("Right, as nearly as a numerical solver gets. Trust only the first few digits.")
NOT_OPTIMAL = msg("This is not optimal.")
NEARLY = msg(
    "It is close. If you worked by hand, check the last digits. If you used a solver, tighten "
    "its tolerance and give every digit."
)
STOPPED_EARLY = msg(
    "If a solver gave it for these very points and this model, then the solver stopped early. "
    "Tighten its tolerance. That may not be enough for SVC, where the features differ greatly "
    "in size."
)
MORE_DIGITS = Verdict(
    False,
    msg("These digits are too few to tell whether you are right. Type more, or use fractions."),
    needs_digits=True,
)
