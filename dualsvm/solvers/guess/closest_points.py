"""A hard margin on few features, as the closest points of the two classes' hulls.

So few points matter that a sample is solved, the worst violators join it, and so on.
"""

import numpy as np
from scipy.optimize import nnls

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.tolerances import NEAR_ENOUGH, TOUCHING
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.violations import balanced, worst

MOST_ROUNDS = 200
MOST_LOOKED_AT = 32_768  # points, for the first sample
NEAR = 1.5  # a functional margin within which a point stays in the sample


def by_closest_points(full: FullProblem, start: Array, clock: Clock) -> Array:
    """Where the hulls meet, α is huge and near a witness."""
    Z, y = full.features.Z, full.problem.y
    batch = max(128, 6 * Z.shape[1])
    rows = np.arange(len(y)) if len(y) <= batch else _first_sample(Z, y, batch)
    alpha = np.zeros(len(y))
    for _ in range(MOST_ROUNDS):
        clock.tick()
        alpha[rows] = found = _least_squares(Z[rows], y[rows])
        if len(rows) == len(y):
            break
        w, top = (found * y[rows]) @ Z[rows], rows[found.argmax()]
        short = 1 - full.margins(alpha, y[top] - Z[top] @ w, clock, w)
        unsolved = short[rows].max()
        entering = worst(short, unsolved + NEAR_ENOUGH, batch)
        if unsolved > 1 / 2 or len(entering) == 0:
            break
        staying = rows[worst(short[rows], 1 - NEAR, 4 * batch)]
        rows = np.unique(np.concatenate([rows[found > 0], staying, entering]))
    return alpha


def _first_sample(Z: Array, y: Array, size: int) -> Indices:
    """The points that lean most towards the other class's mean are likely support vectors."""
    step = -(-len(y) // MOST_LOOKED_AT)
    Z, labels = Z[::step], y[::step]
    leaning = -labels * (Z @ ((labels - labels.mean()) @ Z))
    sides = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
    chosen = np.concatenate([side[worst(leaning[side], -np.inf, size // 2)] for side in sides])
    return np.union1d(step * chosen, [y.argmax(), y.argmin()])


def _least_squares(Z: Array, y: Array) -> Array:
    """Find the shortest Σ uₙyₙzₙ with u ≥ 0, and scale that u to be α."""
    A = np.empty((Z.shape[1] + 2, len(y)))
    A[2:] = Z.T
    A[2:] -= Z[0, :, None]
    size = float(np.abs(A[2:]).max()) or 1.0
    A[2:] *= y / size
    A[0], A[1] = 1e4 * y, 1  # a heavy first row holds Σ yₙuₙ at 0, and the second sets u's scale
    target = np.zeros(len(A))
    target[1] = 1
    try:
        u, distance = nnls(A, target, maxiter=20 * len(y))
    except RuntimeError:
        return np.zeros(len(y))
    return balanced(u / (size * max(distance, TOUCHING)) ** 2, y, 0, np.inf)
