"""What the benchmarks share: the other solvers, a stopwatch and Markdown tables.

Each linear peer takes (X, y) and returns (w, b, α).
"""

import math
import time
import warnings
from collections.abc import Callable
from typing import Any

import daqp
import numpy as np
from cvxopt import matrix, solvers, spmatrix
from sklearn.svm import SVC

from dualsvm.arithmetic import Array

Answer = tuple[Array, float, Array]
QUIET = {"show_progress": False}


def daqp_primal(X: Array, y: Array) -> Answer:
    N, d = X.shape
    A = np.empty((N, d + 1))
    A[:, 0] = y
    np.multiply(X, y[:, None], out=A[:, 1:])
    H = np.diag(np.r_[1e-4, np.ones(d)])  # a trace of cost on b spares DAQP its proximal loop
    u, _, _, info = daqp.solve(H, np.zeros(d + 1), A, np.full(N, 1e30), np.ones(N))
    return u[1:], u[0], np.abs(info["lam"])


def cvxopt_primal(X: Array, y: Array) -> Answer:
    N, d = X.shape
    P, G = np.diag(np.r_[0.0, np.ones(d)]), -y[:, None] * np.column_stack([np.ones(N), X])
    parts = matrix(P), matrix(0.0, (d + 1, 1)), matrix(G), matrix(-1.0, (N, 1))
    result = solvers.qp(*parts, options=QUIET)
    u = np.ravel(result["x"])
    return u[1:], u[0], np.ravel(result["z"])


def cvxopt_dual(X: Array, y: Array) -> Answer:
    N, signed = len(y), X * y[:, None]
    bounds = spmatrix(-1.0, range(N), range(N)), matrix(0.0, (N, 1))
    balance = matrix(y[None].astype(float)), matrix(0.0)
    Q = matrix(signed @ signed.T)
    result = solvers.qp(Q, matrix(-1.0, (N, 1)), *bounds, *balance, options=QUIET)
    alpha = np.ravel(result["x"])
    return alpha @ signed, result["y"][0], alpha


def libsvm(X: Array, y: Array, max_iter: int = 10_000_000) -> Answer:
    model = svc(X, y, kernel="linear", C=1e10, max_iter=max_iter)
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return model.coef_[0], model.intercept_[0], alpha


def svc(X: Array, y: Array, **settings: Any) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a fit that stops early shows as a disagreement
        return SVC(cache_size=1000, **settings).fit(X, y)


def best_time(call: Callable[..., Any], *arguments: Any, **settings: Any) -> tuple[float, Any]:
    """Return the least time in seconds over the runs that fit in a second or so, and the result."""
    time.sleep(0.15)  # lets the last solver's BLAS threads stop spinning
    times: list[float] = []
    while sum(times) < 0.4 or (len(times) < 5 and sum(times) < 1.5):
        started = time.perf_counter()
        result = call(*arguments, **settings)
        times.append(time.perf_counter() - started)
    return min(times), result


def ms(seconds: float) -> str:
    digits = max(0, 2 - math.floor(math.log10(1000 * seconds)))
    return f"{1000 * seconds:,.{digits}f}"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
