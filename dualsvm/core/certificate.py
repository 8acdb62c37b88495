"""Prove an answer from the KKT conditions alone. Nothing here knows how it was found.

An answer in rationals must meet each condition exactly. One in floats may miss by what
`tolerances` allows.
"""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, is_exact, like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernel_cache import KernelCache
from dualsvm.core.kernels import Tick
from dualsvm.core.margins import primal_objective, settled
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import ACCEPTED, CANCELLATION, ROUNDING, SAFETY, TIE


@dataclass(frozen=True)
class Certificate:
    failures: tuple[str, ...]  # the conditions that do not hold
    exact: bool  # whether they were checked in rational arithmetic
    norm2: Number  # wᵀw
    primal_value: Number  # ½wᵀw + C Σ ξₙ
    dual_value: Number  # Σ αₙ − ½‖Σ αₙyₙzₙ‖²
    candidates: Indices  # the points with yₙ(wᵀzₙ + b) = 1


def certify(
    problem: Problem,
    alpha: Array,
    plane: Hyperplane,
    tick: Tick = None,
    cache: KernelCache | None = None,
) -> Certificate:
    """Check that α and the hyperplane are optimal for a problem given in floats.

    A `cache` of the problem's kernel values spares working them out again. No sum is reused.
    """
    if plane.expanded:
        problem, plane = problem.expanded, plane.expanded
    exact, scores = is_exact(alpha), _float_scores(problem, alpha, plane, tick, cache)
    margins = scores + plane.rounded.b
    margins *= problem.y
    error = plane.rounding(problem, margins)

    is_clear_of_band = margins > 1 + TIE + SAFETY * error
    may_break_a_condition = ~is_clear_of_band | alpha.astype(bool)
    rows = may_break_a_condition.nonzero()[0]
    alpha = alpha[rows]
    if exact:
        near = problem.take(rows).exact
        y, scores = near.y, plane.scores(near.X, tick)
    else:
        y, scores = problem.y[rows], scores[rows]
    beta, C = alpha * y, like(alpha, problem.given_C) if problem.is_soft else problem.given_C
    margins = settled(y * (scores + plane.b), error)
    is_inside, is_outside = ~(margins >= 1), margins > 1  # a NaN counts as inside

    if exact or plane.w is None:
        X = near.X if exact else problem.X if len(rows) == problem.N else problem.X[rows]
        w_is_the_sum = _same_expansion(plane, X, beta)
        norm2 = beta @ scores
        if not exact and norm2 <= 16 * ROUNDING * (problem.lengths2[rows] * beta) @ beta:
            norm2 = 0.0
        dual_norm2 = norm2
    else:
        w, rounding = _combine(problem, rows, beta)
        w_is_the_sum = bool((np.abs(w - plane.w) <= rounding).all())
        norm2, dual_norm2 = plane.w @ plane.w, w @ w

    primal, dual = primal_objective(norm2, margins, C), alpha.sum() - dual_norm2 / 2
    is_balanced = abs(beta.sum()) <= (0 if exact else CANCELLATION) * abs(alpha).sum()
    outside_has_no_alpha = not (alpha[is_outside] != 0).any()
    inside_is_at_C = not problem.is_soft or (alpha[is_inside] == C).all()
    conditions = {
        "primal feasible": problem.is_soft or not is_inside.any(),
        "dual feasible": ((alpha >= 0) & (alpha <= C)).all(),
        "dual-inner optimal": is_balanced and w_is_the_sum,
        "primal-inner optimal": outside_has_no_alpha and inside_is_at_C,
        "no duality gap": abs(primal - dual) <= (0 if exact else ACCEPTED) * abs(primal),
        "enough precision": exact or (error <= ACCEPTED and np.isfinite(margins).all()),
    }
    failures = tuple(name for name, holds in conditions.items() if not holds)
    return Certificate(failures, exact, norm2, primal, dual, rows[margins == 1])


def _float_scores(
    problem: Problem, alpha: Array, plane: Hyperplane, tick: Tick, cache: KernelCache | None
) -> Array:
    if plane.w is not None:
        return problem.Z @ plane.rounded.w
    if cache is None or is_exact(alpha):
        return plane.rounded.scores(problem.X, tick)
    if cache.kernel != problem.kernel or not (
        cache.X is problem.X or np.array_equal(cache.X, problem.X)
    ):
        raise ValueError("The cache holds the kernel values of another problem.")
    support = alpha.nonzero()[0]
    return cache.scores(support, alpha[support] * problem.y[support], tick)


def proves_inseparable(problem: Problem, alpha: Array) -> bool:
    """Check a witness: α ≥ 0, α ≠ 0, Σ yₙαₙ = 0 and Σ αₙyₙzₙ = 0."""
    rows = np.flatnonzero(alpha != 0)
    if len(rows) == 0 or not (alpha[rows] > 0).all():
        return False
    if is_exact(alpha):
        used = problem.take(rows).exact
        beta = alpha[rows] * used.y
        return beta.sum() == 0 and beta @ used.kernel.apply(used.X, used.X, beta) == 0
    beta = alpha[rows] * problem.y[rows]
    if abs(beta.sum()) > CANCELLATION * alpha.sum():
        return False
    problem = problem.expanded
    if problem.kernel.explicit:
        w, rounding = _combine(problem, rows, beta)
        return bool((np.abs(w) <= rounding).all())
    # A tiny βᵀKβ proves nothing in floats. A point that has both labels does.
    X = problem.take(rows).exact.X  # equal floats may stand for different numbers
    return bool((X[0] == X).all())


def _combine(problem: Problem, rows: Indices, beta: Array) -> tuple[Array, Array]:
    """Return Σ βₙzₙ for a balanced β, and how far rounding could move each coordinate of it."""
    low, high = problem.feature_box
    reach = CANCELLATION * (high - low) + ROUNDING * np.maximum(high, -low)
    if 4 * len(rows) < problem.N:
        w = beta @ problem.Z[rows]
    else:
        w = np.bincount(rows, beta, problem.N) @ problem.Z  # spares a copy of Z
    # Far from the origin, the rounding left in Σ βₙ would be magnified into w.
    return w - beta.sum() * (low + high) / 2, np.abs(beta).sum() * reach


def _same_expansion(plane: Hyperplane, X: Array, beta: Array) -> bool:
    """Check that the hyperplane's w is Σ βₙzₙ, term by term."""
    used = beta.nonzero()[0]
    anchors = X if len(used) == len(X) else X[used]
    same = np.array_equal(plane.anchors, anchors) and np.array_equal(plane.beta, beta[used])
    return same and (plane.w is None or np.array_equal(plane.w, plane.kernel.weights(X, beta)))
