"""Labels that have a file of their own."""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from dualsvm.errors import InputError
from dualsvm.files.arrays import is_arrays
from dualsvm.files.cells import Column, is_number, is_word, read_columns
from dualsvm.files.choices import is_id
from dualsvm.files.delimited import COMMENT, SEPARATORS, SPACES, sample_lines, split_rows
from dualsvm.files.formats import decode, is_zip, read_table, whole
from dualsvm.files.layout import LABEL_NAME
from dualsvm.files.limits import SPARE_ROWS, Limits, Row
from dualsvm.files.phrases import quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import Message, msg, paragraph


def read_labels(content: bytes, name: str, limits: Limits) -> list[Row]:
    """Return the lines of the file. Labels that stand in one line come as a line each."""
    content = whole(content, limits)
    if is_arrays(content) or is_zip(content):
        table = read_table(content, name, None, limits)
        return list(zip(table.lines.tolist(), map(list, table.head(len(table))), strict=True))
    text = decode(content, limits)
    lines = [line for line in sample_lines(text) if not COMMENT.match(line)] or [""]
    is_spaced = len(lines) == 1 or all(map(is_number, lines[-1].split()[:1]))
    marks = [mark for mark in SEPARATORS if mark in lines[-1]] + [SPACES] * is_spaced + ["\t"]
    rows = [(n, [*map(str.strip, cells)]) for n, cells in split_rows(text, marks[0])]
    rows = [(n, cells) for n, cells in rows if any(cells) and not COMMENT.match(cells[0])]
    return [(rows[0][0], [cell]) for cell in rows[0][1] if cell] if len(rows) == 1 else rows


def with_labels(table: Table, rows: list[Row], name: str, is_start: bool = False) -> Table:
    """Add the labels as a last column. With `is_start`, the table is only its file's first rows."""
    file = quoted(name)
    not_needed = msg("The points have labels of their own, so %(file)s is not needed.", file=file)
    if table.labels:
        raise InputError(not_needed)
    _refuse_a_doubtful_header(table, rows, file)
    top, bottom = (rows[0][1][-1], rows[-1][1][-1]) if rows else ("", "")
    is_headed = is_word(top) and bool(LABEL_NAME.fullmatch(top) or is_number(bottom))
    surplus = range(min(max(len(rows) - len(table), is_headed), SPARE_ROWS))
    rows = rows[len(list(takewhile(lambda at: _is_heading(rows[at:], table), surplus))) :]
    rows = rows[: len(table)] if is_start else rows
    if len(rows) != len(table):
        counts = msg(
            "The number of labels in %(file)s is %(labels)s, but the number of points is "
            "%(points)s. Give one label for each point, in the same order.",
            file=file,
            labels=len(rows),
            points=len(table),
        )
        hint = msg("If its first line is a header, delete that line.")
        raise InputError(paragraph(counts, hint if len(rows) == len(table) + 1 else None))
    width = max(len(cells) for _, cells in rows)
    columns, _ = read_columns(
        [""] * width, (cells + [""] * (width - len(cells)) for _, cells in rows)
    )
    if width > 1:
        columns = [c for c in columns if any(c.text()) and not _is_an_id(c, table)]
    if len(columns) != 1:
        raise InputError(
            msg(
                "%(file)s should have one column of labels. Any other column must repeat one of "
                "the points' columns, such as their ids, in the same order.",
                file=file,
            )
        )
    twins = [column for column in table.columns if _agree(column, columns[0])]
    if any(LABEL_NAME.fullmatch(twin.name) for twin in twins):
        raise InputError(not_needed)
    return replace(
        table,
        notes=(
            *table.notes,
            *(
                msg(
                    "The labels are the same as %(column)s, which may not be meant as a feature.",
                    column=twin.title,
                )
                for twin in twins
            ),
        ),
        columns=(*table.columns, replace(columns[0], name="label", title=file)),
        labels=(len(table.columns),),
        label_lines=np.array([line for line, _ in rows]),
    )


def _refuse_a_doubtful_header(table: Table, rows: list[Row], file: Message) -> None:
    """pandas heads unnamed columns 0, 1, 2, which among whole numbers also makes a point."""
    numbering = [str(at) for at in range(len(table.columns))]
    is_bare_text = not (table.has_header or table.sheets.names)
    if is_bare_text and rows and rows[0][1] == ["0"] and list(table.head(1)[0]) == numbering:
        raise InputError(
            msg(
                "The first lines of the points and of %(file)s could be a point, or the column "
                "numbers that pandas writes. If they are headers, delete them. If not, put a line "
                "of column names above the points.",
                file=file,
            )
        )


def _is_heading(rows: list[Row], table: Table) -> bool:
    """A title or a header has words that do not come again. pandas writes a 0."""
    first = rows[0][1]
    is_from_pandas = first == ["", "0"] or (first == ["0"] and "0" in table.names)
    is_new = all(set(filter(None, first)).isdisjoint(cells) for _, cells in rows[1:])
    return is_from_pandas or (is_new and not all(map(is_number, first)))


def _is_an_id(column: Column, table: Table) -> bool:
    """It repeats a column of the points or, where they have no ids, counts from 0 or from 1."""
    counts = any(np.array_equal(column.values, np.arange(len(table)) + first) for first in (0, 1))
    has_ids = any(
        np.array_equal(np.sort(other.values), column.values) or is_id(table, at, 0)
        for at, other in enumerate(table.columns)
    )
    return any(_agree(column, other) for other in table.columns) or (counts and not has_ids)


def _agree(one: Column, other: Column) -> bool:
    if one.is_numeric or other.is_numeric:
        return np.array_equal(one.values, other.values)
    return one.text() == other.text()
