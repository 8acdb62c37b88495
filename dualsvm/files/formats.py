"""From a file's bytes to a table. The content decides the format."""

import bz2
import gzip
import io
import lzma
import math
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import charset_normalizer
import numpy as np

from dualsvm.errors import InputError
from dualsvm.files.arrays import is_arrays, read_arrays
from dualsvm.files.cells import read_columns
from dualsvm.files.delimited import SPACES, find_separator, split_rows
from dualsvm.files.layout import Layout, find_layout
from dualsvm.files.limits import LIBRARY, SPARE_COLUMNS, Limits
from dualsvm.files.phrases import lines_listed, quoted
from dualsvm.files.saved import is_saved_header, placeholders, read_header, saved_separator
from dualsvm.files.sheets import require_sheet
from dualsvm.files.sparse import is_sparse, read_sparse
from dualsvm.files.table import Table
from dualsvm.files.weka import is_arff, read_arff
from dualsvm.text.messages import msg, plural

ENCODINGS = ["utf_8", "cp950", "gbk", "cp1252"]
WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be"]
PACKINGS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}
_OTHER_FORMATS = {".xls", ".ods", ".numbers", ".json", ".pkl", ".parquet", ".pdf", ".docx"}
_WORDS_ONLY = bytes.maketrans(bytes(range(ord("@"))), b" " * ord("@"))


def read_table(
    content: bytes, name: str, sheet: str | None = None, limits: Limits = LIBRARY
) -> Table:
    """Read a file of any supported format. The content decides which; `name` is for messages."""
    try:
        table = _read(whole(content, limits), sheet, limits)
    except InputError as error:
        if (suffix := PurePath(name).suffix.lower()) in _OTHER_FORMATS:
            raise InputError(
                msg("%(suffix)s files cannot be read. Save it as CSV or .xlsx.", suffix=suffix)
            ) from error
        raise
    if len(table.sheets.names) < 2:
        return table
    note = msg(
        "The file holds %(count)s tables, and only %(sheet)s is read.",
        count=len(table.sheets.names),
        sheet=quoted(table.sheets.chosen),
    )
    return replace(table, notes=(note, *table.notes))


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def is_workbook(content: bytes) -> bool:
    return is_zip(content) and not is_arrays(content)


def sheet_names(content: bytes, limits: Limits) -> tuple[str, ...]:
    """Return a workbook's sheets, so that another can be chosen where one cannot be read."""
    if not is_workbook(content):
        return ()
    from dualsvm.files.workbook import list_sheets

    return list_sheets(content, limits)


def whole(content: bytes, limits: Limits) -> bytes:
    limits.check_size(len(content))
    content = unpacked(content, limits.size + 1)
    limits.check_size(len(content))
    return content


def unpacked(content: bytes, most: int) -> bytes:
    """Return up to `most` bytes of a file that may be compressed."""
    opener = next((PACKINGS[mark] for mark in PACKINGS if content.startswith(mark)), None)
    try:
        content = opener(io.BytesIO(content)).read(most) if opener else content[:most]
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError(
            msg("This compressed file is damaged or cut off. Download it again.")
        ) from error
    if content.startswith(b"ustar", 257) and b"\0" in content[:257]:
        raise InputError(msg("This is a tar archive. Unpack it, and give one of its files."))
    return content


def decode(content: bytes, limits: Limits) -> str:
    limits.check_lines(max(content.count(b"\n"), content.count(b"\r")))
    # Among many numbers a few garbled words go unnoticed, so only the foreign words are judged.
    words = (word for word in content.translate(_WORDS_ONLY).split() if not word.isascii())
    sample, wide = (content, WIDE_ENCODINGS) if b"\0" in content else (b" ".join(words), [])
    readings = charset_normalizer.from_bytes(
        sample, cp_isolation=ENCODINGS + wide, threshold=1.0 if wide else math.inf
    )
    # They come best first, but valid UTF-8 is never an accident, however odd its signs.
    best = min(readings, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if best is None:
        raise InputError(
            msg("The file is not text in a known encoding. Save it as “CSV UTF-8” or .xlsx.")
        )
    return content.decode(best.encoding, "replace").removeprefix("\ufeff")


def _read(content: bytes, sheet: str | None, limits: Limits) -> Table:
    if is_arrays(content):
        return read_arrays(content, sheet, limits)
    if is_workbook(content):
        from dualsvm.files.workbook import read_workbook  # openpyxl is slow to load

        layout, sheets = read_workbook(content, sheet, limits)
        return replace(_table(layout, limits), sheets=sheets)
    if sheet is not None:
        require_sheet(sheet, ())
    text = decode(content, limits)
    del content  # which may be large
    if is_arff(text):
        return _table(read_arff(text, limits), limits)
    separator = saved_separator(text)
    if not separator and is_sparse(text):
        return read_sparse(text, limits)
    separator = separator or find_separator(text)
    layout = find_layout(limits.gather(split_rows(text, separator)), separator == SPACES)
    return _table(replace(layout, expects_commas=separator == ";"), limits)


def _table(layout: Layout, limits: Limits) -> Table:
    if not layout.body:
        raise InputError(msg("The file has a header but no points. Add a row for each point."))
    header = layout.header or [""] * len(layout.body[0][1])
    limits.check_table(len(layout.body), len(header) - SPARE_COLUMNS)
    saved = read_header(header) if is_saved_header(header) else None
    rows = [cells for _, cells in layout.body]
    if saved:
        rows = [[cell.removeprefix("'") for cell in cells] for cells in rows]
        features = saved.feature_names or placeholders(saved.label)
        header = [*features, "y", *header[saved.label + 1 :]]
    columns, notes = read_columns(header, rows, layout.expects_commas)
    if layout.skipped:
        skipped = plural(
            "Line %(lines)s is left out: it is a title, a comment or a total, "
            "or it has no numbers.",
            "Lines %(lines)s are left out: they are titles, comments or totals, "
            "or they have no numbers.",
            len(layout.skipped),
            lines=lines_listed(layout.skipped),
        )
        notes.insert(0, skipped)
    return Table(
        tuple(columns),
        np.array([line for line, _ in layout.body]),
        limits,
        labels=(saved.label,) if saved else (),
        has_header=layout.header is not None,
        saved=saved,
        notes=tuple(notes),
    )
