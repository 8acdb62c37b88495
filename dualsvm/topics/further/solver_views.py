"""Cost: stepping through the special solver, and cvxopt's raw answer beside the proved one."""

from htpy import Node, div

from dualsvm.figures.charts import bounds_chart
from dualsvm.figures.style import DUAL, INK
from dualsvm.figures.views import draw_faults
from dualsvm.live.markup import columns, grid, row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.text.numbers import counted, equals, point_names, show
from dualsvm.topics.further import solver_trace
from dualsvm.topics.shell.failure import example_button
from dualsvm.working.conditions import by_importance

MOST_LISTED = 12
FEW_POINTS = 10


def _rounds(context: Context) -> Node:
    analysis = context.analysis
    analysis.require_solution()
    analysis.require_quick_lessons()
    steps = analysis.keep("rounds", lambda: solver_trace.special_steps(analysis))
    ticks = range(1, len(steps) + 1)
    at = context.knob("round", ticks, 1)
    step, board = steps[at - 1], context.new_board()
    if step.plane.norm2 > 0:
        board.boundary(step.plane)
    board.mark(step.working_set, "circle-open", DUAL, 34)
    board.mark(step.support, "square-open", INK, 22)
    draw_faults(board, step.entering)
    board.points()
    size = counted(len(step.working_set), "point")
    story = f"Round {at} solves the dual on {size} (green rings): bound {equals(step.bound)}. "
    if len(step.entering):
        worst = point_names(sorted(step.entering))
        story += f"One pass over the data finds the worst placed, {worst} (red), to join next."
    else:
        story += f"The finishing step then proves the optimum, {show(analysis.optimal_value)}."
    chart = bounds_chart(
        analysis.optimal_value, [each.bound for each in steps[:at]], x_title="round"
    )
    more = example_button("Try it on fifty points", "Fifty points, few that matter")
    return [
        context.slider("round", "round", ticks, at, f"{at} of {len(steps)}"),
        columns(
            context.board(board.figure(), "Only the working set's part of Q_D is ever formed"),
            context.chart(chart, "The lower bound rises"),
        ),
        div(aria_live="polite")[say(story, "info")],
        say("This is the real solver, slowed down to take in only a few points a round.", "small"),
        row(more) if len(analysis.points) < FEW_POINTS else None,
    ]


def _raw(context: Context) -> Node:
    analysis, solution = context.analysis, context.analysis.solution
    raw = analysis.keep("raw", lambda: solver_trace.raw_dual(analysis))
    rows = by_importance(analysis, MOST_LISTED)
    body: list[list[Node]] = [[str(n + 1), f"{raw.alpha[n]:.8g}"] for n in rows]
    header = ["n", "cvxopt's α"]
    if solution:
        header += ["proved α", "b from cvxopt's α", "proved b"]
        for cells, n in zip(body, rows, strict=True):
            gives_b = n in solution.free
            b_cells = [f"{raw.b[n]:.10g}", show(solution.plane.b, 10)] if gives_b else ["", ""]
            cells += [show(solution.multipliers[n], 8), *b_cells]
    return [
        say(f"Your own script would print this for the dual, with the status “{raw.status}”."),
        grid(header, body, "cvxopt's answer beside the proved one"),
        say(solver_trace.explain_raw(analysis, raw), "info"),
        say(
            f"{len(rows)} of {len(analysis.points):,} points are shown, candidates first."
            * (len(rows) < len(analysis.points)),
            "small",
        ),
    ]


ROUNDS = Scene(_rounds)
RAW = Scene(_raw)
