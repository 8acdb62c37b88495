"""The dual on one working set, and the ways to solve it.

    maximise Σ yₙβₙ − ½βᵀKβ   subject to   Σ βₙ fixed,  lowₙ ≤ βₙ ≤ highₙ,   where βₙ = yₙαₙ

Its gradient yₙ − wᵀzₙ is b at every free point. The violation is the largest rise in the gradient
from a point whose β can fall to one whose β can rise. At the optimum there is no such rise.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.tolerances import DEPENDENT, EPSILON, TIE
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.guess.newton import newton
from dualsvm.solvers.spaces import Gram, Subproblem

BETWEEN_TICKS = 0.02  # seconds
PIVOTS_A_POINT = 50  # far more than are ever needed, unless rounding makes them cycle
LARGEST_BASIS = 3000
QUICKLY = 0.1  # the most of its squared size that a step may leave of an unevenness
LEAST_SHIFT = 1e-6  # of the mean zᵀz


# Only the ratios of these estimates, in seconds, decide anything but how often the clock ticks.
def step_time(size: int) -> float:
    return 1e-9 * (100 + 0.7 * size)


def pivot_time(free: int, size: int) -> float:
    return 1e-9 * (2000 + 5 * size + free * (0.4 * free + 0.2 * size))


def factor_time(free: int) -> float:
    return 1e-9 * (80_000 + free**2 * (3 + free / 150))


class Block(NamedTuple):
    K: Array  # point n's products with the working set are K[slots[n]]
    slots: Indices
    diagonal: Array
    low: Array
    high: Array
    beta: Array  # this and the gradient are improved in place
    gradient: Array

    @property
    def free(self) -> Indices:
        return ((self.beta > self.low) & (self.beta < self.high)).nonzero()[0]

    @property
    def violation(self) -> float:
        beta, gradient = self.beta, self.gradient
        top = gradient[beta < self.high].max(initial=-math.inf)
        return float(top - gradient[beta > self.low].min(initial=math.inf))

    def newton(self, tolerance: float, clock: Clock) -> float:
        """Solve in NumPy alone, and return the violation that is left."""
        K, y, before = self.K[self.slots], np.sign(self.low + self.high), self.beta.copy()
        held = y - self.gradient - K @ before
        subproblem = Subproblem(Gram(K, math.inf), y, self.high - self.low, held, before.sum())
        self.beta[:] = y * newton(subproblem, y * before, tolerance, clock)
        self.gradient[:] -= K @ (self.beta - before)
        return self.violation

    def smo(self, tolerance: float, seconds: float, clock: Clock) -> float:
        """Take as many steps as about fit in this time, and return the violation that is left."""
        from dualsvm.solvers.guess.compiled.smo import steps

        left, each = math.inf, step_time(len(self.beta))
        while seconds > 0 and left > tolerance:
            clock.tick()
            left = steps(*self, tolerance, 1 + int(min(seconds, BETWEEN_TICKS) / each))
            seconds -= BETWEEN_TICKS
        return left

    def level(self, tolerance: float, clock: Clock) -> None:
        """Level the free points' gradient by conjugate gradients, as long as that goes quickly.

        It does where the points are almost orthogonal, as under a large gamma.
        """
        free, direction, before = self.free, 0.0, math.inf
        while np.ptp(uneven := self.gradient[free] - self.gradient[free].mean()) > tolerance:
            clock.tick()
            if (size := uneven @ uneven) > QUICKLY * before:
                return
            direction, before = uneven + size / before * direction, size
            direction -= direction.mean()
            spread = np.bincount(self.slots[free], direction)
            change = spread @ self.K[: len(spread)]
            step = size / max(direction @ change[free], EPSILON * size)
            moved = self.beta[free] + step * direction
            if not ((moved > self.low[free]) & (moved < self.high[free])).all():
                return
            self.beta[free] = moved
            self.gradient[:] -= step * change

    def pivot(self, tolerance: float, clock: Clock) -> float:
        """Pivot, and return the violation that is left, or ∞ where rounding won."""
        from dualsvm.solvers.guess.compiled.active_set import pivots

        size, free = len(self.beta), self.free[:LARGEST_BASIS]
        side, lengths2 = min(size, LARGEST_BASIS), self.diagonal[self.low < self.high]
        shift = max(lengths2.min(), LEAST_SHIFT * lengths2.mean())
        L, basis, count = np.empty((side, side)), np.empty(side + 1, dtype=np.int64), 0
        if len(free):
            shifted = self.K[np.ix_(self.slots[free], free)] + shift
            factor, order, count, _ = lapack.dpstrf(shifted.T, tol=DEPENDENT * shift, lower=True)
            L[:count, :count], basis[:count] = factor[:count, :count], free[order[:count] - 1]
        remaining = PIVOTS_A_POINT * size
        while remaining > 0:
            clock.tick()
            most = min(size, 10 + int(BETWEEN_TICKS / pivot_time(count + 100, size)))
            count, has_ended = pivots(*self, tolerance, most, shift, L, basis, count)
            remaining = 0 if has_ended else remaining - most
        left = self.violation
        return left if left <= max(TIE / 4, 4 * tolerance) else math.inf
