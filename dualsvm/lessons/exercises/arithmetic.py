"""Arithmetic on an exercise's points, written out term by term."""

from dualsvm.arithmetic import Array, Number, rationals
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import make_problem
from dualsvm.core.points import Points
from dualsvm.text.formulas import Formula, factor, joined, tex
from dualsvm.text.messages import Message, msg
from dualsvm.working.formulas import w_sum


def exact(points: Points) -> tuple[Array, Array]:
    return rationals(points.X), rationals(points.y)


def product(left: Array, right: Array) -> Formula:
    terms = (factor(a) + r"\cdot" + factor(b) for a, b in zip(left, right, strict=True))
    return joined(terms, "+")


def w_worked(points: Points, alpha: Array) -> Message:
    problem = make_problem(points.X, points.y).exact
    total = w_sum(problem, alpha, Hyperplane.from_alpha(problem, alpha))
    return msg("Add up the points, each times its multiplier and its label: %(w)s.", w=total)


def margin_worked(points: Points, n: int, w: Array, b: Number) -> Formula:
    X, y = exact(points)
    return tex(
        r"y_{%(n)s}(\w\T\z_{%(n)s} + b) = %(y)s \cdot (%(product)s + %(b)s) = %(margin)s",
        n=n + 1,
        y=factor(y[n]),
        product=product(w, X[n]),
        b=factor(b),
        margin=y[n] * (w @ X[n] + b),
    )
