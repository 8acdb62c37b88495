"""Support vectors: the perceptron and regression, whose w is represented by the data too."""

from dataclasses import replace

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Array
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.figures.board import Board
from dualsvm.figures.style import MUTED, PRIMAL
from dualsvm.figures.views import draw_alpha
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, formulas, grid, menu, row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.session.analysis import Analysis
from dualsvm.text.numbers import counted, equals, equals_root, equals_vector, show
from dualsvm.topics.support import other_learners
from dualsvm.working import formulas as working
from dualsvm.working.conditions import by_importance

MOST_LISTED = 8
LOSSES = list(other_learners.PULLS)
DESCENTS = ("gradient descent", "SGD")


def _board(context: Context, plane: Hyperplane, beta: Array, name: str) -> tuple[Board, str]:
    board, solution = context.new_board(), context.analysis.solution
    if solution:
        board.boundary(solution.plane, MUTED)
    if plane.norm2 > 0:
        board.line(plane, PRIMAL)
    draw_alpha(board, beta, "β", PRIMAL)
    if board.projection.projected:
        return board, f"The line of {name} is not edge on in this projection"
    return board, f"Purple: {name}{'. Grey: the SVM' * bool(solution)}"


def _weights_table(context: Context, beta: Array, name: str) -> Node:
    analysis = context.analysis
    rows = np.arange(len(beta))
    if len(beta) > MOST_LISTED:
        heaviest = np.argsort(-np.abs(beta), kind="stable")[: MOST_LISTED // 2]
        rows = np.union1d(heaviest, by_importance(analysis, MOST_LISTED // 2))
    body = [[f"{name} βₙ", *(show(beta[n], 3) for n in rows)]]
    if analysis.solution:
        body.append(["SVM αₙ", *(show(analysis.solution.multipliers[n], 3) for n in rows)])
    return grid(["point", *(str(n + 1) for n in rows)], body, "β beside α")


def _run(
    context: Context,
) -> tuple[other_learners.PerceptronRun, other_learners.PerceptronRun | None]:
    analysis, shuffles = context.analysis, context.knob("shuffles", range(10**6), 0)
    analysis.require_quick_lessons()
    problem, order = analysis.floats, other_learners.shuffled(analysis.floats.N, shuffles)
    return analysis.keep(
        ("perceptron", shuffles),
        lambda: (
            other_learners.perceptron_on_beta(problem, order),
            other_learners.perceptron_on_w(problem, order) if problem.kernel.explicit else None,
        ),
    )


def _perceptron(context: Context) -> Node:
    analysis, problem = context.analysis, context.analysis.problem
    run, on_w = _run(context)
    steps = range(len(run.corrected) + 1)
    step = context.knob("correction", steps, steps[-1])
    beta = run.beta(step, problem.N)
    plane = other_learners.hyperplane_of(problem, beta)
    board, caption = _board(context, plane, beta, "the perceptron")
    lines = ["Start from w = 0 and β = 0."]
    if step:
        n = run.corrected[step - 1]
        board.mark(np.array([n]), "circle-open", PRIMAL, 40, 3)
        sign, z = "+" if problem.y[n] > 0 else "−", working.indexed(working.letter(problem), n)
        lines = [f"Point {n + 1} was a mistake.", f"β form: add 1 to {working.indexed('β', n)}"]
        if on_w:
            result = f"w₀ {equals(plane.b)}, w {working.w_equals(plane, 4)}"
            lines.append(f"w form: (w₀, w) {sign} (1, {z}) gives {result}")
    agreement = "Under a kernel only the β form can run."
    if on_w:
        same = "the same" if on_w == run else "different, through rounding,"
        agreement = f"Run separately, the w form and the β form take {same} steps."
    margin2 = other_learners.margin2(problem, plane)
    outcome = "Some points are still mistakes."
    if margin2 is not None:
        outcome = f"No mistake is left. The perceptron's margin {equals_root(margin2)}"
        if analysis.solution and not problem.is_soft:
            outcome += f"; the SVM's {working.margin_equals(analysis.solution.certificate.norm2)}"
        outcome += "."
    elif step == steps[-1] and not run.finished:
        hard = analysis.keep(
            "hard", lambda: Analysis(analysis.points, replace(analysis.model, C=None))
        )
        hopeless = (hard if problem.is_soft else analysis).witness is not None
        why = "these points are not separable" if hopeless else "that is this page's limit"
        outcome = f"Stopped after {counted(step, 'correction')}, with mistakes left: {why}."
    panel = [
        context.slider("correction", "correction", steps, step, f"{step} of {steps[-1]}"),
        row(
            action("Start again", "rewind"),
            action("Next step", "advance", disabled=step == steps[-1]),
            action("Shuffle the order", "shuffle"),
        ),
        div(aria_live="polite")[
            formulas(lines), _weights_table(context, beta, "perceptron"), say(outcome, "info")
        ],
        say(
            f"{agreement} A constant z₀ = 1 gives the bias w₀, which stays out of ‖w‖.",
            "small",
        ),
    ]
    return columns(context.board(board.figure(), caption), panel, shape="step")


def _rewind(context: Context, _: Event) -> None:
    context.tinkering.knobs["correction"] = 0


def _advance(context: Context, _: Event) -> None:
    knobs = context.tinkering.knobs
    knobs["correction"] = knobs.get("correction", other_learners.MOST_CORRECTIONS) + 1


def _shuffle(context: Context, _: Event) -> None:
    knobs = context.tinkering.knobs
    knobs["shuffles"] = knobs.get("shuffles", 0) + 1
    knobs.pop("correction", None)


def _regression(context: Context) -> Node:
    context.analysis.require_quick_lessons()
    problem = context.analysis.floats
    loss, descent = (
        context.knob("loss", range(len(LOSSES)), 0),
        context.knob("descent", range(2), 0),
    )
    steps = range(other_learners.most_steps(problem, other_learners.MOST_STEPS) + 1)
    step = context.knob("descent-step", steps, steps[-1] // 2)
    beta, w = other_learners.descend(problem, LOSSES[loss], descent == 1, step)
    plane, name = other_learners.hyperplane_of(problem, beta), f"{LOSSES[loss]} regression"
    board, caption = _board(context, plane, beta, name)
    lines = ["Under a kernel only β is kept; w = Σ βₙyₙzₙ is never formed."]
    if w is not None and plane.w is not None:
        scale = np.abs(beta).sum() * (1 + problem.largest) ** 0.5
        own, summed = (
            equals_vector(working.cleaned(each, scale), 4) for each in (w, np.r_[plane.b, plane.w])
        )
        lines = [
            f"By its own steps: (w₀, w) {own}",
            f"Σ βₙyₙ(1, {working.letter(problem)}ₙ) {summed}",
        ]
    panel = [
        row(
            menu("knob", "loss", [f"{each} regression" for each in LOSSES], loss, "Train"),
            menu("knob", "descent", DESCENTS, descent, "by"),
        ),
        context.slider("descent-step", "steps", steps, step, step),
        div(aria_live="polite")[formulas(lines), _weights_table(context, beta, "its")],
        say(
            "Each step adds a multiple of some yₙzₙ, so from w = 0 the data always represents w. "
            f"Any point may get a weight: so far {np.count_nonzero(beta):,} of {problem.N:,} have.",
            "info",
        ),
    ]
    return columns(context.board(board.figure(), caption), panel, shape="step")


PERCEPTRON = Scene(_perceptron, {"rewind": _rewind, "advance": _advance, "shuffle": _shuffle})
REGRESSION = Scene(_regression)
