"""Solve any small QP. cvxopt guesses which constraints are tight, and KKT proves the answer."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from cvxopt import matrix, solvers
from scipy.linalg import lstsq

from dualsvm.arithmetic import Array, Number, array_like, is_exact, zeros_like
from dualsvm.core.textbook import QP
from dualsvm.core.tolerances import CANCELLATION, TIE
from dualsvm.errors import DualSvmError
from dualsvm.solvers.linear_algebra import echelon, solve_semidefinite
from dualsvm.text.messages import msg
from dualsvm.working.formulas import cleaned

OPTIONS = {"show_progress": False, "maxiters": 50, "abstol": 0.0, "reltol": TIE}
MOST_CORRECTIONS = 30
UNPROVED = msg(
    "The solver's answer for these points failed its check, so none is shown. That can happen "
    "when the features differ greatly in size, the classes almost touch, or $C$ is very large."
)


class Optimum(NamedTuple):
    u: Array
    value: Number
    is_held: Array  # whether each constraint of Au ≥ c has a positive multiplier


def solve_qp(qp: QP, model: Array, total: int = 0) -> Optimum:
    """Solve in the arithmetic of `model`. The QP's equality, if it has one, is eᵀu = total."""
    E = np.zeros((0, len(qp.p))) if qp.e is None else qp.e[None]
    parts = qp.Q, qp.p, np.vstack([qp.A, E]), np.r_[qp.c, [total] * len(E)]
    Q, p, A, c = (array_like(model, each) for each in parts)
    count = len(qp.c)
    odds, start = _guess(count, *(each.astype(float) for each in parts))
    is_tight, doubtful = np.r_[odds > 0, np.ones(len(E), bool)], list(np.argsort(-abs(odds)))
    for _ in range(MOST_CORRECTIONS):
        # Qu + p = Aᵀλ and Au = c, over the tight constraints.
        rows, multipliers = A[is_tight], zeros_like(A, len(A))
        system = np.block([[Q, -rows.T], [rows, 0 * rows[:, :1] * c[is_tight]]])
        near = np.r_[start[: len(p)], start[len(p) :][is_tight]]
        solution = _solve(system, np.r_[-p, c[is_tight]], near)
        if solution is None:
            if not doubtful:
                break
            is_tight[doubtful.pop()] ^= True
            continue
        u, multipliers[is_tight] = np.split(solution, [len(p)])
        room = cleaned(A @ u - c, abs(A) @ abs(u) + abs(c))
        faults = np.where(is_tight, multipliers, room)[:count]
        if faults.min() >= 0:
            return Optimum(u, u @ Q @ u / 2 + p @ u, multipliers[:count] > 0)
        is_tight[faults.argmin()] ^= True
    raise DualSvmError(UNPROVED)


def _guess(count: int, Q: Array, p: Array, A: Array, c: Array) -> tuple[Array, Array]:
    """Return the log-odds that each of the `count` inequalities is tight, and a rough (u, λ)."""
    given = Q, p, -A[:count], -c[:count], -A[count:], -c[count:]
    with suppress(ValueError, ArithmeticError), np.errstate(all="ignore"):  # cvxopt broke down
        found = solvers.qp(*map(matrix, given), options=OPTIONS)
        u, room, pull, balance = (np.ravel(found[name]) for name in "xszy")
        odds = np.log(pull / max(*pull, *abs(p)) / room * max(*room, *abs(c)))
        return odds, np.nan_to_num(np.r_[u, pull, balance], posinf=0, neginf=0)
    return np.zeros(count), np.zeros(len(p) + len(c))


def _solve(M: Array, right: Array, near: Array) -> Array | None:
    """Solve Mx = right, or return None.

    Of many solutions, floats take one `near` the guess. Fractions take the shortest, which is neat.
    """
    if is_exact(M):
        rows, pivots = echelon(np.column_stack([M, right]))
        R, r = rows[:, :-1], rows[:, -1]
        if len(M) in pivots:
            return None
        return r if len(R) == len(M) else solve_semidefinite(R @ R.T, r)[0] @ R
    scale = np.ones(len(M))
    for _ in range(5):  # bring the largest entry of each row and column near 1
        largest = abs(M * scale).max(axis=1) * scale
        scale /= np.sqrt(np.where(largest > 0, largest, 1))
    M, right, x = scale[:, None] * M * scale, scale * right, near / scale
    for _ in range(2):  # the second pass mends the rounding of the first
        x = x + lstsq(M, right - M @ x, CANCELLATION, lapack_driver="gelsy")[0]
    x = cleaned(x, abs(x).max())
    return x * scale if (abs(M @ x - right) <= TIE * (abs(M) @ abs(x) + abs(right))).all() else None
