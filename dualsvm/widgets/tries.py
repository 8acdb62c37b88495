"""The bounds that the learner has tried on these points."""

from collections.abc import Callable
from typing import Any, Literal

from dualsvm.arithmetic import Number
from dualsvm.live.context import Context

MOST_REMEMBERED = 30

Side = Literal["lower", "upper"]


def earlier(context: Context, side: Side) -> tuple[tuple[Any, Number], ...]:
    """Return where each try was, and its bound."""
    return context.state.scratch.get(f"{side} bounds", ())


def remember(context: Context, side: Side, attempt: Callable[[], tuple[Any, Number]]) -> None:
    """Keep a try that is about to be left. A whole drag counts as one."""
    gesture = context.gesture
    if not (gesture and gesture.has_edited):
        context.state.scratch[f"{side} bounds"] = (*earlier(context, side), attempt())[
            -MOST_REMEMBERED:
        ]
    if gesture:
        gesture.has_edited = True
