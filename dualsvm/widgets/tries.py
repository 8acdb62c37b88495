"""The upper and lower bounds that the learner has tried on these points."""

from typing import Literal

from dualsvm.arithmetic import Number
from dualsvm.live.context import Context

MOST_REMEMBERED = 30

Side = Literal["lower", "upper"]


def earlier(context: Context, side: Side) -> tuple[Number, ...]:
    return context.state.scratch.get(f"{side} bounds", ())


def remember(context: Context, side: Side, bound: Number) -> None:
    """Keep a bound that is about to change. A whole drag counts as one try."""
    gesture = context.gesture
    if not (gesture and gesture.has_edited):
        tried = (*earlier(context, side), bound)
        context.state.scratch[f"{side} bounds"] = tried[-MOST_REMEMBERED:]
    if gesture:
        gesture.has_edited = True
