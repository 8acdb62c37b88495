"""Finish a guess in floats, and say whether rounding leaves the answer in doubt."""

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import RESIDUE, ROUNDING, TIE
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.attempt import Attempt, choose, proved, witness
from dualsvm.solvers.finish.doubts import Doubts, is_pinned
from dualsvm.solvers.finish.float_pivots import float_pivots
from dualsvm.solvers.finish.pivots import Vertex
from dualsvm.solvers.finish.polytope import Unsettled
from dualsvm.solvers.finish.refine import refined
from dualsvm.solvers.spaces import FullProblem


def in_floats(full: FullProblem, guess: Array, method: str, clock: Clock) -> Attempt:
    problem, found = full.problem, float_pivots(full, guess, clock)
    vertex = found.vertex
    if vertex.status == "unbounded":
        return witness(problem, found.rows, vertex)
    # An attempt keeps the vertex, from which rational pivots start better than from the least α.
    failed = Attempt(found.alpha, None)
    if vertex.status == "stuck":
        return failed

    w, b = None, vertex.b
    if problem.kernel.explicit:
        w = _without_residue(problem, vertex)
        b = b if full.origin is None else b - w @ full.origin
    error = _plane(problem, found.alpha, w, b).rounding(problem, found.margins)
    try:
        choice = choose(problem, found.alpha, found.margins, len(vertex.free), TIE + error, clock)
    except Unsettled:
        return failed
    low, high = (b + move for move in choice.b_moves)
    middle = (low + high) / 2
    plane = _plane(problem, choice.alpha, w, 0.0 if abs(middle) <= error else middle)
    b_range = (low, high) if low != high else (plane.b, plane.b)
    cache = full.cache if w is None else None
    solution = proved(problem, choice.alpha, plane, b_range, choice.is_unique, method, clock, cache)
    if solution is None:
        return failed

    doubts = Doubts(full, found, choice, solution, error)
    if doubts.is_meaningless:
        return failed
    if not problem.kernel.rational:  # nothing could settle a lesser doubt
        return Attempt(found.alpha, solution)
    if doubts.about_the_support:
        return Attempt(found.alpha, solution, doubtful=True)
    if doubts.about_the_digits:
        better = refined(full, found, solution, clock)
        return Attempt(found.alpha, better or solution, doubtful=better is None)
    return Attempt(found.alpha, solution)


def _plane(problem: Problem, alpha: Array, w: Array | None, b: float) -> Hyperplane:
    """Build a hyperplane on the pivots' own w, which is more precise than Σ αₙyₙzₙ."""
    if w is not None:  # it needs no anchors, and copying them would cost as much as a pass
        return Hyperplane(problem.kernel, problem.X[:0], np.zeros(0), w, b)
    return Hyperplane.from_alpha(problem, alpha, b)


def _without_residue(problem: Problem, vertex: Vertex) -> Array:
    """Return w, with 0 for each entry that is only rounding and has no effect."""
    w, (low, high) = vertex.weights, problem.feature_box
    effects = np.abs(w) * (high - low)
    is_residue = effects <= RESIDUE * vertex.alpha.sum() * (high - low) ** 2
    if is_pinned(problem, vertex):
        is_residue |= effects <= ROUNDING * effects.sum()
    is_harmless = effects <= TIE / (4 * len(w))
    return np.where(is_residue & is_harmless, 0.0, w)
