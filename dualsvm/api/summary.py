"""A solution in a few typeset lines, and its KKT conditions point by point."""

from typing import TYPE_CHECKING, cast

import numpy as np

from dualsvm.api.display import Working
from dualsvm.core.solution import Solution
from dualsvm.text.formulas import equals, equals_vector, tex
from dualsvm.text.messages import Message, msg, paragraph, plural
from dualsvm.text.standard import standard
from dualsvm.working import conditions, formulas
from dualsvm.working.conditions import other_optima

if TYPE_CHECKING:
    import pandas as pd

MOST_ENTRIES = 8


def summary(solution: Solution) -> Working:
    norm2, N = solution.certificate.norm2, solution.problem.N
    rule = tex(r"\w") + formulas.w_equals(solution.plane) + r",\quad b" + equals(solution.plane.b)
    margin = standard(r"\Margin") + formulas.margin_equals(norm2)
    alpha = tex(r"\valpha") + equals_vector(solution.multipliers[: MOST_ENTRIES + 1], MOST_ENTRIES)
    values = {"primal": formulas.primal_value(solution), "dual": formulas.dual_value(solution)}
    hyperplane = paragraph(
        msg("The optimum is $%(rule)s$, and the margin is $%(margin)s$.", rule=rule, margin=margin),
        msg("Every point gets the same class.") if norm2 == 0 else None,
        None if solution.b_unique else cast(Message, formulas.b_line(solution)),
    )
    multipliers = paragraph(
        plural(
            "%(count)s of the %(N)s points is a support vector.",
            "%(count)s of the %(N)s points are support vectors.",
            len(solution.support),
            N=N,
        ),
        msg("The multipliers are $%(alpha)s$.", alpha=alpha) if N <= MOST_ENTRIES else None,
        other_optima(solution),
    )
    meeting = msg(
        "The primal's minimum $%(primal)s$ meets the dual's maximum $%(dual)s$.", **values
    )
    return Working((hyperplane, multipliers, meeting))


def kkt_table(solution: Solution) -> "pd.DataFrame":
    import pandas as pd

    rows = conditions.rows_of(solution, np.arange(solution.problem.N))
    role = np.full(len(rows), "other", dtype=object)
    role[solution.candidates] = "candidate"
    role[solution.free] = "free" if solution.problem.is_soft else "support"
    role[solution.bounded] = "bounded"
    table = pd.DataFrame(
        [(row.alpha, row.margin, row.slack, row.product) for row in rows],
        columns=["alpha", "functional_margin", "slack", "product"],
        dtype=float,
    )
    table.insert(0, "y", solution.problem.y.astype(int))
    return table.assign(role=role)
