"""Sentences about α and its bound that the page's views share."""

from htpy import Node

from dualsvm.lessons.analysis import Analysis
from dualsvm.live.markup import say
from dualsvm.text.formulas import tex
from dualsvm.text.messages import msg
from dualsvm.working.conditions import alpha_range

NOT_BALANCED = msg(
    r"The two classes do not weigh the same, so $\valpha$ is not [[balanced]]. The [[Lagrangian]] "
    r"then keeps its term $-b\Balance$, and some $b$ makes that as low as you like. So the bound "
    r"is $-\infty$."
)


def what_alpha_is(analysis: Analysis) -> Node:
    """A link can open any of these views first, so each begins with this."""
    return say(
        msg(
            r"Each point has a weight $%(limits)s$, its [[Lagrange multiplier]]. Together they "
            r"make $\valpha$, which gives a [[lower bound]]: the optimum of the "
            "[[primal problem]] cannot be less.",
            limits=tex(alpha_range(bool(analysis.model.C))),
        )
    )
