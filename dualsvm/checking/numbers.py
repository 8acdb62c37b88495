"""Judge typed numbers that have one right value."""

from collections.abc import Iterable

import numpy as np

from dualsvm.arithmetic import Number, rationals
from dualsvm.checking.reading import Name, read_exactly
from dualsvm.checking.typed import Match, Typed
from dualsvm.checking.verdict import MORE_DIGITS, RIGHT, ROUNDED, Verdict
from dualsvm.text.messages import Message, msg

Slip = tuple[Number, Message]  # a wrong result, and the mistake that leads to it
WRONG = msg("That is not right.")


def check_numbers(
    text: str,
    truth: Number,
    name: Name,
    slips: Iterable[Slip] = (),
    otherwise: Message = WRONG,
    may_round: bool = True,
) -> Verdict:
    """Mark text against an exact number or vector. Raises `InputError` if it cannot be read."""
    typed = read_exactly(text, name, np.size(truth))
    found = _match(typed, truth)
    if found is Match.EXACT:
        return Verdict(True, RIGHT)
    reasons = [why for slip, why in slips if _match(typed, slip) in (Match.EXACT, Match.ROUNDED)]
    if found is Match.WRONG:
        return Verdict(False, reasons[0] if reasons else otherwise)
    if found is Match.ROUNDED and may_round and not reasons:
        return Verdict(True, ROUNDED)
    return MORE_DIGITS


def _match(typed: Typed, truth: Number) -> Match:
    entries = rationals(np.ravel(truth))
    return typed.match(lambda each: each.covers(entries))
