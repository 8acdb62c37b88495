"""The ways from x to z: none, an explicit polynomial transform, or a kernel for zᵀz′."""

import math
import reprlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from numbers import Integral, Real
from typing import Any, ClassVar, Self, cast

import numpy as np
from scipy.spatial.distance import cdist

from dualsvm.arithmetic import (
    AnyNumber,
    Array,
    Indices,
    Number,
    common_denominator,
    is_exact,
    like,
    rational,
    zeros_like,
)
from dualsvm.core.tolerances import CANCELLATION, ROUNDING
from dualsvm.errors import InputError
from dualsvm.text.formulas import Formula, in_full, linear_sum, tex
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import spell

HIGHEST_DEGREE = 50
TILE = 64_000  # a block of kernel values that stays in the processor's cache
MOST_UNMERGED = 10**7  # kernel values, beyond which it pays to look for repeated points
RBF_REACH = 16  # up to this gamma‖x‖², ‖x − x′‖² keeps its digits when expanded into products
FEW_VALUES = 4000  # too few kernel values to repay any preparation
LEAST_EXPONENT = -700.0  # exp is ten times slower where it underflows

Monomial = tuple[int, ...]  # the coordinates to multiply: (0, 0, 1) is x₁²x₂
Tick = Callable[[], None] | None  # called now and then during a long pass
Rows = Indices | slice
Blocks = Callable[[Rows, Rows], Array]
ALL = slice(None)
LINEAR_SVC = 'kernel="linear"'


@dataclass(frozen=True)
class Code:
    """A kernel as Python source, for the scripts that a learner takes away."""

    products: str  # the matrix of zᵀz′, from the rows of X
    svc: str | None = None  # SVC's arguments; without them it is handed the matrix
    features: tuple[str, ...] = ()  # in x1, x2, …; if given, they make Z, which stands in for X


class Kernel(ABC):
    """A way to get zᵀz′ from x and x′. Where it is `rational`, X may hold floats or rationals."""

    kind: ClassVar[str]  # its name in links and files
    title: ClassVar[Message]  # and in the menu
    parameters: ClassVar[
        tuple[str, ...]
    ] = ()  # fields of `Model`, each a link's field and a control

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> Self:
        """Build the kernel from those of the settings that are its parameters."""
        return cls(**{name: settings[name] for name in cls.parameters})

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.parameters}

    @property
    def description(self) -> Message:
        return self.title

    @property
    @abstractmethod
    def formula(self) -> Formula:
        """zᵀz′ in terms of x and x′."""

    @property
    @abstractmethod
    def code(self) -> Code: ...

    @property
    def explicit(self) -> bool:
        """Whether z itself is formed, so that w exists."""
        return False

    @property
    def rational(self) -> bool:
        """Whether rational points have rational products, so that exact arithmetic is possible."""
        return True

    @property
    def power(self) -> int:
        """Bound how many times longer than the coordinates an exact feature is."""
        return HIGHEST_DEGREE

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

    def span(self, d: int) -> float:
        """Return d̃ less any constant feature, which b makes idle. The solvers count these."""
        return self.dimension(d)

    @abstractmethod
    def lengths2(self, X: Array) -> Array:
        """Return zᵀz for each row of floats."""

    def term_sizes(self, A: Array, B: Array, beta: Array, enough: float) -> Array:
        """Bound the sizes of the terms whose rounding shows in `apply`, for each row of A.

        A bound below `enough` need not be tight.
        """
        return np.sqrt(self.lengths2(A)) * (np.sqrt(self.lengths2(B)) @ np.abs(beta))

    def require_defined(self, X: Array) -> None:  # noqa: B027
        """Raise InputError if some row of floats has no z. Only typed features can lack one."""

    def features(self, X: Array) -> Array:
        """Return the rows zₙ = Φ(xₙ), for an explicit transform."""
        raise NotImplementedError

    def weights(self, X: Array, beta: Array) -> Array:
        """Return Σ βₙzₙ, for an explicit transform. It is exact where it can be."""
        return combine(beta, self.features(X))

    def moved(self, X: Array) -> Array:
        """Return the rows whose products xᵀx′ `blocks` can start from, whatever the parameters."""
        return X

    def blocks(self, A: Array, B: Array, products: Blocks | None = None) -> Blocks:
        """Return a function from some rows of A and some of B to their block of gram(A, B).

        Where A is B, the `products` of `moved(A)` may be given.
        """
        return lambda rows, columns: self.gram(A[rows], B[columns])

    def apply(self, A: Array, B: Array, beta: Array, tick: Tick = None) -> Array:
        """Return gram(A, B) @ beta without ever holding the whole matrix."""
        if len(A) * len(B) > MOST_UNMERGED and not is_exact(A):
            (first_a, group_a), (first_b, group_b) = distinct_rows(A), distinct_rows(B)
            if len(first_a) < len(A) or len(first_b) < len(B):
                return self.apply(A[first_a], B[first_b], np.bincount(group_b, beta), tick)[group_a]
        result = zeros_like(beta, len(A)) if is_exact(beta) else np.zeros(len(A))
        scale = common_denominator(beta) if is_exact(beta) else 1
        beta = beta * scale
        if len(A) and len(B):
            block = self.blocks(A, B)
            for rows, columns in _tiles(len(A), len(B)):
                if tick:
                    tick()
                result[rows] += block(rows, columns) @ beta[columns]
        return result / scale


class Explicit(Kernel):
    """A transform given by its features. A subclass writes `features`, `dimension` and `code`."""

    explicit = True
    formula = tex(r"\Phi(\x)\T\Phi(\x')")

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

    kind, title = "linear", msg("Linear")
    code = Code("X @ X.T", LINEAR_SVC)
    power = 1
    shift_invariant = True

    def dimension(self, d: int) -> float:
        return d

    def features(self, X: Array) -> Array:
        return X


@dataclass(frozen=True)
class Polynomial(Kernel):
    """The kernel zᵀz′ = (gamma xᵀx′ + coef0)^degree, as in scikit-learn. It never forms w.

    Parameters
    ----------
    degree : int, default=2
        From 1 to 50.
    gamma : float or Fraction, default=1
        From 1e-100 to 1e100.
    coef0 : float or Fraction, default=1
        0, or from 1e-100 to 1e100. The app calls it ζ.

    Raises
    ------
    InputError
        If a parameter is out of its range.
    """

    degree: int = 2
    gamma: AnyNumber = 1
    coef0: AnyNumber = 1

    kind, title = "polynomial", msg("Polynomial kernel")
    parameters: ClassVar[tuple[str, ...]] = ("degree", "coef0", "gamma")

    def __post_init__(self) -> None:
        _require_degree(self.degree)
        _require_parameter("gamma", self.gamma)
        # A negative coef0 is no inner product: the dual would not be convex.
        _require_parameter("coef0", self.coef0, zero_allowed=True)

    @property
    def description(self) -> Message:
        return msg("Polynomial kernel %(formula)s", formula=self.formula)

    @property
    def formula(self) -> Formula:
        base = linear_sum([self.coef0, self.gamma], [None, tex(r"\x\T\x'")], write=in_full)
        return tex("(%(base)s)^{%(degree)s}", base=base, degree=self.degree)

    @property
    def code(self) -> Code:
        degree, gamma, coef0 = self.degree, spell(self.gamma), spell(self.coef0)
        return Code(
            f"({gamma} * X @ X.T + {coef0}) ** {degree}",
            f'kernel="poly", degree={degree}, gamma={gamma}, coef0={coef0}',
        )

    @property
    def power(self) -> int:
        return self.degree

    def gram(self, A: Array, B: Array) -> Array:
        return self._raised((A * like(A, self.gamma)) @ B.T)

    def blocks(self, A: Array, B: Array, products: Blocks | None = None) -> Blocks:
        if products is None:
            return super().blocks(A, B)
        return lambda rows, columns: self._raised(products(rows, columns) * float(self.gamma))

    def _raised(self, base: Array) -> Array:
        base += like(base, self.coef0)
        power = base * base if self.degree > 1 else base
        for _ in range(self.degree - 2):  # several times faster than **
            power *= base
        return power

    def apply(self, A: Array, B: Array, beta: Array, tick: Tick = None) -> Array:
        d = A.shape[1]
        if not is_exact(A) or self.span(d) > 3 * min(len(A), len(B)):
            return super().apply(A, B, beta, tick)
        origin = zeros_like(A, d)[None]
        sums = self.monomial_weights(d) * combine(beta, self.evaluate_monomials(B))
        return (
            combine(sums, self.evaluate_monomials(A).T)
            + self.gram(origin, origin)[0, 0] * beta.sum()
        )

    def dimension(self, d: int) -> float:
        return self.span(d) + (self.coef0 != 0 and not self.explicit)

    def span(self, d: int) -> float:
        if self.coef0 == 0:
            return math.comb(d + self.degree - 1, self.degree)
        return math.comb(d + self.degree, self.degree) - 1

    def lengths2(self, X: Array) -> Array:
        return (float(self.gamma) * np.einsum("nd,nd->n", X, X) + float(self.coef0)) ** self.degree

    def term_sizes(self, A: Array, B: Array, beta: Array, enough: float) -> Array:
        # A power multiplies the error of its base by degree × base^(degree − 1).
        sizes = self.degree * super().term_sizes(A, B, beta, enough)
        loose = (sizes > enough).nonzero()[0]
        if len(loose) and self.degree > 1:  # a base is far below its bound unless x is near x′
            A, base = A[loose], Polynomial(1, self.gamma, self.coef0)
            lower, total = Polynomial(self.degree - 1, self.gamma, self.coef0), np.zeros(len(A))
            weights = np.sqrt(base.lengths2(B)) * np.abs(beta)
            for rows, columns in _tiles(len(A), len(B)):
                total[rows] += np.abs(lower.gram(A[rows], B[columns])) @ weights[columns]
            # The bases are known only to rounding, which matters where they are all near 0.
            sizes[loose] = (
                self.degree * np.sqrt(base.lengths2(A)) * total
                + ROUNDING * self.degree * sizes[loose]
            )
        return sizes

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
        return combine(beta, self.evaluate_monomials(X)).astype(float) * self._scales(X)

    def _scales(self, X: Array) -> Array:
        return np.sqrt(self.monomial_weights(X.shape[1]).astype(float))


class Transform(Expansion):
    """The explicit Φ of every monomial up to a degree, with Φ(x)ᵀΦ(x′) = (1 + xᵀx′)^degree − 1.

    It gives the boundary of `Polynomial(degree)`, but forms z, so a solution has a w. The scaled
    monomials run x₁, x₂, x₁², x₁x₂, x₂², …

    Parameters
    ----------
    degree : int, default=2
        From 1 to 50.

    Raises
    ------
    InputError
        If the degree is out of its range.
    """

    kind, title = "transform", msg("Polynomial transform")
    parameters = ("degree",)

    def __init__(self, degree: int = 2) -> None:
        super().__init__(degree)

    def __repr__(self) -> str:
        return f"Transform(degree={self.degree})"

    @property
    def description(self) -> Message:
        return msg("Polynomial transform of degree %(Q)s", Q=self.degree)

    @property
    def formula(self) -> Formula:
        return super().formula + "- 1"

    @property
    def code(self) -> Code:
        return Code(f"{super().code.products} - 1", super().code.svc)


@dataclass(frozen=True)
class RBF(Kernel):
    """The kernel zᵀz′ = exp(−gamma ‖x − x′‖²), as in scikit-learn. It never forms w.

    Parameters
    ----------
    gamma : float or Fraction, default=1
        From 1e-100 to 1e100.

    Raises
    ------
    InputError
        If gamma is out of its range.
    """

    gamma: AnyNumber = 1

    kind, title = "rbf", msg("RBF kernel")
    parameters = ("gamma",)
    rational = False
    strictly_positive_definite = True
    shift_invariant = True

    def __post_init__(self) -> None:
        _require_parameter("gamma", self.gamma)

    @property
    def description(self) -> Message:
        return msg(r"RBF kernel with $\gamma = %(gamma)s$", gamma=in_full(self.gamma))

    @property
    def formula(self) -> Formula:
        exponent = linear_sum([-self.gamma], [tex(r"\|\x - \x'\|^2")], write=in_full)
        return tex(r"\exp(%(exponent)s)", exponent=exponent)

    @property
    def code(self) -> Code:
        gamma, distances = spell(self.gamma), "np.array([((X - x) ** 2).sum(axis=1) for x in X])"
        return Code(f"np.exp(-{gamma} * {distances})", f'kernel="rbf", gamma={gamma}')

    def gram(self, A: Array, B: Array) -> Array:
        return self.blocks(A, B)(ALL, ALL)

    def moved(self, X: Array) -> Array:
        """Centre the points, and drop the columns that add nothing to any distance."""
        X = X.compress((X[0] != X).any(axis=0), axis=1)
        return np.subtract(X, np.ones(len(X)) @ X / len(X), out=X)

    def blocks(self, A: Array, B: Array, products: Blocks | None = None) -> Blocks:
        """Expand ‖x − x′‖² into products, which is several times faster than differences."""
        gamma = float(self.gamma)

        def by_differences(rows: Rows, columns: Rows) -> Array:
            return self._by_differences(A[rows], B[columns])

        if min(len(A), len(B)) <= 16 or len(A) * len(B) <= FEW_VALUES:
            return by_differences
        centre = np.ones(len(B)) @ B / len(B)
        left = _with_length(self.moved(A) if A is B else A - centre, gamma)
        right = left if A is B else _with_length(B - centre, gamma)
        reach = -min(left[:, -2].min(), right[:, -2].min())
        if not reach < (1 / CANCELLATION if A.shape[1] > 3 else RBF_REACH):
            return by_differences

        # Digits are lost only far from the centre, and matter only where the value is large.
        far = np.maximum(-left[:, -2], RBF_REACH)
        least_rough = np.where(far > RBF_REACH, np.log(RBF_REACH / far), np.inf)

        def by_products(rows: Rows, columns: Rows) -> Array:
            if products:
                exponent = products(rows, columns)
                exponent *= 2 * gamma
                exponent += left[rows, -2, None]
                exponent += right[columns, -2]
            else:
                factors = 2 * gamma * left[rows]
                factors[:, -2], factors[:, -1] = 1, left[rows, -2]
                exponent = factors @ right[columns].T
            if reach > RBF_REACH:
                close = (exponent > least_rough[rows, None]).ravel().nonzero()[0]
                if 16 * len(close) > exponent.size:
                    return by_differences(rows, columns)
                n, m = np.divmod(close, exponent.shape[1])
                apart = _some_of(A, rows, n) - _some_of(B, columns, m)
                exponent.ravel()[close] = -gamma * np.einsum("nd,nd->n", apart, apart)
            return _exp(exponent, may_underflow=-4 * reach < LEAST_EXPONENT)

        return by_products

    def _by_differences(self, A: Array, B: Array) -> Array:
        exponent = cdist(A, B, "sqeuclidean")
        exponent *= -float(self.gamma)
        return _exp(exponent, exponent.size > FEW_VALUES and exponent.min() < LEAST_EXPONENT)

    def dimension(self, d: int) -> float:
        return math.inf

    def lengths2(self, X: Array) -> Array:
        return np.ones(len(X))

    def term_sizes(self, A: Array, B: Array, beta: Array, enough: float) -> Array:
        if enough:  # the certificate keeps the bound Σ |βₙ|, which also covers each value's error
            return super().term_sizes(A, B, beta, enough)
        return self.apply(A, B, np.abs(beta))  # far from every point, a tiny score keeps its sign


def combine(beta: Array, rows: Array) -> Array:
    """Return Σ βₙ rowₙ."""
    used = (beta != 0).nonzero()[0]
    if 0 < 3 * len(used) < len(beta):
        beta, rows = beta[used], rows.take(used, axis=0)
    if is_exact(beta) and is_exact(rows):
        scale = common_denominator(beta)
        return (beta * scale) @ rows / scale
    return beta @ rows


def _with_length(X: Array, gamma: float) -> Array:
    """Return rows that hold x, then −gamma‖x‖², then 1."""
    rows = np.empty((len(X), X.shape[1] + 2))
    rows[:, :-2], rows[:, -2], rows[:, -1] = X, -gamma * np.einsum("nd,nd->n", X, X), 1
    return rows


def _some_of(X: Array, rows: Rows, among: Indices) -> Array:
    return X[rows][among] if isinstance(rows, slice) else X[rows[among]]


def _tiles(height: int, width: int) -> Iterator[tuple[slice, slice]]:
    across = max(1, min(width, 256))
    for top in range(0, height, TILE // across):
        for left in range(0, width, across):
            yield slice(top, top + TILE // across), slice(left, left + across)


def _exp(exponent: Array, may_underflow: bool) -> Array:
    if may_underflow:
        exponent.clip(LEAST_EXPONENT, 0, out=exponent)
    values = np.exp(exponent, out=exponent)
    if may_underflow:
        values -= np.exp(LEAST_EXPONENT)
    return values


def distinct_rows(X: Array) -> tuple[Indices, Indices]:
    """Group equal rows of floats. Return each group's first row, and each row's group."""
    # Sorting one integer for each row is far quicker, and shows whether any row can be a repeat.
    factors, hashes = (
        np.full(X.shape[1], 0x9E3779B97F4A7C15, np.uint64).cumprod(),
        np.zeros(len(X), np.uint64),
    )
    for rows, columns in _tiles(*X.shape):
        bits = (X[rows, columns] + 0.0).view(np.uint64)  # −0 becomes 0
        hashes[rows] += (bits ^ (bits >> 31)) @ factors[columns]
    first, group = np.unique(hashes, return_index=True, return_inverse=True)[1:]
    if len(first) == len(X) or np.array_equal(X[first[group]], X):
        return first, group
    return np.unique(X + 0.0, axis=0, return_index=True, return_inverse=True)[1:]


@lru_cache(maxsize=8)
def _monomials(d: int, degree: int, gamma: AnyNumber, coef0: AnyNumber) -> dict[Monomial, Number]:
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
        raise InputError(
            msg(
                "degree must be a whole number from 1 to %(most)s, not %(given)s.",
                most=HIGHEST_DEGREE,
                given=reprlib.repr(degree),
            )
        )


def _require_parameter(name: str, value: AnyNumber, zero_allowed: bool = False) -> None:
    in_range = isinstance(value, Real) and 1e-100 <= cast(float, value) <= 1e100
    if in_range or (zero_allowed and isinstance(value, Real) and value == 0):
        return
    fields = {"name": name, "given": reprlib.repr(value)}
    if zero_allowed:
        raise InputError(
            msg(
                "%(name)s must be 0 or a positive number from 1e-100 to 1e100, not %(given)s.",
                **fields,
            )
        )
    raise InputError(
        msg("%(name)s must be a positive number from 1e-100 to 1e100, not %(given)s.", **fields)
    )
