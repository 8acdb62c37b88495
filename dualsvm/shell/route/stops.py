"""Each stop of the route: a question, a view whose task answers it, and what that showed."""

from dataclasses import dataclass

from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES, LECTURE, MINUS, PLUS
from dualsvm.live.views import Site, Task
from dualsvm.text.messages import Message, msg

# The learner knows the answer for the lecture's points by then. Here the closest pair fails.
TO_SOLVE = Points.of([(1, 1, MINUS), (2, 3, MINUS), (3, 1, PLUS), (5, 2, PLUS)])


@dataclass(frozen=True)
class Stop:
    name: str  # in the saved progress
    page: str
    view: str
    question: Message
    lesson: Message
    points: Points = LECTURE
    task_number: int = 0  # among its view's

    def task(self, site: Site) -> Task:
        [view] = (view for view in site.pages[self.page].views if view.name == self.view)
        return view.tasks[self.task_number]


STOPS = (
    Stop(
        "band",
        "playground",
        "",
        msg("Which points decide where the band lies?"),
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
        msg(
            r"The [[primal problem]] has a variable for each feature, so a flexible boundary makes "
            "it large. We want one variable for each point instead."
        ),
    ),
    Stop(
        "lagrangian",
        "derivation",
        "2",
        msg("What does it cost to break a constraint?"),
        msg(
            r"That point's multiplier $\alpha_n$ can now raise the [[Lagrangian]] $\L$ for ever. "
            r"So minimising $\max_{\valpha} \L$ never chooses such a line."
        ),
    ),
    Stop(
        "swap",
        "derivation",
        "3",
        msg(r"What do we learn if $\valpha$ is fixed first?"),
        msg(
            r"Every $\valpha' \ge 0$ gives a [[lower bound]] on the optimum, and the best one "
            "reaches it. The search for that best bound is the [[dual problem]]."
        ),
    ),
    Stop(
        "balance",
        "derivation",
        "4",
        msg(r"Does every $\valpha$ give a useful bound?"),
        msg(
            r"Then $b$ can push $\L$ down to $-\infty$. So we require $\Balance = 0$, and with "
            r"that $b$ drops out of $\L$."
        ),
    ),
    Stop(
        "representation",
        "derivation",
        "5",
        msg(r"Which $\w$ makes $\L$ smallest?"),
        msg(
            r"The lowest point is at $t = 1$, where $\w = \Combination$. So $\w$ is built from "
            r"the points, and only $\valpha$ is left to find."
        ),
    ),
    Stop(
        "qp",
        "derivation",
        "6",
        msg("What problem is left for a solver?"),
        msg(
            r"The dual is a [[QP]] with one variable for each point. The points enter it only "
            r"through their labels and the products $\z_n\T \z_m$ in $\QD$."
        ),
    ),
    Stop(
        "kkt",
        "derivation",
        "7",
        msg("How do we know that an answer is optimal?"),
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
        msg(
            r"Your bound meets the primal optimum: [[strong duality]]. The best $\valpha$ gave "
            r"you the widest band, and point 4 needed only $\alpha_4 = 0$."
        ),
    ),
    Stop(
        "gap",
        "lower_bounds",
        "choose",
        msg("What keeps the two bounds apart?"),
        msg(
            r"The [[duality gap]] has a part for each $\le$ in the chain of bounds, and each part "
            "is 0 exactly when its KKT condition holds."
        ),
        task_number=1,
    ),
    Stop(
        "fails",
        "lower_bounds",
        "conditions",
        msg("Do the two bounds meet in every problem?"),
        msg(
            r"This problem is no longer [[convex]], and no $\alpha$ closes its gap. The SVM is "
            "convex, so its dual loses nothing."
        ),
    ),
    Stop(
        "by hand",
        "by_hand",
        "guess",
        msg(r"How do you find $\valpha$ in an exam?"),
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
        msg(
            r"The dual has fewer variables when features outnumber points. But $\dt$ still hides "
            r"in $\QD$. The next lecture removes it with a [[kernel]]."
        ),
    ),
)
