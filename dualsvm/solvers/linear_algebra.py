"""The few matrix operations that differ between floats and rationals."""

import numpy as np
from flint import fmpq, fmpq_mat
from gmpy2 import mpfr, mpq

from dualsvm.arithmetic import Array, is_exact, zeros_like
from dualsvm.core.tolerances import CANCELLATION, INCONSISTENT


def echelon(A: Array) -> tuple[Array, list[int]]:
    """Return the non-zero rows of a rational matrix's reduced echelon form, and its pivots."""
    entries = [fmpq(int(entry.numerator), int(entry.denominator)) for entry in A.flat]
    reduced, rank = fmpq_mat(*A.shape, entries).rref()
    rows = np.empty(rank * A.shape[1], dtype=object)
    rows[:] = [mpq(int(entry.p), int(entry.q)) for entry in reduced.entries()[: len(rows)]]
    rows = rows.reshape(rank, A.shape[1])
    return rows, [next(k for k, entry in enumerate(row) if entry) for row in rows.tolist()]


def shorten(values: Array, bits: int) -> Array:
    """Round rationals to this many significant bits."""
    return np.array([mpq(mpfr(value, bits)) for value in values], dtype=object)


def row_basis(A: Array) -> Array:
    """Return independent rows that span the rows of A. In floats they are orthonormal."""
    if is_exact(A):
        return echelon(A)[0]
    sizes = np.abs(A).max(axis=1, initial=0)
    _, singular, rows = np.linalg.svd(A[sizes > 0] / sizes[sizes > 0, None], full_matrices=False)
    return rows[singular > CANCELLATION * singular.max(initial=0)]


def solve_semidefinite(H: Array, g: Array) -> tuple[Array, bool]:
    """Return (x, True) with Hx = g, or, if there is none, (x, False) with Hx = 0 and gᵀx > 0.

    In floats, H's eigenvalues are taken to be at most about 1.
    """
    if not is_exact(H):
        values, vectors = np.linalg.eigh(H)
        flat, parts = values <= CANCELLATION, g @ vectors
        if np.linalg.norm(parts[flat]) > INCONSISTENT * np.linalg.norm(g):
            return vectors[:, flat] @ parts[flat], False
        return vectors[:, ~flat] @ (parts[~flat] / values[~flat]), True
    size = len(g)
    rows, pivots = echelon(np.column_stack([H, g]))
    x = zeros_like(H, size)
    if size not in pivots:
        x[pivots] = rows[:, size]
        return x, True
    others = [column for column in range(size) if column not in pivots]
    null = np.identity(size, dtype=object)[:, others]
    null[pivots[:-1]] = -rows[:-1, others]
    return x + null @ (g @ null), False
