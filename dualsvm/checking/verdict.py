"""What a student is told about an answer."""

from dataclasses import dataclass

ROUNDED = "Right, to the digits typed."
AS_A_SOLVER = "Right, as nearly as a numerical solver gets: trust about three digits, not all."
TOO_FEW_DIGITS = "Too few digits: {}. Type more digits, or fractions."
NEARLY = (
    "It is close. By hand, check the last digits. From a solver, tighten its tolerance "
    "and paste every digit."
)


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str

    @classmethod
    def of(cls, right: bool, *sentences: str) -> "Verdict":
        """Join the sentences that are not empty."""
        return cls(right, " ".join(filter(None, sentences)))
