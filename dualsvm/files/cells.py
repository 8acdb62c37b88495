"""What a cell's text means: a number, a missing value or a word."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np
import pandas as pd

from dualsvm.arithmetic import Array
from dualsvm.caching import cached_property
from dualsvm.core.inputs import read_numbers
from dualsvm.errors import InputError
from dualsvm.files.phrases import quoted
from dualsvm.text.messages import Message, msg
from dualsvm.text.parsing import parse_number

NO_LABEL = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null", "?"})
NO_NUMBER = NO_LABEL | {"none", "missing", "n.a.", "-", "--", "–", "—", "."}  # "-" can be a class

_SPACERS = "'’\u00a0\u2009\u202f"  # group thousands, and mean nothing else
_FULL_WIDTH = "０１２３４５６７８９．／＋－"
_TO_HALF_WIDTH = str.maketrans(_FULL_WIDTH, "0123456789./+-")


def _written_with(mark: str, grouper: str) -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouper}{_SPACERS}][0-9]{{3}})+)"
    return f"[-+−–]?(?:{whole}(?:{mark}[0-9]+)?|{mark}[0-9]+)(?:[eE][-+−]?[0-9]+)?"


_PLAIN = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_WITH_POINT = _written_with(r"\.", ",")
_WITH_COMMA = _written_with(",", ".")
_TWO_READINGS = "[-+−–]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_FRACTION = "[-+−–]? *(?:[0-9.eE+-]+ *[/⁄] *[0-9.eE+-]+|[½¼¾⅓⅔]|[0-9.]+)"
_NUMBER = re.compile(f"{_PLAIN}|{_WITH_POINT}|{_WITH_COMMA}|[-+−–]?(?:[0-9.]+/[0-9.]+|[½¼¾⅓⅔])")
_DRESSED_NUMBER = "[-+−–$€£¥([{'<>=~ ]*[0-9][0-9., ]*[]%°$€£)}'*; \u00a0]*"
_MANGLED_FRACTION = "[0-9]{1,2}-[A-Z][a-z]{2}"  # Excel saves 1/3 as 3-Jan


@dataclass(frozen=True, eq=False)
class Cells:
    """What each of a file's different cells means. A large file has few, or they are numbers."""

    text: Any  # an array of strings, or of a matrix's numbers
    values: Array  # NaN where the cell is not a number
    missing: Array
    is_word: Array  # 45% is none, so that it is reported and its column is not dropped
    is_fraction: Array
    is_ambiguous: Array  # such as 1,234, where the file does not show its decimal mark

    @classmethod
    def of_numbers(cls, numbers: Array) -> "Cells":
        values, never = read_numbers(numbers, "X"), np.broadcast_to(False, len(numbers))
        return cls(values, values, np.isnan(values), never, never, never)


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # by which Python code chooses it
    title: Message  # by which a message speaks of it
    is_named: bool  # by the file
    cells: Cells
    at: Any  # indexes `cells` to give a cell for each row

    @classmethod
    def of(cls, name: str, number: int, cells: Cells, at: Any) -> "Column":
        title = quoted(name) if name else msg("column %(number)s", number=number)
        return cls(name or f"column {number}", title, bool(name), cells, at)

    @classmethod
    def of_sparse_feature(cls, index: int, cells: Cells, at: Any) -> "Column":
        title = msg("feature %(number)s", number=str(index))
        return cls(f"feature {index}", title, False, cells, at)

    def text(self, rows: Any = slice(None)) -> list[str]:
        return list(map(str, self.cells.text[np.asarray(self.at)[rows]].tolist()))

    @property
    def values(self) -> Array:
        return self.cells.values[self.at].astype(float, copy=False)

    @property
    def missing(self) -> Array:
        return self.cells.missing[self.at]

    @cached_property
    def is_numeric(self) -> bool:
        filled = np.count_nonzero(~self.missing)
        return bool(filled and 2 * np.count_nonzero(self.cells.is_word[self.at]) <= filled)


def is_number(cell: str) -> bool:
    text = cell if cell.isascii() else cell.translate(_TO_HALF_WIDTH)
    return _NUMBER.fullmatch(text.strip()) is not None


def is_word(cell: str) -> bool:
    text = cell.strip().strip("-:")  # a rule under the header is no word
    return text.lower() not in NO_NUMBER and not is_number(text) and not text[0].isdigit()


def numbering() -> dict[str, int]:
    """Return a dictionary that gives each new cell the next number."""
    return defaultdict(count().__next__)


def read_columns(
    names: Sequence[str], rows: Iterable[Sequence[str]], expects_commas: bool = False
) -> tuple[list[Column], list[Message]]:
    """Read rows of equal length into columns, with notes on how commas were understood."""
    numbers = numbering()
    codes = np.fromiter(map(numbers.__getitem__, chain.from_iterable(rows)), np.int32)
    cells, notes = read_cells(list(numbers), expects_commas)
    places = enumerate(codes.reshape(-1, len(names)).T.copy())
    return [Column.of(names[k], k + 1, cells, at) for k, at in places], notes


def read_cells(cells: list[str], expects_commas: bool = False) -> tuple[Cells, list[Message]]:
    text = pd.Series(cells, dtype="str").str.strip()
    if text.str.contains(f"[{_FULL_WIDTH}]").any():
        is_other = ~text.str.fullmatch(f"[-+−./0-9eE{_FULL_WIDTH}]*")
        text = text.where(is_other, text.str.translate(_TO_HALF_WIDTH))
    plain, is_ambiguous, notes = _in_plain_notation(text, expects_commas)
    is_plain = plain.str.fullmatch(_PLAIN).to_numpy() & ~is_ambiguous
    values = np.full(len(text), np.nan)
    values[is_plain] = plain[is_plain].to_numpy(dtype=object).astype(float)  # correctly rounded
    is_fraction = plain.str.fullmatch(_FRACTION).to_numpy() & ~is_plain & ~is_ambiguous
    values[is_fraction] = [_nearest_float(cell) for cell in text[is_fraction]]
    missing = text.str.lower().isin(NO_NUMBER).to_numpy()
    words = np.isnan(values) & ~missing
    words[words] = ~text[words].str.fullmatch(f"{_DRESSED_NUMBER}|{_MANGLED_FRACTION}").to_numpy()
    return Cells(text.array, values, missing, words, is_fraction, is_ambiguous), notes


def _nearest_float(fraction: str) -> float:
    with suppress(InputError, OverflowError):
        return float(parse_number(fraction))
    return math.nan


def _in_plain_notation(
    text: "pd.Series[str]", expects_commas: bool
) -> tuple["pd.Series[str]", Array, list[Message]]:
    """Rewrite 1.234,5 and 1,234.5 as 1234.5. The rest of the file decides what 1,234 means."""
    if not expects_commas and not text.str.contains(f"[,−–{_SPACERS}]").any():
        return text, np.zeros(len(text), dtype=bool), []
    with_point, with_comma = text.str.fullmatch(_WITH_POINT), text.str.fullmatch(_WITH_COMMA)
    shows_points, shows_commas = (with_point & ~with_comma).any(), (with_comma & ~with_point).any()
    only_points = shows_points and not shows_commas
    only_commas = (shows_commas or expects_commas) and not shows_points

    has_comma = text.str.contains(",", regex=False)
    doubtful = ~has_comma if only_commas else has_comma & (not only_points)
    is_ambiguous = text.str.fullmatch(_TWO_READINGS) & doubtful
    as_comma = with_comma & (~with_point | only_commas)
    plain = text.mask(as_comma, text.str.replace(".", "").str.replace(",", "."))
    plain = plain.str.replace(f"[,{_SPACERS}]", "", regex=True).str.replace("[−–]", "-", regex=True)
    plain = plain.where(with_point | with_comma, text)

    read = has_comma & ~is_ambiguous
    notes = [
        msg("The comma in numbers such as %(example)s is the decimal mark.", example=quoted(cell))
        for cell in text[read & as_comma].head(1)
    ] + [
        msg("The comma in numbers such as %(example)s groups thousands.", example=quoted(cell))
        for cell in text[read & with_point & ~as_comma].head(1)
    ]
    return plain, is_ambiguous.to_numpy(), notes
