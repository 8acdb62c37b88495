"""From a file to labelled points: in one call, or in the steps that a preview needs."""

import os
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

import numpy as np

from dualsvm.arithmetic import Array, rational
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.cells import Column, is_number
from dualsvm.files.choices import Choices, suggest
from dualsvm.files.classes import Classes, read_classes
from dualsvm.files.limits import MOST_BYTES, check_shape
from dualsvm.files.phrases import lines_left_out, listed, names_listed, quoted
from dualsvm.files.table import Table, read_table
from dualsvm.text.numbers import parse_number

__all__ = ["MOST_BYTES", "Choices", "Table", "read_points", "read_table", "suggest", "to_points"]


def read_points(
    path: str | os.PathLike[str],
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
) -> Points:
    """Read labelled points from CSV, TSV, whitespace-separated text, .xlsx or LIBSVM's format.

    `label` and `features` take column names, or indices from 0. `positive` and `negative` name
    the classes; of two, the later in sort order is +1 by default. The result's `notes` say what
    was assumed and left out. A file that is unreadable or ambiguous raises InputError.
    """
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "that is not a path"
        raise InputError(f"“{str(path)[:200]}” cannot be opened: {cause}.") from error
    return to_points(read_table(content, Path(path).name), label, positive, negative, features)


def to_points(
    table: Table,
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
) -> Points:
    """Turn a table into points. A choice that is None is made as `suggest` makes it."""
    chosen = None if features is None else _column_indices(table, features)
    choices = suggest(table, None if label is None else _column_index(table, label), chosen or ())
    if choices.label is None:
        raise InputError(" ".join(choices.label_notes))
    label_name = quoted(table.names[choices.label])
    used = list(choices.features) if chosen is None else chosen
    feature_notes = choices.feature_notes if used == list(choices.features) else ()
    if choices.label in used:
        raise InputError(f"{label_name} is the label, so it cannot be a feature too.")
    if not used:
        raise InputError(" ".join([*feature_notes, "Choose a column of numbers as a feature."]))

    classes = read_classes(table, choices.label)
    minus, plus = _two_classes(table, classes, label_name, negative, positive)
    columns = [table.columns[index] for index in used]
    kept, row_notes = _complete_rows(table, classes, (minus, plus), columns)
    check_shape(int(kept.sum()), len(columns))
    names = classes.names[minus], classes.names[plus]
    signs = f"The label is {label_name}: {quoted(names[1])} is +1 and {quoted(names[0])} is −1."
    return Points(
        X=_coordinates(columns, kept, table.lines),
        y=np.where(classes.codes[kept] == plus, 1, -1),
        feature_names=_feature_names(table, used),
        class_names=names,
        notes=(signs, *choices.label_notes, *feature_notes, *table.notes, *row_notes),
    )


def _column_index(table: Table, column: object) -> int:
    count = len(table.columns)
    if isinstance(column, Integral) and not isinstance(column, bool):
        if not -count <= int(column) < count:
            raise InputError(f"There is no column {column}: indices run from 0 to {count - 1}.")
        return int(column) % count
    matches = [index for index, name in enumerate(table.names) if name == column]
    if len(matches) > 1:
        raise InputError(f"Several columns are named {quoted(str(column))}. Give an index from 0.")
    if not matches:
        raise InputError(
            f"There is no column {quoted(str(column))}. Choose from {names_listed(table.names)}."
        )
    return matches[0]


def _column_indices(table: Table, columns: Iterable[str | int]) -> list[int]:
    is_one = isinstance(columns, str) or not isinstance(columns, Iterable)
    indices = [_column_index(table, column) for column in ([columns] if is_one else columns)]
    if len(set(indices)) < len(indices):
        raise InputError("A feature is chosen twice. Choose each once.")
    return indices


def _two_classes(
    table: Table, classes: Classes, label_name: str, negative: object, positive: object
) -> tuple[int, int]:
    """Return the indices of the −1 class and of the +1 class."""
    count = len(classes.names)
    if count < 2:
        found = f"only the class {quoted(classes.names[0])}" if count else "no labels"
        raise InputError(f"{label_name} has {found}. Add a second class or choose another label.")
    if count > 2 and (negative is None or positive is None):
        codes, firsts = np.unique(classes.codes, return_index=True)
        found = listed(
            [
                f"{quoted(classes.names[code])} (from line {line})"
                for code, line in zip(codes.tolist(), table.lines[firsts].tolist(), strict=True)
                if code >= 0
            ]
        )
        raise InputError(
            f"{label_name} has more than two classes: {found}. "
            "Choose the positive and the negative class, or another label column."
        )
    if negative is None and positive is None and not table.saved:
        first, second = classes.names
        if is_number(first) and any(map(str.isdigit, second)) and not is_number(second):
            raise InputError(
                f"Line {table.lines[classes.codes == 1][0]}: the label {quoted(second)} is not a "
                f"number, but {quoted(first)} is. Write it like -1, or choose the positive class."
            )
    minus = None if negative is None else classes.find(negative)
    plus = classes.find(positive) if positive is not None else 1 - (minus or 0)
    if minus == plus:
        raise InputError("The positive and the negative class are the same. Choose two.")
    return 1 - plus if minus is None else minus, plus


def _complete_rows(
    table: Table, classes: Classes, pair: tuple[int, int], columns: list[Column]
) -> tuple[Array, list[str]]:
    """Return which rows become points, and notes on the others."""
    wanted, unlabelled = np.isin(classes.codes, pair), classes.codes < 0
    has_gap = np.any([column.missing for column in columns], axis=0)
    kept = wanted & ~has_gap
    for code in pair:
        rows = classes.codes == code
        if rows.any() and not kept[rows].any():
            gaps = [column.name for column in columns if column.missing[rows].any()]
            raise InputError(
                f"Every row of class {quoted(classes.names[code])} lacks a value in "
                f"{names_listed(gaps)}, from line {table.lines[rows][0]} on. "
                "Fill them in or choose other features."
            )
    if not kept.any():
        raise InputError("No row has one of the two classes. Fill in the labels.")
    notes = lines_left_out(
        table.lines[unlabelled | (wanted & has_gap)].tolist(), "a value is missing"
    )
    if count := int((~wanted & ~unlabelled).sum()):
        others = names_listed([name for code, name in enumerate(classes.names) if code not in pair])
        notes.append(f"{count:,} {'row is' if count == 1 else 'rows are'} left out as {others}.")
    return kept, notes


def _coordinates(columns: list[Column], kept: Array, lines: Array) -> Array:
    X = np.column_stack([column.values[kept] for column in columns])
    rows = np.flatnonzero(kept)
    for row, at in np.argwhere(~np.isfinite(X))[:1]:
        raise _unreadable(columns[at], rows[row], lines[rows[row]])
    for at, column in enumerate(columns):
        is_fraction = column.is_fraction[kept]
        cells = column.text.iloc[rows[is_fraction]].tolist()
        exact = {cell: parse_number(cell) for cell in set(cells)}
        exact = {cell: value for cell, value in exact.items() if rational(float(value)) != value}
        if exact:
            X = X.astype(object, copy=False)
            nearest = X[is_fraction, at]
            X[is_fraction, at] = [exact.get(*pair) for pair in zip(cells, nearest, strict=True)]
    return X


def _unreadable(column: Column, row: int, line: int) -> InputError:
    cell = column.text.iloc[row]
    if column.is_ambiguous[row]:
        whole, decimal = cell.replace(",", "").replace(".", ""), cell.replace(",", ".")
        problem = (
            f"could mean {whole} or {decimal}. "
            "Save the file with one decimal mark and no thousands separators."
        )
    elif np.isinf(column.values[row]):
        problem = "is too large. Scale that column down."
    else:
        problem = "is not a number. Write it like 2, -0.5 or 3/2, or leave out that column."
    return InputError(f"Line {line}, {quoted(column.name)}: {quoted(cell)} {problem}")


def _feature_names(table: Table, used: list[int]) -> tuple[str, ...]:
    if table.saved and max(used) < table.saved.label:
        names = table.saved.feature_names
        return tuple(names[index] for index in used) if names else ()
    return tuple(table.names[index] for index in used) if table.has_header else ()
