"""The points that the learner has switched off, saved as a starting choice and the exceptions."""

import numpy as np

from dualsvm.arithmetic import Indices
from dualsvm.live.context import Context


def _switched(context: Context) -> set[int]:
    return set(context.knobs.indices("switched", len(context.state.points)))


def points_off(context: Context) -> Indices:
    is_off = (context.analysis.require_solution().alpha == 0) & context.knobs.flag("only support")
    is_off[list(_switched(context))] ^= True
    return np.flatnonzero(is_off)


def switch(context: Context, n: int) -> None:
    context.knobs.set_indices("switched", sorted(_switched(context) ^ {n}))


def reset(context: Context, only_support: bool) -> None:
    context.knobs.set("only support", only_support)
    context.knobs.set_indices("switched", [])
