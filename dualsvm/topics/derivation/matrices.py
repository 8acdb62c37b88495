"""Step 6: Q_D cell by cell, and the dual QP as a solver takes it."""

import numpy as np
from htpy import Node, div, span, table, tbody, td, th, thead, tr

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.core.problem import Problem
from dualsvm.core.textbook import dual_qp
from dualsvm.figures.views import solved_board
from dualsvm.files.scripts import cvxopt_script
from dualsvm.lessons.analysis import Analysis
from dualsvm.live.context import Context
from dualsvm.live.markup import code, columns, formulas, say
from dualsvm.session.settings import MATRICES_FOLD, SCRIPT_FOLD
from dualsvm.text.formulas import Formula, about, equals, factor, matrix, number, tex
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import is_short
from dualsvm.topics.derivation import raw
from dualsvm.working import programs
from dualsvm.working.formulas import features, has_short_features, relation

MOST_IN_THE_TABLE = 6
TABLE_WIDTH = 32  # in digits
MOST_WRITTEN = 8  # points; with more, the matrices are given by their blocks


def draw(context: Context) -> Node:
    analysis, problem = context.analysis, context.analysis.problem
    rows = _rows_that_fit(analysis)
    caption = msg(r"Point at an entry of $\QD$")
    if len(rows) < problem.N:
        caption = msg(r"Point at an entry of $\QD$ (%(count)s of its rows)", count=len(rows))
    return [
        div(".with-product")[
            columns(
                context.board(solved_board(context.new_board(), "plain"), msg("Your points")),
                div[div(".table-caption")[caption], _table(problem, rows)],
            ),
            div(".product.small")[
                msg("Its product will appear here, and its two points light up.")
            ],
        ],
        say(msg("Your dual has %(size)s.", size=programs.dual_size(problem))),
        say(_sign(context), "info"),
    ]


def _rows_that_fit(analysis: Analysis) -> Indices:
    for count in range(MOST_IN_THE_TABLE, 2, -1):
        rows = np.sort(analysis.by_importance(count, spread=True))
        Q = programs.Q_to_show(analysis.problem, rows)
        if len(rows) * max(len(str(_brief(q, Q))) for q in Q.ravel()) <= TABLE_WIDTH:
            break
    return rows


def _brief(q: Number, Q: Array) -> Formula:
    """Write an entry to fit its cell. Its product gives more digits."""
    is_tiny = not is_short(q) and 0 < abs(q) < np.abs(Q).max() / 1000
    return tex(r"\approx 0") if is_tiny else number(q, 2 if abs(q) < 1 else 3)


def _sign(context: Context) -> Message | None:
    if (solution := context.analysis.solution) is None:
        unbounded = msg(
            "These points are not separable, so the bound can rise for ever. The dual QP has no "
            "minimum, and a solver reports a failure or a huge negative number."
        )
        return None if context.analysis.witness is None else unbounded
    value = solution.certificate.dual_value
    return msg(
        "Mind the sign. The best lower bound is %(bound)s, but a solver minimises its negative, "
        "so it reports %(reported)s.",
        bound=about(value),
        reported=about(-value),
    )


def _table(problem: Problem, rows: Indices) -> Node:
    Q = programs.Q_to_show(problem, rows)
    largest = float(np.abs(Q).max()) or 1.0

    def cell(n: int, m: int, q: Number) -> Node:
        shade = f"--strength: {abs(float(q)) / largest:.0%}"
        product = span(".product")[product_of(problem, n, m, q)]
        return td(
            ".negative" * int(q < 0) or ".positive", style=shade, tabindex=0, data_points=f"{n} {m}"
        )[_brief(q, Q), product]

    def name(n: int, scope: str) -> Node:
        mark = span(".plus")["○"] if problem.y[n] > 0 else span(".minus")["×"]
        return th(scope=scope, data_points=str(n))[str(n + 1), " ", mark]

    body = [
        tr[name(n, "row"), [cell(n, m, q) for m, q in zip(rows, values, strict=True)]]
        for n, values in zip(rows, Q, strict=True)
    ]
    return div(".q")[table[thead[tr[td, [name(m, "col") for m in rows]]], tbody[body]]]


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


def solver_inputs(problem: Problem) -> tuple[list[Formula], list[Formula]]:
    """Return the course's Q, p, A and c, and cvxopt's P, q, G, h, A and b."""
    course, cvxopt = _in_numbers(problem) if problem.N <= MOST_WRITTEN else _in_blocks(problem)
    names = ("Q", r"\p", "A", r"\mathbf{c}"), ("P", r"\q", "G", r"\mathbf{h}", "A", "b")
    return (
        [name + side for name, side in zip(names[0], course, strict=True)],
        [name + side for name, side in zip(names[1], cvxopt, strict=True)],
    )


def _in_numbers(problem: Problem) -> tuple[list[Formula], list[Formula]]:
    def side(values: Array) -> Formula:
        return relation(*values.ravel()) + matrix(values.reshape(len(values), -1))

    y = problem.y.astype(int)
    _, p, A, c, _ = dual_qp(problem.kernel.gram(problem.X, problem.X), y, problem.C)
    Q = programs.Q_to_show(problem, np.arange(problem.N))
    course = Q, p, np.vstack([y, -y, A]), np.r_[0, 0, c]
    return list(map(side, course)), [*map(side, (Q, p, -A, -c, y[None])), tex("= 0")]


def _in_blocks(problem: Problem) -> tuple[list[Formula], list[Formula]]:
    def stacked(*blocks: str, if_soft: str) -> Formula:
        return "=" + matrix([tex(block)] for block in blocks + (if_soft,) * problem.is_soft)

    shared = [tex(r"= \QD"), tex(r"= -\one")]
    course = [
        stacked(r"\y\T", r"-\y\T", "I", if_soft="-I"),
        stacked("0", "0", r"\zero", if_soft=r"-C\one"),
    ]
    bounds = [stacked("-I", if_soft="I"), stacked(r"\zero", if_soft=r"C\one")]
    return [*shared, *course], [*shared, *bounds, tex(r"= \y\T"), tex("= 0")]
