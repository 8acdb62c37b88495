"""The special solver, which never forms all of Q_D unless that is the quickest way."""

from collections.abc import Callable

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.problem import Problem
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.guess import compiled
from dualsvm.solvers.guess.closest_points import by_closest_points
from dualsvm.solvers.guess.newton import by_newton
from dualsvm.solvers.guess.rounds import by_compiled_rounds, by_newton_rounds
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.violations import snap

FEW_FEATURES, FEW_UNDER_A_SOFT_MARGIN = 64, 128
FEW_POINTS = 300
MANY_POINTS = 1000
MANY_SOLVES = 100
MOSTLY_DISTINCT = 0.8

Way = Callable[[FullProblem, Array, Clock], Array]  # from a feasible α to one near the optimum


def way_for(problem: Problem, solves: int = 1) -> Way:
    """Take the first row that fits. Nothing but the work that was asked for decides it."""
    has_features = problem.expanded.kernel.explicit
    few = FEW_UNDER_A_SOFT_MARGIN if problem.is_soft else FEW_FEATURES
    has_few_features = has_features and problem.span <= few
    repays_loading = problem.N >= MANY_POINTS or solves >= MANY_SOLVES
    table: list[tuple[bool, Way]] = [
        (has_few_features and not problem.is_soft, by_closest_points),
        (has_few_features, by_newton),
        (repays_loading and compiled.IS_AVAILABLE, by_compiled_rounds),
        (has_features or problem.N <= FEW_POINTS, by_newton),
        (True, by_newton_rounds),
    ]
    return next(way for fits, way in table if fits)


def guess_alpha(full: FullProblem, clock: Clock, start: Array | None = None) -> Array:
    """Return an α near the optimum. A `start`, which must be feasible, may save work."""
    way, full = way_for(full.problem, full.solves), full.expanded
    problem = full.problem
    start = np.zeros(problem.N) if start is None else start
    if not problem.is_soft or problem.kernel.explicit or problem.N <= FEW_POINTS:
        return way(full, start, clock)
    first, group = problem.distinct_rows()
    if len(first) > MOSTLY_DISTINCT * problem.N:
        return way(full, start, clock)

    # Repeats would all be free together, so one point with a higher limit stands for them.
    counts, C = np.bincount(group), problem.C
    merged = FullProblem(problem.take(first), counts)
    totals = way(merged, np.minimum(np.bincount(group, start), merged.C), clock)
    order, earlier = np.argsort(group, kind="stable"), np.empty(problem.N)
    earlier[order] = np.arange(problem.N) - (counts.cumsum() - counts)[group[order]]
    # Filling the repeats one by one leaves at most one of them free.
    return snap(np.clip(totals[group] - earlier * C, 0, C), C, counts.max())
