"""Exercises on the way from the primal to the dual."""

import numpy as np

from dualsvm.arithmetic import Array, rational, rationals
from dualsvm.core.bounds import bound_of
from dualsvm.core.inputs import make_problem
from dualsvm.core.points import Points
from dualsvm.text.numbers import factor, linear_sum, show, subscript, vector
from dualsvm.topics.practice.exercises.draws import Draws
from dualsvm.topics.practice.exercises.model import Exercise, Field, choice, numbers
from dualsvm.topics.practice.exercises.phrases import describe, exact, names, product, w_worked


def lagrangian(draws: Draws) -> Exercise:
    points = draws.points(2)
    X, y = exact(points)
    fields, worked = [], ["A constraint yₙ(wᵀzₙ + b) ≥ 1 adds αₙ(1 − yₙ(wᵀzₙ + b)) to ½wᵀw."]
    for x, label, name in zip(X, y, names("α", 2), strict=True):
        slope = label * np.append(x, 1)  # of y(wᵀz + b), in w₁, w₂ and b
        brackets = (
            ((1, *-slope), ""),
            (
                (-1, *slope),
                "That is negative when the constraint breaks, so the max would not care.",
            ),
            ((1, *slope), "That belongs to a point of the other class. Check the label."),
            ((1, *-slope[:2], label), "The label multiplies b just as it multiplies wᵀz."),
            ((0, *-slope), "That only asks for the right side of the line, with no margin."),
        )
        # At the origin two slips coincide, and the first one names them.
        faults = {linear_sum(terms, ("", "w₁", "w₂", "b")): why for terms, why in brackets[::-1]}
        fields.append(choice(f"What {name} multiplies", dict(draws.shuffled(faults.items()))))
        score = linear_sum((*x, 1), ("w₁", "w₂", "b"))
        worked.append(f"For {name}: 1 − {factor(label)}·({score}) = {fields[-1].answer}.")
    return Exercise(
        f"{describe(points)} Their Lagrangian is L = ½wᵀw + α₁(…) + α₂(…), with each αₙ ≥ 0. "
        "Fill in the two brackets.",
        tuple(fields),
        "Write each constraint as “something ≤ 0”. That something goes in the bracket.",
        (*worked, f"L = ½wᵀw + α₁({fields[0].answer}) + α₂({fields[1].answer})."),
        points,
    )


def matrix_entry(draws: Draws) -> Exercise:
    while True:
        points = draws.points(4)
        X, y = exact(points)
        n, m = draws.shuffled(range(4))[:2]
        if X[n] @ X[m] != 0:  # a zero would hide a wrong sign
            break
    entry = make_problem(points.X, points.y).exact.Q(np.arange(4))[n, m]
    i, j, signs = subscript(n + 1), subscript(m + 1), y[n] * y[m]
    slips = (
        (-entry, "Check the sign. Both labels multiply the inner product."),
        (entry / 2, "The ½ stands in front of αᵀQ_Dα. It is no part of Q_D."),
        (entry + signs, "z has no constant coordinate here, because b is kept apart from w."),
    )
    otherwise = f"That is not the inner product of points {n + 1} and {m + 1} times their labels."
    return Exercise(
        f"{describe(points)} What is q{i}{j}, the entry of Q_D in row {n + 1} and column {m + 1}?",
        (numbers(f"q{i}{j}", entry, slips, otherwise),),
        "qₙₘ = yₙyₘzₙᵀzₘ. Take the inner product first, then the two labels.",
        (
            f"z{i}ᵀz{j} = {product(X[n], X[m])} = {show(X[n] @ X[m])}.",
            f"y{i}y{j} = {factor(y[n])}·{factor(y[m])} = {show(signs)}.",
            f"q{i}{j} = y{i}y{j}z{i}ᵀz{j} = {show(entry)}.",
        ),
        points,
    )


def _balanced(draws: Draws, y: Array, steps: int) -> Array:
    """Draw an α ≥ 0 with Σ yₙαₙ = 0, by giving a circle and a cross the same weight each step."""
    alpha = rationals([0] * len(y))
    for _ in range(steps):
        for label in (1, -1):
            alpha[draws.pick(np.flatnonzero(y == label).tolist())] += 1
    return alpha


def broken_constraint(draws: Draws) -> Exercise:
    points = draws.points(4)
    y = exact(points)[1]
    alphas = [_balanced(draws, y, steps) for steps in draws.shuffled(range(2, 7))[:4]]
    n = draws.between(0, 3)
    if draws.pick((True, False)):
        alphas[0][n] += 1
    else:  # take from a circle and a cross alike, until one of them goes below 0
        pair = [n, draws.pick(np.flatnonzero(y != y[n]).tolist())]
        alphas[0][pair] -= alphas[0][pair].min() + 1

    faults, worked = {}, ["The dual asks for two things: each αₙ ≥ 0, and Σ yₙαₙ = 0."]
    for alpha in draws.shuffled(alphas):
        sums = (
            f"circles sum to {show(alpha[y > 0].sum())} and crosses to {show(alpha[y < 0].sum())}"
        )
        if alpha.min() < 0:
            fault, finding = "", "an entry is negative, which breaks αₙ ≥ 0"
        elif y @ alpha != 0:
            fault, finding = "", f"the {sums}, which breaks Σ yₙαₙ = 0"
        else:
            finding = f"no entry is negative, and the {sums}"
            fault = f"That α is allowed: {finding}."
        faults[vector(alpha)] = fault
        worked.append(f"{vector(alpha)}: {finding}.")
    return Exercise(
        f"{describe(points)} Which α breaks a constraint of the dual?",
        (choice("α", faults),),
        "Look at the signs. Then weigh the circles' α against the crosses'.",
        tuple(worked),
        points,
    )


def w_field(points: Points, alpha: Array) -> Field:
    X, y = exact(points)
    w = (alpha * y) @ X
    slips = (
        (-w, "The sign is reversed. Circles add to w, and crosses take away."),
        (alpha @ X, "That is Σ αₙzₙ. Each term also needs its label."),
        (y @ X, "That is Σ yₙzₙ. Each term also needs its αₙ."),
    )
    return numbers("w", w, slips, "That is not Σ αₙyₙzₙ. Add it up one coordinate at a time.")


def bound(draws: Draws) -> Exercise:
    while True:
        points = draws.points(3)
        alpha = _balanced(draws, points.y, 2) / rational(draws.pick((1, 2, 2, 4)))
        found = bound_of(make_problem(points.X, points.y).exact, alpha)
        value, total, norm2 = found.exact_value, found.total, found.plane.norm2
        if value > 0 and value.denominator <= 8:
            break
    slips = (
        (-value, "That is the dual QP's objective, which is the negative of the bound."),
        (total - norm2, "The ½ in front of wᵀw is missing."),
        (total + norm2 / 2, "½wᵀw is taken away from Σ αₙ, not added."),
        (norm2 / 2, "That is ½wᵀw alone. It equals the bound at the optimum, but not here."),
        (total, "That is Σ αₙ alone. The bound has a second term."),
    )
    otherwise = "That is not the least value of L for this α. Check Σ αₙ and wᵀw separately."
    return Exercise(
        f"{describe(points)} Take α = {vector(alpha)}. Which w makes L(b, w, α) least, "
        "and what lower bound on the primal optimum does that give?",
        (w_field(points, alpha), numbers("Lower bound", value, slips, otherwise)),
        "Σ yₙαₙ = 0, so b drops out. With w = Σ αₙyₙzₙ, what is left of L is Σ αₙ − ½wᵀw.",
        (
            "Σ yₙαₙ = 0, so L does not depend on b.",
            w_worked(points, alpha),
            f"Σ αₙ = {show(total)} and wᵀw = {show(norm2)}.",
            f"The bound is Σ αₙ − ½wᵀw = {show(total)} − {show(norm2 / 2)} = {show(value)}.",
        ),
        points,
    )
