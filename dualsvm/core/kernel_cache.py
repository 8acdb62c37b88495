"""Rows of the kernel matrix, kept so that each is worked out once."""

from collections.abc import Iterator
from copy import copy

import numpy as np
from scipy.linalg.blas import daxpy

from dualsvm.arithmetic import Array, Indices
from dualsvm.core import memory
from dualsvm.core.kernels import ALL, Kernel, Linear, Rows, Tick

STEP = 32_000_000  # bytes that a cache takes without asking what is spare
SIDES = 256, 1024  # of a tile: it should fit the processor's cache, and be no narrower than x
DEAR_PRODUCTS = 32  # columns; with fewer, reading a product back takes as long as working it out
CALL_COST = 3000  # values that could be added up in the time of one call from Python


class KernelCache:
    """Rows are only ever added. Once memory is short, the others are worked out each time."""

    def __init__(self, kernel: Kernel, X: Array, is_shared: bool = False) -> None:
        """A cache that `is_shared` by several solves also keeps rows that each only passes by."""
        N = len(X)
        self.kernel, self.X = kernel, X
        self._work_out = kernel.blocks(X, X)
        self._products: KernelCache | None = None  # xᵀx′, which serves every gamma and degree
        self._side, self._step = int(np.clip(X.shape[1], *SIDES)), max(1, STEP // (8 * N))
        room = self._step  # rows
        if room < N:
            room += min(memory.spare(), memory.free() // 2) // (8 * N)
        self.values: Array = np.empty((min(N, room), N))  # only the rows in use take memory
        self.slots = np.full(N, -1)  # where each point's row is in `values`, or −1
        self.columns = np.arange(N)  # where each row of X is in a row of `values`, and in `slots`
        self._passing = N if is_shared else self._step // 2
        self._paid = self._step  # rows for which there is memory without asking

    def turn_to(self, kernel: Kernel) -> None:
        """Start again under a kernel of the same kind, keeping xᵀx′ too if that is worth it."""
        N, d = self.X.shape
        needed = 2 * 8 * N**2  # bytes, for both matrices
        if not self._products and d >= DEAR_PRODUCTS and needed <= max(STEP, memory.spare()):
            self._products = KernelCache(Linear(), kernel.moved(self.X))
        self.kernel, self.slots[:] = kernel, -1
        products = self._products.stored if self._products else None
        self._work_out = kernel.blocks(self.X, self.X, products)

    def take(self, rows: Indices, X: Array) -> "KernelCache":
        """Return the cache of X, which holds these rows. The two share all their values."""
        part = copy(self)
        part.X, part.columns = X, self.columns[rows]
        return part

    @property
    def count(self) -> int:
        return int(self.slots.max()) + 1

    def keep(self, points: Indices, tick: Tick = None) -> bool:
        """Keep the rows of these distinct points as far as there is room, and say if there was."""
        self._keep(self.columns[points], tick)
        return bool((self.slots[self.columns[points]] >= 0).all())

    def _keep(self, points: Indices, tick: Tick) -> None:
        count = self.count
        for batch in self._batches(
            points[self.slots[points] < 0][: len(self.values) - count], tick
        ):
            end = count + len(batch)
            if not self._has_room(end):
                return
            # Products are dear, and all of them cost only as much as half of the rows.
            if self._products and not (6 * end > len(self.slots) and self._products.keep_all(tick)):
                self._products.keep(batch, tick)
            self.values[count:end] = self._work_out(batch, ALL)
            self.slots[batch], count = np.arange(count, end), end

    def keep_all(self, tick: Tick = None) -> bool:
        """Keep every row, if there is room, and say whether there was."""
        N, count = len(self.slots), self.count
        lacking = (N - self._paid) * 8 * N
        if count == N or len(self.values) < N or (lacking > 0 and lacking > memory.spare()):
            return count == N
        if self._products:
            self._products.keep_all(tick)
        if 2 * count > N:
            self._keep(np.arange(N), tick)
            return self.count == N
        self.slots[:] = -1  # starting afresh lets half of the values be mirrored
        bands = [slice(top, min(N, top + self._side)) for top in range(0, N, self._side)]
        for done, rows in enumerate(bands):
            if not self._has_room(rows.stop):
                return False
            for columns in bands[:done]:
                self.values[rows, columns] = self.values[columns, rows].T
            for columns in bands[done:]:
                if tick:
                    tick()
                self.values[rows, columns] = self._work_out(rows, columns)
            self.slots[rows] = np.arange(rows.start, rows.stop)
        return True

    def _has_room(self, count: int) -> bool:
        """Whether this many rows fit. It asks a step at a time, since others take memory too."""
        if count > self._paid:
            rows = max(count - self._paid, self._step)
            self._paid += rows if rows * self.values[0].nbytes <= memory.spare() else 0
        return count <= min(self._paid, len(self.values))

    def stored(self, rows: Rows, columns: Rows) -> Array:
        """Return a new block, with rows and columns counted as in `slots`."""
        slots = self.slots[rows]
        if (slots < 0).all() or ((slots < 0).any() and isinstance(rows, slice)):
            return self._work_out(rows, columns)
        if isinstance(columns, slice):
            block = self.values[slots, columns]
        else:
            block = np.empty((len(slots), len(columns)))
            for slot, line in zip(slots.tolist(), block, strict=True):
                if slot >= 0:
                    self.values[slot].take(columns, out=line, mode="clip")
        if len(missing := (slots < 0).nonzero()[0]):
            block[missing] = self._work_out(np.asarray(rows)[missing], columns)
        return block

    def block(self, rows: Indices, columns: Indices) -> Array:
        return self.stored(self.columns[rows], self.columns[columns])

    def scores(self, points: Indices, beta: Array, tick: Tick = None) -> Array:
        """Return Σ βₘzₘᵀzₙ for every n, where m runs over these distinct points."""
        N, points = len(self.slots), self.columns[points]
        self._keep(points[self.slots[points] < 0][: max(0, self._passing - self.count)], tick)
        slots, scores, count = self.slots[points], np.zeros(N), self.count
        for batch in self._batches((slots < 0).nonzero()[0], tick):
            scores += beta[batch] @ self._work_out(points[batch], ALL)
        slots, beta = slots[slots >= 0], beta[slots >= 0]
        if len(slots) * (N + CALL_COST) > count * N:
            scores += np.bincount(slots, beta, count) @ self.values[:count]
        else:
            for slot, weight in zip(slots.tolist(), beta.tolist(), strict=True):
                scores = daxpy(self.values[slot], scores, N, weight)
        return scores[self.columns]

    def _batches(self, items: Indices, tick: Tick) -> Iterator[Indices]:
        size = self._side // 8
        for first in range(0, len(items), size):
            if tick:
                tick()
            yield items[first : first + size]
