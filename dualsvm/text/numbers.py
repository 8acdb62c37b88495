"""Numbers as plain text, for boxes, links and files. `formulas` typesets them."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from numbers import Rational

from dualsvm.arithmetic import Number, rational

LONGEST_FRACTION = 7  # digits above and below the bar, together
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
IN_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


def spell(value: Number) -> str:
    """Write a number in ASCII so that `parse_number` reads back exactly the same value."""
    if isinstance(value, Rational) and (
        abs(rational(value)) > 1e300 or rational(float(value)) != value
    ):
        return str(rational(value))  # a Fraction would refuse to write over 4,300 digits
    return repr(float(value) + 0.0).removesuffix(".0")


def is_short(value: Number) -> bool:
    """Say whether a number is exact and brief enough to show as an integer or fraction."""
    if not isinstance(value, Rational):
        return False
    top, bottom = abs(int(value.numerator)), int(value.denominator)
    if bottom == 1:
        return top < 10**12
    return max(top, bottom) < 10**LONGEST_FRACTION and len(f"{top}{bottom}") <= LONGEST_FRACTION


def decimal(value: Number, digits: int = 4) -> str:
    """Write a number to `digits` significant digits, keeping every digit before the point."""
    number = float(value) + 0.0  # adding zero turns −0 into 0
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    text = f"{number:.0f}" if 10**digits <= abs(number) + 0.5 < 1e9 else f"{number:.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    if exponent:
        text = f"{mantissa}×10{superscript(int(exponent))}"
    return text.replace("-", "−")


def show(value: Number, digits: int = 4) -> str:
    """Write a number as hand work would: a fraction where it is short, or else a decimal."""
    return str(value).replace("-", "−") if is_short(value) else decimal(value, digits)


def typeable(value: Number) -> str:
    """Write a decimal for a text box, so that values compare at a glance. A plain 1/3 stays."""
    number = float(value) + 0.0
    if rational(float(f"{number:.8g}")) == value:
        return f"{number:.8g}"
    return str(value) if is_short(value) and value.denominator < 10 else f"{number:.4g}"


def equals(value: Number, digits: int = 4) -> str:
    """Return “= 1/2” or “≈ 0.3183”, whichever is true of what is shown."""
    whole = is_short(value) or is_whole_as_decimal(value, digits)
    return f"{'=' if whole else '≈'} {show(value, digits)}"


def is_whole_as_decimal(value: Number, digits: int = 4) -> bool:
    """Say whether `decimal` writes this very number, with nothing rounded away."""
    if not math.isfinite(value):
        return True
    shown = decimal(value, digits).translate(IN_ASCII).replace("×10", "e")
    return bool(rational(float(shown)) == rational(value))


def coordinate(value: Number) -> str:
    """Write an input in full: 3/2 and 1/3 as fractions, 0.3858 as it was typed."""
    exact = rational(value)
    small = is_short(exact) and exact.denominator in (1, 2, 4)
    return (str(exact) if small else spell(exact)).replace("-", "−")


def vector(values: Iterable[Number], most: int = 8) -> str:
    """Write (a, b, c), cut short after `most` entries. Entries may be text already."""
    entries = list(values)
    numbers = [entry for entry in entries[:most] if not isinstance(entry, str)]
    write = show if all(map(is_short, numbers)) else decimal  # one form for the whole vector
    shown = [entry if isinstance(entry, str) else write(entry) for entry in entries[:most]]
    return f"({', '.join(shown)}{', …' if len(entries) > most else ''})"


def alike(*values: Number) -> list[Number]:
    """Return numbers that share a formula: all as they are if each is short, or else as floats."""
    return list(values) if all(map(is_short, values)) else [float(value) for value in values]


def equals_vector(values: Iterable[Number], most: int = 8) -> str:
    """Return “= (1/2, 1)” or “≈ (0.3183, 1)”."""
    entries = list(values)
    shown = entries[:most]
    rounded = not all(map(is_short, shown)) and not all(map(is_whole_as_decimal, shown))
    return f"{'≈' if rounded else '='} {vector(entries, most)}"


def root(square: Number) -> str:
    """Write √square as hand work would: 1/√2, 3√5/2, or a decimal where that would be long."""
    if not is_short(square) or square == 0:
        return decimal(math.sqrt(square))
    top, top_root = split_square(int(square.numerator))
    bottom, bottom_root = split_square(int(square.denominator))
    if top_root > 1 and bottom_root > 1:
        top_root, bottom, bottom_root = top_root * bottom_root, bottom * bottom_root, 1
    above, below = _surd(top, top_root), _surd(bottom, bottom_root)
    if max(top_root, bottom_root) > 9999:
        return decimal(math.sqrt(square))
    if below == "1":
        return above
    return f"{above}/({below})" if bottom > 1 and bottom_root > 1 else f"{above}/{below}"


def equals_root(square: Number) -> str:
    """Return “= 1/√2 ≈ 0.707”, “= 1/2” or “≈ 0.318”."""
    text = root(square)
    if "√" in text:
        return f"= {text} ≈ {decimal(math.sqrt(square), 3)}"
    if isinstance(square, Rational):
        top, bottom = math.isqrt(square.numerator), math.isqrt(square.denominator)
        if Fraction(top, bottom) ** 2 == square:
            return equals(Fraction(top, bottom))
    return f"≈ {text}"


def split_square(number: int) -> tuple[int, int]:
    """Return (a, r) with number = a²r, taking out the squares that a person would spot."""
    outside = 1
    for factor in (math.isqrt(number), *range(2, min(math.isqrt(number), 100) + 1)):
        while factor > 1 and number % factor**2 == 0:
            outside, number = outside * factor, number // factor**2
    return outside, number


def _surd(outside: int, inside: int) -> str:
    return str(outside) if inside == 1 else f"{outside if outside > 1 else ''}√{inside}"


def factor(value: Number, write: Callable[[Number], str] = show) -> str:
    """Write a number so that it can stand in a product: bracketed if signed or a fraction."""
    text = write(value)
    return f"({text})" if set(text) & set("−/×e") else text


def linear_sum(
    coefficients: Iterable[Number],
    names: Sequence[str],
    most: int = 6,
    write: Callable[[Number], str] = show,
) -> str:
    """Write x₁ − (1/2)x₂ − 1. The constant's name is empty."""
    terms = [(value, name) for value, name in zip(coefficients, names, strict=True) if value != 0]
    parts = []
    for value, name in terms[:most]:
        size = (
            write(abs(value)) if not name else "" if abs(value) == 1 else factor(abs(value), write)
        )
        parts.append(f"{'−' if value < 0 else '+'} {size}{name}")
    text = " ".join(parts) + (" + …" if len(terms) > most else "")
    return (text[2:] if text.startswith("+") else text.replace(" ", "", 1)) or "0"


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def amount(count: float) -> str:
    """Write a count in full, or as a power of ten if it is huge."""
    return f"{count:,.0f}" if count < 1e10 else decimal(count, 3)


def counted(count: float, noun: str) -> str:
    """Write “1 point” or “1,200 points”."""
    return f"{amount(count)} {noun}{'' if count == 1 else 's'}"


def point_names(indices: Iterable[int], most: int = 6) -> str:
    """Write “point 3” or “points 1, 2 and 4”, numbered from 1 as the pages do."""
    names = [str(index + 1) for index in indices]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    if len(names) < 2:
        return f"point {names[0]}" if names else "no points"
    return f"points {', '.join(names[:-1])} and {names[-1]}"
