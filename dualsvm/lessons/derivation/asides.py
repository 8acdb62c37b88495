"""What students ask along the way, where the answer is too long to stand under a line."""

from dataclasses import dataclass

from dualsvm.lessons.derivation.in_numbers import Shown
from dualsvm.text.messages import Message, msg
from dualsvm.text.standard import standard


@dataclass(frozen=True)
class Aside:
    name: str  # in saved work
    question: Message
    answer: Shown


REGULARISATION = Aside(
    "lambda",
    msg("Why does this look like regularisation?"),
    [
        msg(
            r"It is the same move. There, a limit on $\w\T\w$ moves into the objective with one "
            r"multiplier, and we are given $\lambda$:"
        ),
        standard(r"\min_{\w} \Ein(\w) + \frac{\lambda}{N} \w\T\w"),
        msg(r"Here each of $N$ constraints has a multiplier, and we must solve for $\valpha$:"),
        standard(r"\L = \Lagrangian"),
    ],
)
ZERO_BRACKET = Aside(
    "zero bracket",
    msg(r"If a bracket is 0, what decides its $\alpha_n$?"),
    [
        msg(
            r"This maximum does not: every $\alpha_n$ gives the same $\L$. The other side does. "
            r"Only the right $\valpha$ makes the best $(b, \w)$ the lowest point of $\L$. Steps "
            "4 and 5 find what that asks of it."
        )
    ],
)
SUFFICIENT = Aside(
    "sufficient",
    msg("Why are these four enough to prove an answer optimal?"),
    [
        msg(
            r"The first two, with the balance, let us write the chain of line 1. The third makes "
            r"$(b, \w)$ the lowest point of $\L$, so the left $\le$ is an equality. The fourth "
            r"makes the right one an equality. The objective then equals a lower bound, so nothing "
            "can be better."
        )
    ],
)
SOME_ALPHA = Aside(
    "some alpha",
    msg("Why is there always such a point?"),
    [
        msg(
            r"If every $\alpha_n$ were 0, then $\w$ would be $\zero$, and every score would be "
            "$b$. But a ○ needs a score of at least 1, and a × needs one of at most $-1$."
        )
    ],
)
NONE_FREE = Aside(
    "none free",
    msg("What if no support vector is free?"),
    [
        msg(
            r"Then each $\alpha_n$ is 0 or $C$, and the conditions give only inequalities for $b$. "
            "Any $b$ that meets them all is optimal, and we take the middle one."
        )
    ],
)
ONLY_INEQUALITIES = Aside(
    "inequalities",
    msg("Why do the constraints alone not give a formula for $b$?"),
    [
        msg(
            r"They give only inequalities: $b$ is at least $\Bias$ for each ○, and at most that "
            r"for each ×. At the optimal $\w$ these leave one value, and complementary slackness "
            "tells us which points give it."
        )
    ],
)
