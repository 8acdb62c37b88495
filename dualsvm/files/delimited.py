"""Splitting text into rows of cells, at whichever separator it uses."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from dualsvm.errors import InputError
from dualsvm.files.cells import is_number
from dualsvm.files.limits import Row
from dualsvm.text.messages import msg

COMMENT = re.compile(r"\s*(#(?![A-Z/0]+[!?]|N/A)|%|//)")  # #DIV/0! is a spreadsheet's error
SEPARATORS = "\t;；|,，"  # the comma comes late, since it may be a decimal mark
SPACES = " "
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 100_000  # under the csv module's limit on one cell


def sample_lines(text: str) -> list[str]:
    lines = (line.strip() for line in text[:_SAMPLE_CHARACTERS].splitlines())
    return list(islice(filter(None, lines), _SAMPLE_LINES))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Unlike `splitlines` and `StringIO`, this makes no copy of a large text."""
    return enumerate((line[0] for line in re.finditer("[^\r\n]*(?:\r\n?|\n)?", text)), start=1)


def find_separator(text: str) -> str:
    """Return the first separator that cuts numbers out of about as many lines as any does."""
    lines = [line.replace('"', "") if COMMENT.match(line) else line for line in sample_lines(text)]
    splits = {mark: list(_reader(lines, mark, strict=False)) for mark in SEPARATORS + SPACES}
    fits = {
        mark: sum(len(row) > 1 and any(map(is_number, row)) for row in rows)
        for mark, rows in splits.items()
    }
    best = next(mark for mark in fits if fits[mark] >= 0.6 * max(fits.values()))
    # Some files put spaces between the features and a tab before the label.
    crowded = sum(any(map(_is_several_numbers, row)) for row in splits[best])
    if 2 * crowded > fits[best] and _count_numbers(splits[SPACES]) > _count_numbers(splits[best]):
        return SPACES
    return best


def split_rows(text: str, separator: str) -> Iterator[Row]:
    # pandas.read_csv would tell neither a row's line nor its length, and messages need both.
    line = 1  # on which the next row starts

    def lines() -> Iterator[str]:
        for number, content in numbered_lines(text):
            is_comment = '"' in content and number == line and COMMENT.match(content)
            yield _without_stray_quotes(content, separator) if is_comment else content

    reader = _reader(lines(), separator, strict=True)
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            msg(
                'Line %(line)s has a quotation mark (") that does not enclose a cell, or a cell '
                "that is far too long. Mend that line.",
                line=line,
            )
        ) from None


def _without_stray_quotes(line: str, separator: str) -> str:
    try:
        next(_reader([line], separator, strict=True))
    except csv.Error:
        return line.replace('"', "")
    return line


def _reader(lines: Iterable[str], separator: str, strict: bool) -> Any:
    if separator == SPACES:
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _is_several_numbers(cell: str) -> bool:
    return sum(map(is_number, cell.split()[:3])) > 1


def _count_numbers(rows: list[list[str]]) -> int:
    return sum(is_number(cell) for row in rows for cell in row)
