"""The dual QP's matrices as a solver takes them."""

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.problem import Problem
from dualsvm.core.textbook import dual_qp
from dualsvm.text.formulas import Formula, matrix, tex
from dualsvm.working import programs
from dualsvm.working.formulas import relation

MOST_WRITTEN = 8  # points; with more, the matrices are given by their blocks


def solver_inputs(problem: Problem) -> tuple[list[Formula], list[Formula]]:
    """Return the course's Q, p, A and c, and cvxopt's P, q, G, h, A and b."""
    course, cvxopt = _in_numbers(problem) if problem.N <= MOST_WRITTEN else _in_blocks(problem)
    names = ("Q", r"\p", "A", r"\mathbf{c}"), ("P", r"\q", "G", r"\mathbf{h}", "A", "b")
    return (
        [name + side for name, side in zip(names[0], course, strict=True)],
        [name + side for name, side in zip(names[1], cvxopt, strict=True)],
    )


def _in_numbers(problem: Problem) -> tuple[list[Formula], list[Formula]]:
    def side(values: Array) -> Formula:
        return relation(*values.ravel()) + matrix(values.reshape(len(values), -1))

    y = problem.y.astype(int)
    _, p, A, c, _ = dual_qp(problem.kernel.gram(problem.X, problem.X), y, problem.C)
    Q = programs.Q_to_show(problem, np.arange(problem.N))
    course = Q, p, np.vstack([y, -y, A]), np.r_[0, 0, c]
    return list(map(side, course)), [*map(side, (Q, p, -A, -c, y[None])), tex("= 0")]


def _in_blocks(problem: Problem) -> tuple[list[Formula], list[Formula]]:
    def stacked(*blocks: str, if_soft: str) -> Formula:
        return "=" + matrix([tex(block)] for block in blocks + (if_soft,) * problem.is_soft)

    shared = [tex(r"= \QD"), tex(r"= -\one")]
    course = [
        stacked(r"\y\T", r"-\y\T", "I", if_soft="-I"),
        stacked("0", "0", r"\zero", if_soft=r"-C\one"),
    ]
    bounds = [stacked("-I", if_soft="I"), stacked(r"\zero", if_soft=r"C\one")]
    return [*shared, *course], [*shared, *bounds, tex(r"= \y\T"), tex("= 0")]
