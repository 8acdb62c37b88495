"""Solve a subproblem roughly, changing many support vectors at each step.

This is the augmented Lagrangian method on the primal. Given ᾱ and a stiffness σ, a hyperplane
sets αₙ = clip(ᾱₙ + σ(1 − yₙ(wᵀzₙ + b)), 0, C). Newton's method finds the hyperplane with
w = Σ αₙyₙzₙ and Σ yₙαₙ = 0. Then ᾱ becomes α, σ grows, and the next outer iteration begins.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.linalg import lapack

from dualsvm.arithmetic import Array, Indices, Numbers
from dualsvm.core.margins import b_interval
from dualsvm.core.tolerances import NEAR_ENOUGH
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.line_search import best_step
from dualsvm.solvers.spaces import Features, FullProblem, Gram, Subproblem
from dualsvm.solvers.threads import blas
from dualsvm.solvers.violations import at, balanced

NEAREST_START = 0.002
COLD = (
    20.0  # the first σ‖z‖² from α = 0; a start that is off by less than 1 raises it in proportion
)
GROWTH = 4
STIFFEST = 1e11  # σ‖z‖², beyond which the Newton equations lose their digits
MOST_NEWTON_STEPS = 30
LONGEST = 4.0  # while many points are leaving the free set, the best step is longer than Newton's
GOOD_ENOUGH = 0.4  # an outer iteration may end once a step is this small beside its total move


def by_newton(full: FullProblem, start: Array, clock: Clock) -> Array:
    """Solve on all the points at once."""
    whole = full.subproblem(np.arange(len(start)), start, clock)
    if isinstance(whole.space, Features) and whole.space.products:
        whole = replace(whole, space=whole.space.products, base=np.zeros(len(start)))
    return newton(whole, start, NEAR_ENOUGH, clock)


def newton(subproblem: Subproblem, start: Array, tolerance: float, clock: Clock) -> Array:
    """Return a balanced α within about `tolerance` of the KKT conditions.

    Where the hulls meet, α grows towards a witness.
    """
    alpha = start
    with np.errstate(all="ignore"):  # a failure shows in the result, and is only a poor guess
        for found, violation in _outer_iterations(subproblem, start, clock):
            if not np.isfinite(found.sum()):
                break
            alpha = found
            if violation < tolerance:
                break
    return balanced(alpha.copy(), subproblem.y, subproblem.total, subproblem.C)


def _outer_iterations(
    subproblem: Subproblem, start: Array, clock: Clock
) -> Iterator[tuple[Array, float]]:
    """Yield α and an estimate of the worst KKT violation, after each outer iteration."""
    space, y, C = subproblem.space, subproblem.y, subproblem.C
    scale = float(space.lengths2.mean()) or 1.0
    alpha, beta, stiffness = start, start * y, COLD
    values = space.scores(subproblem.base + space.lift(beta))
    if start.any():  # a better start can bear a stiffer penalty
        least, greatest = b_interval(y, start, C, y - values)
        if math.isfinite(least + greatest):
            values = values + (least + greatest) / 2
            stiffness /= min(1, max((least - greatest) / 2, NEAREST_START))
    sigma = stiffness * min(1 / scale, float(np.min(C)) / 10)
    while sigma * scale < STIFFEST:
        centre = alpha
        unclipped = centre + sigma * (1 - y * values)
        alpha = np.minimum(np.maximum(unclipped, 0), C)
        unfinished = 0.0
        for _ in range(MOST_NEWTON_STEPS):
            clock.tick()
            free = (unclipped == alpha).nonzero()[0]
            error = alpha * y - beta
            clipped = error.copy()
            clipped[free] = 0
            clipped_weights = space.lift(clipped)
            surplus = alpha @ y - subproblem.total
            change, shift = _direction(space, free, error, clipped_weights, surplus, sigma)
            rise = space.scores(clipped_weights + space.lift(change))
            slope = -(error @ rise) - shift * surplus
            if not slope < 0:
                break
            curvature = (change + clipped) @ rise
            rise = rise + shift
            rate = -sigma * y * rise
            step, landed = 1.0, len(free) > 0 and _same_pieces(unclipped, unclipped + rate, C)
            if not landed:
                longest = LONGEST if len(free) else math.inf
                step = best_step(sigma * slope, sigma * curvature, unclipped, rate, C, longest)
            beta = beta + step * (change + clipped)
            values, unclipped = values + step * rise, unclipped + step * rate
            alpha = np.minimum(np.maximum(unclipped, 0), C)
            unfinished = 0.0 if landed else float(np.abs(rate).max())
            if landed:  # now α = yβ, and β has kept the digits that σ costs
                alpha[free] = np.clip(y[free] * beta[free], 0, at(C, free))
                break
            if step == 0 or unfinished < GOOD_ENOUGH * np.abs(alpha - centre).max():
                break
        # Under a tiny C all the values are close together, and small violations matter.
        spread = min(1.0, max(float(values.max() - values.min()), 1e-6))
        yield alpha, max(unfinished, np.abs(alpha - centre).max()) / (sigma * spread)
        sigma *= GROWTH


def _same_pieces(before: Array, after: Array, C: Numbers) -> bool:
    return bool((((before >= 0) == (after >= 0)) & ((before > C) == (after > C))).all())


def _direction(
    space: Features | Gram,
    free: Indices,
    error: Array,
    weights: Array,
    surplus: float,
    sigma: float,
) -> tuple[Array, float]:
    """Return Newton's changes in the free βₙ and in b.

    `error` is yα − β, `weights` are those of its other entries, and `surplus` is that of Σ yₙαₙ.
    """
    change = np.zeros(len(error))
    if len(free) == 0:
        return change, surplus / sigma
    sides = np.ones((2, len(free)))
    sides[0] = error[free] / sigma
    if isinstance(space, Gram):
        sides[0] -= weights[free]
        plain, per_shift = _solve(space.block(free), 1 / sigma, sides)
    else:
        Z = space.Z.take(free, axis=0)
        sides[0] -= Z @ weights
        if len(free) > space.dimension:  # the same equations, in the smaller of their two forms
            inner = _solve(Z.T @ Z, 1 / sigma, sides @ Z)
            plain, per_shift = sigma * (sides - inner @ Z.T)
        else:
            plain, per_shift = _solve(Z @ Z.T, 1 / sigma, sides)
    shift = (plain.sum() - error[free].sum() + surplus) / per_shift.sum()
    change[free] = plain - shift * per_shift
    return change, shift


def _solve(A: Array, ridge: float, sides: Array) -> Array:
    A.ravel()[:: len(A) + 1] += ridge
    with blas.all_threads_for(A.size):
        _, x, failed = lapack.dposv(A.T, sides.T, lower=True, overwrite_a=True)
    return np.full_like(sides, np.nan) if failed else x.T
