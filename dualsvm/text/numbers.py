"""Numbers as plain text, for boxes, links and files. `formulas` typesets them."""

import math
from numbers import Rational

from dualsvm.arithmetic import AnyNumber, Number, rational

LONGEST_FRACTION = 7  # digits above and below the bar, together
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
IN_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


def spell(value: AnyNumber) -> str:
    """Write a number in ASCII so that `parse_number` reads back exactly the same value."""
    if isinstance(value, Rational) and (
        abs(rational(value)) > 1e300 or rational(float(value)) != value
    ):
        return str(rational(value))  # a Fraction would refuse to write over 4,300 digits
    return repr(float(value) + 0.0).removesuffix(".0")


def is_short(value: AnyNumber) -> bool:
    """Say whether a number is exact and brief enough to show as an integer or fraction."""
    if not isinstance(value, Rational):
        return False
    top, bottom = abs(int(value.numerator)), int(value.denominator)
    if bottom == 1:
        return top < 10**12
    return max(top, bottom) < 10**LONGEST_FRACTION and len(f"{top}{bottom}") <= LONGEST_FRACTION


def decimal(value: AnyNumber, digits: int = 4) -> str:
    """Write a number to `digits` significant digits, keeping every digit before the point."""
    number = float(value) + 0.0  # adding zero turns −0 into 0
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    text = f"{number:.0f}" if 10**digits <= abs(number) + 0.5 < 1e9 else f"{number:.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    if exponent:
        text = f"{mantissa}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    return text.replace("-", "−")


def show(value: AnyNumber, digits: int = 4) -> str:
    """Write a number as hand work would: a fraction where it is short, or else a decimal."""
    return str(value).replace("-", "−") if is_short(value) else decimal(value, digits)


def digits_apart(first: AnyNumber, second: AnyNumber, least: int = 4) -> int:
    """Return the digits that tell two numbers apart, for a sentence that compares them."""
    return next((n for n in range(least, 18) if decimal(first, n) != decimal(second, n)), least)


def typeable(value: AnyNumber) -> str:
    """Write a decimal for a text box, so that values compare at a glance. A plain 1/3 stays."""
    number = float(value) + 0.0
    if rational(float(f"{number:.8g}")) == value:
        return f"{number:.8g}"
    return str(value) if is_short(value) and rational(value).denominator < 10 else f"{number:.4g}"


def is_exact_as_decimal(value: AnyNumber, digits: int = 4) -> bool:
    """Say whether `decimal` writes this very number, with nothing rounded away."""
    if not math.isfinite(value):
        return True
    shown = decimal(value, digits).translate(IN_ASCII).replace("×10", "e")
    return bool(rational(float(shown)) == rational(value))


def coordinate(value: AnyNumber) -> str:
    """Write an input in full: 3/2 and 1/3 as fractions, 0.3858 as it was typed."""
    exact = rational(value)
    small = is_short(exact) and exact.denominator in (1, 2, 4)
    return (str(exact) if small else spell(exact)).replace("-", "−")


def alike(*values: Number) -> list[Number]:
    """Return numbers that share a formula: all as they are if each is short, or else as floats."""
    return list(values) if all(map(is_short, values)) else [float(value) for value in values]


def split_square(number: int) -> tuple[int, int]:
    """Return (a, r) with number = a²r, taking out the squares that a person would spot."""
    outside = 1
    for factor in (math.isqrt(number), *range(2, min(math.isqrt(number), 100) + 1)):
        while factor > 1 and number % factor**2 == 0:
            outside, number = outside * factor, number // factor**2
    return outside, number
