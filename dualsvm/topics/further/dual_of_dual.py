"""The dual of the dual is the primal again."""

from htpy import Node, div

from dualsvm.figures.views import solved_board
from dualsvm.live.context import Context
from dualsvm.live.markup import formulas, grid, say
from dualsvm.live.views import View
from dualsvm.text.formulas import Formula, at_points, equals, number, tex
from dualsvm.text.messages import Message, msg
from dualsvm.text.standard import standard
from dualsvm.widgets import algebra
from dualsvm.working.conditions import rows_of

MOST_LISTED = 6


def lines(soft: bool) -> list[tuple[Message, Formula]]:
    terms = r"+ b\Balance - \sum_n s_n\alpha_n" + r"+ \sum_n \xi_n(\alpha_n - C)" * soft
    objective = r"\SoftObjective" if soft else r"\Objective"
    multipliers = msg(
        r"Give the dual QP multipliers of its own: $b$ for $\y\T\valpha = 0$, and $s_n \ge 0$ for "
        r"$\alpha_n \ge 0$. An equality's multiplier may have either sign."
    )
    if soft:
        multipliers = msg(
            r"Give the dual QP multipliers of its own: $b$ for $\y\T\valpha = 0$, $s_n \ge 0$ for "
            r"$\alpha_n \ge 0$, and $\xi_n \ge 0$ for $\alpha_n \le C$. An equality's multiplier "
            "may have either sign."
        )
    written = [
        (multipliers, rf"\L' = \DualObjective {terms}"),
        (
            msg(r"Write $\w$ for $\Combination$."),
            rf"\L' = \class{{changed}}{{\Objective}} - \sum_n \alpha_n {terms}",
        ),
        (
            msg(r"Minimise over $\valpha$, which is now free. Each slope must be 0."),
            r"\frac{\partial\L'}{\partial\alpha_n} = \SignedScore - 1 - s_n"
            + (r"+ \xi_n = 0" if soft else "= 0"),
        ),
        (
            msg(r"Since $s_n \ge 0$, this is the primal's constraint."),
            r"\SoftConstraint" if soft else r"\Constraint",
        ),
        (
            msg(
                r"Multiply each slope by its $\alpha_n$, and subtract them all from $\L'$. "
                "To maximise what is left is to minimise the primal's objective."
            ),
            rf"\L' = -\class{{changed}}{{\left( {objective} \right)}}",
        ),
    ]
    return [(reason, standard(latex)) for reason, latex in written]


def _draw(context: Context) -> Node:
    solution = context.analysis.require_solution()
    soft, rows = solution.problem.is_soft, context.analysis.by_importance(MOST_LISTED, spread=True)
    table = [
        [
            at_points(number(n + 1), n),
            *map(number, [row.alpha, max(row.margin - 1, 0), *[row.slack] * soft]),
        ]
        for n, row in zip(rows, rows_of(solution, rows), strict=True)
    ]
    header = [tex(name) for name in ("n", r"\alpha_n", "s_n", *[r"\xi_n"] * soft)]
    items = [algebra.line(reason, formulas([each], display=True)) for reason, each in lines(soft)]
    found = msg(
        "On your points the equality's multiplier is $%(b)s$, so a solver that reports its "
        "multipliers gives you $b$ for free. Each $s_n$ is the room that a point has to spare.",
        b="b" + equals(solution.plane.b),
    )
    return algebra.beside(
        [
            context.board(solved_board(context.new_board(), "dual"), msg("The optimal solution")),
            say(found),
            grid(header, table, msg("The dual's own multipliers")),
        ],
        div[
            algebra.lines(items),
            say(msg("So the dual of the dual is the [[primal problem]] again."), "good"),
        ],
    )


VIEW = View(
    "dual-of-dual",
    msg("The dual of the dual"),
    _draw,
    prompt=msg(
        "The dual is a QP too, so it has a dual of its own. Follow the lines: which problem is it?"
    ),
)
