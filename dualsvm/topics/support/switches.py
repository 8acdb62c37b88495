"""The points that the learner has switched off, saved as a starting choice and the exceptions."""

import numpy as np

from dualsvm.arithmetic import Indices
from dualsvm.live.context import Context
from dualsvm.session.settings import ONLY_SUPPORT, SWITCHED


def _switched(context: Context) -> set[int]:
    return {n for n in context[SWITCHED] if n < len(context.state.points)}


def points_off(context: Context) -> Indices:
    is_off = (context.analysis.require_solution().alpha == 0) & context[ONLY_SUPPORT]
    is_off[list(_switched(context))] ^= True
    return np.flatnonzero(is_off)


def switch(context: Context, n: int) -> None:
    context[SWITCHED] = tuple(sorted(_switched(context) ^ {n}))


def reset(context: Context, only_support: bool) -> None:
    context[ONLY_SUPPORT], context[SWITCHED] = only_support, ()
