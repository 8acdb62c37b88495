"""Step 7: the four KKT conditions, and what goes wrong when one is broken."""

from itertools import combinations

import numpy as np
from htpy import Node, div, li, span, ul

from dualsvm.arithmetic import Number
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_alpha, draw_boundary, draw_faults
from dualsvm.lessons.derivation.breaking import (
    DUAL_FEASIBLE,
    DUAL_INNER,
    PRIMAL_FEASIBLE,
    WouldBeAnswer,
    breaking,
)
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, say, switch
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import BROKEN
from dualsvm.text.formulas import about, equals_decimal, indexed, tex
from dualsvm.text.messages import Message, msg, paragraph, point_names
from dualsvm.text.numbers import digits_apart
from dualsvm.topics.derivation import charts
from dualsvm.topics.derivation.pictures import spoken
from dualsvm.working.conditions import statements

MOST_PLOTTED = 200
NONE_BROKEN = BROKEN.default
ORIGINS = (1,), (2,), (4, 5), (2,)  # the steps that each condition comes from


def draw(context: Context) -> Node:
    analysis, broken, attempt = context.analysis, context[BROKEN], None
    solution = analysis.require_solution()
    if broken != NONE_BROKEN:
        analysis.require_quick_lessons()
        attempt = analysis.keep(("broken", broken), lambda: breaking(solution, broken))
    verdict = say(
        msg(
            "These are the [[KKT]] (Karush–Kuhn–Tucker) conditions. All four hold, which proves "
            "this answer optimal. The last is [[complementary slackness]]: it keeps every point on "
            "the chart's green path. Break one to see why it is needed."
        ),
        "good",
    )
    if attempt:
        others = msg("As the marks show, more than one condition now fails.")
        consequence = _consequence(attempt, broken, solution.certificate.primal_value)
        verdict = say(
            paragraph(consequence, others if attempt.holds.count(False) > 1 else None), "bad"
        )
    return [
        columns(_board(context, attempt, broken), _chart(context, attempt)),
        _conditions(context, attempt.holds if attempt else [True] * len(ORIGINS), broken),
        spoken(verdict),
    ]


def _board(context: Context, attempt: WouldBeAnswer | None, broken: int) -> Node:
    board, solution = context.new_board(), context.analysis.require_solution()
    if attempt is None:
        draw_boundary(board, solution)
        board.roles()
        draw_alpha(board, solution.multipliers)
        return context.board(board.figure(), msg("The optimal solution"))
    board.boundary(attempt.plane, PRIMAL)
    draw_faults(board, attempt.culprits[broken])
    draw_alpha(board, attempt.alpha)
    return context.board(board.figure(), msg("Not the optimal solution"))


def _chart(context: Context, attempt: WouldBeAnswer | None) -> Node:
    analysis, solution = context.analysis, context.analysis.require_solution()
    problem = analysis.floats
    rows = np.arange(problem.N)
    if problem.N > MOST_PLOTTED:  # some of each kind, so that every part of the path has its points
        kinds = solution.free, solution.bounded, rows
        rows = np.unique(np.concatenate([k[:: 1 + 3 * len(k) // MOST_PLOTTED] for k in kinds]))
    margins, alpha = analysis.keep("plotted", lambda: solution.margins(rows)), solution.multipliers
    astray = np.zeros(len(rows), dtype=bool)
    if attempt:
        margins, alpha = attempt.margins[rows], attempt.alpha
        astray = np.isin(rows, np.concatenate(attempt.culprits))
    figure = charts.slackness(rows, margins, alpha[rows], problem.y[rows], problem.C, astray)
    caption = msg("Complementary slackness")
    if len(rows) < problem.N:
        caption = msg("Complementary slackness at %(count)s points", count=len(rows))
    point = msg(
        "Complementary slackness keeps each point on one path. Of the %(count)s points drawn, "
        "%(astray)s are ringed because they break a condition.",
        count=len(rows),
        astray=int(astray.sum()),
    )
    return context.chart(figure, caption, point)


def _conditions(context: Context, holds: list[bool], broken: int) -> Node:
    items = []
    for at, (name, statement) in enumerate(statements(context.analysis.floats, tex(r"\z")).items()):
        mark, word = ("✓", msg("holds")) if holds[at] else ("✗", msg("fails"))
        steps = [action(msg("step %(number)s", number=n), "tab", n) for n in ORIGINS[at]]
        items.append(
            li(class_={"fails": not holds[at]})[
                span(".mark", role="img", aria_label=str(word))[mark],
                span(".name")[name],
                div(".statement")[statement],
                span(".origin")[steps],
                switch(msg("Break it"), "break", at == broken, at),
            ]
        )
    return ul(".kkt-conditions")[items]


def _consequence(attempt: WouldBeAnswer, broken: int, optimum: Number) -> Message:
    culprits = point_names(attempt.culprits[broken].tolist())
    compared = {"objective": attempt.objective, "bound": attempt.bound, "optimum": optimum}
    digits = max(digits_apart(*pair) for pair in combinations(compared.values(), 2))
    values = {name: about(value, digits) for name, value in compared.items()}
    if broken == PRIMAL_FEASIBLE:
        return msg(
            "Here some constraints were ignored, and they fail at %(points)s. The objective is "
            "%(objective)s, against the true optimum of %(optimum)s, but it is not an answer to "
            "our problem.",
            points=culprits,
            **values,
        )
    if broken == DUAL_FEASIBLE:
        n = int(np.argmin(attempt.alpha))
        negative = msg(
            "Here $%(alpha)s$. A negative price rewards a point for breaking its constraint.",
            alpha=indexed(r"\alpha", n) + equals_decimal(attempt.alpha[n]),
        )
        too_high = msg(
            "The formula for the lower bound now gives %(bound)s. That is above the optimum, "
            "%(optimum)s, so it is no lower bound at all.",
            **values,
        )
        unsure = msg("So the dual's formula is no longer sure to give a lower bound.")
        return paragraph(negative, too_high if attempt.bound > optimum else unsure)
    gap = msg(
        r"The objective is %(objective)s, but $\valpha$ gives only the lower bound %(bound)s. "
        "With this [[duality gap]], nothing is proved.",
        **values,
    )
    if broken == DUAL_INNER:
        return paragraph(msg(r"Here $(b, \w)$ does not minimise $\L$ for this $\valpha$."), gap)
    off = msg(
        r"Here $b$, $\w$ and $\valpha$ were all scaled, which moves %(points)s off the green path.",
        points=culprits,
    )
    return paragraph(off, gap)


def _break(context: Context, event: Event) -> None:
    at = event.index(len(ORIGINS))
    context[BROKEN] = NONE_BROKEN if at == context[BROKEN] else at


HANDLERS: dict[str, Handler] = {"break": _break}
BREAK_SLACKNESS = Task(
    msg("Press “Break it” beside the last condition, and see where the points go."),
    lambda context: context[BROKEN] == len(ORIGINS) - 1,
)
