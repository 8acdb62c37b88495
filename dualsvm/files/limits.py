"""How much a data file may hold, in the app and in the library."""

from collections.abc import Iterable
from dataclasses import dataclass

from dualsvm.core.points import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from dualsvm.errors import InputError
from dualsvm.text.messages import Message, msg, paragraph

SPARE_ROWS = 100  # for titles and the header
SPARE_COLUMNS = 3  # for the label, α and the role, so that a full board can be read back

Row = tuple[int, list[str]]  # a line number in the file, and that line's cells


class TooLarge(InputError):
    """A file is over a limit."""


@dataclass(frozen=True)
class Limits:
    size: int  # in bytes, once it is unpacked
    lines: int  # empty ones too
    rows: int
    features: int
    cells: int
    counts_every_row: bool  # or only those that are kept

    @property
    def over_size(self) -> TooLarge:
        size = self.size // 10**6
        return _too_large(
            msg("Uncompressed, the file is over the limit of %(limit)s MB.", limit=size)
        )

    def check_size(self, count: int) -> None:
        if count > self.size:
            raise self.over_size

    def check_lines(self, count: int) -> None:
        if count > self.lines:
            raise _too_large(
                msg("The file is over the limit of %(limit)s lines.", limit=self.lines)
            )

    def check_table(self, rows: int, features: int) -> None:
        self.check_points(rows if self.counts_every_row else 0, features)

    def check_points(self, rows: int, features: int) -> None:
        if rows > self.rows:
            why = msg("The file is over the limit of %(limit)s rows.", limit=self.rows)
        elif features > self.features:
            why = msg("The file is over the limit of %(limit)s features.", limit=self.features)
        elif rows * features > self.cells:
            why = msg(
                "The file is over the limit of %(limit)s cells of features.", limit=self.cells
            )
        else:
            return
        raise _too_large(why)

    def gather(self, rows: Iterable[Row]) -> list[Row]:
        """Collect the rows that hold something, and stop as soon as they are too many."""
        kept: list[Row] = []
        width = 0
        for row in rows:
            if not any(map(str.strip, row[1])):
                continue
            kept.append(row)
            if len(row[1]) > width or len(kept) % SPARE_ROWS == 0:
                width = max(width, len(row[1]))
                self.check_table(max(len(kept) - SPARE_ROWS, 0), width - SPARE_COLUMNS)
        return kept


APP = Limits(50_000_000, 2**20, MOST_ROWS, MOST_COLUMNS, MOST_CELLS, counts_every_row=True)
LIBRARY = Limits(500_000_000, 5_000_000, 1_000_000, 100_000, 100_000_000, counts_every_row=False)


def _too_large(why: Message) -> TooLarge:
    return TooLarge(paragraph(why, msg("Use part of it.")))
