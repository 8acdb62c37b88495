"""What a cell's text means: a number, a missing value or a word."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dualsvm.arithmetic import Array
from dualsvm.caching import cached_property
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
class Column:
    name: str  # by which Python code chooses it
    title: Message  # by which a message speaks of it
    is_named: bool  # by the file
    text: "pd.Series[str]"
    values: Array  # floats, and NaN where the cell is not a number
    missing: Array
    is_fraction: Array
    is_ambiguous: Array  # such as 1,234, where the file does not show its decimal mark

    @cached_property
    def is_numeric(self) -> bool:
        """Cells such as 45% count, so that they are reported and their column is not dropped."""
        others = np.isnan(self.values) & ~self.missing
        meant_as_number = f"{_DRESSED_NUMBER}|{_MANGLED_FRACTION}"
        words = (~self.text[others].str.fullmatch(meant_as_number)).sum() if others.any() else 0
        return bool(not self.missing.all() and 2 * words <= (~self.missing).sum())

    def as_sparse_feature(self, index: int) -> "Column":
        title = msg("feature %(number)s", number=str(index))
        return replace(self, name=f"feature {index}", title=title)


def is_number(cell: str) -> bool:
    text = cell if cell.isascii() else cell.translate(_TO_HALF_WIDTH)
    return _NUMBER.fullmatch(text.strip()) is not None


def is_word(cell: str) -> bool:
    text = cell.strip().strip("-:")  # a rule under the header is no word
    return text.lower() not in NO_NUMBER and not is_number(text) and not text[0].isdigit()


def read_columns(
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    expects_commas: bool = False,
    first_index: int | None = None,
) -> tuple[list[Column], list[Message]]:
    """Read rows of equal length into columns, with notes on how commas were understood."""
    # One long series costs the same for a wide table as for a tall one.
    text = pd.Series(np.array(rows, dtype=object).ravel("F"), dtype="str").str.strip()
    if text.str.contains(f"[{_FULL_WIDTH}]").any():
        is_word = ~text.str.fullmatch(f"[-+−./0-9eE{_FULL_WIDTH}]*")
        text = text.where(is_word, text.str.translate(_TO_HALF_WIDTH))
    plain, is_ambiguous, notes = _in_plain_notation(text, expects_commas)
    is_plain = plain.str.fullmatch(_PLAIN).to_numpy() & ~is_ambiguous
    values = np.full(len(text), np.nan)
    values[is_plain] = plain[is_plain].to_numpy(dtype=object).astype(float)  # correctly rounded
    is_fraction = plain.str.fullmatch(_FRACTION).to_numpy() & ~is_plain & ~is_ambiguous
    codes, fractions = pd.factorize(text[is_fraction])
    values[is_fraction] = np.array([_nearest_float(cell) for cell in fractions])[codes]
    missing = text.str.lower().isin(NO_NUMBER).to_numpy()
    parts = [slice(start, start + len(rows)) for start in range(0, len(text), len(rows))]
    columns = [
        Column(
            name or f"column {number}",
            quoted(name) if name else msg("column %(number)s", number=number),
            bool(name),
            *(text.iloc[at], values[at], missing[at], is_fraction[at], is_ambiguous[at]),
        )
        for number, (name, at) in enumerate(zip(names, parts, strict=True), start=1)
    ]
    if first_index is not None:
        label, *features = columns
        features = [column.as_sparse_feature(k) for k, column in enumerate(features, first_index)]
        columns = [replace(label, name="label"), *features]
    return columns, notes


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
