"""Lower bounds: choose α, squeeze the optimum from both sides, and see α fail."""

import numpy as np
from htpy import Node, div, h2, li, ul

from dualsvm.arithmetic import Array
from dualsvm.core.bounds import bound_of
from dualsvm.core.model import Model
from dualsvm.figures.board import Board
from dualsvm.figures.charts import Chart, bounds_chart
from dualsvm.figures.style import DUAL, Figure
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, formulas, row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.session.analysis import Analysis
from dualsvm.session.examples import XOR
from dualsvm.text.numbers import equals, linear_sum, show
from dualsvm.topics.bounds import alpha_moves, alpha_panel, duality, line_panel
from dualsvm.topics.bounds.alpha_panel import alpha_of, bounds_tried
from dualsvm.working import formulas as working
from dualsvm.working.hulls import witness_sentence

WITNESS_SCALES = range(41)


def working_lines(context: Context) -> Node:
    """Work out the bound of the learner's α, and say what it shows."""
    analysis, alpha = context.analysis, alpha_of(context)
    bound = bound_of(analysis.problem, alpha)
    verdict = duality.verdict(analysis, bound)
    tone = (
        "bad" if bound.imbalance != 0 else "good" if duality.is_optimal(analysis, bound) else "info"
    )
    return div(aria_live="polite")[
        formulas(working.bound_lines(analysis.problem, alpha, bound)), say(verdict, tone)
    ]


def alpha_board_and_chart(context: Context, board: Board, caption: str, moral: str) -> Node:
    chart = bounds_chart(context.analysis.optimal_value, bounds_tried(context))
    return columns(
        alpha_panel.draw(context),
        context.board(board.figure(), caption),
        context.chart(chart, moral),
        shape="steering",
    )


def _choose(context: Context) -> Node:
    board = context.new_board()
    caption = alpha_panel.draw_on_board(context, board)
    return [
        alpha_board_and_chart(context, board, caption, "No α can pass the optimum"),
        working_lines(context),
        alpha_panel.lecture_choices(context),
    ]


def _squeeze(context: Context) -> Node:
    analysis, board = context.analysis, context.new_board()
    line_panel.draw_on_board(context, board)
    caption = alpha_panel.draw_on_board(context, board, band=False)
    if not board.projection.projected:
        caption = "Drag the dots to move your line" if board.projection.flat else "Your hyperplane"
    lower, upper = bounds_tried(context), line_panel.bound_of_line(context).value
    chart = bounds_chart(
        analysis.optimal_value, lower, [*context.tinkering.upper_bounds, upper], "your tries"
    )
    lines = [
        f"From above, {line_panel.bound_line(context)}.",
        f"From below, your α gives a bound {equals(lower[-1])}.",
    ]
    outcome: Node = say(f"So the optimum lies between {show(lower[-1])} and {show(upper)}.", "info")
    if duality.meet(lower[-1], upper):
        checks = [li[f"✓ {condition}"] for condition in duality.strong_duality(analysis)]
        outcome = [
            say(
                f"They meet at {show(upper)}. No line can score less, so both are optimal.",
                "good",
            ),
            say("They had to be able to meet: all three conditions for strong duality hold here."),
            ul(".plain")[checks],
        ]
    elif analysis.witness is not None:
        outcome = say(
            "These points are not separable: every line scores ∞, and α can climb for ever.", "bad"
        )
    return [
        columns(
            [alpha_panel.draw(context), line_panel.draw(context)],
            context.board(board.figure(), caption),
            context.chart(chart, "Close in from both sides"),
            shape="steering",
        ),
        div(aria_live="polite")[formulas(lines), outcome],
    ]


def _grab(context: Context, event: Event) -> None:
    if not line_panel.grab(context, event):
        alpha_panel.pick_on_board(context, event)


def chart_in_b(analysis: Analysis, alpha: Array) -> tuple[Figure, str]:
    """Draw L against b at w = w(α), and say what its minimum is."""
    bound = bound_of(analysis.problem, alpha)
    height, slope = working.height_at_zero_b(bound), -bound.imbalance
    reach = 4 * max(1.0, abs(analysis.solution.b) if analysis.solution else 1.0)
    bs = np.array([-reach, reach])
    chart = Chart("b", "L(b, w(α), α)").curve(bs, float(height) + float(slope) * bs, DUAL)
    swing = reach * float(alpha_moves.slider_top(analysis, analysis.optimum)) / 2
    chart.hold([(0, float(height) - swing), (0, float(height) + swing)])
    line = f"L = {linear_sum([height, slope], ['', 'b'])}"
    if slope == 0:
        return chart.figure(), f"{line} for every b. Σ yₙαₙ = 0 makes it level, so b drops out."
    end = -reach if slope > 0 else reach
    chart.dot(end, float(height) + float(slope) * end, "on down to −∞", DUAL, "triangle-down")
    return (
        chart.figure(),
        f"{line}. Its slope is −Σ yₙαₙ {equals(slope)}, so b can push L down to −∞.",
    )


def _failures(context: Context) -> Node:
    halves = (
        [h2["An unbalanced α"], _unbalanced(context)],
        [h2["Inseparable points"], _unbounded(context)],
    )
    return div(".short")[columns(*halves)]


def _unbalanced(context: Context) -> Node:
    alpha, ending = alpha_of(context), row(action("Balance α", "balance"))
    if context.analysis.problem.imbalance(alpha) == 0:
        n = int(np.argmax(alpha))
        alpha = alpha_moves.with_entry(
            alpha, n, 0 if alpha[n] > 0 else 10 * alpha_panel.slider_step(context)
        )
        change = f"{working.indexed('α', n)} {equals(alpha[n])}"
        ending = say(
            f"Your own α is balanced, so its line is level. This is your α with {change}.", "small"
        )
    figure, sentence = chart_in_b(context.analysis, alpha)
    return [context.chart(figure, "L as b moves", "slope"), say(sentence), ending]


def _unbounded(context: Context) -> Node:
    analysis = context.analysis if context.analysis.witness is not None else Analysis(XOR, Model())
    witness, scale = np.asarray(analysis.witness), context.knob("witness", WITNESS_SCALES, 10)
    ends = [0, WITNESS_SCALES[-1]]
    *line, value = (bound_of(analysis.problem, witness * s).exact_value for s in (*ends, scale))
    chart = Chart("scale s of that α", "lower bound").curve(ends, line, DUAL)
    chart.dot(scale, value, f"bound {equals(value)}", DUAL)
    borrowed = "Your points have no such α to show, so these are the four of XOR, at (±1, ±1)."
    return [
        context.chart(chart.figure(), "The bound rises for ever", "witness"),
        context.slider("witness", "s", WITNESS_SCALES, scale, scale),
        say(f"{witness_sentence(analysis)} There w = 0, so nothing is taken from Σ αₙ = 2s."),
        None if analysis is context.analysis else say(borrowed, "small"),
    ]


CHOOSE = Scene(_choose, alpha_panel.HANDLERS)
SQUEEZE = Scene(_squeeze, alpha_panel.HANDLERS | line_panel.HANDLERS | {"down": _grab})
FAILURES = Scene(_failures, alpha_panel.HANDLERS)
