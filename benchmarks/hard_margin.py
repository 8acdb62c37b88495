"""The hard margin beside DAQP, cvxopt and libsvm: `python -m benchmarks.hard_margin`.

dualsvm's time is the whole call, with its input checks and certificate. A peer runs wherever it
needs no more than a few seconds. One that finds another w is marked, and is not counted as the
fastest. The run fails if no peer finds dualsvm's w.
"""

import sys
import tracemalloc
from collections.abc import Callable

import numpy as np

import dualsvm
from benchmarks import peers
from benchmarks.peers import Answer, best_time, heading, ms, row
from dualsvm.arithmetic import Array
from dualsvm.solvers.guess import compiled

Data = tuple[Array, Array]
TARGET_SHAPES = [(1_000_000, 2), (30_000, 20), (5_566, 200), (1_000, 5_000)]
AGREEMENT = 1e-2  # libsvm's default tolerance gives w to little better than this
PEERS: dict[str, tuple[Callable[[Array, Array], Answer], Callable[[int, int], bool]]] = {
    "DAQP": (peers.daqp_primal, lambda N, d: d <= 1000),
    "cvxopt primal": (peers.cvxopt_primal, lambda N, d: d <= 1000 and N <= 200_000),
    "cvxopt dual": (peers.cvxopt_dual, lambda N, d: N <= 2000),
    "libsvm": (peers.libsvm, lambda N, d: True),
}


def gaussian(N: int, d: int, push: float = 0.05) -> Data:
    """Gaussian points, labelled by a random hyperplane and pushed apart."""
    rng = np.random.default_rng([N, d])
    X, normal = rng.normal(size=(N, d)), rng.normal(size=d)
    normal /= np.linalg.norm(normal)
    y = np.sign(X @ normal)
    return X + push * np.outer(y, normal), y


def other_problems() -> dict[str, Data]:
    rng = np.random.default_rng(0)
    X, y = gaussian(30_000, 20)
    grid = rng.integers(0, 20, (100_000, 3)).astype(float)
    shapes = [(200_000, 6), (10_000, 50), (6_000, 120), (20_000, 100), (1_500, 700), (400, 10_000)]
    return {f"{N:,} × {d:,}": gaussian(N, d) for N, d in shapes} | {
        "30,000 × 20, sorted by class": (X[np.argsort(y)], np.sort(y)),
        "30,000 × 20, correlated columns": (X @ (np.eye(20) + 0.2 * rng.normal(size=(20, 20))), y),
        "30,000 × 20, thin margin": gaussian(30_000, 20, 1e-4),
        "200,000 × 2, thin margin": gaussian(200_000, 2, 1e-4),
        "100,000 × 3, grid with ties": (grid, np.where(grid[:, 0] + grid[:, 1] > 18, 1.0, -1.0)),
    }


def race(title: str, problems: dict[str, Data]) -> bool:
    """Print one table of times, and return whether the answers agreed."""
    heading(f"{title} (ms)", "Problem", "dualsvm", *PEERS, "× fastest", "× libsvm")
    agreed = True
    for name, (X, y) in problems.items():
        ours, solution = best_time(dualsvm.solve, X, y)
        times, wrong = {}, set()
        for peer, (solve, suits) in PEERS.items():
            if suits(*X.shape):
                times[peer], (w, _, _) = best_time(solve, X, y)
                if not np.linalg.norm(w - solution.w) * solution.margin <= AGREEMENT:
                    wrong.add(peer)
        right = times.keys() - wrong
        agreed &= bool(right)
        fastest = min(right or times, key=times.__getitem__)
        cells = [ms(times[p]) + " (other w)" * (p in wrong) if p in times else "" for p in PEERS]
        row(name, ms(ours), *cells, *(f"{times[p] / ours:,.1f}" for p in (fastest, "libsvm")))
    return agreed


def small_problems() -> bool:
    heading("Small problems (ms)", "Problem", "dualsvm", "cvxopt dual", "× cvxopt")
    agreed = True
    for N in (20, 200):
        X, y = gaussian(N, 2)
        ours, solution = best_time(dualsvm.solve, X, y)
        theirs, (w, _, _) = best_time(peers.cvxopt_dual, X, y)
        agreed &= bool(np.linalg.norm(w - solution.w) * solution.margin <= AGREEMENT)
        row(f"{N} × 2", ms(ours), ms(theirs), f"{theirs / ours:.2f}")
    return agreed


def growth() -> None:
    heading("Growth of the special solver", "Problem", "ms", "MB beyond the input")
    for N, d in [(3_000, 20), (30_000, 20), (300_000, 20), (100_000, 2), (1_000_000, 2)]:
        X, y = gaussian(N, d)
        seconds, _ = best_time(dualsvm.solve, X, y, "special")
        tracemalloc.start()
        dualsvm.solve(X, y, "special")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(f"{N:,} × {d}", ms(seconds), f"{peak / 1e6:.2f}")


def witness(X: Array, y: Array) -> Array:
    try:
        dualsvm.solve(X, y)
    except dualsvm.NotSeparable as error:
        return error.witness
    raise AssertionError("These points should not be separable.")


def inseparable() -> None:
    heading("Inseparable points (ms)", "Problem", "Separable", "Witness", "Ratio")
    for N, d in TARGET_SHAPES:
        X, y = gaussian(N, d)
        separable, _ = best_time(dualsvm.solve, X, y)
        if d < N:
            y[::7] *= -1
        else:  # any labels would be separable, so give one point both
            X[1], y[1] = X[0], -y[0]
        seconds, _ = best_time(witness, X, y)
        row(f"{N:,} × {d:,}", ms(separable), ms(seconds), f"{seconds / separable:.1f}")


def main() -> None:
    compiled.load()  # a program that solves often pays for this once
    agreed = race("Target shapes", {f"{N:,} × {d:,}": gaussian(N, d) for N, d in TARGET_SHAPES})
    agreed &= small_problems()
    growth()
    inseparable()
    agreed &= race("Other problems", other_problems())
    if not agreed:
        sys.exit("The answers disagree.")


if __name__ == "__main__":
    main()
