"""What follows from the functional margins yₙ(wᵀzₙ + b), in floats or in rationals."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Number, Numbers, is_exact
from dualsvm.core.tolerances import TIE


def settled(margins: Array, error: float = 0.0) -> Array:
    """Make each float margin 1 where only rounding, of up to `error`, keeps it from 1."""
    if is_exact(margins):
        return margins
    return np.where(np.abs(margins - 1) <= TIE + error, 1.0, margins)


def primal_objective(norm2: Number, margins: Array, C: Number) -> Number:
    """Return ½wᵀw + C Σ ξₙ, where ξₙ = max(0, 1 − marginₙ). A hard margin (C = ∞) has no ξ."""
    if math.inf == C:
        return norm2 / 2
    return norm2 / 2 + C * (1 - margins[margins < 1]).sum()


def b_interval(y: Array, alpha: Array, C: Numbers, b_from: Array) -> tuple[Number, Number]:
    """Return the least and the greatest b that complementary slackness allows.

    `b_from` holds yₙ − wᵀzₙ, the b that puts point n on the fat boundary. Where α is not optimal,
    the least exceeds the greatest.
    """
    is_plus, may_be_inside, may_be_outside = y > 0, alpha == C, alpha == 0
    from_below = ~np.where(is_plus, may_be_inside, may_be_outside)
    from_above = ~np.where(is_plus, may_be_outside, may_be_inside)
    return b_from[from_below].max(initial=-math.inf), b_from[from_above].min(initial=math.inf)
