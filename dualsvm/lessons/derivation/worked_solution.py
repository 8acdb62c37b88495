"""The whole derivation and the answer for a learner's points, to print or hand in.

Nothing in it is cut short. A part that would be too long is left out, and a sentence says so.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from dualsvm.arithmetic import Indices
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError, NotSeparable
from dualsvm.files.phrases import scaling_of
from dualsvm.files.typesetting import (
    Block,
    Cell,
    Example,
    Heading,
    Table,
    columns_that_fit,
    html_document,
    latex_document,
)
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds.alpha_moves import opening_alpha
from dualsvm.lessons.by_hand.write_up import worked_by_hand
from dualsvm.lessons.derivation.algebra import lines_of
from dualsvm.lessons.derivation.asides import NONE_FREE
from dualsvm.lessons.derivation.in_numbers import Numbers
from dualsvm.lessons.derivation.steps import STEPS, Step
from dualsvm.text.formulas import component, in_full, number, tex
from dualsvm.text.messages import msg, paragraph
from dualsvm.text.standard import standard
from dualsvm.working import conditions, formulas, programs
from dualsvm.working.formulas import UNCUT
from dualsvm.working.hulls import witness_sentence

TITLE = msg("The dual SVM, worked out")
MOST_WORKED = 8  # points for which every line is also written in numbers
LONGEST_SCORE = 64  # characters
MOST_LISTED = 400  # rows of a table, or terms of a sum
MOST_COORDINATES = 2000  # in the table of points
MOST_IN_Q = 64


def as_html(analysis: Analysis) -> str:
    return html_document(TITLE, worked_solution(analysis))


def as_latex(analysis: Analysis) -> str:
    return latex_document(TITLE, worked_solution(analysis))


def worked_solution(analysis: Analysis) -> list[Block]:
    """Raises the reason if there is neither an answer nor a proof that there is none."""
    problem, witness = analysis.problem, analysis.witness
    solution = analysis.require_solution() if witness is None else None
    numbers = Numbers(analysis, opening_alpha(analysis))
    *to_the_dual, back = (list(_step(step, numbers)) for step in STEPS)
    blocks = [
        *_points(problem),
        *_scaling(analysis.points),
        *chain(*to_the_dual),
        *_by_hand(analysis),
    ]
    ending = _proof(analysis) if solution is None else [*back, *_answer(solution)]
    return [*blocks, *ending, *summary(problem.is_soft)]


def summary_page(soft: bool) -> str:
    return html_document(msg("The dual SVM on one page"), list(summary(soft)))


def summary(soft: bool) -> Iterator[Block]:
    """Sum up both problems, the KKT conditions and the way back, in symbols."""
    primal, *_, dual, back = STEPS
    yield Heading(msg("In short: the primal"))
    yield primal.posed(soft)
    yield msg(
        r"Point $n$ has the label $y_n$ and $\dt$ features, $\z_n = \Phi(\x_n)$. The margin is "
        r"$\Margin$."
    )
    yield Heading(msg("In short: the dual"))
    yield from (dual.posed(soft), dual.outcome)
    yield msg("Its minimum is the negative of the primal's.")
    yield Heading(msg("In short: the KKT conditions"))
    yield msg(r"$(b, \w)$ and $\valpha$ are both optimal exactly when all four hold.")
    yield from conditions.named_statements(soft)
    yield Heading(msg(r"In short: back to $(b, \w)$"))
    yield back.posed(soft)
    if soft:
        yield from (NONE_FREE.question, *NONE_FREE.answer)


def _is_worked_in_numbers(problem: Problem) -> bool:
    """Say whether each point's score, and a row of Q_D, fit on a line."""
    scores = (str(programs.score(problem, n)) for n in range(problem.N))
    if problem.N > MOST_WORKED or max(map(len, scores)) > LONGEST_SCORE:
        return False
    entries = programs.Q_to_show(problem, np.arange(problem.N)).ravel()
    return columns_that_fit(map(number, entries)) >= problem.N


def _scaling(points: Points) -> Iterator[Block]:
    if points.scaling:
        yield msg("The data is standardised.")
        yield from (scaling_of(points, k, 40) for k in range(points.d))


def _points(problem: Problem) -> Iterator[Block]:
    yield Heading(msg("The problem"))
    if problem.N <= MOST_LISTED and problem.X.size <= MOST_COORDINATES:
        header = [tex("n"), *(component("x", k) for k in range(problem.d)), tex("y")]
        rows: list[list[Cell]] = [
            [str(n + 1), *map(formulas.input_writer(problem), x), tex("+1" if y > 0 else "-1")]
            for n, (x, y) in enumerate(zip(problem.source, problem.y, strict=True))
        ]
        yield Table(header, rows)
    else:
        yield msg(
            "The %(count)s points are left out: this document lists up to %(most)s points and "
            "%(numbers)s coordinates. The CSV export has them all.",
            count=problem.N,
            most=MOST_LISTED,
            numbers=MOST_COORDINATES,
        )
    yield programs.transform_line(problem, UNCUT)
    if problem.is_soft:
        yield msg("The margin is soft, with $C = %(C)s$.", C=in_full(problem.given_C))
    yield programs.both_sizes(problem)
    if not _is_worked_in_numbers(problem):
        yield msg(
            "The derivation is given in symbols, since its lines would be too long in numbers."
        )


def _step(step: Step, numbers: Numbers) -> Iterator[Block]:
    problem, last = numbers.problem, None
    is_worked = _is_worked_in_numbers(problem)
    yield Heading(step.title)
    for at, line in enumerate(lines_of(step.number, problem.is_soft, not problem.kernel.explicit)):
        yield msg("%(number)s. %(name)s", number=at + 1, name=line.move)  # later lines cite it
        yield from (*line.symbols, *filter(None, [line.reason]))
        if is_worked and (example := Example(line.in_numbers(numbers))) != last:
            yield (last := example)
        if line.aside:
            yield Example([line.aside.question, *line.aside.answer])
    yield from (step.lead, step.posed(problem.is_soft), step.outcome)


def _by_hand(analysis: Analysis) -> Iterator[Block]:
    outcome = analysis.outcome()
    yield Heading(msg("Solving the dual"))
    try:
        assert isinstance(outcome, Solution | NotSeparable)
        yield from worked_by_hand(analysis.floats, outcome)
        if isinstance(outcome, Solution) and not outcome.alpha_unique:
            yield msg(
                r"Any optimal $\valpha$ is a right answer. From here on we use the one with the "
                r"least $\|\valpha\|$."
            )
    except InputError:
        yield msg(
            "This dual is too large, or its numbers too long, to be solved by hand in fractions. "
            "What follows was found by a solver, and then checked."
        )


def _answer(solution: Solution) -> Iterator[Block]:
    problem, support = solution.problem, solution.support
    yield Heading(msg("The answer"))
    yield msg("Fractions are exact, and decimals are rounded to four significant digits.")
    if others := conditions.other_optima(solution):
        yield paragraph(others, msg(r"This is the one with the least $\|\valpha\|$."))
    yield from _Q_on_the_support(solution)
    if max(len(support), problem.dimension if problem.kernel.explicit else 0) <= MOST_LISTED:
        yield formulas.w_sum(problem, solution.multipliers, solution.plane, UNCUT)
    else:
        yield from _long_w(solution)
    yield formulas.b_line(solution)
    yield from _boundary(solution)
    yield msg("The primal and the dual have the same value:")
    yield from (formulas.primal_value(solution), formulas.dual_value(solution))

    yield Heading(msg("The KKT conditions"))
    for name, statement in conditions.statements(problem.is_soft).items():
        yield msg("The answer is %(name)s:", name=name)
        yield statement
    if problem.N <= MOST_LISTED:
        yield _by_point(solution, np.arange(problem.N))
    elif len(support) <= MOST_LISTED:
        yield msg(r"These are the support vectors. Every other point has $\alpha_n = 0$.")
        yield _by_point(solution, support)
    else:
        yield msg(
            r"The table by point is left out, as it takes up to %(most)s support vectors. "
            r"The CSV export has every $\alpha_n$.",
            most=MOST_LISTED,
        )


def _Q_on_the_support(solution: Solution) -> Iterator[Block]:
    rows = solution.support
    if len(rows) > MOST_IN_Q:
        yield msg(
            r"$\QD$ is left out: there are %(count)s support vectors, and this document writes "
            "it for up to %(most)s.",
            count=len(rows),
            most=MOST_IN_Q,
        )
        return
    names = [str(n + 1) for n in rows]
    Q = programs.Q_to_show(solution.part(rows), np.arange(len(rows)))
    yield msg(r"Only the support vectors count in $\valpha\T\QD\valpha$. This is $\QD$ on them:")
    cells: list[list[Cell]] = [[n, *map(number, row)] for n, row in zip(names, Q, strict=True)]
    yield Table([tex("q_{n,m}"), *names], cells)
    yield msg(r"From the best $\valpha$:")


def _long_w(solution: Solution) -> Iterator[Block]:
    yield msg(
        r"The sum for $\w$ is left out: this document writes up to %(most)s terms or coordinates.",
        most=MOST_LISTED,
    )
    if solution.w is not None and len(solution.w) <= MOST_LISTED:
        yield formulas.w_coordinates(solution.plane)


def _boundary(solution: Solution) -> Iterator[Block]:
    problem, norm2 = solution.problem, solution.certificate.norm2
    if norm2 == 0:
        yield msg(r"Here $\w = \zero$, so there is no boundary: every point gets the same class.")
        return
    is_short = problem.dimension <= MOST_LISTED or (
        not problem.is_linear and len(solution.support) <= MOST_LISTED
    )
    yield msg("The boundary and its margin are:")
    yield formulas.equation(solution.plane, problem, UNCUT if is_short else 0)
    yield r"\frac{1}{\|\w\|}" + formulas.margin_equals(norm2)


def _by_point(solution: Solution, rows: Indices) -> Table:
    soft = solution.problem.is_soft
    margin = standard(r"\SignedScore")
    product = standard(r"\alpha_n(1 - \xi_n - \SignedScore)" if soft else r"\alpha_n(\Bracket)")
    table: list[list[Cell]] = [
        [str(n + 1), *map(number, [row.alpha, row.margin, *[row.slack] * soft, row.product])]
        for n, row in zip(rows, conditions.rows_of(solution, rows), strict=True)
    ]
    return Table([tex("n"), tex(r"\alpha_n"), margin, *[tex(r"\xi_n")] * soft, product], table)


def _proof(analysis: Analysis) -> Iterator[Block]:
    witness = np.asarray(analysis.witness)
    yield Heading(msg("The answer"))
    yield witness_sentence(analysis.problem, witness)
    yield msg(
        r"The $\valpha$ below, with 0 for every other point, has $\Balance = 0$ and "
        r"$\Combination = \zero$. Its multiples raise the lower bound for ever, so the hard "
        "margin has no solution."
    )
    rows: list[list[Cell]] = [[str(n + 1), number(witness[n])] for n in np.flatnonzero(witness)]
    yield Table([tex("n"), tex(r"\alpha_n")], rows)
