"""The seven steps: each one's name, the question that it answers, and its slides."""

from dataclasses import dataclass

from dualsvm.lessons.derivation.questions import BOUND, LAGRANGIAN, SOLVER_OUTPUT, Question
from dualsvm.text.messages import Message, msg


@dataclass(frozen=True)
class Step:
    number: int
    name: Message
    question: Message
    slides: tuple[int, int]
    quiz: Question | None = None  # where a part of the lecture ends

    @property
    def title(self) -> Message:
        return msg("%(number)s. %(name)s", number=self.number, name=self.name)


STEPS = (
    Step(
        1,
        msg("The primal"),
        msg(
            "What problem does the [[SVM]] (support vector machine) solve, and why would we "
            "want another form of it?"
        ),
        (2, 3),
    ),
    Step(
        2,
        msg("The Lagrangian"),
        msg("Can we move the constraints into the objective, and still get the same answer?"),
        (4, 5),
        LAGRANGIAN,
    ),
    Step(
        3,
        msg("Swap min and max"),
        msg(r"What changes if $\valpha$ is chosen first, and $(b, \w)$ second?"),
        (7, 8),
    ),
    Step(
        4,
        msg("Remove $b$"),
        msg(r"For a fixed $\valpha$, how low can $b$ push $\L$?"),
        (9, 9),
    ),
    Step(
        5,
        msg(r"Remove $\w$"),
        msg(r"For a fixed, balanced $\valpha$, which $\w$ makes $\L$ smallest?"),
        (10, 10),
        BOUND,
    ),
    Step(
        6,
        msg("The dual QP"),
        msg(r"Only $\valpha$ is left. How do we hand the search for the best one to a [[solver]]?"),
        (13, 14),
    ),
    Step(
        7,
        msg(r"KKT, and back to $(b, \w)$"),
        msg(r"How do we know that an answer is optimal, and how does $\valpha$ give us $b$?"),
        (11, 16),
        SOLVER_OUTPUT,
    ),
)
