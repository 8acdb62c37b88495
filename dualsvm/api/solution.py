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
    """A proved optimum, in the caller's own labels and columns. `solve` returns one.

    Attributes
    ----------
    w : ndarray of shape (d̃,), or None under Polynomial and RBF
    b : float
        The hyperplane is wᵀz + b = 0. Where b is not unique, it is the middle of `b_range`.
    alpha : ndarray of shape (N,)
        Exactly 0 off the support. Where α is not unique, the one of least norm.
    alpha_unique, b_unique : bool
        Unless the answer is exact, a false `alpha_unique` means that α may not be unique.
    margin : float
        1/‖w‖, half the width of the fat boundary; inf if w = 0.
    primal_value, dual_value : float
        ½wᵀw + C Σ ξₙ, and Σ αₙ − ½wᵀw. The dual QP's minimum is the negative of the second.
    support, free, bounded, candidates : ndarray of sorted indices from 0
        The points with αₙ > 0, with 0 < αₙ < C, with αₙ = C, and with yₙ(wᵀzₙ + b) = 1.
    exact : Fractions, or None if the proof was in floats
        Its `alpha`, `w`, `b` and `value` are fractions. Its `w` is None unless z = x.
    classes : tuple
        The labels that stand for −1 and for +1.
    method : str
        "primal", "dual" or "special": the one that found the answer.
    cvxopt_failed : bool
        Whether cvxopt was asked for, and its answer had to be thrown away.
    Q : ndarray of shape (N, N)
        Q_D. Beyond 8,000 points it raises DualSvmError.
    """

    training: TrainingSet = field(kw_only=True)

    @classmethod
    def of(cls, found: core.Solution, training: TrainingSet) -> "Solution":
        """Join the optimum that a solver `found` to the caller's `training` set, for `solve`."""
        parts = {part.name: getattr(found, part.name) for part in fields(core.Solution)}
        return cls(**parts, training=training)

    @property
    def classes(self) -> tuple[Any, Any]:
        """The labels that stand for −1 and for +1."""
        minus, plus = self.training.classes.tolist()
        return minus, plus

    def decision_function(self, X: Any) -> Array:
        """Return wᵀΦ(x) + b for each row of X.

        Parameters
        ----------
        X : array-like of shape (M, d)
            After training on a data frame, a data frame must have the same columns.

        Returns
        -------
        ndarray of shape (M,)

        Raises
        ------
        InputError
            If X is not such an array of numbers, or a feature is undefined at some row.
        """
        require_columns(X, self.training.columns)
        return super().decision_function(X)

    def predict(self, X: Any) -> Array:
        """Return each row's class, in the labels that were given. On the line it is −1's.

        Parameters
        ----------
        X : array-like of shape (M, d)
            After training on a data frame, a data frame must have the same columns.

        Returns
        -------
        ndarray of shape (M,)

        Raises
        ------
        InputError
            If X is not such an array of numbers, or a feature is undefined at some row.
        """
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
        """Return the KKT conditions, point by point.

        Returns
        -------
        DataFrame of N rows
            Its columns are `y`, `alpha`, `functional_margin` yₙ(wᵀzₙ + b), `slack` ξₙ, `product`
            αₙ(1 − ξₙ − yₙ(wᵀzₙ + b)), and `role`: "support" (under a soft margin "free" or
            "bounded"), "candidate" or "other".

        Raises
        ------
        DualSvmError
            If X was too large to copy and has been changed in place.
        """
        self.training.unchanged()
        return kkt_table(self)

    def check(self, *, alpha: Any = None, w: Any = None, b: Any = None) -> Verdict:
        """Judge an answer to this problem: α, or w and b, or all three.

        Parameters
        ----------
        alpha : text or array-like of shape (N,), optional
        w : text or array-like of shape (d̃,), optional
        b : text or number, optional
            Under a kernel, b goes without w. Each is read as in `dualsvm.check`.

        Returns
        -------
        Verdict
            It is true if the answer is right, and its text says why or why not.

        Raises
        ------
        InputError
            If a part is missing, cannot be read or has the wrong length.
        """
        self.training.unchanged()
        return judge(self, alpha, w, b)

    def plot(self, view: str = "primal") -> "go.Figure":
        """Draw the app's board. Above two coordinates it is a projection.

        Parameters
        ----------
        view : {"primal", "dual"}, default="primal"
            The first marks w and the margin, and the second α.

        Returns
        -------
        plotly.graph_objects.Figure

        Raises
        ------
        InputError
            If there is no such view.
        """
        return self.training.plot(self, view)

    def link(self, address: str = "http://localhost:8501") -> str:
        """Return the URL that opens this problem in the app.

        Parameters
        ----------
        address : str, default="http://localhost:8501"
            Where the app runs.

        Returns
        -------
        str

        Raises
        ------
        DualSvmError
            If the points are too many for a link, or the app does not take this kernel or C.
        """
        return link_to(address, self.training.points(), self.problem)

    def _repr_markdown_(self) -> str:
        return summary(self).latex
