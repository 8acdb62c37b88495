"""What the browser sends: pointer, key and control events, checked before anything uses them."""

from dataclasses import dataclass, fields
from typing import Any

import orjson

from dualsvm.errors import InputError
from dualsvm.text.numbers import parse_number

LARGEST_MESSAGE = 64_000  # bytes
MOST_EVENTS = 200
FARTHEST = 100_000  # pixels


@dataclass(frozen=True)
class Event:
    type: str
    name: str = ""  # which control, point or cell
    value: str = ""
    x: float = 0  # pixels from the board's top left corner
    y: float = 0
    factor: float = 1
    modified: bool = False  # Shift, Alt, Ctrl or ⌘ was down
    touch: bool = False

    def index(self, count: int, text: str | None = None) -> int:
        """Read `name`, or some other text, as an index below `count`."""
        text = self.name if text is None else text
        if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) < count):
            raise InputError("That is no longer there.")
        return int(text)

    @property
    def tick(self) -> int:
        """A slider's position."""
        return min(max(int(parse_number(self.value)), -FARTHEST), FARTHEST)


@dataclass(frozen=True)
class Message:
    token: str
    number: int  # counts up, so that a message sent again is not applied again
    scene: str
    size: tuple[int, int] | None
    events: tuple[Event, ...]


_TYPES = {field.name: field.type for field in fields(Event)}


def read_message(text: str) -> Message:
    if len(text) > LARGEST_MESSAGE:
        raise InputError(f"The message is over the limit of {LARGEST_MESSAGE:,} bytes.")
    try:
        given = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise InputError("The message is not JSON.") from None
    match given:
        case {
            "token": str(token),
            "number": int(number),
            "scene": str(scene),
            "size": None | [int(), int()] as size,
            "events": list(events),
        } if len(events) <= MOST_EVENTS:
            size = size and tuple(min(max(side, 120), 4000) for side in size)
            return Message(token, number, scene, size, tuple(map(_read_event, events)))
    raise InputError(
        f"A message needs a token, a number, a scene, a size and up to {MOST_EVENTS} events."
    )


def _read_event(given: Any) -> Event:
    if not isinstance(given, dict) or "type" not in given:
        raise InputError("An event needs a type.")
    for name, value in given.items():
        if _TYPES.get(name) is float:
            sound = isinstance(value, int | float) and abs(value) <= FARTHEST
        else:
            sound = type(value) is _TYPES.get(name)
        if not sound or (name == "factor" and not 0.01 <= value <= 100):
            raise InputError(f"An event has a bad field: {name[:20]}.")
    return Event(**given)
