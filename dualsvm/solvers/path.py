"""Solve one set of points for several values of C."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dualsvm.arithmetic import Number
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.solve import solve_problem


def solve_path(
    problem: Problem, Cs: Iterable[Number], clock: Clock | None = None
) -> Iterator[Solution | DualSvmError]:
    """Yield the solution, or the reason that there is none, for each C in the order given.

    Each C is positive, or `math.inf` for the hard margin. Rising values are the quickest.
    The clock's time limit covers them all, and is raised.
    """
    clock = clock or Clock()
    for C in Cs:
        try:
            yield solve_problem(replace(problem, C=C), "special", clock)
        except DualSvmError as error:
            clock.tick()
            yield error
