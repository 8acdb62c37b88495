"""Solve a subproblem roughly, changing many support vectors at each step.

This is the augmented Lagrangian method on the primal. Given ᾱ and a stiffness σ, a hyperplane
sets αₙ = clip(ᾱₙ + σ(1 − yₙ(wᵀzₙ + b)), 0, C). Newton's method finds the hyperplane with
w = Σ αₙyₙzₙ and Σ yₙαₙ = 0. Then ᾱ becomes α, σ grows, and the next outer iteration begins.
"""

import math
from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np
from scipy.linalg import get_lapack_funcs

from dualsvm.arithmetic import Array, Indices, Numbers
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.line_search import best_step
from dualsvm.solvers.spaces import Features, Gram, Subproblem
from dualsvm.solvers.threads import blas
from dualsvm.solvers.violations import at, violations

COLD = 20  # the first σ‖z‖² from α = 0; a start that is off by less than 1 raises it in proportion
GROWTH = 4
STIFFEST = 1e11  # σ‖z‖², beyond which the Newton equations lose their digits
MOST_NEWTON_STEPS = 30
LARGE_FACTOR = 1200  # rows, from which a Cholesky factor gains from threads
LONGEST = 4.0  # while many points are leaving the free set, the best step is longer than Newton's
FLOAT32_REACH = 1e6  # up to this σ Σ‖z‖², float32 products give a sound direction
GOOD_ENOUGH = 0.4  # an outer iteration may end once a step is this small beside its total move


def outer_iterations(
    subproblem: Subproblem, start: Array, b: float, clock: Clock, stiffness: float | None = None
) -> Iterator[tuple[Array, float, float]]:
    """Yield α, b and an estimate of the worst KKT violation, after each outer iteration.

    `stiffness` is the first σ‖z‖². Where the hulls meet, α grows towards a witness.
    """
    space, y, C = subproblem.space, subproblem.y, subproblem.C
    scale = float(space.lengths2.mean()) or 1.0
    alpha, beta = start, start * y
    values = space.scores(subproblem.base + space.lift(beta)) + b
    if stiffness is None:  # a better start can bear a stiffer penalty
        violation = violations(start, y * values, C).max() if start.any() else math.inf
        stiffness = COLD / min(1, max(violation, 0.002))
    sigma = stiffness * min(1 / scale, float(np.min(C)) / 10)
    while sigma * scale < STIFFEST:
        centre = alpha
        unclipped = centre + sigma * (1 - y * values)
        alpha = np.minimum(np.maximum(unclipped, 0), C)
        error = alpha * y - beta
        # The clipped points' error is lifted bit by bit, since few of them change in a step.
        lifted, lifted_weights = np.zeros(len(y)), np.zeros_like(subproblem.base)
        unfinished = 0.0
        for _ in range(MOST_NEWTON_STEPS):
            clock.tick()
            free = (unclipped == alpha).nonzero()[0]
            clipped = error.copy()
            clipped[free] = 0
            clipped_weights = lifted_weights + space.lift(clipped - lifted)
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
            values, b, unclipped = values + step * rise, b + step * shift, unclipped + step * rate
            previous, alpha = alpha, np.minimum(np.maximum(unclipped, 0), C)
            unfinished = 0.0 if landed else float(np.abs(rate).max())
            if landed:  # now α = yβ, and β has kept the digits that σ costs
                alpha[free] = np.clip(y[free] * beta[free], 0, at(C, free))
                break
            if step == 0 or unfinished < GOOD_ENOUGH * np.abs(alpha - centre).max():
                break
            lifted, lifted_weights = (1 - step) * clipped, (1 - step) * clipped_weights
            error = lifted + (alpha - previous) * y
            error[free] = alpha[free] * y[free] - beta[free]
        # Under a tiny C all the values are close together, and small violations matter.
        spread = min(1.0, max(float(values.max() - values.min()), 1e-6))
        yield alpha, b, max(unfinished, np.abs(alpha - centre).max()) / (sigma * spread)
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
            rough = Z.size > 10**5 and sigma * space.lengths2[free].sum() < FLOAT32_REACH
            W = Z.astype(np.float32) if rough else Z
            inner = _solve((W.T @ W).astype(float, copy=False), 1 / sigma, sides @ Z)
            plain, per_shift = sigma * (sides - inner @ Z.T)
        else:
            plain, per_shift = _solve(Z @ Z.T, 1 / sigma, sides)
    shift = (plain.sum() - error[free].sum() + surplus) / per_shift.sum()
    change[free] = plain - shift * per_shift
    return change, shift


def _solve(A: Array, ridge: float, sides: Array) -> Array:
    A.ravel()[:: len(A) + 1] += ridge
    with blas.all_threads() if len(A) > LARGE_FACTOR else nullcontext():
        _, x, failed = get_lapack_funcs("posv", (A,))(A.T, sides.T, lower=True, overwrite_a=True)
    return np.full_like(sides, np.nan) if failed else x.T.astype(float, copy=False)
