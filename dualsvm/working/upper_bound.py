"""A hyperplane that the learner tries in the primal, and the upper bound that it gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, array_like, is_exact, like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import TIE


@dataclass(frozen=True, eq=False)
class UpperBound:
    value: Number  # ½wᵀw + C Σ ξₙ; under the hard margin ∞ if any constraint is broken
    half_norm2: Number
    margins: Array  # each yₙ(wᵀzₙ + b)
    broken: Indices  # where that is under 1


def upper_bound(problem: Problem, plane: Hyperplane) -> UpperBound:
    margins = problem.y * plane.values(problem.X)
    if not is_exact(margins):
        margins[np.abs(margins - 1) <= TIE + plane.rounding(problem)] = 1
    broken, half = np.flatnonzero(margins < 1), plane.norm2 / 2
    if len(broken) == 0:
        return UpperBound(half, half, margins, broken)
    paid = problem.cap * (1 - margins[broken]).sum() if problem.is_soft else math.inf
    return UpperBound(half + paid if problem.is_soft else paid, half, margins, broken)


def can_be_dragged(problem: Problem) -> bool:
    return problem.is_linear and problem.d <= 2


def line(problem: Problem, w: Array | Sequence[Number], b: Number) -> Hyperplane:
    """Return the hyperplane with this w and b, where z = x."""
    weights = array_like(problem.X, w)
    return Hyperplane(problem.kernel, problem.X[:0], weights[:0], weights, like(weights, b))
