"""Finish a guess in rationals. Floats only rule out the points far from the boundary."""

from dataclasses import replace

import numpy as np

from dualsvm.arithmetic import Indices, Number, rationals, zeros_like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import SAFETY
from dualsvm.errors import NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.budget import Budget, OverBudget
from dualsvm.solvers.finish.finding import Finding, choose, first_working_set, proved, witness
from dualsvm.solvers.finish.pivots import pivot
from dualsvm.solvers.spaces import Subproblem
from dualsvm.solvers.violations import worst

ALL_EXACT = 16  # the working set starts with every point of a problem this small


def in_rationals(problem: Problem, rough: Finding, method: str, clock: Clock) -> Finding:
    """Solve from a rough attempt's α. That attempt stands where rationals would cost too much."""
    if not problem.kernel.rational:
        return rough
    budget = Budget.of(problem, rough.outcome is not None, clock)
    try:
        return _solved(problem, rough, method, budget, clock)
    except OverBudget:
        if isinstance(rough.outcome, NotSeparable) and budget.has_solved:
            return Finding(rough.alpha, None)  # the points of its witness proved to be separable
        if isinstance(rough.outcome, Solution) and rough.ties:
            return replace(rough, outcome=replace(rough.outcome, alpha_unique=False))
        return rough


def _solved(problem: Problem, rough: Finding, method: str, budget: Budget, clock: Clock) -> Finding:
    guess = rough.alpha
    rows = first_working_set(problem, (guess != 0).nonzero()[0], ALL_EXACT)
    pivots = int(min(len(rows), problem.span)) // 4 if rough.pivots is None else rough.pivots
    budget.plan(problem, rows, rough.ties, pivots)
    alpha = zeros_like(rationals([0]), problem.N)
    alpha[rows] = rationals(guess[rows])
    if problem.is_soft:
        alpha[guess >= problem.C] = rationals([problem.given_C])[0]
    while True:
        points = problem.take(rows).exact
        subproblem = Subproblem.exact(points)
        vertex = pivot(subproblem, alpha[rows], budget)
        if vertex.status == "unbounded":
            return witness(problem, rows, vertex)
        alpha[rows], budget.has_solved = vertex.alpha, True
        if len(rows) == problem.N:
            break
        plane = Hyperplane.from_alpha(points, vertex.alpha, vertex.b)
        entering = _not_cleared(problem, rows, plane, points.C)
        if len(entering) == 0:
            break
        rows = np.union1d(rows, entering)
        budget.plan(problem, rows, rough.ties)

    margins = points.y * (subproblem.space.scores(vertex.weights) + vertex.b)
    choice = choose(points, vertex.alpha, margins, len(vertex.free), 0, budget)
    alpha[rows], unique = choice.alpha, choice.is_unique
    b_range = (vertex.b + choice.b_moves[0], vertex.b + choice.b_moves[1])
    plane = Hyperplane.from_alpha(points, alpha[rows], sum(b_range) / 2)
    return Finding(alpha, proved(problem, alpha, plane, b_range, unique, method, clock))


def _not_cleared(problem: Problem, rows: Indices, plane: Hyperplane, C: Number) -> Indices:
    """Return points outside the working set that floats cannot show to be of no account."""
    margins = problem.y * plane.rounded.values(problem.X)
    doubt = SAFETY * plane.rounding(problem)
    outside = np.ones(problem.N, dtype=bool)
    outside[rows] = False
    violators = worst(np.where(outside, 1 - margins, 0), doubt, ALL_EXACT)
    if len(violators):
        return violators
    near = margins <= 1 + doubt
    # If every support vector is bounded, b is loose, and each class's next point may limit it.
    if problem.is_soft and (np.abs(plane.beta) == C).all():
        for side in (problem.y > 0, problem.y < 0):
            beyond = side & (margins > 1 + doubt)
            near |= beyond & (margins <= margins[beyond].min(initial=np.inf) + 2 * doubt)
    return np.flatnonzero(near & outside)
