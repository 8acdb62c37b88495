"""The two quadratic programs with the learner's numbers in them, and their answers."""

from htpy import Node, li, ul

from dualsvm.core.solution import Solution
from dualsvm.lessons.analysis import MOST_FOR_CVXOPT, Analysis
from dualsvm.live.markup import formulas, heading, say
from dualsvm.text.formulas import equals
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.text.standard import standard
from dualsvm.working import conditions, programs
from dualsvm.working import formulas as working

MOST_CONSTRAINTS = 6


def primal(analysis: Analysis) -> Node:
    solution, problem = analysis.require_solution("primal"), analysis.floats
    answer = [
        r"\w" + working.w_equals(solution.plane) + r",\quad b" + equals(solution.plane.b),
        working.primal_value(solution),
    ]
    margin = standard(r"\Margin") + working.margin_equals(solution.certificate.norm2)
    has_margin = solution.certificate.norm2 > 0
    return [
        heading(msg("The primal [[QP]] has %(size)s", size=programs.primal_size(problem))),
        say(programs.transform_line(problem)),
        formulas(programs.primal_qp(problem, analysis.by_importance(MOST_CONSTRAINTS))),
        formulas([msg("Its solution:"), *answer]),
        say(msg("The [[margin]] is %(margin)s.", margin=margin)) if has_margin else None,
        say(_source(analysis, solution, "primal"), "small"),
    ]


def dual(analysis: Analysis) -> Node:
    solution, problem = analysis.require_solution("dual"), analysis.problem
    answer = [
        working.w_sum(analysis.floats, solution.multipliers, solution.plane),
        working.b_line(solution),
        working.dual_value(solution),
    ]
    return [
        heading(msg("The dual QP has %(size)s", size=programs.dual_size(problem))),
        formulas(programs.dual_qp(problem)),
        formulas([msg(r"Its solution $\valpha$ gives:"), *answer]),
        say(msg("A solver minimises, so it reports the negative of that last value.")),
        say(_source(analysis, solution, "dual"), "small"),
    ]


def _source(analysis: Analysis, solution: Solution, form: str) -> Message:
    if solution.cvxopt_failed:
        found = msg("cvxopt failed on this problem, so the [[special solver]] found the answer.")
    elif analysis.is_large:
        found = msg(
            "The [[special solver]] found this, as there are over %(most)s points or features.",
            most=MOST_FOR_CVXOPT,
        )
    elif solution.method == "special":
        found = msg("The [[special solver]] found this.")
    elif solution.method != form:
        found = msg(r"Without $\z$ no solver can take the primal QP, so this comes from the dual.")
    elif form == "primal":
        found = msg("cvxopt found this from the primal QP.")
    else:
        found = msg("cvxopt found this from the dual QP.")
    if solution.certificate.exact:
        return paragraph(found, msg("It was then refined and proved optimal in exact fractions."))
    return paragraph(found, msg("It was then refined and proved optimal to seven digits or more."))


def kkt(solution: Solution) -> Node:
    """State the conditions that the table checks point by point."""
    lines = conditions.named_statements(solution.problem.is_soft)
    return [
        say(msg("The solution meets all four [[KKT|KKT conditions]], which proves it optimal:")),
        ul(".plain.conditions")[[li["✓ ", line] for line in lines]],
    ]
