"""The KKT conditions point by point, and the range of each α where α is not unique."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Indices, Number
from dualsvm.core.solution import Solution
from dualsvm.session.analysis import Analysis
from dualsvm.solvers.finish.polytope import Polytope
from dualsvm.working.formulas import letter

MOST_RANGES = 20


@dataclass(frozen=True)
class Row:
    alpha: Number
    signed: Number  # yₙαₙ
    margin: Number  # yₙ(wᵀzₙ + b)
    slack: Number  # ξₙ
    product: Number  # αₙ(1 − ξₙ − yₙ(wᵀzₙ + b))


def statements(solution: Solution) -> dict[str, str]:
    """Map each condition, under the lecture's name, to what it says."""
    z = letter(solution.problem)
    margin, inner = f"yₙ(wᵀ{z}ₙ + b)", f"Σ yₙαₙ = 0 and w = Σ αₙyₙ{z}ₙ"
    texts = (f"{margin} ≥ 1", "αₙ ≥ 0", inner, f"αₙ(1 − {margin}) = 0")
    if solution.problem.is_soft:
        slackness = f"αₙ(1 − ξₙ − {margin}) = 0 and (C − αₙ)ξₙ = 0"
        texts = (f"{margin} ≥ 1 − ξₙ and ξₙ ≥ 0", "0 ≤ αₙ ≤ C", inner, slackness)
    names = ("primal feasible", "dual feasible", "dual-inner optimal", "primal-inner optimal")
    return dict(zip(names, texts, strict=True))


def rows_of(solution: Solution, rows: Indices) -> list[Row]:
    found = []
    for n, margin in zip(rows, solution.margins(rows), strict=True):
        alpha, slack = solution.multipliers[n], max(1 - margin, 0)
        found.append(
            Row(
                alpha,
                alpha * int(solution.problem.y[n]),
                margin,
                slack,
                alpha * (1 - margin - slack),
            )
        )
    return found


def alpha_ranges(analysis: Analysis) -> dict[int, tuple[Number, Number]]:
    """Return the least and greatest optimal αₙ of each candidate, unless they are too many."""
    solution = analysis.require_solution()
    rows = solution.candidates
    if solution.alpha_unique or len(rows) > MOST_RANGES:
        return {}

    def work() -> dict[int, tuple[Number, Number]]:
        alpha = solution.multipliers[rows]
        optimal = Polytope.around(solution.part(rows), alpha)
        return {
            int(n): (optimal.extreme(alpha, at, -1), optimal.extreme(alpha, at, 1))
            for at, n in enumerate(rows)
        }

    return analysis.keep("ranges", work)


def by_importance(analysis: Analysis, most: int, skip: int = 0, spread: bool = False) -> Indices:
    """Return some points to list: all in order if they fit, or else the candidates first.

    With `spread`, too many candidates are sampled evenly, since files are often sorted by class.
    """
    count = len(analysis.points)
    if count <= most:
        return np.arange(count)
    rank = np.array([0, 2, 1, 3], dtype=np.int8)[analysis.roles]
    if analysis.has_problem and analysis.witness is not None:
        rank = (analysis.witness == 0).astype(np.int8)
    order, leading = np.argsort(rank, kind="stable"), np.count_nonzero(rank == 0)
    if spread and leading > most:
        return order[np.linspace(0, leading - 1, most).astype(int)]
    return order[skip : skip + most]
