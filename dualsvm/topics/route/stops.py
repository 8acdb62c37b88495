"""Each stop of the route: a question, one thing to do, and what that showed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from dualsvm.core.points import Points
from dualsvm.live.context import Context
from dualsvm.session.examples import EXAMPLES, LECTURE, MINUS, PLUS
from dualsvm.text.messages import Message, msg
from dualsvm.topics.bounds import alpha_panel, duality, line_panel
from dualsvm.topics.by_hand.guess_view import attempt_of, is_written_out
from dualsvm.topics.cost.count import size_of
from dualsvm.topics.derivation.algebra import lines_of
from dualsvm.topics.support.switches import points_off
from dualsvm.working.formulas import bound_value

# The learner knows the answer for the lecture's points by then. Here the closest pair fails.
TO_SOLVE = Points.of([(1, 1, MINUS), (2, 3, MINUS), (3, 1, PLUS), (5, 2, PLUS)])


@dataclass(frozen=True)
class Stop:
    name: str  # in the saved progress
    page: str
    view: str
    question: Message
    task: Message
    is_done: Callable[[Context], bool]
    lesson: Message
    points: Points = LECTURE
    settings: Mapping[str, str] = field(default_factory=dict)  # that it starts from


def _point_four_matters(context: Context) -> bool:
    solution = context.analysis.solution
    return solution is not None and 3 in solution.support


def _has_knob(name: str, wanted: range) -> Callable[[Context], bool]:
    return lambda context: context.knobs.text(name) in map(str, wanted)


def _bound_is_best(context: Context) -> bool:
    return duality.is_at_optimum(context.analysis, bound_value(alpha_panel.bound_of_alpha(context)))


def _guess_is_right(context: Context) -> bool:
    attempt = attempt_of(context.state)
    return attempt is not None and attempt.is_right and is_written_out(context, attempt)


def _only_support_is_on(context: Context) -> bool:
    idle = np.flatnonzero(context.analysis.require_solution().alpha == 0)
    return np.array_equal(points_off(context), idle)


STOPS = (
    Stop(
        "band",
        "playground",
        "",
        msg("Which points decide where the band lies?"),
        msg("Drag point 4, the ○ on the right, into the grey band."),
        _point_four_matters,
        msg(
            "Point 4 mattered only once it reached the band. The boxed points that hold the band "
            "are the [[support vector|support vectors]], and the dual is a way to find them."
        ),
    ),
    Stop(
        "primal",
        "derivation",
        "1",
        msg("Why would we want a second form of the problem?"),
        msg("Slide “Try a degree” to 5 or more, and watch the number of variables."),
        _has_knob("degree", range(5, 100)),
        msg(
            r"The [[primal problem]] has a variable for each feature, so a flexible boundary makes "
            "it large. We want one variable for each point instead. On every step, “Next line” "
            "unfolds the algebra."
        ),
    ),
    Stop(
        "lagrangian",
        "derivation",
        "2",
        msg("What does it cost to break a constraint?"),
        msg("Drag a purple dot until a point is inside your line's band."),
        lambda context: len(line_panel.bound_of_line(context).broken) > 0,
        msg(
            r"That point's multiplier $\alpha_n$ can now raise the [[Lagrangian]] $\L$ for ever. "
            r"So minimising $\max_{\valpha} \L$ never chooses such a line."
        ),
        settings={"line 2": "2"},  # the chart shows L, which this line defines
    ),
    Stop(
        "swap",
        "derivation",
        "3",
        msg(r"What do we learn if $\alpha$ is fixed first?"),
        msg(r"Slide $\alpha'$ until the lowest point of the green curve is as high as it gets."),
        _has_knob("warm-up", range(20, 21)),
        msg(
            r"Every $\alpha' \ge 0$ gives a [[lower bound]] on the optimum, and the best one "
            "reaches it. The search for that best bound is the [[dual problem]]."
        ),
    ),
    Stop(
        "balance",
        "derivation",
        "4",
        msg(r"Does every $\valpha$ give a useful bound?"),
        msg("Move the slider, so that one class weighs more than the other."),
        lambda context: alpha_panel.bound_of_alpha(context).imbalance != 0,
        msg(
            r"Then $b$ can push $\L$ down to $-\infty$. So we require $\sum_n y_n \alpha_n = 0$, "
            r"and with that $b$ drops out of $\L$."
        ),
    ),
    Stop(
        "representation",
        "derivation",
        "5",
        msg(r"Which $\w$ makes $\L$ smallest?"),
        msg(r"Slide $t$ to the lowest point of the curve."),
        _has_knob("t", range(20, 21)),
        msg(
            r"The lowest point is at $t = 1$, where $\w = \sum_n \alpha_n y_n \z_n$. So $\w$ is "
            r"built from the points, and only $\valpha$ is left to find."
        ),
    ),
    Stop(
        "qp",
        "derivation",
        "6",
        msg("What problem is left for a solver?"),
        msg("Press “Next line” until the whole dual is written. Try to guess each line first."),
        lambda context: context.settings.integer("line 6", range(1, 100)) >= len(lines_of(6)),
        msg(
            r"The dual is a [[QP]] with one variable for each point. The points enter it only "
            r"through their labels and the products $\z_n\T \z_m$ in $\QD$."
        ),
        settings={"line 6": "1"},
    ),
    Stop(
        "kkt",
        "derivation",
        "7",
        msg("How do we know that an answer is optimal?"),
        msg("Press “Break it” beside the last condition, and see where the points go."),
        _has_knob("broken", range(3, 4)),
        msg(
            r"All four [[KKT|KKT conditions]] are needed. The last says that a point with "
            r"$\alpha_n > 0$ lies on the band's edge, and that gives us $b$."
        ),
    ),
    Stop(
        "bound",
        "lower_bounds",
        "choose",
        msg("Can you solve the dual yourself?"),
        msg("Move the sliders until the lower bound is 1. “Best next step” helps if you stall."),
        _bound_is_best,
        msg(
            r"Your bound meets the primal optimum: [[strong duality]]. The best $\valpha$ gave you "
            r"the widest band, and point 4 needed no weight at all."
        ),
    ),
    Stop(
        "by hand",
        "by_hand",
        "guess",
        msg(r"How do you find $\valpha$ in an exam?"),
        msg("These are new points. Click those that you think hold the band, until KKT agrees."),
        _guess_is_right,
        msg(
            "A guess turns the dual into linear equations, and the KKT conditions test it. "
            "If one fails, it tells you what to guess next."
        ),
        TO_SOLVE,
    ),
    Stop(
        "support",
        "support_vectors",
        "matter",
        msg("Can the SVM do without most of these fifty points?"),
        msg("Guess whether the band will move, then press “Keep only the support vectors”."),
        _only_support_is_on,
        msg(
            r"The band did not move. A point with $\alpha_n = 0$ adds nothing to $\w$, so the "
            "support vectors alone give the same SVM."
        ),
        EXAMPLES["fifty"].points,
    ),
    Stop(
        "cost",
        "cost",
        "count",
        msg("When is the dual the smaller problem?"),
        msg("Press “Many features”, and compare the two columns."),
        lambda context: size_of(context).dimension > size_of(context).N,
        msg(
            r"The dual has fewer variables when features outnumber points. But $\dt$ still hides "
            r"in $\QD$. The next lecture removes it with a [[kernel]]."
        ),
    ),
)
