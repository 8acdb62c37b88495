"""Independent truth: published cases, and a brute-force solver that shares no code with dualsvm."""

import json
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np

WORKED = json.loads((Path(__file__).parent / "worked.json").read_text())
LECTURE = [[0, 0], [2, 2], [2, 0], [3, 0]], [-1, -1, 1, 1]

DISTORTIONS = {
    "as drawn": lambda X, rng: X,
    "tenths": lambda X, rng: X / 10,
    "large": lambda X, rng: X * 10**4,
    "small": lambda X, rng: X / 10**4,
    "moved": lambda X, rng: X + rng.integers(-(10**8), 10**8, X.shape[1]),
    "moved tenths": lambda X, rng: (X + rng.integers(0, 10**9, X.shape[1])) / 10,
    "stretched": lambda X, rng: X * np.r_[1000, np.ones(X.shape[1] - 1, dtype=int)],
}


def grid_problem(rng, d=2):
    """3 to 9 points on a small grid, so that ties, repeats and collinear points are common."""
    while True:
        X = rng.integers(-2, 3, (rng.integers(3, 10), d))
        y = np.where(X @ rng.normal(size=d) > rng.normal(), 1, -1)
        if rng.random() < 0.15:
            y[0] *= -1
        if len(set(y)) == 2:
            return X, y


def noisy(N, d=2):
    rng = np.random.default_rng(N)
    X = rng.normal(size=(N, d))
    return X, np.where(X[:, 0] * X[:, 1] + X[:, 0] + rng.normal(size=N) / 2 > 0, 1, -1)


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def any_solution(rows):
    """Solve the augmented system by elimination in fractions; None if it is inconsistent."""
    rows, pivots = [list(map(Fraction, row)) for row in rows], []
    for column in range(len(rows[0]) - 1):
        at = len(pivots)
        found = next((i for i in range(at, len(rows)) if rows[i][column]), None)
        if found is not None:
            rows[at], rows[found] = rows[found], rows[at]
            rows[at] = top = [value / rows[at][column] for value in rows[at]]
            for i, row in enumerate(rows):
                if i != at:
                    rows[i] = [a - row[column] * b for a, b in zip(row, top, strict=True)]
            pivots.append(column)
    if any(row[-1] for row in rows[len(pivots) :]):
        return None
    values = {column: row[-1] for column, row in zip(pivots, rows, strict=False)}
    return [values.get(column, Fraction(0)) for column in range(len(rows[0]) - 1)]


def subsets(items, largest):
    return (chosen for size in range(2, largest + 1) for chosen in combinations(items, size))


def brute_force(X, y):
    """Try every set of support vectors. Return None if the points are not separable."""
    X = [[Fraction(str(value)) for value in row] for row in np.asarray(X).tolist()]
    y, d = [int(label) for label in y], len(X[0])
    for chosen in subsets(range(len(y)), d + 1):
        if len({y[n] for n in chosen}) == 1:
            continue
        rows = [[*(y[m] * dot(X[n], X[m]) for m in chosen), 1, y[n]] for n in chosen]
        found = any_solution([*rows, [*(y[m] for m in chosen), 0, 0]])
        if found and min(found[:-1]) >= 0:
            *alpha, b = found
            w = [dot(alpha, [y[n] * X[n][k] for n in chosen]) for k in range(d)]
            margins = [label * (dot(w, x) + b) for x, label in zip(X, y, strict=True)]
            if min(margins) >= 1:
                candidates = [n for n, margin in enumerate(margins) if margin == 1]
                return {"w": w, "b": b, "candidates": candidates} | _alphas(X, y, w, candidates)
    return None


def _alphas(X, y, w, candidates):
    """The least-norm solution on each subset includes every vertex and the least-norm α."""
    columns = {n: [y[n] * value for value in (1, *X[n])] for n in candidates}
    found = set()
    for chosen in subsets(candidates, len(candidates)):
        A = list(zip(*(columns[n] for n in chosen), strict=True))
        goal = [0, *w]
        multipliers = any_solution([[*(dot(r, s) for s in A), goal[k]] for k, r in enumerate(A)])
        if multipliers:
            alpha = [dot(columns[n], multipliers) if n in chosen else 0 for n in range(len(y))]
            if min(alpha) >= 0:
                found.add(tuple(alpha))
    return {
        "alpha": min(found, key=lambda alpha: dot(alpha, alpha)),
        "unique": len(found) == 1,
        "ranges": [(min(values), max(values)) for values in zip(*found, strict=True)],
    }


def planted(rng, N, d, free):
    """Build (X, y, α, w) from the KKT conditions, with b = 0 and `free` support vectors."""
    w = rng.normal(size=d)
    w *= 3 / np.linalg.norm(w)
    y = np.r_[1, -1, rng.choice([-1, 1], N - 2)]
    alpha = np.r_[rng.uniform(1, 2, free), np.zeros(N - free)]
    for label in (-1, 1):
        alpha[y == label] *= (w @ w) / 2 / alpha[y == label].sum()
    across = rng.normal(size=(N, d))
    across -= np.outer(across @ w, w) / (w @ w)
    across[:free] -= np.outer(y[:free], (alpha * y) @ across) / alpha.sum()
    margins = np.where(alpha > 0, 1, 1.001 + rng.exponential(size=N))
    order = rng.permutation(N)
    return (across + np.outer(y * margins, w) / (w @ w))[order], y[order], alpha[order], w
