"""A file's bytes as a table of named columns, before any is chosen as the label."""

from dataclasses import dataclass
from pathlib import PurePath

import chardet
import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.errors import InputError
from dualsvm.files.cells import Column, read_columns
from dualsvm.files.delimited import SPACES, find_separator, split_rows
from dualsvm.files.layout import Layout, find_layout
from dualsvm.files.limits import SPARE_COLUMNS, check_bytes, check_lines, check_shape, gather
from dualsvm.files.phrases import lines_left_out, quoted
from dualsvm.files.saved import Saved, is_saved_header, read_header, saved_separator
from dualsvm.files.sparse import is_sparse, read_sparse

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "big5", "gbk", "cp1252")
_OTHER_FORMATS = {".xls", ".ods", ".numbers", ".json", ".mat", ".npy", ".parquet", ".pdf", ".docx"}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Array  # the line in the file of each row, from 1
    has_header: bool
    is_sparse: bool
    saved: Saved | None  # what the header says, if dualsvm wrote it
    notes: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def __len__(self) -> int:
        return len(self.lines)

    def head(self, count: int = 5) -> list[tuple[str, ...]]:
        """Return the first rows as text."""
        return list(zip(*(column.text.iloc[:count] for column in self.columns), strict=True))


def read_table(content: bytes, name: str) -> Table:
    """Read a file of any supported format. The content decides which; `name` is for messages."""
    check_bytes(len(content))
    try:
        return _read(content, name)
    except InputError as error:
        if (suffix := PurePath(name).suffix.lower()) in _OTHER_FORMATS:
            raise InputError(f"{suffix} files cannot be read. Save it as CSV or .xlsx.") from error
        raise


def _read(content: bytes, name: str) -> Table:
    if content.startswith(b"PK\x03\x04"):
        from dualsvm.files.workbook import read_workbook  # openpyxl is slow to load

        rows, notes = read_workbook(content)
        width = max(len(cells) for _, cells in rows)
        rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
        return _table(find_layout(rows, splits_at_spaces=False), notes)
    text = _decode(content, name)
    check_lines(max(text.count("\n"), text.count("\r")))
    separator = saved_separator(text)
    if not separator and is_sparse(text):
        names, rows = read_sparse(text)
        return _table(Layout(names, rows, []), [], sparse=True)
    separator = separator or find_separator(text)
    layout = find_layout(gather(split_rows(text, separator)), separator == SPACES)
    return _table(layout, [], expects_commas=separator == ";")


def _decode(content: bytes, name: str) -> str:
    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=ENCODINGS)
    try:
        return content.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise InputError(
            f"{quoted(name)} is not text in a known encoding. Save it as “CSV UTF-8” or .xlsx."
        ) from None


def _table(
    layout: Layout, notes: list[str], *, sparse: bool = False, expects_commas: bool = False
) -> Table:
    header = layout.header or [""] * len(layout.body[0][1])
    check_shape(len(layout.body), len(header) - SPARE_COLUMNS)
    saved = read_header(header) if is_saved_header(header) else None
    if saved:
        features = saved.feature_names or header[: saved.label]
        header = [*features, "y", *header[saved.label + 1 :]]
    names = [name or unnamed(index) for index, name in enumerate(header)]
    columns, on_commas = read_columns(names, [cells for _, cells in layout.body], expects_commas)
    if len(columns) < 2:
        raise InputError(
            "Only one column was found, but a point needs a feature and a label. "
            "Separate them with commas, semicolons, tabs or spaces."
        )
    lines = np.array([line for line, _ in layout.body])
    skipped = lines_left_out(layout.skipped, "a title, comment or total, or all numbers missing")
    has_header = layout.header is not None and not sparse
    return Table(tuple(columns), lines, has_header, sparse, saved, (*notes, *skipped, *on_commas))


def unnamed(index: int) -> str:
    return f"column {index + 1}"
