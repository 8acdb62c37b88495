"""Named values that are saved as text, and checked each time that they are read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from dualsvm.errors import InputError
from dualsvm.text.messages import msg

MOST_VALUES = 20_000


class Values(dict[str, str]):
    """A value may come from a link or a file, so one that does not suit reads as the default."""

    def set(self, name: str, value: str | int) -> None:
        if name not in self and len(self) >= MOST_VALUES:
            raise InputError(msg("There is no room for more. Use “Forget my work” to make some."))
        self[name] = value if isinstance(value, str) else str(int(value))

    def text(self, name: str, default: str = "") -> str:
        return self.get(name, default)

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self.integer(name, range(2), default))

    def integer(self, name: str, allowed: range, default: int | None = None) -> int:
        """Return the nearest allowed value. The default is the first."""
        value = allowed[0] if default is None else default
        with suppress(KeyError, ValueError):
            value = int(self[name])
        return min(max(value, allowed[0]), allowed[-1])

    def choice(self, name: str, options: Sequence[str], default: str | None = None) -> str:
        value = self.text(name)
        return value if value in options else default or options[0]

    def indices(self, name: str, count: int) -> list[int]:
        words = (word for word in self.text(name).split() if word.isdecimal() and len(word) < 10)
        return [index for index in map(int, words) if index < count]

    def set_indices(self, name: str, indices: Iterable[int]) -> None:
        self.set(name, " ".join(map(str, indices)))
