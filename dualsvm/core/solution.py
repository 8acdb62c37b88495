"""A proved optimum."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, fraction, like, rationals
from dualsvm.caching import cached_property
from dualsvm.core.certificate import Certificate
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import read_rows
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import ACCEPTED, SAFETY, TIE, TRUSTED
from dualsvm.errors import InputError, NotSeparable
from dualsvm.text.messages import msg


@dataclass(frozen=True)
class Fractions:
    """A solution's numbers as fractions. `w` is None unless z = x."""

    alpha: tuple[Fraction, ...]
    w: tuple[Fraction, ...] | None
    b: Fraction
    value: Fraction


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The optimum of both forms. The fields keep exact numbers; the properties give floats."""

    problem: Problem
    multipliers: Array  # α, the least in norm of the optimal ones
    plane: Hyperplane
    b_range: tuple[Number, Number]  # every optimal b; the hyperplane takes the middle
    alpha_unique: bool
    certificate: Certificate
    method: str  # whose guess was finished: "primal" or "dual" by cvxopt, or "special"
    cvxopt_failed: bool = False  # cvxopt was tried first, and its answer was thrown away

    @cached_property
    def alpha(self) -> Array:
        """α, of shape (N,). It is exactly 0 off the support."""
        return self.multipliers.astype(float, copy=False)

    @property
    def w(self) -> Array | None:
        """w, of shape (d̃,), or None under a kernel."""
        return self.plane.rounded.w

    @property
    def b(self) -> float:
        return float(self.plane.b)

    @property
    def b_unique(self) -> bool:
        return bool(self.b_range[0] == self.b_range[1])

    @property
    def margin(self) -> float:
        """1/‖w‖, half the width of the fat boundary."""
        norm2 = float(self.certificate.norm2)
        return 1 / math.sqrt(norm2) if norm2 > 0 else math.inf

    @property
    def primal_value(self) -> float:
        """½wᵀw + C Σ ξₙ."""
        return float(self.certificate.primal_value)

    @property
    def dual_value(self) -> float:
        """The best lower bound, Σ αₙ − ½wᵀw. The dual QP's minimum is its negative."""
        return float(self.certificate.dual_value)

    @cached_property
    def support(self) -> Indices:
        """The sorted indices of the points with αₙ > 0."""
        return np.flatnonzero(self.alpha != 0)

    @cached_property
    def bounded(self) -> Indices:
        """The sorted indices of the support vectors with αₙ = C."""
        if not self.problem.is_soft:
            return self.support[:0]
        C = like(self.multipliers, self.problem.given_C)
        return self.support[self.multipliers[self.support] == C]

    @property
    def free(self) -> Indices:
        """The sorted indices of the support vectors with αₙ < C."""
        return np.setdiff1d(self.support, self.bounded, assume_unique=True)

    @property
    def candidates(self) -> Indices:
        """The sorted indices of the points with yₙ(wᵀzₙ + b) exactly 1."""
        return self.certificate.candidates

    @property
    def exact(self) -> Fractions | None:
        """The answer as fractions, where it was found and proved in rational arithmetic."""
        if not self.certificate.exact:
            return None
        w = self.plane.w if self.problem.is_linear else None
        return Fractions(
            tuple(map(fraction, self.multipliers)),
            None if w is None else tuple(map(fraction, w)),
            fraction(self.plane.b),
            fraction(self.certificate.primal_value),
        )

    def part(self, rows: Indices) -> Problem:
        """Return the problem on these `rows`, of shape (M,), in the arithmetic of the answer."""
        part = self.problem.take(rows)
        return part.exact if self.certificate.exact else part

    def margins(self, rows: Indices) -> Array:
        """Return yₙ(wᵀzₙ + b) for some training points.

        Parameters
        ----------
        rows : ndarray of shape (M,)
            Their indices, from 0.

        Returns
        -------
        ndarray of shape (M,)
            Fractions where the answer is exact, and otherwise floats.
        """
        part = self.part(rows)
        if self.certificate.exact:
            return part.y * self.plane.values(part.X)
        margins = part.y * self._float_values(part.X) + 0.0  # −0 becomes 0
        margins[np.isin(rows, self.candidates)] = 1
        return margins

    def _float_values(self, X: Array) -> Array:
        """Return a float answer's wᵀΦ(x) + b, as 0 where only rounding keeps it from 0."""
        plane = self.plane.expanded or self.plane
        values = plane.values(X)
        rows = np.flatnonzero(np.abs(values) <= TIE + ACCEPTED)
        if len(rows):
            error = plane.rounding_at(X[rows], enough=0)
            if plane.w is not None:  # near the origin, b's own error is all that is left
                error = np.maximum(error, plane.rounding(self.problem.expanded))
            # Solving for w and b magnified that rounding, though never beyond a tie.
            values[rows[np.abs(values[rows]) <= error + np.minimum(SAFETY * error, TIE)]] = 0
        return values

    def decision_function(self, X: Any) -> Array:
        """Return wᵀΦ(x) + b for each row of X."""
        floats, source, _ = read_rows(X)
        if floats.shape[1] != self.problem.d:
            raise InputError(
                msg(
                    "Each row of X must have %(wanted)s coordinates, as in training, "
                    "not %(given)s. Write a single point as a list that holds one row.",
                    wanted=self.problem.d,
                    given=floats.shape[1],
                )
            )
        self.problem.kernel.require_defined(floats)
        if not self.certificate.exact:
            return self._float_values(floats)
        values = self.plane.rounded.values(floats)
        error = self.plane.rounding_at(floats).max()
        doubt = SAFETY * error if error <= TRUSTED else error / TRUSTED
        rows = np.flatnonzero(np.abs(values) <= doubt)
        values[rows] = self.plane.values(rationals(source[rows]))
        return values

    def predict(self, X: Any) -> Array:
        """Return each row's class, +1 or −1. On the line it is −1."""
        return np.where(self.decision_function(X) > 0, 1, -1)

    def __repr__(self) -> str:
        w = None if self.w is None else np.array2string(self.w, precision=6, threshold=8)
        support = np.array2string(self.support, threshold=12)
        return f"Solution(w={w}, b={self.b:.6g}, margin={self.margin:.6g}, support={support})"


def not_separable(witness: Array) -> NotSeparable:
    """Return the other outcome that can be proved: that there is no optimum."""
    reason = msg(
        "The classes are not separable: their convex hulls meet. "
        "A soft margin (C) or a kernel may help."
    )
    return NotSeparable(reason, witness)


SUPPORT, BOUNDED, CANDIDATE, OTHER = range(4)


def roles_of(count: int, solution: Solution | None) -> Array:
    """Return each point's SUPPORT, BOUNDED, CANDIDATE or OTHER."""
    roles = np.full(count, OTHER, dtype=np.int8)
    if solution:
        roles[solution.candidates] = CANDIDATE
        roles[solution.support] = SUPPORT
        roles[solution.bounded] = BOUNDED
    return roles
