"""Taking the selected rows and columns of a table as points."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from dualsvm.arithmetic import Array, rational
from dualsvm.core.inputs import LARGEST
from dualsvm.core.points import Points, Scaling, name_of_the_rest
from dualsvm.errors import InputError
from dualsvm.files.cells import Column
from dualsvm.files.classes import Classes, read_classes
from dualsvm.files.phrases import lines_listed, names_listed, quoted
from dualsvm.files.selection import Selection
from dualsvm.files.table import Table
from dualsvm.text.messages import Message, listed, msg, plural
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number


def extract(table: Table, selection: Selection) -> Points:
    classes = read_classes(table, selection.label)
    columns = [table.columns[index] for index in selection.features]
    against_the_rest = selection.negative is None
    positive = classes.rows_of(selection.positive)
    labelled = classes.codes >= 0
    negative = labelled & ~positive if against_the_rest else classes.rows_of(selection.negative)
    wanted = positive | negative
    if not wanted.any():
        raise InputError(msg("No row has one of the two classes. Fill in the labels."))
    kept = reduce(lambda rows, column: rows & ~column.missing, columns, wanted)
    for rows in (negative, positive):
        if rows.any() and not kept[rows].any():
            raise _no_complete_row(table, classes, columns, rows)
    table.limits.check_points(int(kept.sum()), len(columns))
    others = [name for name in selection.classes if name != selection.positive]
    return Points(
        X=_coordinates(columns, kept, table.lines),
        y=np.where(positive[kept], 1, -1),
        feature_names=_feature_names(table, selection.features),
        class_names=(
            name_of_the_rest(others) if selection.negative is None else selection.negative,
            selection.positive,
        ),
        labels=np.array(classes.names, object)[classes.codes[kept]] if against_the_rest else None,
        messages=(
            _signs(table, selection, others),
            *selection.notes,
            *table.notes,
            *_rows_left_out(table, classes, wanted, kept),
        ),
        scaling=_saved_scaling(table, selection.features),
    )


def _signs(table: Table, selection: Selection, others: list[str]) -> Message:
    column, positive = table.columns[selection.label].title, quoted(selection.positive)
    if selection.negative is None:
        return msg(
            "The label is %(column)s: %(positive)s is +1, and the rest (%(others)s) are -1.",
            column=column,
            positive=positive,
            others=names_listed(others),
        )
    if selection.positive in ("1", "+1") and selection.negative == "-1":
        return msg("The label is %(column)s.", column=column)
    return msg(
        "The label is %(column)s: %(positive)s is +1 and %(negative)s is -1.",
        column=column,
        positive=positive,
        negative=quoted(selection.negative),
    )


def _no_complete_row(
    table: Table, classes: Classes, columns: list[Column], rows: Array
) -> InputError:
    return InputError(
        msg(
            "Every row of class %(name)s lacks a value in %(columns)s, from line %(line)s on. "
            "Fill them in, or choose other features.",
            name=quoted(classes.names[classes.codes[rows][0]]),
            columns=listed([column.title for column in columns if column.missing[rows].any()]),
            line=table.lines[rows][0],
        )
    )


def _rows_left_out(table: Table, classes: Classes, wanted: Array, kept: Array) -> Iterator[Message]:
    unlabelled = classes.codes < 0
    if lines := table.lines[unlabelled | (wanted & ~kept)].tolist():
        yield plural(
            "Line %(lines)s is left out: a value is missing.",
            "Lines %(lines)s are left out: a value is missing.",
            len(lines),
            lines=lines_listed(lines),
        )
    if len(others := classes.codes[~wanted & ~unlabelled]):
        yield plural(
            "%(count)s row is left out as %(classes)s.",
            "%(count)s rows are left out as %(classes)s.",
            len(others),
            classes=names_listed([classes.names[code] for code in np.unique(others)]),
        )


def _coordinates(columns: list[Column], kept: Array, lines: Array) -> Array:
    rows = np.flatnonzero(kept)
    X = np.empty((len(rows), len(columns)))
    for at, column in enumerate(columns):
        X[:, at] = column.values[rows]
    for row, at in np.argwhere(~((X <= LARGEST) & (X >= -LARGEST)))[:1]:
        raise InputError(_why_unreadable(columns[at], rows[row], lines[rows[row]]))
    for at, column in enumerate(columns):
        is_fraction = column.cells.is_fraction[column.at][rows]
        cells = column.text(rows[is_fraction]) if is_fraction.any() else []
        exact = {cell: parse_number(cell) for cell in set(cells)}
        exact = {cell: value for cell, value in exact.items() if rational(float(value)) != value}
        if exact:
            X = X.astype(object, copy=False)
            nearest = X[is_fraction, at]
            X[is_fraction, at] = [exact.get(*pair) for pair in zip(cells, nearest, strict=True)]
    return X


def _why_unreadable(column: Column, row: int, line: int) -> Message:
    [cell] = column.text([row])
    where = {"line": line, "column": column.title, "cell": quoted(cell)}
    if column.cells.is_ambiguous[column.at][row]:
        return msg(
            "Line %(line)s, %(column)s: %(cell)s could mean %(whole)s or %(decimal)s. "
            "Save the file with one decimal mark and no thousands separators.",
            whole=cell.replace(",", "").replace(".", ""),
            decimal=cell.replace(",", "."),
            **where,
        )
    if np.isnan(column.values[row]):
        return msg(
            "Line %(line)s, %(column)s: %(cell)s is not a number. "
            "Write it like 2, -0.5 or 3/2, or leave out that column.",
            **where,
        )
    return msg(
        "Line %(line)s, %(column)s: %(cell)s is too large, since the limit is %(limit)s. "
        "Scale that column down.",
        limit=spell(LARGEST),
        **where,
    )


def _saved_scaling(table: Table, used: tuple[int, ...]) -> Scaling:
    known = dict(enumerate(table.saved.scaling if table.saved else ()))
    return tuple(known.get(index, (0.0, 1.0)) for index in used) if known else ()


def _feature_names(table: Table, used: tuple[int, ...]) -> tuple[str, ...]:
    if table.saved and max(used) < table.saved.label:
        names = table.saved.feature_names
        return tuple(names[index] for index in used) if names else ()
    return tuple(table.columns[index].name for index in used) if table.has_header else ()
