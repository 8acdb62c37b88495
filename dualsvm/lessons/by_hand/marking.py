"""Mark a line that the learner has filled in."""

from collections.abc import Sequence

from dualsvm.arithmetic import Number
from dualsvm.checking import Verdict, check_numbers
from dualsvm.checking.reading import read_exactly
from dualsvm.checking.verdict import RIGHT
from dualsvm.errors import InputError
from dualsvm.lessons.by_hand.elimination import Line, Term, unknown_name
from dualsvm.text.messages import Message, listed, msg


def blanks(line: Line) -> list[Term]:
    """Return the terms whose numbers the learner gives."""
    left, right = line.sides
    return right if line.subject is not None else left + right


def blank_name(unknown: int | None) -> Message:
    if unknown is None:
        return msg("the constant")
    return msg("the coefficient of $%(name)s$", name=unknown_name(unknown))


def mark(line: Line, typed: Sequence[str]) -> Verdict:
    """Accept the line, or a multiple of it. Raises `InputError` if a box cannot be read."""
    terms, names = blanks(line), [blank_name(unknown) for _, unknown in blanks(line)]
    if not all(map(str.strip, typed)):
        raise InputError(msg("Fill in every box. Type 1 or -1 where a term shows no number."))

    def verdicts(scale: Number) -> list[Verdict]:
        entries = zip(typed, terms, names, strict=True)
        return [check_numbers(text, scale * term[0], name) for text, term, name in entries]

    found = verdicts(1)
    if all(found):
        return Verdict(True, RIGHT)
    if line.subject is None and line.equation.terms:
        scale = read_exactly(typed[0], names[0], 1).values[0] / terms[0][0]
        if scale and all(verdicts(scale)):
            return Verdict(True, msg("Right. Your line is a multiple of the one above."))
    wrong = [
        name for name, each in zip(names, found, strict=True) if not each and not each.needs_digits
    ]
    if not wrong:
        return next(each for each in found if each.needs_digits)
    return Verdict(False, msg("Not yet. Look again at %(numbers)s.", numbers=listed(wrong)))
