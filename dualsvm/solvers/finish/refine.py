"""Iterative refinement: mend the digits of a float answer whose support vectors are not in doubt.

The free points' distances from the fat boundary are worked out exactly, on the numbers as they
were given, and the correction is solved for in floats. That costs a few exact sums, where solving
in rationals would eliminate with ever longer fractions.
"""

from dataclasses import replace

import numpy as np

from dualsvm.arithmetic import rationals
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import CONTRACTION, ROUNDING, TRUSTED
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.finding import proved
from dualsvm.solvers.finish.float_pivots import Pivoted
from dualsvm.solvers.finish.pivots import Face
from dualsvm.solvers.spaces import Features, FullProblem, Gram

MOST_CORRECTIONS = 4
MOST_PRODUCTS = 300_000  # as many as any problem has that could be solved in rationals


def refined(full: FullProblem, found: Pivoted, rough: Solution, clock: Clock) -> Solution | None:
    """Return the answer with α and b right to `TRUSTED`, or None if that cannot be shown."""
    problem, support, free = full.problem, rough.support, np.sort(found.free)
    explicit = problem.kernel.explicit
    products = len(support) * (problem.span if explicit else len(free) * problem.d)
    is_regular = np.array_equal(rough.candidates, free) and np.array_equal(rough.free, free)
    # A linear problem is quick in rationals, and its fractions are worth having.
    if problem.is_linear or not is_regular or products > MOST_PRODUCTS:
        return None
    space = (
        Features(full.features.Z[free])
        if explicit
        else Gram(full.cache.block(free, free), problem.span)
    )
    face = Face(space, np.arange(len(free)), exact=False)
    if len(face.free) < len(free) or ROUNDING * face.condition ** (1 + explicit) > CONTRACTION:
        return None

    points, at = problem.take(support).exact, np.searchsorted(support, free)
    X, y = points.X[at], points.y[at]
    alpha = np.full(len(support), points.C, dtype=object)
    alpha[at] = rationals(rough.alpha[free])
    lengths = np.sqrt(space.lengths2)
    was_slight = False
    for _ in range(MOST_CORRECTIONS + 1):
        alpha[at[face.free[0]]] -= y[face.free[0]] * (points.y @ alpha)
        plane = Hyperplane.from_alpha(points, alpha)
        b_from = y - plane.scores(X, clock.tick)
        misses = (b_from - b_from[0]).astype(float)
        if was_slight and np.abs(misses).max() <= ROUNDING:
            break
        change = face.level(np.zeros(len(free)), 0, misses[face.free])[0]
        alpha[at] += y * rationals(change)
        was_slight = (np.abs(change) * lengths).max() <= TRUSTED * (
            rough.alpha[free] * lengths
        ).max()
    else:
        return None

    if not ((alpha[at] > 0) & (alpha[at] < points.C)).all():
        return None
    floats, b = np.zeros(problem.N), float(b_from[0])
    floats[support] = alpha.astype(float)
    plane = replace(plane.rounded, b=b) if explicit else Hyperplane.from_alpha(problem, floats, b)
    cache = None if explicit else full.cache
    solution = proved(problem, floats, plane, (b, b), True, rough.method, clock, cache)
    return solution if solution and np.array_equal(solution.candidates, free) else None
