"""Mark a line that the learner has filled in."""

from collections.abc import Sequence
from functools import reduce
from itertools import compress

from dualsvm.arithmetic import rationals
from dualsvm.checking import Verdict
from dualsvm.checking.reading import read_exactly
from dualsvm.checking.typed import Match, Typed
from dualsvm.checking.verdict import MORE_DIGITS, RIGHT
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
    entries = (read_exactly(text, name, 1) for text, name in zip(typed, names, strict=True))
    given, truth = reduce(Typed.joined, entries), rationals([value for value, _ in terms])
    found = given.match(lambda each: each.covers(truth))
    if found in (Match.EXACT, Match.ROUNDED):
        return Verdict(True, RIGHT)
    scales = [1]
    if line.subject is None and truth.any():
        found = given.match(lambda each: any(each.is_multiple(t, t) for t in (truth, -truth)))
        if found in (Match.EXACT, Match.ROUNDED):
            return Verdict(True, msg("Right. Your line is a multiple of this one."))
        scales += [value / t for value, t in zip(given.values, truth, strict=True) if value and t]
    if found is Match.TOO_FEW_DIGITS:
        return MORE_DIGITS
    # The slip may be in a multiple of the line. But any one number fits some multiple.
    wrong, *of_multiples = (given.misses(k * truth, k * truth) for k in scales)
    wrong = min(
        [wrong, *(each for each in of_multiples if truth[~each].astype(bool).sum() > 1)], key=sum
    )
    numbers = listed(list(compress(names, wrong)))
    return Verdict(False, msg("Not yet. Look again at %(numbers)s.", numbers=numbers))
