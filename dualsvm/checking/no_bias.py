"""The SVM with no bias, whose optimum a student may have found by leaving b out."""

from contextlib import suppress

import numpy as np

from dualsvm.arithmetic import Array, Number
from dualsvm.core.inputs import make_problem
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.solve import solve_problem

MOST_ENTRIES = 2_000  # of Z; a hint is not worth a long solve
TIME_LIMIT = 2  # seconds


def mirrored(Z: Array, y: Array, C: Number = np.inf) -> Problem:
    """Return an SVM with the w of the one with no bias. It has each point twice, with half its α.

    The twin of (z, y) is (−z, −y), so by symmetry b = 0 is optimal.
    """
    return make_problem(np.vstack([Z, -Z]), np.r_[y, -y], C=C / 2)


def without_bias(problem: Problem) -> Solution | None:
    """Solve the `mirrored` problem, if z is formed and there is an optimum."""
    if problem.kernel.explicit and problem.N * problem.dimension <= MOST_ENTRIES:
        with suppress(DualSvmError):
            best = problem.best
            return solve_problem(mirrored(best.Z, problem.y, best.C), clock=Clock(TIME_LIMIT))
    return None
