"""An active-set method that updates its factor, for blocks on which SMO would crawl.

The basic points are first made level, so that all have the same gradient. Each pivot then moves
one other point's β, and theirs with it, until it is level too or some β meets a bound. L is the
Cholesky factor of their block of K + shift, where the shift stands for b. `ones` is L⁻¹1.
"""

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.tolerances import EPSILON
from dualsvm.solvers.guess.compiled.jit import BLOCK, compiled


@compiled("void(f8[:, ::1], i8, f8[::1])", in_any_order=True)
def _forward(L: Array, count: int, x: Array) -> None:
    """Overwrite x with L⁻¹x."""
    for i in range(count):
        row, total = L[i], 0.0
        for k in range(i):
            total += row[k] * x[k]
        x[i] = (x[i] - total) / row[i]


@compiled("void(f8[:, ::1], i8, f8[::1])")
def _backward(L: Array, count: int, x: Array) -> None:
    """Overwrite x with L⁻ᵀx."""
    for i in range(count - 1, -1, -1):
        row = L[i]
        x[i] = value = x[i] / row[i]
        for k in range(i):
            x[k] -= value * row[k]


@compiled("void(f8[:, ::1], i8, i8, f8[::1])")
def _delete(L: Array, count: int, gone: int, ones: Array) -> None:
    """Take a row out of a Cholesky factor, and rotate the factor and L⁻¹1 back into shape."""
    cosines, sines = np.empty(count), np.empty(count)
    for i in range(gone, count - 1):
        source, target = L[i + 1], L[i]
        for k in range(gone):
            target[k] = source[k]
        carried = source[gone]
        for k in range(gone, i):
            target[k] = cosines[k] * carried + sines[k] * source[k + 1]
            carried = cosines[k] * source[k + 1] - sines[k] * carried
        target[i] = length = np.hypot(carried, source[i + 1])
        cosine, sine = carried / length, source[i + 1] / length
        cosines[i], sines[i] = cosine, sine
        ones[i], ones[i + 1] = (
            cosine * ones[i] + sine * ones[i + 1],
            cosine * ones[i + 1] - sine * ones[i],
        )


@compiled("Tuple((f8, i8))(f8[::1], f8[::1], f8[::1], f8[::1], b1[::1], f8)")
def _price(
    low: Array, high: Array, beta: Array, gradient: Array, is_basic: Array, b: float
) -> tuple[float, int]:
    """Return the violation, and the other point that most wants to move, or −1."""
    top, bottom, largest, entering = -np.inf, np.inf, 0.0, -1
    for n in range(len(beta)):
        up = gradient[n] if beta[n] < high[n] else -np.inf
        down = gradient[n] if beta[n] > low[n] else np.inf
        top, bottom, amount = max(top, up), min(bottom, down), max(up - b, b - down)
        if amount > largest and not is_basic[n]:
            largest, entering = amount, n
    return top - bottom, entering


@compiled(
    "Tuple((f8, i8))(f8[:, ::1], i8[::1], f8[::1], f8[::1], f8[::1], f8[::1], i8[::1], f8[::1], f8)"
)
def _move(
    K: Array,
    slots: Indices,
    low: Array,
    high: Array,
    beta: Array,
    gradient: Array,
    points: Indices,
    rates: Array,
    slope: float,
) -> tuple[float, int]:
    """Move these points' β at these rates, up the dual's slope, as far as is best.

    Return the step, and which of the points met a bound, or −1.
    """
    change, curvature = np.zeros(len(beta)), 0.0
    for k in range(len(points)):
        row, rate = K[slots[points[k]]], rates[k]
        for n in range(len(beta)):
            change[n] += rate * row[n]
    for k in range(len(points)):
        curvature += rates[k] * change[points[k]]
    sign = 1.0 if slope > 0 else -1.0
    step, blocker = abs(slope) / curvature if curvature > 0 else np.inf, -1
    for k in range(len(points)):
        n, rate = points[k], sign * rates[k]
        room = (high[n] - beta[n] if rate > 0 else beta[n] - low[n]) / abs(rate)
        if room < step:
            step, blocker = room, k
    if step < np.inf:
        for n in range(len(beta)):
            gradient[n] -= sign * step * change[n]
        for k in range(len(points)):
            n, rate = points[k], sign * rates[k]
            bound = high[n] if rate > 0 else low[n]
            beta[n] = bound if k == blocker else min(max(beta[n] + step * rate, low[n]), high[n])
    return step, blocker


@compiled(f"Tuple((i8, b1))({BLOCK}, f8, i8, f8, f8[:, ::1], i8[::1], i8)")
def pivots(
    K: Array,
    slots: Indices,
    diagonal: Array,
    low: Array,
    high: Array,
    beta: Array,
    gradient: Array,
    tolerance: float,
    most: int,
    shift: float,
    L: Array,
    basis: Indices,
    count: int,
) -> tuple[int, bool]:
    """Take up to `most` pivots on a `Block`, in place. The first `count` of `basis` are basic.

    Return the new count, and whether the tolerance is met or no pivot can help.
    """
    ones, column, rates = np.zeros(len(basis)), np.zeros(len(basis)), np.zeros(len(basis))
    is_basic = np.zeros(len(beta), np.bool_)
    for k in range(count):
        ones[k], is_basic[basis[k]] = 1, True
    _forward(L, count, ones)
    entering, was_levelled = -1, False
    for _ in range(most):
        is_levelling = False
        if entering < 0:
            b, unevenness = gradient[basis[0]] if count else 0.0, 0.0
            violation, entering = _price(low, high, beta, gradient, is_basic, b)
            if violation <= tolerance:
                return count, True
            for k in range(count):
                column[k] = b - gradient[basis[k]]
                unevenness = max(unevenness, abs(column[k]))
            is_levelling = unevenness > tolerance / 4 and not was_levelled
            if is_levelling:
                entering = -1
            elif entering < 0 or count == len(L):
                return count, True
        if not is_levelling:
            basis[count] = entering
            for k in range(count):
                column[k] = K[slots[entering], basis[k]] + shift
        _forward(L, count, column)
        explained, along, total = 0.0, 0.0, 0.0
        for k in range(count):
            explained += column[k] * column[k]
            along += column[k] * ones[k]
            total += ones[k] * ones[k]

        blocker, joining = -1, 0 if is_levelling else 1
        if count:
            for k in range(count):
                rates[k] = (along - joining) / total * ones[k] - column[k]
            _backward(L, count, rates)
            rates[count], excess = joining, float(joining)
            for k in range(count):
                excess += rates[k]
            rates[0] -= excess
            # What is left uneven among the basic points is rounding, which the rates would magnify.
            slope = (
                explained - along * along / total
                if is_levelling
                else gradient[entering] - gradient[basis[0]]
            )
            moving = basis[: count + joining]
            step, blocker = _move(K, slots, low, high, beta, gradient, moving, rates, slope)
            if step == np.inf:
                return count, True

        was_levelled = is_levelling and blocker < 0
        if blocker == count:
            entering = -1
        elif blocker >= 0:  # the same move goes on, with one basic point fewer
            _delete(L, count, blocker, ones)
            is_basic[basis[blocker]], count = False, count - 1
            for k in range(blocker, count):
                basis[k] = basis[k + 1]
        elif joining:
            own = diagonal[entering] + shift
            for k in range(count):
                L[count, k] = column[k]
            L[count, count] = length = np.sqrt(max(own - explained, EPSILON * own))
            ones[count], is_basic[entering] = (1 - along) / length, True
            entering, count = -1, count + 1
    return count, False
