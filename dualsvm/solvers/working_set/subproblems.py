"""Solve one working set in floats, by whichever means suits its shape."""

from itertools import islice

import numpy as np
from scipy.optimize import nnls

from dualsvm.arithmetic import Array
from dualsvm.core.tolerances import FLOAT32_SETTLED, ROUNDING, TOUCHING
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.spaces import Features, Gram, Subproblem
from dualsvm.solvers.violations import balanced, violations, worst
from dualsvm.solvers.working_set.low_rank import factor
from dualsvm.solvers.working_set.newton import outer_iterations

FEW_FEATURES = 64
WIDE = 3  # up to this many points a feature, their products are worth forming
STIFF = 1e5  # near-orthogonal points can take a stiff penalty from the start
STALLED = 0.9  # the share of its violation that an outer iteration leaves
HEAVY = 1e-3  # of the largest α


def solve_subproblem(
    subproblem: Subproblem, start: Array, b: float, tolerance: float, clock: Clock
) -> tuple[Array, float]:
    """Return a balanced α within about `tolerance` of the KKT conditions, and its b.

    Where the hulls meet, α is huge and near a witness.
    """
    with np.errstate(all="ignore"):  # a failure shows in the result, and is only a poor guess
        alpha, new_b = _solve(subproblem, start, b, tolerance, clock)
    if not np.isfinite(alpha.sum() + new_b):
        return start, b
    return balanced(alpha, subproblem.y, subproblem.total, subproblem.C), new_b


def _solve(
    subproblem: Subproblem, start: Array, b: float, tolerance: float, clock: Clock
) -> tuple[Array, float]:
    space, size, hard = subproblem.space, len(subproblem.y), np.isinf(subproblem.C).all()
    if hard and space.dimension <= FEW_FEATURES:
        return _closest_points(_features(space), subproblem.y)[:2]
    if isinstance(space, Features) and FEW_FEATURES < size <= WIDE * space.dimension:
        if 3 * size <= 2 * space.dimension:  # so wide that the points may well be near orthogonal
            rough = subproblem.through(space.form_products(np.float32))
            for alpha, new_b, violation in islice(
                outer_iterations(rough, start, b, clock, STIFF), 2
            ):
                scores = rough.base + rough.space.lift(alpha * subproblem.y)
                if (
                    violations(alpha, subproblem.y * (scores + new_b), subproblem.C).max()
                    < FLOAT32_SETTLED
                ):
                    return alpha, new_b
                if (
                    hard
                    and violation > STALLED
                    and (found := _witness(space, subproblem.y, alpha)).any()
                ):
                    return found, new_b
        subproblem = subproblem.through(space.form_products(float))
    alpha, previous = start, np.inf
    for alpha, new_b, violation in outer_iterations(subproblem, start, b, clock):
        b = new_b
        if violation < tolerance:
            break
        # A point stays misplaced however stiff the penalty grows, so the hulls may meet.
        stalled = violation > STALLED * max(1, previous)
        if hard and stalled and (found := _witness(space, subproblem.y, alpha)).any():
            return found, b
        previous = violation
    return alpha, b


def _witness(space: Features | Gram, y: Array, alpha: Array) -> Array:
    """Look for a witness among some of the points with a large α. Return zeros if none is found."""
    if isinstance(space, Features):
        heavy, count = np.flatnonzero(alpha > HEAVY * alpha.max()), int(space.dimension)
        spread = heavy[:: max(1, len(heavy) // (2 * count))]
        rows = np.union1d(heavy[worst(alpha[heavy], 0, count)], spread)
        if len(rows):
            weights, _, meet = _closest_points(space.Z[rows], y[rows])
            return np.bincount(rows, weights * meet, len(y))
    return np.zeros(len(y))


def _features(space: Features | Gram) -> Array:
    if isinstance(space, Features):
        return space.Z
    L, order = factor(space.K, ROUNDING)
    return L[np.argsort(order)]


def _closest_points(Z: Array, y: Array) -> tuple[Array, float, bool]:
    """Solve a hard margin as non-negative least squares: the closest points of two hulls.

    Return α, b, and whether the hulls seem to meet.
    """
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
        return np.zeros(len(y)), 0.0, False
    alpha = u / (size * max(distance, TOUCHING)) ** 2
    top = alpha.argmax()
    return alpha, y[top] - Z[top] @ (size * (A[2:] @ alpha)), distance < TOUCHING
