"""What cvxopt prints for the dual, beside the proved answer."""

from htpy import Node, code, div

from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.lessons import solver_trace
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.solver_trace import Raw
from dualsvm.live.markup import grid, say
from dualsvm.text.formulas import equals, number
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.widgets.failure import no_optimum
from dualsvm.working.formulas import b_without_free

MOST_LISTED = 12


def _explanation(solution: Solution, raw: Raw) -> Message:
    if raw.status != "optimal":
        return msg("cvxopt stopped before it was sure of the optimum, so do not trust its numbers.")
    story = [msg("cvxopt works in rounded numbers, and stops when it is close to the optimum.")]
    if (count := int((raw.alpha > 0).sum())) > len(solution.support):
        story.append(
            msg(
                r"It leaves %(count)s of the $\alpha_n$ above 0, but there are only %(support)s "
                r"[[support vector|support vectors]]. So your script must treat a tiny $\alpha_n$ "
                "as 0.",
                count=count,
                support=len(solution.support),
            )
        )
    if len({f"{b:.10g}" for b in raw.b[solution.free]}) > 1:
        story.append(msg("Different points give different values of $b$, so take their mean."))
    if len(solution.free):
        story.append(
            msg("The proved value is $b %(equals)s$.", equals=equals(solution.plane.b, 10))
        )
    else:
        story.append(b_without_free(solution))
    if not solution.alpha_unique:
        story.append(
            msg(r"Other $\valpha$ may be optimal here, so cvxopt may be close to another one.")
        )
    return paragraph(*story)


def _warning(analysis: Analysis, raw: Raw) -> Message:
    advice = msg("cvxopt prints numbers all the same, so always check its status.")
    if raw.status == "optimal":
        advice = msg(
            r"So the status “optimal” is not enough. Work out $\w$ and $b$ from this $\valpha$, "
            "and check that they meet every constraint."
        )
    return paragraph(no_optimum(analysis), advice)


def draw(analysis: Analysis) -> Node:
    solution = analysis.solution
    try:
        raw = analysis.keep("raw", lambda: analysis.run(solver_trace.raw_dual))
    except DualSvmError as error:
        return say(error.message, "info")
    rows = analysis.by_importance(MOST_LISTED)
    header = [msg("point"), msg(r"cvxopt's $\alpha_n$")]
    body: list[list[Node]] = [[str(n + 1), code[f"{raw.alpha[n]:.8g}"]] for n in rows]
    if solution:
        has_free = len(solution.free) > 0
        header += [msg(r"proved $\alpha_n$"), *[msg("$b$ from this point")] * has_free]
        for cells, n in zip(body, rows, strict=True):
            b = code[f"{raw.b[n]:.10g}"] if n in solution.free else ""
            cells += [number(solution.multipliers[n], 8), *[b] * has_free]
    opening = msg(
        "Homework often asks you to hand the dual to a [[QP]] [[solver]] such as cvxopt. For your "
        "points it ends with the status “%(status)s”, and gives these numbers.",
        status=raw.status,
    )
    shown = msg(
        "The table shows %(count)s of the %(N)s points.", count=len(rows), N=len(analysis.points)
    )
    return [
        say(opening),
        div(".raw")[grid(header, body, msg("cvxopt's answer beside the proved one"))],
        say(shown if len(rows) < len(analysis.points) else None, "small"),
        say(_explanation(solution, raw) if solution else _warning(analysis, raw), "info"),
    ]
