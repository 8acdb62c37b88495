"""The soft margin beside scikit-learn's SVC: `python -m benchmarks.soft_margin`.

SVC is timed at its default tolerance, and at the 1e-7 that dualsvm proves. The last column is the
largest difference in wᵀz + b from the second fit. The run fails if SVC's α ever gives a higher
lower bound than dualsvm's optimum, or, once converged, a clearly lower one.
"""

import sys
from itertools import product

import numpy as np
from sklearn.preprocessing import scale

import dualsvm
from benchmarks.peers import best_time, heading, ms, row, svc
from dualsvm.arithmetic import Array
from dualsvm.solvers.guess import compiled

MOST_ITERATIONS = 500_000  # stops a fit that would take minutes; its time is then marked >
AGREEMENT = 1e-4  # in the dual value; libsvm keeps kernel values in float32


def noisy(N: int, d: int, curved: bool) -> tuple[Array, Array]:
    rng = np.random.default_rng([N, d])
    X = rng.normal(size=(N, d))
    signal = X[:, 0] + X[:, 1] * (2 * X[:, 0] if curved else 1)
    return X, np.sign(signal + rng.normal(size=N) / 2)


def survey(N: int, one_hot: bool) -> tuple[Array, Array]:
    """Standardised answers from 1 to 5, whose ties only the last digits part."""
    rng = np.random.default_rng(0)
    X = rng.integers(1, 6, (N, 6))
    y = np.sign(X[:, :3].sum(axis=1) + rng.normal(0, 1.5, N) - 9)
    return scale((X[:, :, None] == np.arange(1, 6)).reshape(N, -1) if one_hot else X), y


def compare(X: Array, y: Array, kernel: dualsvm.RBF | None, C: float) -> bool:
    N, d = X.shape
    settings = {"kernel": "rbf", "gamma": kernel.gamma} if kernel else {"kernel": "linear"}
    ours, solution = best_time(dualsvm.solve, X, y, kernel=kernel, C=C)
    settings |= {"C": C, "max_iter": MOST_ITERATIONS}
    times, ratios, stopped = [], [], ""
    for tol in (1e-3, 1e-7):
        if not stopped:  # a finer tolerance would only stop at the same place
            seconds, model = best_time(svc, X, y, tol=tol, **settings)
        stopped = "> " * bool(model.fit_status_)
        times.append(stopped + ms(seconds))
        ratios.append(f"{stopped}{seconds / ours:,.1f}")
    difference = np.abs(solution.decision_function(X[:500]) - model.decision_function(X[:500]))
    row(f"{N:,} × {d}", f"{C:g}", ms(ours), *times, *ratios, f"{difference.max():.0e}")

    beta = model.dual_coef_[0]
    scores = model.decision_function(model.support_vectors_) - model.intercept_[0]
    shortfall = 1 - (np.abs(beta).sum() - beta @ scores / 2) / solution.dual_value
    return bool(shortfall > -1e-9 and (stopped or shortfall < AGREEMENT))


def main() -> None:
    compiled.load()  # a program that solves often pays for this once
    agreed = True
    titles = "Problem", "C", "dualsvm", "SVC, tol 1e-3", "SVC, tol 1e-7", "× 1e-3", "× 1e-7"
    for name, curved in ("Linear", False), ("RBF, gamma = 1/d", True):
        heading(f"{name} (ms)", *titles, "Difference")
        for N, d, C in product((200, 2_000, 20_000), (2, 10), (0.1, 1, 100)):
            agreed &= compare(*noisy(N, d, curved), dualsvm.RBF(1 / d) if curved else None, C)
    heading("A survey, linear, as numbers and one-hot (ms)", *titles, "Difference")
    for N, one_hot, C in product((1_000, 2_000, 4_000), (False, True), (0.01, 1)):
        agreed &= compare(*survey(N, one_hot), None, C)
    if not agreed:
        sys.exit("The answers disagree.")


if __name__ == "__main__":
    main()
