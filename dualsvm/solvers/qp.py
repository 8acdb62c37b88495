"""The textbook's primal and dual, each handed whole to cvxopt, a general QP solver."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from cvxopt import matrix, misc, solvers, spmatrix

from dualsvm.arithmetic import Array
from dualsvm.core import textbook
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import NEARLY_OPTIMAL
from dualsvm.errors import InputError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.spaces import FullProblem
from dualsvm.text.messages import msg

MEMORY_LIMIT = 2e9  # bytes
OPTIONS = {"show_progress": False, "maxiters": 40}  # it needs under 25, or has no solution


@dataclass(frozen=True, eq=False)
class RawAnswer:
    """What cvxopt's answer to one form gives, before any finishing."""

    alpha: Array
    b: float
    scores: Array  # wᵀzₙ + b
    residuals: textbook.Residuals
    status: str  # cvxopt's own verdict


def solve_primal(Z: Array, y: Array, C: float, clock: Clock | None = None) -> RawAnswer:
    """Find (b, w). The multipliers of the first N constraints are α."""
    result = _cvxopt(textbook.primal_qp(Z, y, C), clock)
    u, alpha = np.ravel(result["x"]), np.ravel(result["z"])[: len(y)]
    b, w = u[0], u[1 : 1 + Z.shape[1]]
    scores, w_error = Z @ w + b, w - textbook.w_from_alpha(Z, y, alpha)
    residuals = textbook.kkt_residuals(y, alpha, scores, C, w_error)
    return RawAnswer(alpha, b, scores, residuals, result["status"])


def solve_dual(K: Array, y: Array, C: float, clock: Clock | None = None) -> RawAnswer:
    """Find α, and from it b."""
    result = _cvxopt(textbook.dual_qp(K, y, C), clock)
    alpha = np.ravel(result["x"])
    b = textbook.b_from_alpha(K, y, alpha, C)
    scores = K @ (alpha * y) + b
    residuals = textbook.kkt_residuals(y, alpha, scores, C)
    return RawAnswer(alpha, b, scores, residuals, result["status"])


def _cvxopt(qp: textbook.QP, clock: Clock | None) -> Any:
    """Solve a QP, looking at the clock once an iteration. cvxopt wants Gu ≤ h, and Eu = 0."""
    Q, p, G, h = _matrix(qp.Q), matrix(1.0 * qp.p), -_matrix(qp.A), matrix(-1.0 * qp.c)
    E = spmatrix([], [], [], (0, len(p))) if qp.e is None else matrix(1.0 * qp.e[None])
    del qp  # its dense A may be the largest array here
    factor = misc.kkt_chol2(G, {"l": len(h), "q": [], "s": []}, E)  # the default linear solver

    def timed(scaling: Any) -> Any:
        if clock:
            clock.tick()
        return factor(scaling, Q)

    return solvers.qp(Q, p, G, h, E, matrix(0.0, (E.size[0], 1)), kktsolver=timed, options=OPTIONS)


def _matrix(values: Array) -> Any:
    """Convert for cvxopt, whose steps are much cheaper if it is told of zeros."""
    if 3 * np.count_nonzero(values) > values.size:
        return matrix(values.astype(float, copy=False))
    rows, columns = values.nonzero()
    return spmatrix(values[rows, columns].astype(float), rows, columns, values.shape)


def memory_needed(method: str, N: int, dimension: float, soft: bool) -> float:
    """Estimate the bytes that a form holds at its peak."""
    if method == "dual":
        return 8 * 4 * N**2
    variables = dimension + 1 + (N if soft else 0)
    return 8 * 4 * variables * (variables + (0 if soft else N))


def require_room(method: str, problem: Problem) -> None:
    if method == "primal" and not problem.kernel.explicit:
        raise InputError(
            msg(
                "The primal needs explicit features, and a kernel never forms them. "
                'Use method="dual" or "special", or the explicit dualsvm.Transform.'
            )
        )
    needed = memory_needed(method, problem.N, problem.span, problem.is_soft)
    if needed > MEMORY_LIMIT:
        raise InputError(
            msg(
                'With %(points)s points, method="%(method)s" would need about %(needed)s GB of '
                'memory, above the limit of %(limit)s GB. Use method="special".',
                method=method,
                points=problem.N,
                needed=format(needed / 1e9, ",.1f"),
                limit=format(MEMORY_LIMIT / 1e9, "g"),
            )
        )


def guess_alpha(full: FullProblem, method: str, clock: Clock) -> Array | None:
    """Round cvxopt's α to a guess at the support vectors. Return None if it is far from optimal."""
    problem = full.problem
    y, C = problem.y, problem.C
    # Scaling z by one factor keeps the problem the same, and cvxopt's tolerances are absolute.
    if method == "primal":
        scale = float(full.features.lengths2.mean()) / 16 or 1.0
        data = full.features.Z / np.sqrt(scale)
    else:
        X = full.features.Z if problem.is_linear else problem.X
        data = problem.kernel.gram(X, X)
        scale = float(data.diagonal().mean()) / 16 or 1.0
        data = data / scale
    solve_form = solve_primal if method == "primal" else solve_dual
    try:
        with np.errstate(all="ignore"):
            raw = solve_form(data, y, C * scale, clock)
    except (ValueError, ArithmeticError):  # how cvxopt reports that it broke down
        return None
    if not _is_nearly_optimal(raw):
        return None
    alpha = np.clip(np.minimum(raw.alpha, 2 * C * scale) / scale, 0, C)
    # An interior point leaves both α and the excess above 0. The smaller of them is the true 0.
    size, excess = alpha.max(), y * raw.scores - 1
    return np.where(alpha / size < excess, 0, np.where((C - alpha) / size < -excess, C, alpha))


def _is_nearly_optimal(raw: RawAnswer) -> bool:
    """Judge by KKT, and not by cvxopt's status. Three of the residuals grow with α."""
    primal_feasible, *others = (residual.max() for residual in raw.residuals)
    total = raw.alpha.sum()
    small = primal_feasible < NEARLY_OPTIMAL and np.max(others) < NEARLY_OPTIMAL * total
    return bool(small and np.isfinite(total))
