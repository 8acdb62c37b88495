"""The special solver's rounds, with each working set solved by compiled loops.

SMO needs no factorisation, so it wins where the free points are many or Q_D is well conditioned.
Once it has spent on a working set what pivots would, they take over for good.
"""

import math
from typing import cast

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import ACCEPTED, EPSILON, SETTLED, SORTED_OUT, TIE, VIOLATION
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.spaces import MOST_PIVOTED, FullProblem, Gram
from dualsvm.solvers.working_set.block import LARGEST_BASIS, Block, factor_time, pivot_time
from dualsvm.solvers.working_set.loading import HAS_NUMBA, is_paid_for, load
from dualsvm.solvers.working_set.subproblems import WIDE

FEWEST = 64  # points; a board drawn by hand is solved alike whatever was solved before it
WORTH_LOADING = 1000  # points; NumPy alone solves fewer before Numba could load
MOST_WITH_FEATURES = 20_000  # points; on features, Newton's method takes any number at once
MOST_ROUNDS_WITH_FEATURES = 30
MOST_SOFT_LINEAR = 3_000  # points; beyond this Newton's method is quicker
FEWEST_HARD_FEATURES = 32  # with fewer, a hard margin is quicker as least squares
MOST_FAILURES = 4
ALL_AT_ONCE, ALL_AT_ONCE_WITH_FEATURES = 600, 300  # points
FIRST_BATCH, BATCH = 32, 128  # points that join from each side in a round
LARGEST_WORKING_SET = 6000
PROGRESS = 0.02  # a round that is not the last cuts its working set's violation to this share
POLISH_TIME = 1e-4  # seconds of further steps, which may spare the finish its pivots


def suits(problem: Problem) -> bool:
    """Whether these rounds are the quickest way, once the compiled loops are loaded."""
    N, dimension = problem.N, problem.span
    if N <= FEWEST or not problem.kernel.explicit:
        return N > FEWEST
    is_very_wide = 2 * dimension >= 3 * N  # then a step or two of Newton's method is enough
    has_enough_features = problem.is_soft or dimension >= FEWEST_HARD_FEATURES
    most = MOST_SOFT_LINEAR if problem.is_linear and problem.is_soft else MOST_WITH_FEATURES
    return most >= N and has_enough_features and not is_very_wide


def are_available(problem: Problem) -> bool:
    """Only a large problem under a kernel is worth loading the loops for by itself."""
    return is_paid_for() or (
        HAS_NUMBA and problem.N > WORTH_LOADING and not problem.kernel.explicit
    )


def improve(full: FullProblem, alpha: Array, clock: Clock) -> Array | None:
    """Improve a balanced α until it is fit to finish. Return None if Newton's method is better."""
    search = _Search(full, alpha, clock)
    return np.abs(search.beta) if search.run() else None


class _Search:
    def __init__(self, full: FullProblem, alpha: Array, clock: Clock) -> None:
        self.full, self.problem, self.clock = full, full.problem, clock
        self.beta, limits = alpha * self.problem.y, self.problem.y * full.C
        self.low, self.high = np.minimum(limits, 0), np.maximum(limits, 0)
        self.batch = FIRST_BATCH
        self.was_free: Array = np.zeros(self.problem.N, dtype=bool)
        self.rows: Indices = np.arange(0)  # the working set
        self.has_stalled = False  # then pivots take over from SMO
        self.buffer: Array = np.empty(0)
        # Such a guess may be final, and where wᵀz is flat a violation of TIE leaves α far off.
        may_be_final = self.problem.kernel.strictly_positive_definite
        self.goal, self.finest = (SETTLED, VIOLATION) if may_be_final else (TIE, SETTLED)

    def run(self) -> bool:
        problem, explicit, goal, failures = self.problem, self.problem.kernel.explicit, self.goal, 0
        for _ in range(MOST_ROUNDS_WITH_FEATURES if explicit else 200 + problem.N // 8):
            self.clock.tick()
            can_rise, can_fall = self.beta < self.high, self.beta > self.low
            if not explicit:
                self._keep_rows(can_rise & can_fall)
            gradient = problem.y - self.full.scores(self.beta, self.clock)
            top, bottom = gradient[can_rise].max(), gradient[can_fall].min()
            if top - bottom <= goal:
                return True
            free, is_last = self._choose(gradient, can_rise, can_fall, (top + bottom) / 2)
            tolerance = 0.0 if is_last else PROGRESS * (top - bottom)
            block = self._block(gradient)
            left = self._solve(block, free, tolerance)
            self.beta = self.beta.copy()
            self.beta[self.rows] = block.beta
            if not left < math.inf:  # the hulls meet, or rounding has won
                failures, goal = failures + 1, self.goal
                if failures == MOST_FAILURES or explicit or not problem.is_soft:
                    break
            elif len(self.rows) == problem.N:
                return True
            else:
                goal = max(self.goal, 1.2 * left) if left > tolerance else self.goal
        return problem.is_soft and not explicit

    def _keep_rows(self, is_free: Array) -> None:
        """A free point's row is needed in every round. But among few, most are free only once."""
        stays = is_free if np.count_nonzero(is_free) > BATCH else is_free & self.was_free
        self.full.cache.keep(stays.nonzero()[0], self.clock.tick)
        self.was_free = is_free

    def _choose(
        self, gradient: Array, can_rise: Array, can_fall: Array, b: float
    ) -> tuple[int, bool]:
        """Take the free points, and those at a bound that want to leave it or nearly do.

        Return about how many will be free, and whether to solve as if this round were the last.
        """
        N, last, is_free = self.problem.N, self.rows, can_rise & can_fall
        free = is_free.nonzero()[0]
        if (ALL_AT_ONCE_WITH_FEATURES if self.problem.kernel.explicit else ALL_AT_ONCE) >= N:
            self.rows = np.arange(N)
            return len(free), True
        rising, falling = (can_rise ^ is_free).nonzero()[0], (can_fall ^ is_free).nonzero()[0]
        b = gradient[free].sum() / len(free) if len(free) else b
        up, down = gradient[rising] - b, b - gradient[falling]
        violators = int(np.count_nonzero(up > 0) + np.count_nonzero(down > 0))
        if violators > 4 * self.batch and 2 * np.count_nonzero(self.beta[last]) > len(last):
            self.batch = min(BATCH, 2 * self.batch)
        size = min(max(self.batch, min(violators, len(free) // 3)), LARGEST_WORKING_SET // 12)

        joiners_stay = len(free) > max(2 * BATCH, 0.75 * len(last)) and len(last) > 0
        most_will_be_free = joiners_stay and violators > 0.8 * (N - len(free))
        takes_most = most_will_be_free or len(free) + min(violators, 2 * size) > 0.6 * N
        if takes_most and not self.problem.kernel.explicit and self.full.cache.holds_all:
            self.rows = np.arange(N)
            return N if most_will_be_free else len(free), True

        is_chosen = np.zeros(N, dtype=bool)
        if len(free) > (room := LARGEST_WORKING_SET - 3 * size):
            for sign in 1, -1:  # weight can move only between the two ends
                is_chosen[_greatest(free, sign * gradient[free], room // 2)] = True
        else:
            is_chosen[free] = True
        for side, amounts in (rising, up), (falling, down):
            # The worst violators are much alike, so an even sample of the others goes with them.
            breaking = side[amounts > 0]
            if len(breaking) <= size:
                is_chosen[_greatest(side, amounts, size)] = True
            else:
                is_chosen[_greatest(side, amounts, size // 2)] = True
                is_chosen[breaking[:: -(-2 * len(breaking) // size)]] = True
        is_last = violators <= size / 2 and len(last) > 0
        if not is_last:  # points that have just left would often come straight back
            last = last[~is_free[last]]
            is_chosen[_greatest(last, -np.abs(gradient[last] - b), self.batch)] = True
        self.rows = is_chosen.nonzero()[0]
        return min(room, len(free)), is_last and len(free) <= min(room, MOST_PIVOTED)

    def _solve(self, block: Block, free: int, tolerance: float) -> float:
        """Solve to this violation, or as well as pays if it is 0. Return what is left, or ∞."""
        size = len(self.rows)
        if not self.has_stalled or free > LARGEST_BASIS:
            enough, free = max(tolerance, 0.8 * self.goal), max(free, size // 4)
            all_pivots = free * pivot_time(free, size)
            left = block.smo(enough, 2e-4 + 2 * factor_time(free) + all_pivots / 20, self.clock)
            if left > max(enough, SORTED_OUT):  # pivots would have to find the free points too
                left = block.smo(max(enough, SORTED_OUT), all_pivots / 3, self.clock)
            if left > enough and len(block.free) > LARGEST_BASIS:
                left = block.smo(enough, 10 * all_pivots, self.clock)
            if left <= enough:
                return left if tolerance else block.smo(self.finest, POLISH_TIME, self.clock)
            self.has_stalled = True
        noise = self._noise(self.beta)
        least = self.finest if size == self.problem.N or not tolerance else self.goal / 4
        left = block.pivot(max(tolerance, noise, least), self.clock)
        return math.inf if noise > ACCEPTED else max(left, noise)

    def _noise(self, beta: Array) -> float:
        """Return the violation that rounding alone could explain at a typical point."""
        lengths = np.sqrt(self.problem.lengths2)
        return float(2 * EPSILON * (np.abs(beta) @ lengths) * np.median(lengths[self.rows]))

    def _block(self, gradient: Array) -> Block:
        rows, (K, slots) = self.rows, self._products()
        diagonal = K[slots, np.arange(len(rows))]
        return Block(
            K, slots, diagonal, self.low[rows], self.high[rows], self.beta[rows], gradient[rows]
        )

    def _products_of_features(self) -> tuple[Array, Indices]:
        features, rows = self.full.features, self.rows
        in_order = np.arange(len(rows))
        if WIDE * features.dimension < self.problem.N:
            return features.block(rows), in_order
        K = self._room_for_block()
        if features.products is None or features.products.K.dtype != float:
            features.form_products(float)
        load().gather(cast(Gram, features.products).K, rows, rows, K)
        return K, in_order

    def _products(self) -> tuple[Array, Indices]:
        """Return the products within the working set, and which row holds each point's."""
        rows, in_order = self.rows, np.arange(len(self.rows))
        if self.problem.kernel.explicit:
            return self._products_of_features()
        cache = self.full.cache
        if len(rows) == self.problem.N and cache.holds_all:
            cache.keep_all(self.clock.tick)
            return cache.values, cache.slots
        slots = cache.slots[rows]
        missing = (slots < 0).nonzero()[0]
        if len(missing) == len(rows) <= 4 * BATCH:
            return cache.block(rows, rows), in_order
        K = self._room_for_block()
        load().gather(cache.values, slots, rows, K)
        for first in range(0, len(missing), BATCH):
            self.clock.tick()
            part = missing[first : first + BATCH]
            K[part] = cache.block(rows[part], rows)
        return K, in_order

    def _room_for_block(self) -> Array:
        size = len(self.rows)
        if len(self.buffer) < size**2:  # fresh memory is slow to touch, so leave room to grow
            self.buffer = np.empty(
                max(size, min(4 * size, self.problem.N, LARGEST_WORKING_SET)) ** 2
            )
        return self.buffer[: size**2].reshape(size, size)


def _greatest(points: Indices, amounts: Array, most: int) -> Indices:
    return points if len(points) <= most else points[amounts.argpartition(-most)[-most:]]
