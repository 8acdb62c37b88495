"""Judge typed numbers that have one right value."""

from collections.abc import Iterable, Sequence

from dualsvm.arithmetic import AnyNumber, Array, rationals
from dualsvm.checking.reading import Name, read_exactly
from dualsvm.checking.typed import Match, Typed
from dualsvm.checking.verdict import MORE_DIGITS, RIGHT, ROUNDED, Verdict
from dualsvm.text.messages import Message, msg

Truth = AnyNumber | Sequence[AnyNumber] | Array  # a number or a vector
Slip = tuple[Truth, Message]  # a wrong result, and the mistake that leads to it
WRONG = msg("That is not right.")


def check_numbers(
    text: str,
    truth: Truth,
    name: Name,
    slips: Iterable[Slip] = (),
    otherwise: Message = WRONG,
    may_round: bool = True,
) -> Verdict:
    """Mark text against an exact number or vector. Raises `InputError` if it cannot be read."""
    typed = read_exactly(text, name, rationals(truth).size)
    found = _match(typed, truth)
    if found is Match.EXACT:
        return Verdict(True, RIGHT)
    reasons = [why for slip, why in slips if _match(typed, slip) in (Match.EXACT, Match.ROUNDED)]
    if found is Match.WRONG:
        return Verdict(False, reasons[0] if reasons else otherwise)
    if found is Match.ROUNDED and may_round and not reasons:
        return Verdict(True, ROUNDED)
    return MORE_DIGITS


def _match(typed: Typed, truth: Truth) -> Match:
    entries = rationals(truth).ravel()
    return typed.match(lambda each: each.covers(entries))
