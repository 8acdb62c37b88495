"""Name the KKT condition that a wrong answer breaks, in the student's own numbers."""

import numpy as np

from dualsvm.arithmetic import Array, array_like, is_exact, like, rationals, zeros_like
from dualsvm.checking.typed import Typed
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import TIE
from dualsvm.text.numbers import point_names, subscript, vector

SLACKNESS = "“Primal-inner optimal” (complementary slackness)"


def alpha_failure(solution: Solution, typed: Typed, loose: Typed) -> str:
    """Explain an α that is not optimal. `loose` is the same α, allowing for a solver's error."""
    problem = solution.problem.best
    alpha, y, cap = array_like(problem.X, typed.values), problem.y, problem.cap
    # Do not blame an entry that is rightly 0 or C, as nearly as it was typed.
    truth = rationals(solution.multipliers)
    settled = ~loose.misses(truth, truth)
    settled[solution.free] = False
    alpha[settled] = array_like(alpha, truth[settled])

    for n in np.flatnonzero((alpha < 0) | (alpha > cap))[:1]:
        limit = "at least 0" if alpha[n] < 0 else f"at most C {typed.state(cap, alpha[n])}"
        entry = f"α{subscript(n + 1)} {typed.state(alpha[n], cap)}"
        return f"“Dual feasible” fails at point {n + 1}: {entry}, and it must be {limit}."

    circles, crosses = alpha[y > 0].sum(), alpha[y < 0].sum()
    unbalanced = (
        f"“Dual-inner optimal” fails: Σ yₙαₙ must be 0, but the circles have "
        f"Σ αₙ {typed.state(circles, crosses)} and the crosses have "
        f"Σ αₙ {typed.state(crosses, circles)}."
    )
    imbalance = abs(problem.imbalance(alpha))
    if imbalance > loose.radii[~settled].sum():
        return unbalanced
    return _point_failure(problem, alpha, typed) or (unbalanced if imbalance else "")


def _point_failure(problem: Problem, alpha: Array, typed: Typed) -> str:
    """Recover (b, w) from α, and name the point that is furthest from its condition."""
    y, cap = problem.y, problem.cap
    plane = Hyperplane.from_alpha(problem, alpha)
    b_from = y - plane.values(problem.X)
    free = np.flatnonzero((alpha > 0) & (alpha < cap))
    if len(free):
        source = free[np.argmax(np.minimum(alpha, cap - alpha)[free] > typed.radii[free])]
        b = b_from[source]
        origin = f"Point {source + 1} gives b {typed.state(b)}."
    else:
        from_below = (y > 0) == (alpha == 0)
        low, high = b_from[from_below], b_from[~from_below]
        b = (low.max() + high.min()) / 2 if len(low) and len(high) else like(alpha, 0)
        origin = f"No b suits every point. Try b {typed.state(b)}."
    margins = _settled(1 + y * (b - b_from))
    nothing = zeros_like(alpha, problem.N)
    inside = np.where(alpha < cap, 1 - margins, nothing)
    outside = np.where(alpha > 0, margins - 1, nothing)
    n = int(np.argmax(np.maximum(inside, outside)))
    entry = f"α{subscript(n + 1)} {typed.state(alpha[n], cap)}"
    if outside[n] > 0:
        failure = f"{SLACKNESS} fails at point {n + 1}: {_margin(margins, n, typed)} is above 1, "
        failure += f"so its α must be 0, but {entry}."
    elif inside[n] <= 0:
        return ""
    elif problem.is_soft:
        failure = f"{SLACKNESS} fails at point {n + 1}: {_margin(margins, n, typed)} is below 1, "
        failure += f"so its α must be C {typed.state(cap, alpha[n])}, but {entry}."
    else:
        failure = _infeasible(margins, n, typed)
    if plane.w is None:
        return f"{origin} {failure}"
    return f"Your α gives w = {vector(map(typed.in_kind, plane.w))}. {origin} {failure}"


def hyperplane_failure(solution: Solution, typed: Typed) -> str:
    """Explain a (w, b) that is not optimal. Under a kernel, b goes with the optimal w."""
    problem = solution.problem
    if solution.w is None:
        problem = problem.best if solution.certificate.exact else problem
        plane = solution.plane if is_exact(problem.X) else solution.plane.rounded
        scores, norm2 = plane.values(problem.X) - plane.b, solution.certificate.norm2
    else:
        problem = problem.best if problem.is_linear else problem
        w = array_like(problem.X, typed.values[:-1])
        scores, norm2 = problem.Z @ w, w @ w
    margins = _settled(problem.y * (scores + like(scores, typed.values[-1])))
    inside, on = np.flatnonzero(margins < 1), np.flatnonzero(margins == 1)
    if len(inside) and not problem.is_soft:
        return _infeasible(margins, int(np.argmin(margins)), typed)

    # The other three conditions can be met, so by KKT it is this one that cannot.
    boundary = f"Your fat boundary touches {point_names(on.tolist())}"
    no_alpha = "“Dual-inner optimal” fails: no such α has Σ yₙαₙ = 0 and w = Σ αₙyₙzₙ."
    value, best = norm2 / 2, solution.primal_value
    if not problem.is_soft:
        return (
            f"Every constraint holds, but ½wᵀw {typed.state(value, best)} is not the least "
            f"possible. {boundary}, and complementary slackness makes α = 0 off it. {no_alpha}"
        )
    value += problem.cap * (1 - margins[inside]).sum()
    slack = f"α = C at {point_names(inside.tolist())}, where ξ > 0, and " if len(inside) else ""
    return (
        f"Your ½wᵀw + C Σ ξₙ {typed.state(value, best)} is not the least possible. {boundary}. "
        f"Complementary slackness makes {slack}α = 0 beyond the boundary. {no_alpha}"
    )


def _infeasible(margins: Array, n: int, typed: Typed) -> str:
    others = np.flatnonzero(margins < 1)
    others = others[others != n]
    also = f" It also fails at {point_names(others.tolist())}." if len(others) else ""
    return (
        f"“Primal feasible” fails at point {n + 1}: {_margin(margins, n, typed)}, "
        f"and it must be at least 1.{also}"
    )


def _margin(margins: Array, n: int, typed: Typed) -> str:
    index = subscript(n + 1)
    return f"y{index}(wᵀz{index} + b) {typed.state(margins[n], 1)}"


def _settled(margins: Array) -> Array:
    """Put each float yₙ(wᵀzₙ + b) that only rounding keeps from 0 or 1 on that value."""
    if is_exact(margins):
        return margins
    whole = np.clip(np.round(margins), 0, 1)
    return np.where(np.abs(margins - whole) <= TIE, whole, margins)
