"""Exercises on the Lagrangian, Q_D and the lower bound that an α gives."""

import numpy as np

from dualsvm.arithmetic import Array, rational, rationals
from dualsvm.core.bounds import bound_of
from dualsvm.core.inputs import make_problem
from dualsvm.core.points import Points
from dualsvm.lessons.exercises.arithmetic import exact, product, w_worked
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Field, Text, choice, numbers
from dualsvm.text.formulas import factor, linear_sum, tex, vector
from dualsvm.text.messages import Message, msg, paragraph


def lagrangian(draws: Draws) -> Exercise:
    points = draws.points(2)
    unknowns = [tex("w_1"), tex("w_2"), tex("b")]
    fields, worked = [], []
    for n, (x, label) in enumerate(zip(*exact(points), strict=True), start=1):
        slope = label * np.append(x, 1)  # of y(wᵀz + b), in w₁, w₂ and b
        brackets = (
            ((1, *-slope), None),
            ((-1, *slope), msg("The sign is reversed. A broken constraint must make it positive.")),
            ((1, *slope), msg("That belongs to a point of the other class. Check the label.")),
            ((1, *-slope[:2], label), msg(r"The label multiplies $b$ as well as $\w\T\z$.")),
            ((0, *-slope), msg("The 1 is missing, so this asks for no [[margin]] at all.")),
        )
        # At the origin two slips coincide, and the first one names them.
        faults = {linear_sum(terms, [None, *unknowns]): why for terms, why in brackets[::-1]}
        name = msg(r"The bracket after $\alpha_{%(n)s}$", n=n)
        fields.append(choice(name, dict(draws.shuffled(faults.items()))))
        worked.append(
            msg(
                r"For point %(n)s, the bracket is $1 - %(y)s \cdot (%(score)s) = %(bracket)s$.",
                n=n,
                y=factor(label),
                score=linear_sum((*x, 1), unknowns),
                bracket=fields[-1].shown,
            )
        )
    return Exercise(
        msg(
            "The [[Lagrangian]] of these two points is "
            r"$\L = \Objective + \alpha_1 (\ldots) + \alpha_2 (\ldots)$, with each "
            r"$\alpha_n \ge 0$. What goes in the two brackets?"
        ),
        tuple(fields),
        msg(
            "Rewrite each constraint so that one side is at most 0. That side goes in the bracket."
        ),
        (
            msg(
                r"The constraint $\Constraint$ adds the term $\alpha_n (\Bracket)$ to "
                r"$\Objective$."
            ),
            *worked,
            msg(
                r"So $\L = \Objective + \alpha_1 (%(first)s) + \alpha_2 (%(second)s)$.",
                first=fields[0].shown,
                second=fields[1].shown,
            ),
        ),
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
    name, signs = tex(f"q_{{{n + 1}{m + 1}}}"), y[n] * y[m]
    slips = (
        (-entry, msg("Check the sign. Both labels multiply the inner product.")),
        (
            entry / 2,
            msg(r"The $\half$ stands in front of $\valpha\T\QD\valpha$, not inside $\QD$."),
        ),
        (entry + signs, msg(r"$\z$ has no constant coordinate, as $b$ is kept apart from $\w$.")),
    )
    pair = {"n": n + 1, "m": m + 1}
    otherwise = msg(
        "That is not the inner product of points %(n)s and %(m)s times their labels.", **pair
    )
    return Exercise(
        msg(r"What is %(q)s, the entry of $\QD$ in row %(n)s and column %(m)s?", q=name, **pair),
        (numbers(name, entry, slips, otherwise),),
        msg(r"Each entry is $q_{nm} = \Entry$. Take the inner product first."),
        (
            msg(
                r"The inner product is $\z_{%(n)s}\T\z_{%(m)s} = %(terms)s = %(total)s$.",
                terms=product(X[n], X[m]),
                total=X[n] @ X[m],
                **pair,
            ),
            msg(
                "The labels give $y_{%(n)s} y_{%(m)s} = %(terms)s = %(signs)s$.",
                terms=product(y[[n]], y[[m]]),
                signs=signs,
                **pair,
            ),
            msg("Their product is $%(q)s = %(entry)s$.", q=name, entry=entry),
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

    faults: dict[Text, Message | None] = {}
    worked = [msg(r"The dual asks for each $\alpha_n \ge 0$, and for $\Balance = 0$.")]
    for alpha in draws.shuffled(alphas):
        written, circles, crosses = vector(alpha), alpha[y > 0].sum(), alpha[y < 0].sum()
        if alpha.min() < 0:
            finding = msg(
                r"%(alpha)s has a negative entry, which breaks $\alpha_n \ge 0$.", alpha=written
            )
        elif circles != crosses:
            finding = msg(
                "In %(alpha)s the circles' entries add up to %(circles)s and the crosses' to "
                r"%(crosses)s, which breaks $\Balance = 0$.",
                alpha=written,
                circles=circles,
                crosses=crosses,
            )
        else:
            finding = msg(
                "In %(alpha)s no entry is negative, and each class's entries add up to %(sum)s.",
                alpha=written,
                sum=circles,
            )
        is_allowed = alpha.min() >= 0 and circles == crosses
        faults[written] = paragraph(msg("That one is allowed."), finding) if is_allowed else None
        worked.append(finding)
    return Exercise(
        msg(r"Which $\valpha$ breaks a constraint of the [[dual problem]] for these points?"),
        (choice(tex(r"\valpha"), faults),),
        msg(
            "Look at the signs. Then compare the sum for the circles with the sum for the crosses."
        ),
        tuple(worked),
        points,
    )


def w_field(points: Points, alpha: Array) -> Field:
    X, y = exact(points)
    w = (alpha * y) @ X
    slips = (
        (-w, msg(r"The sign is reversed. Circles are added to $\w$, and crosses are subtracted.")),
        (alpha @ X, msg(r"That is $\sum_n \alpha_n \z_n$. Each term also needs its label.")),
        (y @ X, msg(r"That is $\sum_n y_n \z_n$. Each term also needs its $\alpha_n$.")),
    )
    otherwise = msg(r"That is not $\Combination$. Add up one coordinate at a time.")
    return numbers(tex(r"\w"), w, slips, otherwise)


def bound(draws: Draws) -> Exercise:
    while True:
        points = draws.points(3)
        alpha = _balanced(draws, points.y, 2) / rational(draws.pick((1, 2, 2, 4)))
        found = bound_of(make_problem(points.X, points.y).exact, alpha)
        value, total, norm2 = found.exact_value, found.total, found.plane.norm2
        if value > 0 and rational(value).denominator <= 8:
            break
    slips = (
        (-value, msg("That is the dual QP's objective, which is the negative of the bound.")),
        (total - norm2, msg(r"The $\half$ in front of $\w\T\w$ is missing.")),
        (total + norm2 / 2, msg(r"Subtract $\Objective$ from $\sum_n \alpha_n$. Do not add it.")),
        (
            norm2 / 2,
            msg(r"That is $\Objective$ alone, which is not the bound for this $\valpha$."),
        ),
        (total, msg(r"That is $\sum_n \alpha_n$ alone. The bound has a second term.")),
    )
    otherwise = msg(
        r"That is not the least value of $\L$. Check $\sum_n \alpha_n$ and $\w\T\w$ separately."
    )
    return Exercise(
        msg(
            r"Take $\valpha = %(alpha)s$. Which $\w$ makes the [[Lagrangian]] $\L(b, \w, \valpha)$ "
            "least? What [[lower bound]] on the primal optimum does that give?",
            alpha=vector(alpha),
        ),
        (w_field(points, alpha), numbers(msg("The lower bound"), value, slips, otherwise)),
        msg(
            r"Here $\Balance = 0$, so $b$ drops out. With $\w = \Combination$, what is left of "
            r"$\L$ is $\DualValue$."
        ),
        (
            msg(r"Here $\Balance = 0$, so $\L$ does not depend on $b$."),
            w_worked(points, alpha),
            msg(
                r"Then $\sum_n \alpha_n = %(total)s$ and $\w\T\w = %(norm2)s$.",
                total=total,
                norm2=norm2,
            ),
            msg(
                r"The bound is $\DualValue = %(total)s - %(half)s = %(bound)s$.",
                total=total,
                half=norm2 / 2,
                bound=value,
            ),
        ),
        points,
    )
