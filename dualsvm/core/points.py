"""Labelled points with their names: what a file holds and what the board shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from dualsvm.arithmetic import Array, Number, fraction, rational
from dualsvm.core.inputs import LARGEST
from dualsvm.errors import InputError

MOST_ROWS = 200_000
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000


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
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, rows: Iterable[Sequence[Number]], d: int = 2) -> "Points":
        """Build points from rows of coordinates, each followed by its label."""
        table = [list(row) for row in rows]
        X = np.array([[_stored(value) for value in row[:-1]] for row in table])
        return cls(X if table else np.zeros((0, d)), np.array([row[-1] for row in table], int))

    def __len__(self) -> int:
        return len(self.y)

    @property
    def d(self) -> int:
        return self.X.shape[1]

    def added(self, place: Sequence[Number], label: int) -> "Points":
        grown = replace(self, X=np.vstack([self.X, np.zeros(self.d)]), y=np.append(self.y, label))
        return grown.moved(len(self), place)

    def moved(self, n: int, place: Sequence[Number]) -> "Points":
        row = np.array([_stored(value) for value in place])
        X = self.X.astype(np.result_type(self.X, row))
        X[n] = row
        return replace(self, X=X)

    def flipped(self, n: int) -> "Points":
        return replace(self, y=np.where(np.arange(len(self)) == n, -self.y, self.y))

    def without(self, rows: int | Sequence[int] | Array) -> "Points":
        return replace(self, X=np.delete(self.X, rows, axis=0), y=np.delete(self.y, rows))


def _stored(value: Number) -> float | Fraction:
    exact = rational(value)
    if abs(exact) > LARGEST:
        raise InputError(f"A coordinate may be at most {LARGEST:g} in size.")
    return float(exact) if rational(float(exact)) == exact else fraction(exact)
