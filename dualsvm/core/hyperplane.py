"""The hyperplane wᵀz + b = 0, where w = Σ αₙyₙzₙ."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number, dot, is_exact, like
from dualsvm.caching import cached_property
from dualsvm.core.kernels import Kernel, Tick
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import ROUNDING, SAFETY, TIE, UNNOTICED


@dataclass(frozen=True, eq=False)
class Hyperplane:
    kernel: Kernel
    anchors: Array  # the points with αₙ ≠ 0
    beta: Array  # their yₙαₙ
    w: Array | None  # None under a kernel
    b: Number
    expanded: "Hyperplane | None" = None  # the same one in `Problem.expanded`, to compute with

    @classmethod
    def from_alpha(cls, problem: Problem, alpha: Array, b: Number = 0) -> "Hyperplane":
        """Represent w by the data. α is in the problem's arithmetic."""
        rows = alpha.nonzero()[0]
        anchors, beta = problem.X[rows], alpha[rows] * problem.y[rows]
        w = problem.kernel.weights(anchors, beta) if problem.kernel.explicit else None
        return cls(problem.kernel, anchors, beta, w, b)

    @property
    def _uses_w(self) -> bool:
        return self.w is not None and self.w.dtype == self.beta.dtype

    def scores(self, X: Array, tick: Tick = None) -> Array:
        """Return wᵀΦ(x) for each row of X, which is in this hyperplane's arithmetic."""
        if self.expanded:
            return self.expanded.scores(X, tick)
        if self._uses_w:
            return self.kernel.features(X) @ self.w
        return self.kernel.apply(X, self.anchors, self.beta, tick)

    def values(self, X: Array) -> Array:
        """Return wᵀΦ(x) + b for each row of X, which is in this hyperplane's arithmetic."""
        return self.scores(X) + self.b

    @cached_property
    def norm2(self) -> Number:
        """wᵀw."""
        if self.expanded:
            return self.expanded.norm2
        if self.w is not None and self._uses_w:
            return dot(self.w, self.w)
        total = dot(self.beta, self.kernel.apply(self.anchors, self.anchors, self.beta))
        return max(total, like(self.beta, 0))  # rounding may take a sum near 0 below it

    @property
    def rounded(self) -> "Hyperplane":
        """The same hyperplane in floats."""
        return self._rounded if is_exact(self.beta) else self

    @cached_property
    def _rounded(self) -> "Hyperplane":  # holding itself would keep its anchors alive
        w = None if self.w is None else self.w.astype(float)
        anchors, beta = self.anchors.astype(float), self.beta.astype(float)
        expanded = self.expanded and self.expanded.rounded
        return Hyperplane(self.kernel, anchors, beta, w, float(self.b), expanded)

    def rounding_at(self, X: Array, enough: float = UNNOTICED) -> Array:
        """Estimate the float error in wᵀΦ(x) + b at each row of X, which holds floats.

        An estimate below `enough` need not be tight.
        """
        plane = self.rounded.expanded or self.rounded
        kernel = plane.kernel
        if plane.w is not None:
            terms = np.abs(kernel.features(X)) @ np.abs(plane.w)
        else:
            terms = kernel.term_sizes(X, plane.anchors, plane.beta, enough / ROUNDING)
        return ROUNDING * (terms + abs(plane.b))

    def rounding(self, points: Problem, margins: Array | None = None) -> float:
        """Estimate the largest float error in wᵀzₙ + b among these points.

        If their functional margins are given, points that are clearly beyond 1 do not count.
        """
        plane = self.rounded
        if plane.w is None or points.N == 0:
            errors = self.rounding_at(points.X.astype(float, copy=False))
            if margins is not None:
                errors = errors[~(margins > 1 + TIE + SAFETY * errors)]
            return float(errors.max(initial=0))
        sizes = np.abs(points.feature_box).max(axis=0).astype(float, copy=False)
        return float(ROUNDING * (sizes @ np.abs(plane.w) + abs(plane.b)))
