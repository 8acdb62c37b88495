"""Inner products among points, through their features or through a block of kernel values.

Solvers work with β = yα. `lift` turns β into "weights" that add up linearly, and `scores` turns
weights into each point's wᵀzₙ. With features the weights are w; with a kernel, the scores.
"""

from copy import copy
from dataclasses import dataclass, field

import numpy as np

from dualsvm.arithmetic import (
    Array,
    Indices,
    Number,
    Numbers,
    dot,
    is_exact,
    zeros_like,
)
from dualsvm.caching import cached_property
from dualsvm.core.kernel_cache import KernelCache
from dualsvm.core.kernels import Polynomial, combine
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.threads import blas
from dualsvm.solvers.violations import at
from dualsvm.text.messages import msg

MOST_PIVOTED = 1000  # candidates; among more, a pivot takes long and there may be thousands
LARGEST_BLOCK = 7000  # a block of this many points takes 0.4 GB, and a solver holds up to four


@dataclass(eq=False)
class Gram:
    K: Array
    dimension: float

    @property
    def lengths2(self) -> Array:
        return self.K.diagonal()

    def lift(self, beta: Array) -> Array:
        return combine(beta, self.K)

    def scores(self, weights: Array) -> Array:
        return weights

    def norm2(self, beta: Array, weights: Array) -> Number:
        return dot(beta, weights)

    def block(self, rows: Indices) -> Array:
        return self.K.take(rows, axis=0).take(rows, axis=1)


@dataclass(eq=False)
class Features:
    Z: Array

    @property
    def dimension(self) -> float:
        return self.Z.shape[1]

    @cached_property
    def lengths2(self) -> Array:
        return np.einsum("nd,nd->n", self.Z, self.Z)

    @cached_property
    def products(self) -> Gram | None:
        """ZZᵀ, where it is the smaller of the two."""
        if len(self.Z) > self.dimension:
            return None
        with blas.all_threads_for(self.Z.size):
            return Gram(self.Z @ self.Z.T, self.dimension)

    def lift(self, beta: Array) -> Array:
        return combine(beta, self.Z)

    def scores(self, weights: Array) -> Array:
        return combine(weights, self.Z.T) if is_exact(weights) else self.Z @ weights

    def norm2(self, beta: Array, weights: Array) -> Number:
        return dot(weights, weights)

    def block(self, rows: Indices) -> Array:
        if self.products:
            return self.products.block(rows)
        Z = self.Z[rows]
        return Z @ Z.T


class Monomials(Features):
    """A polynomial kernel's features in rationals: zᵀz′ = Σ c m(x) m(x′), with no square roots."""

    def __init__(self, kernel: Polynomial, X: Array) -> None:
        super().__init__(kernel.evaluate_monomials(X))
        self.c = kernel.monomial_weights(X.shape[1])

    def scores(self, weights: Array) -> Array:
        return super().scores(self.c * weights)

    def norm2(self, beta: Array, weights: Array) -> Number:
        return weights @ (self.c * weights)

    def block(self, rows: Indices) -> Array:
        return (self.Z[rows] * self.c) @ self.Z[rows].T


@dataclass(eq=False)
class Subproblem:
    """The dual on some of the points, with every other αₙ held where it is."""

    space: Features | Gram
    y: Array
    C: Numbers  # or one limit a point, where repeated points have been merged
    base: Array  # the weights of the points that are held
    total: Number  # what Σ yₙαₙ over these points must be to balance them

    @classmethod
    def exact(cls, points: Problem) -> "Subproblem":
        """The dual on rational points, when every point outside has α = 0."""
        X, kernel = points.X, points.kernel
        space: Features | Gram
        if points.span > 2 * points.N:
            space = Gram(kernel.gram(X, X), points.span)
        else:
            space = Monomials(kernel, X) if isinstance(kernel, Polynomial) else Features(points.Z)
        zeros = zeros_like(X, points.N if isinstance(space, Gram) else int(points.span))
        return cls(space, points.y, points.C, zeros, zeros[0])


@dataclass(eq=False)
class FullProblem:
    """All the points of a problem in floats, moved near the origin where that changes nothing."""

    problem: Problem
    counts: Array | None = None  # how many repeats each point stands for
    solves: int = 1  # how many will be made on these points, as in a sweep
    _known: tuple[Array, Array] | None = field(default=None, init=False)  # a β and its scores

    @property
    def C(self) -> Numbers:
        return self.problem.C if self.counts is None else self.problem.C * self.counts

    @cached_property
    def cache(self) -> KernelCache:
        return KernelCache(self.problem.kernel, self.problem.X, self.solves > 1)

    @property
    def expanded(self) -> "FullProblem":
        return self._expanded or self

    @cached_property
    def _expanded(self) -> "FullProblem | None":  # holding itself would keep its cache alive
        expanded = self.problem.expanded
        return None if expanded is self.problem else FullProblem(expanded)

    def with_C(self, C: Number) -> "FullProblem":
        """The same points under another C, sharing all that has been worked out about them."""
        other = copy(self)
        other.problem = self.problem.with_C(C)
        other._expanded = self._expanded and self._expanded.with_C(C)
        if not self.expanded.problem.kernel.explicit:
            other.cache = self.cache
        return other

    def take(self, rows: Indices) -> "FullProblem":
        """Some of the points. Unless they are few, they share their rows of kernel values."""
        part = FullProblem(self.problem.take(rows), solves=self.solves)
        if len(rows) >= self.problem.N // 2 and not self.expanded.problem.kernel.explicit:
            part.cache = self.cache.take(rows, part.problem.X)
        return part

    @cached_property
    def origin(self) -> Array | None:
        """The z that is taken as 0, where the features lie far from the true origin."""
        if not self.problem.kernel.explicit:
            return None
        low, high = self.problem.feature_box
        middle, spread = (high + low) / 2, high - low
        return middle if middle @ middle > spread @ spread / 8 else None

    @cached_property
    def features(self) -> Features:
        return Features(self.problem.Z if self.origin is None else self.problem.Z - self.origin)

    def subproblem(self, rows: Indices, alpha: Array, clock: Clock) -> Subproblem:
        """Return the dual on these sorted rows. Under the hard margin every other α must be 0."""
        problem = self.problem
        y, held = problem.y[rows], np.zeros(0)
        if problem.is_soft:
            held = alpha * problem.y
            held[rows] = 0
        space: Features | Gram
        if problem.kernel.explicit:
            everything = len(rows) == problem.N
            space = self.features if everything else Features(self.features.Z[rows])
            base = self.features.lift(held) if held.any() else np.zeros(space.Z.shape[1])
        else:
            require_block(len(rows))
            space = Gram(self.cache.block(rows, rows), problem.span)
            base = np.zeros(len(rows))
            if held.any():
                base = self.scores(alpha * self.problem.y, clock)[rows] - space.lift(
                    alpha[rows] * y
                )
        return Subproblem(space, y, at(self.C, rows), base, -held.sum())

    def margins(self, alpha: Array, b: float, clock: Clock, w: Array | None = None) -> Array:
        """Return every yₙ(wᵀzₙ + b). A `w` that is given is more precise than α."""
        if not self.problem.kernel.explicit:
            margins = self.scores(alpha * self.problem.y, clock) + b
        else:
            w = self.features.lift(alpha * self.problem.y) if w is None else w
            margins = self.features.scores(w)
            margins += b
        margins *= self.problem.y
        return margins

    def block(self, rows: Indices) -> Array:
        """Return the products zₙᵀzₘ among these points."""
        return (
            self.features.block(rows)
            if self.problem.kernel.explicit
            else self.cache.block(rows, rows)
        )

    def scores(self, beta: Array, clock: Clock) -> Array:
        """Return every wᵀzₙ, where w = Σ βₙzₙ. Neither array may be changed afterwards."""
        if self.problem.kernel.explicit:
            return self.features.scores(self.features.lift(beta))
        change, scores = beta, np.zeros(len(beta))
        if self._known and np.count_nonzero(beta != self._known[0]) < np.count_nonzero(beta):
            change, scores = beta - self._known[0], self._known[1]
        rows = change.nonzero()[0]
        if len(rows):
            scores = scores + self.cache.scores(rows, change[rows], clock.tick)
        self._known = beta, scores
        return scores


def require_block(size: int) -> None:
    if size > LARGEST_BLOCK:
        raise DualSvmError(
            msg(
                "More than %(count)s points lie on or near the fat boundary, and their kernel "
                "values would need too much memory. Use fewer points, or a smaller $C$.",
                count=LARGEST_BLOCK,
            )
        )
