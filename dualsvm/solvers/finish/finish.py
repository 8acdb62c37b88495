"""Turn any solver's guess at α into a proved answer.

A small problem goes straight to rational pivots. A large one pivots in floats, and again in
rationals if rounding leaves a doubt and the budget allows.
All pivots work on the points near the boundary, and take more in until no other could matter.
"""

from dataclasses import replace

from dualsvm.arithmetic import Array
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.finding import Finding
from dualsvm.solvers.finish.float_pivots import float_pivots
from dualsvm.solvers.finish.in_floats import in_floats
from dualsvm.solvers.finish.in_rationals import in_rationals
from dualsvm.solvers.finish.refusal import refusal
from dualsvm.solvers.spaces import FullProblem


def finish(full: FullProblem, guess: Array, method: str, clock: Clock) -> Solution:
    """Raise `NotSeparable`, or `DualSvmError` if nothing can be proved."""
    given = full.problem
    full = full.expanded
    problem = full.problem
    found = Finding(guess, None)
    if not problem.is_small:
        found = in_floats(full, guess, method, clock)
    elif not problem.is_linear:  # long fractions make rational pivots dear, so spare them
        found = Finding(float_pivots(full, guess, clock).alpha, None)
    if found.outcome is None or found.doubtful:
        found = in_rationals(problem, found, method, clock)
    if isinstance(found.outcome, NotSeparable):
        raise found.outcome
    if found.outcome is None:
        raise refusal(given)
    return found.outcome if problem is given else _under_kernel(given, found.outcome)


def _under_kernel(problem: Problem, expanded: Solution) -> Solution:
    """Restate the solution of `problem.expanded` as that of the problem."""
    rows, plane = expanded.support, expanded.plane
    anchors, beta = plane.anchors, plane.beta
    if not expanded.certificate.exact:
        anchors, beta = problem.X[rows], expanded.alpha[rows] * problem.y[rows]
    plane = Hyperplane(problem.kernel, anchors, beta, None, plane.b, plane)
    return replace(expanded, problem=problem, plane=plane)
