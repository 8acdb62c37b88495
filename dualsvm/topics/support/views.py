"""Support vectors: which points matter, w built from them, and the two forms compared."""

import numpy as np
from htpy import Node, div

from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_alpha, draw_terms, term_steps
from dualsvm.live.events import Event
from dualsvm.live.markup import (
    action,
    columns,
    entry,
    formulas,
    grid,
    labelled,
    prose,
    row,
    say,
    switch,
)
from dualsvm.live.scene import Context, Scene
from dualsvm.session.analysis import Analysis
from dualsvm.text.numbers import counted, equals, equals_vector, point_names, show
from dualsvm.topics.bounds.alpha_panel import point_number
from dualsvm.topics.cost import counts as cost
from dualsvm.topics.support import removal
from dualsvm.working import formulas as working
from dualsvm.working.formulas import size_in_bytes

MOST_LISTED = 8
SOFT_GAINS = "Under a soft margin a gain can be negative: a narrower band may now save more slack."


def _sets(analysis: Analysis, solution: Solution) -> Node:
    def box(name: str, rows: list[int] | range, inner: Node = None) -> Node:
        listed = f": {point_names(rows, 12).partition(' ')[2]}" if 0 < len(rows) <= 12 else ""
        return div(".nest")[f"{counted(len(rows), name)}{listed}", inner]

    free = box(analysis.role_names[0], solution.free.tolist())
    bounded = box(analysis.role_names[1], solution.bounded.tolist()) if analysis.model.C else None
    return box(
        "point",
        range(len(analysis.points)),
        [box("candidate", solution.candidates.tolist(), free), bounded],
    )


def _matter(context: Context) -> Node:
    analysis, solution, off = (
        context.analysis,
        context.analysis.require_solution(),
        context.tinkering.off,
    )
    after = (
        analysis.keep(("without", off), lambda: removal.without(analysis, off)) if off else solution
    )
    board = context.new_board()
    board.boundary(solution.plane)
    board.roles()
    board.points(faded=np.fromiter(off, int))
    outcome = say("Click a point to switch it off.", "info")
    if isinstance(after, DualSvmError):
        outcome = say(str(after), "bad")
    elif off:
        stayed, story = removal.compare(solution, after)
        if not stayed:
            board.boundary(after.plane, PRIMAL, filled=False)
            story += " The new band is not edge on in this projection." * board.projection.projected
        outcome = say(
            f"With {counted(len(off), 'point')} off, {story}", "good" if stayed else "info"
        )
    controls = row(
        action("Keep only the support vectors", "only-support"),
        action("All on", "all-on", disabled=not off),
        labelled(
            "Switch point",
            entry("switch-typed", "", "", "Number of a point to switch", placeholder="n"),
        ),
    )
    caption = (
        "Grey: all the points. Purple: those still on" if off else "The band of all the points"
    )
    panel = [
        _sets(analysis, solution),
        controls,
        div(aria_live="polite")[outcome],
        _gains(context, solution),
    ]
    return columns(context.board(board.figure(), caption), panel, shape="step")


def _gains(context: Context, solution: Solution) -> Node:
    analysis, count = context.analysis, len(solution.support)
    pages = range((count - 1) // MOST_LISTED + 1)
    page = context.knob("gains", pages, 0)
    rows = solution.support[page * MOST_LISTED :][:MOST_LISTED].tolist()

    gains = analysis.keep(("gains", page), lambda: removal.gains(analysis, rows))
    body = [
        [
            switch(f"point {n + 1}", "switch", n not in context.tinkering.off, str(n)),
            show(solution.multipliers[n]),
            text,
        ]
        for n, text in zip(rows, gains, strict=True)
    ]
    pager = (
        context.slider("gains", "page", pages, page, f"{page + 1} of {len(pages)}")
        if len(pages) > 1
        else None
    )
    return [
        grid(["support vector", "α", "margin gained by removing it alone"], body, "Gains"),
        pager,
        say(SOFT_GAINS if analysis.model.C else "", "small"),
    ]


def _switch(context: Context, n: int | None) -> None:
    if n is not None:
        context.tinkering.off ^= {n}


def _only_support(context: Context, _: Event) -> None:
    context.tinkering.off = frozenset(
        np.flatnonzero(context.analysis.require_solution().alpha == 0).tolist()
    )


def _all_on(context: Context, _: Event) -> None:
    context.tinkering.off = frozenset()


def _building(context: Context) -> Node:
    analysis, solution = context.analysis, context.analysis.require_solution()
    alpha, board = solution.multipliers, context.new_board()
    board.boundary(solution.plane)
    board.roles()
    draw_alpha(board, alpha)
    second = say(
        "These vectors live in z, with more directions than a picture has, so they are not drawn.",
        "info",
    )
    if board.projection.flat and not board.projection.projected:
        ends = np.vstack(
            [np.zeros(2), np.cumsum(term_steps(board, alpha), axis=0)]
        )
        arrows = Board(analysis, Camera.around(ends, context.camera.size))
        draw_terms(arrows, alpha)
        second = context.chart(
            arrows.figure(), "The vectors αₙyₙxₙ, head to tail from the origin", "vectors"
        )
    at_origin = [
        n
        for n in solution.support[:50]
        if analysis.floats.is_linear and not analysis.floats.X[n].any()
    ]
    return [
        columns(context.board(board.figure(), "Only the support vectors have α > 0"), second),
        formulas([working.w_sum(analysis.floats, alpha, solution.plane, 8)]),
        say(
            f"x = 0 at {point_names(at_origin)}, so that vector has no length." * bool(at_origin),
            "small",
        ),
    ]


def _forms(context: Context) -> Node:
    analysis, solution = context.analysis, context.analysis.require_solution()
    problem = analysis.floats
    N, size, soft = problem.N, problem.dimension, problem.is_soft
    memory = [
        size_in_bytes(form(N, size, soft).memory) for form in (cost.primal_cost, cost.dual_cost)
    ]
    w = f"w {working.w_equals(solution.plane, 5)}, b {equals(solution.plane.b)}"
    alpha = (
        f"α {equals_vector(solution.multipliers)}"
        if N <= 8
        else counted(len(solution.support), "support vector")
    )
    rows: list[list[Node]] = [
        ["size", working.primal_size(problem), working.dual_size(problem)],
        ["stores", f"the constraints: {memory[0]}", prose(f"Q_D: {memory[1]}")],
        ["suits", "a small d̃", "a small N"],
        ["looks for", "a (b, w) at the right scale", "the support vectors and their α"],
        ["finds", w, alpha],
        ["value", working.primal_value(solution), working.dual_value(solution)],
    ]
    result = working.equation(solution.plane, problem) if solution.certificate.norm2 else "w = 0"
    better = cost.suits(N, size)
    choice = "either form suits" if better == "either" else f"the {better} is the smaller problem"
    return [
        grid(["compared by", "primal", "dual"], rows, "Primal and dual compared"),
        say(
            f"With N = {N:,} and d̃ = {show(size)}, {choice}. Both give {result}.",
            "info",
        ),
    ]


MATTER = Scene(
    _matter,
    {
        "down": lambda context, event: _switch(context, context.nearest(event)),
        "switch": lambda context, event: _switch(context, event.index(len(context.sheet.points))),
        "switch-typed": lambda context, event: _switch(context, point_number(context, event)),
        "only-support": _only_support,
        "all-on": _all_on,
    },
)
BUILDING = Scene(_building)
FORMS = Scene(_forms)
