"""Sequential minimal optimisation (SMO): many cheap steps, each moving weight between two points.

They are chosen as in Fan, Chen and Lin, "Working set selection using second order information
for training support vector machines" (2005).
"""

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.tolerances import EPSILON, TINY
from dualsvm.solvers.guess.compiled.jit import BLOCK, compiled

INDEX_BITS = (1 << 16) - 1  # so a working set may have 65,536 points
MAGNITUDE_BITS = (1 << 63) - 1
LEAST_KEY = -(1 << 63)


@compiled("i8(f8, i8)")
def _key(value: float, index: int) -> np.int64:
    """Pack a float and its index into an integer that sorts as the float does.

    A loop that takes the greatest of some integers is vectorised, and an argmax is not.
    """
    bits = np.float64(value).view(np.int64)
    return ((bits ^ ((bits >> 63) & MAGNITUDE_BITS)) & ~INDEX_BITS) | index


@compiled(f"f8({BLOCK}, f8, i8)")
def steps(
    K: Array,
    slots: Indices,
    diagonal: Array,
    low: Array,
    high: Array,
    beta: Array,
    gradient: Array,
    tolerance: float,
    most: int,
) -> float:
    """Take up to `most` steps on a `Block`, in place, and return the violation that is left."""
    size = len(beta)
    cannot_rise, cannot_fall = np.empty(size), np.empty(size)  # each is 0, or else ∞
    for n in range(size):
        cannot_rise[n] = 0.0 if beta[n] < high[n] else np.inf
        cannot_fall[n] = 0.0 if beta[n] > low[n] else np.inf
    i, j, step, level, violation = 0, 0, 0.0, 0.0, np.inf
    for count in range(most + 1):
        row_i, row_j, best = K[slots[i]], K[slots[j]], LEAST_KEY
        for n in range(size):
            slope = gradient[n] - step * (row_i[n] - row_j[n])
            gradient[n] = slope
            best = max(best, _key(slope - level - cannot_rise[n], n))  # near 0 it keeps its digits
        i = best & INDEX_BITS

        row_i, best, widest = K[slots[i]], LEAST_KEY, LEAST_KEY
        top, own = gradient[i] - cannot_rise[i], diagonal[i]
        flattest = EPSILON * own + TINY
        for n in range(size):
            rise = top - gradient[n] - cannot_fall[n]
            curvature = abs(own + diagonal[n] - 2 * row_i[n]) + flattest
            best = max(best, _key(rise * abs(rise) / curvature, n))
            widest = max(widest, _key(rise, n))
        j, lowest = best & INDEX_BITS, widest & INDEX_BITS
        violation = top - gradient[lowest] - cannot_fall[lowest]
        if count == most or (count > 0 and not violation > tolerance):
            break

        step, level = 0.0, gradient[i]
        if violation > tolerance:
            curvature = abs(own + diagonal[j] - 2 * row_i[j]) + flattest
            room_i, room_j = high[i] - beta[i], beta[j] - low[j]
            step = min((top - gradient[j]) / curvature, room_i, room_j)
            beta[i] = high[i] if step == room_i else beta[i] + step
            beta[j] = low[j] if step == room_j else beta[j] - step
            for n in (i, j):
                cannot_rise[n] = 0.0 if beta[n] < high[n] else np.inf
                cannot_fall[n] = 0.0 if beta[n] > low[n] else np.inf
    return violation
