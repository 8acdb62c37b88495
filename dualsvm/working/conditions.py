"""The KKT conditions point by point, and the range of each α where α is not unique."""

from dataclasses import dataclass

from dualsvm.arithmetic import Array, Indices, Number, is_exact
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import TimeLimitReached
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.polytope import Polytope
from dualsvm.solvers.limited import work_on
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, msg
from dualsvm.text.standard import standard

MOST_RANGES = 20
RANGES_TIME_LIMIT = 3  # seconds

PRIMAL_FEASIBLE = msg("[[primal feasible]]")
DUAL_FEASIBLE = msg("[[dual feasible]]")
DUAL_INNER = msg("[[dual-inner optimal]]")
PRIMAL_INNER = msg("[[primal-inner optimal]]")


@dataclass(frozen=True)
class Row:
    alpha: Number
    signed: Number  # yₙαₙ
    margin: Number  # yₙ(wᵀzₙ + b)
    slack: Number  # ξₙ
    product: Number  # αₙ(1 − ξₙ − yₙ(wᵀzₙ + b))


def alpha_range(soft: bool, name: str = r"\alpha_n") -> str:
    return rf"0 \le {name} \le C" if soft else rf"{name} \ge 0"


def statements(soft: bool) -> dict[Message, Formula]:
    """Map each condition, under the lecture's name, to what it says."""
    says = {
        PRIMAL_FEASIBLE: r"\SoftConstraint" if soft else r"\Constraint",
        DUAL_FEASIBLE: alpha_range(soft),
        DUAL_INNER: r"\Balance = 0, \quad \w = \Combination",
        PRIMAL_INNER: r"\SoftSlackness" if soft else r"\Slackness",
    }
    return {name: standard(latex) for name, latex in says.items()}


def other_optima(solution: Solution) -> Message | None:
    """Say if α is not unique. Floats cannot always tell."""
    if solution.alpha_unique:
        return None
    if solution.certificate.exact:
        return msg(r"The optimal $\valpha$ is not unique.")
    return msg(r"The optimal $\valpha$ may not be unique.")


def rows_of(solution: Solution, rows: Indices) -> list[Row]:
    found = []
    for n, margin in zip(rows, solution.margins(rows), strict=True):
        alpha, slack = solution.multipliers[n], max(1 - margin, 0)
        signed = alpha * int(solution.problem.y[n])
        found.append(Row(alpha, signed, margin, slack, alpha * (1 - margin - slack)))
    return found


def alpha_ranges(solution: Solution) -> dict[int, tuple[Number, Number]]:
    """Return the least and greatest optimal αₙ of each candidate, unless that would take long."""
    rows = solution.candidates
    if solution.alpha_unique or len(rows) > MOST_RANGES:
        return {}
    part, alpha = solution.problem.take(rows), solution.multipliers[rows]
    try:
        ranges = work_on(part, _extremes, alpha, clock=Clock(RANGES_TIME_LIMIT))
    except TimeLimitReached:
        return {}
    return dict(zip(rows.tolist(), ranges, strict=True))


def _extremes(part: Problem, alpha: Array, clock: Clock) -> list[tuple[Number, Number]]:
    optimal, ranges = Polytope.around(part.exact if is_exact(alpha) else part, alpha), []
    for at in range(part.N):
        clock.tick()
        ranges.append((optimal.extreme(alpha, at, -1), optimal.extreme(alpha, at, 1)))
    return ranges


def named_statements(soft: bool) -> list[Message]:
    pairs = statements(soft).items()
    return [msg("%(name)s: %(says)s", name=name, says=says) for name, says in pairs]
