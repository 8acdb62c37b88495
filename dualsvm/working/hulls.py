"""α as geometry: the points p and q that it picks in the two convex hulls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, array_like, is_exact
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import make_problem
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import CANCELLATION, ROUNDING
from dualsvm.errors import NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.polytope import Polytope
from dualsvm.solvers.solve import solve_problem
from dualsvm.text.formulas import vector
from dualsvm.text.messages import Message, msg, point_names
from dualsvm.working.formulas import cleaned


@dataclass(frozen=True, eq=False)
class Picks:
    weights: Array  # α with each class scaled to sum to 1
    scale: Number  # s, what each class's α sums to
    apart2: Number  # ‖p − q‖²

    def position(self, positions: Array, y: Array, side: int) -> Array:
        """Return p (side +1) or q (side −1) among these positions of the points."""
        rows = np.flatnonzero((y == side) & (self.weights != 0))
        return array_like(positions, self.weights[rows]) @ positions[rows]


def squared_length(problem: Problem, alpha: Array) -> Number:
    """Return ‖Σ αₙyₙzₙ‖², as 0 where it is only rounding, which may even be negative."""
    if is_exact(alpha):
        return Hyperplane.from_alpha(problem, alpha).norm2
    plane = Hyperplane.from_alpha(problem.expanded, alpha)
    terms = problem.largest * np.abs(alpha).sum() ** 2
    rounding = terms * (ROUNDING if plane.w is None else CANCELLATION**2)
    return plane.norm2 if plane.norm2 > rounding else 0.0


def picks_of(problem: Problem, alpha: Array) -> Picks | None:
    """Return what α picks, or None if a class has no weight."""
    plus, minus = (alpha[problem.y == side].sum() for side in (1, -1))
    if plus == 0 or minus == 0:
        return None
    weights = alpha / np.where(problem.y > 0, plus, minus)
    return Picks(weights, plus, squared_length(problem, weights))


def bounds_at(picks: Picks, scales: Array) -> Array:
    """Return the lower bound 2s − ½s²‖p − q‖² at each s, in floats."""
    return 2 * scales - scales**2 * float(picks.apart2) / 2


def best_scale(problem: Problem, picks: Picks) -> Number:
    """Return the s that maximises 2s − ½s²‖p − q‖² within α ≤ C: ∞ if nothing stops it."""
    best = 2 / picks.apart2 if picks.apart2 > 0 else math.inf
    return min(best, problem.C / picks.weights.max())


def at_best_scale(problem: Problem, picks: Picks) -> Array:
    """Return the α of these picks at the best scale, or as it is if there is no best."""
    scale = best_scale(problem, picks)
    return np.minimum(picks.weights * (picks.scale if scale == math.inf else scale), problem.C)


def with_pick(
    problem: Problem, picks: Picks, side: int, target: Sequence[Number], clock: Clock
) -> Array:
    """Move p or q as near to `target` as its hull allows, with the weights of least norm."""
    rows = np.flatnonzero(problem.y == side)
    hull = problem.take(rows)
    # The SVM of one point against a class weighs out the nearest point of that class's hull.
    X = np.vstack([hull.source, array_like(hull.X, target)])
    labels = np.r_[np.ones(len(rows)), -1]
    try:
        weights = solve_problem(make_problem(X, labels), clock=clock).multipliers
    except NotSeparable as meeting:
        weights = meeting.weights
    weights = array_like(hull.X, weights[:-1])
    same_point = Polytope.around(hull, weights / weights.sum())
    moved = picks.weights.copy()
    moved[rows] = Polytope(same_point.A, same_point.r, math.inf, clock).least_norm()
    return at_best_scale(problem, Picks(moved, picks.scale, squared_length(problem, moved)))


def witness_sentence(problem: Problem, witness: Array) -> Message:
    """Say where the hulls meet, given the α that proves it, in the arithmetic of the problem."""
    points, picks = point_names(np.flatnonzero(witness).tolist()), picks_of(problem, witness)
    if problem.is_linear and picks:
        shared = cleaned(picks.position(problem.X, problem.y, 1), problem.sizes)
        return msg(
            "These points are not [[linearly separable]]: the [[convex hull|convex hulls]] of the "
            "two classes meet at $%(position)s$, because of %(points)s.",
            position=vector(shared, 4),
            points=points,
        )
    return msg(
        r"These points are not [[linearly separable]] in $\z$: the [[convex hull|convex hulls]] "
        "of the two classes meet there, because of %(points)s.",
        points=points,
    )
