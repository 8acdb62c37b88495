"""This lecture's homework at full size: `python -m benchmarks.homework FILE [--repeats 128]`.

FILE is LIBSVM's `mnist.scale.bz2`, or any part of it that holds all its threes and sevens. Times
are processor time on one thread. The peer is scikit-learn-intelex at its defaults, if it is
installed, and with `--svc` also plain SVC. The run fails if an answer is not the known one.
"""

import argparse
import os
import resource
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import dualsvm
from benchmarks.kernels import libsvm_file
from benchmarks.peers import heading, row, svc
from dualsvm.arithmetic import Array

GRID = [0.1, 1, 10]
SUPPORT = [505, 547, 574]  # under degrees 2, 3 and 4
MARGINS = {0: 0.045282, 1: 0.020968, 2: 0.020646, 4: 0.009078, 5: 0.008984}  # by row of the grid


def timed(name: str, call: Callable[[], Any], unit: float | None = None) -> tuple[float, Any]:
    """Print a row. The system's share is mostly the first touch of fresh memory."""
    before, result, after = os.times(), call(), os.times()
    system = after.system - before.system
    seconds = after.user - before.user + system
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e6
    )
    row(
        name, f"{seconds:.1f}", f"{system:.1f}", f"{seconds / (unit or seconds):.1f}", f"{peak:.1f}"
    )
    return seconds, result


def intel(X: Array, y: Array) -> Any:
    import daal4py
    from sklearnex.svm import SVC

    daal4py.daalinit(1)
    return lambda: SVC(C=1, gamma=0.1).fit(X, y)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--repeats", type=int, default=128, help="of the validation")
    parser.add_argument("--svc", action="store_true", help="also time SVC, which takes minutes")
    given = parser.parse_args()
    X, digits = libsvm_file(given.file)
    X, y = X[np.isin(digits, (3, 7))], digits[np.isin(digits, (3, 7))] == 3

    def solve() -> dualsvm.Solution:
        return dualsvm.solve(X, y, kernel=dualsvm.RBF(0.1), C=1)

    def sweep(kernel: Any, **settings: Any) -> Callable[[], Any]:
        return lambda: dualsvm.sweep(X, y, kernel=kernel, progress=False, **settings)

    heading(
        f"{len(y):,} digits", "Task", "Seconds", "Of which the system", "Solves", "Peak GB so far"
    )
    first, _ = timed("RBF, gamma 0.1, C = 1: a first solve", solve)
    unit = min(first, timed("The same again", solve)[0])
    if find_spec("sklearnex"):
        timed("The same by Intel's", intel(X, y), unit)
    if given.svc:
        timed("The same by SVC", lambda: svc(X, y, C=1, gamma=0.1), unit)
    _, powers = timed(
        "Nine polynomials", sweep(dualsvm.Polynomial(), degree=[2, 3, 4], C=GRID), unit
    )
    _, cells = timed("Nine RBF cells", sweep(dualsvm.RBF(), gamma=GRID, C=GRID), unit)
    splits = {"hold_out": 200, "repeats": given.repeats}
    validation = sweep(dualsvm.RBF(), gamma=[0.01, 0.1, 1, 10, 100], C=1, **splits)
    _, wins = timed(f"{5 * given.repeats} validation solves", validation, unit)
    print(f"\n{wins.filter(['gamma', 'E_val', 'times_best']).to_string(index=False)}")

    margins = {n: round(cells.margin[n], 6) for n in MARGINS}
    if powers.support_vectors[powers.C == 1].tolist() != SUPPORT or margins != MARGINS:
        sys.exit("The answers are not the known ones.")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
