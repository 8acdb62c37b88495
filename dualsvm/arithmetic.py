"""The two arithmetics. An array holds floats, or exact rationals (dtype object)."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from gmpy2 import lcm, mpq
from numpy.typing import NDArray

Array = NDArray[Any]
Indices = NDArray[np.intp]

if TYPE_CHECKING:
    # gmpy2 has no stubs. A rational goes wherever a float does, as an int does, NumPy included.
    class Rational(float):
        numerator: int
        denominator: int
else:
    Rational = mpq

Number = float  # or a `Rational`: the formulas are written once, for both
AnyNumber = Number | Fraction  # also what was typed, or is held by a `Model`
Numbers = Number | Array  # one for all the points, or one for each


def is_exact(values: Array) -> bool:
    return values.dtype == object


def rational(value: Any) -> Rational:
    """Return the exact value of a number. A float means the decimal that it prints as."""
    if isinstance(value, float | np.floating):
        return mpq(str(value))
    if isinstance(value, Decimal):
        return mpq(*value.as_integer_ratio())
    return mpq(value.item() if isinstance(value, np.generic) else value)


def rationals(values: Any) -> Array:
    array = np.asarray(values)
    exact = np.empty(array.size, dtype=object)
    exact[:] = [rational(value) for value in array.ravel().tolist()]
    return exact.reshape(array.shape)


def like(model: Array, value: AnyNumber) -> Number:
    """Return a finite number in the arithmetic of `model`."""
    return rational(value) if is_exact(model) else float(value)


def array_like(model: Array, values: Any) -> Array:
    return rationals(values) if is_exact(model) else np.asarray(values, dtype=float)


def zeros_like(model: Array, count: int) -> Array:
    return np.full(count, like(model, 0), dtype=model.dtype)


def dot(u: Array, v: Array) -> Number:
    return u.dot(v)


def common_denominator(values: Array) -> Rational:
    """Scaling rationals by this before a long sum spares reducing a fraction at every term."""
    return mpq(lcm(*(value.denominator for value in values)))


def extremes(X: Array) -> Array:
    """Return the least and the greatest of each column, as two rows."""
    # NumPy reduces short rows slowly, so fold many points into each row first.
    fold = max(1, 512 // X.shape[1])
    even = len(X) // fold * fold
    if fold > 1 and even:
        folded = X[:even].reshape(-1, fold * X.shape[1])
        ends = np.concatenate([folded.min(axis=0), folded.max(axis=0)])
        X = np.concatenate([ends.reshape(-1, X.shape[1]), X[even:]])
    return np.array([X.min(axis=0), X.max(axis=0)])


def fraction(value: AnyNumber) -> Fraction:
    exact = rational(value)
    return Fraction(int(exact.numerator), int(exact.denominator))


def round_up(value: Number) -> Number:
    """Return the least of 1, 2 and 5 times a power of ten that is no less than `value`."""
    power = rational(10) ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= value)
