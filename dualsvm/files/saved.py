"""The header of an exported CSV, which lets it come back exactly as it was saved."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.text.messages import msg

VERSION = 2  # version 1 gave α as a fraction, and put a space before fractions
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"'
_MARK = re.compile(r"y\W{1,3}dualsvm\W?\d", re.IGNORECASE)  # loose, so that an edit is noticed
_BEFORE_MARK = re.compile(rf'([,;\t])"?{_MARK.pattern}')
_LABEL = re.compile(rf"y \(dualsvm [1-{VERSION}](?:: -1 is ({_STRING}) and \+1 is ({_STRING}))?\)")


@dataclass(frozen=True)
class Saved:
    label: int  # the features are the columns before this one
    feature_names: tuple[str, ...]
    class_names: tuple[str, str]


def write_header(points: Points) -> list[str]:
    """Return the names of the features and of the label."""
    unnamed = _placeholders(points.X.shape[1])
    # A spreadsheet runs =…, +…, -… and @…, and turns 1/2 into a date. An apostrophe stops both.
    names = [
        name if name[:1].isalpha() and name != placeholder else f"'{name}"
        for name, placeholder in zip(points.feature_names, unnamed, strict=False)
    ]
    classes = ""
    if points.class_names != Points.class_names:
        negative, positive = map(_as_json, points.class_names)
        classes = f": -1 is {negative} and +1 is {positive}"
    return [*(names or unnamed), f"y (dualsvm {VERSION}{classes})"]


def saved_separator(text: str) -> str | None:
    """Return the separator if this is an export. A spreadsheet may have changed it."""
    match = _BEFORE_MARK.search(text, 0, 1_000_000)
    return match[1] if match else None


def is_saved_header(cells: Sequence[str]) -> bool:
    return any(_MARK.match(cell.strip()) for cell in cells)


def read_header(cells: Sequence[str]) -> Saved:
    label = max(index for index, cell in enumerate(cells) if _MARK.match(cell.strip()))
    match = _LABEL.fullmatch(cells[label].strip())
    if not match:
        raise InputError(
            msg(
                "The label column's name was changed, or comes from a newer dualsvm. "
                "Update dualsvm, or name that column “y” and delete the columns after it."
            )
        )
    unnamed = list(cells[:label]) == _placeholders(label)
    return Saved(
        label,
        () if unnamed else tuple(name.removeprefix("'") for name in cells[:label]),
        (json.loads(match[1]), json.loads(match[2])) if match[1] else Points.class_names,
    )


def _placeholders(count: int) -> list[str]:
    return [f"x_{number}" for number in range(1, count + 1)]


def _as_json(name: str) -> str:
    # Where Excel splits at semicolons, a bare one could start a cell with a formula.
    return json.dumps(name, ensure_ascii=False).replace(";", r"\u003b")
