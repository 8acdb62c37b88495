"""How far some background work has come."""

import htpy as h
from htpy import Node

from dualsvm.live.markup import action, row
from dualsvm.text.messages import msg


def progress(done: int, count: int, stop_event: str) -> Node:
    reading = msg("%(at)s of %(count)s", at=done, count=count)
    bar = h.progress(value=done, max=count, aria_label=str(msg("Progress")))
    return row(bar, h.span[reading], action(msg("Stop"), stop_event))
