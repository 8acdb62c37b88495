"""Reading the rows of an .xlsx workbook as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from dualsvm.errors import InputError
from dualsvm.files.cells import is_number
from dualsvm.files.limits import Row, check_bytes, check_lines, gather
from dualsvm.files.phrases import quoted


def read_workbook(content: bytes) -> tuple[list[Row], list[str]]:
    """Return the rows of the first visible sheet that holds data, with a note on which it is."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the file")
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl drops
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                rows = gather(_rows(sheet))
                if sum(any(map(is_number, cells)) for _, cells in rows[:200]) > 1:
                    note = f"Of {len(sheets)} sheets, only {quoted(sheet.title)} is read."
                    return rows, [note] if len(sheets) > 1 else []
    except InputError:
        raise
    except Exception as error:  # a damaged archive can make openpyxl raise nearly anything
        raise InputError(
            "The file is damaged, or is an archive other than .xlsx. Save it as .xlsx or CSV."
        ) from error
    raise InputError("No visible sheet holds two rows of numbers. Put each number in its own cell.")


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        check_lines(line)
        filled = len(values) - values.count(None)
        cells: list[str] = []
        for value in values:  # formatting alone can stretch a row to the sheet's far edge
            if not filled:
                break
            cells.append("" if value is None else str(value))
            filled -= value is not None
        yield line, cells
