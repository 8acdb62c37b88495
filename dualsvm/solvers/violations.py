"""Measure and mend how far an α is from its constraints and its KKT conditions."""

from typing import Any

import numpy as np

from dualsvm.arithmetic import (
    Array,
    Indices,
    Number,
    Numbers,
    is_exact,
    like,
)
from dualsvm.core.tolerances import ACCEPTED, RESIDUE, ROUNDING


def at(C: Numbers, rows: Indices | int) -> Any:
    """Return the limit on these αₙ. `C` is one number, or holds one for each point."""
    return C[rows] if isinstance(C, np.ndarray) else C


def violations(alpha: Array, margins: Array, C: Numbers) -> Array:
    """Return how far each yₙ(wᵀzₙ + b) is on the wrong side of 1 for its αₙ; negative if not."""
    short = 1 - margins
    used = (alpha != 0).nonzero()[0]
    short[used] = np.where(alpha[used] == at(C, used), -short[used], np.abs(short[used]))
    return short


def worst(amounts: Array, above: Number, most: int) -> Indices:
    """Return the indices of at most `most` of the largest amounts that exceed `above`."""
    rows = (amounts > above).nonzero()[0]
    return rows if len(rows) <= most else rows[np.argpartition(amounts[rows], -most)[-most:]]


def balanced(alpha: Array, y: Array, total: Number, C: Numbers) -> Array:
    """Make Σ yₙαₙ equal `total` in place, moving the largest free αₙ first."""
    excess, zero = y @ alpha - total, like(alpha, 0)
    rounding = 0 if is_exact(alpha) else ROUNDING * alpha.sum()
    if abs(excess) > rounding:
        for n in np.argsort(np.where(alpha < C, -alpha, 1), kind="stable"):
            moved = min(max(alpha[n] - y[n] * excess, zero), at(C, n))
            excess, alpha[n] = excess + y[n] * (moved - alpha[n]), moved
            if abs(excess) <= rounding:
                break
    return alpha


def snap(alpha: Array, C: Numbers, times: Number = 1) -> Array:
    """Put each float α that only rounding keeps off a bound onto that bound.

    `times` widens the usual allowance, as for an α that is a sum of that many.
    """
    rounding = times * RESIDUE * alpha.max(initial=0)
    return np.where(alpha <= rounding, 0, np.where(alpha >= C - rounding, C, alpha))


def swamped(alpha: Array, margins: Array, largest: float) -> bool:
    """Whether Σ αₙ must end so large that no sum of kernel values could be proved in floats."""
    bound = alpha @ (1 - margins / 2)  # at most the optimum, which is at most its own Σ αₙ
    return bool(ROUNDING * largest * bound > ACCEPTED)
