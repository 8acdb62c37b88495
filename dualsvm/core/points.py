"""Labelled points with their names: what a file holds and what the board shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, fraction, rational
from dualsvm.core.inputs import LARGEST
from dualsvm.errors import InputError
from dualsvm.text.messages import Message, msg

MOST_ROWS = 200_000
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000
LONGEST_CLASS_LIST = 40  # characters

Scaling = tuple[tuple[float, float], ...]  # each feature's mean and deviation; empty for none


@dataclass(frozen=True, eq=False)
class Points:
    """Labelled points, as `read_points` returns them.

    Parameters
    ----------
    X : ndarray of shape (N, d)
        Floats, each meaning the decimal that it prints as. Where some coordinate is no such
        decimal, as 1/3 is not, X has dtype object and that entry is a Fraction.
    y : ndarray of shape (N,)
        Each +1 or −1.
    feature_names : tuple of d str, default=()
        Empty for x₁, x₂, …
    class_names : tuple of 2 str, default=("-1", "+1")
        Of the −1 class, then of the +1 class.
    labels : ndarray of shape (N,), optional
        Each point's own class, as text, where one class is set against the rest.
    messages : tuple, default=()
        What the reader assumed and left out. `notes` gives them as text.
    scaling : tuple of d pairs, default=()
        Each feature's mean and deviation, where X holds (value − mean) / deviation.
    """

    X: Array
    y: Array
    feature_names: tuple[str, ...] = ()
    class_names: tuple[str, str] = ("-1", "+1")
    labels: Array | None = None
    messages: tuple[Message, ...] = ()
    scaling: Scaling = ()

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

    def unscaled(self) -> "Points":
        """Return the points in the units of their file."""
        if not self.scaling:
            return self
        means, deviations = np.transpose(self.scaling)
        return replace(self, X=self.X.astype(float) * deviations + means, scaling=())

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


def standardised(X: Array, scaling: Scaling) -> Array:
    """Take rows, or one row, from the units of a file to those of its standardised points."""
    means, deviations = np.transpose(scaling)
    with np.errstate(over="ignore"):
        X = (X.astype(float) - means) / deviations
    if not (np.abs(X) <= LARGEST).all():
        raise InputError(msg("A coordinate may be at most %(limit)s in size.", limit=LARGEST))
    return X


def read_scaling(pairs: Iterable[Sequence[Any]], d: int) -> Scaling:
    """Raises a `ValueError` or `TypeError` if this saved scaling of d features is damaged."""
    scaling = tuple((float(mean), float(deviation)) for mean, deviation in pairs)
    is_sound = all(abs(mean) + unit <= 2 * LARGEST and unit > 0 for mean, unit in scaling)
    if not is_sound or len(scaling) not in (0, d):
        raise ValueError("not a scaling")
    return scaling


def name_of_the_rest(classes: Sequence[str]) -> str:
    """Name several classes as one by listing them, which reads the same in every language."""
    names = ", ".join(classes)
    return names if len(names) <= LONGEST_CLASS_LIST else f"{names[:LONGEST_CLASS_LIST]}…"


def _stored(value: AnyNumber) -> float | Fraction:
    exact = rational(value)
    if abs(exact) > LARGEST:
        raise InputError(msg("A coordinate may be at most %(limit)s in size.", limit=LARGEST))
    return float(exact) if rational(float(exact)) == exact else fraction(exact)
