"""Solve within a time limit that holds, without keeping other threads waiting.

A quick problem is solved here, at no extra cost. Any other goes to a worker process.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.budget import words_of_a_product
from dualsvm.solvers.guess.rounds import by_compiled_rounds
from dualsvm.solvers.guess.special import way_for
from dualsvm.solvers.solve import solve_problem

BRIEF = 0.08  # seconds of this thread's processor time, after which a worker starts afresh

# Within these, no step between two looks at the clock takes much longer than that.
MOST_FOR_CVXOPT = 200  # points or features
MOST_FLOAT_ENTRIES = 1_000_000
MOST_ELIMINATION = 1e7  # operations on machine words
MOST_PRODUCT_WORDS = 500_000


T = TypeVar("T")


def solve_within(problem: Problem, method: str, clock: Clock) -> Solution:
    """Do what `solve_problem` does, but end within a second of the clock's limit."""
    return solve_if_brief(problem, method, clock) or solve_in_worker(problem, method, clock)


def solve_if_brief(problem: Problem, method: str, clock: Clock) -> Solution | None:
    if has_short_steps(problem, method):
        with suppress(_NotBrief):
            return solve_problem(problem, method, _brief(clock))
    return None


def solve_in_worker(problem: Problem, method: str, clock: Clock) -> Solution:
    solution = _in_worker(problem, _solve_and_leave_points, method, clock=clock)
    return replace(solution, problem=problem)


def work_on(
    problem: Problem, job: Callable[..., T], *args: Any, clock: Clock, method: str = "special"
) -> T:
    """Return `job(problem, *args, clock)`, whose steps are no longer than a solve's by `method`."""
    if has_short_steps(problem, method):
        with suppress(_NotBrief):
            return job(problem, *args, _brief(clock))
    return _in_worker(problem, job, *args, clock=clock)


def _in_worker(problem: Problem, job: Callable[..., T], *args: Any, clock: Clock) -> T:
    from dualsvm.solvers import workers  # most programs never need one

    # Neither the problem's caches nor the clock's listener travel.
    return workers.run(job, replace(problem), *args, replace(clock, report=None), clock=clock)


def _solve_and_leave_points(problem: Problem, method: str, clock: Clock) -> Solution:
    """The caller has the points already, so the answer need not carry them back."""
    return replace(solve_problem(problem, method, clock), problem=problem.take(np.arange(0)))


class _NotBrief(Exception):
    pass


def _brief(clock: Clock) -> Clock:
    end = time.thread_time() + BRIEF

    def give_up_if_long(spent: float) -> None:
        if time.thread_time() > end:
            raise _NotBrief

    return replace(clock, report=give_up_if_long)


def has_short_steps(problem: Problem, method: str) -> bool:
    """Estimate, from its size alone, whether a solve looks at its clock often.

    Loading the compiled loops is one long step.
    """
    N, kernel = problem.N, problem.kernel
    width = problem.span if kernel.explicit else N  # of Z, or of Q_D
    if N * max(width, problem.d) > MOST_FLOAT_ENTRIES or way_for(problem) is by_compiled_rounds:
        return False
    if method in ("primal", "dual") and max(N, width) > MOST_FOR_CVXOPT:
        return False
    if not kernel.rational:
        return True
    unknowns, words = min(N, problem.span + 1), max(2, words_of_a_product(problem))
    elimination = unknowns**3 * (unknowns * words) ** 1.5  # its entries grow with each row
    products = (N + 1000) * min(width, problem.span) * words  # a feature is dear to set up
    return elimination <= MOST_ELIMINATION and products <= MOST_PRODUCT_WORDS
