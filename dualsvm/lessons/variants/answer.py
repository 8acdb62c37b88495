"""A variant's two problems, solved apart for a learner's points and held to one value."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from dualsvm.arithmetic import Array, Number, array_like, is_exact
from dualsvm.checking.no_bias import mirrored
from dualsvm.core.inputs import make_problem
from dualsvm.core.margins import b_interval
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import ACCEPTED
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.lessons.analysis import MOST_FOR_CVXOPT, Analysis
from dualsvm.lessons.variants import programs
from dualsvm.lessons.variants.checked_qp import UNPROVED, solve_qp
from dualsvm.lessons.variants.model import Variant
from dualsvm.solvers.finish.polytope import Polytope
from dualsvm.solvers.threads import blas
from dualsvm.text.messages import msg, point_names
from dualsvm.working.formulas import cleaned, cleaned_number
from dualsvm.working.hulls import witness_sentence

MOST_POINTS = 60
MOST_EXACT = 12  # points or features; with more, fractions would slow a drag
CIRCLES = -1
NUDGE = Fraction(1, 100)  # of the required margin


@dataclass(frozen=True)
class Dials:
    C: Fraction = Fraction(1)
    C_crosses: Fraction | None = None  # if it differs from the circles'
    rho: Fraction = Fraction(1)
    whose: int = CIRCLES  # the point that must have the margin ρ, while the others keep 1

    def asked(self, y: Array) -> Array:
        return y > 0 if self.whose == CIRCLES else np.arange(len(y)) == self.whose

    def by_point(self, y: Array) -> tuple[Array, Array]:
        """Return each Cₙ and each ρₙ, in the arithmetic of y."""
        C = [self.C if label > 0 else self.C_crosses or self.C for label in y]
        return array_like(y, C), array_like(y, [self.rho if each else 1 for each in self.asked(y)])


@dataclass(frozen=True, eq=False)
class Answer:
    primal_value: Number
    dual_value: Number
    alpha: Array
    is_bounded: Array
    alpha_unique: bool
    w: Array  # or the ball's centre
    b_range: tuple[Number, Number]  # or its R², twice
    slack: Array  # ξ, or nothing
    room: Array  # s, by how much each point's constraint holds, where the dual is the primal

    @property
    def b(self) -> Number:
        return sum(self.b_range) / 2


def standard_of(analysis: Analysis) -> Solution:
    """Solve the hard-margin SVM, whatever the board's own C."""
    return analysis.keep("hard margin", lambda: analysis.solve(analysis.floats.with_C(np.inf)))


def features_of(analysis: Analysis) -> Array:
    """Return Z, in fractions if it is small. Raises the reason if the points are past a limit."""
    X, y, kernel = analysis.points.X, analysis.points.y, analysis.model.kernel
    if not kernel.explicit:
        raise DualSvmError(
            msg(
                r"These primals need $\z$, and a kernel never forms it. Choose a transform in the "
                "Playground."
            )
        )
    if len(y) > MOST_POINTS or kernel.dimension(X.shape[1]) > MOST_FOR_CVXOPT:
        raise DualSvmError(
            msg(
                "These primals are solved for up to %(points)s points and %(features)s features.",
                points=MOST_POINTS,
                features=MOST_FOR_CVXOPT,
            )
        )
    # One class is enough for some variants, but not for `make_problem`.
    both = make_problem(np.vstack([X, X]), np.r_[y, -y], kernel) if len(y) else analysis.floats
    problem = both.take(np.arange(len(y)))
    is_small = kernel.rational and max(len(y), problem.dimension) <= MOST_EXACT
    return (problem.exact if is_small else problem).Z


def solve_variant(variant: Variant, analysis: Analysis, dials: Dials) -> Answer:
    """Raises the reason if there is no solution, or none could be proved."""
    Z = features_of(analysis)
    y = array_like(Z, analysis.points.y)
    if variant.kind == "no bias":
        _require_a_plane_through_the_origin(analysis, Z, y)
    elif variant.kind != "ball":
        problem = analysis.problem  # which needs both classes
        try:
            if variant.problems is programs.hard:
                standard_of(analysis)
        except NotSeparable as meeting:
            weights = array_like(problem.X, meeting.weights)
            raise NotSeparable(witness_sentence(problem, weights), weights) from None
    with blas.one_thread():
        return _solve(variant, Z, y, dials)


def rate_of_rise(variant: Variant, analysis: Analysis, dials: Dials, now: Answer) -> Number | None:
    """Measure by another solve how fast the optimum rises with the required margin."""
    try:
        more = solve_variant(variant, analysis, replace(dials, rho=dials.rho + NUDGE))
    except DualSvmError:
        return None
    rise = cleaned_number(more.primal_value - now.primal_value, now.primal_value)
    return rise * NUDGE.denominator


def _require_a_plane_through_the_origin(analysis: Analysis, Z: Array, y: Array) -> None:
    for n in np.flatnonzero(~Z.any(axis=1))[:1]:
        cause = msg(
            r"Point %(n)s lies at the origin of $\z$, so with no bias its score is always 0.",
            n=n + 1,
        )
        raise NotSeparable(cause, np.arange(len(y)) == n)
    try:
        analysis.solve(mirrored(Z, y))
    except NotSeparable as meeting:
        weights = meeting.weights.reshape(2, -1).sum(axis=0)
        cause = msg(
            r"No hyperplane through the origin of $\z$ classifies %(points)s correctly.",
            points=point_names(np.flatnonzero(weights).tolist()),
        )
        raise NotSeparable(cause, weights) from None


def _solve(variant: Variant, Z: Array, y: Array, dials: Dials) -> Answer:
    C, rho = dials.by_point(y)
    origin = Z[0] * (variant.kind != "no bias")  # far from 0, floats would lose their digits
    qp, dual_qp = variant.problems(Z - origin, y, C, rho)
    primal, dual = solve_qp(qp, Z), solve_qp(dual_qp, Z, total=variant.kind == "ball")
    if abs(primal.value + dual.value) > (0 if is_exact(Z) else ACCEPTED * primal.value):
        raise DualSvmError(UNPROVED)

    N, alpha, is_capped = len(y), dual.u, variant.problems is programs.soft
    (b,), w, slack = np.split(primal.u, [1, 1 + Z.shape[1]])
    room = cleaned(qp.A @ primal.u - qp.c, abs(qp.A) @ abs(primal.u))[:N]
    is_bounded = is_capped & (cleaned(C - alpha, C) == 0)
    alpha, low, high = np.where(is_bounded, C, alpha), b, b
    if is_capped and (is_bounded | (alpha == 0)).all():  # take the middle b, as the Playground does
        b_from = y - (Z - origin) @ w
        low, high = b_interval(y, alpha / C, 1, b_from)
        high = low if cleaned_number(high - low, abs(low) + 1) == 0 else high
        excess = cleaned(y * ((low + high) / 2 - b_from), abs(b_from) + 1)
        room, slack = np.maximum(excess, 0 * y), np.maximum(-excess, 0 * y)

    # Every optimal α is on the constraints that are tight, and has the same Qα, pᵀα and eᵀα.
    equations = np.vstack([dual_qp.Q, dual_qp.p, dual_qp.p if dual_qp.e is None else dual_qp.e])
    tied = ~dual.is_held.reshape(-1, N).any(axis=0)
    limit = C[tied] if is_capped else np.inf
    is_unique = not tied.any() or Polytope.of(
        array_like(Z, equations[:, tied]), alpha[tied], limit
    ).is_only(alpha[tied])

    if variant.kind == "ball":
        w, ends = cleaned(w + origin, abs(w)), (primal.value, primal.value)
    else:
        size = abs(w) @ abs(origin)
        ends = cleaned_number(low - w @ origin, size), cleaned_number(high - w @ origin, size)
    if variant.kind == "dual":
        return Answer(dual.value, -primal.value, alpha, is_bounded, is_unique, w, ends, slack, room)
    return Answer(primal.value, -dual.value, alpha, is_bounded, is_unique, w, ends, slack, room[:0])
