"""The link format: points, model and settings as a URL's query. See docs/links.md."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any
from urllib.parse import parse_qs, quote, urlencode

from dualsvm.core.inputs import LARGEST
from dualsvm.core.model import HIGHEST_DEGREE, KINDS, Model
from dualsvm.core.points import MOST_COLUMNS, Points
from dualsvm.core.tolerances import TIE
from dualsvm.errors import InputError
from dualsvm.text.numbers import parse_number, spell

VERSION = "1"
LONGEST = 7_000  # characters; common web servers refuse a URL of more than 8 KB
LONGEST_LIST = 1_000
LARGEST_ALPHA = 10**110
HIGHEST_SEED = 999_999


@dataclass(frozen=True)
class Settings:
    view: str = "both"
    snap: int = 1
    tab: str = ""
    step: int = 1
    seed: int = 1
    exercise: int = 1
    challenge: int = 1


@dataclass(frozen=True)
class Link:
    points: Points | None  # None where they were too many for a link
    model: Model = field(default_factory=Model)
    settings: Settings = field(default_factory=Settings)
    alpha: tuple[Fraction, ...] = ()  # the learner's own α, if they have chosen one
    line: tuple[Fraction, ...] = ()  # and their own w, then b
    spoilt: tuple[str, ...] = ()  # fields that could not be read, and so have their defaults


def _one_of(options: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in options:
            raise InputError(f"it should be one of {', '.join(options)}.")
        return text

    return read


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        value = parse_number(text)
        if value.denominator != 1 or not least <= value <= most:
            raise InputError(f"it should be a whole number from {least} to {most}.")
        return int(value)

    return read


def _size(zero_allowed: bool) -> Callable[[str], Fraction]:
    def read(text: str) -> Fraction:
        value = parse_number(text)
        if not (Fraction(1, 10**12) <= value <= 10**12 or (zero_allowed and value == 0)):
            raise InputError(f"it should be {'0 or ' * zero_allowed}a number from 1e-12 to 1e12.")
        return value

    return read


def _numbers(text: str) -> tuple[Fraction, ...]:
    return tuple(map(parse_number, text.split(",")))


# How each field is read. A field at its default stays out of the link.
READERS: dict[str, Callable[[str], Any]] = {
    "kind": _one_of(KINDS),
    "degree": _whole(1, HIGHEST_DEGREE),
    "gamma": _size(zero_allowed=False),
    "coef0": _size(zero_allowed=True),
    "C": _size(zero_allowed=False),
    "view": _one_of(("primal", "dual", "both")),
    "snap": _whole(0, 1),
    "tab": str,
    "step": _whole(1, 7),
    "seed": _whole(0, HIGHEST_SEED),
    "exercise": _whole(1, 12),
    "challenge": _whole(1, 4),
    "alpha": _numbers,
    "line": _numbers,
}


def read_field(name: str, text: str) -> Any:
    try:
        return READERS[name](text)
    except InputError as error:
        raise InputError(f"The value of {name} cannot be used: {error}") from error


def write_points(points: Points) -> str | None:
    """Return the points' part of a query, or None if it would be too long."""
    if 2 * points.X.size > LONGEST:
        return None
    rows = (
        ("o" if label > 0 else "x") + ",".join(map(_number, row))
        for row, label in zip(points.X.tolist(), points.y.tolist(), strict=True)
    )
    fields = [("points", "_".join(rows)), *(("name", name) for name in points.feature_names)]
    if points.class_names != Points.class_names:
        fields += [("class", name) for name in points.class_names]
    if len(points) == 0:
        fields.append(("d", str(points.d)))
    text = _encode([*fields, ("n", str(len(points)))])
    return text if len(text) <= LONGEST else None


def write_link(points_part: str | None, link: Link) -> str:
    """Return the query. `points_part` comes from `write_points`, which is worth doing once."""
    fields = [("v", VERSION)]
    for part in (link.model, link.settings):
        for name, value in vars(part).items():
            if value != getattr(type(part), name):
                fields.append((name, value if isinstance(value, str) else _number(value)))
    for name, numbers in (("alpha", link.alpha), ("line", link.line)):
        text = ",".join(map(_number, numbers[:LONGEST_LIST]))
        if points_part and 0 < len(text) <= min(LONGEST_LIST, (LONGEST - len(points_part)) // 2):
            fields.append((name, text))
    return f"{_encode(fields)}&{points_part or 'n=many'}"


def read_link(query: str) -> Link | None:
    """Return what a query holds, or None if it holds nothing of ours."""
    if len(query) > 3 * LONGEST:  # a mail program may spell every comma as %2C
        raise InputError("This link is damaged: it is longer than any that this app writes.")
    given = parse_qs(query, keep_blank_values=True)
    if not given.keys() & {"v", "points", "n"}:
        return None
    version = given.get("v", [""])[-1]
    if version.isdecimal() and version != VERSION:
        raise InputError(f"This link has format {version[:9]}, which needs a newer dualsvm.")
    try:
        if version != VERSION or "n" not in given:
            raise InputError("Part of it is missing. Copy the whole link again.")
        points = None if given["n"][-1] == "many" else _read_points(given)
    except InputError as error:
        raise InputError(f"This link is damaged. {error}") from error

    values, spoilt = {}, []  # one bad setting must not cost the points
    for name in filter(given.__contains__, READERS):
        try:
            values[name] = read_field(name, given[name][-1])
        except InputError:
            spoilt.append(name)
    model = Model(**{name: values.pop(name) for name in vars(Model()).keys() & values})
    alpha, line = values.pop("alpha", ()), values.pop("line", ())
    if alpha and not (points and len(alpha) == len(points) and _allowed(alpha, model)):
        alpha, spoilt = (), [*spoilt, "alpha"]
    if line and not (points and len(line) == points.d + 1 and max(map(abs, line)) <= LARGEST):
        line, spoilt = (), [*spoilt, "line"]
    alpha = tuple(min(value, model.C or value) for value in alpha)
    return Link(points, model, Settings(**values), alpha, line, tuple(spoilt))


def _allowed(alpha: tuple[Fraction, ...], model: Model) -> bool:
    # An α that stopped at C in floats may be written a hair above it.
    return min(alpha) >= 0 and max(alpha) <= (model.C or LARGEST_ALPHA) * (1 + TIE)


def _read_points(given: dict[str, list[str]]) -> Points:
    text = given.get("points", [""])[-1]
    rows: list[list[Fraction | int]] = []
    for n, row in enumerate(text.split("_") if text else (), start=1):
        if row[:1] not in ("o", "x"):
            raise InputError(f"Point {n} has no class.")
        rows.append([*_numbers(row[1:]), 1 if row[0] == "o" else -1])
        if len(rows[-1]) != len(rows[0]):
            raise InputError(f"Point {n} has another number of coordinates than point 1.")
    if given["n"][-1] != str(len(rows)):
        raise InputError(f"It holds {len(rows)} points, which is not the number that it states.")
    points = Points.of(rows, _whole(1, MOST_COLUMNS)(given.get("d", ["2"])[-1]))
    names, classes = tuple(given.get("name", ())), given.get("class", points.class_names)
    if len(names) not in (0, points.d) or len(classes) != 2:
        raise InputError("Its names do not fit its points.")
    return replace(points, feature_names=names, class_names=(classes[0], classes[1]))


def _number(value: Any) -> str:
    return spell(value).replace("+", "")  # a plus in a query means a space


def _encode(fields: list[tuple[str, str]]) -> str:
    return urlencode(fields, safe=",/", quote_via=quote, errors="replace")
