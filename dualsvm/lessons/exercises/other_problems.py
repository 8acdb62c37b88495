"""Exercises on duality and KKT for small problems that are not SVMs."""

import numpy as np

from dualsvm.arithmetic import dot, rationals
from dualsvm.checking import Verdict, check_numbers
from dualsvm.checking.reading import read_exactly
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Field, Text, as_typed, choice, numbers
from dualsvm.text.formulas import Formula, linear_sum, number, tex, vector
from dualsvm.text.messages import Message, msg

Faults = dict[Text, Message | None]

SLACKNESS = msg("What [[complementary slackness]] says")
NEGATIVE = msg("The condition “[[dual feasible]]” fails: no multiplier may be negative.")


def one_variable(draws: Draws) -> Exercise:
    near, width = draws.between(1, 5), draws.between(1, 4)
    low, high = draws.pick(((near, near + width), (-near - width, -near)))
    w = min(max(0, low), high)
    alpha, names = (max(w, 0), max(-w, 0)), tex(r"(\alpha_1, \alpha_2)")
    below, above = linear_sum((low, -1), (None, tex("w"))), linear_sum((1, -high), (tex("w"), None))
    inner: Faults = {
        tex(r"w = \alpha_1 - \alpha_2"): None,
        tex(r"w = \alpha_2 - \alpha_1"): msg("A term changes its sign when it changes sides."),
        tex(r"w = \alpha_1 + \alpha_2"): msg("Look again: $w$ has opposite signs in the brackets."),
        tex(r"2w = \alpha_1 - \alpha_2"): msg(r"The derivative of $\half w^2$ is $w$, not $2w$."),
    }
    products = r"\alpha_1 (%(first)s) = 0, \quad \alpha_2 (%(second)s) = 0"
    slackness = tex(products, first=below, second=above)
    slack: Faults = {
        slackness: None,
        below + r"= 0, \quad" + above + "= 0": msg("No $w$ is at both ends of the interval."),
        tex(r"\alpha_1 = 0, \quad \alpha_2 = 0"): msg(
            "A constraint that holds with equality may have a positive multiplier."
        ),
        tex(products, first=above, second=below): msg(
            "Each multiplier goes with its own constraint."
        ),
    }

    def check_w(text: str) -> Verdict:
        if low <= read_exactly(text, tex("w"), 1).values[0] <= high:
            why = msg(r"That $w$ is feasible, but another feasible $w$ has a smaller $\half w^2$.")
        else:
            why = msg(
                "The condition “[[primal feasible]]” fails: it asks for "
                r"$%(low)s \le w \le %(high)s$.",
                low=low,
                high=high,
            )
        return check_numbers(text, w, tex("w"), otherwise=why)

    def check_multipliers(text: str) -> Verdict:
        typed = read_exactly(text, names, 2)
        why = msg(
            r"The condition “[[dual-inner optimal]]” fails: $\alpha_1 - \alpha_2 %(gap)s$, "
            "which is not $w$.",
            gap=typed.equals(typed.values[0] - typed.values[1], w),
        )
        if typed.values.min() < 0:
            why = NEGATIVE
        elif typed.values @ np.abs([low - w, w - high]) != 0:
            why = msg(
                "Complementary slackness fails: a constraint that does not hold with equality "
                "has a positive multiplier."
            )
        return check_numbers(text, alpha, names, otherwise=why)

    return Exercise(
        msg(
            r"Minimise $\half w^2$ subject to $%(low)s \le w \le %(high)s$. The [[Lagrangian]] is "
            r"$\L = \half w^2 + \alpha_1 (%(below)s) + \alpha_2 (%(above)s)$. Two of the four "
            r"[[KKT]] conditions say that $w$ is feasible and that each $\alpha_n \ge 0$. Choose "
            "the other two, and then solve the problem.",
            low=low,
            high=high,
            below=below,
            above=above,
        ),
        (
            choice(msg("What “[[dual-inner optimal]]” says"), dict(draws.shuffled(inner.items()))),
            choice(SLACKNESS, dict(draws.shuffled(slack.items()))),
            Field(tex("w"), str(w), number(w), check_w),
            Field(names, as_typed(alpha), vector(alpha), check_multipliers),
        ),
        msg(
            r"Set the derivative of $\L$ in $w$ to 0. Then ask which end of the interval is nearer "
            "to 0: only that constraint holds with equality."
        ),
        (
            msg(
                r"At the least $\L$, "
                r"$\frac{\partial \L}{\partial w} = w - \alpha_1 + \alpha_2 = 0$, "
                r"so $w = \alpha_1 - \alpha_2$."
            ),
            msg("Complementary slackness says that %(products)s.", products=slackness),
            msg("The feasible $w$ that is nearest to 0 is $w = %(w)s$.", w=w),
            msg(
                r"The other end's bracket is not 0, so $\alpha_{%(n)s} = 0$.",
                n=2 if w == low else 1,
            ),
            msg(
                r"Then $w = \alpha_1 - \alpha_2$ gives $%(names)s = %(alpha)s$.",
                names=names,
                alpha=vector(alpha),
            ),
        ),
    )


def nearest_point(draws: Draws) -> Exercise:
    """Minimise ½‖u − p‖² subject to aᵀu ≤ c. In one set of four the constraint is idle."""
    a = rationals(draws.pick(((1, 1), (1, 2), (2, 1), (1, -1), (2, -1), (1, -2))))
    p = rationals([draws.pick((-2, -1, 1, 2, 3, 4)) for _ in a])
    peak = draws.pick((1, 1, 2, 2, 3, 3, -1, -2))  # where the dual function is flat
    length2, alpha = dot(a, a), max(peak, 0)
    excess = peak * length2  # aᵀp − c
    c, u = a @ p - excess, p - alpha * a
    unknowns, multiplier = [tex("u_1"), tex("u_2")], tex(r"\alpha")
    offsets = [linear_sum((1, -each), (name, None)) for each, name in zip(p, unknowns, strict=True)]
    objective = tex(
        r"\half (%(first)s)^2 + \half (%(second)s)^2", first=offsets[0], second=offsets[1]
    )
    bracket = linear_sum((*a, -c), (*unknowns, None))
    dual = linear_sum((-length2 / 2, excess), (tex(r"\alpha^2"), multiplier))

    def minimiser(start: int, step: int) -> Formula:
        first, second = (
            linear_sum((start * p[k], step * a[k]), (None, multiplier)) for k in range(2)
        )
        return tex(r"u_1 = %(first)s, \quad u_2 = %(second)s", first=first, second=second)

    inner: Faults = {
        minimiser(1, -1): None,
        minimiser(1, 1): msg("A term changes its sign when it changes sides."),
        minimiser(-1, -1): msg(r"Check the sign of the constant in each derivative."),
        minimiser(0, -1): msg("The derivative of each square keeps the constant in its bracket."),
    }
    rest = r"%(bracket)s \le 0, \quad \alpha %(sign)s 0, \quad %(factor)s = 0"
    times = multiplier + "(" + bracket + ")"
    others: Faults = {
        tex(rest, bracket=bracket, sign=tex(sign), factor=zero): why
        for sign, zero, why in (
            (r"\ge", times, None),
            (r"\le", times, NEGATIVE),
            (r"\ge", bracket, msg("The bracket need not be 0. It is the product that must be 0.")),
            (
                r"\ge",
                multiplier,
                msg("The multiplier need not be 0. It is the product that must be 0."),
            ),
        )
    }
    coefficient_slips = (
        (
            (length2 / 2, excess),
            msg(r"The term $\alpha (\ldots)$ also gives a multiple of $\alpha^2$."),
        ),
        ((-length2, excess), msg(r"The two squares also give a multiple of $\alpha^2$.")),
        ((length2 / 2, -excess), msg("Both signs are reversed. The dual function is maximised.")),
    )
    not_best = msg(r"That $\alpha$ does not make $g(\alpha)$ greatest among all $\alpha \ge 0$.")
    return Exercise(
        msg(
            r"This problem is not an SVM, but the method is the same. Minimise $%(objective)s$ "
            r"subject to $%(left)s \le %(c)s$. Write its [[Lagrangian]] $\L$ with one multiplier "
            r"$\alpha$. Then find its [[KKT]] conditions, and its dual function "
            r"$g(\alpha) = \min_{\u} \L$.",
            objective=objective,
            left=linear_sum(a, unknowns),
            c=c,
        ),
        (
            choice(msg(r"Where $\L$ is least"), dict(draws.shuffled(inner.items()))),
            choice(msg("The other three KKT conditions"), dict(draws.shuffled(others.items()))),
            numbers(
                msg(r"$A$ and $B$ in $g(\alpha) = A \alpha^2 + B \alpha$"),
                (-length2 / 2, excess),
                coefficient_slips,
                msg(r"Put your $u_1$ and $u_2$ into $\L$, and collect the powers of $\alpha$."),
            ),
            numbers(msg(r"The optimal $\alpha$"), alpha, [(-abs(peak), NEGATIVE)], not_best),
            numbers(
                msg("The optimal $(u_1, u_2)$"),
                u,
                (),
                msg(r"Put the optimal $\alpha$ into your first answer."),
            ),
        ),
        msg(
            r"Follow the SVM's steps: move the constraint into $\L$, set the derivatives in $u_1$ "
            r"and $u_2$ to 0, put the result back into $\L$, and maximise over $\alpha \ge 0$."
        ),
        (
            msg(
                r"The Lagrangian is $\L = %(objective)s + %(term)s$.",
                objective=objective,
                term=times,
            ),
            msg("Its two derivatives are 0 where %(u)s.", u=minimiser(1, -1)),
            msg(
                "The other conditions are primal feasibility, dual feasibility and complementary "
                "slackness: %(conditions)s.",
                conditions=next(iter(others)),
            ),
            msg(
                r"Putting $u_1$ and $u_2$ into $\L$ gives $g(\alpha) = %(squares)s + \alpha "
                r"(%(bracket)s) = %(dual)s$.",
                squares=linear_sum([length2 / 2], [tex(r"\alpha^2")]),
                bracket=linear_sum((excess, -length2), (None, multiplier)),
                dual=dual,
            ),
            msg(
                r"The slope of $g$ is 0 at $\alpha = %(peak)s$, so the best $\alpha \ge 0$ is "
                r"$\alpha = %(alpha)s$.",
                peak=peak,
                alpha=alpha,
            ),
            msg(
                r"Then $(u_1, u_2) = %(u)s$. The objective there and $g(%(alpha)s)$ are both "
                "$%(value)s$, as [[strong duality]] promises.",
                u=vector(u),
                alpha=alpha,
                value=alpha**2 * length2 / 2,
            ),
        ),
    )
