"""The header of an exported CSV, which lets it come back exactly as it was saved."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from dualsvm.core.points import Points, Scaling, read_scaling
from dualsvm.errors import InputError
from dualsvm.text.messages import msg
from dualsvm.text.numbers import spell

VERSION = 2  # version 1 gave α as a fraction, and put a space before fractions
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"'
_MARK = re.compile(r"y\W{1,3}dualsvm\W?\d", re.IGNORECASE)  # loose, so that an edit is noticed
_BEFORE_MARK = re.compile(rf'([,;\t])"?{_MARK.pattern}')
_LABEL = re.compile(rf"y \(dualsvm [1-{VERSION}](?:: -1 is ({_STRING}) and \+1 is ({_STRING}))?\)")
_SCALED = re.compile(r"(.*) \(standardised from mean (\S+) and deviation (\S+)\)\s*", re.DOTALL)


@dataclass(frozen=True)
class Saved:
    label: int  # the features are the columns before this one
    feature_names: tuple[str, ...]
    class_names: tuple[str, str]
    scaling: Scaling


def write_header(points: Points) -> list[str]:
    """Return the names of the features and of the label."""
    unnamed = placeholders(points.X.shape[1])
    # A spreadsheet runs =…, +…, -… and @…, and turns 1/2 into a date. An apostrophe stops both.
    names = [
        name if name[:1].isalpha() and name != placeholder else f"'{name}"
        for name, placeholder in zip(points.feature_names, unnamed, strict=False)
    ]
    names = names or unnamed
    for k, (mean, deviation) in enumerate(points.scaling):
        names[k] += f" (standardised from mean {spell(mean)} and deviation {spell(deviation)})"
    classes = ""
    if points.class_names != Points.class_names:
        negative, positive = map(_as_json, points.class_names)
        classes = f": -1 is {negative} and +1 is {positive}"
    return [*names, f"y (dualsvm {VERSION}{classes})"]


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
    names, scaling = _without_scaling(cells[:label])
    return Saved(
        label,
        () if names == placeholders(label) else tuple(name.removeprefix("'") for name in names),
        (json.loads(match[1]), json.loads(match[2])) if match[1] else Points.class_names,
        scaling,
    )


def _without_scaling(cells: Sequence[str]) -> tuple[list[str], Scaling]:
    """Unless every feature states a sound scaling, the words stay in the names."""
    found = [match for match in map(_SCALED.fullmatch, cells) if match]
    with suppress(ValueError):
        if scaling := read_scaling((match.groups()[1:] for match in found), len(cells)):
            return [match[1] for match in found], scaling
    return list(cells), ()


def placeholders(count: int) -> list[str]:
    return [f"x_{number}" for number in range(1, count + 1)]


def _as_json(name: str) -> str:
    # Where Excel splits at semicolons, a bare one could start a cell with a formula.
    return json.dumps(name, ensure_ascii=False).replace(";", r"\u003b")
