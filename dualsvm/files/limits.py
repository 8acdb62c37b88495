"""How much a data file may hold."""

from collections.abc import Iterable

from dualsvm.core.points import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from dualsvm.errors import InputError
from dualsvm.text.messages import msg, paragraph

MOST_BYTES = 50_000_000
MOST_LINES = 2**20  # empty ones too; a spreadsheet has as many
SPARE_ROWS = 100  # for titles and the header
SPARE_COLUMNS = 3  # for the label, α and the role, so that a full board can be read back

Row = tuple[int, list[str]]  # a line number in the file, and that line's cells


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise InputError(
            msg(
                "The file holds more than the limit of %(limit)s MB. Use part of it.",
                limit=MOST_BYTES // 10**6,
            )
        )


def check_lines(count: int) -> None:
    if count > MOST_LINES:
        raise InputError(
            msg("The file has too many lines: the limit is %(limit)s rows.", limit=MOST_ROWS)
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        excess = msg("The file is over the limit of %(limit)s rows.", limit=MOST_ROWS)
    elif columns > MOST_COLUMNS:
        excess = msg("The file is over the limit of %(limit)s features.", limit=MOST_COLUMNS)
    elif rows * columns > MOST_CELLS:
        excess = msg("The file is over the limit of %(limit)s cells of features.", limit=MOST_CELLS)
    else:
        return
    raise InputError(paragraph(excess, msg("Use part of it.")))


def gather(rows: Iterable[Row]) -> list[Row]:
    """Collect the rows that hold something, and stop as soon as they are too many."""
    kept: list[Row] = []
    width = 0
    for row in rows:
        if not "".join(row[1]).strip():
            continue
        kept.append(row)
        if len(row[1]) > width or len(kept) % SPARE_ROWS == 0:
            width = max(width, len(row[1]))
            check_shape(max(len(kept) - SPARE_ROWS, 0), width - SPARE_COLUMNS)
    return kept
