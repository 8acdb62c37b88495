"""A look inside the solvers: the special solver's rounds, and cvxopt's raw answer."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.bounds import bound_of
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.qp import solve_dual
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.violations import balanced
from dualsvm.solvers.working_set.special import rounds
from dualsvm.text.messages import msg

MOST_ROUNDS = 60
MOST_RAW = 1_000


@dataclass(frozen=True, eq=False)
class TracedRound:
    working_set: Indices
    support: Indices
    plane: Hyperplane
    bound: float
    entering: Indices


def special_rounds(problem: Problem, batch: int, clock: Clock) -> list[TracedRound]:
    """Run the special solver with only `batch` points joining at a time."""
    steps = []
    for found in islice(rounds(FullProblem(problem), clock, batch), MOST_ROUNDS):
        alpha = balanced(found.alpha.copy(), problem.y, 0, problem.C)  # to the last digit
        bound = bound_of(problem, alpha)
        plane = replace(bound.plane, b=found.b)
        steps.append(
            TracedRound(found.rows, np.flatnonzero(alpha), plane, bound.value, found.entering)
        )
    return steps


@dataclass(frozen=True, eq=False)
class Raw:
    alpha: Array
    b: Array  # yₙ − wᵀzₙ from each point
    status: str


def raw_dual(problem: Problem, clock: Clock) -> Raw:
    """Hand the dual to cvxopt as a student's own script would, with no finishing."""
    if problem.N > MOST_RAW:
        raise DualSvmError(
            msg(
                r"cvxopt would store all of $\QD$ for these %(count)s points, and be slow. We "
                "run it on up to %(most)s.",
                count=problem.N,
                most=MOST_RAW,
            )
        )
    K = problem.kernel.gram(problem.X, problem.X)
    try:
        answer = solve_dual(K, problem.y, problem.C, clock)
    except (ValueError, ArithmeticError) as error:
        raise DualSvmError(
            msg("cvxopt breaks down on these points, with the error “%(error)s”.", error=str(error))
        ) from None
    return Raw(answer.alpha, problem.y - K @ (answer.alpha * problem.y), answer.status)
