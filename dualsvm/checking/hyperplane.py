"""Judge a student's w and b."""

import re
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, is_exact, rationals
from dualsvm.checking.conditions import hyperplane_failure, is_known_exactly
from dualsvm.checking.no_bias import without_bias
from dualsvm.checking.reading import plain, read_exactly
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
    CANCELLATION,
    CLOSE,
    SOLVER_DRIFT,
    SOLVER_ERROR,
    SOLVER_VIOLATION,
)
from dualsvm.errors import InputError
from dualsvm.text.formulas import equals, number, tex
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.text.numbers import digits_apart
from dualsvm.working.formulas import w_equals

UNFINISHED = 0.2  # of ‖w‖: SVC has stopped nearly this far from the optimum, on raw data

W, B = tex(r"\w"), tex("b")
OPTIMAL = msg(r"Right: this $\w$ and this $b$ are optimal.")
B_OPTIMAL = msg("Right: this $b$ is optimal.")
FLIPPED = msg(
    r"This is the right boundary with the labels flipped: $\w\T\z + b$ must be positive on the "
    "circles' side."
)
WRONG_SCALE = msg(
    r"This is the right boundary at the wrong scale: the edges of the [[fat boundary]] must lie "
    r"at $\w\T\z + b = \pm 1$."
)
B_REVERSED = msg(r"The sign of $b$ is wrong: the boundary is $\w\T\z + b = 0$, not $\w\T\z = b$.")
W_REVERSED = msg(r"The sign of $\w$ is wrong: $\w = \Combination$ points towards the circles.")
NO_BIAS = msg(
    "It is the optimum with no bias, where $b$ is held at 0. The SVM may choose $b$ too, and so "
    "does better."
)
B_WRONG = msg(r"Your $\w$ is right, but $b$ is not.")


def check_hyperplane(solution: Solution, w: Any, b: Any) -> Verdict:
    """Say whether w and b, as text or as numbers, are optimal and, if they are not, why not.

    Under a kernel there is no w: give None or empty text, and b is judged alone. Raises
    `InputError` where either is not the right number of numbers.
    """
    typed, optimal = _read(solution, w, b), _OptimalPlanes(solution)
    errors = SOLVER_ERROR * optimal.sizes
    found = typed.match(optimal.round_to, errors)
    may_be_a_solvers = found in (Match.WRONG, Match.TOO_FEW_DIGITS) and typed.may_be_a_solvers
    if may_be_a_solvers and _scores_alike(solution, typed.values.astype(float)):
        found = Match.AS_A_SOLVER
    match found:
        case Match.EXACT:
            return Verdict.of(True, B_OPTIMAL if solution.w is None else OPTIMAL, _range(solution))
        case Match.ROUNDED | Match.AS_A_SOLVER:
            how = ROUNDED if found is Match.ROUNDED else AS_A_SOLVER
            return Verdict.of(True, how, _range(solution) or _optimum(solution))
        case Match.TOO_FEW_DIGITS:
            return MORE_DIGITS
    slip = _slip(optimal, typed, solution.b_unique)
    if typed.values[-1] == 0 and (unbiased := without_bias(solution.problem)):
        found = typed.match(_OptimalPlanes(unbiased).round_to, errors)
        if found not in (Match.WRONG, Match.TOO_FEW_DIGITS):
            return Verdict.of(False, NOT_OPTIMAL, NO_BIAS, hyperplane_failure(solution, typed))
    if slip in (None, NEARLY) and may_be_a_solvers and solution.w is not None:
        error = np.linalg.norm(typed.values[:-1].astype(float) - solution.w)
        slip = STOPPED_EARLY if error <= UNFINISHED * np.linalg.norm(solution.w) else slip
    return Verdict.of(False, NOT_OPTIMAL, slip, hyperplane_failure(solution, typed))


def _read(solution: Solution, w: Any, b: Any) -> Typed:
    """Return the entries of w, then b."""
    if isinstance(w, str) and re.search(r"\bb ?=", plain(w)):  # or it would pass as an entry of w
        raise InputError(msg(r"Give $b$ on its own, not among the entries of $\w$."))
    if solution.w is not None:
        return read_exactly(w, W, len(solution.w)).joined(read_exactly(b, B, 1))
    if w is not None and str(w).strip():
        raise InputError(
            msg(r"A kernel never forms $\w$. Leave it out to check $b$, or check $\valpha$.")
        )
    return read_exactly(b, B, 1)


class _OptimalPlanes:
    """The least and greatest optimal value of each entry of (w, b). Only b can vary."""

    def __init__(self, solution: Solution) -> None:
        w = rationals([]) if solution.plane.w is None else solution.plane.w
        self.sizes = np.append(_sizes_of_w(solution), 1)  # b is in units of the margin
        is_proved_exactly = is_known_exactly(solution)
        errors = np.append(
            self.sizes[:-1] * (CANCELLATION * (not is_exact(w)) if is_proved_exactly else ACCEPTED),
            max(1, abs(solution.b)) * (not is_proved_exactly) * ACCEPTED,
        )
        self.least = rationals([*w, solution.b_range[0]]) - rationals(errors)
        self.greatest = rationals([*w, solution.b_range[1]]) + rationals(errors)

    def misses(self, typed: Typed) -> Array:
        return typed.misses(self.least, self.greatest)

    def round_to(self, typed: Typed) -> bool:
        return not self.misses(typed).any()

    def scale_to(self, typed: Typed) -> bool:
        return bool(typed.values[:-1].any()) and typed.is_multiple(self.least, self.greatest)


def _sizes_of_w(solution: Solution) -> Array:
    """Return what an error in each wᵢ is measured against: wᵢ, or near 0 the least that matters."""
    if solution.w is None:
        return np.zeros(0)
    sizes, reach = np.abs(solution.w), np.abs(solution.problem.feature_box).max(axis=0)
    return np.maximum(sizes, 1 / np.maximum(reach, 1 / (sizes.max() or 1)))


def _scores_alike(solution: Solution, entries: Array) -> bool:
    """Say whether a solver's w is near the optimal one, and scores every point as that does."""
    w, b = entries[:-1], entries[-1]
    shift = b - np.clip(b, float(solution.b_range[0]), float(solution.b_range[1]))
    if solution.w is None:
        return bool(abs(shift) <= SOLVER_VIOLATION * max(1, abs(solution.b)))
    Z, size = solution.problem.Z, np.linalg.norm(solution.w) or _sizes_of_w(solution).min()
    allowed = SOLVER_DRIFT * np.maximum(1, np.abs(Z @ w + b))
    allowed[solution.free] = SOLVER_VIOLATION  # a solver stops only when these are on the edge
    is_near = np.linalg.norm(w - solution.w) <= SOLVER_DRIFT * size
    return bool(is_near and (np.abs(Z @ (w - solution.w) + shift) <= allowed).all())


def _range(solution: Solution) -> Message | None:
    if solution.b_unique:
        return None
    low, high = (number(end, digits_apart(*solution.b_range)) for end in solution.b_range)
    return msg("Every $b$ from $%(low)s$ to $%(high)s$ is optimal.", low=low, high=high)


def _optimum(solution: Solution) -> Message:
    b = equals(solution.plane.b)
    if solution.w is None:
        return msg("The optimum has $b %(b)s$.", b=b)
    return msg(r"The optimum has $\w %(w)s$ and $b %(b)s$.", w=w_equals(solution.plane), b=b)


def _slip(optimal: _OptimalPlanes, typed: Typed, b_unique: bool) -> Message | None:
    errors, has_w = SOLVER_ERROR * optimal.sizes, len(typed) > 1
    firm = typed.loosened(errors).firm(np.abs(typed.values[:-1]).max(initial=0))
    missed, missed_negated = optimal.misses(typed.trusted(errors)), optimal.misses(firm.times(-1))
    w_is_right = not missed[:-1].any()
    if typed.values[:-1].any() and not missed_negated.any():
        return FLIPPED
    if w_is_right and b_unique and not missed_negated[-1]:  # an interval may hold −b by chance
        return paragraph(B_REVERSED, None if has_w else msg("Flipped labels do this too."))
    if optimal.round_to(typed.loosened(CLOSE * optimal.sizes)):
        return NEARLY
    if has_w and w_is_right:
        return B_WRONG
    if optimal.scale_to(firm):
        return WRONG_SCALE
    if optimal.scale_to(firm.times(-1)):
        return paragraph(WRONG_SCALE, msg("The labels are flipped too."))
    return W_REVERSED if not missed[-1] and not missed_negated[:-1].any() else None
