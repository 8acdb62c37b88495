"""The SVM problem: minimise ½wᵀw + C Σ ξₙ subject to yₙ(wᵀzₙ + b) ≥ 1 − ξₙ and ξₙ ≥ 0."""

import math
from dataclasses import dataclass, replace

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, dot, extremes, is_exact, like, rationals
from dualsvm.caching import cached_property
from dualsvm.core.kernels import ALL, Expansion, Kernel, Linear, Polynomial, Rows, distinct_rows
from dualsvm.core.textbook import dual_matrix
from dualsvm.core.tolerances import CANCELLATION

MOST_MONOMIALS = 300
MOST_EXPANDED_ENTRIES = 20_000_000


@dataclass(frozen=True, eq=False)
class Problem:
    """A checked problem, in floats or in rationals. `inputs.make_problem` builds one."""

    X: Array  # (N, d)
    y: Array  # (N,), each +1 or −1
    kernel: Kernel
    given_C: Number  # as it was given, or ∞ for the hard margin
    source: Array  # X as it was given, which floats may only approximate
    box: Array  # (2, d): the least and the greatest of each coordinate

    @property
    def N(self) -> int:
        return len(self.y)

    @property
    def d(self) -> int:
        return self.X.shape[1]

    @property
    def dimension(self) -> float:
        """d̃, the dimension of z."""
        return self.kernel.dimension(self.d)

    @property
    def span(self) -> float:
        """d̃ less any constant feature."""
        return self.kernel.span(self.d)

    @property
    def is_soft(self) -> bool:
        return math.inf > self.given_C

    @property
    def is_linear(self) -> bool:
        return isinstance(self.kernel, Linear)

    @property
    def C(self) -> Number:
        """The largest allowed αₙ, in this problem's arithmetic."""
        return like(self.X, self.given_C) if self.is_soft else math.inf

    @cached_property
    def sizes(self) -> Array:
        """The largest |x| in each coordinate."""
        return np.abs(self.box).max(axis=0)

    @cached_property
    def lengths2(self) -> Array:
        """Each zₙᵀzₙ, in floats."""
        return self.kernel.lengths2(self.X.astype(float, copy=False))

    @cached_property
    def largest(self) -> float:
        """A bound on every |zₙᵀzₘ|."""
        return float(self.sizes @ self.sizes if self.is_linear else self.lengths2.max())

    @property
    def is_small(self) -> bool:
        """Whether exact arithmetic on the whole problem is quick enough to be the default."""
        if not self.kernel.rational or self.X.size > 50_000:
            return False
        most = 500 if self.is_linear and not self.is_soft else 60
        if not (self.N <= 24 or (most >= self.N and self.span <= 10)):
            return False
        return self.X.size <= 5000 or not (self.X % 1).any()  # so many fractions take seconds

    @cached_property
    def Z(self) -> Array:
        """The features (N, d̃), under an explicit transform."""
        return self.kernel.features(self.X)

    @cached_property
    def feature_box(self) -> Array:
        """The least and the greatest of each feature (2, d̃), under an explicit transform."""
        return self.box if self.is_linear else extremes(self.Z)

    @property
    def expanded(self) -> "Problem":
        """This problem with a polynomial kernel's features written out, if they are few.

        It has the same α and b, and features keep digits that their products would lose.
        """
        kernel = self.kernel
        if not isinstance(kernel, Polynomial) or kernel.explicit:
            return self
        if self.span > min(MOST_MONOMIALS, MOST_EXPANDED_ENTRIES / self.N):
            return self
        return replace(self, kernel=Expansion(kernel.degree, kernel.gamma, kernel.coef0))

    @cached_property
    def exact(self) -> "Problem":
        """The same problem in rationals."""
        if is_exact(self.X):
            return self
        y = rationals([-1, 1])[(self.y > 0).astype(int)]
        return Problem(rationals(self.source), y, self.kernel, self.given_C, self.source, self.box)

    @property
    def best(self) -> "Problem":
        """This problem in rationals if it is small, or else as it is."""
        return self.exact if self.is_small else self

    def with_C(self, C: Number) -> "Problem":
        """The same points under another C, sharing their features."""
        other = replace(self, given_C=C)
        shared = {"sizes", "lengths2", "largest", "Z", "feature_box", "places"} & vars(self).keys()
        vars(other).update({name: vars(self)[name] for name in shared})
        return other

    def take(self, rows: Indices) -> "Problem":
        X = self.X[rows]
        source = X if self.source is self.X else self.source[rows]
        part = Problem(X, self.y[rows], self.kernel, self.given_C, source, self.box)
        if "places" in vars(self):
            vars(part)["places"] = self.places[rows]
        return part

    @cached_property
    def places(self) -> Indices:
        """A number for each point, which only the points with an equal x share."""
        return distinct_rows(self.X)[1]

    def distinct_rows(self, rows: Rows = ALL) -> tuple[Indices, Indices]:
        """Group the repeats of each (x, y). Return each group's first row, and each row's group."""
        keys = 2 * self.places[rows] + (self.y[rows] > 0)
        return np.unique(keys, return_index=True, return_inverse=True)[1:]

    def Q(self, rows: Indices) -> Array:
        """Return the block of Q_D on `rows`: qₙₘ = yₙyₘzₙᵀzₘ."""
        X, y = self.X[rows], self.y[rows]
        return dual_matrix(self.kernel.gram(X, X), y)

    def imbalance(self, alpha: Array) -> Number:
        """Return Σ yₙαₙ, as 0 where it is no more than rounding."""
        total = dot(self.y, alpha)
        rounding = 0 if is_exact(alpha) else CANCELLATION * np.abs(alpha).sum()
        return total if abs(total) > rounding else like(alpha, 0)
