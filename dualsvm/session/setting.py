"""The kinds of setting. Each is saved as text, and checked whenever it is read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Generic, Self, TypeVar

from dualsvm.errors import InputError
from dualsvm.files.link import one_of, whole_number
from dualsvm.text.messages import msg

MOST_VALUES = 20_000

T = TypeVar("T")
Default = TypeVar("Default")
Values = dict[str, str]  # each setting's text, under its name


class Owner(Enum):
    LEARNER = auto()  # every tab sees it, and a saved file holds it
    TAB = auto()  # no other tab changes it, but a new one starts with the last that was chosen
    TAB_ALONE = auto()  # a new tab starts with the default
    BOARD = auto()  # it survives an edit of the points or the model
    POINTS = auto()  # work on these very points under this very model
    VIEW = auto()  # about them too, but only where a control stands, which is not work

    @property
    def is_a_board(self) -> bool:
        return self in (Owner.BOARD, Owner.POINTS, Owner.VIEW)


@dataclass(frozen=True)
class Setting(ABC, Generic[T]):
    name: str  # a family's has a {} for each key
    owner: Owner
    default: T
    _: KW_ONLY
    link: tuple[str, str] | None = None  # the page whose links hold it, and their field

    @abstractmethod
    def parse(self, text: str) -> T:
        """Raises an `InputError` that says what would suit."""

    def spell(self, value: T) -> str:
        return str(value)

    def to_link(self, value: T) -> str:
        return self.spell(value)

    def from_link(self, text: str) -> T:
        return self.parse(text)

    def of(self, *keys: object) -> Self:
        """Return one member of a family."""
        return replace(self, name=self.name.format(*keys))


@dataclass(frozen=True)
class Text(Setting[str]):
    default: str = ""

    def parse(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class Flag(Setting[bool]):
    default: bool = False

    def parse(self, text: str) -> bool:
        return one_of(("0", "1"))(text) == "1"

    def spell(self, value: bool) -> str:
        return str(int(value))


@lru_cache(maxsize=256)  # one frame of a drag reads the same few numbers many times
def _whole(text: str, least: int, most: int) -> int:
    return whole_number(least, most)(text)


@dataclass(frozen=True)
class Whole(Setting[int]):
    default: int = 0
    allowed: range = range(10**6)

    def parse(self, text: str) -> int:
        return _whole(text, self.allowed[0], self.allowed[-1])


@dataclass(frozen=True)
class Point(Whole):
    """The index of a point. A link numbers them from 1, as the pages do."""

    def to_link(self, value: int) -> str:
        return str(value + 1)

    def from_link(self, text: str) -> int:
        return _whole(text, self.allowed[0] + 1, self.allowed[-1]) - 1


@dataclass(frozen=True)
class Choice(Setting[str]):
    others: Sequence[str] = ()  # beside the default

    def parse(self, text: str) -> str:
        return one_of((self.default, *self.others))(text)


@dataclass(frozen=True)
class Rows(Setting[tuple[int, ...]]):
    """Indices of points. Whoever reads them must allow for ones that the board does not have."""

    default: tuple[int, ...] = ()

    def parse(self, text: str) -> tuple[int, ...]:
        return tuple(_whole(word, 0, 10**9) for word in text.split())

    def spell(self, value: tuple[int, ...]) -> str:
        return " ".join(map(str, value))

    def to_link(self, value: tuple[int, ...]) -> str:
        return ",".join(str(n + 1) for n in value)

    def from_link(self, text: str) -> tuple[int, ...]:
        return tuple(_whole(word, 1, 10**9) - 1 for word in text.split(","))


class Holder(ABC):
    """Gives `holder[SETTING]`, `SETTING in holder` and so on, each with the setting's own type."""

    @abstractmethod
    def values(self, owner: Owner) -> Sequence[Values]:
        """Return where this owner's settings are written. They are read from the first."""

    def get(self, setting: Setting[T], default: Default) -> T | Default:
        """A value may come from a file, so one that does not suit reads as the default."""
        with suppress(KeyError, InputError):
            return setting.parse(self.values(setting.owner)[0][setting.name])
        return default

    def within(self, setting: Whole, allowed: range, default: int | None = None) -> int:
        """Return the nearest allowed value, where the points decide what is allowed."""
        value = self.get(setting, setting.default if default is None else default)
        return min(max(value, allowed[0]), allowed[-1])

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.get(setting, setting.default)

    def __contains__(self, setting: Setting[T]) -> bool:
        return setting.name in self.values(setting.owner)[0]

    def __setitem__(self, setting: Setting[T], value: T) -> None:
        for values in self.values(setting.owner):
            if setting.name not in values and len(values) >= MOST_VALUES:
                raise InputError(
                    msg("There is no room for more. Use “Forget my work” to make some.")
                )
            values[setting.name] = setting.spell(value)

    def __delitem__(self, setting: Setting[T]) -> None:
        for values in self.values(setting.owner):
            values.pop(setting.name, None)
