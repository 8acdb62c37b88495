"""α as geometry: the points p and q that it picks in the two convex hulls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, array_like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import make_problem
from dualsvm.core.problem import Problem
from dualsvm.errors import NotSeparable
from dualsvm.session.analysis import Analysis
from dualsvm.solvers.finish.polytope import Polytope
from dualsvm.solvers.solve import solve_problem
from dualsvm.text.numbers import equals_vector, point_names, vector
from dualsvm.working.formulas import cleaned


@dataclass(frozen=True, eq=False)
class Picks:
    weights: Array  # α with each class scaled to sum to 1
    scale: Number  # s, what each class's α sums to
    apart2: Number  # ‖p − q‖²

    def place(self, positions: Array, y: Array, side: int) -> Array:
        """Return p (side +1) or q (side −1) among these positions of the points."""
        rows = np.flatnonzero((y == side) & (self.weights != 0))
        return array_like(positions, self.weights[rows]) @ positions[rows]


def picks_of(problem: Problem, alpha: Array) -> Picks | None:
    """Return what α picks, or None if a class has no weight."""
    plus, minus = (alpha[problem.y == side].sum() for side in (1, -1))
    if plus == 0 or minus == 0:
        return None
    weights = alpha / np.where(problem.y > 0, plus, minus)
    return Picks(weights, plus, Hyperplane.from_alpha(problem, weights).norm2)


def at_best_scale(problem: Problem, picks: Picks) -> Array:
    """Return the α of these picks that maximises 2s − ½s²‖p − q‖² within α ≤ C."""
    best = 2 / picks.apart2 if picks.apart2 > 0 else math.inf
    scale = min(best, problem.cap / picks.weights.max())
    return np.minimum(picks.weights * (picks.scale if scale == math.inf else scale), problem.cap)


def with_pick(problem: Problem, picks: Picks, side: int, target: Sequence[Number]) -> Array:
    """Move p or q as near to `target` as its hull allows, with the weights of least norm."""
    rows = np.flatnonzero(problem.y == side)
    hull = problem.take(rows)
    # The SVM of one point against a class weighs out the nearest point of that class's hull.
    X = np.vstack([hull.source, array_like(hull.X, target)])
    try:
        weights = solve_problem(make_problem(X, np.r_[np.ones(len(rows)), -1])).multipliers
    except NotSeparable as inside:
        weights = inside.weights
    weights = array_like(hull.X, weights[:-1])
    same_place = Polytope.around(hull, weights / weights.sum())
    moved = picks.weights.copy()
    moved[rows] = Polytope(same_place.A, same_place.r, math.inf).least_norm()
    return at_best_scale(
        problem, Picks(moved, picks.scale, Hyperplane.from_alpha(problem, moved).norm2)
    )


def witness_sentence(analysis: Analysis) -> str:
    witness, problem = analysis.witness, analysis.problem
    picks = None if witness is None else picks_of(problem, witness)
    if witness is None or picks is None:
        return ""
    rows = np.flatnonzero(witness)
    where = " in z"
    if problem.is_linear:
        shared = cleaned(picks.place(problem.X, problem.y, 1), problem.sizes)
        where = f" at {vector(shared, 4)}"
    alpha = f"α {equals_vector(witness)}" if problem.N <= 8 else "the α that weighs them"
    return (
        f"Not separable: the convex hulls meet{where}, because of {point_names(rows)}. "
        f"The dual is unbounded along {alpha}."
    )
