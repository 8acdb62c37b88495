"""The pictures of steps 1, 4 and 5."""

import numpy as np
from htpy import Node, div, span

from dualsvm.arithmetic import Array, Number, like, rational
from dualsvm.core.bounds import bound_of
from dualsvm.core.kernels import Transform
from dualsvm.figures.style import DUAL, PRIMAL
from dualsvm.figures.views import draw_alpha, solved_board
from dualsvm.lessons.bounds import alpha_moves
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, formulas, labelled, row, say, slider, spoken
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import MOVED_POINT, TICKS, TRIED_DEGREE, W_SCALE
from dualsvm.text.formulas import (
    amount,
    decimal,
    indexed,
    tex,
)
from dualsvm.text.messages import msg, paragraph
from dualsvm.topics.derivation import charts
from dualsvm.widgets import alpha_panel
from dualsvm.working import programs
from dualsvm.working.formulas import alpha_equals, bound_lines, w_sum

DEGREES = TRIED_DEGREE.allowed
TICK = rational(1) / 20
MANY_INPUTS = 100
MOST_WRITTEN = 6  # entries of α


def band(context: Context) -> Node:
    symbols = msg(r"Point $n$ has $\dt$ features, which form $\z_n$.")
    return [
        context.board(solved_board(context.new_board(), "primal"), msg("Your points"), "primal"),
        say(paragraph(symbols, programs.transform_line(context.analysis.floats)), "info"),
    ]


def growth(context: Context) -> Node:
    problem, degree = context.analysis.floats, context[TRIED_DEGREE]
    counts = [Transform(each).dimension(problem.d) + 1 for each in DEGREES]
    variables = [count + problem.N * problem.is_soft for count in counts]  # with each ξₙ
    inputs = max(MANY_INPUTS, 2 * problem.d)
    words = msg(
        r"At degree %(degree)s, $(b, \w)$ has %(here)s entries on your points. On points with "
        "%(inputs)s coordinates it would have %(there)s. The dual will have one variable for each "
        "point, whatever the degree.",
        degree=degree,
        here=amount(counts[degree - 1]),
        inputs=inputs,
        there=amount(Transform(degree).dimension(inputs) + 1),
    )
    if problem.is_soft:
        slacks = msg("The primal also has a slack for each of your %(N)s points.", N=problem.N)
        words = paragraph(words, slacks)
    return [
        context.chart(
            charts.variables_by_degree(variables, degree, problem.N),
            msg("The size of each form"),
            msg("The primal grows with the degree, and the dual does not."),
        ),
        context.slider(TRIED_DEGREE, msg("Try a degree"), DEGREES, degree, degree),
        spoken(say(words, "info")),
    ]


def _moved_point(context: Context) -> int:
    heaviest = int(np.argmax(alpha_moves.opening_alpha(context.analysis)))
    return context.within(MOVED_POINT, range(context.analysis.floats.N), heaviest)


def _slider_step(context: Context) -> Number:
    return alpha_moves.slider_top(context.analysis) / TICKS[-1]


def own_alpha(context: Context) -> Node:
    board = context.new_board()
    board.mark(np.array([_moved_point(context)]), "circle-open", DUAL, 40)
    draw_alpha(board, alpha_panel.alpha_of(context))
    caption = msg(r"Your $\valpha$. Click a point to choose its multiplier")
    return [context.board(board.figure(), caption), _tilting(context)]


def along_b(context: Context) -> Node:
    analysis, bound = context.analysis, alpha_panel.bound_of_alpha(context)
    reach = 4 * max(1.0, abs(analysis.solution.b) if analysis.solution else 1.0)
    chart = charts.along_b(bound, reach, float(alpha_moves.slider_top(analysis)))
    verdict = msg(
        r"Your $\valpha$ is [[balanced]], so the line is level and $b$ makes no difference. "
        "Move %(name)s to tilt it.",
        name=indexed(r"\alpha", _moved_point(context)),
    )
    if bound.imbalance != 0:
        verdict = msg(
            r"Your $\valpha$ is not [[balanced]]. The line has a slope, so $b$ can push $\L$ "
            r"down to $-\infty$. That is still a lower bound, but it tells us nothing."
        )
    return [
        context.chart(chart, msg(r"$\L$ as $b$ moves"), verdict),
        _tilting(context),
        spoken(say(verdict, "bad" if bound.imbalance else "good")),
    ]


def _tilting(context: Context) -> Node:
    alpha, n = alpha_panel.alpha_of(context), _moved_point(context)
    bound, name, reading = (
        alpha_panel.bound_of_alpha(context),
        indexed(r"\alpha", n),
        decimal(alpha[n]),
    )
    tick = min(float(alpha[n] / _slider_step(context)), TICKS[-1])
    return [
        row(
            labelled(
                name, slider("tilt", n, tick, TICKS, name, reading), span(".reading")[reading]
            ),
            action(msg(r"Balance $\valpha$"), "use-balanced", disabled=bound.imbalance == 0),
        ),
        spoken(formulas(bound_lines(context.analysis.problem, alpha, bound)[:1])),
    ]


def _tilt(context: Context, event: Event) -> None:
    n, alpha = event.index(context.analysis.floats.N), alpha_panel.hold(context, "tilt", event)
    value = min(max(event.tick, 0), TICKS[-1]) * _slider_step(context)
    alpha_panel.set_alpha(context, alpha_moves.with_entry(context.analysis, alpha, n, value))


def _choose_point(context: Context, event: Event) -> None:
    if (n := context.nearest(event)) is not None:
        context[MOVED_POINT] = n


def _usable_alpha(context: Context) -> Array:
    """Return the learner's α if it is balanced and not 0, or else one that is."""
    analysis, alpha = context.analysis, alpha_panel.alpha_of(context)
    if analysis.problem.imbalance(alpha) != 0:
        alpha = alpha_moves.balanced(analysis, alpha)
    if alpha.any():
        return alpha
    if analysis.witness is None:
        analysis.require_solution()
    return alpha_moves.opening_alpha(analysis)


def _which_alpha(own: Array, used: Array) -> Node:
    alpha = alpha_equals(used, MOST_WRITTEN)
    if np.array_equal(own, used):
        return say(msg("Your multipliers are $%(alpha)s$.", alpha=alpha), "small")
    if own.any():
        reason = msg(r"Your own $\valpha$ is not balanced, so its bound is $-\infty$.")
    else:
        reason = msg(
            r"Your own $\valpha$ is $\zero$, so its bound is 0 and there is little to see."
        )
    instead = msg("This step uses $%(alpha)s$ instead.", alpha=alpha)
    button = action(msg("Make it mine"), "use-balanced")
    return div(".way-out")[say(paragraph(reason, instead), "bad"), button]


def _t(context: Context) -> Number:
    return context[W_SCALE] * TICK


def along_w(context: Context) -> Node:
    alpha = _usable_alpha(context)
    bound, t = bound_of(context.analysis.problem, alpha), like(alpha, _t(context))
    if bound.plane.norm2 == 0:
        verdict = msg(
            r"Here the sum is $\zero$, so the best $\w$ is $\zero$ and $t$ changes nothing."
        )
    elif t == 1:
        lower = bound_lines(context.analysis.problem, alpha, bound)[-1]
        verdict = msg(
            r"This is the bottom, where $\w$ equals the sum. The lower bound is $%(bound)s$.",
            bound=lower,
        )
    else:
        verdict = msg(
            r"Slide $t$ to the lowest point of the curve. Any part of $\w$ in another direction "
            r"would only raise $\L$."
        )
    caption = msg(r"$\L$ at $\w = t \Combination$")
    return [
        context.chart(charts.along_w(bound, t), caption, verdict),
        context.slider(W_SCALE, tex("t"), TICKS, context[W_SCALE], t),
        spoken(say(verdict, "good" if t == 1 else "info")),
        _which_alpha(alpha_panel.alpha_of(context), alpha),
    ]


def band_of_w(context: Context) -> Node:
    analysis, alpha, board = context.analysis, _usable_alpha(context), context.new_board()
    plane = alpha_moves.plane_of(analysis, alpha)
    board.boundary(plane, PRIMAL)
    draw_alpha(board, alpha)
    caption = msg(r"The band of this $\w$") if len(board.middle) else msg(r"The $\valpha$ in use")
    return [
        context.board(board.figure(), caption),
        formulas([w_sum(analysis.problem, alpha, plane, 3)]),
        say(alpha_panel.about_b(analysis, alpha) if len(board.middle) else None, "small"),
        _which_alpha(alpha_panel.alpha_of(context), alpha),
    ]


def _use_balanced(context: Context, _: Event) -> None:
    alpha_panel.set_alpha(context, _usable_alpha(context))


ALPHA_HANDLERS: dict[str, Handler] = {
    "tilt": _tilt,
    "down": _choose_point,
    "use-balanced": _use_balanced,
}

RAISE_THE_DEGREE = Task(
    msg("Slide “Try a degree” to 5 or more, and watch the number of variables."),
    lambda context: context[TRIED_DEGREE] >= 5,
)
UNBALANCE = Task(
    msg("Move the slider, so that the two classes' multipliers have different sums."),
    lambda context: alpha_panel.bound_of_alpha(context).imbalance != 0,
)
FIND_THE_BOTTOM = Task(
    msg(r"Slide $t$ to the lowest point of the curve."), lambda context: _t(context) == 1
)
