"""Step 6: Q_D cell by cell, its sign, and the dual QP as a solver takes it."""

from collections.abc import Callable, Sequence

import numpy as np
from htpy import Node, div, span, table, tbody, td, th, thead, tr

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.core.problem import Problem
from dualsvm.core.textbook import primal_qp
from dualsvm.files.scripts import cvxopt_script
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds.games import Saddle
from dualsvm.live.context import Context
from dualsvm.live.markup import code, columns, formulas, named, say
from dualsvm.session.settings import MATRICES_FOLD, SCRIPT_FOLD
from dualsvm.text.formulas import Formula, about, component, equals, factor, number, tex
from dualsvm.text.messages import msg, paragraph
from dualsvm.text.numbers import is_short
from dualsvm.topics.derivation import charts, raw
from dualsvm.working import programs
from dualsvm.working.formulas import features, has_short_features, relation
from dualsvm.working.solver_inputs import solver_inputs

MOST_IN_THE_TABLE = 6
TABLE_WIDTH = 36  # in digits


def pairs(context: Context) -> Node:
    problem, rows = context.analysis.problem, _rows_that_fit(context.analysis, TABLE_WIDTH)
    caption = msg(r"$\Entry$ for each pair of your points")
    if len(rows) < problem.N:
        caption = msg(r"$\Entry$ for each pair of %(count)s of your points", count=len(rows))
    return div(".with-product")[
        div(".table-caption")[caption],
        _dual_table(problem, rows, with_products=True),
        div(".product.small")[msg("Point at an entry to see its working.")],
    ]


def density(context: Context) -> Node:
    problem, rows = context.analysis.problem, _rows_that_fit(context.analysis, TABLE_WIDTH // 2)
    count = int(min(problem.dimension, MOST_IN_THE_TABLE - 1))
    names = [tex("b"), *(component("w", k) for k in range(count))]
    Q = primal_qp(np.zeros((1, count)), np.ones(1)).Q.astype(int)
    shown = msg(
        r"Only a part is shown: %(primal)s rows of $Q$, and %(dual)s of $\QD$.",
        primal=len(names),
        dual=len(rows),
    )
    is_cut = len(rows) < problem.N or count < problem.dimension or problem.is_soft
    Q_D = programs.Q_to_show(problem, rows)
    is_diagonal = len(rows) == problem.N and np.array_equal(Q_D, np.diag(Q_D.diagonal()))
    by_chance = msg(r"Your $\QD$ happens to be diagonal too.") if is_diagonal else None
    sizes = programs.both_sizes(problem)
    return [
        div(".side-by-side-matrices")[
            div[div(".table-caption")[msg("The primal's $Q$")], _table(Q, names)],
            div[div(".table-caption")[msg(r"The dual's $\QD$")], _dual_table(problem, rows)],
        ],
        say(paragraph(sizes, shown if is_cut else None, by_chance), "info"),
    ]


def sign(context: Context) -> Node:
    analysis = context.analysis
    if analysis.witness is not None:
        unbounded = msg(
            "These points are not separable, so the bound can rise for ever. The dual QP has no "
            "minimum, and a solver reports a failure or a huge negative number."
        )
        return [pairs(context), say(unbounded, "info")]
    value = analysis.require_solution().certificate.dual_value
    words = msg(
        "Mind the sign. The best lower bound is %(bound)s, but a solver minimises its negative, "
        "so it reports %(reported)s.",
        bound=about(value),
        reported=about(-value),
    )
    caption = msg(r"The lower bound and its negative, at $s$ times the best $\valpha$")
    analysis.require_quick_lessons()
    chart = charts.both_signs(Saddle.of(analysis))
    return [context.chart(chart, caption, words), say(words, "info")]


def _rows_that_fit(analysis: Analysis, width: int) -> Indices:
    for count in range(MOST_IN_THE_TABLE, 2, -1):
        rows = np.sort(analysis.by_importance(count, spread=True))
        Q = programs.Q_to_show(analysis.problem, rows)
        if len(rows) * max(len(str(_brief(q, Q))) for q in Q.ravel()) <= width:
            break
    return rows


def _brief(q: Number, Q: Array) -> Formula:
    """Write an entry to fit its cell. Its product gives more digits."""
    is_tiny = not is_short(q) and 0 < abs(q) < np.abs(Q).max() / 1000
    return tex(r"\approx 0") if is_tiny else number(q, 2 if abs(q) < 1 else 3)


def _dual_table(problem: Problem, rows: Indices, with_products: bool = False) -> Node:
    def name(n: int) -> Node:
        return [str(n + 1), " ", span(".plus")["○"] if problem.y[n] > 0 else span(".minus")["×"]]

    def product(i: int, j: int) -> Node:
        return span(".product")[product_of(problem, rows[i], rows[j], Q[i, j])]

    Q = programs.Q_to_show(problem, rows)
    return _table(Q, list(map(name, rows)), product if with_products else None)


def _table(
    Q: Array, names: Sequence[Node], working: Callable[[int, int], Node] | None = None
) -> Node:
    """Shade a matrix. Pointing at an entry, or giving it the focus, shows its `working`."""
    largest = float(np.abs(Q).max()) or 1.0

    def cell(i: int, j: int) -> Node:
        shade = f"--strength: {0.2 + 0.8 * abs(float(Q[i, j])) / largest if Q[i, j] else 0:.0%}"
        return td(class_={"negative": Q[i, j] < 0}, style=shade, tabindex=0 if working else None)[
            _brief(Q[i, j], Q), working and working(i, j)
        ]

    body = [
        tr[th(scope="row")[named(name)], [cell(i, j) for j in range(len(Q))]]
        for i, name in enumerate(names)
    ]
    return div(".q")[
        table[thead[tr[td, [th(scope="col")[named(name)] for name in names]]], tbody[body]]
    ]


def product_of(problem: Problem, n: int, m: int, q: Number) -> Formula:
    """Write qₙₘ = yₙyₘzₙᵀzₘ in symbols, and then in numbers."""
    first, second = int(problem.y[n]), int(problem.y[m])
    symbols = tex(r"q_{%(n)s,%(m)s} = y_{%(n)s} y_{%(m)s} \z_{%(n)s}\T\z_{%(m)s}", n=n + 1, m=m + 1)
    signs = tex(f"({first:+})({second:+})")
    if has_short_features(problem):
        inner = tex(r"%(z)s\T %(other)s", z=features(problem, n), other=features(problem, m))
        return symbols + "=" + signs + inner + equals(q)
    return symbols + relation(q) + signs + r"\cdot" + factor(first * second * q) + equals(q)


def folds(context: Context) -> Node:
    analysis = context.analysis
    return [
        context.fold(
            MATRICES_FOLD,
            msg("The matrices, as the course and as cvxopt write them"),
            lambda: _conventions(analysis.problem),
        ),
        context.fold(
            SCRIPT_FOLD,
            msg("A cvxopt script for these points, and what cvxopt finds"),
            lambda: columns(
                code(cvxopt_script(analysis.points, analysis.floats, analysis.outcome())),
                raw.draw(analysis),
            ),
        ),
    ]


def _conventions(problem: Problem) -> Node:
    course, cvxopt = solver_inputs(problem)
    return columns(
        [
            say(
                msg(
                    r"The course minimises $\half\valpha\T Q\valpha + \p\T\valpha$ subject to "
                    r"$A\valpha \ge \mathbf{c}$. It splits the equality into two inequalities."
                )
            ),
            div(".solver-inputs")[formulas(course)],
        ],
        [
            say(
                msg(
                    r"cvxopt minimises $\half\valpha\T P\valpha + \q\T\valpha$ subject to "
                    r"$G\valpha \le \mathbf{h}$ and $A\valpha = b$. This $b$ is not the SVM's."
                )
            ),
            div(".solver-inputs")[formulas(cvxopt)],
        ],
    )
