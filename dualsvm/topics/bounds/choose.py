"""Choose α for a lower bound and, when ready, a line for an upper one. Then close the gap."""

import math
from fractions import Fraction

from htpy import Node, div, li, ol, span

from dualsvm.arithmetic import array_like
from dualsvm.core.tolerances import LEAST_GAIN
from dualsvm.lessons.bounds import hill
from dualsvm.lessons.bounds.gap import Gap, gap_of
from dualsvm.lessons.examples import is_lecture
from dualsvm.live.context import SHEET, Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, row, say, spoken
from dualsvm.live.views import Task, View
from dualsvm.session.settings import WITH_LINE
from dualsvm.text.formulas import about, equals_decimal, tex, vector
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.topics.bounds import gap_parts, two_bounds
from dualsvm.widgets import alpha_panel, line_panel
from dualsvm.widgets.failure import no_optimum
from dualsvm.working.conditions import alpha_range
from dualsvm.working.formulas import bound_lines

# For the lecture's four points: nothing, half the best, all alike, the best, twice it, unbalanced.
EXAMPLES = [
    tuple(map(Fraction, text.split()))
    for text in ("0 0 0 0", "1/4 1/4 1/2 0", "1/2 1/2 1/2 1/2", "1/2 1/2 1 0", "1 1 2 0", "1 0 0 0")
]


def _has_examples(context: Context) -> bool:
    return is_lecture(context.state.points) and context.state.model.is_plain


def _gap(context: Context) -> Gap | None:
    """Return the gap, if both bounds are finite."""
    lower = alpha_panel.bound_of_alpha(context)
    if not context[WITH_LINE] or lower.imbalance != 0:
        return None
    upper = line_panel.bound_of_line(context)
    if upper.value == math.inf:
        return None
    return gap_of(context.analysis.problem, alpha_panel.alpha_of(context), lower, upper)


def _draw(context: Context) -> Node:
    with_line, gap = context[WITH_LINE], _gap(context)
    outcome, tone = _outcome(context, gap)
    heard = paragraph(_readings(context), outcome)
    chart = context.chart(two_bounds.figure(context, gap), _caption(context), heard, SHEET)
    text = msg("Hide my line") if with_line else msg("Add a line of my own")
    line = [
        div[line_panel.draw(context) if with_line else None],
        row(action(text, "toggle", WITH_LINE.name, class_={"main": not with_line})),
    ]
    return [
        _what_alpha_is(context),
        columns(
            [alpha_panel.draw(context), line],
            chart,
            _board(context),
            shape="steering two-bounds" + " with-line" * with_line,
        ),
        spoken(
            say(outcome, tone),
            gap_parts.draw(context, gap)
            if gap
            else context.after_gesture(lambda: _working(context)),
        ),
        context.after_gesture(lambda: _facts(context), dimmed=False),
    ]


def _what_alpha_is(context: Context) -> Node:
    return say(
        msg(
            "Each point has a number $%(limits)s$, its [[Lagrange multiplier]]. Together they "
            r"make $\valpha$, which gives a [[lower bound]]: the optimum of the "
            "[[primal problem]] cannot be less.",
            limits=tex(alpha_range(bool(context.state.model.C))),
        )
    )


def _caption(context: Context) -> Message:
    n = alpha_panel.in_hand(context)
    if two_bounds.hill_of(context) is None:
        return msg(r"There is no lower bound to draw until $\valpha$ is balanced")
    if context[WITH_LINE]:
        return msg("Drag either dot")
    if n == hill.ALL:
        return msg(r"Drag the dot, which scales all of $\valpha$")
    return msg(
        "Drag the dot. As %(name)s moves, the other class follows to keep the balance",
        name=alpha_panel.name_of(n),
    )


def _board(context: Context) -> Node:
    board, alpha = context.new_board(), alpha_panel.alpha_of(context)
    if context[WITH_LINE]:
        caption = line_panel.draw_on_board(context, board)
        alpha_panel.draw_on_board(context, board, band=False)
        return context.board(board.figure(), caption)
    caption = alpha_panel.draw_on_board(context, board)
    note = alpha_panel.about_b(context.analysis, alpha) if len(board.middle) else None
    return [context.board(board.figure(), caption), say(note, "small")]


def _readings(context: Context) -> Message:
    n, optimum = alpha_panel.in_hand(context), context.analysis.optimal_value
    lower = msg(
        "At $%(name)s %(equals)s$ the lower bound is %(value)s.",
        name=alpha_panel.name_of(n),
        equals=equals_decimal(hill.position(alpha_panel.alpha_of(context), n)),
        value=about(alpha_panel.lower_bound(context)),
    )
    level = None if optimum is None else msg("The optimum is %(value)s.", value=about(optimum))
    return paragraph(lower, level, line_panel.bound_line(context) if context[WITH_LINE] else None)


def _outcome(context: Context, gap: Gap | None) -> tuple[Message, str]:
    """Say where the learner stands, and in what tone."""
    analysis, lower = context.analysis, alpha_panel.lower_bound(context)
    if lower == -math.inf:
        return alpha_panel.NOT_BALANCED, "bad"
    if reason := no_optimum(analysis):
        how = msg("It may need several multipliers to grow together, as “When it fails” shows.")
        return paragraph(reason, None if analysis.witness is None else how), "info"
    if gap is None and context[WITH_LINE]:
        return line_panel.bound_line(context), "bad"
    if gap and gap.total == 0:
        return msg(
            r"The gap is 0, so neither side can do better. That is why the [[KKT|KKT conditions]] "
            r"prove both your line and your $\valpha$ optimal."
        ), "good"
    if gap:
        return msg(
            "Your [[duality gap]] is %(gap)s. It is the sum of the parts below, and none of them "
            r"can be negative. Bring your line to the points with $\alpha_n > 0$, and raise the "
            "lower bound, until each part is 0.",
            gap=about(gap.total),
        ), "info"
    optimum = analysis.require_solution().certificate.primal_value
    if analysis.is_at_optimum(lower):
        return msg(
            r"Your bound reaches the optimum, %(value)s, so no $\valpha$ is better. You have "
            "solved the [[dual problem]].",
            value=about(optimum),
        ), "good"
    under = msg("Your bound is %(gap)s under the optimum.", gap=about(optimum - lower))
    along = two_bounds.hill_of(context)
    if along and along.curve[1].max() - lower > LEAST_GAIN * optimum:
        return paragraph(under, msg("Drag the dot up the hill to raise it.")), "info"
    onward = msg(
        "This hill has little more to give. Touch another slider, or press “Best next step”."
    )
    return paragraph(under, onward), "info"


def _working(context: Context) -> Node:
    """Work out the bound of the learner's α in three steps."""
    lines = bound_lines(
        context.analysis.problem, alpha_panel.alpha_of(context), alpha_panel.bound_of_alpha(context)
    )
    steps = msg("Compare ○ with ×"), msg(r"Build $\w$"), msg("Work out the bound")
    return ol(".bound-working")[
        [li[span(".small")[step], div[line]] for step, line in zip(steps, lines, strict=False)]
    ]


def _facts(context: Context) -> Node:
    facts = msg(
        r"Two facts hold whatever you choose. No $\valpha$ has a bound above the optimum: that is "
        r"[[weak duality]]. Some $\valpha$ reaches it: that is [[strong duality]]."
    )
    buttons = [action(vector(alpha), "example-alpha", at) for at, alpha in enumerate(EXAMPLES)]
    examples = row(span[msg(r"Examples of $\valpha$ to try:")], *buttons)
    return [
        say(facts if context.analysis.solution else None),
        examples if _has_examples(context) else None,
    ]


def _press(context: Context, event: Event) -> None:
    if event.name == SHEET:
        two_bounds.grab(context, event)
    elif not (context[WITH_LINE] and line_panel.grab(context, event)):
        alpha_panel.pick_on_board(context, event)


def _move(context: Context, event: Event) -> None:
    (two_bounds.move if event.name == SHEET else line_panel.HANDLERS["move"])(context, event)


def _example(context: Context, event: Event) -> None:
    if _has_examples(context):
        chosen = EXAMPLES[event.index(len(EXAMPLES))]
        alpha_panel.set_alpha(context, array_like(context.analysis.problem.X, chosen))


def _bound_is_best(context: Context) -> bool:
    return context.analysis.is_at_optimum(alpha_panel.lower_bound(context))


VIEW = View(
    "choose",
    msg("The two bounds"),
    _draw,
    alpha_panel.HANDLERS
    | line_panel.HANDLERS
    | {"example-alpha": _example, "down": _press, "move": _move},
    prompt=msg(
        "How high can you push the lower bound? Then add a line, and close the gap from above."
    ),
    slides=(7, 10),
    tasks=[
        Task(
            msg(
                "Move the sliders until the lower bound is 1. “Best next step” helps if you stall."
            ),
            _bound_is_best,
            {WITH_LINE: False},
        ),
        Task(
            msg("Drag the purple dot down and the green dot up, until the gap is 0."),
            lambda context: (gap := _gap(context)) is not None and gap.total == 0,
            {WITH_LINE: True},
        ),
    ],
)
