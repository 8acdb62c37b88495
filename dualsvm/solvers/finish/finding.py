"""What finishing in floats and finishing in rationals share."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, is_exact, zeros_like
from dualsvm.core.certificate import certify, proves_inseparable
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernel_cache import KernelCache
from dualsvm.core.margins import b_interval
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution, not_separable
from dualsvm.core.tolerances import TRUSTED
from dualsvm.errors import NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.pivots import Vertex
from dualsvm.solvers.finish.polytope import least_norm


@dataclass(frozen=True, eq=False)
class Finding:
    """How far one way of finishing got."""

    alpha: Array  # the best α reached, or a witness
    outcome: Solution | NotSeparable | None  # None unless it passed the certificate
    doubtful: bool = False
    ties: int = 0  # candidates beyond the independent free points
    pivots: int | None = None  # that rationals would need, if floats came near enough to tell


@dataclass(frozen=True, eq=False)
class Choice:
    alpha: Array  # the least in norm of the optimal ones
    b_moves: tuple[Number, Number]  # the least and the greatest change in b that stays optimal
    candidates: Indices
    is_unique: bool  # whether no other α is optimal


def first_working_set(problem: Problem, rows: Indices, few: int) -> Indices:
    if few >= problem.N or (2 * len(rows) > problem.N and problem.kernel.explicit):
        return np.arange(problem.N)
    if abs(problem.y[rows].sum()) < len(rows):
        return rows
    return np.union1d(rows, [problem.y.argmax(), problem.y.argmin()])


def choose(
    points: Problem, alpha: Array, margins: Array, free: int, tie: Number, clock: Clock
) -> Choice:
    """Among the optimal answers, choose the α of least norm and find how far b can move.

    `free` of the points are known to be independent, and margins within `tie` count as equal.
    """
    y, C = points.y, points.C
    used = (alpha != 0).nonzero()[0]
    inner = used[alpha[used] < C]
    if len(inner) == 0:
        low, high = b_interval(y, alpha, C, y * (1 - margins))
        if high - low > 2 * tie:
            return Choice(alpha, (low, high), inner, True)
    near = (margins <= 1 + tie).nonzero()[0]
    tied = near[margins[near] >= 1 - tie]
    if len(tied) <= free:  # only the free points, which are independent
        return Choice(alpha, (0, 0), tied, True)
    alpha = alpha.copy()
    alpha[tied], unique = least_norm(points.take(tied), alpha[tied], free, clock)
    return Choice(alpha, (0, 0), tied, unique)


def proved(
    problem: Problem,
    alpha: Array,
    plane: Hyperplane,
    b_range: tuple[Number, Number],
    unique: bool,
    method: str,
    clock: Clock,
    cache: KernelCache | None = None,
) -> Solution | None:
    clock.tick()
    certificate = certify(problem, alpha, plane, clock.tick, cache)
    if certificate.failures:
        return None
    return Solution(problem, alpha, plane, b_range, unique, certificate, method)


def witness(problem: Problem, rows: Indices, vertex: Vertex) -> Finding:
    alpha = zeros_like(vertex.alpha, problem.N)
    alpha[rows] = weights = 2 * vertex.alpha / vertex.alpha.sum()
    outcome = not_separable(alpha) if proves_inseparable(problem, alpha) else None
    # A full simplex of sound weights still holds the shared point if the data moves a little.
    least = TRUSTED * vertex.condition * remoteness(problem)
    sound = is_exact(alpha) or np.count_nonzero(weights > least) > problem.span + 1
    return Finding(alpha, outcome, doubtful=not sound, pivots=0)


def remoteness(problem: Problem) -> float:
    """How much a far origin magnifies the gap between a decimal and its float."""
    spread = problem.box[1] - problem.box[0]
    return max(1.0, float(problem.sizes[spread > 0].max(initial=0) / (spread.max() or 1)))
