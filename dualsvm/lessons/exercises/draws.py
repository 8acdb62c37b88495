"""Seeded draws that come out the same on every machine and in every Python."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from dualsvm.arithmetic import rational
from dualsvm.core.inputs import make_problem
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.solvers.solve import solve_problem

T = TypeVar("T")

GRID = tuple((first, second) for first in range(-2, 4) for second in range(-2, 4))
PLEASANT_DENOMINATORS = (1, 2, 4, 5)


class Draws:
    """Python promises the sequence of random() alone, so every draw is built on it."""

    def __init__(self, seed: int, number: int) -> None:
        self._seed, self._number = seed, number
        self._uniform = random.Random(f"{seed}/{number - 1}").random

    def of_next_exercise(self) -> "Draws":
        return Draws(self._seed, self._number + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._uniform() * len(options))]

    def between(self, low: int, high: int) -> int:
        return self.pick(range(low, high + 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._uniform())

    def points(self, count: int) -> Points:
        """Draw distinct grid points of both classes, which a line separates."""
        while True:
            normal = self.pick(((1, 0), (0, 1), (1, 1), (1, -1)))
            X = np.array(self.shuffled(GRID)[:count], dtype=float)
            y = np.where(X @ normal > self.between(-1, 1), 1.0, -1.0) * self.pick((1, -1))
            if y.min() < y.max():
                return Points(X, y)

    def solved(self, count: int, suits: Callable[[Solution], bool]) -> tuple[Points, Solution]:
        """Draw points whose answer has short fractions. It is exact, so no solver sways this."""
        while True:
            points = self.points(count)
            solution = solve_problem(make_problem(points.X, points.y))
            entries = (*solution.multipliers, solution.plane.b)
            if all(rational(e).denominator in PLEASANT_DENOMINATORS for e in entries) and suits(
                solution
            ):
                return points, solution
