"""A look inside the solvers: the special solver's rounds, and cvxopt's raw answer."""

from dataclasses import dataclass, replace

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.bounds import bound_of
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import NEAR_ENOUGH
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.pivots import pivot
from dualsvm.solvers.guess.newton import newton
from dualsvm.solvers.qp import solve_dual
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.violations import balanced, violations, worst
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
    """Work in rounds as the special solver does, but from two points, adding `batch` a round."""
    full, steps = FullProblem(problem).expanded, []
    rows, alpha = np.unique([problem.y.argmax(), problem.y.argmin()]), np.zeros(problem.N)
    for _ in range(MOST_ROUNDS):
        subproblem = full.subproblem(rows, alpha, clock)
        guess = newton(subproblem, alpha[rows], NEAR_ENOUGH, clock)
        vertex = pivot(subproblem, guess, clock)
        alpha[rows] = vertex.alpha if vertex.status == "optimal" else guess
        margins = full.margins(alpha, vertex.b, clock)
        amounts = violations(alpha, margins, problem.C)
        amounts[rows] = 0
        entering = worst(amounts, NEAR_ENOUGH, batch)
        bound = bound_of(problem, balanced(alpha.copy(), problem.y, 0, problem.C))
        b = vertex.b if full.origin is None else vertex.b - vertex.weights @ full.origin
        steps.append(
            TracedRound(rows, alpha.nonzero()[0], replace(bound.plane, b=b), bound.value, entering)
        )
        if len(entering) == 0:
            break
        rows = np.union1d(rows, entering)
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
