"""Reading the rows of an .xlsx workbook as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import openpyxl

from dualsvm.errors import InputError
from dualsvm.files.cells import is_number
from dualsvm.files.layout import Layout, find_layout
from dualsvm.files.limits import Limits, Row
from dualsvm.files.sheets import Sheets, require_sheet
from dualsvm.text.messages import msg


def read_workbook(content: bytes, sheet: str | None, limits: Limits) -> tuple[Layout, Sheets]:
    """Read the sheet of that name, or else the first visible one that holds data."""
    with _opened(content, limits) as book:
        rows, sheets = _read_sheet(book, sheet, limits)
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return find_layout(rows, splits_at_spaces=False), sheets


def list_sheets(content: bytes, limits: Limits) -> tuple[str, ...]:
    with suppress(InputError), _opened(content, limits) as book:
        return _visible(book)
    return ()


@contextmanager
def _opened(content: bytes, limits: Limits) -> Iterator[Any]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            limits.check_size(sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl drops
            yield openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except InputError:
        raise
    except Exception as error:  # a damaged archive can make openpyxl raise nearly anything
        raise InputError(
            msg("The file is damaged, or is an archive other than .xlsx. Save it as .xlsx or CSV.")
        ) from error


def _visible(book: Any) -> tuple[str, ...]:
    return tuple(sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible")


def _read_sheet(book: Any, wanted: str | None, limits: Limits) -> tuple[list[Row], Sheets]:
    names = _visible(book)
    if wanted is not None:
        return limits.gather(_rows(book[require_sheet(wanted, names)], limits)), Sheets(
            names, wanted
        )
    for name in names:
        rows = limits.gather(_rows(book[name], limits))
        if sum(any(map(is_number, cells)) for _, cells in rows[:200]) > 1:
            return rows, Sheets(names, name)
    raise InputError(
        msg("No visible sheet holds two rows of numbers. Put each number in its own cell.")
    )


def _rows(sheet: Any, limits: Limits) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        limits.check_lines(line)
        filled = len(values) - values.count(None)
        cells: list[str] = []
        for value in values:  # formatting alone can stretch a row to the sheet's far edge
            if not filled:
                break
            cells.append("" if value is None else str(value))
            filled -= value is not None
        yield line, cells
