"""Finish a guess in floats, and say whether rounding leaves the answer in doubt."""

from dataclasses import replace

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import (
    CANCELLATION,
    CLEARLY_APART,
    NEARLY_PROVED,
    RESIDUE,
    ROUNDING,
    TIE,
)
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.doubts import Doubts, is_pinned
from dualsvm.solvers.finish.finding import Finding, choose, proved, witness
from dualsvm.solvers.finish.float_pivots import Pivoted, float_pivots
from dualsvm.solvers.finish.pivots import Vertex
from dualsvm.solvers.finish.polytope import Unsettled
from dualsvm.solvers.linear_algebra import row_basis
from dualsvm.solvers.spaces import FullProblem


def in_floats(full: FullProblem, guess: Array, method: str, clock: Clock) -> Finding:
    found = float_pivots(full, guess, clock)
    if found.vertex.status == "unbounded":
        return witness(full.problem, found.rows, found.vertex)
    # An attempt keeps the vertex, from which rational pivots start better than from the least α.
    if found.vertex.status == "stuck":
        return Finding(found.alpha, None)
    flat = _with_w_at_0(full, found)
    if flat and (attempt := _judged(full, flat, method, clock)).outcome:
        return replace(attempt, alpha=found.alpha)
    return _judged(full, found, method, clock)


def _with_w_at_0(full: FullProblem, found: Pivoted) -> Pivoted | None:
    """Where all scores are nearly equal, aim at w = 0 itself and not at the pivots' rounding of it.

    The α may break its bounds. It only says which Σ αₙyₙzₙ the α of least norm must have.
    """
    problem, y = full.problem, full.problem.y
    if not (problem.is_soft and problem.kernel.explicit):
        return None
    b = float(np.sign(y.sum()))  # the larger class lies on the fat boundary
    if not b or np.abs(found.margins - y * b).max() > CLEARLY_APART:
        return None
    A = row_basis(np.vstack([(problem.Z - problem.Z.mean(axis=0)).T * y, y]))
    alpha, larger = found.alpha.copy(), y == b
    alpha[larger] -= np.linalg.lstsq(A[:, larger], A @ alpha, rcond=CANCELLATION)[0]
    vertex = replace(found.vertex, weights=np.zeros(problem.Z.shape[1]), b=b)
    return replace(found, alpha=alpha, vertex=vertex, margins=y * b)


def _judged(full: FullProblem, found: Pivoted, method: str, clock: Clock) -> Finding:
    """Choose among the optimal answers, prove that one, and weigh the doubts about it."""
    problem, vertex = full.problem, found.vertex
    w, b = None, vertex.b
    if problem.kernel.explicit:
        w = _without_residue(problem, vertex)
        b = b if full.origin is None else b - w @ full.origin
    plane = _plane(problem, found.alpha, w, b)
    error = plane.rounding(problem, found.margins)
    if not error <= NEARLY_PROVED:  # no certificate would pass, and every point might seem to tie
        return Finding(found.alpha, None)
    failed = Finding(found.alpha, None, pivots=0)
    try:
        choice = choose(problem, found.alpha, found.margins, len(vertex.free), TIE + error, clock)
    except Unsettled:
        return failed
    low, high = (b + move for move in choice.b_moves)
    middle = (low + high) / 2
    plane = plane if choice.alpha is found.alpha else _plane(problem, choice.alpha, w, b)
    plane = replace(plane, b=0.0 if abs(middle) <= error else middle)
    b_range = (low, high) if low != high else (plane.b, plane.b)
    cache = full.cache if w is None else None
    solution = proved(problem, choice.alpha, plane, b_range, choice.is_unique, method, clock, cache)
    if solution is None:
        return failed

    doubts = Doubts(full, found, choice, solution, error)
    if doubts.is_meaningless:
        return failed
    if not (problem.kernel.rational and doubts.call_for_rationals):
        return Finding(found.alpha, solution)
    return Finding(found.alpha, solution, True, max(0, doubts.ties), doubts.false_ties)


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
