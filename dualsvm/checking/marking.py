"""The three things that can happen to an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from dualsvm.checking import Verdict
from dualsvm.errors import DualSvmError
from dualsvm.text.messages import Message


@dataclass(frozen=True)
class Marking:
    outcome: Literal["right", "wrong", "unclear"]  # an unclear answer does not count as a try
    message: Message


def mark(check: Callable[..., Verdict], *answers: object) -> Marking:
    try:
        verdict = check(*answers)
    except DualSvmError as error:
        return Marking("unclear", error.message)
    if verdict.needs_digits:
        return Marking("unclear", verdict.message)
    return Marking("right" if verdict.right else "wrong", verdict.message)
