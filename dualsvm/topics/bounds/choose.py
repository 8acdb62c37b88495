"""Choose α, and see the lower bound that it gives."""

from fractions import Fraction

from htpy import Node, span

from dualsvm.arithmetic import array_like
from dualsvm.lessons.examples import is_lecture
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, row
from dualsvm.live.views import Task, View
from dualsvm.text.formulas import vector
from dualsvm.text.messages import msg
from dualsvm.widgets import alpha_panel, duality

# For the lecture's four points: nothing, half the best, all alike, the best, twice it, unbalanced.
EXAMPLES = [
    tuple(map(Fraction, text.split()))
    for text in ("0 0 0 0", "1/4 1/4 1/2 0", "1/2 1/2 1/2 1/2", "1/2 1/2 1 0", "1 1 2 0", "1 0 0 0")
]


def _has_examples(context: Context) -> bool:
    return is_lecture(context.state.points) and context.state.model.is_plain


def _draw(context: Context) -> Node:
    board = context.new_board()
    caption = alpha_panel.draw_on_board(context, board)
    buttons = [action(vector(alpha), "example-alpha", at) for at, alpha in enumerate(EXAMPLES)]
    examples = row(span[msg(r"Examples of $\valpha$ to try:")], *buttons)
    return [
        duality.what_alpha_is(context.analysis),
        columns(
            alpha_panel.draw(context),
            context.board(board.figure(), caption),
            duality.chart_of_tries(context),
            shape="steering bounds",
        ),
        duality.working(context),
        examples if _has_examples(context) else None,
    ]


def _example(context: Context, event: Event) -> None:
    if _has_examples(context):
        chosen = EXAMPLES[event.index(len(EXAMPLES))]
        alpha_panel.set_alpha(context, array_like(context.analysis.problem.X, chosen))


def _bound_is_best(context: Context) -> bool:
    return duality.is_at_optimum(context.analysis, alpha_panel.bounds_tried(context)[-1])


VIEW = View(
    "choose",
    msg(r"Choose $\valpha$"),
    _draw,
    alpha_panel.HANDLERS | {"example-alpha": _example},
    prompt=msg("Move the sliders. How high can you push the lower bound?"),
    slides=(7, 10),
    task=Task(
        msg("Move the sliders until the lower bound is 1. “Best next step” helps if you stall."),
        _bound_is_best,
    ),
)
