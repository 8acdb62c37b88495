"""Name the KKT condition that a wrong answer breaks, in the student's own numbers."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Number, array_like, dot, is_exact, like, rationals, zeros_like
from dualsvm.checking.typed import Typed
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.margins import b_interval, primal_objective, settled
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import CLOSE, SOLVER_ERROR, TIE
from dualsvm.text.formulas import Formula, at_points, equals_vector, indexed, tex
from dualsvm.text.messages import Message, msg, paragraph, point_names
from dualsvm.text.numbers import is_exact_as_decimal


def is_known_exactly(solution: Solution) -> bool:
    """Say whether the optimum is exact, and no given float is a rounded 1/3 or √2."""
    if not solution.certificate.exact:
        return False
    problem = solution.problem
    points = problem.source[np.union1d(solution.support, solution.candidates)]
    given = {problem.given_C, *points.ravel().tolist()}
    numbers = (*given, *vars(problem.kernel).values())
    return all(is_exact_as_decimal(each, 12) for each in numbers if isinstance(each, float))


def _is_feasible(solution: Solution, alpha: Array, error: float) -> bool:
    """Say whether α is balanced and within its bounds, to this share of the largest optimal αₙ."""
    y, C, residue = solution.problem.y, solution.problem.C, error * solution.alpha.max()
    return bool(max(-alpha.min(), alpha.max() - C, abs(y @ alpha)) <= residue)


def gives_a_close_bound(solution: Solution, alpha: Array) -> bool:
    bound = alpha.sum() - Hyperplane.from_alpha(solution.problem, alpha).norm2 / 2
    is_close = bound >= (1 - CLOSE) * solution.dual_value
    return bool(is_close) and _is_feasible(solution, alpha, SOLVER_ERROR)


def nearly_meets_kkt(solution: Solution, alpha: Array, violation: float) -> bool:
    """Say whether α, in floats, is feasible and misses no point's condition by more than this."""
    if not _is_feasible(solution, alpha, min(violation, SOLVER_ERROR)):
        return False
    problem, y, C = solution.problem, solution.problem.y, solution.problem.C
    b_from = y - Hyperplane.from_alpha(problem, alpha).values(problem.X)
    near = violation * solution.alpha.max()
    on_bounds = np.select([alpha <= near, alpha >= C - near], [0, C], alpha)
    low, high = b_interval(y, on_bounds, C, b_from)
    return bool(low - high <= violation)


def gives_optimal_w(solution: Solution, alpha: Array, drift: float) -> bool:
    """Say whether w is near the optimal one. At a tiny C, even a wrong α nearly meets KKT."""
    problem, optimal = solution.problem, solution.alpha
    # w is the circles' sum less the crosses'. Where these cancel, w alone is no measure of error.
    error, of_w, of_circles = (
        Hyperplane.from_alpha(problem, each).norm2
        for each in (alpha - optimal, optimal, optimal * (problem.y > 0))
    )
    return bool(error <= drift**2 * max(of_w, of_circles))


def alpha_failure(solution: Solution, typed: Typed, loose: Typed) -> Message | None:
    """Explain an α that is not optimal. `loose` is the same α, with room for rounding."""
    problem = solution.problem.best
    alpha, y, C = array_like(problem.X, typed.values), problem.y, problem.C
    # Do not blame an entry that is rightly 0 or C, as nearly as it was typed.
    truth = rationals(solution.multipliers)
    is_on_bound = ~loose.misses(truth, truth)
    is_on_bound[solution.free] = False
    alpha[is_on_bound] = array_like(alpha, truth[is_on_bound])

    circles, crosses = alpha[y > 0].sum(), alpha[y < 0].sum()
    unbalanced = msg(
        r"Your $\valpha$ is unbalanced, so the condition “[[dual-inner optimal]]” fails: "
        r"$\Balance$ must be 0, but the circles have $\sum \alpha_n %(circles)s$ and the crosses "
        r"have $\sum \alpha_n %(crosses)s$.",
        circles=typed.equals(circles, crosses),
        crosses=typed.equals(crosses, circles),
    )
    imbalance, out_of_bounds = abs(problem.imbalance(alpha)), _bound_failure(alpha, C, typed)
    # Where dropping the signs would balance α, the signs are the slip.
    if min(imbalance, abs(problem.imbalance(abs(alpha)))) > loose.radii[~is_on_bound].sum():
        return paragraph(unbalanced, out_of_bounds)
    failure = out_of_bounds or _point_failure(problem, alpha, typed)
    return failure or (unbalanced if imbalance else None)


def _bound_failure(alpha: Array, C: Number, typed: Typed) -> Message | None:
    for n in np.flatnonzero(alpha < 0)[:1]:
        return msg(
            "The condition “[[dual feasible]]” fails at point %(n)s: $%(alpha)s$, but it must be "
            "at least 0.",
            n=n + 1,
            alpha=_multiplier(alpha, n, C, typed),
        )
    for n in np.flatnonzero(alpha > C)[:1]:
        return msg(
            "The condition “[[dual feasible]]” fails at point %(n)s: $%(alpha)s$, but it must be "
            "at most $C %(C)s$.",
            n=n + 1,
            alpha=_multiplier(alpha, n, C, typed),
            C=typed.equals(C, alpha[n]),
        )
    return None


def _point_failure(problem: Problem, alpha: Array, typed: Typed) -> Message | None:
    """Recover (b, w) from α, and name the point that is furthest from its condition."""
    y, C = problem.y, problem.C
    plane = Hyperplane.from_alpha(problem, alpha)
    b_from = y - plane.values(problem.X)
    b, origin = _recovered_b(problem, alpha, b_from, typed)
    margins = _settled(1 + y * (b - b_from))
    nothing = zeros_like(alpha, problem.N)
    inside = np.where(alpha < C, 1 - margins, nothing)
    outside = np.where(alpha > 0, margins - 1, nothing)
    n = int(np.argmax(np.maximum(inside, outside)))
    margin, entry = _margin(margins, n, typed), _multiplier(alpha, n, C, typed)
    if outside[n] > 0:
        failure = msg(
            r"For the boundary that your $\valpha$ gives, [[complementary slackness]] fails at "
            "point %(n)s: $%(margin)s$ is above 1, and yet $%(alpha)s$ is not 0.",
            n=n + 1,
            margin=margin,
            alpha=entry,
        )
    elif inside[n] <= 0:
        return None
    elif problem.is_soft:
        failure = msg(
            r"For the boundary that your $\valpha$ gives, [[complementary slackness]] fails at "
            "point %(n)s: $%(margin)s$ is below 1, and yet $%(alpha)s$ is less than $C %(C)s$.",
            n=n + 1,
            margin=margin,
            alpha=entry,
            C=typed.equals(C, alpha[n]),
        )
    else:
        failure = _infeasible(margins, n, typed)
    if plane.w is None:
        return paragraph(origin, failure)
    w = msg(r"Your $\valpha$ gives $\w %(w)s$.", w=equals_vector(map(typed.in_kind, plane.w)))
    return paragraph(w, origin, failure)


def _recovered_b(
    problem: Problem, alpha: Array, b_from: Array, typed: Typed
) -> tuple[Number, Message]:
    free = np.flatnonzero((alpha > 0) & (alpha < problem.C))
    if len(free):
        n = free[np.argmax(np.minimum(alpha, problem.C - alpha)[free] > typed.radii[free])]
        return b_from[n], msg("Point %(n)s gives $b %(b)s$.", n=n + 1, b=typed.equals(b_from[n]))
    low, high = b_interval(problem.y, alpha, problem.C, b_from)
    b = (low + high) / 2 if -math.inf < low and high < math.inf else like(alpha, 0)
    return b, msg("No $b$ suits every point, so take $b %(b)s$ as an example.", b=typed.equals(b))


def hyperplane_failure(solution: Solution, typed: Typed) -> Message:
    """Explain a (w, b) that is not optimal. Under a kernel, b goes with the optimal w."""
    problem = solution.problem
    if solution.w is None:
        problem = problem.best if solution.certificate.exact else problem
        plane = solution.plane if is_exact(problem.X) else solution.plane.rounded
        scores, norm2 = plane.values(problem.X) - plane.b, solution.certificate.norm2
    else:
        problem = problem.best if problem.is_linear else problem
        w = array_like(problem.X, typed.values[:-1])
        scores, norm2 = problem.Z @ w, dot(w, w)
    margins = _settled(problem.y * (scores + like(scores, typed.values[-1])))
    inside, on = np.flatnonzero(margins < 1), np.flatnonzero(margins == 1)
    if len(inside) and not problem.is_soft:
        return _infeasible(margins, int(np.argmin(margins)), typed)

    if problem.is_soft:
        value = primal_objective(norm2, margins, problem.C)
        too_high = msg(
            r"Your objective, $\SoftObjective %(value)s$, is not the least possible.",
            value=typed.equals(value, solution.primal_value),
        )
    else:
        too_high = msg(
            r"Every constraint holds, but $\Objective %(value)s$ is not the least possible.",
            value=typed.equals(norm2 / 2, solution.primal_value),
        )
    touched = msg(
        "The edges of your [[fat boundary]] touch %(points)s, and [[complementary slackness]] "
        r"makes $\alpha_n = 0$ wherever $\SignedScore > 1$.",
        points=point_names(on.tolist()),
    )
    capped = msg(
        r"It makes $\alpha_n = C$ at %(points)s, where $\xi_n > 0$.",
        points=point_names(inside.tolist()),
    )
    # The other three conditions can be met, so by KKT it is this one that cannot.
    no_alpha = msg(
        r"Then the condition “[[dual-inner optimal]]” fails: no such $\valpha$ has both "
        r"$\Balance = 0$ and $\w = \Combination$."
    )
    return paragraph(too_high, touched, capped if len(inside) else None, no_alpha)


def _infeasible(margins: Array, n: int, typed: Typed) -> Message:
    others = [m for m in np.flatnonzero(margins < 1).tolist() if m != n]
    worst = msg(
        "The condition “[[primal feasible]]” fails at point %(n)s: $%(margin)s$, but it must be "
        "at least 1.",
        n=n + 1,
        margin=_margin(margins, n, typed),
    )
    also = msg("It also fails at %(points)s.", points=point_names(others))
    return paragraph(worst, also if others else None)


def _multiplier(alpha: Array, n: int, C: Number, typed: Typed) -> Formula:
    return indexed(r"\alpha", n) + typed.equals(alpha[n], C)


def _margin(margins: Array, n: int, typed: Typed) -> Formula:
    side = tex(r"y_{%(n)s}(\w\T\z_{%(n)s} + b)", n=n + 1)
    return at_points(side, n) + typed.equals(margins[n], 1)


def _settled(margins: Array) -> Array:
    """Put each float yₙ(wᵀzₙ + b) that only rounding keeps from 0 or 1 on that value."""
    if is_exact(margins):
        return margins
    return np.where(np.abs(margins) <= TIE, 0.0, settled(margins))
