"""The primal and the dual, each handed whole to cvxopt, a general QP solver."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from cvxopt import matrix, misc, solvers, spdiag, spmatrix

from dualsvm.arithmetic import Array
from dualsvm.core.problem import Problem
from dualsvm.errors import InputError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.spaces import FullProblem

MEMORY_LIMIT = 2e9  # bytes
OPTIONS = {"show_progress": False, "maxiters": 40}  # it needs under 25, or has no solution


@dataclass(frozen=True, eq=False)
class RawAnswer:
    """What cvxopt returns: α, each point's yₙ(wᵀzₙ + b) − 1, and its own verdict."""

    alpha: Array
    excess: Array
    status: str


def memory_needed(method: str, N: int, dimension: float, soft: bool) -> float:
    """Estimate the bytes that cvxopt holds at its peak."""
    if method == "dual":
        return 8 * 4 * N**2
    variables = dimension + 1 + (N if soft else 0)
    return 8 * 4 * variables * (variables + (0 if soft else N))


def require_room(method: str, problem: Problem) -> None:
    if method == "primal" and not problem.kernel.explicit:
        raise InputError(
            "The primal needs explicit features, and a kernel never forms z. "
            'Use method="dual" or "special", or the explicit dualsvm.Transform.'
        )
    needed = memory_needed(method, problem.N, problem.dimension, problem.is_soft)
    if needed > MEMORY_LIMIT:
        raise InputError(
            f"The {method} QP for {problem.N:,} points would need about {needed / 1e9:,.1f} GB of "
            f'memory, above the limit of {MEMORY_LIMIT / 1e9:g} GB. Use method="special".'
        )


def _cvxopt(P: Any, p: Any, G: Any, h: Any, A: Any, clock: Clock | None) -> Any:
    """Call cvxopt with its default linear solver, looking at the clock once an iteration."""
    factor = misc.kkt_chol2(G, {"l": h.size[0], "q": [], "s": []}, A)

    def timed(scaling: Any) -> Any:
        if clock:
            clock.tick()
        return factor(scaling, P)

    b = matrix(0.0, (A.size[0], 1))
    return solvers.qp(P, p, G, h, A, b, kktsolver=timed, options=OPTIONS)


def primal_qp(Z: Array, y: Array, C: float, clock: Clock | None = None) -> RawAnswer:
    """Minimise ½wᵀw + C Σ ξₙ over u = (b, w, ξ). The constraints' multipliers are α."""
    N, size = len(y), Z.shape[1] + 1
    A = -y[:, None] * np.column_stack([np.ones(N), Z])
    diagonal, p, h = np.r_[0.0, np.ones(size - 1)], np.zeros(size), -np.ones(N)
    if np.inf == C:
        P, G = matrix(np.diag(diagonal)), matrix(A)
    else:
        P = spdiag(matrix(np.r_[diagonal, np.zeros(N)]))
        rows, columns = np.indices(A.shape).reshape(2, -1)
        rows = np.r_[rows, np.arange(2 * N)]
        columns = np.r_[columns, size + np.arange(2 * N) % N]
        G = spmatrix(np.r_[A.ravel(), -np.ones(2 * N)], rows, columns)
        p, h = np.r_[p, np.full(N, C)], np.r_[h, np.zeros(N)]
    result = _cvxopt(P, matrix(p), G, matrix(h), spmatrix([], [], [], (0, len(p))), clock)
    u = np.ravel(result["x"])[:size]
    return RawAnswer(np.ravel(result["z"])[:N], -(A @ u) - 1, result["status"])


def dual_qp(K: Array, y: Array, C: float, clock: Clock | None = None) -> RawAnswer:
    """Minimise ½αᵀQ_Dα − 1ᵀα subject to yᵀα = 0 and 0 ≤ α ≤ C."""
    N, sides = len(y), 1 if np.inf == C else 2
    Q = K * y * y[:, None]
    rows = np.arange(sides * N)
    G = spmatrix(np.where(rows < N, -1.0, 1.0), rows, rows % N)
    h = matrix(np.where(rows < N, 0.0, C))
    result = _cvxopt(matrix(Q), matrix(-1.0, (N, 1)), G, h, matrix(y[None]), clock)
    alpha = np.ravel(result["x"])
    return RawAnswer(alpha, Q @ alpha + y * result["y"][0] - 1, result["status"])


def guess_alpha(full: FullProblem, method: str, clock: Clock) -> Array:
    """Solve one form with cvxopt, and round its α to a guess at the support vectors."""
    problem = full.problem
    y, cap = problem.y, problem.cap
    # Scaling z by one factor keeps the problem the same, and cvxopt's tolerances are absolute.
    if method == "primal":
        Z = full.features.Z
        scale = float(full.features.lengths2.mean()) / 16 or 1.0
        data = Z / np.sqrt(scale)
    else:
        X = full.features.Z if problem.is_linear else problem.X
        K = problem.kernel.gram(X, X)
        scale = float(K.diagonal().mean()) / 16 or 1.0
        data = K / scale
    form = primal_qp if method == "primal" else dual_qp
    try:
        raw = form(data, y, cap * scale, clock)
    except (ValueError, ArithmeticError):  # how cvxopt reports that it broke down
        return np.zeros(problem.N)
    if not (np.isfinite(raw.alpha).all() and raw.alpha.max() > 0):
        return np.zeros(problem.N)
    if raw.status != "optimal" and not problem.is_soft:
        return np.zeros(problem.N)
    alpha = np.clip(np.minimum(raw.alpha, 2 * cap * scale) / scale, 0, cap)
    # An interior point leaves both α and the excess above 0. The smaller of them is the true 0.
    size = alpha.max()
    return np.where(
        alpha / size < raw.excess, 0, np.where((cap - alpha) / size < -raw.excess, cap, alpha)
    )
