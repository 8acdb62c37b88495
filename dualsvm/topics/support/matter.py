"""Which points matter: switch some off, and see whether the band moves."""

import numpy as np
from htpy import Node, div

from dualsvm.arithmetic import Indices
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_boundary
from dualsvm.lessons import removal
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.removal import Change
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, entry, labelled, row, say, spoken
from dualsvm.live.views import Task, View
from dualsvm.session.settings import LEAVE_OUT_FOLD
from dualsvm.text.formulas import about
from dualsvm.text.messages import Message, msg, paragraph, plural, point_names
from dualsvm.text.numbers import digits_apart
from dualsvm.text.standard import standard
from dualsvm.topics.support import leave_one_out, switches
from dualsvm.widgets.alpha_panel import point_number
from dualsvm.working.formulas import margin_equals

MOST_NAMED = 12


def _box(title: Message, rows: Indices, *inner: Node) -> Node:
    if 0 < len(rows) <= MOST_NAMED:
        title = msg("%(title)s (%(points)s)", title=title, points=point_names(rows, MOST_NAMED))
    return div(".nest")[title, inner]


def _nested_sets(solution: Solution) -> Node:
    problem, free, bounded = solution.problem, solution.free, solution.bounded
    if problem.is_soft:
        inmost = plural(
            r"%(count)s [[free support vector]], with $0 < \alpha_n < C$",
            r"%(count)s [[free support vector|free support vectors]], with $0 < \alpha_n < C$",
            len(free),
        )
    else:
        inmost = plural(
            r"%(count)s [[support vector]], with $\alpha_n > 0$",
            r"%(count)s [[support vector|support vectors]], with $\alpha_n > 0$",
            len(free),
        )
    candidates = plural(
        "%(count)s [[candidate]], on the edge of the band",
        "%(count)s [[candidate|candidates]], on the edge of the band",
        len(solution.candidates),
    )
    at_c = plural(
        r"%(count)s [[bounded support vector]], with $\alpha_n = C$",
        r"%(count)s [[bounded support vector|bounded support vectors]], with $\alpha_n = C$",
        len(bounded),
    )
    return div(".nest")[
        plural("%(count)s point", "%(count)s points", problem.N),
        _box(candidates, solution.candidates, _box(inmost, free)),
        _box(at_c, bounded) if problem.is_soft else None,
    ]


def _solved_without(analysis: Analysis, off: Indices) -> Solution | DualSvmError:
    rest = removal.without(analysis.floats, off)
    if rest is None:
        return DualSvmError(msg("Every point of one class is off, and an SVM needs both classes."))
    try:
        return analysis.solve(rest)
    except DualSvmError as error:
        return error.with_traceback(None)


def _story(before: Solution, after: Solution, change: Change) -> Message:
    if change is Change.NOTHING:
        return msg("The solution is just as it was: the points that are on are enough to hold it.")
    if change is Change.RANGE_OF_B:
        return msg(
            r"$\w$ is just as it was, and the old $b$ is still optimal. But more values of $b$ are "
            "optimal now, and we take the middle one."
        )
    old, new = before.certificate, after.certificate
    digits = digits_apart(old.primal_value, new.primal_value)
    fall = msg(
        "The solution has changed. The optimum falls from %(old)s to %(new)s.",
        old=about(old.primal_value, digits),
        new=about(new.primal_value, digits),
    )
    if new.norm2 == 0:
        return paragraph(fall, msg(r"With these points $\w = \zero$, so there is no band."))
    digits = 1 + digits_apart(before.margin, after.margin, 3)
    now = standard(r"\Margin") + margin_equals(new.norm2, digits)
    if old.norm2 == 0:
        return paragraph(fall, msg("Now there is a band, with the [[margin]] $%(now)s$.", now=now))
    was = standard(r"\Margin") + margin_equals(old.norm2, digits)
    return paragraph(
        fall, msg("The [[margin]] was $%(was)s$, and is now $%(now)s$.", was=was, now=now)
    )


def _draw(context: Context) -> Node:
    analysis, solution = context.analysis, context.analysis.require_solution()
    off, board = switches.points_off(context), context.new_board()
    draw_boundary(board, solution)
    board.roles()
    board.points(faded=off)
    caption = msg("The SVM of all the points")
    idle = msg(r"A point with $\alpha_n = 0$ adds nothing to $\w$, so the SVM can do without it.")
    outcome = say(idle, "info")
    if len(off):
        after = analysis.keep(("without", off.tobytes()), lambda: _solved_without(analysis, off))
        count = plural("%(count)s point is off.", "%(count)s points are off.", len(off))
        if isinstance(after, DualSvmError):
            outcome = say(after.message, "bad")
        else:
            change = removal.change(solution, after)
            tone = "good" if change is Change.NOTHING else "info"
            outcome = say(paragraph(count, _story(solution, after, change)), tone)
            is_drawn = after.certificate.norm2 > 0 and not board.projection.projected
            if change is not Change.NOTHING and is_drawn:
                board.boundary(after.plane, PRIMAL, filled=False)
                caption = msg("Grey: all the points. Purple: the points that are on")
    box = entry("switch-typed", "", "", msg("Number of a point"), inputmode="numeric")
    panel = [
        _nested_sets(solution),
        row(
            action(msg("Keep only the support vectors"), "only-support"),
            action(msg("Switch all on"), "all-on", disabled=len(off) == 0),
            labelled(msg("Switch a point by its number"), box),
        ),
        spoken(outcome),
    ]
    return [
        columns(context.board(board.figure(), caption), panel, shape="step bounds"),
        context.fold(
            LEAVE_OUT_FOLD, msg("Leave one point out"), lambda: leave_one_out.draw(context)
        ),
    ]


def _click(context: Context, event: Event) -> None:
    if (n := context.nearest(event)) is not None:
        switches.switch(context, n)


def _only_support_is_on(context: Context) -> bool:
    idle = np.flatnonzero(context.analysis.require_solution().alpha == 0)
    return np.array_equal(switches.points_off(context), idle)


VIEW = View(
    "matter",
    msg("Which points matter"),
    _draw,
    leave_one_out.HANDLERS
    | {
        "down": _click,
        "switch": lambda context, event: switches.switch(
            context, event.index(len(context.state.points))
        ),
        "switch-typed": lambda context, event: switches.switch(
            context, point_number(context, event)
        ),
        "only-support": lambda context, _: switches.reset(context, only_support=True),
        "all-on": lambda context, _: switches.reset(context, only_support=False),
    },
    prompt=msg("Click a point to switch it off. Which points can go without moving the band?"),
    slides=(18,),
    tasks=[
        Task(
            msg("Guess whether the band will move, then press “Keep only the support vectors”."),
            _only_support_is_on,
        )
    ],
)
