"""A file that a learner has given to the app, with its file of labels if it has one."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from dualsvm.errors import DualSvmError, InputError
from dualsvm.files.arrays import is_arrays
from dualsvm.files.formats import PACKINGS, is_zip, read_table, sheet_names, unpacked
from dualsvm.files.label_file import read_labels, with_labels
from dualsvm.files.limits import APP, LIBRARY, SPARE_COLUMNS, SPARE_ROWS, TooLarge
from dualsvm.files.recipe import blaming_the_test_file
from dualsvm.files.table import Table
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import Message

READ_APART = 3_000_000  # bytes; reading more here would hold up other learners' clicks
READING_TIME = 120  # seconds
START = 1_500_000  # bytes of a file over the limits, which are read to find its label and classes
_NUMBERED_LINE = re.compile(rb"\n(?=[-+ ]*[0-9])")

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
        table = failure = excess = None
        try:
            content = unpacked(content, START if is_cut else APP.size + 1)
            try:
                table = _whole(content, name, sheet, is_cut)
            except TooLarge as error:
                excess, table = error.message, _start(content, name, sheet)
        except DualSvmError as error:
            failure, excess = error.message, None
        sheets = table.sheets.names if table else sheet_names(content, APP)
        sheet = table.sheets.chosen if table else sheet
        return cls(name, table, failure, excess, sheets, sheet, content if len(sheets) > 1 else b"")

    def at_sheet(self, index: int) -> "Upload":
        return Upload.of(self.content, self.name, self.sheets[index])

    def with_labels(self, content: bytes, name: str) -> "Upload":
        bare = self.unlabelled or self
        if bare.table is None:
            return bare
        file = replace(bare, label_file=name, unlabelled=bare)
        try:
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


def _whole(content: bytes, name: str, sheet: str | None, is_cut: bool) -> Table:
    if is_cut or len(content) > APP.size:
        raise APP.over_size
    if len(content) > READ_APART and not (is_arrays(content) or is_zip(content)):
        width = 0  # a refusal need not wait for a worker to read up to the limit
        with suppress(InputError):
            width = len(_first_lines(content, name).columns) - SPARE_COLUMNS
        APP.check_table(len(_NUMBERED_LINE.findall(content)) - SPARE_ROWS, width)
    return _apart(read_table, content, name, sheet, APP)


def _start(content: bytes, name: str, sheet: str | None) -> Table | None:
    """A matrix has no start, but is quick to read if it is all there. A workbook is slow."""
    if not is_arrays(content):
        return None if is_zip(content) else _first_lines(content, name)
    with suppress(InputError):
        return _apart(read_table, content, name, sheet, replace(LIBRARY, size=2 * APP.size))
    return None


def _first_lines(content: bytes, name: str) -> Table:
    start = content[:START]
    if len(start) == START:
        end = max(start.rfind(b"\n"), start.rfind(b"\r"))
        start = start[: end - end % 2 * (b"\0" in start)]  # UTF-16 has two bytes a letter
    return read_table(start, name)
