"""The whole working as sentences and formulas, for a download, an answer key or a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass

from dualsvm.core.problem import Problem
from dualsvm.errors import InputError
from dualsvm.lessons.by_hand import explanations as say
from dualsvm.lessons.by_hand.advice import advise, show_me
from dualsvm.lessons.by_hand.direct import DirectMethod, slope_name
from dualsvm.lessons.by_hand.elimination import Elimination
from dualsvm.lessons.by_hand.guess import Answer, Attempt
from dualsvm.lessons.by_hand.notation import alpha_name, exact, exact_sum
from dualsvm.lessons.by_hand.small_problem import (
    MOST_POINTS,
    Outcome,
    SmallProblem,
    deciding_rows,
    outcome_of,
    require_fractions,
)
from dualsvm.text.formulas import Formula, joined
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.working.formulas import margin_name


@dataclass(frozen=True)
class Section:
    title: Message
    parts: list[say.Part | Elimination | Answer]


def worked_by_hand(
    problem: Problem, outcome: Outcome | None = None, method: str = "guess"
) -> list[Message | Formula]:
    """Work a problem by the method "guess" or "direct". Raises `InputError` if that cannot be done.

    With many points it takes only those that decide the answer. `outcome` saves it a solve.
    """
    if method not in ("guess", "direct"):
        raise InputError(msg("The method must be “guess” or “direct”."))
    require_fractions(problem)
    rows = deciding_rows(outcome or outcome_of(problem)) if problem.N > MOST_POINTS else None
    small = SmallProblem.of(problem, rows)
    opening = [say.only_some_points(small)] if len(small.points) < problem.N else []
    return [*opening, *(_by_guessing(small) if method == "guess" else _directly(small))]


def _by_guessing(small: SmallProblem) -> Iterator[say.Part]:
    yield from say.q_matrix(small)
    yield say.FIRST_GUESS
    *wrong, last = show_me(small)
    for attempt in wrong:
        yield _in_brief(attempt)
    yield paragraph(say.guess_statement(small, last.guess), say.equations_statement(last.guess))
    yield from _numbered(last.working)
    if last.answer is None:
        yield say.no_solution(last)
        yield from say.inseparable_proof(small)
        return
    yield from recovery(last.answer)
    if others := [n for n in small.points if n not in last.guess.free]:
        yield msg("Check the other points:")
        yield from (margin_name(n) + _beside_one(last.answer, n) for n in others)
    yield msg("All the [[KKT|KKT conditions]] hold, so the guess is right.")
    yield from _conclusion(last.answer)


def _beside_one(answer: Answer, n: int) -> Formula:
    return "=" + exact(answer.margins[n]) + (r"\le 1" if n in answer.guess.bounded else r"\ge 1")


def _in_brief(attempt: Attempt) -> Message:
    """Tell of a wrong guess without its elimination: what it gives, and why it fails."""
    answer, advice = attempt.answer, advise(attempt)
    assert advice
    gives = (
        None
        if answer is None
        else msg(
            "This gives $%(alpha)s$ and $b = %(b)s$.",
            alpha=say.alpha_values(answer.alpha),
            b=exact(answer.b),
        )
    )
    return paragraph(
        say.guess_statement(attempt.small, attempt.guess),
        gives,
        *say.why_wrong(attempt, advice),
        say.advice_statement(attempt, advice),
    )


def _numbered(working: Elimination) -> Iterator[Message]:
    for line in working.lines:
        fields = {"label": line.label, "equation": line.formula, "reason": line.reason}
        yield msg("%(label)s $%(equation)s$. %(reason)s", **fields)


def recovery(answer: Answer) -> list[say.Part]:
    alpha = say.alpha_values(answer.alpha)
    return [
        msg(r"So $%(alpha)s$. Now use $\w = \Combination$:", alpha=alpha),
        say.w_formula(answer),
        say.b_statement(answer),
    ]


def _conclusion(answer: Answer) -> Iterator[Message]:
    for name, formula in say.results(answer):
        yield msg("%(name)s: $%(formula)s$.", name=name, formula=formula)
    yield from say.remarks(answer)


def _directly(small: SmallProblem) -> Iterator[say.Part]:
    for section in direct_sections(DirectMethod(small)):
        for part in section.parts:
            if isinstance(part, Elimination):
                yield from _numbered(part)
            else:
                yield from _conclusion(part) if isinstance(part, Answer) else [part]


def direct_sections(method: DirectMethod) -> Iterator[Section]:
    small, f = method.small, method.reduced
    objective = msg(r"The dual QP minimises $f = \DualObjective$:")
    yield Section(
        msg("Write the objective"),
        [*say.q_matrix(small, in_brief=True), objective, "f =" + method.objective.formula],
    )
    shares = exact_sum([(share, alpha_name(n)) for n, share in method.shares.items()])
    removal = msg(
        r"The constraint $\Balance = 0$ gives $%(name)s = %(sum)s$. Put that into $f$:",
        name=alpha_name(method.removed),
        sum=shares,
    )
    yield Section(msg("Remove one multiplier"), [removal, "f =" + f.formula])
    slopes = [slope_name(n) + "=" + f.slope_formula(n) for n in f.p]
    yield Section(msg("Differentiate"), [msg("Take the slope in each variable:"), *slopes])
    yield Section(msg("Set every slope to 0"), [*_without_bounds(method.unbounded)])
    if not small.is_solvable:
        yield Section(msg("There is no minimum"), [*say.inseparable_proof(small)])
        return
    if method.bounded:
        yield Section(msg("Hold the bounds that bind"), [*_with_bounds(method, method.bounded)])
    answer = method.answer
    assert answer
    yield Section(msg("Go back to the hyperplane"), [*recovery(answer)])
    yield Section(msg("The answer"), [answer])


def _without_bounds(attempt: Attempt) -> Iterator[say.Part | Elimination]:
    yield msg("If no bound binds, then every slope is 0 at the minimum. Try that first.")
    yield attempt.working
    if attempt.is_right:
        yield msg(r"Each $\alpha_n$ keeps to its bounds and $f$ is convex, so this is the minimum.")
    elif attempt.answer:
        yield say.failure_statement(attempt.answer, attempt.answer.failures[0])
    else:
        yield msg("These equations have no solution, so the slopes cannot all be 0.")


def _with_bounds(method: DirectMethod, attempt: Attempt) -> Iterator[say.Part | Elimination]:
    small, guess, answer = method.small, attempt.guess, attempt.answer
    assert answer
    yield msg(
        "So the minimum lies on a bound. You find which by trial, as in guessing the support "
        "vectors. Try $%(held)s$, and set the other slopes to 0.",
        held=say.held_values(small, guess),
    )
    yield attempt.working
    yield paragraph(
        msg(
            r"An $\alpha_n$ can only rise from 0, so it stays there "
            "if its slope is not negative."
        ),
        msg("It stays at $C$ if its slope is not positive.") if guess.bounded else None,
    )
    yield joined(
        (
            slope_name(n)
            + "="
            + exact(method.reduced.slope(n, answer.alpha))
            + (r"\le 0" if n in guess.bounded else r"\ge 0")
            for n in guess.known_alpha(small)
        ),
        r",\quad",
    )
    yield msg("No allowed move lowers $f$, and $f$ is convex, so this is the minimum.")
