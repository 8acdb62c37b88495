"""Step 7: the chain of bounds, the KKT conditions, and what goes wrong when one is broken."""

from itertools import combinations

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Number
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_alpha, draw_faults, solved_board
from dualsvm.lessons.bounds.games import Saddle
from dualsvm.lessons.derivation.breaking import (
    DUAL_FEASIBLE,
    DUAL_INNER,
    PRIMAL_FEASIBLE,
    PRIMAL_INNER,
    WouldBeAnswer,
    breaking,
)
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import say, spoken, switch
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import AWAY, BROKEN
from dualsvm.text.formulas import about, equals_decimal, indexed, tex
from dualsvm.text.messages import Message, msg, paragraph, point_names
from dualsvm.text.numbers import digits_apart
from dualsvm.topics.derivation import charts
from dualsvm.widgets.feedback import tick_or_cross
from dualsvm.working.conditions import statements

MOST_PLOTTED = 200
NONE_BROKEN = BROKEN.default
COUNT = 4  # of conditions


def chain(context: Context) -> Node:
    analysis, away = context.analysis, context[AWAY] / 100
    analysis.require_quick_lessons()
    words = (
        msg("Slide $u$ to 0, and the two bounds meet.")
        if away
        else msg(r"At the optimum the two bounds meet, and $\L$ is caught between them.")
    )
    caption = msg(r"At $(b, \w) = (1 + u)(b^*, \w^*)$ and $\valpha = (1 - u)\valpha^*$")
    return [
        context.chart(
            charts.chain(Saddle.of(analysis), away, AWAY.allowed[-1] / 100), caption, words
        ),
        context.slider(AWAY, tex("u"), AWAY.allowed, context[AWAY], away),
        spoken(say(words, "info" if away else "good")),
    ]


def slackness(context: Context) -> Node:
    words = msg(
        r"Every point lies on the green path. So a point with room to spare has $\alpha_n = 0$."
    )
    return [_chart(context, None), say(words, "info")]


def answer(context: Context) -> Node:
    context.analysis.require_solution()
    return context.board(solved_board(context.new_board(), "dual"), msg("The optimal solution"))


def conditions(context: Context) -> Node:
    analysis, broken = context.analysis, context[BROKEN]
    solution = analysis.require_solution()
    if broken == NONE_BROKEN:
        verdict = msg("All four hold here. Press one to break it, and see why it is needed.")
        return [answer(context), _switches([True] * COUNT, broken), spoken(say(verdict, "good"))]
    analysis.require_quick_lessons()
    attempt = analysis.keep(("broken", broken), lambda: breaking(solution, broken))
    others = msg("As the marks show, more than one condition now fails.")
    verdict = paragraph(
        _consequence(attempt, broken, solution.certificate.primal_value),
        others if attempt.holds.count(False) > 1 else None,
    )
    return [
        _chart(context, attempt) if broken == PRIMAL_INNER else _board(context, attempt, broken),
        _switches(attempt.holds, broken),
        spoken(say(verdict, "bad")),
    ]


def _board(context: Context, attempt: WouldBeAnswer, broken: int) -> Node:
    board = context.new_board()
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


def _switches(holds: list[bool], broken: int) -> Node:
    switches = [
        switch([tick_or_cross(holds[at]), str(name)], "break", at == broken, at)
        for at, name in enumerate(statements(soft=False))
    ]
    return div(".row.breaking", role="group", aria_label=str(msg("Break a condition")))[switches]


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
    at = event.index(COUNT)
    context[BROKEN] = NONE_BROKEN if at == context[BROKEN] else at


HANDLERS: dict[str, Handler] = {"break": _break}
BREAK_SLACKNESS = Task(
    msg("Press “primal-inner optimal” to break that condition, and see where the points go."),
    lambda context: context[BROKEN] == PRIMAL_INNER,
)
