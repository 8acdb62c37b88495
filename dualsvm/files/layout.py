"""Telling the header and the data apart from titles, comments and totals."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain

from dualsvm.errors import InputError
from dualsvm.files.cells import is_number, is_word
from dualsvm.files.delimited import COMMENT, SEPARATORS
from dualsvm.files.limits import SPARE_ROWS, Row
from dualsvm.files.saved import is_saved_header
from dualsvm.text.messages import msg

LONG_COUNT = 8  # so many consecutive numbers are no coincidence
LABEL_NAME = re.compile(
    r"(class[ _]?)?labels?|class(es)?|target|outcome|species|diagnosis|klasse|classe|clase"
    r"|类别|類別|标签|標籤|y",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"\s*((grand )?totals?|sum|summe|mean|average|合计|合計|总计|總計):?\s*", re.I)
_ANY_SEPARATOR = re.compile(rf"[\s、{SEPARATORS}]+")


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    body: list[Row]  # every row has as many cells as the header
    skipped: tuple[int, ...] = ()  # lines of titles, comments, totals and others with no number
    expects_commas: bool = False  # as decimal marks


def find_layout(rows: list[Row], splits_at_spaces: bool) -> Layout:
    top = [cells for _, cells in rows[: 2 * SPARE_ROWS]]
    saved = next((index for index, cells in enumerate(top) if is_saved_header(cells)), None)
    header_at, start = (saved, saved + 1) if saved is not None else _find_top(top, splits_at_spaces)
    body = _without_remarks(rows[start:])
    if not body:
        return Layout(None, [])

    width = _usual_width([cells for _, cells in body[:SPARE_ROWS]])
    header = None
    if header_at is not None:
        header = top[header_at] if saved is not None else _names(top[header_at], width)
        if len(header) == width - 1 and len(body) > 3 and _are_numbered(body):
            header = ["", *header]  # R gives its row numbers no name
        width = len(header)
    _refuse_another_separator(rows, width, {cell.strip() for _, row in body[:999] for cell in row})
    for line, cells in body:
        if len(cells) != width:
            _fit(line, cells, width)

    kept = {line for line, _ in body} | {rows[at][0] for at in [header_at] if at is not None}
    return Layout(header, body, tuple(line for line, _ in rows if line not in kept))


def _are_numbered(rows: list[Row]) -> bool:
    names = {cells[0] for _, cells in rows}
    return len(names) == len(rows) and all(map(str.isdecimal, names))


def _find_top(rows: list[list[str]], splits_at_spaces: bool) -> tuple[int | None, int]:
    """Return the index of the header, if there is one, and of the row where the data start."""
    with_numbers = [cells for cells in rows if any(map(is_number, cells))]
    if not with_numbers:
        raise InputError(
            msg(
                "No numbers were found. Write one point a line, as in 2, 0.5, -1: "
                "its features, then its label."
            )
        )
    sample = with_numbers[len(with_numbers) // 2 :]  # the later half is clear of titles
    numbers = Counter(at for cells in sample for at, cell in enumerate(cells) if is_number(cell))
    numeric = [at for at, count in numbers.items() if 2 * count > max(numbers.values())]
    width = _usual_width(sample)
    filled = _usual_width([list(filter(str.strip, cells)) for cells in sample])

    def count(cells: list[str]) -> tuple[int, int]:
        """Count the numbers and the words that stand where the data have numbers."""
        there = [cells[at] for at in numeric if at < len(cells)]
        return sum(map(is_number, there)), sum(map(is_word, there))

    def is_data(index: int) -> bool:
        """A row with a typing slip is still data, so that the slip is reported."""
        found, words = count(rows[index])
        return found >= max(words, 1) and not _has_numbers_for_names(rows, index, numeric)

    data = (at for at, cells in enumerate(rows) if len(cells) > max(numeric) and is_data(at))
    first = next(data, 0)
    clean = next((at for at in chain([first], data) if not count(rows[at])[1]), first)

    named = {at: sum(map(bool, _names(rows[at], width))) for at in range(clean)}
    headers = [
        at
        for at in named
        if named[at] >= max(2, filled / 2)
        and any(count(rows[at]))
        and not is_data(at)
        and not _is_sentence(rows[at], width, splits_at_spaces)
    ]
    # The fullest row wins over a row of units, and the latest over a title.
    header = max(headers, key=lambda at: (min(named[at], filled), at), default=None)
    if header is not None:
        return header, header + 1
    return None, next((at for at in range(first) if count(rows[at])[0] > 1 and is_data(at)), first)


def _is_sentence(cells: list[str], width: int, splits_at_spaces: bool) -> bool:
    """A sentence above the data falls into cells too, but seldom into the right number."""
    if splits_at_spaces or COMMENT.match(cells[0]):
        lacks_row_name = len(cells) == width - 1 and LABEL_NAME.fullmatch(cells[-1])
        return len(_names(cells, width)) != width and not lacks_row_name
    return False


def _has_numbers_for_names(rows: list[list[str]], index: int, numeric: list[int]) -> bool:
    """Recognise headers such as “2019, 2020, class”, and pandas' “0, 1, 2”."""
    cells, below = [cell.strip() for cell in rows[index]], rows[index + 1 :]

    def is_alone(at: int) -> bool:
        return len(below) > 1 and not any(cells[at] in row[at : at + 1] for row in below)

    named = cells[1:] if cells[0] == "" else cells
    if len(named) > 1 and named == [str(number) for number in range(len(named))]:
        lasts = {row[-1].strip() for row in below}
        could_be_data = cells[-1] in lasts or len(lasts) < (2 if len(cells) > 2 else 3)
        return len(named) >= LONG_COUNT or not could_be_data
    return any(
        LABEL_NAME.fullmatch(cell) and (at in numeric or (len(cell) > 1 and is_alone(at)))
        for at, cell in enumerate(cells)
    )


def _names(cells: list[str], width: int) -> list[str]:
    """Return a header's names, without the “# ” that numpy.savetxt puts first."""
    names = [cell.strip() for cell in cells]
    if names[0] == "#" and len(names) > width:
        return names[1:]
    return [names[0].removeprefix("# "), *names[1:]]


def _without_remarks(rows: list[Row]) -> list[Row]:
    kept = [row for row in rows if not COMMENT.match(row[1][0])]
    if 2 * len(kept) < len(rows):  # so these are names, such as #12
        kept = rows
    kept = [row for row in kept if any(map(is_number, row[1]))]
    while kept and _TOTAL.fullmatch(first := next(filter(str.strip, kept[-1][1]))):
        if sum(first in cells for _, cells in kept) > 1:  # a class called “average”
            break
        kept = kept[:-1]
    return kept


def _usual_width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _refuse_another_separator(rows: list[Row], width: int, known_cells: set[str]) -> None:
    """A row typed as “2 2 -1” among rows with commas is a point, and no title."""
    for line, cells in rows:
        if len(cells) >= width:
            continue
        parts = _ANY_SEPARATOR.split(" ".join(cells).strip())
        is_a_point = all(is_number(part) or part in known_cells for part in parts)
        if len(parts) == width and is_a_point and any(map(is_number, parts)):
            raise InputError(
                msg(
                    "Line %(line)s separates its cells differently from the other lines. "
                    "Use the same separator throughout.",
                    line=line,
                )
            )


def _fit(line: int, cells: list[str], width: int) -> None:
    if "".join(cells[width:]).strip():
        raise InputError(
            msg(
                "Line %(line)s has %(count)s cells, but the table has %(width)s columns. "
                "Give every line the same columns, and put quotes around a cell that holds the "
                "separator.",
                line=line,
                count=len(cells),
                width=width,
            )
        )
    cells[:] = cells[:width] + [""] * (width - len(cells))
