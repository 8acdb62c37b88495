"""The ways from x to z: none, an explicit polynomial transform, or a kernel for zᵀz′."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from numbers import Integral, Real
from typing import cast

import numpy as np
from scipy.spatial.distance import cdist

from dualsvm.arithmetic import Array, Indices, Number, is_exact, like, rational, zeros_like
from dualsvm.errors import InputError

HIGHEST_DEGREE = 50
TILE = 256, 512  # a block of kernel values that stays in the processor's cache
MOST_UNMERGED = 10**7  # kernel values, beyond which it pays to look for repeated points
RBF_REACH = 16  # up to this gamma‖x‖², ‖x − x′‖² keeps its digits when expanded into products

Monomial = tuple[int, ...]  # the coordinates to multiply: (0, 0, 1) is x₁²x₂
Tick = Callable[[], None] | None  # called now and then during a long pass


class Kernel(ABC):
    """A way to get zᵀz′ from x and x′. Where it is `rational`, X may hold floats or rationals."""

    @property
    def explicit(self) -> bool:
        """Whether z itself is formed, so that w exists."""
        return False

    @property
    def rational(self) -> bool:
        """Whether rational points have rational products, so that exact arithmetic is possible."""
        return True

    @property
    def shift_invariant(self) -> bool:
        """Whether moving every point alike leaves α as it was."""
        return False

    @property
    def strictly_positive_definite(self) -> bool:
        """Whether distinct points always have linearly independent z.

        Then any labels on them are separable, and only repeated points can trade α.
        """
        return False

    @abstractmethod
    def gram(self, A: Array, B: Array) -> Array:
        """Return the (len(A), len(B)) matrix of zᵀz′."""

    @abstractmethod
    def dimension(self, d: int) -> float:
        """Return d̃ for inputs of dimension d."""

    @abstractmethod
    def lengths2(self, X: Array) -> Array:
        """Return zᵀz for each row of floats."""

    def rounding_growth(self) -> float:
        """Return how many times a kernel value magnifies the rounding of an inner product."""
        return 1

    def require_defined(self, X: Array) -> None:  # noqa: B027
        """Raise InputError if some row of floats has no z. Only typed features can lack one."""

    def features(self, X: Array) -> Array:
        """Return the rows zₙ = Φ(xₙ), for an explicit transform."""
        raise NotImplementedError

    def weights(self, X: Array, beta: Array) -> Array:
        """Return Σ βₙzₙ, for an explicit transform. It is exact where it can be."""
        return beta @ self.features(X)

    def apply(self, A: Array, B: Array, beta: Array, tick: Tick = None) -> Array:
        """Return gram(A, B) @ beta without ever holding the whole matrix."""
        if len(A) * len(B) > MOST_UNMERGED and not is_exact(A):
            (first_a, group_a), (first_b, group_b) = distinct_rows(A), distinct_rows(B)
            if len(first_a) < len(A) or len(first_b) < len(B):
                return self.apply(A[first_a], B[first_b], np.bincount(group_b, beta), tick)[group_a]
        height, width = TILE[0] * max(1, TILE[1] // max(1, len(B))), TILE[1]
        result = zeros_like(beta, len(A)) if is_exact(beta) else np.zeros(len(A))
        for top in range(0, len(A), height):
            if tick:
                tick()
            for left in range(0, len(B), width):
                tile = self.gram(A[top : top + height], B[left : left + width])
                result[top : top + height] += tile @ beta[left : left + width]
        return result


class Explicit(Kernel):
    """A transform given by its features. A subclass writes `features` and `dimension`."""

    explicit = True

    def gram(self, A: Array, B: Array) -> Array:
        return self.features(A) @ self.features(B).T

    def lengths2(self, X: Array) -> Array:
        Z = self.features(X)
        return np.einsum("nd,nd->n", Z, Z)

    def apply(self, A: Array, B: Array, beta: Array, tick: Tick = None) -> Array:
        return self.features(A) @ self.weights(B, beta)


@dataclass(frozen=True)
class Linear(Explicit):
    """z = x."""

    shift_invariant = True

    def dimension(self, d: int) -> float:
        return d

    def features(self, X: Array) -> Array:
        return X


@dataclass(frozen=True)
class Polynomial(Kernel):
    """zᵀz′ = (gamma xᵀx′ + coef0)^degree, as in scikit-learn."""

    degree: int = 2
    gamma: Number = 1
    coef0: Number = 1

    def __post_init__(self) -> None:
        _require_degree(self.degree)
        _require_parameter("gamma", self.gamma)
        # A negative coef0 is no inner product: the dual would not be convex.
        _require_parameter("coef0", self.coef0, zero_allowed=True)

    def gram(self, A: Array, B: Array) -> Array:
        base = (A * like(A, self.gamma)) @ B.T
        base += like(A, self.coef0)
        power = base.copy()
        for _ in range(self.degree - 1):  # several times faster than **
            power *= base
        return power

    def apply(self, A: Array, B: Array, beta: Array, tick: Tick = None) -> Array:
        d = A.shape[1]
        if not is_exact(A) or self.dimension(d) > 3 * min(len(A), len(B)):
            return super().apply(A, B, beta, tick)
        origin = zeros_like(A, d)[None]
        sums = self.monomial_weights(d) * (beta @ self.evaluate_monomials(B))
        return self.evaluate_monomials(A) @ sums + self.gram(origin, origin)[0, 0] * beta.sum()

    def dimension(self, d: int) -> float:
        if self.coef0 == 0:
            return math.comb(d + self.degree - 1, self.degree)
        return math.comb(d + self.degree, self.degree) - 1

    def lengths2(self, X: Array) -> Array:
        return (float(self.gamma) * np.einsum("nd,nd->n", X, X) + float(self.coef0)) ** self.degree

    def rounding_growth(self) -> float:
        return self.degree

    def monomials(self, d: int) -> dict[Monomial, Number]:
        """Map each monomial m to its weight c, where zᵀz′ = constant + Σ c m(x) m(x′)."""
        return _monomials(d, int(self.degree), rational(self.gamma), rational(self.coef0))

    def monomial_weights(self, d: int) -> Array:
        return np.array(list(self.monomials(d).values()), dtype=object)

    def evaluate_monomials(self, X: Array) -> Array:
        """Return each row's monomials, in the order of `monomials`."""
        # Those of one order that start with coordinate k are xₖ times a tail of the order below.
        columns = X.T
        orders, tails = [columns], list(range(len(columns), 0, -1))
        for _ in range(self.degree - 1):
            parts = [x * orders[-1][-tail:] for x, tail in zip(columns, tails, strict=True)]
            orders.append(np.concatenate(parts))
            tails = list(accumulate(tails[::-1]))[::-1]
        return np.ascontiguousarray((np.concatenate(orders) if self.coef0 else orders[-1]).T)


class Expansion(Polynomial):
    """A polynomial kernel's own Φ. It leaves out the constant feature, which b makes idle."""

    explicit = True

    def gram(self, A: Array, B: Array) -> Array:
        if is_exact(A):  # Φ holds square roots, but its products are rational
            return super().gram(A, B) - rational(self.coef0) ** int(self.degree)
        return self.features(A) @ self.features(B).T

    def features(self, X: Array) -> Array:
        return self.evaluate_monomials(X).astype(float, copy=False) * self._scales(X)

    def weights(self, X: Array, beta: Array) -> Array:
        return (beta @ self.evaluate_monomials(X)).astype(float) * self._scales(X)

    def _scales(self, X: Array) -> Array:
        return np.sqrt(self.monomial_weights(X.shape[1]).astype(float))


class Transform(Expansion):
    """The explicit Φ of every monomial up to a degree, with Φ(x)ᵀΦ(x′) = (1 + xᵀx′)^degree − 1."""

    def __init__(self, degree: int = 2) -> None:
        super().__init__(degree)

    def __repr__(self) -> str:
        return f"Transform(degree={self.degree})"


@dataclass(frozen=True)
class RBF(Kernel):
    """zᵀz′ = exp(−gamma ‖x − x′‖²), as in scikit-learn."""

    gamma: Number = 1

    rational = False
    strictly_positive_definite = True
    shift_invariant = True

    def __post_init__(self) -> None:
        _require_parameter("gamma", self.gamma)

    def gram(self, A: Array, B: Array) -> Array:
        exponent = self._exponent(A, B)
        return np.exp(exponent, out=exponent)

    def _exponent(self, A: Array, B: Array) -> Array:
        gamma = float(self.gamma)
        if A.shape[1] > 3 and min(len(A), len(B)) > 16:
            centre = B.mean(axis=0)
            U, V = A - centre, B - centre
            u, v = (gamma * np.einsum("nd,nd->n", M, M) for M in (U, V))
            if max(u.max(), v.max()) <= RBF_REACH:
                left = np.column_stack([2 * gamma * U, -u, np.ones(len(U))])
                return left @ np.column_stack([V, np.ones(len(V)), -v]).T
        exponent = cdist(A, B, "sqeuclidean")
        exponent *= -gamma
        return exponent

    def dimension(self, d: int) -> float:
        return math.inf

    def lengths2(self, X: Array) -> Array:
        return np.ones(len(X))


def distinct_rows(X: Array) -> tuple[Indices, Indices]:
    """Group equal rows of floats. Return each group's first row, and each row's group."""
    table = np.ascontiguousarray(X) + 0.0  # −0 becomes 0
    keys = table.view(np.dtype((np.void, table[0].nbytes))).ravel()
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


@lru_cache(maxsize=8)
def _monomials(d: int, degree: int, gamma: Number, coef0: Number) -> dict[Monomial, Number]:
    return {
        term: math.perm(degree, order)
        // math.prod(map(math.factorial, Counter(term).values()))
        * gamma**order
        * coef0 ** (degree - order)
        for order in range(1 if coef0 else degree, degree + 1)
        for term in combinations_with_replacement(range(d), order)
    }


def _require_degree(degree: object) -> None:
    if not isinstance(degree, Integral) or not 1 <= int(degree) <= HIGHEST_DEGREE:
        raise InputError(f"degree must be a whole number from 1 to {HIGHEST_DEGREE}: {degree!r}.")


def _require_parameter(name: str, value: Number, zero_allowed: bool = False) -> None:
    in_range = isinstance(value, Real) and 1e-100 <= cast(float, value) <= 1e100
    if not (in_range or (zero_allowed and isinstance(value, Real) and value == 0)):
        wanted = "0 or a positive number" if zero_allowed else "a positive number"
        raise InputError(f"{name} must be {wanted} (from 1e-100 to 1e100): {value!r}.")
