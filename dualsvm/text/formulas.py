r"""A formula is LaTeX, built once. It renders for a page, for a figure's label and for copying.

    tex(r"\w = \sum_n \alpha_n y_n \z_n %(value)s", value=equals_vector(w))

Beside standard LaTeX there are the `MACROS` below, and `\class{name}{...}`: the class `changed`,
or `\new`, is highlighted, and `point-2` or `points-0-3` lights those points (from 0) when it is
pointed at.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Rational

from markupsafe import Markup, escape

from dualsvm.arithmetic import AnyNumber, rational
from dualsvm.text import numbers
from dualsvm.text.mathml import as_mathml, as_unicode
from dualsvm.text.numbers import is_short

FIELD = re.compile(r"%\((\w+)\)s")
MACROS = {
    **{letter: rf"\mathbf{{{letter}}}" for letter in "wxyzpqu"},
    **{f"v{name}": rf"\boldsymbol{{\{name}}}" for name in ("alpha", "beta", "xi")},
    "new": r"\class{changed}",
    "one": r"\mathbf{1}",
    "zero": r"\mathbf{0}",
    "L": r"\mathcal{L}",
    "T": r"^{\mathsf{T}}",
    "half": r"\tfrac{1}{2}",
    "QD": r"Q_{\text{D}}",
    "dt": r"\tilde{d}",
    "Ein": r"E_{\text{in}}",
    "Eout": r"E_{\text{out}}",
}


@dataclass(frozen=True)
class Formula:
    """htpy draws one as MathML, and `str` gives it in Unicode. Make one with `tex`."""

    source: str

    @property
    def latex(self) -> str:
        """Standard LaTeX, which needs only amsmath."""
        return re.sub(r"\\class\{[^}]*\}", "", self.source)

    def __add__(self, other: "Formula | str") -> "Formula":
        """Append a formula, or some LaTeX."""
        return Formula(f"{self.source} {(tex(other) if isinstance(other, str) else other).source}")

    def __radd__(self, other: str) -> "Formula":
        return tex(other) + self

    def __bool__(self) -> bool:
        return bool(self.source)

    def __str__(self) -> str:
        return as_unicode(self.source)

    def __html__(self) -> Markup:
        return self.followed_by("")

    def followed_by(self, punctuation: str) -> Markup:
        """Return the HTML with some punctuation that must not begin the next line."""
        *pieces, last = as_mathml(self.source).split("<wbr>")
        if punctuation:
            last = f'<span style="white-space: nowrap">{last}{escape(punctuation)}</span>'
        start = f'<span class="math" data-latex="{escape(self.latex)}">'
        return Markup(f"{start}{'<wbr>'.join([*pieces, last])}</span>")


def tex(template: str, /, **fields: Formula | AnyNumber) -> Formula:
    """Fill each `%(name)s` with a formula or a number. Text is refused, so none becomes LaTeX."""
    expanded = re.sub(r"\\(\\|[A-Za-z]+)", lambda name: MACROS.get(name[1], name[0]), template)
    return Formula(FIELD.sub(lambda field: f" {number(fields[field[1]]).source} ", expanded))


def joined(parts: Iterable[Formula], separator: str = ",") -> Formula:
    return Formula(f" {tex(separator).source} ".join(part.source for part in parts))


def indexed(symbol: str, n: int) -> Formula:
    r"""Write a point's symbol, such as α₃ for `indexed(r"\alpha", 2)`. It lights that point."""
    return at_points(tex(f"{symbol}_{{{n + 1}}}"), n)


def component(symbol: str, k: int) -> Formula:
    """Write a coordinate's symbol, such as x₁ for `component("x", 0)`."""
    return tex(f"{symbol}_{{{k + 1}}}")


def at_points(formula: Formula, *points: int) -> Formula:
    return Formula(rf"\class{{points-{'-'.join(map(str, points))}}}{{{formula.source}}}")


def changed(formula: Formula) -> Formula:
    return Formula(rf"\class{{changed}}{{{formula.source}}}")


def bracketed(formula: Formula) -> Formula:
    return Formula(rf"\left( {formula.source} \right)")


def _typeset(text: str) -> Formula:
    """Typeset a number as `numbers` spells it."""
    text = text.translate(numbers.IN_ASCII).replace("∞", r"\infty")
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return Formula(re.sub(r"(?:e|×10)\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text))


def number(value: Formula | AnyNumber, digits: int = 4) -> Formula:
    """Write a number as hand work would: a fraction where it is short, or else a decimal."""
    if isinstance(value, str):
        raise TypeError(f"a formula takes formulas and numbers, not the text {value!r}")
    return value if isinstance(value, Formula) else _typeset(numbers.show(value, digits))


def decimal(value: AnyNumber, digits: int = 4) -> Formula:
    return _typeset(numbers.decimal(value, digits))


def in_full(value: AnyNumber) -> Formula:
    """Write an input with every digit: 3/2 as a fraction, 0.3858 as it was typed."""
    return _typeset(numbers.coordinate(value))


def in_brief(value: AnyNumber) -> Formula:
    """Write an input in full, unless it has more digits than anyone types. Then cut it short."""
    return _typeset(re.sub(r"(\.0*[1-9]\d{3})\d{9,}", r"\1{\\ldots}", numbers.coordinate(value)))


def amount(count: float) -> Formula:
    """Write a count with commas, or as a power of ten if it is huge."""
    return Formula(rf"\text{{{count:,.0f}}}") if count < 1e10 else decimal(count, 3)


def equals(value: AnyNumber, digits: int = 4) -> Formula:
    """Return “= 1/2” or “≈ 0.3183”, whichever is true of what is shown."""
    is_exact = is_short(value) or numbers.is_exact_as_decimal(value, digits)
    return _relation(is_exact) + number(value, digits)


def equals_decimal(value: AnyNumber, digits: int = 4) -> Formula:
    """Return “= 0.375” or “≈ 0.3333”, for values that the reader is to compare."""
    return _relation(numbers.is_exact_as_decimal(value, digits)) + decimal(value, digits)


def about(value: AnyNumber, digits: int = 4) -> Formula:
    """Return “0.375” or “≈ 0.3333”, to stand in a sentence."""
    is_exact = numbers.is_exact_as_decimal(value, digits)
    return decimal(value, digits) if is_exact else equals_decimal(value, digits)


def _relation(is_exact: bool) -> Formula:
    return Formula("=" if is_exact else r"\approx")


def _entries(values: Iterable[Formula | AnyNumber], most: int, dots: str) -> list[Formula]:
    entries = list(values)
    plain = [entry for entry in entries[:most] if not isinstance(entry, Formula)]
    write = number if all(map(is_short, plain)) else decimal  # one form for the whole vector
    shown = [entry if isinstance(entry, Formula) else write(entry) for entry in entries[:most]]
    return shown + [Formula(dots)] * (len(entries) > most)


def vector(values: Iterable[Formula | AnyNumber], most: int = 8) -> Formula:
    """Write (a, b, c) in a line, cut short after `most` entries."""
    return bracketed(joined(_entries(values, most, r"\ldots")))


def column(values: Iterable[Formula | AnyNumber], most: int = 8) -> Formula:
    return matrix([entry] for entry in _entries(values, most, r"\vdots"))


def matrix(rows: Iterable[Iterable[Formula | AnyNumber]]) -> Formula:
    body = joined((joined(map(number, row), "&") for row in rows), r"\\")
    return Formula(rf"\left[ \begin{{matrix}} {body.source} \end{{matrix}} \right]")


def equals_vector(
    values: Iterable[AnyNumber], most: int = 8, write: Callable[..., Formula] = vector
) -> Formula:
    """Return “= (1/2, 1)” or “≈ (0.3183, 1)”. `write` may be `column`."""
    entries = list(values)
    shown = entries[:most]
    is_exact = all(map(is_short, shown)) or all(map(numbers.is_exact_as_decimal, shown))
    return _relation(is_exact) + write(entries, most)


def surd(square: AnyNumber) -> Formula | None:
    """Write √square exactly, as 1/√2, 3√5/2 or 2. Return None where that would be long."""
    if not isinstance(square, Rational):
        return None
    top, bottom = math.isqrt(square.numerator), math.isqrt(square.denominator)
    if (exact := rational(top) / bottom) ** 2 == square:
        return number(exact) if is_short(exact) else None
    if not is_short(square):
        return None
    top, top_root = numbers.split_square(int(square.numerator))
    bottom, bottom_root = numbers.split_square(int(square.denominator))
    if top_root > 1 and bottom_root > 1:
        top_root, bottom, bottom_root = top_root * bottom_root, bottom * bottom_root, 1
    if max(top_root, bottom_root) > 9999:
        return None
    above, below = (
        str(outside) if inside == 1 else rf"{outside if outside > 1 else ''}\sqrt{{{inside}}}"
        for outside, inside in ((top, top_root), (bottom, bottom_root))
    )
    return Formula(above if below == "1" else rf"\frac{{{above}}}{{{below}}}")


def root(square: AnyNumber) -> Formula:
    return surd(square) or decimal(math.sqrt(square))


def equals_root(square: AnyNumber, digits: int = 4) -> Formula:
    """Return “= 1/√2 ≈ 0.707”, “= 1/2” or “≈ 0.318”."""
    exact = surd(square)
    if exact is None:
        return _relation(square == 0) + decimal(math.sqrt(square), digits)
    if r"\sqrt" in exact.source:
        return "=" + exact + r"\approx" + decimal(math.sqrt(square), digits - 1)
    return "=" + exact


def factor(value: AnyNumber, write: Callable[[AnyNumber], Formula] = number) -> Formula:
    """Write a number so that it can stand in a product: in brackets if it needs them."""
    written = write(value)
    return bracketed(written) if value < 0 or r"\times" in written.source else written


def linear_sum(
    coefficients: Iterable[AnyNumber],
    names: Sequence[Formula | None],
    most: int = 6,
    write: Callable[[AnyNumber], Formula] = number,
) -> Formula:
    """Write x₁ − ½x₂ − 1, leaving out the terms that are 0. The constant's name is None."""
    terms = [(value, name) for value, name in zip(coefficients, names, strict=True) if value != 0]
    total = Formula("")
    for value, name in terms[:most]:
        total += "-" if value < 0 else "+" if total else ""
        size = -value if value < 0 else value
        if name is None:
            total += write(size)
        else:
            total += name if size == 1 else factor(size, write) + name
    return (total + r"+ \ldots" if len(terms) > most else total) or number(0)
