"""Wording that several exercises share."""

from dualsvm.arithmetic import Array, Number, rationals
from dualsvm.core.points import Points
from dualsvm.text.numbers import factor, linear_sum, show, subscript, vector


def exact(points: Points) -> tuple[Array, Array]:
    return rationals(points.X), rationals(points.y)


def names(letter: str, count: int) -> list[str]:
    return [f"{letter}{subscript(n + 1)}" for n in range(count)]


def describe(points: Points) -> str:
    X, y = exact(points)
    each = (
        f"{name} = {vector(x)} {'○' if label > 0 else '×'}"
        for name, x, label in zip(names("x", len(y)), X, y, strict=True)
    )
    return f"The points are {', '.join(each)}. A ○ has y = +1, a × has y = −1, and z = x."


def product(left: Array, right: Array) -> str:
    """Write an inner product term by term."""
    return " + ".join(f"{factor(a)}·{factor(b)}" for a, b in zip(left, right, strict=True))


def w_worked(points: Points, alpha: Array) -> str:
    X, y = exact(points)
    terms = linear_sum(alpha * y, [vector(x) for x in X])
    return f"w = Σ αₙyₙzₙ = {terms} = {vector((alpha * y) @ X)}."


def margin_worked(points: Points, n: int, w: Array, b: Number) -> str:
    X, y = exact(points)
    index, score = subscript(n + 1), f"{product(w, X[n])} + {factor(b)}"
    return f"y{index}(wᵀz{index} + b) = {factor(y[n])}·({score}) = {show(y[n] * (w @ X[n] + b))}"
