"""Seeded splits of the training points, for k-fold and hold-out validation."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from dualsvm.arithmetic import Indices
from dualsvm.errors import InputError
from dualsvm.text.messages import msg

MOST_REPEATS = 1_000
LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Validation:
    folds: int | None = None
    hold_out: int | None = None  # a number of points
    repeats: int = 1
    seed: int = 0

    @property
    def columns(self) -> dict[str, str | int]:
        """What a table needs to say, so that its E_val can be made again."""
        kind = "cross-validation" if self.folds else "hold-out"
        return {"validation": kind} | {k: v for k, v in vars(self).items() if v is not None}

    @property
    def splits(self) -> int:
        return (self.folds or 1) * self.repeats

    def check(self, N: int) -> None:
        if (self.folds is None) == (self.hold_out is None):
            raise InputError(msg("To validate, give either folds or hold_out."))
        if self.folds is not None and not _is_within(self.folds, 2, N):
            raise InputError(msg("The number of folds must be from 2 to %(most)s.", most=N))
        if self.hold_out is not None and not _is_within(self.hold_out, 1, N - 1):
            raise InputError(
                msg("The number of points held out must be from 1 to %(most)s.", most=N - 1)
            )
        if not _is_within(self.repeats, 1, MOST_REPEATS):
            raise InputError(
                msg("The number of repeats must be from 1 to %(most)s.", most=MOST_REPEATS)
            )
        if not _is_within(self.seed, 0, LARGEST_SEED):
            raise InputError(
                msg("The seed must be a whole number from 0 to %(most)s.", most=LARGEST_SEED)
            )

    def held_out(self, N: int) -> Iterator[list[Indices]]:
        """Yield, for each repeat, the sets of points that are held out in turn."""
        generator = np.random.default_rng(self.seed)
        for _ in range(self.repeats):
            order = generator.permutation(N)
            yield np.array_split(order, self.folds) if self.folds else [order[: self.hold_out]]


def _is_within(value: object, least: int, most: int) -> bool:
    return isinstance(value, Integral) and least <= int(value) <= most
