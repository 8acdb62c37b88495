"""The tab Other learners: the perceptron and regression, whose w is also built from the data."""

from htpy import Node

from dualsvm.live.context import Context
from dualsvm.live.markup import choices, row
from dualsvm.live.views import View
from dualsvm.session.settings import OTHER_LEARNER
from dualsvm.text.messages import msg
from dualsvm.topics.support import perceptron, regression

LEARNERS: dict[str, Node] = {
    "perceptron": msg("The perceptron"),
    "logistic": msg("Logistic regression"),
    "linear": msg("Linear regression"),
}


def _draw(context: Context) -> Node:
    chosen = context[OTHER_LEARNER]
    return [
        row(choices("set", OTHER_LEARNER.name, LEARNERS, chosen, msg("Other learners"))),
        perceptron.draw(context) if chosen == "perceptron" else regression.draw(context, chosen),
    ]


VIEW = View(
    "perceptron",
    msg("Other learners"),
    _draw,
    perceptron.HANDLERS,
    prompt=msg(r"Which points build $\w$, compared with the SVM?"),
    slides=(19,),
)
