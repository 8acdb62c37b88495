"""Suggesting which column is the label and which are the features."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.files.cells import NO_LABEL, Column
from dualsvm.files.classes import read_classes
from dualsvm.files.layout import LABEL_NAME
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import Message, listed, msg, paragraph

MOST_CLASSES = 30
LONG_COUNT = 8  # so many consecutive numbers are no coincidence
LONG_ID = 100_000  # whole numbers this long, and not round, are seldom measurements
_ID = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|unnamed: 0|.*code[ _]number"
    r"|编号|編號|序号|序號|学号|學號)|.*[a-z]I[dD]"
)
_COUNTER = re.compile(
    r"(#|n|i|no|nr|num|number|n°|№|idx|index|row|obs|case|sample|point|item|record)"
    r"([ _]?(no|nr|num|number|#))?\.?",
    re.IGNORECASE,
)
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
    ANY_TWO_NUMBERS = 1
    NOT_TWO_CLASSES = 2  # a few whole numbers, or one value throughout
    ZERO_ONE = 3
    SIGNS_OR_WORDS = 4


def suggest(
    table: Table, label: int | None = None, not_label: Collection[int] = (), positive: object = None
) -> Choices:
    """Suggest the choices, or the rest of them once `label` is chosen. This never refuses."""
    label_notes: list[Message] = []
    if label is None:
        label, label_notes = _find_label(table, not_label, positive)
    others = [index for index in range(len(table.columns)) if index != label]
    possible = [index for index in others if table.columns[index].is_numeric]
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
    elif table.label is not None:
        features = possible = others
    else:
        features, notes = _find_features(table, others, possible)
    classes = () if label is None else read_classes(table, label).names
    return Choices(label, classes, tuple(features), tuple(possible), (*label_notes,), (*notes,))


def _find_label(
    table: Table, not_label: Collection[int], positive: object
) -> tuple[int | None, list[Message]]:
    if table.label is not None:
        return table.label, []
    likeness = {
        index: _likeness(column)
        for index, column in enumerate(table.columns)
        if index not in not_label and (column.text != "").any() and not _is_id(table, index, 0)
    }
    named = _named_labels(table, likeness)
    if len(named) == 1:
        return named[0], []
    label, notes = _likeliest_label(table, likeness, named or _without_remarks(table, likeness))
    if positive is not None and not named and (label is None or not _holds(table, label, positive)):
        for first in list(likeness)[:1]:
            if _holds(table, first, positive) and _has_many_classes(table.columns[first]):
                return first, []
    return label, notes


def _holds(table: Table, index: int, wanted: object) -> bool:
    classes = read_classes(table, index)
    return len(classes.names) > 1 and classes.index(wanted) is not None


def _has_many_classes(column: Column) -> bool:
    is_discrete = not column.is_numeric or _are_whole(column.values[~np.isnan(column.values)])
    return is_discrete and column.text.nunique() > 2


def _likeliest_label(
    table: Table, likeness: dict[int, Likeness], pool: list[int]
) -> tuple[int | None, list[Message]]:
    ends = [index for index in dict.fromkeys(pool[-1:] + pool[:1]) if likeness[index]]
    rivals = ends
    if not ends or ends[0] != pool[-1]:
        least = max([Likeness.ZERO_ONE, *(likeness[index] + 1 for index in ends)])
        rivals = ends + [index for index in pool if likeness[index] >= least]
    if not rivals:
        row = int(np.argmax(~np.isin(table.columns[-1].values, (-1, 0, 1))))
        why = msg(
            "No column looks like labels such as 1 and -1: line %(line)s ends in %(cell)s.",
            line=table.lines[row],
            cell=quoted(table.columns[-1].text.iloc[row]),
        )
        return None, [paragraph(why, msg("Choose the label column."))]

    # The last column wins a tie. Where it could be the label but the first is likelier, ask.
    best = max(rivals, key=likeness.__getitem__)
    likely = sorted(index for index in rivals if likeness[index] >= Likeness.NOT_TWO_CLASSES)
    if len(likely) < 2:
        return best, []
    doubt = msg("The label could be any of %(columns)s.", columns=_titles(table, likely))
    taken = paragraph(doubt, msg("The last is taken."))
    if ends and best == ends[0]:
        return best, [taken] if likeness[likely[0]] == likeness[best] else []
    last = pool[-1]
    if (
        table.has_header
        and likeness[last] == Likeness.ZERO_ONE
        and not table.columns[best].is_numeric
    ):
        return last, [taken]  # as in “Gender, Age, Purchased”
    return None, [paragraph(doubt, msg("Choose the label column."))]


def _titles(table: Table, indices: list[int]) -> Message:
    return listed([table.columns[index].title for index in indices])


def _without_remarks(table: Table, likeness: dict[int, Likeness]) -> list[int]:
    """Set aside names and free text, and a last column that repeats one word after the label."""
    pool = [index for index in likeness if likeness[index] or table.columns[index].is_numeric]
    ending = [likeness[index] for index in pool[-2:]]
    is_remark = ending == [Likeness.SIGNS_OR_WORDS, Likeness.NOT_TWO_CLASSES]
    return pool[:-1] if is_remark and not table.columns[pool[-1]].is_numeric else pool


def _named_labels(table: Table, likeness: dict[int, Likeness]) -> list[int]:
    names = {index: table.names[index].lower() for index in likeness}
    named = [
        index
        for index, name in names.items()
        if LABEL_NAME.fullmatch(name) and name != "y"
        if likeness[index] or table.columns[index].is_numeric
    ]
    if named or "x" in names.values():  # beside x, y may well be a coordinate
        return named
    return [index for index, name in names.items() if name == "y" and likeness[index]]


def _likeness(column: Column) -> Likeness:
    if not column.is_numeric:
        labels = column.text[~column.text.str.lower().isin(NO_LABEL)]
        count = labels.nunique()
        if 2 * len(labels) <= len(column.text) or count > min(
            MOST_CLASSES, max(2, len(labels) - 1)
        ):
            return Likeness.NONE
        return Likeness.SIGNS_OR_WORDS if count > 1 else Likeness.NOT_TWO_CLASSES
    values = np.unique(column.values[np.isfinite(column.values)])
    if values.tolist() == [-1, 1]:
        return Likeness.SIGNS_OR_WORDS
    if values.tolist() in ([0, 1], [1, 2]):
        return Likeness.ZERO_ONE
    if not len(values) or not _are_whole(values):
        return Likeness.NONE
    if len(values) == 2:
        return Likeness.ANY_TWO_NUMBERS
    few = len(values) <= max(1, min(10, len(column.values) / 3))
    return Likeness.NOT_TWO_CLASSES if few else Likeness.NONE


def _find_features(
    table: Table, others: list[int], numeric: list[int]
) -> tuple[list[int], list[Message]]:
    ids = [index for index in numeric if _is_id(table, index, len(numeric) - 1)]
    features = sorted(set(numeric) - set(ids))
    years = [index for index in features if _is_year(table, index)]
    years = years if years != features else []
    features = [index for index in features if index not in years]
    rest = sorted(set(others) - set(numeric))
    empty = [index for index in rest if table.columns[index].missing.all()]
    named_and_empty = [index for index in empty if table.columns[index].is_named]
    notes = list(_left_out(table, ids, years, sorted(set(rest) - set(empty)), named_and_empty))
    for column in [table.columns[index] for index in features[:1]]:
        if _counts_rows(column.values) and not _COORDINATE.fullmatch(column.name):
            notes.append(
                msg(
                    "The features include %(column)s. Leave it out if it only numbers the rows.",
                    column=column.title,
                )
            )
    return features, notes


def _left_out(
    table: Table, ids: list[int], years: list[int], words: list[int], empty: list[int]
) -> Iterator[Message]:
    if ids:
        yield msg("Left out as row numbers or ids: %(columns)s.", columns=_titles(table, ids))
    if years:
        yield msg("Left out as calendar years: %(columns)s.", columns=_titles(table, years))
    if words:
        yield msg("Left out as not numbers: %(columns)s.", columns=_titles(table, words))
    if empty:
        yield msg("Left out as empty: %(columns)s.", columns=_titles(table, empty))


def _is_id(table: Table, index: int, other_features: int) -> bool:
    name, column = table.names[index], table.columns[index]
    if _ID.fullmatch(name):
        return True
    values = column.values[~np.isnan(column.values)]
    if _COORDINATE.fullmatch(name) or len(values) < 2 or not _are_whole(values):
        return False
    is_unnamed_first = index == 0 and not column.is_named
    if is_unnamed_first and other_features and _are_serial_numbers(values):
        return True
    is_index = is_unnamed_first and table.has_header  # as pandas and R write it
    if is_index or _COUNTER.fullmatch(name):
        rises = bool((np.diff(values) > 0).all())
        return rises or _counts_rows(np.sort(values)) or (is_index and len(set(values)) > 2)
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
