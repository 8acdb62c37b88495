"""What each form of the SVM costs, by counting."""

from dataclasses import dataclass

from dualsvm.text.numbers import amount
from dualsvm.working.formulas import size_in_bytes

BYTES = 8  # a float64

PRESETS = {
    "Many points": (30_000, 2),
    "Many features": (1_000, 1_000_000),
    "The lecture's four points": (4, 2),
}


@dataclass(frozen=True)
class Cost:
    variables: float
    constraints: float
    memory: float  # bytes of the matrix that a solver is handed
    setup: float  # multiplications to form that matrix
    step: float  # multiplications in one step of a general QP solver


def primal_cost(N: float, dimension: float, soft: bool = False) -> Cost:
    """Its Q is diagonal, so the N × (d̃ + 1) constraint matrix A is all that it stores."""
    size = dimension + 1
    step = N * size**2 / 2 + size**3 / 6  # form AᵀDA, which is symmetric, and factor it
    return Cost(size + N * soft, N * (1 + soft), BYTES * N * size, 0, step)


def dual_cost(N: float, dimension: float, soft: bool = False) -> Cost:
    """Its Q_D is dense, and each of the N² entries is an inner product of length d̃."""
    return Cost(N, N * (1 + soft) + 1, BYTES * N**2, N**2 * dimension, N**3 / 6)


def suits(N: float, dimension: float) -> str:
    """Return the form with fewer unknowns in its linear equations: primal, dual or either."""
    return "either" if dimension + 1 == N else "primal" if dimension + 1 < N else "dual"


def comparison(N: int, dimension: int) -> list[tuple[str, ...]]:
    """Return each count for the hard margin: its name, the primal's and the dual's."""
    primal, dual = primal_cost(N, dimension), dual_cost(N, dimension)
    whole, half = size_in_bytes(dual.memory), size_in_bytes(dual.memory / 2)
    return [
        ("variables", f"d̃ + 1 = {amount(primal.variables)}", f"N = {amount(dual.variables)}"),
        ("constraints", f"N = {amount(primal.constraints)}", f"N + 1 = {amount(dual.constraints)}"),
        (
            "memory",
            f"N(d̃ + 1) numbers: {size_in_bytes(primal.memory)}",
            f"N² numbers: {whole}, or {half} for half",
        ),
        ("multiplications to set up", "none", f"N²d̃ = {amount(dual.setup)}"),
        (
            "multiplications in each solver step",
            *(f"about {amount(float(f'{form.step:.2g}'))}" for form in (primal, dual)),
        ),
    ]


def conclusions(N: int, dimension: int) -> list[str]:
    dual = dual_cost(N, dimension)
    choice = {
        "primal": "The primal suits this problem: it has fewer variables.",
        "dual": "The dual suits this problem: it has fewer variables.",
        "either": "Either form suits: they have equally many variables.",
    }
    sentences = [
        choice[suits(N, dimension)],
        f"d̃ still hides in Q_D. The dual's size does not depend on d̃, but each of Q_D's "
        f"{amount(N**2)} entries is a product of length {amount(dimension)}. "
        "Only a kernel removes that cost.",
    ]
    if dual.memory > 1e9:
        size = size_in_bytes(dual.memory)
        sentences.append(f"Q_D would take {size}, so the dual needs a solver that never stores it.")
    return sentences
