"""Exercises on the KKT conditions and the optimum that they single out."""

import numpy as np

from dualsvm.arithmetic import Array, rationals
from dualsvm.checking import check_alpha
from dualsvm.checking.reading import read_exactly, read_list
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError
from dualsvm.text.numbers import linear_sum, point_names, show, subscript, vector
from dualsvm.topics.practice.exercises.derivation import w_field
from dualsvm.topics.practice.exercises.draws import Draws
from dualsvm.topics.practice.exercises.model import Exercise, Field, choice, listed, numbers
from dualsvm.topics.practice.exercises.phrases import (
    describe,
    exact,
    margin_worked,
    names,
    product,
    w_worked,
)


def one_variable(draws: Draws) -> Exercise:
    near, width = draws.between(1, 5), draws.between(1, 4)
    low, high = draws.pick(((near, near + width), (-near - width, -near)))
    w = min(max(0, low), high)
    alpha = max(w, 0), max(-w, 0)
    below, above = linear_sum((low, -1), ("", "w")), linear_sum((1, -high), ("w", ""))
    inner = {
        "w = α₁ − α₂": "",
        "w = α₂ − α₁": "A sign slipped while you moved the α to the other side of ∂L/∂w = 0.",
        "w = α₁ + α₂": "w has opposite signs in the two brackets, so the α pull opposite ways.",
        "2w = α₁ − α₂": "The ½ cancels the 2 that comes from differentiating w².",
    }
    slack = {
        f"α₁({below}) = 0 and α₂({above}) = 0": "",
        f"{below} = 0 and {above} = 0": "No w is at both ends. A constraint need not bind.",
        "α₁ = 0 and α₂ = 0": "A constraint that binds may have a positive multiplier.",
        f"α₁({above}) = 0 and α₂({below}) = 0": "Each multiplier goes with its own constraint.",
    }

    def w_fault(text: str) -> str:
        typed = read_exactly(text, "w", 1)
        if typed.matches(rationals([w])):
            return ""
        if low <= typed.values[0] <= high:
            return "That w is feasible, but another feasible w has a smaller ½w²."
        return f"“Primal feasible” fails: w must lie from {show(low)} to {show(high)}."

    def alpha_fault(text: str) -> str:
        typed = read_exactly(text, "α", 2)
        if typed.matches(rationals(alpha)):
            return ""
        if typed.values.min() < 0:
            return "“Dual feasible” fails: no multiplier may be negative."
        if typed.values @ np.abs([low - w, w - high]) != 0:
            return "Complementary slackness fails: a constraint that does not bind has α > 0."
        return f"“Dual-inner optimal” fails: α₁ − α₂ {typed.state(typed.values @ [1, -1], w)} ≠ w."

    return Exercise(
        f"Minimise ½w² with {show(low)} ≤ w ≤ {show(high)}. The Lagrangian is "
        f"L = ½w² + α₁({below}) + α₂({above}). KKT asks for a feasible w, for α ≥ 0, and for two "
        "more conditions. Choose those two, then solve.",
        (
            choice("Dual-inner optimal", dict(draws.shuffled(inner.items()))),
            choice("Primal-inner optimal", dict(draws.shuffled(slack.items()))),
            Field("w", show(w), w_fault),
            Field("α₁, α₂", listed(rationals(alpha)), alpha_fault),
        ),
        "Set ∂L/∂w to 0. Then ask which end of the interval is nearer to 0: only that one binds.",
        (
            "Dual-inner optimal: ∂L/∂w = w − α₁ + α₂ = 0, so w = α₁ − α₂.",
            f"Primal-inner optimal: α₁({below}) = 0 and α₂({above}) = 0.",
            f"The feasible w nearest to 0 is w = {show(w)}.",
            f"The other end does not bind, so α{'₂' if w == low else '₁'} = 0.",
            f"Then w = α₁ − α₂ gives α = {vector(alpha)}.",
        ),
    )


def _w(solution: Solution) -> Array:
    assert solution.plane.w is not None  # exercises use no kernel
    return solution.plane.w


def slackness(draws: Draws) -> Exercise:
    count = 5
    points, solution = draws.solved(count, lambda s: 2 < len(s.candidates) < count)
    w, b, margins = _w(solution), solution.plane.b, solution.margins(np.arange(count))
    forced = np.flatnonzero(margins > 1).tolist()

    def fault(text: str) -> str:
        for word in ("points", "point", "and", "x", "α"):
            text = text.lower().replace(word, " ")
        named = [] if text.strip() == "none" else read_list(text, "the points").values.tolist()
        if not all(number in range(1, count + 1) for number in named):
            raise InputError(f"Name the points by their numbers, from 1 to {count}, like 1, 3.")
        chosen = {int(number) - 1 for number in named}
        for n in sorted(chosen.difference(forced)):
            return f"Point {n + 1} has {margin_worked(points, n, w, b)}, so its α need not be 0."
        return "" if len(chosen) == len(forced) else "You missed a point off the fat boundary."

    return Exercise(
        f"{describe(points)} The optimum is w = {vector(w)} and b = {show(b)}. "
        "At which points does complementary slackness, on its own, force αₙ = 0?",
        (Field("Point numbers", listed(n + 1 for n in forced), fault),),
        "αₙ(1 − yₙ(wᵀzₙ + b)) = 0. Where the bracket is not 0, the other factor has to be.",
        (
            *(f"{margin_worked(points, n, w, b)}." for n in range(count)),
            f"The value is above 1 at {point_names(forced)}, so αₙ = 0 there.",
            "Where it is exactly 1, the condition holds whatever αₙ is.",
        ),
        points,
    )


def recovery(draws: Draws) -> Exercise:
    points, solution = draws.solved(4, lambda s: s.plane.b != 0 and len(s.candidates) < 4)
    X, y = exact(points)
    alpha, w, b, n = solution.multipliers, _w(solution), solution.plane.b, solution.support[0]
    slips = [
        (-b, "The sign is reversed. The hyperplane is wᵀz + b = 0, not wᵀz = b."),
        *(
            (y[m] - w @ X[m], f"That b comes from point {m + 1}, which is no support vector.")
            for m in np.flatnonzero(alpha == 0)
        ),
        *(
            (-y[m] - w @ X[m], f"That b gives point {m + 1} the other class's label.")
            for m in solution.support
        ),
    ]
    otherwise = "With that b the support vectors do not lie on the fat boundary."
    index = subscript(n + 1)
    return Exercise(
        f"{describe(points)} A solver returns the optimal α = {vector(alpha)}. Find w and b.",
        (w_field(points, alpha), numbers("b", b, slips, otherwise)),
        "w = Σ αₙyₙzₙ. Then any point with αₙ > 0 has wᵀzₙ + b = yₙ.",
        (
            w_worked(points, alpha),
            f"α{index} > 0, so point {n + 1} lies on the fat boundary.",
            f"b = y{index} − wᵀz{index} = {show(y[n])} − ({product(w, X[n])}) = {show(b)}.",
        ),
        points,
    )


def by_hand(draws: Draws) -> Exercise:
    points, solution = draws.solved(3, lambda s: True)

    def fault(text: str) -> str:
        verdict = check_alpha(solution, text)
        return "" if verdict.right else verdict.message

    X, y = exact(points)
    alpha, w, b, support = solution.multipliers, _w(solution), solution.plane.b, solution.support
    Q, unknowns = solution.problem.exact.Q(np.arange(len(X))), names("α", len(X))
    used = [unknowns[n] for n in support]
    others = np.flatnonzero(alpha == 0).tolist()
    equations = (linear_sum((*Q[n, support], y[n]), (*used, "b")) + " = 1" for n in support)
    values = ", ".join(f"{unknowns[n]} = {show(alpha[n])}" for n in support)
    return Exercise(
        f"{describe(points)} Solve the dual: minimise ½αᵀQ_Dα − Σ αₙ with Σ yₙαₙ = 0 and αₙ ≥ 0.",
        (Field(", ".join(unknowns), listed(alpha), fault),),
        "Sketch the points and guess the support vectors. Each has yₙ(wᵀzₙ + b) = 1. "
        "Solve those equations with Σ yₙαₙ = 0, then check any point that you left out.",
        (
            f"Q_D has the rows {', '.join(map(vector, Q))}.",
            f"From a sketch, guess that the support vectors are {point_names(support.tolist())}.",
            f"Each has Σ qₙₘαₘ + yₙb = 1, summed over m: {'; '.join(equations)}.",
            f"Σ yₙαₙ = 0 adds {linear_sum(y[support], used)} = 0.",
            f"These give {values} and b = {show(b)}. No αₙ is negative.",
            w_worked(points, alpha),
            *(f"Point {n + 1} is feasible too: {margin_worked(points, n, w, b)}." for n in others),
            f"Every KKT condition holds, so α = {vector(alpha)} is optimal.",
        ),
        points,
    )
