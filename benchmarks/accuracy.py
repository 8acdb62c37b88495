"""Count right answers on small awkward problems: `python -m benchmarks.accuracy`.

The truth is the tests' exact brute force. An answer is right if w and b are right to 1e-6 and its
support vectors are. A peer's support vectors are its α above 1e-6 of the largest; where α is not
unique, any set of candidates passes. The run fails unless dualsvm gets every one.
"""

import contextlib
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import dualsvm
from benchmarks import peers
from benchmarks.peers import Answer, heading, row
from dualsvm.arithmetic import Array
from tests.truth import DISTORTIONS, brute_force, grid_problem

PROBLEMS = 100  # of each distortion
TOLERANCE = 1e-6


def ours(method: str, X: Array, y: Array) -> Answer:
    solution = dualsvm.solve(X, y, method)
    assert solution.w is not None
    return solution.w, solution.b, (solution.alpha > 0).astype(float)  # it needs no threshold


SOLVERS: dict[str, Callable[[Array, Array], Answer]] = {
    **{f"dualsvm {method}": partial(ours, method) for method in ("primal", "dual", "special")},
    "cvxopt dual": peers.cvxopt_dual,
    "scikit-learn": partial(peers.libsvm, max_iter=100_000),
}


def is_right(answer: Answer, truth: dict[str, Any]) -> bool:
    w, b, alpha = answer
    true_w, true_b = np.array(truth["w"], dtype=float), float(truth["b"])
    support = set(np.flatnonzero(alpha > TOLERANCE * alpha.max()))
    return bool(
        np.abs(w - true_w).max() <= TOLERANCE * np.abs(true_w).max()
        and abs(b - true_b) <= TOLERANCE * max(1, abs(true_b))
        and support <= set(truth["candidates"])
        and (not truth["unique"] or support == set(np.flatnonzero(truth["alpha"])))
    )


def main() -> None:
    heading(f"Right answers in {PROBLEMS} separable sets of 3 to 9 grid points", "Points", *SOLVERS)
    totals = np.zeros(len(SOLVERS), dtype=int)
    for name, distort in DISTORTIONS.items():
        rng, right, count = np.random.default_rng(0), np.zeros_like(totals), 0
        while count < PROBLEMS:
            X, y = grid_problem(rng)
            X = distort(X, rng).astype(float)
            truth = brute_force(X, y)
            if truth is None:
                continue
            count += 1
            for column, solve in enumerate(SOLVERS.values()):
                with contextlib.suppress(ValueError, ArithmeticError):  # a solver broke down
                    right[column] += is_right(solve(X, y.astype(float)), truth)
        row(name, *right)
        totals += right
    row(f"all {PROBLEMS * len(DISTORTIONS)}", *totals)
    if totals[:3].min() < PROBLEMS * len(DISTORTIONS):
        sys.exit("dualsvm missed an answer.")


if __name__ == "__main__":
    main()
