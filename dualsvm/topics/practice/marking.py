"""The three things that can happen to an answer, and how each is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from htpy import Node, div

from dualsvm.checking import Verdict
from dualsvm.errors import DualSvmError
from dualsvm.live.markup import say
from dualsvm.text.messages import Message

TONES = {"right": "good", "wrong": "bad", "unclear": "info"}


@dataclass(frozen=True)
class Marking:
    outcome: Literal["right", "wrong", "unclear"]  # an unclear answer does not count as a try
    message: Message


def mark(check: Callable[..., Verdict], *answers: str) -> Marking:
    try:
        verdict = check(*answers)
    except DualSvmError as error:
        return Marking("unclear", error.message)
    if verdict.needs_digits:
        return Marking("unclear", verdict.message)
    return Marking("right" if verdict.right else "wrong", verdict.message)


def feedback(marking: Marking | None) -> Node:
    words = say(marking.message, TONES[marking.outcome]) if marking else None
    return div(".feedback", role="status")[words]
