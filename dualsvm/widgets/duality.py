"""What the learner's α shows about the optimum, worked out and in words."""

import math

from htpy import Node, div, li, ol, span

from dualsvm.arithmetic import Number
from dualsvm.core.tolerances import ACCEPTED
from dualsvm.errors import DualSvmError
from dualsvm.figures.charts import bounds_chart
from dualsvm.lessons.analysis import Analysis
from dualsvm.live.context import Context
from dualsvm.live.markup import say
from dualsvm.text.formulas import about, tex
from dualsvm.text.messages import Message, msg
from dualsvm.widgets.alpha_panel import alpha_of, bound_of_alpha, bounds_tried
from dualsvm.working.formulas import bound_lines, bound_value

NOT_BALANCED = msg(
    r"The two classes do not weigh the same, so $\valpha$ is not [[balanced]]. The [[Lagrangian]] "
    r"then keeps its term $-b\Balance$, and some $b$ makes that as low as you like. So the bound "
    r"is $-\infty$."
)


def what_alpha_is(analysis: Analysis) -> Node:
    """A link can open any of these views first, so each begins with this."""
    limits = r"0 \le \alpha_n \le C" if analysis.model.C else r"\alpha_n \ge 0"
    return say(
        msg(
            r"Each point has a weight $%(limits)s$, its [[Lagrange multiplier]]. Together they "
            r"make $\valpha$, which gives a [[lower bound]]: the optimum of the "
            "[[primal problem]] cannot be less.",
            limits=tex(limits),
        )
    )


def is_at_optimum(analysis: Analysis, bound: Number) -> bool:
    """Say whether an upper or a lower bound equals the optimum, as far as floats can tell."""
    optimum = analysis.optimal_value
    if optimum is None or math.isinf(bound):
        return False
    if isinstance(bound, float) or isinstance(optimum, float):
        return abs(float(bound) - float(optimum)) <= ACCEPTED * float(optimum)
    return bool(bound == optimum)


def no_optimum(analysis: Analysis) -> Message | None:
    """Say why there is no optimum to compare a bound with, if there is none."""
    outcome = analysis.outcome()
    if analysis.witness is not None:
        return msg(
            "No hyperplane separates these points, so there is no optimum, and the bound can rise "
            "for ever."
        )
    return outcome.message if isinstance(outcome, DualSvmError) else None


def verdict(context: Context) -> Node:
    analysis, bound = context.analysis, bound_of_alpha(context)
    if bound.imbalance != 0:
        return say(NOT_BALANCED, "bad")
    if reason := no_optimum(analysis):
        return say(reason, "info")
    optimum, value = analysis.require_solution().certificate.primal_value, bound_value(bound)
    if is_at_optimum(analysis, value):
        touch = msg(
            r"This is [[strong duality]]: your bound reaches the primal optimum, so no $\valpha$ "
            r"is better. You have solved the [[dual problem]], and its value is %(value)s.",
            value=about(optimum),
        )
        return say(touch, "good")
    below = msg(
        r"This is [[weak duality]]: whichever $\valpha$ you choose, its bound never passes the "
        r"primal optimum. Yours is %(gap)s under it.",
        gap=about(optimum - value),
    )
    return say(below, "info")


def working(context: Context) -> Node:
    """Work out the bound of the learner's α in three steps, and say what it shows."""
    lines = bound_lines(context.analysis.problem, alpha_of(context), bound_of_alpha(context))
    steps = msg("Weigh ○ against ×"), msg(r"Build $\w$"), msg("Work out the bound")
    items = [li[span(".small")[step], div[line]] for step, line in zip(steps, lines, strict=False)]
    return div(aria_live="polite")[ol(".bound-working")[items], verdict(context)]


def chart_of_tries(context: Context) -> Node:
    figure = bounds_chart(msg("your tries"), context.analysis.optimal_value, bounds_tried(context))
    return context.chart(figure, msg("Each bound that you have tried"))
