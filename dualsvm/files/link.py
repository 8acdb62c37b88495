"""The link format: points, model and settings as a URL's query. See docs/links.md."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any
from urllib.parse import parse_qs, quote, urlencode

from dualsvm.arithmetic import AnyNumber
from dualsvm.core.features import Features
from dualsvm.core.inputs import LARGEST
from dualsvm.core.model import HIGHEST_DEGREE, KINDS, Model
from dualsvm.core.points import MOST_COLUMNS, Points, read_scaling
from dualsvm.core.tolerances import TIE
from dualsvm.errors import InputError
from dualsvm.text.formulas import Formula, tex
from dualsvm.text.messages import Message, listed, msg, paragraph
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number

VERSIONS = ("1", "2")
LONGEST = 7_000  # characters, even with each comma escaped; web servers refuse over 8 KB
LONGEST_LIST = 1_000
LARGEST_ALPHA = 10**110
PUNCTUATION = ".,;:!?)]>'\"。，、；）」"  # which a sentence may leave on the end of a link

# Views that have moved or merged: the page and the fields that now show each one's subject.
MOVED: dict[tuple[str, str], tuple[str, dict[str, str]]] = {
    ("lower_bounds", "curves"): ("lower_bounds", {"tab": "choose"}),
    ("going_further", "curves"): ("lower_bounds", {"tab": "choose"}),
    ("going_further", ""): ("lower_bounds", {"tab": "choose"}),  # its first tab had no field
    ("lower_bounds", "squeeze"): ("lower_bounds", {"tab": "choose", "with_line": "1"}),
    ("lower_bounds", "failures"): ("lower_bounds", {"tab": "conditions", "failing": "feasible"}),
    ("support_vectors", "forms"): ("cost", {"tab": "count"}),
    **{
        (page, "regression"): ("support_vectors", {"tab": "perceptron", "learner": "logistic"})
        for page in ("support_vectors", "going_further")
    },
    **{
        (page, tab): now
        for page in ("cost", "going_further")
        for tab, now in {
            "race": ("cost", {"tab": "count"}),
            "rounds": ("cost", {"tab": "rounds"}),
            "raw": ("derivation", {"step": "6", "script": "1"}),
        }.items()
    },
}


@dataclass(frozen=True)
class Link:
    points: Points | None = None  # None leaves the reader's own
    model: Model = field(default_factory=Model)
    settings: Mapping[str, str] = field(default_factory=dict)  # all other fields, unchecked
    alpha: tuple[AnyNumber, ...] = ()  # the learner's own α, if they have chosen one
    line: tuple[AnyNumber, ...] = ()  # and their own w, then b
    work: Mapping[str, str] = field(default_factory=dict)  # settings to write if there is room
    is_too_large: bool = False  # it was made from more points than a link holds
    board: str = ""  # which board of some browser it was made from
    is_whole: bool = False  # it describes a view, where `?lang=en` leaves the view as it is
    spoilt: tuple[str, ...] = ()  # fields that could not be read, and so have their defaults


def one_of(options: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in options:
            raise InputError(msg("It must be one of %(options)s.", options=listed(list(options))))
        return text

    return read


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        value = parse_number(text)
        if value.denominator != 1 or not least <= value <= most:
            raise InputError(
                msg("It must be a whole number from %(least)s to %(most)s.", least=least, most=most)
            )
        return int(value)

    return read


def _positive(text: str) -> Fraction:
    value = parse_number(text)
    if not Fraction(1, 10**12) <= value <= 10**12:
        raise InputError(msg("It must be a positive number from $10^{-12}$ to $10^{12}$."))
    return value


def _numbers(text: str) -> list[Fraction]:
    return list(map(parse_number, text.split(",")))


# How each field is read. A field at its default stays out of the link.
MODEL: dict[str, Callable[[Any], Any]] = {
    "kind": one_of(KINDS),
    "degree": whole_number(1, HIGHEST_DEGREE),
    "gamma": _positive,
    "coef0": lambda text: parse_number(text) and _positive(text),
    "C": _positive,
    "idle_C": _positive,
    "features": lambda texts: Features(*texts) and texts,
}
TITLES: dict[str, Message | Formula] = {
    "kind": msg("the kind of model"),
    "degree": msg("the degree"),
    "gamma": tex(r"\gamma"),
    "coef0": tex(r"\zeta"),
    "C": tex("C"),
    "idle_C": tex("C"),
    "features": msg("the features"),
    "alpha": tex(r"\valpha"),
    "line": msg("the learner's line"),
    "seed": msg("the number of the set"),
    "exercise": msg("the number of the exercise"),
}
BOARD_FIELDS = {*MODEL, "v", "points", "n", "d", "name", "class", "scale", "alpha", "line", "board"}


def title_of(field: str) -> Message | Formula:
    """Name a field as the pages do, in the reader's language."""
    return TITLES.get(field, msg("a setting of the view"))


def read_field(name: str, text: str) -> Any:
    try:
        return MODEL[name](text)
    except InputError as error:
        refusal = msg("This value of %(name)s cannot be used.", name=title_of(name))
        raise InputError(paragraph(refusal, error.message)) from error


def as_alpha(values: Sequence[AnyNumber], model: Model) -> tuple[AnyNumber, ...]:
    # An α that stopped at C in floats may be written a hair above it.
    if not all(0 <= value <= (model.C or LARGEST_ALPHA) * (1 + TIE) for value in values):
        raise ValueError("not an α")
    return tuple(min(value, model.C or value) for value in values)


def as_line(values: Sequence[AnyNumber], points: Points) -> tuple[AnyNumber, ...]:
    if len(values) != points.d + 1 or not all(-LARGEST <= value <= LARGEST for value in values):
        raise ValueError("not a line")
    return tuple(values)


def write_model(model: Model) -> str:
    fields = []
    for name in MODEL:
        if (value := getattr(model, name)) != getattr(Model, name):
            for each in value if isinstance(value, tuple) else [value]:
                fields.append((name, each if isinstance(each, str) else _number(each)))
    return _encode(fields)


def _write_points(points: Points) -> str | None:
    if 2 * points.X.size > LONGEST:
        return None
    rows = (
        ("o" if label > 0 else "x") + ",".join(map(_number, row))
        for row, label in zip(points.X.tolist(), points.y.tolist(), strict=True)
    )
    fields = [("points", "_".join(rows)), *(("name", name) for name in points.feature_names)]
    if points.class_names != Points.class_names:
        fields += [("class", name) for name in points.class_names]
    fields += [("scale", ",".join(map(_number, pair))) for pair in points.scaling]
    if len(points) == 0:
        fields.append(("d", str(points.d)))
    return _encode([*fields, ("n", str(len(points)))])


def write_link(link: Link) -> str | None:
    """Return the query, or None if the points are too many for it."""
    start = _encode([("v", VERSIONS[-1]), *link.settings.items()])
    if link.points is None:
        return f"{start}&n={'many' if link.is_too_large else 'own'}"
    parts = [start, write_model(link.model), _write_points(link.points)]
    room = LONGEST - _escaped_length("&".join(filter(None, parts)))
    if parts[-1] is None or room < 0:
        return None
    numbers = {"alpha": link.alpha, "line": link.line}
    lists = {name: ",".join(map(_number, each[:LONGEST_LIST])) for name, each in numbers.items()}
    short = {name: text for name, text in lists.items() if 0 < len(text) <= LONGEST_LIST}
    for name, text in {**short, **link.work}.items():
        part = _encode([(name, text)])
        if (length := _escaped_length(part) + 1) <= room:
            parts.insert(-1, part)
            room -= length
    return "&".join(filter(None, parts))


def _escaped_length(text: str) -> int:
    return len(text) + 2 * (text.count(",") + text.count("/"))


def _read_fields(
    given: Mapping[str, list[str]], readers: Mapping[str, Callable[[Any], Any]]
) -> tuple[dict[str, Any], list[str]]:
    values, spoilt = {}, []  # one bad setting must not cost the points
    for name in filter(given.__contains__, readers):
        try:
            if isinstance(getattr(Model, name, None), tuple):
                values[name] = readers[name](tuple(given[name]))
            else:
                values[name] = readers[name](given[name][-1])
        except ValueError:
            spoilt.append(name)
    return values, spoilt


def read_model(given: Mapping[str, list[str]]) -> tuple[Model, list[str]]:
    values, spoilt = _read_fields(given, MODEL)
    return Model(**values), spoilt


def read_link(query: str) -> Link:
    if len(query) > 3 * LONGEST:  # a mail program may spell every comma as %2C
        raise _damaged(msg("It is longer than any that this app writes."))
    given = parse_qs(query, keep_blank_values=True)
    for values in list(given.values())[-1:]:
        values[-1] = values[-1].rstrip(PUNCTUATION)
    link = Link(settings={name: given[name][-1] for name in given if name not in BOARD_FIELDS})
    if not given.keys() & {"v", "points", "n"}:
        return link
    version, count = given.get("v", [""])[-1], given.get("n", [""])[-1]
    if version.isdecimal() and version not in VERSIONS:
        raise InputError(
            msg("This link has format %(number)s, which needs a newer dualsvm.", number=version[:9])
        )
    if version not in VERSIONS or not count:
        raise _damaged(msg("Part of it is missing. Copy the whole link again."))
    model, spoilt = read_model(given)
    link = replace(link, model=model, spoilt=tuple(spoilt), is_whole=True)
    if count in ("own", "many"):
        return replace(link, is_too_large=count == "many", board=given.get("board", [""])[-1])
    try:
        points = _read_points(given)
    except InputError as error:
        raise _damaged(error.message) from error

    def read_alpha(text: str) -> tuple[AnyNumber, ...]:
        if text.count(",") + 1 != len(points):
            raise ValueError("not an α")
        return as_alpha(_numbers(text), model)

    readers = {"alpha": read_alpha, "line": lambda text: as_line(_numbers(text), points)}
    own, spoilt = _read_fields(given, readers)
    return replace(link, points=points, spoilt=(*link.spoilt, *spoilt), **own)


def _damaged(reason: Message) -> InputError:
    return InputError(paragraph(msg("This link is damaged."), reason))


def _read_points(given: dict[str, list[str]]) -> Points:
    text = given.get("points", [""])[-1]
    rows: list[list[Fraction | int]] = []
    for n, row in enumerate(text.split("_") if text else (), start=1):
        if row[:1] not in ("o", "x"):
            raise InputError(msg("Point %(n)s has no class.", n=n))
        rows.append([*_numbers(row[1:]), 1 if row[0] == "o" else -1])
        if len(rows[-1]) != len(rows[0]):
            raise InputError(msg("Points 1 and %(n)s have different numbers of coordinates.", n=n))
    if given["n"][-1] != str(len(rows)):
        raise InputError(msg("It does not hold as many points as it states."))
    points = Points.of(rows, whole_number(1, MOST_COLUMNS)(given.get("d", ["2"])[-1]))
    names, classes = tuple(given.get("name", ())), given.get("class", points.class_names)
    if len(names) not in (0, points.d) or len(classes) != 2:
        raise InputError(msg("Its names do not fit its points."))
    try:
        scaling = read_scaling((text.split(",") for text in given.get("scale", ())), points.d)
    except ValueError as error:
        raise InputError(msg("Its means and deviations do not fit its points.")) from error
    return replace(
        points, feature_names=names, class_names=(classes[0], classes[1]), scaling=scaling
    )


def _number(value: AnyNumber) -> str:
    return spell(value).replace("+", "")  # a plus in a query means a space


def _encode(fields: list[tuple[str, str]]) -> str:
    return urlencode(fields, safe=",/", quote_via=quote, errors="replace")
