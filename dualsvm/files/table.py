"""A file as a table of named columns, before any is chosen as the label."""

from dataclasses import dataclass, field

from dualsvm.arithmetic import Array
from dualsvm.caching import cached_property
from dualsvm.files.cells import Column
from dualsvm.files.limits import Limits
from dualsvm.files.saved import Saved
from dualsvm.files.sheets import Sheets
from dualsvm.text.messages import Message


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Array  # the line in the file of each row, from 1
    limits: Limits
    labels: tuple[int, ...] = ()  # the columns that were given as labels, apart from the features
    is_matrix: bool = False  # the format says that all the others are features
    has_header: bool = False
    first_index: int | None = None  # in LIBSVM's format, that of the first feature
    saved: Saved | None = None  # what the header says, if dualsvm wrote it
    notes: tuple[Message, ...] = ()
    sheets: Sheets = field(default_factory=Sheets)
    label_lines: Array | None = None  # where the labels have a file of their own

    @property
    def label(self) -> int | None:
        """The label column, if the file leaves no doubt."""
        return self.labels[0] if len(self.labels) == 1 else None

    @property
    def lines_of_labels(self) -> Array:
        return self.lines if self.label_lines is None else self.label_lines

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def __len__(self) -> int:
        return len(self.lines)

    def head(self, count: int = 5) -> list[tuple[str, ...]]:
        """Return the first rows as text."""
        return list(zip(*(column.text(slice(count)) for column in self.columns), strict=True))
