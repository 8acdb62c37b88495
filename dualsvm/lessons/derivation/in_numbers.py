"""Each line of the derivation again, with the learner's points in place of the symbols.

A function here has the name of its line in `algebra`. The unknowns stay unknown until a line
needs an example or the answer.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, like, rational
from dualsvm.core.bounds import bound_of
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds.games import Saddle
from dualsvm.lessons.bounds.line_moves import stretched
from dualsvm.text.formulas import (
    Formula,
    at_points,
    bracketed,
    column,
    component,
    equals,
    factor,
    in_full,
    indexed,
    joined,
    linear_sum,
    matrix,
    number,
    tex,
)
from dualsvm.text.messages import Message, msg, plural
from dualsvm.text.numbers import alike
from dualsvm.text.standard import standard
from dualsvm.working import formulas, programs
from dualsvm.working.conditions import Row, alpha_range, rows_of
from dualsvm.working.formulas import UNCUT, alpha_equals, has_short_features, input_writer, relation
from dualsvm.working.upper_bound import upper_bound

Shown = Sequence[Formula | Message]
HALFWAY = rational(1) / 2


@dataclass(frozen=True, eq=False)
class Numbers:
    """The numbers that the lines are written in."""

    analysis: Analysis
    alpha: Array  # the α′ of weak duality, in the problem's arithmetic
    most: int = UNCUT  # a sum over the points is cut short after this many
    away: Number = HALFWAY  # the u of the chain of bounds

    @property
    def problem(self) -> Problem:
        return self.analysis.problem

    @property
    def solution(self) -> Solution | None:
        return self.analysis.solution

    @property
    def optimum(self) -> Number | None:
        """Of the primal: ∞ if it is infeasible, and None if it was not found."""
        return self.analysis.optimal_value if self.analysis.witness is None else math.inf

    @property
    def rows(self) -> Indices:
        return np.arange(min(self.problem.N, self.most))

    @property
    def is_cut(self) -> bool:
        return self.most < self.problem.N


def _max(numbers: Numbers) -> Formula:
    return tex(r"\max_{%(limits)s}", limits=tex(alpha_range(numbers.problem.is_soft, r"\valpha")))


def _min_max(numbers: Numbers) -> Formula:
    return r"\min_{b, \w}" + _max(numbers) + r"\L"


def _alpha(n: int) -> Formula:
    return indexed(r"\alpha", n)


def _sum(numbers: Numbers, term: Callable[[int], Formula], signs: Array | None = None) -> Formula:
    """Add up a term for each point, or for the first few and a “…”."""
    rows = numbers.rows
    write = input_writer(numbers.problem)
    weights = np.ones(len(rows), dtype=int) if signs is None else signs[rows]
    return _ended(numbers, linear_sum(weights, [term(n) for n in rows], UNCUT, write))


def _ended(numbers: Numbers, total: Formula) -> Formula:
    return total + r"+ \ldots" if numbers.is_cut else total


def _for_each(
    numbers: Numbers, line: Callable[[int], Formula], rows: Indices | None = None
) -> Shown:
    rows = np.arange(numbers.problem.N) if rows is None else rows
    shown: list[Formula | Message] = [line(n) for n in rows[: numbers.most]]
    if (left := len(rows) - len(shown)) > 0:
        shown.append(
            plural(
                "There is a line like these for %(count)s more point.",
                "There is a line like these for each of %(count)s more points.",
                left,
            )
        )
    return shown


def _bracket(problem: Problem, n: int, with_b: bool = True) -> Formula:
    """Write 1 − yₙ(wᵀzₙ + b)."""
    values, names = programs.score_terms(problem, n)
    end = len(names) if with_b else -1
    return linear_sum([1, *-values[:end]], [None, *names[:end]], UNCUT, input_writer(problem))


def _priced(numbers: Numbers, with_b: bool = True) -> Formula:
    """Write Σ αₙ(1 − yₙ(wᵀzₙ + b))."""
    return _sum(
        numbers,
        lambda n: at_points(_alpha(n) + bracketed(_bracket(numbers.problem, n, with_b)), n),
    )


def _norm2(problem: Problem, enclose: Callable[[Formula], Formula] = bracketed) -> Formula:
    if not has_short_features(problem):
        return tex(r"\w\T\w")
    return enclose(joined((component("w", k) + "^2" for k in range(int(problem.dimension))), "+"))


def _half_norm2(numbers: Numbers) -> Formula:
    return r"\half" + _norm2(numbers.problem)


def _balance(numbers: Numbers, sign: int = 1) -> Formula:
    return _sum(numbers, _alpha, sign * numbers.problem.y)


def _combination(numbers: Numbers) -> Formula:
    """Write Σ αₙyₙzₙ as a sum of vectors."""
    problem = numbers.problem
    return _sum(numbers, lambda n: _alpha(n) + formulas.features(problem, n), problem.y)


def _coordinates(numbers: Numbers) -> Array:
    """Return yₙzₙᵢ, with a row for each i."""
    return np.array([programs.score_terms(numbers.problem, n)[0][:-1] for n in numbers.rows]).T


def _combined_coordinates(numbers: Numbers) -> list[Formula]:
    return [_sum(numbers, _alpha, values) for values in _coordinates(numbers)]


def _combination_norm2(numbers: Numbers) -> Formula:
    if not has_short_features(numbers.problem):
        return r"\left\|" + _combination(numbers) + r"\right\|^2"
    squares = (tex("(%(sum)s)^2", sum=each) for each in _combined_coordinates(numbers))
    return joined(squares, "+")


def _unsolved(numbers: Numbers) -> Shown:
    if numbers.optimum is None:
        return [msg("This line needs the optimum, which was not found for your points.")]
    return [msg("Your points are not separable, so no $(b, \\w)$ meets every constraint.")]


# Step 1


def constraints(numbers: Numbers) -> Shown:
    lines = _for_each(numbers, lambda n: programs.constraint(numbers.problem, n))
    return [*lines, tex(r"\xi_n \ge 0")] if numbers.problem.is_soft else lines


def margin(numbers: Numbers) -> Shown:
    norm2 = _norm2(numbers.problem, enclose=lambda squares: squares)
    return [tex(r"\frac{1}{\|\w\|} = \frac{1}{\sqrt{%(norm2)s}}", norm2=norm2)]


def primal_objective(numbers: Numbers) -> Shown:
    problem = numbers.problem
    if not problem.is_soft:
        return [r"\min_{b, \w}" + _half_norm2(numbers)]
    slacks = bracketed(_sum(numbers, lambda n: indexed(r"\xi", n)))
    paid = linear_sum([1, problem.given_C], [_half_norm2(numbers), slacks], write=in_full)
    return [r"\min_{b, \w, \vxi}" + paid]


def features(numbers: Numbers) -> Shown:
    return [programs.transform_line(numbers.problem)]


# Step 2


def brackets(numbers: Numbers) -> Shown:
    return _for_each(numbers, lambda n: at_points(_bracket(numbers.problem, n) + r"\le 0", n))


def least_slack(numbers: Numbers) -> Shown:
    def line(n: int) -> Formula:
        bracket = _bracket(numbers.problem, n)
        return indexed(r"\xi", n) + tex(r"= \max(0, %(bracket)s)", bracket=bracket)

    return _for_each(numbers, line)


def lagrangian(numbers: Numbers) -> Shown:
    return [r"\L =" + _half_norm2(numbers) + "+" + _priced(numbers)]


def broken(numbers: Numbers) -> Shown:
    return [
        msg(r"For example, $b = 0$ and $\w = \zero$ make every bracket 1:"),
        tex(r"\L(0, \zero, \valpha) =") + _sum(numbers, _alpha),
        _max(numbers) + r"\L(0, \zero, \valpha) = \infty",
    ]


def reply_up_to_C(numbers: Numbers) -> Shown:
    def line(n: int) -> Formula:
        limits = tex(
            rf"\max_{{0 \le \alpha_{{{n + 1}}} \le %(C)s}}", C=in_full(numbers.problem.given_C)
        )
        paid = linear_sum([numbers.problem.given_C], [indexed(r"\xi", n)], write=in_full)
        return limits + _alpha(n) + bracketed(_bracket(numbers.problem, n)) + "=" + paid

    return _for_each(numbers, line)


def best_reply(numbers: Numbers) -> Shown:
    if (solution := numbers.solution) is None:
        return _unsolved(numbers)
    half, slopes = solution.certificate.norm2 / 2, 1 - solution.margins(numbers.rows)
    terms = [at_points(_alpha(n) + r"\cdot" + factor(slopes[n]), n) for n in numbers.rows]
    return [
        msg(r"For example, at the best $(b, \w)$ for your points:"),
        r"\L" + relation(half, *slopes) + number(half) + "+" + _sum(numbers, terms.__getitem__),
        _max(numbers) + r"\L" + equals(solution.certificate.primal_value),
    ]


def min_max(numbers: Numbers) -> Shown:
    if numbers.optimum is None:
        return _unsolved(numbers)
    return [_min_max(numbers) + equals(numbers.optimum)]


# Step 3


def one_alpha(numbers: Numbers) -> Shown:
    rows = np.flatnonzero(numbers.alpha)[: numbers.most + 1]
    names = [at_points(bracketed(_bracket(numbers.problem, n)), n) for n in rows]
    values = [1, *alike(*numbers.alpha[rows])]
    total = linear_sum(values, [_half_norm2(numbers), *names], numbers.most + 1)
    fixed = r"\L(b, \w, \valpha')" + relation(*values) + total
    return [
        alpha_equals(numbers.alpha, numbers.most, r"\valpha'"),
        _max(numbers) + r"\L(b, \w, \valpha) \ge" + fixed,
    ]


def one_bound(numbers: Numbers) -> Shown:
    bound = formulas.bound_value(bound_of(numbers.problem, numbers.alpha))
    least = r"\min_{b, \w}\L(b, \w, \valpha')" + equals(bound)
    if numbers.optimum is None:
        return [least]
    return [*min_max(numbers), least, number(numbers.optimum) + r"\ge" + number(bound)]


def weak_duality(numbers: Numbers) -> Shown:
    if numbers.optimum is None:
        return _unsolved(numbers)
    best = numbers.solution.certificate.dual_value if numbers.solution else math.inf
    return [*min_max(numbers), _max(numbers) + r"\min_{b, \w}\L" + equals(best)]


def strong_duality(numbers: Numbers) -> Shown:
    if numbers.solution is None:
        return _unsolved(numbers)
    both = _min_max(numbers) + "=" + _max(numbers) + r"\min_{b, \w}\L"
    return [both + equals(numbers.solution.certificate.primal_value)]


# Step 4


def gather_b(numbers: Numbers) -> Shown:
    return [without_b(numbers)[0] + "- b" + bracketed(_balance(numbers))]


def slope_in_b(numbers: Numbers) -> Shown:
    return [r"\frac{\partial\L}{\partial b} =" + _balance(numbers, -1)]


def balance(numbers: Numbers) -> Shown:
    return [_balance(numbers) + "= 0"]


def without_b(numbers: Numbers) -> list[Formula]:
    return [r"\L =" + _half_norm2(numbers) + "+" + _priced(numbers, with_b=False)]


# Step 5


def slope_in_w(numbers: Numbers) -> Shown:
    slope = r"\frac{\partial\L}{\partial %(w)s} = %(total)s ="
    if not has_short_features(numbers.problem):
        vectors = [_alpha(n) + formulas.features(numbers.problem, n) for n in numbers.rows]
        total = _less(numbers, tex(r"\w"), numbers.problem.y[numbers.rows], vectors)
        return [tex(slope, w=tex(r"\w"), total=total) + r"\zero"]
    lines = []
    for k, values in enumerate(_coordinates(numbers)):
        total = _less(numbers, component("w", k), values, map(_alpha, numbers.rows))
        lines.append(tex(slope, w=component("w", k), total=total) + "0")
    return lines


def _less(numbers: Numbers, first: Formula, values: Array, names: Iterable[Formula]) -> Formula:
    write = input_writer(numbers.problem)
    return _ended(numbers, linear_sum([1, *-values], [first, *names], UNCUT, write))


def representation(numbers: Numbers) -> Shown:
    return [r"\w =" + _combination(numbers)]


def multiplied_out(numbers: Numbers) -> Shown:
    if has_short_features(numbers.problem):
        combination = column(_combined_coordinates(numbers))
    else:
        combination = bracketed(_combination(numbers))
    return [_before_the_last_term(numbers) + r"- \w\T" + combination]


def _before_the_last_term(numbers: Numbers) -> Formula:
    return r"\L =" + _half_norm2(numbers) + "+" + _sum(numbers, _alpha)


def bracket_is_w(numbers: Numbers) -> Shown:
    return [_before_the_last_term(numbers) + "-" + _norm2(numbers.problem)]


def collected(numbers: Numbers) -> Shown:
    return [r"\L =" + _sum(numbers, _alpha) + "-" + _half_norm2(numbers)]


def bound_in_alpha(numbers: Numbers) -> Shown:
    start = r"\min_{b, \w}\L =" + _sum(numbers, _alpha)
    if not has_short_features(numbers.problem):
        return [start + r"- \half" + _combination_norm2(numbers)]
    halves = [tex(r"- \half(%(sum)s)^2", sum=each) for each in _combined_coordinates(numbers)]
    return [start + joined(halves, "")]


# Step 6


def _Q(numbers: Numbers) -> tuple[Formula, Formula]:
    """Return “=” or “≈”, and Q_D as a matrix whose entries light their points."""
    Q = programs.Q_to_show(numbers.problem, numbers.rows)
    cells = [[at_points(number(q), n, m) for m, q in enumerate(row)] for n, row in enumerate(Q)]
    if numbers.is_cut:
        cells = [[*row, tex(r"\cdots")] for row in cells]
        cells.append([*[tex(r"\vdots")] * len(Q), tex(r"\ddots")])
    return relation(*Q.ravel()), matrix(cells)


def double_sum(numbers: Numbers) -> Shown:
    values, names = programs.quadratic_terms(programs.Q_to_show(numbers.problem, numbers.rows))
    total = _ended(numbers, linear_sum(values, names, UNCUT))
    return [_combination_norm2(numbers) + relation(*values) + total]


def entries(numbers: Numbers) -> Shown:
    sign, Q = _Q(numbers)
    return [r"\QD" + sign + Q]


def quadratic_form(numbers: Numbers) -> Shown:
    sign, Q = _Q(numbers)
    alphas = [_alpha(n) for n in range(min(numbers.problem.N, numbers.most + 1))]
    return [r"\valpha\T\QD\valpha" + sign + r"\valpha\T" + Q + column(alphas, numbers.most)]


def squares(numbers: Numbers) -> Shown:
    if not has_short_features(numbers.problem):
        return [programs.transform_line(numbers.problem)]
    return [r"\w\T\w =" + _norm2(numbers.problem, enclose=lambda squares: squares)]


def dual_constraints(numbers: Numbers) -> Shown:
    return [*balance(numbers), programs.alpha_limits(numbers.problem)]


def dual_objective(numbers: Numbers) -> Shown:
    Q = programs.Q_to_show(numbers.problem, numbers.rows)
    coefficients = [] if numbers.is_cut else programs.quadratic_terms(Q / 2)[0]
    objective = programs.dual_objective(numbers.problem, numbers.most)
    lines = [r"f(\valpha)" + relation(*coefficients) + objective]
    if numbers.optimum is None:
        return lines
    return [*lines, r"\min_{\valpha} f(\valpha)" + equals(-numbers.optimum)]


# Step 7


def _with_solution(line: Callable[[Numbers, Solution], Shown]) -> Callable[[Numbers], Shown]:
    @wraps(line)
    def shown(numbers: Numbers) -> Shown:
        return line(numbers, numbers.solution) if numbers.solution else _unsolved(numbers)

    return shown


def _for_each_free(numbers: Numbers, solution: Solution, line: Callable[[int], Formula]) -> Shown:
    return _for_each(numbers, line, solution.free) or [formulas.b_line(solution)]


def _objective(numbers: Numbers) -> Formula:
    return standard(r"\SoftObjective" if numbers.problem.is_soft else r"\Objective")


@_with_solution
def chain(numbers: Numbers, solution: Solution) -> Shown:
    game, u = Saddle.of(numbers.analysis), like(solution.multipliers, numbers.away)
    upper = upper_bound(numbers.problem, stretched(numbers.analysis, 1 + u, 0))
    return [
        msg(
            r"For example, with $%(t)s$ times the best $(b, \w)$ and $%(s)s$ times the best "
            r"$\valpha$:",
            t=1 + numbers.away,
            s=1 - numbers.away,
        ),
        r"\min_{b, \w}\L" + equals(game.lower(1 - u)),
        r"\L(b, \w, \valpha)" + equals(game.value(1 + u, 1 - u)),
        _objective(numbers) + equals(upper.value),
    ]


@_with_solution
def squeezed(numbers: Numbers, solution: Solution) -> Shown:
    value = solution.certificate.primal_value
    ends = r"\min_{b, \w}\L = \L(b, \w, \valpha) =" + _objective(numbers) + equals(value)
    found = rows_of(solution, numbers.rows)

    def term(n: int) -> Formula:
        row = found[n]
        first = factor(row.alpha) + r"\cdot" + factor(1 - row.margin - row.slack)
        return first + "-" + _room_times_slack(numbers, row) if numbers.problem.is_soft else first

    return [ends, _sum(numbers, term) + "= 0"]


def _room_times_slack(numbers: Numbers, row: Row) -> Formula:
    is_at_C = float(row.alpha) == float(numbers.problem.C)
    room = 0 if is_at_C else numbers.problem.given_C - row.alpha
    return factor(room) + r"\cdot" + factor(row.slack)


@_with_solution
def conditions(numbers: Numbers, solution: Solution) -> Shown:
    def line(n: int) -> Formula:
        (row,) = rows_of(solution, np.array([n]))
        score = formulas.margin_name(n) + equals(row.margin)
        slack = [indexed(r"\xi", n) + equals(row.slack)] * numbers.problem.is_soft
        return joined([score, *slack, _alpha(n) + equals(row.alpha)], r", \quad")

    return _for_each(numbers, line)


@_with_solution
def recover_w(numbers: Numbers, solution: Solution) -> Shown:
    alpha = solution.multipliers
    return [
        alpha_equals(alpha, numbers.most),
        formulas.w_sum(solution.problem, alpha, solution.plane, numbers.most),
    ]


@_with_solution
def slackness(numbers: Numbers, solution: Solution) -> Shown:
    def line(n: int) -> Formula:
        (row,) = rows_of(solution, np.array([n]))
        slack = [row.slack] if numbers.problem.is_soft else []
        bracket = joined([number(1), *map(factor, [*slack, row.margin])], "-")
        product = factor(row.alpha) + r"\cdot" + bracketed(bracket)
        named = joined(
            [number(1), *[indexed(r"\xi", n)] * len(slack), formulas.margin_name(n)], "-"
        )
        sign = relation(row.alpha, *slack, row.margin)
        first = _alpha(n) + "(" + named + ")" + sign + product + "= 0"
        if not slack:
            return first
        second = "(C -" + _alpha(n) + ")" + indexed(r"\xi", n)
        return first + r", \quad" + second + sign + _room_times_slack(numbers, row) + "= 0"

    rows = np.arange(numbers.problem.N)
    if numbers.is_cut:  # show both ways for a product to be 0
        first = solution.support[: numbers.most - 1]
        rows = np.r_[first, np.setdiff1d(rows, first)]
    return _for_each(numbers, line, rows)


@_with_solution
def on_the_edge(numbers: Numbers, solution: Solution) -> Shown:
    def line(n: int) -> Formula:
        edge = formulas.margin_name(n) + "= 1"
        return _alpha(n) + equals(solution.multipliers[n]) + r"\quad\Rightarrow\quad" + edge

    return _for_each_free(numbers, solution, line)


@_with_solution
def times_y(numbers: Numbers, solution: Solution) -> Shown:
    def line(n: int) -> Formula:
        return r"\w\T" + formulas.feature_name(n) + "+ b" + equals(numbers.problem.y[n])

    return _for_each_free(numbers, solution, line)


@_with_solution
def recover_b(numbers: Numbers, solution: Solution) -> Shown:
    return _for_each_free(numbers, solution, lambda n: formulas.b_from(solution, n))


@_with_solution
def recover_b_by_kernel(numbers: Numbers, solution: Solution) -> Shown:
    if len(solution.free) == 0:
        return [formulas.b_line(solution)]
    rows = solution.support[: numbers.most + 1]
    support, source = solution.part(rows), solution.part(solution.free[:1])
    products = support.kernel.gram(support.X, source.X)[:, 0]
    weights = alike(*(-solution.multipliers[rows] * support.y))
    names = [at_points(bracketed(number(k)), m) for m, k in zip(rows, products, strict=True)]
    total = linear_sum([source.y[0], *weights], [None, *names], numbers.most + 1)
    return ["b" + relation(*weights, *products) + total + equals(solution.plane.b)]
