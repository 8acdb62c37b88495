"""A file that a learner has given to the app, with its file of labels if it has one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from dualsvm.errors import DualSvmError, InputError
from dualsvm.files.arrays import is_arrays
from dualsvm.files.formats import PACKINGS, is_zip, read_table, sheet_names, unpacked
from dualsvm.files.label_file import read_labels, with_labels
from dualsvm.files.limits import APP, LIBRARY, TooLarge
from dualsvm.files.recipe import blaming_the_test_file
from dualsvm.files.table import Table
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import Message

READ_APART = 3_000_000  # bytes; reading more here would hold up other learners' clicks
READING_TIME = 120  # seconds
START = 1_500_000  # bytes of a file over the limits, which are read to find its label and classes
_GLIMPSE = replace(LIBRARY, size=2 * APP.size)  # a matrix has no start, but is quick to read

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Upload:
    name: str  # empty for a pasted table
    table: Table | None = None
    failure: Message | None = None
    excess: Message | None = None  # if only the library can read it. `table` is then its start
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    content: bytes = b""  # kept only where another sheet may be wanted
    label_file: str | None = None
    unlabelled: "Upload | None" = None  # as it was before that file came

    @classmethod
    def of(
        cls, content: bytes, name: str, sheet: str | None = None, is_cut: bool = False
    ) -> "Upload":
        """With `is_cut`, the browser has sent only the start of a file that is over the limit."""
        try:
            file = _apart(_read, content, name, sheet, is_cut)
        except DualSvmError as error:  # the worker's
            return cls(name, failure=error.message)
        return replace(file, content=content) if len(file.sheets) > 1 else file

    def at_sheet(self, index: int) -> "Upload":
        return Upload.of(self.content, self.name, self.sheets[index])

    def with_labels(self, content: bytes, name: str) -> "Upload":
        bare = self.unlabelled or self
        file = replace(bare, label_file=name, unlabelled=bare)
        try:
            if bare.table is None:
                return file
            rows = _apart(read_labels, content, name, APP)
            return replace(file, table=with_labels(bare.table, rows, name, bool(bare.excess)))
        except DualSvmError as error:
            return replace(file, failure=error.message)

    def as_test(self) -> Table:
        if self.table is None or self.failure or self.excess:
            with blaming_the_test_file():
                raise InputError(self.failure) if self.failure else TooLarge(self.excess)
        return self.table


def _apart(read: Callable[..., T], content: bytes, *others: object) -> T:
    if len(content) > READ_APART or is_zip(content) or content.startswith(tuple(PACKINGS)):
        return workers.run(read, content, *others, clock=Clock(READING_TIME))
    return read(content, *others)


def _read(content: bytes, name: str, sheet: str | None, is_cut: bool) -> Upload:
    excess = APP.over_size.message if is_cut else None
    try:
        try:
            table = None if is_cut else read_table(content, name, sheet, APP)
        except TooLarge as error:
            excess = error.message
        table = _start(content, name, sheet, is_cut) if excess else table
    except InputError as error:
        return Upload(name, None, error.message, None, sheet_names(content, APP), sheet)
    if table is None:
        return Upload(name, None, None, excess, sheet_names(content, APP), sheet)
    return Upload(name, table, None, excess, table.sheets.names, table.sheets.chosen)


def _start(content: bytes, name: str, sheet: str | None, is_cut: bool) -> Table | None:
    start = unpacked(content, START)
    if is_arrays(start) or is_zip(start):
        with suppress(TooLarge):
            return (
                read_table(content, name, sheet, _GLIMPSE)
                if is_arrays(start) and not is_cut
                else None
            )
        return None
    if len(start) == START:
        end = max(start.rfind(b"\n"), start.rfind(b"\r"))
        start = start[: end - end % 2 * (b"\0" in start)]  # UTF-16 has two bytes a letter
    return read_table(start, name)
