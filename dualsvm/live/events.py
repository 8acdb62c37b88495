"""What the browser sends: pointer, key and control events, checked before anything uses them."""

from dataclasses import dataclass, fields
from typing import Any

import orjson

from dualsvm.core.points import MOST_ROWS
from dualsvm.errors import InputError
from dualsvm.text.messages import msg
from dualsvm.text.parsing import parse_number

LONGEST_EVENT = 100_000  # bytes, without its content
LARGEST_CONTENT = 150_000_000  # bytes: a saved document with the largest import and test file
FARTHEST = 100_000  # pixels


class BadEvent(ValueError):
    """No browser running our script would send this."""


@dataclass(frozen=True)
class Event:
    type: str
    name: str = ""  # which control, point, cell or board
    value: str = ""
    x: float = 0  # pixels from the board's top left corner
    y: float = 0
    factor: float = 1
    modified: bool = False  # Shift, Alt, Ctrl or ⌘ was down
    touch: bool = False
    rows: float = 0  # how many there were when a row's control was drawn
    content: bytes = b""  # of a file, whose name is the value, or of a text area

    def index(self, count: int, text: str | None = None) -> int:
        """Read `name`, or some other text, as an index below `count`."""
        text = self.name if text is None else text
        if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) < count):
            raise InputError(msg("That is no longer there."))
        return int(text)

    def row(self, count: int, text: str | None = None) -> int:
        """Like `index`, but refuse if rows have gone meanwhile, which shifts their numbers."""
        return self.index(count if self.rows <= count else 0, text)

    @property
    def tick(self) -> int:
        """A slider's position."""
        return min(max(int(parse_number(self.value)), -FARTHEST), FARTHEST)


_TYPES = {field.name: field.type for field in fields(Event)}


def read_event(data: bytes) -> Event:
    """Read one line of JSON. Whatever follows that line is the event's content."""
    line, _, content = data.partition(b"\n")
    if len(line) > LONGEST_EVENT or len(content) > LARGEST_CONTENT:
        raise BadEvent("The event is over the limit.")
    try:
        given: Any = orjson.loads(line)
    except orjson.JSONDecodeError:
        raise BadEvent("The event is not JSON.") from None
    if not isinstance(given, dict) or "type" not in given:
        raise BadEvent("An event needs a type.")
    for name, value in given.items():
        if _TYPES.get(name) is float:
            sound = isinstance(value, int | float) and abs(value) <= (
                MOST_ROWS if name == "rows" else FARTHEST
            )
        else:
            sound = type(value) is _TYPES.get(name)
        if not sound or (name == "factor" and not 0.01 <= value <= 100):
            raise BadEvent(f"An event has a bad field: {name[:20]}.")
    return Event(**given, content=content)
