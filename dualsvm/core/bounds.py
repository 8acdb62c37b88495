"""The lower bound that an α gives: min over (b, w) of L(b, w, α)."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, Number, array_like, like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import make_problem, read_alpha
from dualsvm.core.kernels import Kernel
from dualsvm.core.problem import Problem


@dataclass(frozen=True, eq=False)
class LowerBound:
    """What `lower_bound` returns: Σ αₙ − ½‖Σ αₙyₙzₙ‖² and its parts.

    Attributes
    ----------
    value : float
        The bound, or −inf where Σ yₙαₙ ≠ 0. `exact_value` is a fraction on a small problem.
    w : ndarray of shape (d̃,), or None under a kernel
        w(α) = Σ αₙyₙzₙ.
    plane : Hyperplane
        w(α), with b = 0.
    total, imbalance : float or fraction
        Σ αₙ and Σ yₙαₙ.
    """

    plane: Hyperplane
    total: Number
    imbalance: Number

    @property
    def exact_value(self) -> Number:
        if self.imbalance != 0:
            return -math.inf  # L is linear in b, with slope −Σ yₙαₙ
        return self.total - self.plane.norm2 / 2

    @property
    def value(self) -> float:
        return float(self.exact_value)

    @property
    def w(self) -> Array | None:
        """w(α) = Σ αₙyₙzₙ, or None under a kernel."""
        return self.plane.rounded.w

    def __repr__(self) -> str:
        return f"LowerBound(value={self.value:g}, w={self.w}, imbalance={float(self.imbalance):g})"


def bound_of(problem: Problem, alpha: Array) -> LowerBound:
    """Work out the bound for an α that is in the problem's arithmetic."""
    return LowerBound(Hyperplane.from_alpha(problem, alpha), alpha.sum(), problem.imbalance(alpha))


def lower_bound(
    X: Any, y: Any, alpha: Any, kernel: Kernel | None = None, C: AnyNumber | None = None
) -> LowerBound:
    """Return the lower bound on the primal optimum that α gives: min over (b, w) of L(b, w, α).

    Parameters
    ----------
    X : array-like of shape (N, d), or (N,) for d = 1
    y : array-like of shape (N,)
        Any two labels, as in `solve`.
    alpha : array-like of shape (N,)
        Each from 0 to C.
    kernel : Polynomial, RBF, Transform or Features, optional
        None is z = x.
    C : float or Fraction, optional
        None is the hard margin.

    Returns
    -------
    LowerBound
        Its `value` is −inf where Σ yₙαₙ ≠ 0 by more than rounding.

    Raises
    ------
    InputError
        If the input is bad, or some αₙ is out of its range.
    """
    problem = make_problem(X, y, kernel, C)
    given = read_alpha(alpha, problem)
    imbalance = problem.imbalance(given.astype(float))
    problem = problem.best
    alpha = array_like(problem.X, given)
    if imbalance == 0 and problem.is_linear:
        # Far from the origin, the rounding left in Σ yₙαₙ would be magnified into w.
        problem = replace(problem, X=problem.X - problem.X[np.argmax(alpha)])
    return replace(bound_of(problem, alpha), imbalance=like(alpha, imbalance))
