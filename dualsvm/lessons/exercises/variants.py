"""Exercises on an SVM whose primal has been changed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from dualsvm.arithmetic import Array, Number, rational
from dualsvm.checking.numbers import Slip
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.errors import NotSeparable
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.exercises.arithmetic import exact, product
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Field, Text, choice, numbers
from dualsvm.lessons.variants.answer import Answer, Dials, solve_variant, standard_of
from dualsvm.lessons.variants.entries import VARIANTS
from dualsvm.lessons.variants.model import Step, Variant, in_a_row
from dualsvm.text.formulas import (
    Formula,
    equals,
    equals_vector,
    factor,
    indexed,
    joined,
    linear_sum,
    matrix,
    tex,
    vector,
)
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.working.programs import quadratic_terms

# A set must keep its exercises, so these lists and their order stay as they are.
KEYS = ("uneven", "no-bias", "soft", "per-class", "squared", "ball")
STOPS = {"rho": ("2", "3"), "C": ("1/4", "1/2", "1", "2"), "C_crosses": ("1/10", "1/5")}
ALPHAS = [indexed(r"\alpha", n) for n in range(3)]


def _drawn(
    draws: Draws, variant: Variant, count: int, suits: Callable[[Answer], object]
) -> tuple[Dials, Points, Answer]:
    """Draw a problem whose one α has short fractions, and is not the standard SVM's."""
    limit = 50 if variant.kind == "ball" else 12  # on denominators. Few triangles have short ones
    while True:
        values = {name: Fraction(draws.pick(STOPS[name])) for name in variant.dials}
        dials, analysis = Dials(**values, whose=Dials.whose), Analysis(draws.points(count), Model())
        with suppress(NotSeparable):
            found = solve_variant(variant, analysis, dials)
            longest = max(rational(each).denominator for each in (*found.alpha, *found.w, found.b))
            is_plain = longest <= limit and found.alpha_unique and suits(found)
            if is_plain and (found.alpha != standard_of(analysis).multipliers).any():
                return dials, analysis.points, found


def _named(key: str, dials: Dials) -> tuple[str, dict[str, Number]]:
    return key, {name: getattr(dials, name) for name in VARIANTS[key].dials}


def _posed(variant: Variant, dials: Dials) -> Message:
    given = {
        ("rho",): msg(r"Here $\rho_n$ is $%(rho)s$ for a ○ and 1 for a ×.", rho=dials.rho),
        ("C",): msg("Here $C = %(C)s$.", C=dials.C),
        ("C", "C_crosses"): msg(
            "Here $C_n$ is $%(C)s$ for a ○ and $%(other)s$ for a ×.",
            C=dials.C,
            other=dials.C_crosses,
        ),
    }
    primal = msg("The primal is %(problem)s.", problem=in_a_row(variant.steps[0].line))
    return paragraph(variant.steps[0].reason, primal, given.get(variant.dials))


def _predicted(draws: Draws, step: Step) -> Field:
    right, *wrong = step.options()
    faults = [(right.answer, None), *((each.answer, each.feedback) for each in wrong)]
    return choice(step.stage.title, dict(draws.shuffled(faults)))


def _worked(*steps: Step) -> Iterator[Text]:
    for step in steps:
        yield from (msg("%(step)s:", step=step.stage.title), step.options()[0].answer, step.reason)


def _quadratic(constant: Number, slopes: Array, Q: Array) -> Formula:
    """Write constant + slopesᵀα − ½αᵀQα term by term."""
    sizes, names = quadratic_terms(-Q / 2)
    return linear_sum([constant, *slopes, *sizes], [None, *ALPHAS[: len(Q)], *names], most=10)


def _maximised(variant: Variant, points: Points, dials: Dials, alpha: Array) -> Iterator[Text]:
    """Solve a dual whose αₙ are all positive, and of which only a balanced pair has a limit."""
    (Z, y), is_ball = exact(points), variant.kind == "ball"
    qp = variant.problems(Z, y, *dials.by_point(y))[1]
    if is_ball:
        yield msg(
            r"The products $\z_n\T\z_m$ form the matrix $%(matrix)s$.", matrix=matrix(Z @ Z.T)
        )
    else:
        Q_D = matrix(np.outer(y, y) * (Z @ Z.T))
        yield msg(r"Each entry of $\QD$ is $\Entry$, so $\QD = %(matrix)s$.", matrix=Q_D)
    yield from (msg("So the dual's objective is:"), _quadratic(0, -qp.p, qp.Q))
    slopes, Q = -qp.p, qp.Q
    if qp.e is not None:  # the equality gives the last αₙ, so α = start + along · (the others)
        start = np.r_[0 * y[1:], int(is_ball)]
        along = np.vstack([np.eye(len(y) - 1, dtype=int), -qp.e[:-1] / qp.e[-1]])
        slopes, Q = (slopes - Q @ start) @ along, along.T @ Q @ along
        last = linear_sum([start[-1], *along[-1]], [None, *ALPHAS[: len(Q)]])
        yield msg("The equality gives $%(last)s$. Put that in:", last=ALPHAS[len(Q)] + "=" + last)
        yield _quadratic(-start @ (qp.p + qp.Q @ start / 2), slopes, Q)
    names, peak = ALPHAS[: len(Q)], slopes / Q[0] if len(Q) == 1 else alpha[:2]
    yield msg("At its peak, the slope in each multiplier is 0:")
    for slope, row in zip(slopes, Q, strict=True):
        yield linear_sum([slope, *-row], [None, *names]) + "= 0"
    solved = joined((name + equals(at) for name, at in zip(names, peak, strict=True)), r",\;")
    clipped = msg(
        "That is above the upper limit $%(limit)s$. The objective rises all the way to its peak, "
        "so stop at the limit.",
        limit=alpha[0],
    )
    verdict = clipped if peak[0] > alpha[0] else msg("That breaks no constraint.")
    yield paragraph(msg("So the peak is at $%(peak)s$.", peak=solved), verdict)


def dual(draws: Draws) -> Exercise:
    shown_next = draws.of_next_exercise().pick(KEYS)  # with its Lagrangian, which is asked here
    variant = VARIANTS[key := draws.pick([each for each in KEYS if each != shown_next])]
    count = 3 if key == "ball" else 2  # a ball round two points always has α = (½, ½)
    dials, points, found = _drawn(draws, variant, count, lambda found: found.alpha.all())
    steps = variant.steps[1:-2]  # from the Lagrangian to the dual
    hint = msg(
        r"Set each derivative of $\L$ to 0, and put the results back into $\L$. Then write out "
        "the dual for these points, and maximise it within its constraints."
    )
    solved = msg(
        r"So $\valpha = %(alpha)s$, and the dual's objective there is $%(value)s$.",
        alpha=vector(found.alpha),
        value=found.dual_value,
    )
    not_best = msg(r"That $\valpha$ does not maximise this dual within its constraints.")
    sign = [(-found.dual_value, msg("That is the minimum of the negated objective."))]
    put_in = msg(r"Put the optimal $\valpha$ into the dual's objective.")
    fields = (
        *(_predicted(draws, step) for step in (steps[0], steps[-1])),
        numbers(msg(r"The optimal $\valpha$"), found.alpha, (), not_best),
        numbers(msg("The dual's maximum"), found.dual_value, sign, put_in),
    )
    question = paragraph(_posed(variant, dials), msg("Find its dual, and solve that."))
    worked = (*_worked(*steps), *_maximised(variant, points, dials, found.alpha), solved)
    return Exercise(question, fields, hint, worked, points, variant=_named(key, dials))


def _free(found: Answer) -> list[int]:
    return np.flatnonzero((found.alpha > 0) & ~found.is_bounded).tolist()


def _recovered(key: str, points: Points, dials: Dials, found: Answer) -> Iterator[Text]:
    (Z, y), n, w = exact(points), _free(found)[0], found.w
    terms = linear_sum(found.alpha * (1 if key == "ball" else y), list(map(vector, Z)))
    yield msg("With these points, the sum is:")
    yield tex(VARIANTS[key].unknowns[0]) + "=" + terms + equals_vector(w)
    if key == "no-bias":
        return
    yield msg("Point %(n)s has a positive multiplier, so its bracket is 0.", n=n + 1)
    if key == "ball":
        squares = (tex("(%(at)s - %(c)s)^2", at=Z[n, k], c=factor(w[k])) for k in (0, 1))
        yield "R^2 =" + joined(squares, "+") + equals(found.b)
        return
    margin = factor(dials.by_point(y)[1][n])
    if key == "squared":
        xi = found.slack[n]
        slack = tex(r"%(a)s / (2 \cdot %(C)s)", a=found.alpha[n], C=dials.C) + equals(xi)
        yield msg("Its slack is $%(slack)s$.", slack=indexed(r"\xi", n) + "=" + slack)
        margin = tex("(1 - %(xi)s)", xi=xi)
    elif key != "uneven":
        yield msg("That multiplier is below its upper limit, so the point has no slack.")
    yield tex(
        r"b = %(y)s \cdot %(margin)s - (%(product)s) = %(b)s",
        y=factor(y[n]),
        margin=margin,
        product=product(w, Z[n]),
        b=found.b,
    )


def _standard_biases(points: Points, found: Answer) -> Iterator[Slip]:
    """Yield what the standard formula makes of b at each support vector where it fails."""
    Z, y = exact(points)
    lost = msg(r"its slack $\xi_n$") if len(found.slack) else msg(r"its required margin $\rho_n$")
    for n in np.flatnonzero(found.alpha):
        if (b := y[n] - found.w @ Z[n]) != found.b:
            slip = msg(
                r"That is the standard $b = \Bias$ at point %(n)s, which forgets %(lost)s.",
                n=int(n) + 1,
                lost=lost,
            )
            yield b, slip


def conditions(draws: Draws) -> Exercise:
    variant = VARIANTS[key := draws.pick(KEYS)]
    dials, points, found = _drawn(draws, variant, 3, _free)
    *_, slope, _, slackness, back = variant.steps
    task = msg(
        r"The Lagrangian is %(L)s, and the dual's solution is $\valpha = %(alpha)s$. Choose two of "
        "the [[KKT]] conditions, and then find the primal's solution.",
        L=in_a_row(variant.steps[1].line),
        alpha=vector(found.alpha),
    )
    first, *others = map(tex, variant.unknowns)
    hint = msg(
        r"One derivative of $\L$ gives $%(vector)s$. For anything else, find a point whose "
        "bracket must be 0.",
        vector=first,
    )
    slips = _standard_biases(points, found) if variant.kind == "plane" else ()
    fields = (
        *(_predicted(draws, step) for step in (slope, slackness)),
        numbers(first, found.w, (), hint),
        *(numbers(name, found.b, slips, hint) for name in others),
    )
    question = paragraph(_posed(variant, dials), task)
    worked = (*_worked(slope, slackness, back), *_recovered(key, points, dials, found))
    return Exercise(question, fields, hint, worked, points, variant=_named(key, dials))
