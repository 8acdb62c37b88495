"""What any scene shows when the points have no solution."""

from htpy import Node, div

from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.figures.views import draw_failure
from dualsvm.live.events import Event
from dualsvm.live.markup import action, row, say
from dualsvm.live.scene import Context, Handler
from dualsvm.session.analysis import Analysis
from dualsvm.session.examples import EXAMPLES
from dualsvm.topics.shell import ways_out
from dualsvm.working.hulls import witness_sentence

EXAMPLE_NAMES = list(EXAMPLES)


def _load_example(context: Context, event: Event) -> None:
    context.sheet.load_example(EXAMPLES[EXAMPLE_NAMES[event.index(len(EXAMPLES))]])


WAYS_OUT: dict[str, Handler] = {
    "soften": lambda context, _: context.sheet.edit(
        context.sheet.points, ways_out.softened(context.analysis)
    ),
    "curve": lambda context, _: context.sheet.edit(
        context.sheet.points, ways_out.curved(context.analysis)
    ),
    "example": _load_example,
}


def example_button(text: str, name: str) -> Node:
    return action(text, "example", EXAMPLE_NAMES.index(name))


def explanation(analysis: Analysis, error: DualSvmError, can_edit: bool) -> Node:
    if not analysis.has_problem and not can_edit:
        return [
            say(f"{error} Points are placed in the Playground.", "info"),
            row(example_button("Use the lecture's four points", EXAMPLE_NAMES[0])),
        ]
    if not isinstance(error, NotSeparable):
        return say(str(error), "info")
    buttons = action("Use a soft margin", "soften"), action("Use a kernel", "curve")
    return div(".way-out")[
        say(str(witness_sentence(analysis.problem, error.weights)), "bad"), row(*buttons)
    ]


def cannot_draw(context: Context, error: DualSvmError) -> Node:
    if not isinstance(error, NotSeparable):
        return explanation(context.analysis, error, can_edit=False)
    board = context.new_board()
    draw_failure(board)
    return [
        explanation(context.analysis, error, can_edit=False),
        context.board(board.figure(), "This view needs a solution, and these points have none."),
    ]
