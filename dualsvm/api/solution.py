"""The `Solution` that `dualsvm.solve` returns."""

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

import numpy as np

from dualsvm.api.linking import link_to
from dualsvm.api.summary import kkt_table, summary
from dualsvm.api.training import TrainingSet
from dualsvm.api.verdict import Verdict, judge
from dualsvm.arithmetic import Array
from dualsvm.core import solution as core
from dualsvm.core.inputs import require_columns
from dualsvm.errors import DualSvmError
from dualsvm.text.messages import msg

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_POINTS_FOR_Q = 8_000  # 0.5 GB


@dataclass(frozen=True, eq=False, repr=False)
class Solution(core.Solution):
    """A proved optimum, in the caller's own labels and columns."""

    training: TrainingSet = field(kw_only=True)

    @classmethod
    def of(cls, found: core.Solution, training: TrainingSet) -> "Solution":
        parts = {part.name: getattr(found, part.name) for part in fields(core.Solution)}
        return cls(**parts, training=training)

    @property
    def classes(self) -> tuple[Any, Any]:
        """The labels that stand for −1 and for +1."""
        minus, plus = self.training.classes.tolist()
        return minus, plus

    def decision_function(self, X: Any) -> Array:
        """Return wᵀΦ(x) + b for each row of X."""
        require_columns(X, self.training.columns)
        return super().decision_function(X)

    def predict(self, X: Any) -> Array:
        """Return each row's class, in the labels that were given. On the line it is −1's."""
        return self.training.classes[(super().predict(X) > 0).astype(int)]

    @property
    def Q(self) -> Array:
        """Q_D, of shape (N, N), worked out afresh."""
        problem = self.training.unchanged()
        if problem.N > MOST_POINTS_FOR_Q:
            raise DualSvmError(
                msg(
                    "Q for %(count)s points would take %(size)s GB. It is formed for up to "
                    "%(most)s points; solve never needs it.",
                    count=problem.N,
                    size=format(8e-9 * problem.N**2, ",.1f"),
                    most=MOST_POINTS_FOR_Q,
                )
            )
        return problem.Q(np.arange(problem.N)) + 0.0  # no −0

    def kkt(self) -> "pd.DataFrame":
        """Return each point's y, α, functional margin, slack, their KKT product and its role."""
        self.training.unchanged()
        return kkt_table(self)

    def check(self, *, alpha: Any = None, w: Any = None, b: Any = None) -> Verdict:
        """Judge an answer to this problem: α, or w and b, or all three."""
        self.training.unchanged()
        return judge(self, alpha, w, b)

    def plot(self, view: str = "primal") -> "go.Figure":
        """Draw the "primal" board, with w and the margin, or the "dual" one, with α."""
        return self.training.plot(self, view)

    def link(self, address: str = "http://localhost:8501") -> str:
        """Return the URL that opens this problem in the app that runs at `address`."""
        return link_to(address, self.training.points(), self.problem)

    def _repr_markdown_(self) -> str:
        return summary(self).latex
