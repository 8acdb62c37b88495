"""A hyperplane that the learner tries in the primal, and the upper bound that it gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, Indices, Number, array_like, is_exact, like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.margins import primal_objective, settled
from dualsvm.core.problem import Problem


@dataclass(frozen=True, eq=False)
class UpperBound:
    value: Number  # ½wᵀw + C Σ ξₙ; under the hard margin ∞ if any constraint is broken
    half_norm2: Number
    margins: Array  # each yₙ(wᵀzₙ + b)
    broken: Indices  # where that is under 1


def upper_bound(problem: Problem, plane: Hyperplane) -> UpperBound:
    margins = problem.y * plane.values(problem.X)
    margins = margins if is_exact(margins) else settled(margins, plane.rounding(problem))
    broken = np.flatnonzero(margins < 1)
    is_feasible = problem.is_soft or len(broken) == 0
    value = primal_objective(plane.norm2, margins, problem.C) if is_feasible else math.inf
    return UpperBound(value, plane.norm2 / 2, margins, broken)


def can_be_dragged(problem: Problem) -> bool:
    return problem.is_linear and problem.d <= 2


def line(problem: Problem, w: Array | Sequence[AnyNumber], b: AnyNumber) -> Hyperplane:
    """Return the hyperplane with this w and b, where z = x."""
    weights = array_like(problem.X, w)
    return Hyperplane(problem.kernel, problem.X[:0], weights[:0], weights, like(weights, b))
