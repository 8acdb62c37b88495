"""Read numbers as students type them, or as their solver returned them."""

import math
import re
import unicodedata
from fractions import Fraction
from itertools import compress
from numbers import Rational
from typing import Any

import numpy as np

from dualsvm.arithmetic import rational, rationals
from dualsvm.checking.typed import Typed
from dualsvm.errors import InputError
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, msg, paragraph, plural
from dualsvm.text.numbers import IN_ASCII, split_square
from dualsvm.text.parsing import parse_number

Name = Formula | Message  # what the numbers are, for an error's message

LARGEST = 10**120  # the square of any entry stays inside the range of floats
ROOT_PLACES = 40

_PUNCTUATION = str.maketrans("−–—⁄÷、。【】", "---//,.[]")
_LABEL = re.compile(r"(?<![\w.])\\?[^\W\d_]{1,20}_?[(\[{]?(\d{0,6})[)\]}]?\*? ?[=:≈]")
_WORD = re.compile(r"[^ ,;()\[\]{}]+")
_DECIMAL = re.compile(r"[+-]?\d*(\.\d*)?(?:[eE]([+-]?\d+))?")
_FACTOR = r"√?\d+(?:\.\d*)?"
_SURD = re.compile(rf"[+-]?{_FACTOR}(?:[*/]{_FACTOR}){{0,3}}")
_MIXED = re.compile(r"([+-]?)(\d+)&(\d+/\d+)")  # & stands for the space in 1 1/2
_REWRITES = (
    (r"^[(\[]?(?:[^\W\d]\w*[, ]+)+[^\W\d]\w*[)\]]? ?=", " "),  # (α₁, α₂) =
    (r"\b(?:dtype|shape) ?= ?(?:\([\d, ]*\)|[\w.]+)", " "),
    (r"\b(?:Fraction|mpq)\((-?\d+), ?(\d+)\)", r"\1/\2"),
    (r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}", r"\1/\2"),
    (r"\b(?:np\.|numpy\.)?(?:array|matrix|tensor|float\d*|int\d*)(?=\()", " "),
    (r"(?<=[)\]])(?:\^?T|\.T|'|\.$)", " "),
    (r"(?<=[\d.]) ?[×x*·] ?10(?:\^|\*\*)(?=[+-]?\d)", "e"),
    (r"(?<![\d.])10(?:\^|\*\*)(?=[+-]?\d)", "1e"),
    (r"(?:\band\b|和|與)", ","),
    (r" ?/ ?", "/"),
    (r"(?<=\d)\.$", ""),  # a full stop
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


def read_exactly(answer: Any, name: Name, count: int) -> Typed:
    """Read `count` entries, from text or from an array."""
    typed = read_list(answer, name, count)
    if len(typed) != count:
        raise wrong_count(answer, name, len(typed), count)
    return typed


def read_list(answer: Any, name: Name, count: int, rest_are_zero: bool = False) -> Typed:
    """Read the entries, with whatever brackets, separators and labels surround them.

    The `count` that is wanted settles whether “1 1/2” is one number or two. With `rest_are_zero`,
    labelled entries such as “α₂ = 1” may leave the others out.
    """
    if not isinstance(answer, str):
        return _read_array(answer, name)
    text = plain(answer)
    if "..." in text:
        raise InputError(
            msg("The dots in %(name)s hide some digits or entries. Give each in full.", name=name)
        )
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if count > 1 and any(_LABEL.findall(text)):
        words = _labelled_words(text, name, count, rest_are_zero)
    else:
        words = _words(_LABEL.sub(" ", text), count)
    if not words:
        raise InputError(msg("Nothing is typed for %(name)s yet.", name=name))
    return _read_words(words)


def plain(text: str) -> str:
    """Spell full-width signs, subscripts, powers and ½ in ASCII, with single spaces."""
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "^" + power[0].translate(IN_ASCII), text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "&", text)  # 1½ must not become 11/2
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).split())


def wrong_count(answer: Any, name: Name, found: int, needed: int) -> InputError:
    wanted = plural(
        "Give %(count)s number for %(name)s, not %(found)s.",
        "Give %(count)s numbers for %(name)s, not %(found)s.",
        needed,
        name=name,
        found=found,
    )
    has_comma = found > needed and isinstance(answer, str) and re.search(r"\d,\d", plain(answer))
    comma = msg("A comma separates numbers, so write a decimal with a point, like 0.5.")
    return InputError(paragraph(wanted, comma if has_comma else None))


def _words(text: str, count: int) -> list[str]:
    """Split text into numbers. A space may also stand inside one, as in 1 1/2 and 62 500."""
    gap = "[ ,]" if count == 1 else " "
    thousands = rf"(?<![\w.])[1-9]\d{{0,2}}(?:{gap}\d{{3}})+\b"
    joined = re.sub(thousands, lambda number: re.sub(gap, "", number[0]), text)
    joined = re.sub(r"(?<![\w./])([1-9]\d*) (?=\d+/\d+(?![\d.]))", r"\1&", joined)
    apart, together = _WORD.findall(text), _WORD.findall(joined)
    return together if re.search("[,;]", text) or len(together) == count else apart


def _labelled_words(text: str, name: Name, count: int, rest_are_zero: bool) -> list[str]:
    """Put “α₃ = 1, α₁ = α₂ = 1/2” in order. Labels count from 0 if one of them is 0."""
    unclear = InputError(
        msg(
            "The labels in %(name)s are not clear. Number them from 1 to %(count)s, and give each "
            "label one number.",
            name=name,
            count=count,
        )
    )
    before, *parts = _LABEL.split(text)
    entries: dict[int, str] = {}
    waiting: list[int] = []
    for index, following in zip(parts[::2], parts[1::2], strict=True):
        waiting += [int(index)] if index else []
        if words := _words(following, 1):
            if len(words) > 1 or not waiting or entries.keys() & set(waiting):
                raise unclear
            entries |= dict.fromkeys(waiting, words[0])
            waiting = []
    wanted = range(count) if 0 in entries else range(1, count + 1)
    if waiting or _WORD.search(before) or not all(index in wanted for index in entries):
        raise unclear
    return [entries.get(index, "0") for index in wanted if rest_are_zero or index in entries]


def _read_array(answer: Any, name: Name) -> Typed:
    """Read a number, a row or a column as the text that Python would print for each entry."""
    try:
        # NumPy would make floats of the whole numbers in a list.
        entries = np.asarray(answer, dtype=object if isinstance(answer, list | tuple) else None)
        flat = [each[()] if isinstance(each, np.ndarray) else each for each in entries.flat]
        values = np.array(list(map(rational, flat)), dtype=object)
    except (TypeError, ValueError, OverflowError):
        raise InputError(msg("Give %(name)s as finite numbers.", name=name)) from None
    if entries.size == 0 or entries.squeeze().ndim > 1:
        raise InputError(msg("Give %(name)s as one row or one column of numbers.", name=name))
    if abs(values).max() > LARGEST:
        raise InputError(msg("An entry of %(name)s is too large.", name=name))
    is_decimal = np.array([not isinstance(entry, Rational | np.bool_) for entry in flat])
    decimals, radii = _read_words(list(map(str, compress(flat, is_decimal)))), values * 0
    values[is_decimal], radii[is_decimal] = decimals.values, decimals.radii
    return Typed(values, radii)


def _read_words(words: list[str]) -> Typed:
    read = {word: _read_entry(word) for word in dict.fromkeys(words)}  # most of a long α is 0
    return Typed(*(rationals([read[word][part] for word in words]) for part in (0, 1)))


def _read_entry(word: str) -> tuple[Fraction, Fraction]:
    """Return an entry's value, and how far a number may lie from it and still round to it."""
    radius = Fraction(0)
    if mixed := _MIXED.fullmatch(word):
        sign, whole, part = mixed.groups()
        value = parse_number(sign + whole) + parse_number(sign + part)
    else:
        value = _read_surd(word) if "√" in word else parse_number(word)
    if (parts := _DECIMAL.fullmatch(word)) and any(parts.groups()):
        point, exponent = parts[1], int(parts[2] or 0)
        places = (len(point) - 1 or 1) if point else 0  # NumPy prints 1.0 as “1.”
        radius = Fraction(10) ** (exponent - places) / 2
    if max(abs(value), radius) > LARGEST:
        raise InputError(msg("“%(text)s” is too large.", text=word[:30]))
    return value, radius


def _read_surd(word: str) -> Fraction:
    """Read a product such as -8*√2/9, far more precisely than any answer is compared."""
    if not _SURD.fullmatch(word):
        raise InputError(
            msg(
                "“%(text)s” is not clear. Type a root like 3*sqrt(5)/2 or 3/(2*sqrt(2)).",
                text=word[:30],
            )
        )
    outside, inside = Fraction(-1 if word[0] == "-" else 1), Fraction(1)
    for operator, radical, digits in re.findall(r"([*/]?)(√?)([\d.]+)", word):
        factor = parse_number(f"1/{digits}" if operator == "/" else digits)
        outside, inside = (outside, inside * factor) if radical else (outside * factor, inside)
    # Squares come out first, so that √2, √8 and 1/√2 stay in exact proportion.
    square, rest = split_square(inside.numerator * inside.denominator)
    root = Fraction(math.isqrt(rest * 100**ROOT_PLACES), 10**ROOT_PLACES)
    return outside * square * root / inside.denominator
