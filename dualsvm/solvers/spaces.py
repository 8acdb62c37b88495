"""Inner products among points, through their features or through a block of kernel values.

Solvers work with β = yα. `lift` turns β into "weights" that add up linearly, and `scores` turns
weights into each point's wᵀzₙ. With features the weights are w; with a kernel, the scores.
"""

from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, field

import numpy as np

from dualsvm.arithmetic import (
    Array,
    Indices,
    Number,
    Numbers,
    common_denominator,
    dot,
    is_exact,
    zeros_like,
)
from dualsvm.caching import cached_property
from dualsvm.core.kernel_cache import KernelCache
from dualsvm.core.kernels import Polynomial
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.threads import blas
from dualsvm.solvers.violations import at
from dualsvm.text.messages import msg

MOST_PIVOTED = 1000  # candidates; among more, a pivot takes long and there may be thousands
LARGE_PRODUCT = 2_000_000
LARGEST_BLOCK = 7000  # a block of this many points takes 0.4 GB, and a solver holds up to four


@dataclass(eq=False)
class Gram:
    K: Array
    dimension: float

    @property
    def lengths2(self) -> Array:
        return self.K.diagonal()

    def lift(self, beta: Array) -> Array:
        return _combine(beta.astype(self.K.dtype, copy=False), self.K).astype(
            beta.dtype, copy=False
        )

    def scores(self, weights: Array) -> Array:
        return weights

    def norm2(self, beta: Array, weights: Array) -> Number:
        return dot(beta, weights)

    def block(self, rows: Indices) -> Array:
        return self.K.take(rows, axis=0).take(rows, axis=1)


@dataclass(eq=False)
class Features:
    Z: Array
    products: Gram | None = None  # ZZᵀ, if it has been worth forming; maybe in float32

    @property
    def dimension(self) -> float:
        return self.Z.shape[1]

    @cached_property
    def lengths2(self) -> Array:
        if self.products:
            return self.products.lengths2.astype(float)
        return np.einsum("nd,nd->n", self.Z, self.Z)

    def lift(self, beta: Array) -> Array:
        with self._threads():
            return _combine(beta, self.Z)

    def scores(self, weights: Array) -> Array:
        with self._threads():
            return self.Z @ weights

    def norm2(self, beta: Array, weights: Array) -> Number:
        return dot(weights, weights)

    def block(self, rows: Indices) -> Array:
        if self.products:
            return self.products.block(rows)
        Z = self.Z[rows]
        return Z @ Z.T

    def take(self, rows: Indices) -> "Features":
        is_precise = self.products and self.products.K.dtype == float
        return Features(
            self.Z[rows], Gram(self.block(rows), self.dimension) if is_precise else None
        )

    def _threads(self) -> AbstractContextManager[None]:
        large = self.products and self.Z.size > LARGE_PRODUCT
        return blas.all_threads() if large else nullcontext()

    def form_products(self, dtype: type) -> Gram:
        Z: Array = self.Z.astype(dtype, copy=False)
        with blas.all_threads():
            self.products = Gram(Z @ Z.T, self.dimension)
        return self.products


class Monomials(Features):
    """A polynomial kernel's features in rationals: zᵀz′ = Σ c m(x) m(x′), with no square roots."""

    def __init__(self, kernel: Polynomial, X: Array) -> None:
        super().__init__(kernel.evaluate_monomials(X))
        self.c = kernel.monomial_weights(X.shape[1])

    def scores(self, weights: Array) -> Array:
        return self.Z @ (self.c * weights)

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

    def through(self, products: Gram) -> "Subproblem":
        """The same subproblem, seen through the products of its features."""
        return Subproblem(products, self.y, self.C, self.space.scores(self.base), self.total)


@dataclass(eq=False)
class FullProblem:
    """All the points of a problem in floats, moved near the origin where that changes nothing."""

    problem: Problem
    counts: Array | None = None  # how many repeats each point stands for
    is_shared: bool = False  # by the solves for several values of C
    _known: tuple[Array, Array] | None = field(default=None, init=False)  # a β and its scores

    @property
    def C(self) -> Numbers:
        return self.problem.C if self.counts is None else self.problem.C * self.counts

    @cached_property
    def cache(self) -> KernelCache:
        return KernelCache(self.problem.kernel, self.problem.X, self.is_shared)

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
        if not self.problem.kernel.explicit:
            other.cache = self.cache
        return other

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
            space = self.features if everything else self.features.take(rows)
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

    def true_b(self, alpha: Array, b: float) -> float:
        """Return the b of the points as they were given, from that of the moved points."""
        if self.origin is None:
            return b
        return b - self.origin @ self.features.lift(alpha * self.problem.y)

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


def _combine(beta: Array, rows: Array) -> Array:
    used = (beta != 0).nonzero()[0]
    if 0 < 3 * len(used) < len(beta):
        beta, rows = beta[used], rows.take(used, axis=0)
    if is_exact(beta):
        scale = common_denominator(beta)
        return (beta * scale) @ rows / scale
    return beta @ rows
