"""The special solver, one round at a time."""

from htpy import Node

from dualsvm.figures.charts import Chart
from dualsvm.figures.style import DUAL, INK, Figure
from dualsvm.figures.views import draw_faults
from dualsvm.lessons import solver_trace
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.solver_trace import TracedRound
from dualsvm.live.context import Context
from dualsvm.live.markup import columns, row, say, spoken
from dualsvm.live.views import View
from dualsvm.session.settings import ROUND
from dualsvm.text.formulas import about, equals_decimal
from dualsvm.text.messages import Message, msg, paragraph, point_names
from dualsvm.widgets.failure import example_button

FEW_POINTS = 10


def _steps(analysis: Analysis) -> list[TracedRound]:
    batch = max(2, len(analysis.require_solution().support) // 8)  # few, so that each can be seen
    analysis.require_quick_lessons()
    return analysis.keep("rounds", lambda: analysis.run(solver_trace.special_rounds, batch))


def _story(analysis: Analysis, step: TracedRound, at: int) -> Message:
    solved = msg(
        "Round %(at)s solves the dual on the %(count)s points with green rings, and gets the "
        "[[lower bound]] %(value)s.",
        at=at,
        count=len(step.working_set),
        value=about(step.bound),
    )
    if len(step.entering):
        then = msg(
            "Then it checks the [[KKT|KKT conditions]] at every point. They fail most at "
            "%(points)s, in red, so that is where the next round looks.",
            points=point_names(sorted(step.entering)),
        )
    else:
        then = msg(
            "This is the last round. A finishing step then proves the optimum, %(value)s.",
            value=about(analysis.require_solution().certificate.primal_value),
        )
    return paragraph(solved, then)


def _chart(analysis: Analysis, steps: list[TracedRound]) -> Figure:
    optimum, count = analysis.require_solution().certificate.primal_value, len(steps)
    chart = Chart(msg("round"), msg("value")).hold([(0.5, 0), (max(count, 4) + 0.5, 0)])
    chart.level(optimum, msg("optimum $%(equals)s$", equals=equals_decimal(optimum)), INK)
    chart.curve(range(1, count + 1), [step.bound for step in steps], DUAL)
    label = msg("lower bound $%(equals)s$", equals=equals_decimal(steps[-1].bound))
    return chart.dot(count, steps[-1].bound, label, DUAL).figure(dtick=max(1, count // 6))


def _draw(context: Context) -> Node:
    analysis, steps = context.analysis, _steps(context.analysis)
    ticks = range(1, len(steps) + 1)
    at = context.within(ROUND, ticks)
    step, board = steps[at - 1], context.new_board()
    if step.plane.norm2 > 0:
        board.boundary(step.plane)
    board.mark(step.working_set, "circle-open", DUAL, 34)
    board.mark(step.support, "square-open", INK, 22)
    draw_faults(board, step.entering)
    board.points()
    meaning = msg(
        r"The [[special solver]] solves the dual on a few points at a time, the working set, so it "
        r"needs only their part of $\QD$. Here it is slowed down, to take in few points a round."
    )
    rises = msg("Round by round, the lower bound rises towards the optimum.")
    where = msg("%(at)s of %(count)s", at=at, count=len(steps))
    more = example_button(msg("Try it on fifty points"), "fifty")
    return [
        say(meaning),
        row(
            context.slider(ROUND, msg("Round"), ticks, at, where),
            more if len(analysis.points) < FEW_POINTS else None,
        ),
        columns(
            context.board(board.figure(), msg("The working set of this round")),
            context.chart(_chart(analysis, steps[:at]), msg("The bound after each round"), rises),
            shape="bounds",
        ),
        spoken(say(_story(analysis, step, at), "info")),
    ]


VIEW = View(
    "rounds",
    msg("The special solver"),
    _draw,
    prompt=msg("Slide through the rounds. How many points does the solver ever need?"),
    slides=(15,),
)
