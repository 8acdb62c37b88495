"""Exercises on an SVM whose primal has been changed."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from dualsvm.arithmetic import rational
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.errors import NotSeparable
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.exercises.arithmetic import exact
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Field, Text, choice, numbers
from dualsvm.lessons.variants.answer import Answer, Dials, solve_variant, standard_of
from dualsvm.lessons.variants.entries import VARIANTS
from dualsvm.lessons.variants.model import SAME, Step, Variant, in_a_row
from dualsvm.text.formulas import equals_vector, indexed, linear_sum, number, tex, vector
from dualsvm.text.messages import Message, msg, paragraph

# A set must keep its exercises, so these lists and their order stay as they are.
KEYS = ("uneven", "no-bias", "soft", "per-class", "squared", "ball")
STOPS = {"rho": ("2", "3"), "C": ("1/4", "1/2", "1", "2"), "C_crosses": ("1/10", "1/5")}
LONGEST_DENOMINATOR = 12


def _drawn(
    draws: Draws, variant: Variant, count: int, needs_free: bool
) -> tuple[Dials, Points, Answer]:
    """Draw a problem whose one α has short fractions, and is not the standard SVM's."""
    while True:
        values = {name: Fraction(draws.pick(STOPS[name])) for name in variant.dials}
        dials, analysis = Dials(**values, whose=Dials.whose), Analysis(draws.points(count), Model())
        with suppress(NotSeparable):
            found = solve_variant(variant, analysis, dials)
            longest = max(rational(each).denominator for each in (*found.alpha, *found.w, found.b))
            is_new = (found.alpha != standard_of(analysis).multipliers).any()
            is_clear = found.alpha_unique and (
                found.alpha[~found.is_bounded].any() or not needs_free
            )
            if longest <= LONGEST_DENOMINATOR and is_new and is_clear:
                return dials, analysis.points, found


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
    right, *wrong = step.options(same=step.stage.standard)
    faults = [(right.answer, None), *((each.answer, each.feedback) for each in wrong)]
    return choice(step.stage.title, dict(draws.shuffled(faults)))


def _worked(steps: tuple[Step, ...]) -> list[Text]:
    lines = [step.stage.standard if step.line == SAME else step.line for step in steps]
    return [
        text for s, line in zip(steps, lines, strict=True) for text in (s.reason, in_a_row(line))
    ]


def dual(draws: Draws) -> Exercise:
    shown_next = draws.of_next_exercise().pick(KEYS)  # with its Lagrangian, which is asked here
    variant = VARIANTS[draws.pick([key for key in KEYS if key != shown_next])]
    dials, points, found = _drawn(draws, variant, 2, needs_free=False)
    (Z, y), steps = exact(points), variant.steps[1:-2]  # from the Lagrangian to the dual
    qp, alpha = (
        variant.problems(Z, y, *dials.by_point(y))[1],
        [indexed(r"\alpha", n) for n in (0, 1)],
    )
    objective = linear_sum(
        [*-qp.p, -qp.Q[0, 0] / 2, -qp.Q[0, 1], -qp.Q[1, 1] / 2],
        [*alpha, alpha[0] + "^2", alpha[0] + alpha[1], alpha[1] + "^2"],
    )
    hint = msg(
        r"Set each derivative of $\L$ to 0, and put the results back into $\L$. Then write out "
        "the dual for the two points, and maximise it within its constraints."
    )
    solved = msg(
        "For these points the dual's objective is $%(objective)s$. Within its constraints it is "
        r"greatest at $\valpha = %(alpha)s$, where it is $%(value)s$.",
        objective=objective,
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
    return Exercise(question, fields, hint, (*_worked(steps), solved), points)


def conditions(draws: Draws) -> Exercise:
    variant = VARIANTS[draws.pick(KEYS)]
    dials, points, found = _drawn(draws, variant, 3, needs_free=True)
    *_, slope, _, slackness, back = variant.steps
    n = next(n for n in range(3) if found.alpha[n] and not found.is_bounded[n])
    task = msg(
        r"The Lagrangian is %(L)s, and the dual's solution is $\valpha = %(alpha)s$. Choose two of "
        "the [[KKT]] conditions, and then find the primal's solution.",
        L=in_a_row(variant.steps[1].line),
        alpha=vector(found.alpha),
    )
    hint = msg(
        r"One derivative of $\L$ gives $%(vector)s$. For anything else, find a point whose "
        "bracket must be 0.",
        vector=tex(variant.unknowns[0]),
    )
    values: tuple[Any, ...] = found.w, found.b
    answers = list(zip(map(tex, variant.unknowns), values, strict=False))
    fields = (
        *(_predicted(draws, step) for step in (slope, slackness)),
        *(numbers(name, value, (), hint) for name, value in answers),
    )
    results = [msg("The sum gives $%(result)s$.", result=answers[0][0] + equals_vector(found.w))]
    for name, value in answers[1:]:
        result = name + "=" + number(value)
        results.append(msg("Point %(n)s gives $%(result)s$.", n=n + 1, result=result))
    worked = (*_worked((slope, slackness, back)), *results)
    return Exercise(paragraph(_posed(variant, dials), task), fields, hint, worked, points)
