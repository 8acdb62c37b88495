"""Solving again with points left out: what happens to the band, and the leave-one-out error."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from dualsvm.arithmetic import Number
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import TIE
from dualsvm.solvers import workers
from dualsvm.solvers.solve import solve_problem

TURN = 0.5  # seconds of background work, after which another learner's may have a turn


def without(problem: Problem, off: Collection[int]) -> Problem | None:
    """Return the problem on the other points, or None if a class would have none."""
    rest = problem.take(np.delete(np.arange(problem.N), list(off)))
    return None if abs(rest.y.sum()) == rest.N else rest


class Change(Enum):
    NOTHING = auto()
    RANGE_OF_B = auto()  # the old band is still optimal, but no longer the middle of those that are
    OPTIMUM = auto()


def change(before: Solution, after: Solution) -> Change:
    # Fewer points can only lower the optimum. If it is as high as before, the old w still wins.
    if not same(before.certificate.primal_value, after.certificate.primal_value):
        return Change.OPTIMUM
    return Change.NOTHING if same(before.plane.b, after.plane.b, 1) else Change.RANGE_OF_B


def same(first: Number, second: Number, least_size: float = 0) -> bool:
    if isinstance(first, float) or isinstance(second, float):
        return abs(float(first) - float(second)) <= TIE * max(least_size, abs(float(first)))
    return bool(first == second)


@dataclass(frozen=True)
class LeftOut:
    """What the SVM of all the other points is like."""

    point: int
    norm2: Number | None  # its wᵀw; None where the point was the only one of its class
    is_mistake: bool  # it gives this point the wrong class


def leave_each_out(
    problem: Problem, support: Iterable[int], solve: Callable[[Problem], Solution] = solve_problem
) -> Iterator[LeftOut]:
    """Leave out each support vector in turn.

    No other point can be a mistake: without a point whose α is 0 the solution is still optimal,
    and it has that point on the right side.
    """
    for n in support:
        rest = without(problem, [n])
        if rest is None:  # every point that is left has the other class
            yield LeftOut(n, None, is_mistake=True)
            continue
        solution = solve(rest)
        is_circle = solution.decision_function(problem.source[n, None])[0] > 0
        yield LeftOut(n, solution.certificate.norm2, bool(is_circle != (problem.y[n] > 0)))


def leave_each_out_in_turns(
    problem: Problem, support: list[int], limit: float
) -> Iterator[LeftOut]:
    """Do the same in a worker, a little at a time. No one solve may take longer than `limit`."""
    while support:
        found = workers.run_in_turn(_one_turn, replace(problem), support, limit=limit + TURN)
        yield from found
        support = support[len(found) :]


def _one_turn(problem: Problem, support: list[int]) -> list[LeftOut]:
    found, end = [], time.monotonic() + TURN
    for each in leave_each_out(problem, support):
        found.append(each)
        if time.monotonic() > end:
            break
    return found
