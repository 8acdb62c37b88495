"""The quick question that ends each of the lecture's four parts."""

from dataclasses import dataclass

from dualsvm.text.formulas import Formula, tex
from dualsvm.text.messages import Message, msg


@dataclass(frozen=True)
class Option:
    answer: Formula | Message
    feedback: Message


@dataclass(frozen=True)
class Question:
    part: int
    text: Message
    options: tuple[Option, ...]
    right: int


LAGRANGIAN = Question(
    1,
    msg(
        r"A hard-margin problem has three points. At some $(b, \w)$ with $\w\T\w = 6$, their "
        r"values of $\SignedScore$ are $1$, $4$ and $\half$. What is $\max_{\valpha \ge 0} \L$ "
        "there?"
    ),
    (
        Option(tex("0"), msg(r"Even $\valpha = \zero$ gives $\L = \Objective = 3$.")),
        Option(
            tex("3"),
            msg("That would be right if every constraint held. Look at the third point."),
        ),
        Option(
            tex(r"\frac{7}{2}"),
            msg(r"That is $\L$ at $\valpha = (0, 0, 1)$. Does anything stop $\alpha_3$ at 1?"),
        ),
        Option(
            tex(r"\infty"),
            msg(
                r"The third point is on the correct side, but inside the band. Its bracket is "
                r"$\half > 0$, so $\alpha_3$ can raise $\L$ for ever."
            ),
        ),
    ),
    right=3,
)

BOUND = Question(
    2,
    msg(
        r"In one dimension, point 1 is a ○ at $z = 3$ and point 2 is a × at $z = 1$. What lower "
        r"bound does $\valpha = (\tfrac{1}{4}, \tfrac{1}{4})$ give?"
    ),
    (
        Option(
            tex(r"-\infty"),
            msg(r"That is for an unbalanced $\valpha$. What is $\Balance$ here?"),
        ),
        Option(
            tex(r"\frac{1}{8}"),
            msg(r"That is $\half w^2$. The bound is $\sum_n \alpha_n$ minus this."),
        ),
        Option(
            tex(r"\frac{3}{8}"),
            msg(
                r"This $\valpha$ is balanced, and $w = \tfrac{3}{4} - \tfrac{1}{4} = \half$. "
                r"So the bound is $\sum_n \alpha_n - \half w^2 = \half - \tfrac{1}{8}$."
            ),
        ),
        Option(
            tex(r"\frac{1}{2}"),
            msg(r"That is $\sum_n \alpha_n$ alone. Find $w$, and subtract $\half w^2$."),
        ),
    ),
    right=2,
)

SOLVER_OUTPUT = Question(
    3,
    msg(
        "A solver reports that the minimum of a hard-margin dual QP is $-2$. What is the margin, "
        r"$\Margin$?"
    ),
    (
        Option(tex(r"\frac{1}{4}"), msg(r"That is $1/\w\T\w$. Take the square root.")),
        Option(
            tex(r"\frac{1}{2}"),
            msg(r"The best bound is $+2$. By strong duality $\Objective = 2$, so $\|\w\| = 2$."),
        ),
        Option(
            tex(r"\frac{1}{\sqrt{2}}"),
            msg(r"The primal's objective is $\Objective$. Do not forget the $\half$."),
        ),
        Option(
            msg(r"We cannot tell without $\valpha$."),
            msg("We can. Strong duality ties the dual's optimum to the primal's."),
        ),
    ),
    right=1,
)

SUPPORT_VECTORS = Question(
    4,
    msg(
        r"A hard-margin SVM is trained on 200 points. Exactly 7 lie on the edges of the band, and "
        r"5 of those have $\alpha_n > 0$. How many points does $\valpha$ show that we can delete, "
        "all at once, without changing the boundary?"
    ),
    (
        Option(tex("0"), msg(r"A point with $\alpha_n = 0$ adds nothing to $\w$, so it can go.")),
        Option(
            tex("5"),
            msg("Those 5 are the support vectors. They are the ones that hold the boundary."),
        ),
        Option(
            tex("193"),
            msg(r"Those can go. What about the two points on the edges that have $\alpha_n = 0$?"),
        ),
        Option(
            tex("195"),
            msg(
                r"Keep the 5 support vectors. The same $(b, \w)$ and $\valpha$ still meet all four "
                "KKT conditions, so they are still optimal."
            ),
        ),
    ),
    right=3,
)

QUESTIONS = LAGRANGIAN, BOUND, SOLVER_OUTPUT, SUPPORT_VECTORS
