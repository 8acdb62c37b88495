"""How a marked answer is shown."""

from htpy import Node, div, span

from dualsvm.checking.marking import Marking
from dualsvm.live.markup import say

TONES = {"right": "good", "wrong": "bad", "unclear": "info"}


def feedback(marking: Marking | None) -> Node:
    words = say(marking.message, TONES[marking.outcome]) if marking else None
    return div(".feedback", role="status")[words]


def tick_or_cross(holds: bool) -> Node:
    return span(".mark.dual")["✓ "] if holds else span(".mark.fails")["✗ "]
