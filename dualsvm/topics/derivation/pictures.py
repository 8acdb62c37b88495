"""The pictures of steps 1, 2, 4 and 5, each with one thing to move."""

import numpy as np
from htpy import Node, div, span

from dualsvm.arithmetic import Array, Number, like, rational
from dualsvm.core.bounds import bound_of
from dualsvm.core.kernels import Transform
from dualsvm.figures.style import DUAL, PRIMAL
from dualsvm.figures.views import draw_alpha, draw_pushes, solved_board
from dualsvm.lessons.bounds import alpha_moves
from dualsvm.lessons.derivation.steps import STEPS
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, formulas, labelled, row, say, slider
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import MOVED_POINT, TICKS, TRIED_DEGREE, W_SCALE
from dualsvm.text.formulas import (
    amount,
    decimal,
    equals,
    indexed,
    tex,
)
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.topics.derivation import charts, unfolding
from dualsvm.widgets import alpha_panel, line_panel
from dualsvm.working import programs
from dualsvm.working.formulas import alpha_equals, bound_lines

DEGREES = TRIED_DEGREE.allowed
TICK = rational(1) / 20
MANY_INPUTS = 100
MOST_WRITTEN = 6  # entries of α


def spoken(*words: Node) -> Node:
    """Return text that a screen reader repeats when it changes."""
    return div(aria_live="polite")[words]


def primal(context: Context) -> Node:
    problem, degree = context.analysis.floats, context[TRIED_DEGREE]
    counts = [Transform(each).dimension(problem.d) + 1 for each in DEGREES]
    variables = [count + problem.N * problem.is_soft for count in counts]  # with each ξₙ
    inputs = max(MANY_INPUTS, 2 * problem.d)
    growth = msg(
        "A curved boundary needs a [[feature transform]], which gives each point more features. "
        r"At degree %(degree)s, $(b, \w)$ has %(here)s entries on your points. On points with "
        "%(inputs)s coordinates it would have %(there)s.",
        degree=degree,
        here=amount(counts[degree - 1]),
        inputs=inputs,
        there=amount(Transform(degree).dimension(inputs) + 1),
    )
    aim = msg(
        "Our aim is a form with one variable for each point, $N = %(count)s$, whatever the degree. "
        "That form is the dual.",
        count=amount(problem.N),
    )
    symbols = msg(r"Point $n$ has $\dt$ features, which form the vector $\z_n$.")
    size = msg("Your primal has %(size)s.", size=programs.primal_size(problem))
    return [
        columns(
            context.board(
                solved_board(context.new_board(), "primal"), msg("Your points"), "primal"
            ),
            context.chart(
                charts.variables_by_degree(variables, degree, problem.N),
                msg("The size of each form"),
                msg("The primal grows with the degree, and the dual does not."),
            ),
        ),
        say(paragraph(symbols, programs.transform_line(problem))),
        say(size),
        context.slider(TRIED_DEGREE, msg("Try a degree"), DEGREES, degree, degree),
        spoken(say(paragraph(growth, aim), "info")),
    ]


def game(context: Context) -> Node:
    problem, board = context.analysis.problem, context.new_board()
    caption = line_panel.draw_on_board(context, board)
    analysis, bound = context.analysis, line_panel.bound_of_line(context)
    worst = np.flatnonzero(bound.margins == bound.margins.min())
    n = int(worst[np.argmax(analysis.optimum[worst])])
    name, bracket = indexed(r"\alpha", n), 1 - bound.margins[n]
    is_best = analysis.is_at_optimum(bound.value)
    needed = analysis.optimum[n] if is_best and bracket == 0 else None
    if is_best:
        draw_pushes(board, analysis.require_solution())
        draw_alpha(board, analysis.optimum)
    else:
        board.points()
    chart = charts.along_one_alpha(n, bound.half_norm2, bracket, float(problem.C), needed)
    reply = _reply(n, bracket, problem.is_soft) if needed is None else _what_fixes(context, n)
    return [
        columns(
            context.board(board.figure(), caption),
            context.chart(chart, msg(r"$\L$ as %(name)s moves", name=name), reply),
        ),
        line_panel.draw(context),
        spoken(
            say(reply, "bad" if bracket > 0 else "info"),
            say(line_panel.bound_line(context)),
        ),
        say(
            msg(
                r"You may know a multiplier from regularisation, where $\lambda$ is given. Here "
                "the multipliers are the unknowns."
            ),
            "small",
        ),
    ]


def _what_fixes(context: Context, n: int) -> Message:
    return msg(
        r"The bracket of point %(n)s is 0, so every %(name)s gives the same $\L$. The other side "
        r"fixes it. Think of each $\alpha_n$ as a push on the band: your line is the lowest point "
        r"of $\L$ only if the pushes balance, as they do with $%(alpha)s$.",
        n=n + 1,
        name=indexed(r"\alpha", n),
        alpha=alpha_equals(context.analysis.optimum, MOST_WRITTEN),
    )


def _reply(n: int, bracket: Number, soft: bool) -> Message:
    name = indexed(r"\alpha", n)
    worst = msg(
        r"Point %(n)s has the largest bracket, $%(bracket)s$. The chart moves %(name)s and keeps "
        "the other multipliers at 0.",
        n=n + 1,
        bracket=tex(r"1 - %(y)s(\w\T %(z)s + b)", y=indexed("y", n), z=indexed(r"\z", n))
        + equals(bracket),
        name=name,
    )
    if bracket > 0 and soft:
        reply = msg("The bracket is positive, so %(name)s goes all the way to $C$.", name=name)
    elif bracket > 0:
        reply = msg("The bracket is positive, so %(name)s can grow for ever.", name=name)
    elif bracket == 0:
        reply = msg(r"The point is exactly on its edge, so %(name)s cannot change $\L$.", name=name)
    else:
        reply = msg(
            r"The bracket is negative, so raising %(name)s only lowers $\L$. A negative %(name)s "
            r"(dotted) could raise $\L$ for ever, although the constraint is met. That is why we "
            r"require $\alpha_n \ge 0$.",
            name=name,
        )
    return paragraph(worst, reply)


def _alpha_board(
    context: Context, alpha: Array, caption: Message, ringed: int | None = None
) -> Node:
    board = context.new_board()
    if ringed is not None:
        board.mark(np.array([ringed]), "circle-open", DUAL, 40)
    draw_alpha(board, alpha)
    return context.board(board.figure(), caption)


def _moved_point(context: Context) -> int:
    heaviest = int(np.argmax(alpha_moves.opening_alpha(context.analysis)))
    return context.within(MOVED_POINT, range(context.analysis.floats.N), heaviest)


def _slider_step(context: Context) -> Number:
    return alpha_moves.slider_top(context.analysis) / TICKS[-1]


def remove_b(context: Context) -> Node:
    analysis, alpha, n = context.analysis, alpha_panel.alpha_of(context), _moved_point(context)
    bound, step = alpha_panel.bound_of_alpha(context), _slider_step(context)
    reach = 4 * max(1.0, abs(analysis.solution.b) if analysis.solution else 1.0)
    chart = charts.along_b(bound, reach, float(step * TICKS[-1]))
    name, reading = indexed(r"\alpha", n), decimal(alpha[n])
    tick = min(float(alpha[n] / step), TICKS[-1])
    verdict = msg(
        r"Your $\valpha$ is [[balanced]], so the line is level and $b$ makes no difference. "
        "Move %(name)s to tilt it.",
        name=name,
    )
    if bound.imbalance != 0:
        verdict = msg(
            r"Your $\valpha$ is not [[balanced]]. The line has a slope, so $b$ can push $\L$ "
            r"down to $-\infty$. That is still a lower bound, but it tells us nothing."
        )
    return [
        columns(
            _alpha_board(context, alpha, msg("Click a point to choose it"), n),
            context.chart(chart, msg(r"$\L$ as $b$ moves"), verdict),
        ),
        row(
            labelled(
                name, slider("tilt", n, tick, TICKS, name, reading), span(".reading")[reading]
            ),
            action(msg(r"Balance $\valpha$"), "use-balanced", disabled=bound.imbalance == 0),
        ),
        spoken(
            formulas(bound_lines(analysis.problem, alpha, bound)[:1], display=True),
            say(verdict, "bad" if bound.imbalance else "good"),
        ),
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
        return say(msg("This uses your own multipliers, $%(alpha)s$.", alpha=alpha), "small")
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


def remove_w(context: Context) -> Node:
    problem, alpha = context.analysis.problem, _usable_alpha(context)
    bound = bound_of(problem, alpha)
    t, board = like(alpha, _t(context)), context.new_board()
    board.boundary(alpha_moves.plane_of(context.analysis, t * alpha), PRIMAL)
    draw_alpha(board, alpha)
    caption = msg(r"The band of this $\w$") if len(board.middle) else msg(r"The $\valpha$ in use")
    if bound.plane.norm2 == 0:
        verdict = msg(
            r"Here the sum is $\zero$, so the best $\w$ is $\zero$ and $t$ changes nothing."
        )
    elif t == 1:
        verdict = msg(
            r"This is the bottom, where $\w$ equals the sum. Here $\L$ is the lower bound."
        )
    else:
        verdict = msg(
            r"Here $\w$ is $t$ times the sum $\Combination$. Which $t$ makes $\L$ lowest? Any "
            r"part of $\w$ in another direction would only add to $\Objective$."
        )
    return [
        columns(
            context.board(board.figure(), caption),
            context.chart(charts.along_w(bound, t), msg(r"$\L$ at $\w = t \Combination$"), verdict),
        ),
        _which_alpha(alpha_panel.alpha_of(context), alpha),
        context.slider(W_SCALE, tex("t"), TICKS, context[W_SCALE], t),
        spoken(
            say(verdict, "good" if t == 1 else "info"),
            formulas(bound_lines(problem, alpha, bound, 3)[1:] if t == 1 else []),
        ),
        say(
            alpha_panel.about_b(context.analysis, t * alpha) if len(board.middle) else None, "small"
        ),
    ]


def _use_balanced(context: Context, _: Event) -> None:
    alpha_panel.set_alpha(context, _usable_alpha(context))


def _grab(context: Context, event: Event) -> None:
    line_panel.grab(context, event)


GAME_HANDLERS: dict[str, Handler] = {**line_panel.HANDLERS, "down": _grab}
ALPHA_HANDLERS: dict[str, Handler] = {
    "tilt": _tilt,
    "down": _choose_point,
    "use-balanced": _use_balanced,
}

RAISE_THE_DEGREE = Task(
    msg("Slide “Try a degree” to 5 or more, and watch the number of variables."),
    lambda context: context[TRIED_DEGREE] >= 5,
)
BREAK_A_CONSTRAINT = Task(
    msg("Drag a purple dot until a point is inside your line's band."),
    lambda context: len(line_panel.bound_of_line(context).broken) > 0,
    lambda context: unfolding.move_to(
        context, STEPS[1], 2
    ),  # the chart shows L, which line 2 defines
)
UNBALANCE = Task(
    msg("Move the slider, so that one class weighs more than the other."),
    lambda context: alpha_panel.bound_of_alpha(context).imbalance != 0,
)
FIND_THE_BOTTOM = Task(
    msg(r"Slide $t$ to the lowest point of the curve."), lambda context: _t(context) == 1
)
