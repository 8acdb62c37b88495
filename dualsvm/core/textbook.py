"""The SVM as the lecture writes it: the two QPs, the way back to (b, w), and KKT.

    N        the number of points, indexed by n
    Z        (N, d̃)  row n is zₙ = Φ(xₙ), the features of point n
    y        (N,)    the labels, each +1 or −1
    K        (N, N)  the products zₙᵀzₘ: `Z @ Z.T`, or a kernel's values
    b, w             the hyperplane wᵀz + b = 0
    scores   (N,)    wᵀzₙ + b
    alpha    (N,)    αₙ, the Lagrange multiplier of point n's constraint
    C                the price of slack ξₙ under a soft margin; ∞ is the hard margin

Arrays may hold floats or fractions. `solvers/qp.py` hands these QPs to cvxopt.
"""

from math import inf
from typing import NamedTuple

import numpy as np


class QP(NamedTuple):
    """Minimise ½uᵀQu + pᵀu subject to Au ≥ c, and to eᵀu = 0 if there is an e."""

    Q: np.ndarray
    p: np.ndarray
    A: np.ndarray
    c: np.ndarray
    e: np.ndarray | None = None


def primal_qp(Z: np.ndarray, y: np.ndarray, C: float = inf) -> QP:
    """Minimise ½wᵀw subject to yₙ(wᵀzₙ + b) ≥ 1, over u = (b, w).

    A soft margin minimises ½wᵀw + C Σ ξₙ subject to yₙ(wᵀzₙ + b) + ξₙ ≥ 1 and ξₙ ≥ 0,
    over u = (b, w, ξ).
    """
    N, d = Z.shape
    ones = np.ones(N, dtype=int)
    Q = np.diag([0] + [1] * d)  # b is not in the objective
    p = np.zeros(1 + d, dtype=int)
    A = y[:, None] * np.column_stack([ones, Z])  # row n is yₙ(1, zₙ)
    if inf == C:
        return QP(Q, p, A, c=ones)
    slack = np.eye(N, dtype=int)
    A = np.block([[A, slack], [0 * A, slack]])
    return QP(np.pad(Q, (0, N)), np.r_[p, C * ones], A, c=np.r_[ones, 0 * ones])


def dual_matrix(K: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Q_D, whose entries are qₙₘ = yₙyₘzₙᵀzₘ."""
    return y[:, None] * K * y


def dual_qp(K: np.ndarray, y: np.ndarray, C: float = inf) -> QP:
    """Minimise ½αᵀQ_Dα − 1ᵀα subject to yᵀα = 0 and αₙ ≥ 0, over u = α.

    A soft margin only adds αₙ ≤ C. The minimum is the negative of the primal's.
    """
    ones = np.ones(len(y), dtype=int)
    A, c = np.diag(ones), 0 * ones
    if inf > C:
        A, c = np.vstack([A, -A]), np.r_[c, -C * ones]
    return QP(dual_matrix(K, y), -ones, A, c, e=y)


def w_from_alpha(Z: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """w = Σ αₙyₙzₙ."""
    return (alpha * y) @ Z


def b_from_alpha(K: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float = inf) -> float:
    """b = yₛ − wᵀzₛ for a free support vector s: one with 0 < αₛ < C."""
    s = np.argmax(np.minimum(alpha, C - alpha))  # the one that rounding can least mistake
    return y[s] - (alpha * y) @ K[:, s]


class Residuals(NamedTuple):
    """How far each KKT condition is from holding. Every entry is 0 at the optimum."""

    primal_feasible: np.ndarray  # yₙ(wᵀzₙ + b) ≥ 1 − ξₙ
    dual_feasible: np.ndarray  # 0 ≤ αₙ ≤ C
    dual_inner_optimal: np.ndarray  # Σ yₙαₙ = 0, then w = Σ αₙyₙzₙ by coordinate
    primal_inner_optimal: np.ndarray  # αₙ(1 − ξₙ − yₙ(wᵀzₙ + b)) = 0 and (C − αₙ)ξₙ = 0


def kkt_residuals(
    y: np.ndarray,
    alpha: np.ndarray,
    scores: np.ndarray,
    C: float = inf,
    w_error: np.ndarray | tuple[()] = (),
) -> Residuals:
    """Measure the four conditions. `w_error` is w − Σ αₙyₙzₙ, where w did not come from α."""
    bracket = 1 - y * scores  # what αₙ multiplies in the Lagrangian
    unpaid = 0 * alpha
    if inf > C:
        slack = np.maximum(bracket, 0)
        bracket, unpaid = bracket - slack, (C - alpha) * slack
    return Residuals(
        primal_feasible=np.maximum(bracket, 0),
        dual_feasible=np.maximum(np.maximum(-alpha, alpha - C), 0),
        dual_inner_optimal=np.abs(np.r_[y @ alpha, w_error]),
        primal_inner_optimal=np.abs(alpha * bracket) + np.abs(unpaid),
    )
