"""Close in on the optimum: from above with a line, and from below with α."""

import math

from htpy import Node, div, li, ul

from dualsvm.arithmetic import Number
from dualsvm.figures.charts import bounds_chart
from dualsvm.lessons.analysis import Analysis
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import columns, heading, say
from dualsvm.live.views import View
from dualsvm.text.formulas import about, equals
from dualsvm.text.messages import msg, paragraph
from dualsvm.widgets import alpha_panel, duality, line_panel
from dualsvm.working.formulas import letter


def _draw(context: Context) -> Node:
    analysis, board = context.analysis, context.new_board()
    caption = line_panel.draw_on_board(context, board)
    alpha_panel.draw_on_board(context, board, band=False)
    lower, upper = alpha_panel.bounds_tried(context), line_panel.bounds_tried(context)
    chart = bounds_chart(msg("your tries"), analysis.optimal_value, lower, upper)
    from_below = duality.NOT_BALANCED
    if lower[-1] > -math.inf:
        from_below = msg(
            r"Your $\valpha$ gives $\sum_n \alpha_n - \half\|\Combination\|^2 %(equals)s$.",
            z=letter(analysis.problem),
            equals=equals(lower[-1]),
        )
    from_above = msg("The optimum is the least score, so any score is an [[upper bound]] on it.")
    return [
        duality.what_alpha_is(analysis),
        columns(
            [alpha_panel.draw(context), line_panel.draw(context)],
            context.board(board.figure(), caption),
            context.chart(chart, msg("Your two bounds")),
            shape="steering bounds",
        ),
        div(aria_live="polite")[
            _outcome(analysis, lower[-1], upper[-1]),
            columns(
                [heading(msg("From below")), say(from_below)],
                [
                    heading(msg("From above")),
                    say(paragraph(line_panel.bound_line(context), from_above)),
                ],
            ),
        ],
    ]


def _outcome(analysis: Analysis, lower: Number, upper: Number) -> Node:
    if reason := duality.no_optimum(analysis):
        return say(reason, "info")
    if not all(duality.is_at_optimum(analysis, bound) for bound in (lower, upper)):
        between = msg(
            "The optimum lies between your two bounds. The distance between them is the "
            "[[duality gap]], and yours is %(gap)s.",
            gap=about(upper - lower),
        )
        return say(between, "info")
    meeting = msg(
        r"The bounds meet, which proves that your line and your $\valpha$ are both optimal. This "
        "is [[strong duality]], and it holds because of three facts:"
    )
    if analysis.model.C:
        feasible = msg("It is [[feasible]]: any point can be given enough slack.")
    else:
        feasible = msg("It is [[feasible]]: a hyperplane separates your points.")
    facts = msg("The primal problem is [[convex]]."), feasible, msg("Its constraints are linear.")
    return [say(meeting, "good"), ul(".plain")[[li["✓ ", fact] for fact in facts]]]


def _grab(context: Context, event: Event) -> None:
    if not line_panel.grab(context, event):
        alpha_panel.pick_on_board(context, event)


VIEW = View(
    "squeeze",
    msg("Squeeze the optimum"),
    _draw,
    alpha_panel.HANDLERS | line_panel.HANDLERS | {"down": _grab},
    prompt=msg(
        r"Lower the upper bound with your line, and raise the lower bound with $\valpha$. Can "
        "they meet?"
    ),
    slides=(7, 8),
)
