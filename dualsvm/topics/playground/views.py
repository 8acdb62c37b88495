"""The Playground: editable boards, the line where the two values meet, and the working below."""

from collections.abc import Callable

from htpy import Node, b, div, h2, p, span

from dualsvm.checking import Verdict, check_alpha, check_hyperplane
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.figures.board import MOST_SINGLED_OUT
from dualsvm.figures.views import solved_board
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, entry, formulas, labelled, row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.session.analysis import MOST_FOR_CVXOPT, Analysis
from dualsvm.text.numbers import counted, equals, equals_vector, show
from dualsvm.topics.playground import editing, point_table
from dualsvm.topics.shell.failure import explanation
from dualsvm.working import formulas as working
from dualsvm.working.conditions import by_importance

ANSWER_FIELDS = ("α", "w", "b")
MOST_CONSTRAINTS = 6


def draw(context: Context) -> Node:
    analysis, chosen = context.analysis, context.workspace.settings.view
    views = ("primal", "dual") if chosen == "both" else (chosen,)
    boards = [
        context.board(solved_board(context.new_board(), view), _caption(analysis, view), view)
        for view in views
    ]
    below = (
        div(".below", data_keep=True)
        if context.in_gesture
        else div(".below")[_below(context, views)]
    )
    return [
        editing.toolbar(context),
        div(".tall")[columns(*boards)],
        div[_meeting(analysis)],
        below,
    ]


def _caption(analysis: Analysis, view: str) -> Node:
    outcome, facts = analysis.outcome(view), ""
    if isinstance(outcome, Solution):
        if view == "primal":
            w = (
                f"w {working.w_equals(outcome.plane, 5)}"
                if outcome.w is not None
                else "w is never formed"
            )
            facts = f"{w}, b {equals(outcome.plane.b)}"
        elif len(analysis.points) <= 8:
            facts = f"α {equals_vector(outcome.multipliers)}"
        else:
            facts = f"{counted(len(outcome.support), 'support vector')} of {len(analysis.points):,} points"
        if view == "primal" and not analysis.floats.is_linear:
            facts = f"d̃ = {show(analysis.floats.dimension)}, {facts}"
    return [b(class_=view)[view.capitalize()], f"  {facts}"]


def _meeting(analysis: Analysis) -> Node:
    primal, dual = analysis.outcome("primal"), analysis.outcome("dual")
    if isinstance(dual, DualSvmError):
        return explanation(analysis, dual, can_edit=True)
    if isinstance(primal, DualSvmError):
        return explanation(analysis, primal, can_edit=True)
    objective = "½wᵀw + C Σ ξₙ" if analysis.model.C else "½wᵀw"
    notes = ["α is not unique"] * (not dual.alpha_unique) + ["b is not unique"] * (
        not dual.b_unique
    )
    notes += ["by the special solver"] * analysis.is_large
    return p(".meeting", aria_live="polite")[
        span(".primal")[f"Primal minimum {objective} ", b[equals(primal.certificate.primal_value)]],
        span[" meets "],
        span(".dual")["dual maximum Σ αₙ − ½wᵀw ", b[equals(dual.certificate.dual_value)]],
        span(".small")[f" ({'; '.join(notes)})" if notes else ""],
    ]


def key(analysis: Analysis) -> Node:
    marks = ["□ support vector: α > 0", "◇ candidate: on the edge, with α = 0"]
    if analysis.model.C:
        marks[:1] = ["□ free support vector: 0 < α < C", "■ bounded: α = C"]
    if (
        analysis.solution
        and max(len(analysis.solution.support), len(analysis.solution.candidates))
        > MOST_SINGLED_OUT
    ):
        marks.append(f"(up to {MOST_SINGLED_OUT} of each are marked)")
    return p(".key.small")[[[span[mark], " "] for mark in marks]]


def _below(context: Context, views: tuple[str, ...]) -> Node:
    analysis = context.analysis
    solved = all(isinstance(analysis.outcome(view), Solution) for view in views)
    sides = {"primal": _primal_side, "dual": _dual_side}
    return [
        div[p(".key")[context.sheet.lesson] if context.sheet.lesson else None],
        div[key(analysis) if solved else None],
        div[columns(*(sides[view](analysis) for view in views)) if solved else None],
        div[point_table.draw(context)],
        div[context.fold("check", "Check my answer", lambda: _check(context))],
    ]


def _source(analysis: Analysis, view: str) -> Node:
    solution = analysis.require_solution(view)
    proof = "in exact fractions" if solution.certificate.exact else "to seven digits or more"
    how = f"cvxopt on the {solution.method} QP"
    if analysis.is_large:
        how = f"the special solver, as there are over {MOST_FOR_CVXOPT} points or features"
    return say(f"Found by {how}, then finished and proved {proof}.", "small")


def _primal_side(analysis: Analysis) -> Node:
    solution, problem = analysis.require_solution("primal"), analysis.floats
    rows = by_importance(analysis, MOST_CONSTRAINTS)
    lines = working.primal_qp(problem, rows)
    for at, side in enumerate(solution.margins(rows), start=1):
        lines[at] += f"   (the left side {equals(side).replace('=', 'is')})"
    margin = working.margin_equals(solution.certificate.norm2)
    answer = [
        f"w {working.w_equals(solution.plane)} and b {equals(solution.plane.b)}",
        f"{working.primal_value(solution)}, and the margin 1/‖w‖ {margin}",
    ]
    return [
        h2[f"Primal QP: {working.primal_size(problem)}"],
        None if problem.is_linear else say(working.transform_line(problem)),
        formulas(lines),
        formulas(answer),
        _source(analysis, "primal"),
    ]


def _dual_side(analysis: Analysis) -> Node:
    solution, problem = analysis.require_solution("dual"), analysis.problem
    answer = [
        working.w_sum(analysis.floats, solution.multipliers, solution.plane),
        working.b_line(solution),
        f"{working.dual_value(solution)}. The QP's minimum is its negative.",
    ]
    return [
        h2[f"Dual QP: {working.dual_size(problem)}"],
        formulas(working.dual_qp(problem)),
        formulas(answer),
        _source(analysis, "dual"),
    ]


def _check(context: Context) -> Node:
    solution, typed = context.analysis.solution, context.workspace.typed
    if solution is None:
        return say("There is no optimum to check against yet.")
    alpha, w, bias = (typed.get(name, "") for name in ANSWER_FIELDS)
    if solution.w is None:
        w = ""

    def field(name: str, example: str) -> Node:
        box = entry(
            "answer", name, typed.get(name, ""), f"Your {name}", class_="wide", placeholder=example
        )
        return labelled(f"{name} =", box)

    def verdict(check: Callable[..., Verdict], *texts: str) -> Node:
        try:
            found = check(solution, *texts) if any(texts) else Verdict(False, "")
        except DualSvmError as error:
            found = Verdict(False, str(error))
        return div(role="status")[say(found.message, "good" if found.right else "bad")]

    weights = field("w", "such as 2, -1/3") if solution.w is not None else None
    return [
        say(
            "Type your α, or your w and b. Fractions are exact; decimals count to the digits typed."
        ),
        row(field("α", "such as 1/4, 0, 1/4"), action("Check α", "refresh")),
        verdict(check_alpha, alpha),
        row(weights, field("b", "such as -3/2"), action("Check w and b", "refresh")),
        verdict(check_hyperplane, w, bias) if bias else say("Now type b." * bool(w), "small"),
    ]


def _type_answer(context: Context, event: Event) -> None:
    if event.name in ANSWER_FIELDS:
        context.workspace.typed[event.name] = event.value


SCENE = Scene(
    draw, editing.EDITING | point_table.HANDLERS | {"answer": _type_answer}, names_model=False
)
