"""Judge a typed w and b."""

import numpy as np

from dualsvm.arithmetic import Array, is_exact, rationals
from dualsvm.checking.conditions import hyperplane_failure
from dualsvm.checking.reading import read_exactly
from dualsvm.checking.typed import CLOSE, SOLVER_ERROR, Typed
from dualsvm.checking.verdict import AS_A_SOLVER, NEARLY, ROUNDED, TOO_FEW_DIGITS, Verdict
from dualsvm.core.kernels import Expansion
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import ACCEPTED
from dualsvm.errors import InputError
from dualsvm.text.numbers import equals, equals_root, is_short, root, show, vector


def check_hyperplane(solution: Solution, w_text: str, b_text: str) -> Verdict:
    """Say whether the typed w and b are optimal and, if they are not, why not.

    Under a kernel there is no w: leave `w_text` empty, and b is judged alone. Raises
    `InputError` where a text is not the right number of numbers.
    """
    typed, optimal = _read(solution, w_text, b_text), _OptimalPlanes(solution)
    note = ""
    if not solution.b_unique:
        note = "Every b from {} to {} is optimal.".format(*map(show, solution.b_range))
    if optimal.round_to(typed.literal()):
        subject = "this b is" if solution.w is None else "this w and b are"
        return Verdict.of(True, f"Right: {subject} optimal.", note)
    note = note or _exact_answer(solution)
    loose = typed.loosened(SOLVER_ERROR * optimal.sizes)
    if optimal.round_to(loose):
        if optimal.hides_w(typed):
            return Verdict(False, TOO_FEW_DIGITS.format("your w is 0, and the optimal w is not"))
        return Verdict.of(True, ROUNDED if optimal.round_to(typed) else AS_A_SOLVER, note)
    slip = _slip(optimal, loose, solution.b_unique)
    return Verdict.of(False, "Not optimal.", slip, hyperplane_failure(solution, typed))


def _read(solution: Solution, w_text: str, b_text: str) -> Typed:
    """Return the entries of w, then b."""
    if solution.w is not None:
        return read_exactly(w_text, "w", len(solution.w)).joined(read_exactly(b_text, "b", 1))
    if w_text.strip():
        raise InputError("A kernel never forms w. Leave w empty to check b, or check α instead.")
    return read_exactly(b_text, "b", 1)


class _OptimalPlanes:
    """The least and greatest optimal value of each entry of (w, b). Only b can vary."""

    def __init__(self, solution: Solution) -> None:
        w = rationals([]) if solution.plane.w is None else solution.plane.w
        self.sizes = np.append(_sizes_of_w(solution), 1)  # b is in units of the margin
        errors = ACCEPTED * np.append(
            self.sizes[:-1] * (not is_exact(w)),
            max(1, abs(solution.b)) * (not solution.certificate.exact),
        )
        self.least = rationals([*w, solution.b_range[0]]) - rationals(errors)
        self.greatest = rationals([*w, solution.b_range[1]]) + rationals(errors)

    def misses(self, typed: Typed) -> Array:
        return typed.misses(self.least, self.greatest)

    def round_to(self, typed: Typed) -> bool:
        return not self.misses(typed).any()

    def hides_w(self, typed: Typed) -> bool:
        """Say whether w was typed as all zeros, which the optimal w is not."""
        return not typed.values[:-1].any() and bool(self.misses(typed.literal())[:-1].any())

    def scale_to(self, typed: Typed) -> bool:
        return bool(typed.values[:-1].any()) and typed.is_multiple(self.least, self.greatest)


def _sizes_of_w(solution: Solution) -> Array:
    """Return what an error in each wᵢ is measured against: wᵢ, or near 0 the least that matters."""
    if solution.w is None:
        return np.zeros(0)
    problem, sizes = solution.problem, np.abs(solution.w)
    reach = problem.kernel.features(problem.sizes[None])[0]
    return np.maximum(sizes, 1 / np.maximum(reach, 1 / (sizes.max() or 1)))


def _exact_answer(solution: Solution) -> str:
    b = solution.plane.b
    if not is_short(b):
        return ""
    if solution.w is None:
        return f"Exactly, b {equals(b)}."
    w = _exact_w(solution) if len(solution.w) <= 8 else ""
    return w and f"Exactly, w = {w} and b {equals(b)}."


def _exact_w(solution: Solution) -> str:
    """Write w in short fractions and surds, or return "" where it has no such form."""
    plane, kernel = solution.plane, solution.problem.kernel
    if not isinstance(kernel, Expansion):
        return vector(plane.w) if plane.w is not None and all(map(is_short, plane.w)) else ""
    sums = plane.beta @ kernel.evaluate_monomials(plane.anchors)
    squares = sums**2 * kernel.monomial_weights(solution.problem.d)
    if not all(is_short(square) and equals_root(square).startswith("=") for square in squares):
        return ""
    return vector("−" * (s < 0) + root(square) for s, square in zip(sums, squares, strict=True))


def _slip(optimal: _OptimalPlanes, typed: Typed, b_unique: bool) -> str:
    has_w = len(typed) > 1
    flipped = "the labels are flipped: wᵀz + b must be positive for a circle (+1)"
    wrong_scale = "This is the right line at the wrong scale"
    firm = typed.firm(np.abs(typed.values[:-1]).max(initial=0))
    missed, missed_negated = optimal.misses(typed), optimal.misses(firm.times(-1))
    w_right = not missed[:-1].any() and not optimal.hides_w(typed)
    if typed.values[:-1].any() and not missed_negated.any():
        return f"This is the right line, but {flipped}."
    if w_right and b_unique and not missed_negated[-1]:  # an interval may hold −b by chance
        cause = "" if has_w else " Flipped labels do this too."
        return f"The sign of b is wrong: the hyperplane is wᵀz + b = 0, not wᵀz = b.{cause}"
    if optimal.round_to(typed.loosened(CLOSE * optimal.sizes)):
        return NEARLY
    if has_w and w_right:
        return "Your w is right, but b is not."
    if optimal.scale_to(firm):
        return f"{wrong_scale}: the fat boundary must lie at wᵀz + b = ±1."
    if optimal.scale_to(firm.times(-1)):
        return f"{wrong_scale}, and {flipped}."
    if not missed[-1] and not missed_negated[:-1].any():
        return "The sign of w is wrong: w = Σ αₙyₙzₙ points towards the circles."
    return ""
