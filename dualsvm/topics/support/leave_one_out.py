"""Leaving out one support vector at a time: the margin without it, and the leave-one-out error."""

import math
from collections.abc import Sequence
from itertools import takewhile

import htpy as h
from htpy import Node

from dualsvm.arithmetic import rational
from dualsvm.core.solution import Solution
from dualsvm.lessons import removal
from dualsvm.lessons.analysis import TIME_LIMIT
from dualsvm.lessons.removal import LeftOut
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, formulas, grid, row, say, spoken, switch
from dualsvm.live.views import Handler
from dualsvm.session.settings import SUPPORT_PAGE
from dualsvm.text.formulas import Formula, about, amount, decimal, equals_decimal, tex
from dualsvm.text.messages import Message, msg, paragraph, plural, point_names
from dualsvm.text.numbers import digits_apart
from dualsvm.topics.support import switches

JOB = "leave one out"
MOST_LISTED = 8
MOST_AT_ONCE = 12  # points; so few solves of so few points take no longer than a click
MOST_UNASKED = 50  # support vectors; with more, the work waits for the learner's word


def _job_name(context: Context) -> str:
    """The route has a board of its own, whose results are not those of the learner's points."""
    return JOB if context.state is context.workspace.document.board else f"{JOB} on the route"


def _results(context: Context, solution: Solution) -> tuple[Sequence[LeftOut], Node]:
    """Return what is known so far, and the controls for finding the rest."""
    analysis, support = context.analysis, solution.support.tolist()
    if analysis.floats.N <= MOST_AT_ONCE and analysis.floats.dimension <= 10:
        each = removal.leave_each_out(analysis.floats, support, analysis.solve)
        return analysis.keep(JOB, lambda: list(each)), None
    if JOB not in context.state.scratch and len(support) <= MOST_UNASKED:
        _start(context)
    job = context.job(_job_name(context)) if JOB in context.state.scratch else None
    found = [*context.state.scratch.get(JOB, ()), *(job.results if job else ())]
    if len(found) >= len(support):
        return found, None
    if job and job.running:
        return found, _progress(len(found), len(support))
    start = plural(
        "Solve %(count)s more time", "Solve %(count)s more times", len(support) - len(found)
    )
    failure = say(job.failure, "bad") if job else None
    return found, [failure, row(action(start, "leave-out", class_="main"))]


def _progress(done: int, count: int) -> Node:
    reading = msg("%(at)s of %(count)s", at=done, count=count)
    bar = h.progress(value=done, max=count, aria_label=str(msg("Progress")))
    return row(bar, h.span[reading], action(msg("Stop"), "stop-leaving-out"))


def _start(context: Context) -> None:
    """Start, or go on from where the work was stopped."""
    analysis, scratch = context.analysis, context.state.scratch
    job = context.job(_job_name(context)) if JOB in scratch else None
    scratch[JOB] = (*scratch.get(JOB, ()), *(job.results if job else ()))
    rest = analysis.require_solution().support[len(scratch[JOB]) :].tolist()
    steps = removal.leave_each_out_in_turns(analysis.floats, rest, TIME_LIMIT)
    workspace, board = context.workspace, context.view.board
    # An edit of the points makes the rest of the work useless.
    wanted = takewhile(lambda _: board(workspace.document).analysis is analysis, steps)
    context.start(_job_name(context), wanted)


def _stop(context: Context, _: Event) -> None:
    if job := context.job(_job_name(context)):
        job.stop()


def _share(count: int, N: int) -> Formula:
    fraction = tex(r"= \frac{%(count)s}{%(N)s}", count=amount(count), N=amount(N))
    return fraction + equals_decimal(rational(count) / N, 3)


def draw(context: Context) -> Node:
    solution = context.analysis.require_solution()
    (found, controls), N, count = (
        _results(context, solution),
        solution.problem.N,
        len(solution.support),
    )
    meaning = msg(
        "Leave one point out, solve again, and test the new SVM on that point. The share of points "
        "that fail is the [[leave-one-out error]], which estimates the error on new data."
    )
    reason = msg(
        r"Without a point whose $\alpha_n = 0$, the old solution is still optimal, and it gets "
        "that point right. So only support vectors can fail, and having few of them is good news."
    )
    line, outcome = tex(r"E_{\text{loo}}"), None
    if len(found) >= count:
        mistakes = [each.point for each in found if each.is_mistake]
        line += _share(len(mistakes), N)
        outcome = msg("No point fails.")
        if mistakes:
            outcome = msg("The test fails at %(points)s.", points=point_names(mistakes))
    line += r"\quad\le\quad \frac{\#\text{SV}}{N}" + _share(count, N)
    words = [
        say(meaning),
        say(reason),
        spoken(formulas([line], display=True), say(outcome)),
        controls,
    ]
    return columns(words, _table(context, solution, found))


def _table(context: Context, solution: Solution, found: Sequence[LeftOut]) -> Node:
    pages = range((len(solution.support) - 1) // MOST_LISTED + 1)
    page, off = context.within(SUPPORT_PAGE, pages), switches.points_off(context)
    results = {each.point: each for each in found}
    body = [
        [
            switch(point_names([n]), "switch", n not in off, n, data_points=n),
            decimal(solution.multipliers[n]),
            *(_cells(solution, results[n]) if n in results else ("…", "…")),
        ]
        for n in solution.support[page * MOST_LISTED :][:MOST_LISTED].tolist()
    ]
    header = msg("support vector"), tex(r"\alpha_n"), msg("margin without it"), msg("its test")
    where = msg("%(at)s of %(count)s", at=page + 1, count=len(pages))
    pager = context.slider(SUPPORT_PAGE, msg("Page"), pages, page, where)
    now = msg("With every point, the [[margin]] is %(value)s.", value=about(solution.margin))
    if solution.certificate.norm2 == 0:
        now = msg(r"With every point, $\w = \zero$, so there is no band and no [[margin]].")
    may_shrink = msg(
        "Under a [[soft margin]], the margin can even shrink when a point is left out."
    )
    return [
        say(paragraph(now, may_shrink if solution.problem.is_soft else None)),
        grid(header, body, msg("Each support vector, left out")),
        pager if len(pages) > 1 else None,
    ]


def _cells(solution: Solution, result: LeftOut) -> tuple[Formula | Message, Message]:
    test = msg("✗ fails") if result.is_mistake else msg("✓ passes")
    if result.norm2 is None:
        return msg("no SVM: one class is left"), test
    if result.norm2 == 0:
        return msg(r"no band: $\w = \zero$"), test
    if removal.same(solution.certificate.norm2, result.norm2):
        return msg("the same"), test
    margin = 1 / math.sqrt(result.norm2)
    return about(margin, digits_apart(margin, solution.margin)), test


HANDLERS: dict[str, Handler] = {
    "leave-out": lambda context, _: _start(context),
    "stop-leaving-out": _stop,
}
