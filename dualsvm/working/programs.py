"""The learner's primal and dual quadratic programs, with (b, w) and α still unknown."""

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, rational, rationals
from dualsvm.core.features import Features
from dualsvm.core.kernels import Transform
from dualsvm.core.problem import Problem
from dualsvm.text.formulas import (
    Formula,
    amount,
    at_points,
    component,
    in_full,
    indexed,
    joined,
    linear_sum,
    root,
    tex,
    vector,
)
from dualsvm.text.messages import Message, msg, plural
from dualsvm.text.numbers import is_short
from dualsvm.text.standard import standard
from dualsvm.working.formulas import (
    MOST_MONOMIALS,
    MOST_UNCUT_MONOMIALS,
    UNCUT,
    feature_name,
    has_short_features,
    input_writer,
    monomial,
    short_features,
)

MOST_TERMS = 6


def transform_line(problem: Problem, most: int = 9) -> Message:
    """Say what z is, and how long."""
    kernel, size = problem.kernel, r"\dt =" + amount(problem.dimension)
    if kernel.explicit:
        z = _features(problem, most)
        return msg("The features are %(z)s, so %(size)s.", z=z, size=size)
    return msg(
        r"The [[kernel]] gives $\z\T\z' = %(product)s$ without forming $\z$, which has %(size)s.",
        product=kernel.formula,
        size=size,
    )


def _features(problem: Problem, most: int) -> Formula:
    kernel, limit = problem.kernel, MOST_UNCUT_MONOMIALS if most == UNCUT else MOST_MONOMIALS
    if problem.is_linear:
        return tex(r"\z = \x")
    if isinstance(kernel, Features):
        return r"\z = \Phi(\x) =" + vector([each.formula for each in kernel.expressions], most)
    if not isinstance(kernel, Transform) or problem.dimension > limit:
        return tex(r"\z = \Phi(\x)")
    terms = kernel.monomials(problem.d).items()
    names = [monomial(t) if weight == 1 else root(weight) + monomial(t) for t, weight in terms]
    if most == UNCUT and len(names) > MOST_TERMS:  # a line cannot break inside brackets
        return joined((component("z", k) + "=" + name for k, name in enumerate(names)), r", \quad")
    return r"\z = \Phi(\x) =" + vector(names, most)


def primal_size(problem: Problem) -> Message:
    variables, N = problem.dimension + 1, problem.N
    if problem.is_soft:
        return _size(r"\dt + 1 + N", variables + N, "2N", 2 * N)
    return _size(r"\dt + 1", variables, "N", N)


def dual_size(problem: Problem) -> Message:
    N = problem.N
    return _size("N", N, "2N + 1", 2 * N + 1) if problem.is_soft else _size("N", N, "N + 1", N + 1)


def both_sizes(problem: Problem) -> Message:
    return msg(
        "The primal has %(primal)s. The dual has %(dual)s.",
        primal=primal_size(problem),
        dual=dual_size(problem),
    )


def _size(variables: str, variable_count: float, constraints: str, count: int) -> Message:
    return msg(
        "%(variables)s variables and %(constraints)s constraints",
        variables=tex(variables) + "=" + amount(variable_count),
        constraints=tex(constraints) + "=" + amount(count),
    )


def score_terms(problem: Problem, n: int) -> tuple[Array, list[Formula]]:
    """Return the coefficients and the unknowns of yₙ(wᵀzₙ + b), with b last."""
    if has_short_features(problem):
        z = short_features(problem, n)
        names = [component("w", k) for k in range(len(z))]
    else:
        z, names = rationals([1]), [r"\w\T" + feature_name(n)]
    return int(problem.y[n]) * np.append(z, 1), [*names, tex("b")]


def score(problem: Problem, n: int) -> Formula:
    """Write yₙ(wᵀzₙ + b) with w and b unknown."""
    return linear_sum(*score_terms(problem, n), write=input_writer(problem))


def primal_objective(problem: Problem) -> Formula:
    names = [standard(r"\Objective"), tex(r"\sum_n \xi_n")]
    return linear_sum([1, problem.given_C if problem.is_soft else 0], names, write=in_full)


def constraint(problem: Problem, n: int) -> Formula:
    slack = "-" + indexed(r"\xi", n) if problem.is_soft else ""
    return at_points(score(problem, n) + r"\ge 1" + slack, n)


def primal_qp(problem: Problem, rows: Indices) -> list[Formula | Message]:
    """State the primal, with the constraints of these points."""
    objective = primal_objective(problem)
    opening = msg("Minimise %(objective)s subject to:", objective=objective)
    lines: list[Formula | Message] = [opening, *(constraint(problem, n) for n in rows)]
    if len(rows) < problem.N:
        lines.append(
            plural(
                "There is %(count)s more constraint, for the other point.",
                "There are %(count)s more constraints, one for each other point.",
                problem.N - len(rows),
            )
        )
    return [*lines, tex(r"\xi_n \ge 0")] if problem.is_soft else lines


def balance(problem: Problem, most: int = MOST_TERMS) -> Formula:
    """Write Σ yₙαₙ with α unknown."""
    count = min(problem.N, most + 1)
    return linear_sum(problem.y[:count], [indexed(r"\alpha", n) for n in range(count)], most)


def Q_to_show(problem: Problem, rows: Indices) -> Array:
    """Return a block of Q_D in one form: short fractions, or decimals if the points had them."""
    Q = problem.Q(rows)
    return Q if all(is_short(q) and q.denominator % 5 for q in Q.ravel()) else Q.astype(float)


def quadratic_terms(Q: Array) -> tuple[list[Number], list[Formula]]:
    """Return the coefficients and the unknowns of αᵀQα, multiplied out."""
    pairs = np.transpose(np.triu_indices(len(Q)))
    names = [
        at_points(tex(rf"\alpha_{{{n + 1}}}^2"), n)
        if n == m
        else at_points(tex(rf"\alpha_{{{n + 1}}}\alpha_{{{m + 1}}}"), n, m)
        for n, m in pairs
    ]
    return [Q[n, m] if n == m else 2 * Q[n, m] for n, m in pairs], names


def dual_objective(problem: Problem, most: int = MOST_TERMS) -> Formula:
    """Write ½αᵀQ_Dα − Σ αₙ, multiplied out if there are no more than `most` points."""
    if most < problem.N:
        return standard(r"\DualObjective")
    values, names = quadratic_terms(Q_to_show(problem, np.arange(problem.N)) / 2)
    alphas = [indexed(r"\alpha", n) for n in range(problem.N)]
    return linear_sum([*values, *[-1] * problem.N], [*names, *alphas], UNCUT)


def alpha_limits(problem: Problem) -> Formula:
    if problem.is_soft:
        return r"0 \le \alpha_n \le" + in_full(rational(problem.given_C))
    return tex(r"\alpha_n \ge 0")


def dual_qp(problem: Problem, most: int = MOST_TERMS) -> list[Formula | Message]:
    opening = msg("Minimise %(objective)s subject to:", objective=dual_objective(problem, most))
    return [opening, balance(problem, most) + "= 0", alpha_limits(problem)]
