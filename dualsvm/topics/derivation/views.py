"""The seven steps of the derivation, each with the learner's numbers and one thing to move."""

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Array, like, rational
from dualsvm.core.bounds import bound_of
from dualsvm.core.kernels import Transform
from dualsvm.core.model import HIGHEST_DEGREE
from dualsvm.figures.charts import Chart, matrix_chart, saddle_chart, slackness_chart
from dualsvm.figures.style import DUAL, FAULT, INK, MUTED, PRIMAL
from dualsvm.figures.views import draw_alpha, solved_board
from dualsvm.live.events import Event
from dualsvm.live.markup import columns, formulas, grid, heading, menu, say
from dualsvm.live.scene import Context, Scene
from dualsvm.text.numbers import counted, equals, factor, linear_sum, show
from dualsvm.topics.bounds import alpha_moves, alpha_panel, duality, line_panel
from dualsvm.topics.bounds.views import chart_in_b
from dualsvm.topics.derivation.matrices import qp_inputs
from dualsvm.working import formulas as working
from dualsvm.working.conditions import by_importance
from dualsvm.working.formulas import indexed

DEGREES = range(1, HIGHEST_DEGREE + 1)
TICKS = range(41)
MOST_LISTED = 6
MOST_IN_Q = 30
MANY_INPUTS = 100


def _step(picture: Node, *words: Node) -> Node:
    return columns(picture, div(aria_live="polite")[words], shape="step")


def _alpha(context: Context) -> Array:
    """Return the learner's α from Lower bounds, made fit for the formulas: balanced and not 0."""
    alpha = alpha_moves.balanced(context.analysis.problem, alpha_panel.alpha_of(context))
    if not alpha.any() and context.analysis.witness is None:
        context.analysis.require_solution()
    return alpha if alpha.any() else alpha_moves.opening_alpha(context.analysis)


def primal(context: Context) -> Node:
    analysis, problem = context.analysis, context.analysis.floats
    degree = context.knob("degree", DEGREES, 1)
    here, wide = (
        Transform(degree).dimension(d) + 1 for d in (problem.d, max(MANY_INPUTS, problem.d))
    )
    return _step(
        context.board(
            solved_board(context.new_board(), "primal"),
            "Width, traded against slack" if problem.is_soft else "The aim: the widest empty band",
            "primal",
        ),
        heading(f"Your primal: {working.primal_size(problem)}"),
        formulas(working.primal_qp(problem, by_importance(analysis, MOST_LISTED))),
        heading("A richer boundary needs more features"),
        context.slider("degree", "degree Q", DEGREES, degree, degree),
        say(
            f"At degree {degree}, (b, w) alone is {counted(here, 'variable')} on your points, "
            f"and {counted(wide, 'variable')} on points with {max(MANY_INPUTS, problem.d)} inputs. "
            f"The dual will keep N = {problem.N:,}, whatever the degree."
        ),
    )


def game(context: Context) -> Node:
    problem, board = context.analysis.problem, context.new_board()
    line_panel.draw_on_board(context, board)
    board.points()
    bound = line_panel.bound_of_line(context)
    n = int(np.argmin(bound.margins))
    name, margin = indexed("α", n), bound.margins[n]
    top = min(float(problem.cap), 4 * float(bound.half_norm2) + 1)
    chart = Chart(name, "L")
    for ends, colour, dash in [((-top / 2, 0), MUTED, "dot"), ((0, top), DUAL, "solid")]:
        chart.curve(
            ends,
            duality.lagrangian_term(float(bound.half_norm2), float(margin), np.array(ends)),
            colour,
            dash,
        )
    chart.hold([(0, 0), (0, 2 * float(bound.half_norm2))])
    if margin < 1:
        end = duality.lagrangian_term(float(bound.half_norm2), float(margin), top)
        reply = f"pushes {name} to C" if problem.is_soft else f"lets {name} grow for ever"
        chart.dot(top, end, "stops at C" if problem.is_soft else "on up to ∞", FAULT, "triangle-up")
        story = f"Point {n + 1} falls short, so L rises with {name}. The other player {reply}."
    else:
        chart.dot(0, bound.half_norm2, "the best α can do", DUAL, above=True)
        story = (
            f"Even the closest point, {n + 1}, is clear, so raising {name} cannot raise L. "
            "A negative α (dotted) would punish a point for having room: that is why α ≥ 0."
        )
    lagrangian = f"L = {show(bound.half_norm2)} + {name}(1 − {factor(margin)}) + …"
    return [
        columns(
            context.board(board.figure(), "Your move: choose (b, w)"),
            context.chart(chart.figure(), f"The reply of {name}, for the worst placed point"),
        ),
        line_panel.draw(context),
        div(aria_live="polite")[
            formulas([lagrangian, f"With {line_panel.bound_line(context)}."]), say(story)
        ],
    ]


def saddle(context: Context) -> Node:
    w_tick, alpha_tick = context.knob("w", TICKS, 32), context.knob("alpha", TICKS, 10)
    w, alpha = rational(w_tick) / 20, rational(alpha_tick) / 20
    ws = alphas = np.linspace(0, 2, 21)
    figure = saddle_chart(ws, alphas, duality.warm_up(ws, alphas[:, None]), float(w), float(alpha))
    score, bound = duality.warm_up_score(w), duality.warm_up_bound(alpha)
    lines = [
        f"You fix w = {show(w)}, and α₁ climbs the purple line: max L {equals(score)}",
        f"You fix α₁ = {show(alpha)}, and w descends the green line: min L {equals(bound)}",
    ]
    outcome = say(f"{show(score)} ≥ {show(bound)}: whoever moves second has the advantage.", "info")
    if score == bound:
        outcome = say("At the saddle both are 1/2: min-max equals max-min.", "good")
    yours: Node = None
    if context.analysis.solution and context.analysis.allows_quick_lessons:
        value = working.bound_value(bound_of(context.analysis.problem, _alpha(context)))
        optimum = context.analysis.solution.certificate.primal_value
        yours = say(
            f"On your points too: min-max {equals(optimum)}, and your α's min {equals(value)}."
        )
    return _step(
        context.chart(figure, "L from above: blue is high, orange is low"),
        heading("A warm-up: minimise ½w² with 1 ≤ w ≤ 3"),
        say("L = ½w² + α₁(1 − w) + α₂(w − 3). Here w stays under 3, so α₂ is best left at 0."),
        context.slider("w", "w", TICKS, w_tick, w),
        context.slider("alpha", "α₁", TICKS, alpha_tick, alpha),
        formulas(lines),
        outcome,
        yours,
    )


def remove_b(context: Context) -> Node:
    analysis, alpha = context.analysis, _alpha(context)
    n = int(np.argmax(alpha))
    ticks = alpha_moves.scalings(analysis.problem, alpha[n])
    tick = context.knob("entry", ticks, alpha_moves.WHOLE // 2)
    moved = alpha_moves.with_entry(alpha, n, alpha[n] * (like(alpha, tick) / alpha_moves.WHOLE))
    figure, sentence = chart_in_b(analysis, moved)
    bound = bound_of(analysis.problem, moved)
    return _step(
        context.chart(figure, "L is a straight line in b"),
        heading("Level the line"),
        context.slider("entry", indexed("α", n), ticks, tick, moved[n]),
        formulas(
            [
                f"Σ yₙαₙ = {working.balance(analysis.problem)}",
                working.bound_lines(analysis.problem, moved, bound)[0],
            ]
        ),
        say(sentence, "good" if bound.imbalance == 0 else "bad"),
    )


def remove_w(context: Context) -> Node:
    problem, alpha = context.analysis.problem, _alpha(context)
    bound, tick = bound_of(problem, alpha), context.knob("t", TICKS, 8)
    t, ts = like(alpha, tick) / 20, np.linspace(0, 2, 41)
    value, least = duality.along_w(bound, t), working.bound_value(bound)
    chart = Chart("t, where w = t·Σ αₙyₙzₙ", "L").curve(ts, duality.along_w(bound, ts), DUAL)
    chart.dot(1, least, f"lowest: {show(least)}", INK, "star").dot(
        t, value, f"L {equals(value)}", PRIMAL, above=True
    )
    parabola = linear_sum([bound.plane.norm2 / 2, -bound.plane.norm2, bound.total], ["t²", "t", ""])
    outcome = say("L can still go lower. Any other direction of w only adds to ½wᵀw.", "info")
    if value == least or t == 1:
        outcome = say("This is the bottom, where ∂L/∂w = 0. L here is the bound.", "good")
    return _step(
        context.chart(chart.figure(), "L is a bowl in w"),
        heading("Find the bottom of the bowl"),
        context.slider("t", "t", TICKS, tick, t),
        formulas([f"L = {parabola} {equals(value)}"]),
        outcome,
        formulas(working.bound_lines(problem, alpha, bound)[1:]),
    )


def dual_qp(context: Context) -> Node:
    analysis, problem = context.analysis, context.analysis.problem
    analysis.require_quick_lessons()
    rows = by_importance(analysis, MOST_IN_Q, spread=True)
    caption = (
        "Q_D"
        if len(rows) == problem.N
        else f"Q_D on {len(rows)} of {problem.N:,} points, candidates first"
    )
    alpha = analysis.optimum if analysis.witness is None else analysis.witness
    ticks = alpha_moves.scalings(problem, alpha.max())
    tick = context.knob("scale-qp", ticks, alpha_moves.WHOLE)
    scale = like(alpha, tick) / alpha_moves.WHOLE
    value = working.bound_value(bound_of(problem, alpha * scale))
    which = "the best α" if analysis.witness is None else "the witness"
    Q = analysis.keep("Q", lambda: matrix_chart(problem.Q(rows), rows))
    return [
        _step(
            context.chart(Q, caption),
            heading(f"Your dual: {working.dual_size(problem)}"),
            formulas(working.dual_qp(problem)),
            context.slider("scale-qp", f"α = {which} ×", ticks, tick, scale),
            say(
                f"The bound {equals(value)}, and the QP's objective {equals(-value)}. "
                "A solver minimises, so it prints the negative of the bound.",
                "info",
            ),
        ),
        context.fold(
            "matrices",
            "The matrices, as the course and as cvxopt write them",
            lambda: _matrices(context),
        ),
    ]


def _matrices(context: Context) -> Node:
    sides = []
    for title, matrices in qp_inputs(context.analysis.problem).items():
        tables = [
            div[
                heading(name),
                say(value)
                if isinstance(value, str)
                else grid([], [_shown(r) for r in value], name),
            ]
            for name, value in matrices.items()
        ]
        sides.append([say(title, "info"), div(".row.matrices")[tables]])
    return columns(*sides)


def _shown(values: Array) -> list[Node]:
    return [show(value) for value in values]


def kkt(context: Context) -> Node:
    analysis, solution = context.analysis, context.analysis.require_solution()
    free, rows = solution.free[:MOST_IN_Q], by_importance(analysis, 200)
    figure = slackness_chart(
        solution.margins(rows) - 1, solution.multipliers[rows], analysis.floats.y[rows], rows
    )
    board = context.new_board()
    board.boundary(solution.plane)
    board.roles()
    chooser, line = None, working.b_line(solution)
    if len(free):
        at = context.knob("sv", range(len(free)), 0)
        kind = analysis.role_names[0]
        chooser = menu(
            "knob", "sv", [f"point {n + 1}" for n in free], at, f"Take b from the {kind}"
        )
        line = working.b_from(solution, free[at])
        board.mark(free[at : at + 1], "circle-open", PRIMAL, 44, 3)
    draw_alpha(board, solution.multipliers)
    rule = (
        "α = C short of the edge, 0 beyond it"
        if analysis.model.C
        else "Every point lies on an axis"
    )
    return [
        columns(
            context.board(
                board.figure(), "Each gives the same b" if len(free) else "Here no point gives b"
            ),
            context.chart(figure, f"Complementary slackness. {rule}"),
        ),
        chooser,
        div(aria_live="polite")[
            formulas([working.w_sum(analysis.floats, solution.multipliers, solution.plane), line])
        ],
    ]


def _grab(context: Context, event: Event) -> None:
    line_panel.grab(context, event)


STEPS = [
    Scene(primal),
    Scene(game, line_panel.HANDLERS | {"down": _grab}),
    *map(Scene, (saddle, remove_b, remove_w, dual_qp, kkt)),
]
