"""Each changed primal and its dual, as QPs made from the textbook's.

Z and y are as in `core/textbook.py`. C and rho hold each point's price of slack and required
margin. The primal is over u = (b, w, ξ), and the dual over u = α.
"""

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.textbook import QP, dual_qp, primal_qp


def hard(Z: Array, y: Array, C: Array, rho: Array) -> tuple[QP, QP]:
    """Minimise ½wᵀw subject to yₙ(wᵀzₙ + b) ≥ ρₙ. In the dual, Σ αₙ becomes Σ ρₙαₙ."""
    return primal_qp(Z, y)._replace(c=rho), dual_qp(Z @ Z.T, y)._replace(p=-rho)


def no_bias(Z: Array, y: Array, C: Array, rho: Array) -> tuple[QP, QP]:
    """Hold b at 0. The dual loses yᵀα = 0."""
    primal, dual = hard(Z, y, C, rho)
    return primal._replace(e=np.r_[1, 0 * Z[0]]), dual._replace(e=None)


def soft(Z: Array, y: Array, C: Array, rho: Array) -> tuple[QP, QP]:
    """Minimise ½wᵀw + Σ Cₙξₙ. The dual gains αₙ ≤ Cₙ."""
    primal, dual = primal_qp(Z, y, 1), dual_qp(Z @ Z.T, y, 1)
    return primal._replace(p=np.r_[0, 0 * Z[0], C]), dual._replace(c=np.r_[0 * C, -C])


def squared(Z: Array, y: Array, C: Array, rho: Array) -> tuple[QP, QP]:
    """Minimise ½wᵀw + C Σ ξₙ². In the dual, Q_D becomes Q_D + I/(2C)."""
    primal, dual = hard(Z, y, C, rho)
    Q = np.diag(np.r_[primal.Q.diagonal(), 2 * C])
    A = np.column_stack([primal.A, np.eye(len(y), dtype=int)])
    return QP(Q, 0 * Q[0], A, rho), dual._replace(Q=dual.Q + np.diag(1 / (2 * C)))


def ball(Z: Array, y: Array, C: Array, rho: Array) -> tuple[QP, QP]:
    """Minimise R² subject to ‖zₙ − c‖² ≤ R², which is a QP over u = (R² − cᵀc, c).

    The dual minimises ‖Σ αₙzₙ‖² − Σ αₙ‖zₙ‖², and its equality is Σ αₙ = 1.
    """
    ones, lengths2, first = y * y, (Z * Z).sum(axis=1), np.r_[1, 0 * Z[0]]
    primal = QP(np.diag(2 - 2 * first), first, np.column_stack([ones, 2 * Z]), lengths2)
    return primal, dual_qp(2 * Z @ Z.T, ones)._replace(p=-lengths2)
