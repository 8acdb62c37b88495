"""Finish a guess in floats, and say whether rounding leaves the answer in doubt."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Indices, is_exact
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import (
    ACCEPTED,
    EPSILON,
    RESIDUE,
    ROUNDING,
    SAFETY,
    SETTLED,
    TIE,
    TINY,
    TRUSTED,
    VIOLATION,
)
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.attempt import (
    Attempt,
    choose,
    first_working_set,
    proved,
    remoteness,
    witness,
)
from dualsvm.solvers.finish.pivots import Vertex, noise, pivot
from dualsvm.solvers.finish.polytope import Unsettled
from dualsvm.solvers.spaces import MOST_PIVOTED, Features, FullProblem, Subproblem
from dualsvm.solvers.violations import balanced, snap, violations, worst

ALL_AT_ONCE = 64  # a pool starts with every point of a problem this small
MOST_TIES = 50  # with more candidates at a bound, wᵀz is so flat that rounding chooses α
QUICK_EXACT_ENTRIES = 400  # rationals settle a tie among this few numbers at little cost


def float_pivots(
    full: FullProblem, guess: Array, clock: Clock
) -> tuple[Array, Indices, Vertex, Array]:
    """Return α, the last pool, where its pivots ended, and every yₙ(wᵀzₙ + b)."""
    problem, alpha = full.problem, guess
    y, cap = problem.y, problem.cap
    used = (alpha != 0).nonzero()[0]
    # With features a pool costs little, and holding no α outside it lets it balance any guess.
    rows = used if problem.kernel.explicit else used[alpha[used] < cap]
    rows = first_working_set(problem, rows, ALL_AT_ONCE)
    if abs(y[used] @ alpha[used]) > TRUSTED * alpha[used].sum():
        rows = np.union1d(rows, used)
    while True:
        subproblem = full.subproblem(rows, alpha, clock)
        vertex = pivot(subproblem, alpha[rows], clock)
        alpha[rows] = (
            vertex.alpha if vertex.status == "unbounded" else _snapped(problem, subproblem, vertex)
        )
        if vertex.status != "optimal":
            return alpha, rows, vertex, np.zeros(0)
        margins = full.margins(alpha, vertex.b, clock, vertex.weights)
        amounts = violations(alpha, margins, cap)
        amounts[rows] = 0
        amounts -= noise(
            subproblem,
            alpha[rows],
            vertex.weights,
            None if problem.kernel.explicit else problem.lengths2,
        )
        entering = worst(amounts, 0, ALL_AT_ONCE + len(rows))
        if len(entering) == 0:
            return alpha, rows, vertex, margins
        rows = np.union1d(rows, entering)


def _as_it_is(
    full: FullProblem, guess: Array, clock: Clock
) -> tuple[Array, Indices, Vertex, Array] | None:
    """Accept a guess that needs no pivot, where the kernel shows the free points independent.

    That spares a factorisation, which thousands of free points would make slow.
    """
    problem = full.problem
    if not problem.kernel.strictly_positive_definite:
        return None
    alpha = snap(guess, problem.cap)
    free = ((alpha > 0) & (alpha < problem.cap)).nonzero()[0]
    if len(free) == 0 or problem.imbalance(alpha):
        return None
    scores = full.scores(alpha * problem.y, clock)
    gradient, is_plus = problem.y - scores, problem.y > 0
    can_rise, can_fall = alpha < problem.cap, alpha > 0
    top = gradient[np.where(is_plus, can_rise, can_fall)].max()
    bottom = gradient[np.where(is_plus, can_fall, can_rise)].min()
    b = (top + bottom) / 2
    margins = problem.y * (scores + b)
    allowed = TIE + ROUNDING * problem.largest * alpha.sum()
    candidates = np.count_nonzero(np.abs(margins - 1) <= allowed)
    is_crowded = candidates > min(MOST_PIVOTED, len(free) + MOST_TIES)
    if not top - bottom <= (allowed if is_crowded else 2 * SETTLED):
        return None
    distinct = problem.take(free).distinct_rows()[0]
    return alpha, free, Vertex(alpha[free], scores[free], b, distinct, 1.0, "optimal"), margins


def in_floats(full: FullProblem, guess: Array, method: str, clock: Clock) -> Attempt:
    problem = full.problem
    alpha, rows, vertex, margins = _as_it_is(full, guess, clock) or float_pivots(full, guess, clock)
    if vertex.status == "unbounded":
        return witness(problem, rows, vertex)
    if vertex.status == "stuck":
        return Attempt(alpha, None)

    w, b = None, vertex.b
    if problem.kernel.explicit:
        w = _without_residue(problem, vertex)
        b = b if full.origin is None else b - w @ full.origin
    error = _float_plane(problem, alpha, w, b).rounding(problem, margins)
    sparse = alpha  # rational pivots start better from a vertex than from the α of least norm
    try:
        choice = choose(problem, alpha, margins, len(vertex.free), TIE + error, clock)
    except Unsettled:
        return Attempt(sparse, None)
    alpha, moves, tied, unique = choice
    middle = b + sum(moves) / 2
    plane = _float_plane(problem, alpha, w, 0.0 if abs(middle) <= error else middle)
    b_range = (b + moves[0], b + moves[1]) if moves[0] != moves[1] else (plane.b, plane.b)

    solution = proved(
        problem, alpha, plane, b_range, unique, method, clock, full.cache if w is None else None
    )
    drift = 0.0 if w is None else _drift(full, rows, vertex)
    if solution is None or (drift > ACCEPTED and drift > ACCEPTED * _reach(problem, solution)):
        return Attempt(sparse, None)

    play = _play(problem, alpha)
    if play < 100 * TIE and len(tied) > len(vertex.free):  # every point would seem to be tied
        return Attempt(sparse, None)

    # Floats cannot tell a tiny αₙ from 0, or a point very near the boundary from one on it.
    free = rows[vertex.free]
    ties = len(tied) > len(free) and (
        is_exact(problem.source) or len(problem.take(tied).distinct_rows()[0]) > len(free)
    )
    lengths = 1 if w is not None else np.sqrt(problem.lengths2[free])  # a long z needs little α
    inner = sparse[free]
    barely_free = (np.minimum(inner, problem.cap - inner) * lengths).min() <= TRUSTED * (
        inner * lengths
    ).max()
    if moves[1] - moves[0] > SAFETY * TIE and EPSILON * play < TRUSTED:  # clearly no point is free
        barely_free = False
    if (
        barely_free and ACCEPTED < EPSILON * play < math.inf and alpha.max() == problem.cap
    ):  # a huge C hides what ½wᵀw decides
        return Attempt(sparse, None)
    if not problem.kernel.rational:  # nothing could settle a doubt
        return Attempt(sparse, solution)
    few = len(tied) * problem.d <= QUICK_EXACT_ENTRIES and len(solution.support) <= 500
    gap = abs(solution.primal_value - solution.dual_value) / solution.primal_value
    doubtful = (
        max(error, drift, gap, ROUNDING * vertex.condition * remoteness(problem)) > TRUSTED
        or np.abs(margins[tied] - 1).max(initial=0) > 4 * error * math.sqrt(vertex.condition)
        or (few or _by_chance(solution, tied, len(vertex.free)) if ties else barely_free)
        or TRUSTED * play < VIOLATION
    )
    return Attempt(sparse, solution, bool(doubtful))


def _snapped(problem: Problem, subproblem: Subproblem, vertex: Vertex) -> Array:
    if problem.kernel.rational:
        if isinstance(subproblem.space, Features):
            return snap(vertex.alpha, subproblem.cap)
        lengths2 = subproblem.space.lengths2 + TINY  # a long z needs little α
        return snap(
            vertex.alpha,
            subproblem.cap,
            np.minimum(lengths2[vertex.alpha.argmax()], lengths2) / lengths2,
        )
    # No rationals can settle a doubt here, so snap whatever is too slight to move a margin.
    slight = min(
        TRUSTED, TIE / 10 / (len(subproblem.y) * vertex.alpha.max() * problem.largest or 1)
    )
    alpha = snap(vertex.alpha, subproblem.cap, max(1, slight / RESIDUE))
    free = ((alpha > 0) & (alpha < subproblem.cap)).any()
    return balanced(alpha, subproblem.y, subproblem.total, subproblem.cap) if free else alpha


def _drift(full: FullProblem, rows: Indices, vertex: Vertex) -> float:
    """Estimate the error in wᵀz that Σ αₙyₙzₙ leaves where the free points do not pin w."""
    if _is_pinned(full.problem, vertex):
        return 0.0
    some = full.features.Z[rows[vertex.free[:64]]]
    return EPSILON * vertex.alpha.sum() * np.linalg.norm(some, axis=1).mean() ** 2


def _play(problem: Problem, alpha: Array) -> float:
    """Estimate how far apart this much α could set two values of wᵀz."""
    if not problem.is_soft or not (problem.box[1] > problem.box[0]).any():
        return math.inf
    if problem.kernel.explicit:
        low, high = problem.feature_box
        return float(alpha.sum() * (high - low) @ (high - low))
    column = problem.X[:, np.argmax(problem.box[1] - problem.box[0])]
    some = problem.X[np.r_[column.argmin(), column.argmax(), : min(8, problem.N)]]
    K = problem.kernel.gram(some, some)
    return float(alpha.sum() * (K.diagonal() + K[0, 0] - 2 * K[0]).max())


def _reach(problem: Problem, solution: Solution) -> float:
    """Return a typical |wᵀz|, beside which the drift gives the relative error in w."""
    low, high = problem.feature_box
    return float(np.linalg.norm(high - low)) / (4 * solution.margin)


def _float_plane(problem: Problem, alpha: Array, w: Array | None, b: float) -> Hyperplane:
    """Build a hyperplane on the pivots' own w, which is more precise than Σ αₙyₙzₙ."""
    if w is not None:  # it needs no anchors, and copying them would cost as much as a pass
        return Hyperplane(problem.kernel, problem.X[:0], np.zeros(0), w, b)
    return Hyperplane.from_alpha(problem, alpha, b)


def _is_pinned(problem: Problem, vertex: Vertex) -> bool:
    """Whether the free points alone fix w, so that it owes nothing to Σ αₙyₙzₙ."""
    low, high = problem.feature_box
    return len(vertex.free) > int(np.count_nonzero(high > low))


def _without_residue(problem: Problem, vertex: Vertex) -> Array:
    """Return w, with 0 for each entry that is only rounding and has no effect."""
    w, (low, high) = vertex.weights, problem.feature_box
    effects = np.abs(w) * (high - low)
    residue = effects <= RESIDUE * vertex.alpha.sum() * (high - low) ** 2
    if _is_pinned(problem, vertex):
        residue |= effects <= ROUNDING * effects.sum()
    return np.where(residue & (effects <= TIE / (4 * len(w))), 0.0, w)


def _by_chance(solution: Solution, tied: Indices, free: int) -> bool:
    """Whether a tie could be one of rounding alone: w = 0, repeats and short decimals are not."""
    points = solution.problem.take(tied)
    scaled = points.X * 10.0 ** (10 - np.ceil(np.log10(points.sizes + 1e-200)))
    if solution.margin == math.inf or np.abs(scaled - np.rint(scaled)).max() < 1e-4:
        return False
    return len(points.distinct_rows()[0]) > free
