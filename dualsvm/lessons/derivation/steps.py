"""The seven steps: the question that each answers, and the problem that it leaves."""

from dataclasses import dataclass

from dualsvm.lessons.derivation.algebra import NORM2, WITHOUT_B, Picture
from dualsvm.lessons.derivation.questions import BOUND, LAGRANGIAN, SOLVER_OUTPUT, Question
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, msg
from dualsvm.text.posed import Posed
from dualsvm.text.standard import standard
from dualsvm.working.conditions import alpha_range

PRIMAL_GOAL, QUADRATIC = r"\min_{b, \w} \Objective", r"\half\valpha\T\QD\valpha"
W, B = r"\w = \Combination", r"b = \Bias"  # the way back


@dataclass(frozen=True)
class Step:
    number: int
    name: Message
    question: Message
    slides: tuple[int, int]
    lead: Message  # above the boxed problem
    outcome: Message  # under it
    picture: Picture  # beside it
    quiz: Question | None = None  # where a part of the lecture ends

    @property
    def title(self) -> Message:
        return msg("%(number)s. %(name)s", number=self.number, name=self.name)

    def posed(self, soft: bool) -> Posed:
        limits, balance = alpha_range(soft), r"\Balance = 0"
        if self is STEPS[-1]:
            chosen = standard(r"0 < \alpha_n < C" if soft else r"\alpha_n > 0")
            goal = standard(rf"{W}, \quad {B}")
            return Posed(goal, (chosen,), msg("where $b$ comes from any point with"))
        goal, *constraints = map(
            standard,
            (
                (r"\min_{b, \w, \vxi} \SoftObjective", r"\SoftConstraint")
                if soft
                else (PRIMAL_GOAL, r"\Constraint"),
                (r"\min_{b, \w} \max_{\valpha} \; \Lagrangian", limits),
                (r"\max_{\valpha} \min_{b, \w} \; \Lagrangian", limits),
                (rf"\max_{{\valpha}} \min_{{\w}} \; {WITHOUT_B}", balance, limits),
                (rf"\max_{{\valpha}} \; \sum_n \alpha_n - \half{NORM2}", balance, limits),
                (rf"\min_{{\valpha}} \; {QUADRATIC} - \one\T\valpha", r"\y\T\valpha = 0", limits),
            )[self.number - 1],
        )
        return Posed(goal, tuple(constraints), scope=msg("for every $n$"))

    def in_brief(self, soft: bool) -> Formula:
        """Write the problem without its constraints, for a strip of all seven."""
        briefs = (
            r"\min \SoftObjective" if soft else r"\min \Objective",
            r"\min_{b, \w} \max_{\valpha} \L",
            r"\max_{\valpha} \min_{b, \w} \L",
            r"\max_{\valpha} \min_{\w} \L",
            r"\max \DualValue",
            rf"\min {QUADRATIC} - \one\T\valpha",
            r"\valpha \to (b, \w)",
        )
        return standard(briefs[self.number - 1])


STEPS = (
    Step(
        1,
        msg("The primal"),
        msg("What problem does the [[SVM]] solve, and why look for another form?"),
        (2, 3),
        msg("Put the objective and the constraints together."),
        msg(
            r"This is the [[primal problem]]. Our aim is a form of it whose size does not depend "
            r"on $\dt$."
        ),
        Picture.GROWTH,
    ),
    Step(
        2,
        msg("The Lagrangian"),
        msg("Can we move the constraints into the objective?"),
        (4, 5),
        msg("Write this min of a max in full."),
        msg(r"The constraints on $(b, \w)$ are now hidden in the max."),
        Picture.REPLIES,
        LAGRANGIAN,
    ),
    Step(
        3,
        msg("Swap min and max"),
        msg(r"What changes if $\valpha$ is chosen first?"),
        (7, 8),
        msg("Write the right side in full."),
        msg(
            r"This is the [[dual problem]]. The swap helps because $(b, \w)$ is now inside, with "
            "no constraints. So we can find its minimum by setting derivatives to 0."
        ),
        Picture.SADDLE,
    ),
    Step(
        4,
        msg("Remove $b$"),
        msg(r"For a fixed $\valpha$, how low can $b$ push $\L$?"),
        (9, 9),
        msg(r"Put this $\L$ and the balance into the problem of step 3."),
        msg(r"We have traded $b$ for one more constraint on $\valpha$."),
        Picture.ALONG_B,
    ),
    Step(
        5,
        msg(r"Remove $\w$"),
        msg(r"Which $\w$ makes $\L$ smallest?"),
        (10, 10),
        msg("Put this minimum into the problem of step 4."),
        msg(r"The inner minimum is solved, and only $\valpha$ is left."),
        Picture.ALONG_W,
        BOUND,
    ),
    Step(
        6,
        msg("The dual QP"),
        msg(r"How do we hand the search for the best $\valpha$ to a [[solver]]?"),
        (13, 14),
        msg("Write the minimisation with its constraints."),
        msg(
            r"This is the standard dual SVM, where $\QD$ holds each $q_{n,m} = \Entry$. It is a "
            r"[[QP]] (quadratic program) with $N$ variables, whatever $\dt$ is."
        ),
        Picture.SIGN,
    ),
    Step(
        7,
        msg(r"KKT, and back to $(b, \w)$"),
        msg(r"What proves an answer optimal, and how does $\valpha$ give $b$?"),
        (11, 16),
        msg("Write down the way back."),
        msg("So solving the dual also solves the primal."),
        Picture.CONDITIONS,
        SOLVER_OUTPUT,
    ),
)
