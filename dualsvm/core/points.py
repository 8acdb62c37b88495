"""Labelled points with their names: what a file holds and what the board shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, fraction, rational
from dualsvm.core.inputs import LARGEST
from dualsvm.errors import InputError
from dualsvm.text.messages import Message, msg

MOST_ROWS = 200_000
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000
LONGEST_CLASS_LIST = 40  # characters


@dataclass(frozen=True, eq=False)
class Points:
    """X has shape (N, d) and y holds N labels, each +1 or −1.

    X holds floats, each meaning the decimal that it prints as. Where some coordinate is no such
    decimal, as 1/3 is not, X has dtype object and that entry is a Fraction.
    """

    X: Array
    y: Array
    feature_names: tuple[str, ...] = ()  # empty for x₁, x₂, …
    class_names: tuple[str, str] = ("-1", "+1")  # of the −1 class, then of the +1 class
    labels: Array | None = None  # each point's own class, where one is set against the rest
    messages: tuple[Message, ...] = ()  # what the reader assumed and left out

    @classmethod
    def of(cls, rows: Iterable[Sequence[AnyNumber]], d: int = 2) -> "Points":
        """Build points from rows of coordinates, each followed by its label."""
        table = [list(row) for row in rows]
        X = np.array([[_stored(value) for value in row[:-1]] for row in table])
        return cls(X if table else np.zeros((0, d)), np.array([row[-1] for row in table], int))

    def __len__(self) -> int:
        return len(self.y)

    @property
    def d(self) -> int:
        return self.X.shape[1]

    @property
    def notes(self) -> tuple[str, ...]:
        """The `messages`, as text."""
        return tuple(map(str, self.messages))

    def against_the_rest(self, positive: str) -> "Points":
        """Make another of the `labels` the +1 class."""
        assert self.labels is not None
        rest = name_of_the_rest([name for name in self.all_classes if name != positive])
        y = np.where(self.labels == positive, 1, -1)
        return replace(self, y=y, class_names=(rest, positive), messages=())

    @property
    def all_classes(self) -> list[str]:
        """The different `labels`, with whole numbers in their order."""
        names = set() if self.labels is None else set(self.labels.tolist())
        return sorted(names, key=lambda name: (len(name) * name.isdecimal(), name))

    def added(self, position: Sequence[AnyNumber], label: int) -> "Points":
        X, y = np.vstack([self.X, np.zeros(self.d)]), np.append(self.y, label)
        return replace(self, X=X, y=y, labels=None).moved(len(self), position)

    def moved(self, n: int, position: Sequence[AnyNumber]) -> "Points":
        row = np.array([_stored(value) for value in position])
        X = self.X.astype(np.result_type(self.X, row))
        X[n] = row
        return replace(self, X=X)

    def flipped(self, n: int) -> "Points":
        return replace(self, y=np.where(np.arange(len(self)) == n, -self.y, self.y), labels=None)

    def without(self, rows: int | Sequence[int] | Array) -> "Points":
        X, y = np.delete(self.X, rows, axis=0), np.delete(self.y, rows)
        labels = None if self.labels is None else np.delete(self.labels, rows)
        return replace(self, X=X, y=y, labels=labels)


def name_of_the_rest(classes: Sequence[str]) -> str:
    """Name several classes as one by listing them, which reads the same in every language."""
    names = ", ".join(classes)
    return names if len(names) <= LONGEST_CLASS_LIST else f"{names[:LONGEST_CLASS_LIST]}…"


def _stored(value: AnyNumber) -> float | Fraction:
    exact = rational(value)
    if abs(exact) > LARGEST:
        raise InputError(msg("A coordinate may be at most %(limit)s in size.", limit=LARGEST))
    return float(exact) if rational(float(exact)) == exact else fraction(exact)
