"""Typed features such as √2·x₁, which are not fractions although their products are."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Number, rational
from dualsvm.core.expressions import Expression
from dualsvm.core.features import Features
from dualsvm.text.numbers import split_square


def split_features(kernel: Features, X: Array) -> tuple[Array, Array]:
    """Return the rationals in zₙₖ = partsₙₖ √squaresₖ. Raises `ArithmeticError` if none do."""
    parts, squares = [], []
    for expression in kernel.expressions:
        column = [_signed_square(expression, x) for x in X]
        some = rational(max(map(abs, column)) or 1)
        _, square = split_square(int(some.numerator * some.denominator))
        parts.append([_signed_root(value / square) for value in column])
        squares.append(rational(square))
    return np.array(parts, dtype=object).T, np.array(squares, dtype=object)


def without_roots(parts: Array, squares: Array) -> Array:
    """Return rational points with the same products: the feature √5·u becomes 2u and u."""
    columns = []
    for column, rest in zip(parts.T, map(int, squares), strict=True):
        while rest:
            columns.append(column * math.isqrt(rest))
            rest -= math.isqrt(rest) ** 2
    return np.column_stack(columns)


def _signed_square(expression: Expression, x: Array) -> Number:
    """Return v|v| for the expression's value v, which is rational where v is a square root."""
    if expression.is_rational:
        value = expression.at(x[None])[0]
        return value * abs(value)
    operands = [_signed_square(each, x) for each in expression.operands]
    match expression.operation, operands:
        case ("sqrt", [a]) | ("power", [a, 0.25]):
            return _signed_root(a)
        case "whole power", [a]:
            return (a if expression.value % 2 else abs(a)) ** expression.value
        case "negate", [a]:
            return -a
        case "abs", [a]:
            return abs(a)
        case "multiply", [a, b]:
            return a * b
        case "divide", [a, b]:
            return a / b
        case "add" | "subtract" as operation, [a, b]:
            unit, sign = abs(a or b) or 1, 1 if operation == "add" else -1
            total = _signed_root(a / unit) + sign * _signed_root(b / unit)
            return total * abs(total) * unit
    raise ArithmeticError


def _signed_root(square: Number) -> Number:
    size = rational(abs(square))
    root = rational(math.isqrt(size.numerator)) / math.isqrt(size.denominator)
    if root**2 != size:
        raise ArithmeticError
    return root if square > 0 else -root
