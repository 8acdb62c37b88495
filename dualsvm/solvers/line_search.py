"""The exact minimum, along a line, of a convex function made of quadratic pieces."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Number, Numbers
from dualsvm.solvers.violations import at


def best_step(
    slope: Number,
    curvature: Number,
    start: Array,
    rate: Array,
    C: Numbers,
    longest: Number = math.inf,
) -> Number:
    """Return the least t, up to `longest`, at which the function's derivative reaches 0.

    The derivative is slope + curvature·t + Σ rateₙ(clip(startₙ + t·rateₙ) − clip(startₙ)), where
    clip keeps a value between 0 and `C`, and slope < 0.
    """
    moving = rate != 0
    if longest < math.inf:  # most terms stay clipped all the way
        end = start + longest * rate
        moving &= (np.maximum(start, end) > 0) & (np.minimum(start, end) < C)
    start, rate, C = start[moving], rate[moving], at(C, moving)
    at_zero, at_C = -start / rate, (C - start) / rate
    enter, leave = np.minimum(at_zero, at_C), np.maximum(at_zero, at_C)
    bend = rate * rate
    curvature = curvature + bend[(enter <= 0) & (leave > 0)].sum()

    enters, leaves = (enter > 0) & (enter < longest), (leave > 0) & (leave < longest)
    times = np.concatenate([[0 * slope], enter[enters], leave[leaves]])
    order = times.argsort()
    times = times[order]
    curvatures = np.cumsum(np.concatenate([[curvature], bend[enters], -bend[leaves]])[order])
    slopes = np.cumsum(np.concatenate([[slope], curvatures[:-1] * (times[1:] - times[:-1])]))

    last = max(0, int(np.count_nonzero(slopes < 0)) - 1)
    if curvatures[last] <= 0:
        return times[last] if longest == math.inf else longest
    return min(longest, times[last] - slopes[last] / curvatures[last])
