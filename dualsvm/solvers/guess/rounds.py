"""Solve the dual on a working set, take in the worst violators, and repeat.

Most αₙ end at a bound, so most of Q_D is never needed (Osuna, Freund and Girosi, "An improved
training algorithm for support vector machines", 1997). `Block` says what β and the gradient are.
"""

import math

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core import memory
from dualsvm.core.tolerances import (
    ACCEPTED,
    EPSILON,
    NEAR_ENOUGH,
    SETTLED,
    SORTED_OUT,
    TIE,
    VIOLATION,
)
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.guess.block import LARGEST_BASIS, Block, factor_time, pivot_time
from dualsvm.solvers.spaces import MOST_PIVOTED, FullProblem
from dualsvm.solvers.threads import blas
from dualsvm.solvers.violations import worst

BATCH = 64  # points that join from each side in a round, or a third as many as are free
ALL_AT_ONCE = 600  # points
LARGEST_WORKING_SET = 6000
PROGRESS = 0.02  # a round that is not the last cuts its working set's violation to this share
POLISH_TIME = 1e-4  # seconds of further steps, which may spare the finish its pivots
MOST_FAILURES = 4
MOST, MUCH = 0.75, 0.3  # shares of some points
BYTES_A_PRODUCT = 32  # in a working set, since solving it may take several copies


def by_newton_rounds(full: FullProblem, start: Array, clock: Clock) -> Array:
    return _Rounds(full, start, clock, NEAR_ENOUGH).run()


def by_compiled_rounds(full: FullProblem, start: Array, clock: Clock) -> Array:
    # Such a guess may be final, and where wᵀz is flat a violation of TIE leaves α far off.
    may_be_final = full.problem.kernel.strictly_positive_definite
    return _CompiledRounds(full, start, clock, SETTLED if may_be_final else TIE).run()


class _Rounds:
    def __init__(self, full: FullProblem, alpha: Array, clock: Clock, goal: float) -> None:
        self.full, self.problem, self.clock, self.goal = full, full.problem, clock, goal
        self.beta, limits = alpha * self.problem.y, self.problem.y * full.C
        self.low, self.high = np.minimum(limits, 0), np.maximum(limits, 0)
        self.rows: Indices = np.arange(0)  # the working set

    def run(self) -> Array:
        problem, goal, failures = self.problem, self.goal, 0
        was_free = np.zeros(problem.N, dtype=bool)
        for _ in range(200 + problem.N // 8):
            self.clock.tick()
            can_rise, can_fall = self.beta < self.high, self.beta > self.low
            is_free = can_rise & can_fall
            # A free point's row is needed in every round. But among few, most are free only once.
            stays = is_free if np.count_nonzero(is_free) > 2 * BATCH else is_free & was_free
            with blas.all_threads_for(problem.X.size):
                if not problem.kernel.explicit:
                    self.full.cache.keep(stays.nonzero()[0], self.clock.tick)
                gradient = problem.y - self.full.scores(self.beta, self.clock)
                top, bottom = gradient[can_rise].max(), gradient[can_fall].min()
                if top - bottom <= goal:
                    break
                free, is_last = self._choose(gradient, can_rise, can_fall, (top + bottom) / 2)
                block, places = self._block(gradient)
            tolerance = 0.0 if is_last else PROGRESS * (top - bottom)
            left = self._solve(block, free, tolerance)
            self.beta, was_free = self.beta.copy(), is_free
            self.beta[self.rows] = block.beta[places]
            if not left < math.inf:  # the hulls meet, or rounding has won
                failures, goal = failures + 1, self.goal
                if failures == MOST_FAILURES or not problem.is_soft:
                    break
            elif len(self.rows) == problem.N:
                break
            else:  # what rounding leaves in a working set, it will leave in the whole
                goal = max(self.goal, 1.2 * left) if left > tolerance else self.goal
        return np.abs(self.beta)

    def _choose(
        self, gradient: Array, can_rise: Array, can_fall: Array, b: float
    ) -> tuple[int, bool]:
        """Take the free points, and those at a bound that want to leave it or nearly do.

        Return about how many will be free, and whether to solve as if this round were the last.
        """
        N, last, is_free = self.problem.N, self.rows, can_rise & can_fall
        free = is_free.nonzero()[0]
        b = gradient[free].mean() if len(free) else b
        wish = np.where(can_rise, gradient - b, b - gradient)  # to leave a bound
        violators = int(np.count_nonzero(wish[~is_free] > 0))
        size = min(max(BATCH, min(violators, len(free) // 3)), LARGEST_WORKING_SET // 12)

        joiners_stayed = len(last) > 0 and len(free) > max(4 * BATCH, MOST * len(last))
        most_will_be_free = joiners_stayed and violators > MOST * (N - len(free))
        if self._takes_all(N if most_will_be_free else len(free) + min(violators, 2 * size)):
            self.rows = np.arange(N)
            return N if most_will_be_free else len(free), True

        is_last = violators <= size / 2 and len(last) > 0
        chosen = [
            _joiners((side & ~is_free).nonzero()[0], wish, size) for side in (can_rise, can_fall)
        ]
        if not is_last:  # points that have just left would often come straight back
            chosen.append(_greatest(last[~is_free[last]], -np.abs(wish), BATCH))
        self.rows = _union(free, *chosen)
        if len(self.rows) > (largest := self._largest()):
            # The free points take turns, and weight can move only between the two ends.
            half = max(BATCH, (largest - sum(map(len, chosen))) // 2)
            free = _union(_greatest(free, gradient, half), _greatest(free, -gradient, half))
            self.rows, is_last = _union(free, *chosen), False
        return len(free), is_last and len(free) <= MOST_PIVOTED

    def _takes_all(self, wanted: int) -> bool:
        """Whether to work on every point, in place of a working set of about this size."""
        return False

    def _largest(self) -> int:
        """Return how many points the working set has memory for."""
        if len(self.rows) <= MOST_PIVOTED:
            return LARGEST_WORKING_SET
        return min(LARGEST_WORKING_SET, math.isqrt(memory.free() // BYTES_A_PRODUCT))

    def _block(self, gradient: Array) -> tuple[Block, Indices]:
        """Return the dual on the working set, and where each of its points is in that."""
        K, slots, places = self._products()
        own = (values[self.rows] for values in (self.low, self.high, self.beta, gradient))
        state = np.zeros((5, K.shape[1]))  # any other column of K is held at β = 0
        state[:, places] = K[slots[places], places], *own
        return Block(K, slots, *state), places

    def _products(self) -> tuple[Array, Indices, Indices]:
        in_order = np.arange(len(self.rows))
        return self.full.block(self.rows), in_order, in_order

    def _solve(self, block: Block, free: int, tolerance: float) -> float:
        """Solve to this violation, or as well as pays if it is 0. Return what is left, or ∞."""
        left = block.newton(max(tolerance, self.goal) / 4, self.clock)
        return left if left <= max(tolerance, SORTED_OUT) else math.inf


class _CompiledRounds(_Rounds):
    """SMO needs no factorisation, so it wins where many points are free or Q_D is well conditioned.

    Once it has spent on a working set a share of what pivots would, they take over for good.
    """

    has_stalled = False

    def _takes_all(self, wanted: int) -> bool:
        N = self.problem.N
        pays = N <= ALL_AT_ONCE or wanted > (1 if wanted > LARGEST_BASIS else 2) * MUCH * N
        if self.problem.kernel.explicit:
            return pays and self.full.features.products is not None
        return pays and self.full.cache.keep_all(self.clock.tick)

    def _lies_in_cache(self) -> bool:
        """Whether to use a large working set's rows where they lie, and copy no block of them."""
        N, size = self.problem.N, len(self.rows)
        is_large = size == N or size > max(MUCH * N, MOST_PIVOTED)
        return (
            is_large
            and not self.problem.kernel.explicit
            and self.full.cache.keep(self.rows, self.clock.tick)
        )

    def _largest(self) -> int:
        return self.problem.N if self._lies_in_cache() else super()._largest()

    def _products(self) -> tuple[Array, Indices, Indices]:
        if self._lies_in_cache():
            cache = self.full.cache
            return cache.values, cache.slots.clip(0), cache.columns[self.rows]
        return super()._products()

    def _solve(self, block: Block, free: int, tolerance: float) -> float:
        size, finest = len(self.rows), max(VIOLATION, self.goal / 1000)
        if not self.has_stalled or free > LARGEST_BASIS:
            enough = max(tolerance, 0.8 * self.goal)
            if (left := self._smo(block, max(free, size // 4), enough, not tolerance)) <= enough:
                return left if tolerance else block.smo(finest, POLISH_TIME, self.clock)
            self.has_stalled = True
        lengths = np.sqrt(self.problem.lengths2)
        noise = 2 * EPSILON * float(np.abs(self.beta) @ lengths * np.median(lengths[self.rows]))
        least = finest if size == self.problem.N or not tolerance else self.goal / 4
        left = block.pivot(max(tolerance, noise, least), self.clock)
        return math.inf if noise > ACCEPTED else max(left, noise)

    def _smo(self, block: Block, free: int, enough: float, is_last: bool) -> float:
        """Give SMO a share of the time that pivots would take, and return the violation left."""
        all_pivots, clock = free * pivot_time(free, len(self.rows)), self.clock
        if is_last and len(self.rows) > MOST_PIVOTED:
            for rough in SORTED_OUT, SORTED_OUT**2:
                block.smo(rough, all_pivots / 40, clock)
                if len(block.free) > MOST_PIVOTED:
                    block.level(enough, clock)
        left = block.smo(enough, 2e-4 + 2 * factor_time(free) + all_pivots / 20, clock)
        if left > max(enough, SORTED_OUT):  # pivots would have to find the free points too
            left = block.smo(max(enough, SORTED_OUT), all_pivots / 3, clock)
        if left > enough and len(block.free) > LARGEST_BASIS:  # too many to pivot on
            left = block.smo(enough, 10 * all_pivots, clock)
        return left


def _joiners(side: Indices, wish: Array, size: int) -> Indices:
    """The worst violators are much alike, so an even sample of the others goes with them."""
    breaking = side[wish[side] > 0]
    sample = breaking[:: -(-2 * len(breaking) // size)] if len(breaking) > size else side[:0]
    return np.concatenate([sample, _greatest(side, wish, size - len(sample))])


def _union(*sets: Indices) -> Indices:
    return np.bincount(np.concatenate(sets)).nonzero()[0]


def _greatest(points: Indices, amounts: Array, most: int) -> Indices:
    return points[worst(amounts[points], -math.inf, most)]
