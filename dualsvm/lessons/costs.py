"""What each form of the SVM costs, by counting."""

from dataclasses import dataclass

BYTES = 8  # a float64


@dataclass(frozen=True)
class Cost:
    variables: float
    constraints: float
    memory: float  # bytes of the matrix that a solver is handed
    setup: float  # multiplications to form that matrix


def primal_cost(N: float, dimension: float, soft: bool = False) -> Cost:
    """Its Q is diagonal, so the N × (d̃ + 1) constraint matrix A is all that it stores.

    Each ξₙ stands in one row of A alone, so a solver removes it at next to no cost.
    """
    size = dimension + 1
    return Cost(size + N * soft, N * (1 + soft), BYTES * N * size, 0)


def dual_cost(N: float, dimension: float, soft: bool = False) -> Cost:
    """Its Q_D is dense, and each of the N² entries is an inner product of length d̃."""
    return Cost(N, N * (1 + soft) + 1, BYTES * N**2, N**2 * dimension)
