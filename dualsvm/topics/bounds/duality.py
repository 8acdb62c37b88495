"""What a bound says about the optimum: weak and strong duality, and the one-variable warm-up."""

import math

import numpy as np

from dualsvm.arithmetic import Number
from dualsvm.core.bounds import LowerBound
from dualsvm.core.tolerances import TIE
from dualsvm.session.analysis import Analysis
from dualsvm.text.numbers import equals, show
from dualsvm.working.formulas import bound_value, letter, margin_equals


def meet(lower: Number, upper: Number) -> bool:
    if isinstance(lower, float) or isinstance(upper, float):
        return math.isfinite(upper) and abs(float(upper) - float(lower)) <= TIE * abs(float(upper))
    return bool(lower == upper)


def is_optimal(analysis: Analysis, bound: LowerBound) -> bool:
    return bool(
        analysis.solution and meet(bound.exact_value, analysis.solution.certificate.primal_value)
    )


def verdict(analysis: Analysis, bound: LowerBound) -> str:
    if bound.imbalance != 0:
        return (
            "The bound is −∞. L is a line in b with slope −Σ yₙαₙ, which is not 0, so some b makes "
            "L as low as you like. The circles' α must weigh as much as the crosses'."
        )
    if analysis.solution is None:
        if analysis.witness is None:
            return str(analysis.outcome())
        return (
            "These points are not separable, so there is no optimum: the bound can rise for ever."
        )
    optimum = analysis.solution.certificate.primal_value
    if is_optimal(analysis, bound):
        return f"Strong duality: the best bound touches the primal optimum, {show(optimum)}."
    gap = optimum - bound_value(bound)
    return (
        f"Weak duality: the bound is under the primal optimum, {show(optimum)}. "
        f"The gap {equals(gap)}."
    )


def strong_duality(analysis: Analysis) -> list[str]:
    """Check the three conditions on these points, which have a solution."""
    problem, solution = analysis.problem, analysis.require_solution()
    margin = margin_equals(solution.certificate.norm2)
    feasible = f"your points are separable in {letter(problem)}, with margin {margin}"
    return [
        "The primal is convex: ½wᵀw is a bowl.",
        f"It is feasible: {'slack can pay for any point' if problem.is_soft else feasible}.",
        f"Its {problem.N * (1 + problem.is_soft):,} constraints are linear in the unknowns.",
    ]


def along_w(bound: LowerBound, t: Number) -> Number:
    """Return L(b, t·w(α), α) for a balanced α."""
    total, norm2 = bound.total, bound.plane.norm2
    if isinstance(t, np.ndarray):
        total, norm2 = float(total), float(norm2)
    return total + (t * t / 2 - t) * norm2


def lagrangian_term(half_norm2: Number, margin: Number, alpha: Number) -> Number:
    """Return L where only one point has a multiplier: ½wᵀw + αₙ(1 − yₙ(wᵀzₙ + b))."""
    return half_norm2 + alpha * (1 - margin)


def warm_up(w: Number, alpha: Number) -> Number:
    """Return L for: minimise ½w² with 1 ≤ w ≤ 3. α₂ is 0, as it is best whenever w ≤ 3."""
    return lagrangian_term(w * w / 2, w, alpha)


def warm_up_score(w: Number) -> Number:
    """Return the max over α ≥ 0 of the warm-up's L."""
    return w * w / 2 if 1 <= w <= 3 else math.inf


def warm_up_bound(alpha: Number) -> Number:
    """Return the min over w of the warm-up's L, which is at w = α₁."""
    return warm_up(alpha, alpha)
