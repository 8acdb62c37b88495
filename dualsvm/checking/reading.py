"""Read numbers as students type or paste them."""

import math
import re
from fractions import Fraction

from dualsvm.arithmetic import rationals
from dualsvm.checking.typed import Typed
from dualsvm.errors import InputError
from dualsvm.text.numbers import parse_number

LARGEST = 10**120  # the square of any entry stays inside the range of floats
NUMPY_PLACES = 8  # NumPy prints “1.” for whatever rounds to 1.00000000
ROOT_PLACES = 40

_PLAIN = str.maketrans("−–₀₁₂₃₄₅₆₇₈₉", "--0123456789")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LABEL = re.compile(r"(?<![\w.])[^\W\d]{1,20}?[(\[{]?(\d{0,6})[)\]}]?\*? ?[=:≈]")
_DECIMAL = re.compile(r"[+-]?\d*(\.\d*)?(?:[eE]([+-]?\d+))?")
_FACTOR = r"√?\d+(?:\.\d*)?"
_SURD = re.compile(rf"[+-]?{_FACTOR}(?:[*/]{_FACTOR}){{0,3}}")
_REWRITES = (
    (r"^[(\[]?(?:[^\W\d]\w*[, ]+)+[^\W\d]\w*[)\]]? ?=", " "),  # (α₁, α₂) =
    (r"\b(?:dtype|shape) ?= ?(?:\([\d, ]*\)|[\w.]+)", " "),
    (r"\b(?:Fraction|mpq)\((-?\d+), ?(\d+)\)", r"\1/\2"),
    (r"\b(?:np\.|numpy\.)?(?:array|matrix|tensor|float\d*|int\d*)(?=\()", " "),
    (r"(?<=[)\]])(?:ᵀ|\^T|\.T|'|\.$)", " "),
    (r"(?<=[\d.]) ?[×x*·] ?10(?:\^|\*\*)(?=[+-]?\d)", "e"),
    (r"(?<![\d.])10(?:\^|\*\*)(?=[+-]?\d)", "1e"),
    (r" ?/ ?", "/"),
    (r"([+-]) ", r"\1"),
    # A surd becomes one word without brackets, to be read from left to right.
    (r"(?:(?:\b(?:np|numpy|math)\.|\\)?[Ss]qrt|√) ?", "√"),
    (r"√[({] ?([\d.]+) ?[)}]", r"√\1"),
    (r" ?[×*·] ?(?=√)", "*"),
    (r"/\((\d+)\*?(√\d+)\)", r"/\1/\2"),
    (r"\((-?\d+/\d+)\)\*?√", r"\1*√"),
    (r"\((-?\d*\*?√\d+)\)/", r"\1/"),
    (r"(?<![\d./])([\d.]+)√", r"\1*√"),  # but not 3/2√2, which has two readings
)


def read_list(text: str, name: str) -> Typed:
    """Read any number of entries, with whatever brackets, separators and labels surround them."""
    text = " ".join(text.split()).translate(_PLAIN)
    if "..." in text or "…" in text:
        raise InputError(f"The dots in {name} hide some digits or entries. Give each in full.")
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "^" + power[0].translate(_LOWERED), text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    numbered = [int(index) for index in _LABEL.findall(text) if index]
    if numbered != sorted(numbered):
        raise InputError(f"The entries of {name} are out of order. Give them from first to last.")
    words = re.findall(r"[^ ,;()\[\]{}]+", _LABEL.sub(" ", text))
    if not words:
        raise InputError(f"Nothing is typed for {name} yet.")
    values, radii = zip(*map(_read_entry, words), strict=True)
    return Typed(rationals(values), rationals(radii))


def read_exactly(text: str, name: str, count: int) -> Typed:
    """Read `count` entries. A number on its own may have commas between its thousands."""
    if count == 1:
        text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+\b", lambda n: n[0].replace(",", ""), text)
    typed = read_list(text, name)
    if len(typed) != count:
        raise wrong_count(text, name, len(typed), count)
    return typed


def wrong_count(text: str, name: str, found: int, needed: int) -> InputError:
    wanted = "one number" if needed == 1 else f"{needed:,} numbers"
    message = f"Type {wanted} for {name}, not {found:,}."
    if found > needed and re.search(r"\d,\d", text):
        message += " A comma separates numbers, so write a decimal like 0.5."
    return InputError(message)


def _read_entry(word: str) -> tuple[Fraction, Fraction]:
    """Return an entry's value, and how far a number may lie from it and still round to it."""
    value, radius = _read_surd(word) if "√" in word else parse_number(word), Fraction(0)
    if parts := _DECIMAL.fullmatch(word):
        point, exponent = parts[1], int(parts[2] or 0)
        if point or exponent < 0:
            places = (len(point) - 1 or NUMPY_PLACES) if point else 0
            radius = Fraction(10) ** (exponent - places) / 2
    if max(abs(value), radius) > LARGEST:
        raise InputError(f"“{word[:30]}” is too large.")
    return value, radius


def _read_surd(word: str) -> Fraction:
    """Read a product such as -8*√2/9, far more precisely than any answer is compared."""
    if not _SURD.fullmatch(word):
        raise InputError(f"“{word[:30]}” is not clear. Write a root like 3√5/2 or 3/(2√2).")
    outside, inside = Fraction(-1 if word[0] == "-" else 1), Fraction(1)
    for operator, radical, digits in re.findall(r"([*/]?)(√?)([\d.]+)", word):
        factor = parse_number(f"1/{digits}" if operator == "/" else digits)
        outside, inside = (outside, inside * factor) if radical else (outside * factor, inside)
    # Squares come out first, so that √2, √8 and 1/√2 stay in exact proportion.
    whole = inside.numerator * inside.denominator
    square = max(k for k in range(1, 100) if whole % k**2 == 0)
    root = Fraction(math.isqrt(whole // square**2 * 100**ROOT_PLACES), 10**ROOT_PLACES)
    return outside * square * root / inside.denominator
