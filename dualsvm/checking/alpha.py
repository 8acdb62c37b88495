"""Judge a typed α."""

import numpy as np

from dualsvm.arithmetic import rationals
from dualsvm.checking.conditions import alpha_failure
from dualsvm.checking.optimal_set import OptimalSet
from dualsvm.checking.reading import read_list, wrong_count
from dualsvm.checking.typed import CLOSE, SOLVER_ERROR, Typed
from dualsvm.checking.verdict import AS_A_SOLVER, NEARLY, ROUNDED, TOO_FEW_DIGITS, Verdict
from dualsvm.core.solution import Solution
from dualsvm.text.numbers import is_short, point_names, vector

SIGNED = "yₙαₙ, which scikit-learn reports as dual_coef_"


def check_alpha(solution: Solution, text: str) -> Verdict:
    """Say whether the typed α is optimal and, if it is not, why not.

    Raises `InputError` where the text is not a list with a number for each point.
    """
    typed, optimal = read_list(text, "α"), OptimalSet(solution)
    if len(typed) != solution.problem.N:
        if slip := _short_list_slip(solution, optimal, _firm(typed)):
            return Verdict(False, slip)
        raise wrong_count(text, "α (one for each point)", len(typed), solution.problem.N)

    others = "" if solution.alpha_unique else "Here α is not unique: others are optimal too."
    if optimal.rounds_to(typed.literal()):
        return Verdict.of(True, "Right: this α is optimal.", others)
    if solution.alpha_unique and len(typed) <= 8 and all(map(is_short, solution.multipliers)):
        others = f"Exactly, α = {vector(solution.multipliers)}."

    loose = _as_from_a_solver(solution, typed)
    if optimal.rounds_to(loose):
        if not optimal.allows_zeros(typed):
            reason = "every optimal α is above 0 at some point where yours is 0"
            return Verdict(False, TOO_FEW_DIGITS.format(reason))
        if optimal.rounds_to(typed):
            return Verdict.of(True, ROUNDED, others)
        return Verdict.of(True, AS_A_SOLVER, _residue_note(solution, typed), others)
    slip = _slip(solution, optimal, loose)
    failure = alpha_failure(solution, typed, loose)
    return Verdict.of(False, "Not optimal.", slip, failure)


def _as_from_a_solver(solution: Solution, typed: Typed) -> Typed:
    """Let each decimal miss by a share of its size, or of the largest α where it should be 0."""
    largest, sizes = solution.alpha.max(), np.abs(typed.values.astype(float))
    sizes = np.where(solution.alpha > 0, np.maximum(sizes, CLOSE * largest), largest)
    return typed.loosened(SOLVER_ERROR * sizes)


def _firm(typed: Typed) -> Typed:
    return typed.firm(np.abs(typed.values).max())


def _is_close(solution: Solution, optimal: OptimalSet, typed: Typed) -> bool:
    return optimal.rounds_to(typed.loosened(np.full(len(typed), CLOSE * solution.alpha.max())))


def _residue_note(solution: Solution, typed: Typed) -> str:
    residue = SOLVER_ERROR * solution.alpha.max()
    tiny = (typed.values != 0) & (np.abs(typed.values) <= residue) & (solution.alpha == 0)
    if not tiny.any():
        return ""
    where = point_names(np.flatnonzero(tiny).tolist())
    return f"Read the tiny α at {where} as 0: it does not make a support vector."


def _slip(solution: Solution, optimal: OptimalSet, typed: Typed) -> str:
    y, firm = rationals(solution.problem.y), _firm(typed)
    if _is_close(solution, optimal, firm.times(y)):
        return f"These look like {SIGNED}. Drop the signs."
    if _is_close(solution, optimal, firm.times(-y)):
        return f"These look like {SIGNED}, with the labels flipped. Drop the signs."
    if _is_close(solution, optimal, firm.times(-1)):
        return "Every sign is reversed. Write each constraint's term in L as αₙ(1 − yₙ(wᵀzₙ + b))."
    if _is_close(solution, optimal, typed):
        return NEARLY
    if optimal.scales_to(firm):
        size = "large" if typed.values.sum() > optimal.member.sum() else "small"
        return f"The proportions are right, but the scale is too {size}."
    return _signed_slip(firm)


def _short_list_slip(solution: Solution, optimal: OptimalSet, typed: Typed) -> str:
    """Recognise a list of the support vectors alone."""
    y, support = solution.problem.y, solution.support
    advice = f"α has an entry for each of the {len(y):,} points, in order, with 0 off the support."
    if len(typed) == len(support):
        for rows in (support, support[np.argsort(y[support], kind="stable")]):
            values, radii = optimal.member * 0, optimal.member * 0
            values[rows], radii[rows] = np.abs(typed.values), typed.radii
            if _is_close(solution, optimal, Typed(values, radii)):
                if (typed.values < 0).any():
                    return (
                        f"These look like the support vectors' {SIGNED}. Drop the signs. {advice}"
                    )
                return f"These look like the support vectors' α alone. {advice}"
    slip = _signed_slip(typed) if len(typed) < len(y) else ""
    return slip and f"{slip} {advice}"


def _signed_slip(typed: Typed) -> str:
    """Recognise the yₙαₙ of another C, or of another optimal α: they still cancel."""
    rounding = typed.radii.sum() + np.abs(typed.values).sum() / 10**6
    if (typed.high >= 0).all() or abs(typed.values.sum()) > rounding:
        return ""
    return (
        f"These look like {SIGNED}. It lists the support vectors alone, crosses first, "
        "and its default C = 1 is a soft margin. Drop the signs."
    )
