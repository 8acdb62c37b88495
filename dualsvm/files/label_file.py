"""Labels that have a file of their own."""

from dataclasses import replace

import numpy as np

from dualsvm.errors import InputError
from dualsvm.files.arrays import is_arrays
from dualsvm.files.cells import is_number, read_columns
from dualsvm.files.delimited import COMMENT, SEPARATORS, SPACES, sample_lines, split_rows
from dualsvm.files.formats import decode, is_zip, read_table, whole
from dualsvm.files.limits import Limits, Row
from dualsvm.files.phrases import quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import msg


def read_labels(content: bytes, name: str, limits: Limits) -> list[Row]:
    """Return the lines of the file. Labels that stand in one line come as a line each."""
    content = whole(content, limits)
    if is_arrays(content) or is_zip(content):
        table = read_table(content, name, None, limits)
        return list(zip(table.lines.tolist(), map(list, table.head(len(table))), strict=True))
    text = decode(content)
    limits.check_lines(max(text.count("\n"), text.count("\r")))
    lines = [line for line in sample_lines(text) if not COMMENT.match(line)] or [""]
    is_spaced = len(lines) == 1 or all(map(is_number, lines[-1].split()[:1]))
    marks = [mark for mark in SEPARATORS if mark in lines[-1]] + [SPACES] * is_spaced + ["\t"]
    rows = [(n, [*map(str.strip, cells)]) for n, cells in split_rows(text, marks[0])]
    rows = [(n, cells) for n, cells in rows if any(cells) and not COMMENT.match(cells[0])]
    rows = [(n, cells if cells[-1] or rows[0][1][-1] else cells[:-1]) for n, cells in rows]
    return [(rows[0][0], [cell]) for cell in rows[0][1]] if len(rows) == 1 else rows


def with_labels(table: Table, rows: list[Row], name: str, is_start: bool = False) -> Table:
    """Add the labels as a last column. With `is_start`, the table is only its file's first rows."""
    file = quoted(name)
    if table.labels:
        raise InputError(
            msg("The points have labels of their own, so %(file)s is not needed.", file=file)
        )
    if rows and len(rows) != len(table) and (not rows[0][1][0] or _has_header(rows, table)):
        rows = rows[1:]
    rows = rows[: len(table)] if is_start else rows
    if len(rows) != len(table):
        raise InputError(
            msg(
                "%(file)s holds %(labels)s labels, but there are %(points)s rows of points. "
                "Give one label for each, in the same order.",
                file=file,
                labels=len(rows),
                points=len(table),
            )
        )
    for (line, cells), row_name in zip(rows, table.columns[0].text(), strict=True):
        if cells[:-1] not in ([], [row_name]):
            raise InputError(
                msg(
                    "Line %(line)s of %(file)s should hold one label. Only the row's name may "
                    "stand before it, as in the first column of the points.",
                    line=line,
                    file=file,
                )
            )
    [labels], _ = read_columns([""], [cells[-1:] for _, cells in rows])
    return replace(
        table,
        columns=(*table.columns, replace(labels, name="label", title=file)),
        labels=(len(table.columns),),
        label_lines=np.array([line for line, _ in rows]),
    )


def _has_header(rows: list[Row], table: Table) -> bool:
    """A header is a word that is no other row's label, or the 0 that pandas writes."""
    first, *others = (cells[-1] for _, cells in rows)
    return (first == "0" and "0" in table.names) or not (is_number(first) or first in others)
