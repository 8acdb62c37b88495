"""Finish a guess in rationals. Floats only rule out the points far from the boundary."""

import numpy as np

from dualsvm.arithmetic import Indices, Number, rationals, zeros_like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernels import Polynomial
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import SAFETY
from dualsvm.errors import NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.finding import Finding, choose, first_working_set, proved, witness
from dualsvm.solvers.finish.pivots import pivot
from dualsvm.solvers.spaces import Subproblem
from dualsvm.solvers.violations import worst

ALL_EXACT = 16  # the working set starts with every point of a problem this small
MOST_FREE = 150  # a rational solve grows faster than the cube of its unknowns
MOST_ENTRIES = 250_000
MOST_PRODUCTS = 5_000_000
MOST_TIED_PRODUCTS = 200_000
LAST_RESORT = 2  # times as many points are worth their seconds, where the other choice is to refuse


def in_rationals(problem: Problem, rough: Finding, method: str, clock: Clock) -> Finding:
    """Solve from a rough attempt's α. That attempt stands where rationals would cost too much."""
    guess, patience = rough.alpha, LAST_RESORT if rough.is_close else 1
    if not _affordable(problem, int(np.count_nonzero(guess)), MOST_ENTRIES, patience):
        return rough
    if isinstance(rough.outcome, Solution) and _has_many_ties(rough.outcome):
        return rough
    rows = first_working_set(problem, (guess != 0).nonzero()[0], ALL_EXACT)
    alpha = zeros_like(rationals([0]), problem.N)
    alpha[rows] = rationals(guess[rows])
    if problem.is_soft:
        alpha[guess >= problem.C] = rationals([problem.given_C])[0]
    while True:
        points = problem.take(rows).exact
        subproblem = Subproblem.exact(points)
        vertex = pivot(subproblem, alpha[rows], clock)
        if vertex.status == "unbounded":
            return witness(problem, rows, vertex)
        alpha[rows] = vertex.alpha
        if len(rows) == problem.N:
            break
        plane = Hyperplane.from_alpha(points, vertex.alpha, vertex.b)
        entering = _not_cleared(problem, rows, plane, points.C)
        if len(entering) == 0:
            break
        rows = np.union1d(rows, entering)
        if not _affordable(problem, len(rows), 4 * MOST_ENTRIES, patience):
            # The points of a rough witness have just proved to be separable.
            return Finding(guess, None) if isinstance(rough.outcome, NotSeparable) else rough

    margins = points.y * (subproblem.space.scores(vertex.weights) + vertex.b)
    choice = choose(points, vertex.alpha, margins, len(vertex.free), 0, clock)
    alpha[rows], unique = choice.alpha, choice.is_unique
    b_range = (vertex.b + choice.b_moves[0], vertex.b + choice.b_moves[1])
    plane = Hyperplane.from_alpha(points, alpha[rows], sum(b_range) / 2)
    return Finding(alpha, proved(problem, alpha, plane, b_range, unique, method, clock))


def _affordable(problem: Problem, count: int, most_entries: int, patience: int) -> bool:
    if problem.is_small or not problem.kernel.rational:
        return problem.is_small
    entries = count * (problem.span if problem.kernel.explicit else count * problem.d)
    free = min(count, problem.span)
    products = free**2 * (problem.span if problem.kernel.explicit else problem.d)
    is_in_reach = max(entries / most_entries, products / MOST_PRODUCTS) <= patience**3
    return free <= patience * MOST_FREE and is_in_reach


def _has_many_ties(solution: Solution) -> bool:
    """Each step towards the α of least norm multiplies every two features of every candidate."""
    count, problem = len(solution.candidates), solution.problem
    length = problem.kernel.degree if isinstance(problem.kernel, Polynomial) else 1  # of a fraction
    if not (problem.X[solution.candidates] % 1).any():  # integers gain no denominator from a power
        length = 1
    work = count * ((problem.span + 1) * length) ** 2
    return count > problem.span + 1 and work > MOST_TIED_PRODUCTS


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
