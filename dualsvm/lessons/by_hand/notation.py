"""Formulas that never round, so that each printed line follows exactly from the last."""

from collections.abc import Iterable, Sequence

from dualsvm.arithmetic import AnyNumber, Number, rational
from dualsvm.text.formulas import Formula, indexed, linear_sum, vector


def exact(value: AnyNumber) -> Formula:
    """Write a whole number or a fraction, however long it is."""
    top, bottom = rational(value).numerator, rational(value).denominator
    size = str(abs(top)) if bottom == 1 else rf"\frac{{{abs(top)}}}{{{bottom}}}"
    return Formula("-" * (top < 0) + size)


def exact_vector(values: Iterable[Number]) -> Formula:
    entries = [exact(value) for value in values]
    return vector(entries, most=len(entries))


def exact_sum(terms: Sequence[tuple[AnyNumber, Formula | None]]) -> Formula:
    """Write every term of a sum of (coefficient, name). The constant's name is None."""
    coefficients, names = [term[0] for term in terms], [term[1] for term in terms]
    return linear_sum(coefficients, names, most=len(terms), write=exact)


def alpha_name(n: int) -> Formula:
    return indexed(r"\alpha", n)
