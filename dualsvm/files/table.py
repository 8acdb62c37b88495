"""A file's bytes as a table of named columns, before any is chosen as the label."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import charset_normalizer
import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.errors import InputError
from dualsvm.files.cells import Column, read_columns
from dualsvm.files.delimited import SPACES, find_separator, split_rows
from dualsvm.files.layout import Layout, find_layout
from dualsvm.files.limits import SPARE_COLUMNS, check_bytes, check_lines, check_shape, gather
from dualsvm.files.matlab import read_matlab
from dualsvm.files.phrases import lines_listed, quoted
from dualsvm.files.saved import Saved, is_saved_header, placeholders, read_header, saved_separator
from dualsvm.files.sheets import Sheets, require_sheet
from dualsvm.files.sparse import is_sparse, read_sparse
from dualsvm.files.weka import is_arff, read_arff
from dualsvm.text.messages import Message, msg, plural

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp950", "gbk", "cp1252"]
_OTHER_FORMATS = {".xls", ".ods", ".numbers", ".json", ".npy", ".parquet", ".pdf", ".docx"}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Array  # the line in the file of each row, from 1
    has_header: bool
    label: int | None  # where the format itself says which column it is
    first_index: int | None  # in LIBSVM's format, that of the first feature
    saved: Saved | None  # what the header says, if dualsvm wrote it
    notes: tuple[Message, ...]
    sheets: Sheets

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def __len__(self) -> int:
        return len(self.lines)

    def head(self, count: int = 5) -> list[tuple[str, ...]]:
        """Return the first rows as text."""
        return list(zip(*(column.text.iloc[:count] for column in self.columns), strict=True))


def read_table(content: bytes, name: str, sheet: str | None = None) -> Table:
    """Read a file of any supported format. The content decides which; `name` is for messages."""
    check_bytes(len(content))
    try:
        return _table(*_read(content, sheet))
    except InputError as error:
        if (suffix := PurePath(name).suffix.lower()) in _OTHER_FORMATS:
            raise InputError(
                msg("%(suffix)s files cannot be read. Save it as CSV or .xlsx.", suffix=suffix)
            ) from error
        raise


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")  # as any zip archive does


def sheet_names(content: bytes) -> tuple[str, ...]:
    """Return a workbook's sheets, so that another can be chosen where one cannot be read."""
    if not is_workbook(content):
        return ()
    from dualsvm.files.workbook import list_sheets

    return list_sheets(content)


def _read(content: bytes, sheet: str | None) -> tuple[Layout, Sheets]:
    if is_workbook(content):
        from dualsvm.files.workbook import read_workbook  # openpyxl is slow to load

        return read_workbook(content, sheet)
    if content.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"# Created by Octave")):
        rows, sheets = read_matlab(content, sheet)
        return Layout(None, rows, label=len(rows[0][1]) - 1), sheets
    if sheet is not None:
        require_sheet(sheet, ())
    return _read_text(_decode(content)), Sheets()


def _decode(content: bytes) -> str:
    readings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0)
    # They come best first, but valid UTF-8 is never an accident, however odd its signs.
    text = min(readings, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if text is None:
        raise InputError(
            msg("The file is not text in a known encoding. Save it as “CSV UTF-8” or .xlsx.")
        )
    return str(text)


def _read_text(text: str) -> Layout:
    check_lines(max(text.count("\n"), text.count("\r")))
    if is_arff(text):
        return read_arff(text)
    separator = saved_separator(text)
    if not separator and is_sparse(text):
        return read_sparse(text)
    separator = separator or find_separator(text)
    layout = find_layout(gather(split_rows(text, separator)), separator == SPACES)
    return replace(layout, expects_commas=separator == ";")


def _table(layout: Layout, sheets: Sheets) -> Table:
    if not layout.body:
        raise InputError(msg("The file has a header but no points. Add a row for each point."))
    header = layout.header or [""] * len(layout.body[0][1])
    check_shape(len(layout.body), len(header) - SPARE_COLUMNS)
    saved = read_header(header) if is_saved_header(header) else None
    rows = [cells for _, cells in layout.body]
    if saved:
        rows = [[cell.removeprefix("'") for cell in cells] for cells in rows]
        features = saved.feature_names or placeholders(saved.label)
        header = [*features, "y", *header[saved.label + 1 :]]
    columns, on_commas = read_columns(header, rows, layout.expects_commas, layout.first_index)
    if len(columns) < 2:
        raise InputError(
            msg(
                "Only one column was found, but a point needs a feature and a label. "
                "Separate them with commas, semicolons, tabs or spaces."
            )
        )
    return Table(
        columns=tuple(columns),
        lines=np.array([line for line, _ in layout.body]),
        has_header=layout.header is not None,
        label=saved.label if saved else layout.label,
        first_index=layout.first_index,
        saved=saved,
        notes=(*_what_is_not_read(layout, sheets), *on_commas),
        sheets=sheets,
    )


def _what_is_not_read(layout: Layout, sheets: Sheets) -> list[Message]:
    notes = []
    if len(sheets.names) > 1:
        notes.append(
            msg(
                "The file holds %(count)s tables, and only %(sheet)s is read.",
                count=len(sheets.names),
                sheet=quoted(sheets.chosen),
            )
        )
    if layout.skipped:
        notes.append(
            plural(
                "Line %(lines)s is left out: it is a title, a comment or a total, "
                "or it has no numbers.",
                "Lines %(lines)s are left out: they are titles, comments or totals, "
                "or they have no numbers.",
                len(layout.skipped),
                lines=lines_listed(layout.skipped),
            )
        )
    return notes
