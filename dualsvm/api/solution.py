"""The `Solution` that `dualsvm.solve` returns."""

from dataclasses import dataclass, field, fields
from typing import Any

from dualsvm.api.training import TrainingSet
from dualsvm.arithmetic import Array
from dualsvm.core import solution as core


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
        self.training.require_same_columns(X)
        return super().decision_function(X)

    def predict(self, X: Any) -> Array:
        """Return each row's class, in the labels that were given. On the line it is −1's."""
        return self.training.classes[(super().predict(X) > 0).astype(int)]
