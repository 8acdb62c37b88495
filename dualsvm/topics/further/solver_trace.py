"""A look inside the solvers: the special solver's rounds, and cvxopt's raw answer."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.bounds import bound_of
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.errors import DualSvmError
from dualsvm.session.analysis import Analysis
from dualsvm.solvers.qp import solve_dual
from dualsvm.solvers.spaces import FullProblem
from dualsvm.solvers.working_set.special import rounds
from dualsvm.text.numbers import counted
from dualsvm.topics.bounds.alpha_moves import balanced

MOST_ROUNDS = 60
MOST_RAW = 1_000


@dataclass(frozen=True, eq=False)
class Step:
    working_set: Indices
    support: Indices
    plane: Hyperplane
    bound: float
    entering: Indices


def special_steps(analysis: Analysis) -> list[Step]:
    """Run the special solver with so few points joining at a time that each can be seen."""
    problem, full = analysis.floats, FullProblem(analysis.floats)
    held = len(analysis.solution.support) if analysis.solution else 0
    steps = []
    with analysis.job() as clock:
        for found in islice(rounds(full, clock, max(2, held // 8)), MOST_ROUNDS):
            alpha = balanced(problem, found.alpha)  # to the last digit
            bound = bound_of(problem, alpha)
            plane = replace(bound.plane, b=found.b)
            steps.append(
                Step(found.rows, np.flatnonzero(alpha), plane, bound.value, found.entering)
            )
    return steps


@dataclass(frozen=True, eq=False)
class Raw:
    alpha: Array
    b: Array  # yₙ − wᵀzₙ from each point
    status: str


def raw_dual(analysis: Analysis) -> Raw:
    """Hand the dual to cvxopt as a student's own script would, with no finishing."""
    problem = analysis.floats
    if problem.N > MOST_RAW:
        raise DualSvmError(
            f"cvxopt would store all of Q_D for these {problem.N:,} points, and be slow. "
            f"This view takes up to {MOST_RAW:,}."
        )
    K = problem.kernel.gram(problem.X, problem.X)
    try:
        with analysis.job() as clock:
            answer = solve_dual(K, problem.y, problem.cap, clock)
    except (ValueError, ArithmeticError) as error:
        raise DualSvmError(
            f"cvxopt breaks down on these points with the error “{error}”. Your script would too."
        ) from None
    return Raw(answer.alpha, problem.y - K @ (answer.alpha * problem.y), answer.status)


def explain_raw(analysis: Analysis, raw: Raw) -> str:
    solution = analysis.solution
    if solution is None:
        if analysis.witness is None:
            return f"There is no proved answer to compare with. {analysis.outcome()}"
        return (
            "No optimum exists, so these numbers mean nothing. A solver prints them all the same."
        )
    story = ["cvxopt nears the optimum from inside the bounds on α, and stops when it is close."]
    if (count := int((raw.alpha > 0).sum())) > len(solution.support):
        held = counted(len(solution.support), "support vector")
        story.append(f"It leaves {count:,} of the α above 0, but the answer has {held}.")
    if len(set(raw.b[solution.free])) > 1:
        story.append(f"Each {analysis.role_names[0]} then gives a slightly different b.")
    if not solution.alpha_unique:
        story.append("α is not unique here, so cvxopt may also pick another optimal α.")
    return " ".join(story)
