"""A hyperplane, and the values of both problems, written with the learner's own numbers.

A long formula is cut short after `most` terms. With `most=UNCUT` it is written out in full.
"""

import math
from collections.abc import Callable
from itertools import compress

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, Number, Numbers, array_like, is_exact
from dualsvm.core.bounds import LowerBound
from dualsvm.core.features import Features
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernels import Monomial, Polynomial, Transform
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import CANCELLATION
from dualsvm.errors import InputError
from dualsvm.text.formulas import (
    Formula,
    at_points,
    column,
    component,
    decimal,
    equals,
    equals_root,
    equals_vector,
    factor,
    in_brief,
    in_full,
    indexed,
    joined,
    linear_sum,
    number,
    root,
    surd,
    tex,
    vector,
)
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import alike, is_exact_as_decimal, is_short
from dualsvm.text.standard import standard

UNCUT = 10**9
MOST_COORDINATES = 4  # a longer point goes by its name
MOST_SAMPLED = 20  # points that decide between fractions and decimals
MOST_NAMED = 4  # entries of a long α
MOST_MONOMIALS = 30
MOST_UNCUT_MONOMIALS = 500  # past this, a sum over the support vectors is the shorter form


def feature_name(n: int) -> Formula:
    return indexed(r"\z", n)


def margin_name(n: int) -> Formula:
    return tex(r"%(y)s (\w\T %(z)s + b)", y=indexed("y", n), z=feature_name(n))


def has_short_features(problem: Problem) -> bool:
    """Say whether each zₙ is a few rational numbers, which a formula can write out."""
    kernel = problem.kernel
    is_rational = kernel.explicit and kernel.rational and not isinstance(kernel, Polynomial)
    return is_rational and problem.dimension <= MOST_COORDINATES


def short_features(problem: Problem, n: int) -> Array:
    return problem.take(np.array([n])).exact.Z[0]


def input_writer(problem: Problem) -> Callable[[AnyNumber], Formula]:
    """Return the way to write these points' numbers: 7/2 among fractions, but 3.5 beside 5.1."""
    sample = problem.X[:MOST_SAMPLED, :MOST_COORDINATES].astype(float)
    if not ((sample % 0.25 != 0) & (sample.round(9) == sample)).any():
        return in_brief
    return lambda value: decimal(value, 15) if 4 * value % 1 == 0 else in_brief(value)


def alpha_equals(alpha: Array, most: int, name: str = r"\valpha") -> Formula:
    """Write α. Of a long one, name the entries that are not 0: its first few would all be 0."""
    rows = np.flatnonzero(alpha)
    if len(alpha) <= most or len(rows) == 0:
        return name + equals_vector(alpha, most)
    symbol, shown = name.replace(r"\valpha", r"\alpha"), rows[: min(most, MOST_NAMED)]
    values = zip(shown, alike(*alpha[shown]), strict=True)
    entries = [indexed(f"{{{symbol}}}", n) + equals(value) for n, value in values]
    return joined(entries + [tex(r"\ldots")] * (len(shown) < len(alpha)), r",\ ")


def features(problem: Problem, n: int) -> Formula:
    """Write zₙ as a column if it is short, or else by name."""
    if not has_short_features(problem):
        return feature_name(n)
    return at_points(column(map(input_writer(problem), short_features(problem, n))), n)


def relation(*values: Number) -> Formula:
    """Return “=” if `number` writes all of these exactly, or else “≈”."""
    is_equal = all(is_short(value) or is_exact_as_decimal(value) for value in values)
    return tex("=" if is_equal else r"\approx")


def cleaned(values: Array, sizes: Numbers) -> Array:
    """Make 0 of each float that is only what rounding left of terms of these sizes."""
    return values if is_exact(values) else np.where(abs(values) <= CANCELLATION * sizes, 0, values)


def cleaned_number(value: Number, size: Number) -> Number:
    return cleaned(np.array([value]), size)[0]


def monomial(term: Monomial) -> Formula:
    powers = {k: term.count(k) for k in term}
    return joined((component("x", k) + f"^{{{p}}}" * (p > 1) for k, p in powers.items()), "")


def _expanded(plane: Hyperplane, most: int) -> tuple[Array, dict[Monomial, Number]] | None:
    """Return a polynomial boundary's coefficient on each monomial, and the monomials."""
    kernel, d = plane.kernel, plane.anchors.shape[1]
    limit = MOST_UNCUT_MONOMIALS if most == UNCUT else MOST_MONOMIALS
    if not isinstance(kernel, Polynomial) or kernel.dimension(d) > limit:
        return None
    terms = kernel.monomials(d)
    weights = array_like(plane.beta, list(terms.values()))
    if plane.w is not None and not is_exact(plane.beta):
        return plane.w * np.sqrt(weights), terms
    values = kernel.evaluate_monomials(plane.anchors)
    return cleaned(plane.beta @ values, np.abs(plane.beta) @ np.abs(values)) * weights, terms


def equation(plane: Hyperplane, problem: Problem, most: int = 5) -> Formula:
    """Write the boundary as x₁ − x₂ − 1 = 0, or in general terms if it has more terms than that."""
    general = tex(r"\w\T\z + b = 0" if problem.is_linear else r"\w\T\Phi(\x) + b = 0")
    if problem.is_linear and plane.w is not None:
        if problem.d > most + 1:
            return general
        values, names = plane.w, [component("x", k) for k in range(problem.d)]
    elif isinstance(plane.kernel, Features) and plane.w is not None:
        values = cleaned(plane.w, _term_sizes(plane))
        names = [each.term for each in plane.kernel.expressions]
        if most != UNCUT and sum(len(str(name)) for name in compress(names, values)) > 8 * most:
            return general
    elif expanded := _expanded(plane, most):
        values, names = expanded[0], [monomial(term) for term in expanded[1]]
    elif most == UNCUT:
        values, names = plane.beta, _products_with_anchors(plane, problem)
    else:
        return general
    if np.count_nonzero(values) > most:
        return general
    coefficients = [*values, plane.b] if most == UNCUT else alike(*values, plane.b)
    return linear_sum(coefficients, [*names, None], UNCUT) + "= 0"


def _products_with_anchors(plane: Hyperplane, problem: Problem) -> list[Formula]:
    X = problem.X.astype(float, copy=False)
    rows = (int(np.argmax((anchor == X).all(axis=1))) for anchor in plane.rounded.anchors)
    product = r"\Phi(%(x)s)\T\Phi(\x)" if plane.kernel.explicit else r"K(%(x)s, \x)"
    return [tex(product, x=indexed(r"\x", n)) for n in rows]


def w_equals(plane: Hyperplane, most: int = 6, write: Callable[..., Formula] = vector) -> Formula:
    """Return “= (1, −1)”, with square roots under a transform. `write` may be `column`."""
    if plane.w is None:
        return standard(r"= \Combination")
    if not (entries := _w_in_surds(plane, most)):
        return equals_vector(cleaned(plane.w, _term_sizes(plane)), most, write)
    signs, values = zip(*entries, strict=True)
    return ("=" if set(signs[:most]) == {"="} else r"\approx") + write(values, most)


def w_coordinates(plane: Hyperplane) -> Formula:
    """Write w₁ = 1, w₂ = −1. Unlike a vector in brackets, this can run over several lines."""
    sides = [sign + value for sign, value in _w_in_surds(plane, UNCUT)]
    sides = sides or [equals(value) for value in cleaned(np.asarray(plane.w), _term_sizes(plane))]
    return joined((component("w", k) + side for k, side in enumerate(sides)), r", \quad")


def _w_in_surds(plane: Hyperplane, most: int) -> list[tuple[str, Formula]]:
    """Return each coordinate of an exact w under a transform, after its “=” or “≈”."""
    has_roots = isinstance(plane.kernel, Transform) and is_exact(plane.beta)
    if not has_roots or not (expanded := _expanded(plane, most)):
        return []
    values, terms = expanded
    squares = (value**2 / weight for value, weight in zip(values, terms.values(), strict=True))
    return [
        ("=" if surd(square) else r"\approx", "-" * int(value < 0) + root(square))
        for value, square in zip(values, squares, strict=True)
    ]


def _term_sizes(plane: Hyperplane) -> Numbers:
    if is_exact(plane.beta) or len(plane.beta) == 0:
        return 0
    return np.abs(plane.beta) @ np.abs(plane.kernel.features(plane.anchors))


def margin_equals(norm2: Number, digits: int = 4) -> Formula:
    return equals_root(1 / norm2, digits) if norm2 > 0 else tex(r"= \infty")


def w_sum(problem: Problem, alpha: Array, plane: Hyperplane, most: int = 4) -> Formula:
    """Write w = Σ αₙyₙzₙ term by term, and its total."""
    rows = np.flatnonzero(alpha)[: most + 1]
    weights = alike(*(alpha[n] * int(problem.y[n]) for n in rows))
    terms = linear_sum(weights, [features(problem, n) for n in rows], most)
    line = standard(r"\w = \Combination")
    line += relation(*weights) + terms if len(rows) else tex(r"= \zero")
    if plane.w is None or len(rows) == 0:
        return line
    if len(plane.w) <= MOST_COORDINATES:
        return line + w_equals(plane, write=column)
    return line + (r", \quad" + w_coordinates(plane) if most == UNCUT else w_equals(plane))


def b_from(solution: Solution, n: int) -> Formula:
    """Write b = yₙ − wᵀzₙ for a free support vector."""
    y, b = int(solution.problem.y[n]), solution.plane.b
    product = cleaned_number(y - b, 1)
    rule = tex(r"b = %(y)s - \w\T %(z)s", y=indexed("y", n), z=feature_name(n))
    return rule + relation(product) + number(y) + "-" + factor(product) + equals(b)


def b_line(solution: Solution) -> Formula | Message:
    return b_from(solution, solution.free[0]) if len(solution.free) else b_without_free(solution)


def b_without_free(solution: Solution) -> Message:
    b = "b" + equals(solution.plane.b)
    if solution.b_unique:
        return msg("No support vector is free, but only %(b)s suits every point.", b=b)
    low, high = map(number, solution.b_range)
    return msg(
        "No support vector is free, so any $b$ from %(low)s to %(high)s is optimal. "
        "We take the middle: %(b)s.",
        low=low,
        high=high,
        b=b,
    )


def primal_value(solution: Solution) -> Formula:
    proof = solution.certificate
    if not solution.problem.is_soft:
        return standard(r"\Objective") + equals(proof.primal_value)
    paid = cleaned_number(proof.primal_value - proof.norm2 / 2, proof.primal_value)
    return standard(r"\SoftObjective") + worked(proof.norm2 / 2, "+", paid, proof.primal_value)


def dual_value(solution: Solution) -> Formula:
    proof, total = solution.certificate, solution.multipliers[solution.support].sum()
    return standard(r"\DualValue") + worked(total, "-", proof.norm2 / 2, proof.dual_value)


def worked(first: Number, sign: str, second: Number, result: Number) -> Formula:
    """Return “= 2 − 1 = 1”."""
    first, second, result = alike(first, second, result)
    return relation(first, second) + number(first) + sign + factor(second) + equals(result)


def height_at_zero_b(bound: LowerBound) -> Number:
    """Return L(0, w(α), α)."""
    return cleaned_number(bound.total - bound.plane.norm2 / 2, bound.total)


def bound_value(bound: LowerBound) -> Number:
    return cleaned_number(bound.exact_value, bound.total)


def bound_lines(problem: Problem, alpha: Array, bound: LowerBound) -> list[Formula]:
    """Work out Σ yₙαₙ and, if that is 0, w and the lower bound that α gives."""
    plus, minus = (alpha[problem.y == side].sum() for side in (1, -1))
    lines = [standard(r"\Balance") + worked(plus, "-", minus, bound.imbalance)]
    if bound.imbalance != 0:
        return lines
    half = cleaned_number(bound.plane.norm2 / 2, bound.total)
    return [
        *lines,
        w_sum(problem, alpha, bound.plane, 4),
        standard(r"\DualValue") + worked(bound.total, "-", half, bound_value(bound)),
    ]


def size_in_bytes(count: float) -> Formula:
    if math.isinf(count):
        return number(count)
    units = ("B", "kB", "MB", "GB", "TB", "PB")
    power = min(len(units) - 1, int(math.log10(max(count, 1)) // 3))
    return decimal(count / 1000**power, 3) + rf"\ \text{{{units[power]}}}"


def value_at(solution: Solution, position: Array) -> Message:
    """Say what the classifier gives at a position, which is in exact numbers."""
    plane = solution.plane
    try:
        plane.kernel.require_defined(position[None].astype(float))
        with np.errstate(all="ignore"):
            value = cleaned(plane.values(array_like(plane.beta, position[None])), 1)[0]
    except InputError as undefined:
        return undefined.message
    where = vector(map(in_full, position))
    score = tex(r"\w\T\z + b") + equals(value, 3)
    if value == 0:
        return msg("At %(where)s, %(score)s: this is on the boundary.", where=where, score=score)
    mark = "○" if value > 0 else "×"
    return msg(
        "At %(where)s, %(score)s: the class is %(mark)s.", where=where, score=score, mark=mark
    )
