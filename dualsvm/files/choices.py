"""Suggesting which column is the label and which are the features."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.files.cells import NO_LABEL, Column
from dualsvm.files.classes import read_classes
from dualsvm.files.layout import LABEL_NAME, LONG_COUNT
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import Message, listed, msg, paragraph

MOST_CLASSES = 30
LONG_ID = 100_000  # whole numbers this long, and not round, are seldom measurements
_ID = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|unnamed: 0|row[ _.]?names?|.*code[ _]number"
    r"|座號|座号|编号|編號|序号|序號|学号|學號)|.*[a-z]I[dD]"
)
_COUNTER = re.compile(
    r"(#|n|i|no|nr|num|number|n°|№|idx|index|row|obs|case|sample|point|item|record)"
    r"([ _]?(no|nr|num|number|#))?\.?",
    re.IGNORECASE,
)
_FLAG = re.compile(
    r"(i[sn][ _.]?)?(train(ing)?|test(ing)?)([ _./-]?(test|set|flag|split))?|split"
    r"|(訓練|训练|測試|测试)集?",
    re.IGNORECASE,
)
_FEATURE = re.compile(r"x[_.]?[0-9₀-₉]*", re.IGNORECASE)
YEARS = 1500, 2200
_COORDINATE = re.compile(r"[xyz]_?[0-9₀-₉]*", re.IGNORECASE)


@dataclass(frozen=True)
class Choices:
    """Columns are indices from 0."""

    label: int | None  # None where the file does not show which column it is
    classes: tuple[str, ...]  # in the order of `Classes.names`: of two, the second is +1
    features: tuple[int, ...]
    possible_features: tuple[int, ...]  # with the row numbers, ids and years
    label_notes: tuple[Message, ...]  # if `label` is None, why
    feature_notes: tuple[Message, ...]  # why columns are not among `features`


class Likeness(IntEnum):
    """How much a column looks like the label."""

    NONE = 0
    ONE_NUMBER = 1
    FEW_NUMBERS = 2
    ZERO_ONE = 3
    WORDS = 4
    SIGNS = 5


def suggest(
    table: Table, label: int | None = None, not_label: Collection[int] = (), positive: object = None
) -> Choices:
    """Suggest the choices, or the rest of them once `label` is chosen. This never refuses."""
    label_notes: list[Message] = []
    if label is None:
        label, label_notes = _find_label(table, not_label, positive)
    others = [index for index in range(len(table.columns)) if index != label]
    notes: list[Message] = []
    if table.saved:
        features = possible = [index for index in others if index < table.saved.label]
        if added := set(table.names[table.saved.label + 1 :]) - {"alpha", "role"}:
            notes = [
                msg(
                    "The columns after the label are left out: %(columns)s.",
                    columns=names_listed(sorted(added)),
                )
            ]
    elif table.is_matrix:
        possible, features = others, [index for index in others if index not in table.labels]
    else:
        possible = [index for index in others if table.columns[index].is_numeric]
        features, notes = _find_features(table, others, possible)
    classes = () if label is None else read_classes(table, label).names
    return Choices(label, classes, tuple(features), tuple(possible), (*label_notes,), (*notes,))


def _find_label(
    table: Table, not_label: Collection[int], positive: object
) -> tuple[int | None, list[Message]]:
    if table.label is not None:
        return table.label, []
    pool = [k for k in range(len(table.columns)) if k not in not_label and not is_id(table, k, 0)]
    if named := list(table.labels) or _named_labels(table, pool):
        if len(named) > 1:
            return _ask(table, named)
        outer = {*pool[:1], *pool[-1:]} - {*named}
        classed = [k for k in outer if _likeness(table.columns[k]) >= Likeness.ZERO_ONE]
        if classed and not _is_discrete(table.columns[named[0]]):  # it may be a measurement
            return _ask(table, sorted(named + classed))
        others = [k for k in outer if _may_be_an_outcome(table, k)]
        return _take(table, named[0], sorted(named + others)) if others else (named[0], [])

    flags = [index for index in pool if _is_flag(table, index)]
    likeness = {index: _likeness(table.columns[index]) for index in pool if index not in flags}
    pool = [index for index in likeness if likeness[index] or table.columns[index].is_numeric]
    likeness |= {k: Likeness.NONE for k in pool[:-1] if _FEATURE.fullmatch(table.names[k])}
    rivals = _rivals(pool, likeness)
    # A column named “test” may be a medical result, and no flag.
    if results := [index for index in flags if table.names[index].lower() == "test"]:
        return _ask(table, sorted(rivals + results)) if rivals else (results[0], [])
    if positive is not None:
        holders = [k for k in rivals if _holds(table, k, positive, 2)]
        rivals = holders or [k for k in pool[:1] if _holds(table, k, positive, 3)] or rivals
    if len(rivals) == 1:
        return rivals[0], []
    if not rivals:
        row = int(np.argmax(~np.isin(table.columns[-1].values, (-1, 0, 1))))
        why = msg(
            "No column looks like labels such as 1 and -1: line %(line)s ends in %(cell)s.",
            line=table.lines[row],
            cell=quoted(*table.columns[-1].text([row])),
        )
        return None, [paragraph(why, msg("Choose the label column, or give a label file."))]

    ends = [index for index in (pool[-1], pool[0]) if index in rivals]
    is_likeliest = bool(ends) and likeness[ends[0]] == max(likeness[k] for k in rivals)
    y = max((likeness[k] for k in rivals if table.names[k].lower() == "y"), default=Likeness.NONE)
    is_plain = ends == pool[-1:] and likeness[ends[0]] >= max(Likeness.ZERO_ONE, y)
    if is_plain or (is_likeliest and not (len(ends) == 2 and table.has_header)):
        return _take(table, ends[0], rivals)
    return _ask(table, rivals)


def _may_be_an_outcome(table: Table, index: int) -> bool:
    column = table.columns[index]
    is_other = table.is_matrix or _FEATURE.fullmatch(column.name) or _is_flag(table, index)
    return not is_other and _likeness(column) == Likeness.ZERO_ONE


def _rivals(pool: list[int], likeness: dict[int, Likeness]) -> list[int]:
    """Return the columns that plainly hold classes, and those at the ends that may."""
    last = likeness[pool[-1]] if pool else Likeness.NONE
    least = Likeness.SIGNS if last == Likeness.SIGNS else Likeness.ZERO_ONE
    plain = [index for index in pool if likeness[index] >= least]
    ends = [] if last >= least else pool[-1:] + pool[:1]
    return sorted({*plain, *(index for index in ends if likeness[index])})


def _doubt(table: Table, rivals: list[int]) -> Message:
    return msg("The label could be any of %(columns)s.", columns=_titles(table, rivals))


def _take(table: Table, label: int, rivals: list[int]) -> tuple[int, list[Message]]:
    taken = msg("It is taken to be %(column)s.", column=table.columns[label].title)
    return label, [paragraph(_doubt(table, rivals), taken)]


def _ask(table: Table, rivals: list[int]) -> tuple[None, list[Message]]:
    return None, [paragraph(_doubt(table, rivals), msg("Choose the label column."))]


def _holds(table: Table, index: int, wanted: object, least_classes: int) -> bool:
    classes = read_classes(table, index)
    has_classes = _is_discrete(table.columns[index]) and len(classes.names) >= least_classes
    return has_classes and classes.index(wanted) is not None


def _is_discrete(column: Column) -> bool:
    return not column.is_numeric or _are_whole(column.values[~np.isnan(column.values)])


def _titles(table: Table, indices: list[int]) -> Message:
    return listed([table.columns[index].title for index in indices])


def _named_labels(table: Table, pool: list[int]) -> list[int]:
    names = {index: table.names[index].lower() for index in pool}
    named = [index for index in pool if LABEL_NAME.fullmatch(names[index])]
    in_words = [index for index in named if names[index] != "y"]
    return in_words if in_words or "x" in names.values() else named  # beside x, y is a coordinate


def _likeness(column: Column) -> Likeness:
    if not column.is_numeric:
        labels = [cell for cell in column.text() if cell.lower() not in NO_LABEL]
        is_filled = 2 * len(labels) > len(column.missing)
        are_few = 1 < len(set(labels)) <= min(MOST_CLASSES, max(2, len(labels) - 1))
        return Likeness.WORDS if is_filled and are_few else Likeness.NONE
    values = np.unique(column.values[np.isfinite(column.values)])
    is_few = 0 < len(values) <= max(2, min(10, len(column.missing) / 3)) and _are_whole(values)
    if not is_few:
        return Likeness.NONE
    if len(values) == 1:
        return Likeness.ONE_NUMBER
    usual = {(-1, 1): Likeness.SIGNS, (0, 1): Likeness.ZERO_ONE, (1, 2): Likeness.ZERO_ONE}
    return usual.get(tuple(values.tolist()), Likeness.FEW_NUMBERS)


def _find_features(
    table: Table, others: list[int], numeric: list[int]
) -> tuple[list[int], list[Message]]:
    flags = [index for index in others if _is_flag(table, index)]
    ids = [index for index in numeric if is_id(table, index, len(numeric) - 1)]
    features = sorted(set(numeric) - {*ids, *flags})
    years = [index for index in features if _is_year(table, index)]
    years = years if years != features else []
    features = [index for index in features if index not in years]
    rest = sorted(set(others) - {*numeric, *flags})
    words = [index for index in rest if not table.columns[index].missing.all()]
    empty = [index for index in rest if index not in words and table.columns[index].is_named]
    notes = list(_left_out(table, ids, flags, years, words, empty))
    for column in [table.columns[index] for index in features[:1]]:
        if _counts_rows(column.values) and not _COORDINATE.fullmatch(column.name):
            notes.append(
                msg(
                    "The features include %(column)s. Leave it out if it only numbers the rows.",
                    column=column.title,
                )
            )
    return features, notes


def _left_out(table: Table, *kinds: list[int]) -> Iterator[Message]:
    ids, flags, years, words, empty = (kind and _titles(table, kind) for kind in kinds)
    if ids:
        yield msg("Left out as row numbers or ids: %(columns)s.", columns=ids)
    if flags:
        yield msg(
            "Left out as marking training and test rows: %(columns)s. Both kinds of row are read.",
            columns=flags,
        )
    if years:
        yield msg("Left out as calendar years: %(columns)s.", columns=years)
    if words:
        yield msg("Left out as not numbers: %(columns)s.", columns=words)
    if empty:
        yield msg("Left out as empty: %(columns)s.", columns=empty)


def _is_flag(table: Table, index: int) -> bool:
    """Whether a column tells training rows from test rows. One named “test” may hold marks."""
    column = table.columns[index]
    if _FLAG.fullmatch(column.name):
        return _likeness(column) not in (Likeness.NONE, Likeness.FEW_NUMBERS)
    return not column.is_numeric and len(list(filter(_FLAG.fullmatch, set(column.text())))) > 1


def is_id(table: Table, index: int, other_features: int) -> bool:
    name, column = table.names[index], table.columns[index]
    if _ID.fullmatch(name):
        return True
    values = column.values[~np.isnan(column.values)]
    if _COORDINATE.fullmatch(name) or len(values) < 2 or not _are_whole(values):
        return False
    if index == 0 and not column.is_named:
        is_index = table.has_header and len(set(values)) > min(2, len(values) - 1)  # pandas' or R's
        if is_index or (other_features and _are_serial_numbers(values)):
            return True
    if _COUNTER.fullmatch(name):
        return len(set(values)) == len(values)
    if len(values) >= LONG_COUNT:
        return other_features > 0 and _counts_rows(np.sort(values))
    # In a short exercise 1, 2, 3, 4 may be a coordinate, unless the plane is complete without it.
    return index == 0 and len(values) > 3 and other_features > 1 and _counts_rows(values)


def _are_serial_numbers(values: Array) -> bool:
    """Recognise ids such as 842302. A patient may come twice, and prices are mostly round."""
    are_distinct = len(np.unique(values)) >= 0.9 * len(values)
    return bool(are_distinct and np.median(values) >= LONG_ID and np.mean(values % 10 == 0) < 0.5)


def _is_year(table: Table, index: int) -> bool:
    if table.names[index].lower() not in ("year", "date"):
        return False
    values = table.columns[index].values
    values = values[~np.isnan(values)]
    return _are_whole(values) and bool(((values >= YEARS[0]) & (values <= YEARS[1])).all())


def _are_whole(values: Array) -> bool:
    return bool((np.abs(values) < 2**53).all() and (values == np.round(values)).all())


def _counts_rows(values: Array) -> bool:
    start = values[0]
    return len(values) > 2 and start in (0, 1) and (values == start + np.arange(len(values))).all()
