"""Judge a student's α."""

from typing import Any

import numpy as np

from dualsvm.arithmetic import rational, rationals
from dualsvm.checking.conditions import (
    alpha_failure,
    gives_a_close_bound,
    gives_optimal_w,
    nearly_meets_kkt,
)
from dualsvm.checking.no_bias import without_bias
from dualsvm.checking.optimal_set import OptimalSet
from dualsvm.checking.reading import read_list, wrong_count
from dualsvm.checking.typed import Match, Typed
from dualsvm.checking.verdict import (
    AS_A_SOLVER,
    MORE_DIGITS,
    NEARLY,
    NOT_OPTIMAL,
    ROUNDED,
    STOPPED_EARLY,
    Verdict,
)
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import (
    ACCEPTED,
    CLOSE,
    SOLVER_DRIFT,
    SOLVER_ERROR,
    SOLVER_VIOLATION,
    TIE,
)
from dualsvm.text.formulas import tex, vector
from dualsvm.text.messages import Message, msg, paragraph, point_names
from dualsvm.text.numbers import is_short
from dualsvm.working.conditions import other_optima

ALPHA = tex(r"\valpha")
OPTIMAL = msg(r"Right: this $\valpha$ is optimal.")
SIGNED = msg(
    r"These look like $y_n \alpha_n$, which scikit-learn reports as dual_coef_. Drop the signs."
)
FLIPPED = msg(r"These look like $y_n \alpha_n$ with the labels flipped. Drop the signs.")
REVERSED = msg(
    r"Every sign is reversed. In $\L$, write each constraint's term as $\alpha_n (\Bracket)$."
)
SUPPORT_ALONE = msg(
    r"These look like the $\alpha_n$ of the [[support vector|support vectors]] alone."
)
SCIKIT_LEARN = msg(
    "scikit-learn lists only the support vectors, with the crosses first, and its default "
    "$C = 1$ is a soft margin."
)
NO_BIAS = msg(r"It is the optimum with no bias, whose dual lacks the constraint $\Balance = 0$.")
TOO_LARGE = msg("The proportions are right, but every entry is too large by the same factor.")
TOO_SMALL = msg("The proportions are right, but every entry is too small by the same factor.")


def check_alpha(solution: Solution, alpha: Any) -> Verdict:
    """Say whether α, as text or as numbers, is optimal and, if it is not, why not.

    Raises `InputError` where it is not a list with a number for each point.
    """
    N, optimal = solution.problem.N, OptimalSet(solution)
    typed = read_list(alpha, ALPHA, N, rest_are_zero=True)
    if len(typed) != N:
        if slip := _short_list_slip(solution, optimal, _firm(typed)):
            return Verdict(False, slip)
        raise wrong_count(alpha, ALPHA, len(typed), N)

    # A solver misses by a share of each entry, or of the largest where the entry should be 0.
    largest, sizes = solution.alpha.max(), np.abs(typed.values.astype(float))
    errors = SOLVER_ERROR * np.where(
        solution.alpha > 0, np.maximum(sizes, CLOSE * largest), largest
    )
    found = typed.match(optimal.rounds_to, errors * (sizes > 0))
    if found in (Match.WRONG, Match.TOO_FEW_DIGITS):
        # Rounding a point or C may break a tie, and leave only one of many optimal α.
        if not optimal.is_exact and _is_near_optimal(solution, typed, TIE, ACCEPTED):
            found = Match.EXACT
        elif typed.may_be_a_solvers and _is_near_optimal(
            solution, typed, SOLVER_VIOLATION, SOLVER_DRIFT
        ):
            found = Match.AS_A_SOLVER
    match found:
        case Match.EXACT:
            return Verdict.of(True, OPTIMAL, other_optima(solution))
        case Match.ROUNDED:
            return Verdict.of(True, ROUNDED, _exactly(solution))
        case Match.AS_A_SOLVER:
            return Verdict.of(True, AS_A_SOLVER, _residue(solution, typed), _exactly(solution))
        case Match.TOO_FEW_DIGITS:
            return MORE_DIGITS
    loose = typed.loosened(errors).widened(optimal.errors)
    slip = _slip(solution, optimal, loose)
    if abs(rationals(solution.problem.y) @ typed.values) > typed.radii.sum():
        slip = slip or _no_bias_slip(solution, typed)
    if slip in (None, NEARLY) and typed.may_be_a_solvers:
        slip = STOPPED_EARLY if gives_a_close_bound(solution, typed.values.astype(float)) else slip
    return Verdict.of(False, NOT_OPTIMAL, slip, alpha_failure(solution, typed, _firm(loose)))


def _is_near_optimal(solution: Solution, typed: Typed, violation: float, drift: float) -> bool:
    alpha = typed.values.astype(float)
    return nearly_meets_kkt(solution, alpha, violation) and gives_optimal_w(solution, alpha, drift)


def _exactly(solution: Solution) -> Message | None:
    if not solution.alpha_unique:
        return other_optima(solution)
    if solution.problem.N > 8 or not all(map(is_short, solution.multipliers)):
        return None
    return msg(r"The exact answer is $\valpha = %(alpha)s$.", alpha=vector(solution.multipliers))


def _firm(typed: Typed) -> Typed:
    return typed.firm(np.abs(typed.values).max())


def _is_close(solution: Solution, optimal: OptimalSet, typed: Typed) -> bool:
    return optimal.rounds_to(typed.loosened(np.full(len(typed), CLOSE * solution.alpha.max())))


def _residue(solution: Solution, typed: Typed) -> Message | None:
    is_tiny = (typed.values != 0) & (np.abs(typed.values) <= SOLVER_ERROR * solution.alpha.max())
    rows = np.flatnonzero(is_tiny & (solution.alpha == 0)).tolist()
    if not rows:
        return None
    return msg(
        r"Read the tiny $\alpha_n$ at %(points)s as 0: it does not make a [[support vector]].",
        points=point_names(rows),
    )


def _slip(solution: Solution, optimal: OptimalSet, typed: Typed) -> Message | None:
    y, firm = rationals(solution.problem.y), _firm(typed)
    for signs, slip in ((y, SIGNED), (-y, FLIPPED), (-1, REVERSED)):
        if _is_close(solution, optimal, firm.times(signs)):
            return slip
    if _is_close(solution, optimal, typed):
        return NEARLY
    if optimal.scales_to(firm):
        return TOO_LARGE if typed.values.sum() > optimal.member.sum() else TOO_SMALL
    return _signed_slip(firm)


def _no_bias_slip(solution: Solution, typed: Typed) -> Message | None:
    unbiased, halves = without_bias(solution.problem), _firm(typed).times(rational("1/2"))
    return NO_BIAS if unbiased and OptimalSet(unbiased).rounds_to(halves.joined(halves)) else None


def _short_list_slip(solution: Solution, optimal: OptimalSet, typed: Typed) -> Message | None:
    """Recognise a list of the support vectors alone."""
    y, support = solution.problem.y, solution.support
    slip = _signed_slip(typed) if len(typed) < len(y) else None
    if len(typed) == len(support):
        for rows in (support, support[np.argsort(y[support], kind="stable")]):
            values, radii = optimal.member * 0, optimal.member * 0
            values[rows], radii[rows] = np.abs(typed.values), typed.radii
            if _is_close(solution, optimal, Typed(values, radii)):
                slip = SIGNED if (typed.values < 0).any() else SUPPORT_ALONE
    advice = msg(
        r"$\valpha$ has an entry for each of the %(N)s points, in order. The entry is 0 where the "
        "point is not a support vector.",
        N=len(y),
    )
    return slip and paragraph(slip, advice)


def _signed_slip(typed: Typed) -> Message | None:
    """Recognise the yₙαₙ of another C, or of another optimal α: they still cancel."""
    rounding = typed.radii.sum() + np.abs(typed.values).sum() / 10**6
    if (typed.high >= 0).all() or abs(typed.values.sum()) > rounding:
        return None
    return paragraph(SIGNED, SCIKIT_LEARN)
