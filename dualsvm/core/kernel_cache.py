"""Rows of the kernel matrix, kept so that each is worked out once."""

import numpy as np
from scipy.linalg.blas import daxpy

from dualsvm.arithmetic import Array, Indices
from dualsvm.caching import cached_property
from dualsvm.core.kernels import ALL, Kernel, Tick

CACHE_BYTES = 400_000_000
PASSING_BYTES = 16_000_000  # for rows that were only needed in passing, and may never be again
BATCH = 32  # rows; fewer would waste the matrix product, and more the processor's cache
SQUARE = 256  # the side of a block that is worked out once and mirrored
FEWEST_VALUES = 60_000  # below this, working rows out again costs less than keeping them
CALL_COST = 3000  # values that could be added up in the time of one call from Python


class KernelCache:
    """Rows are only ever added. Once the cache is full, the others are worked out each time."""

    def __init__(self, kernel: Kernel, X: Array, is_shared: bool = False) -> None:
        """A cache that `is_shared` by several solves keeps more of what each only passes by."""
        self.kernel, self.X = kernel, X
        self.block = kernel.blocks(X, X)
        self.capacity = min(len(X), CACHE_BYTES // (8 * len(X)))
        self.slots = np.full(len(X), -1)  # where each point's row is in `values`, or −1
        self.count = 0
        self._passing = (CACHE_BYTES * 3 // 4 if is_shared else PASSING_BYTES) // (8 * len(X))

    @cached_property
    def values(self) -> Array:
        return np.empty((self.capacity, len(self.X)))  # only the rows in use take memory

    @property
    def holds_all(self) -> bool:
        """Whether there is room for every row."""
        return self.capacity == len(self.X)

    def keep(self, points: Indices, tick: Tick = None) -> None:
        """Keep the rows of these distinct points, as far as there is room."""
        if not self.count and len(points) * len(self.X) < FEWEST_VALUES:
            return
        missing = points[self.slots[points] < 0][: self.capacity - self.count]
        for first in range(0, len(missing), BATCH):
            if tick:
                tick()
            batch = missing[first : first + BATCH]
            end = self.count + len(batch)
            self.values[self.count : end] = self.block(batch, ALL)
            self.slots[batch], self.count = np.arange(self.count, end), end

    def keep_all(self, tick: Tick = None) -> None:
        """Keep every row, for which there must be room."""
        N = len(self.X)
        if 3 * self.count > N:
            self.keep(np.arange(N), tick)
            return
        self.slots[:], self.count = -1, 0  # the clock may stop this half way
        parts = [slice(first, first + SQUARE) for first in range(0, N, SQUARE)]
        for done, rows in enumerate(parts):
            if tick:
                tick()
            self.values[rows, rows] = self.block(rows, rows)
            for columns in parts[:done]:
                self.values[rows, columns] = block = self.block(rows, columns)
                self.values[columns, rows] = block.T
        self.slots, self.count = np.arange(N), N

    def scores(self, points: Indices, beta: Array, tick: Tick = None) -> Array:
        """Return Σ βₘzₘᵀzₙ for every n, where m runs over these distinct points."""
        N = len(self.X)
        if not self.count and len(points) * N < FEWEST_VALUES:
            return beta @ self.block(points, ALL)
        self.keep(points[self.slots[points] < 0][: max(0, self._passing - self.count)], tick)
        slots, scores = self.slots[points], np.zeros(N)
        if not (kept := slots >= 0).all():
            others, weights = points[~kept], beta[~kept]
            for first in range(0, len(others), BATCH):
                if tick:
                    tick()
                batch = slice(first, first + BATCH)
                scores += weights[batch] @ self.block(others[batch], ALL)
            slots, beta = slots[kept], beta[kept]
        if len(slots) * (N + CALL_COST) > self.count * N:
            return scores + np.bincount(slots, beta, self.count) @ self.values[: self.count]
        for slot, weight in zip(slots.tolist(), beta.tolist(), strict=True):
            scores = daxpy(self.values[slot], scores, N, weight)
        return scores
