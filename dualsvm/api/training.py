"""A caller's points and labels, with what the `Problem` made from them leaves out."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array
from dualsvm.core.inputs import column_names, make_problem, read_rows
from dualsvm.core.kernels import Kernel
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.text.messages import msg

if TYPE_CHECKING:
    import plotly.graph_objects as go

# Past this many numbers, copying X would be a large part of a linear hard margin's whole solve.
MOST_COPIED = 100_000
WATCHED_ROWS = 32


@dataclass(frozen=True, eq=False)
class TrainingSet:
    problem: Problem
    classes: Array  # the caller's labels for −1 and +1
    columns: tuple[Any, ...] | None  # of a data frame
    watched: Array | None  # a copy of some rows, where the problem may share the caller's X

    @classmethod
    def read(cls, X: Any, y: Any, kernel: Kernel | None, C: AnyNumber | None) -> "TrainingSet":
        problem, watched = make_problem(X, y, kernel, C), None
        if problem.X.size > MOST_COPIED and problem.is_linear and not problem.is_soft:
            watched = _some_rows(problem).copy()
        else:
            floats = problem.X.copy()
            source = floats if problem.source is problem.X else problem.source.copy()
            problem = replace(problem, X=floats, source=source)
        classes = np.asarray(y).ravel()[[problem.y.argmin(), problem.y.argmax()]]
        return cls(problem, classes, column_names(X), watched)

    def unchanged(self) -> Problem:
        """Return the problem, unless the caller has since rescaled or shuffled the X it shares."""
        problem = self.problem
        if self.watched is not None and not (
            np.array_equal(self.watched, _some_rows(problem))
            and np.array_equal(problem.box, read_rows(problem.source)[2])
        ):
            raise DualSvmError(
                msg(
                    "X has been changed in place since it was solved, and was too large to copy. "
                    "Solve again, or pass X.copy() to solve."
                )
            )
        return problem

    def points(self) -> Points:
        """Return the points under the caller's names, as a board or a link holds them."""
        problem = self.unchanged()
        points = Points(problem.X, problem.y.astype(int))
        if problem.source.dtype == object or problem.sizes.max() > 2**53:  # floats would round it
            points = replace(points, X=Points.of([*row, 1] for row in problem.source.tolist()).X)
        if self.columns and all(isinstance(name, str) for name in self.columns):
            points = replace(points, feature_names=self.columns)
        minus, plus = self.classes.tolist()
        if (minus, plus) != (-1, 1):
            points = replace(points, class_names=(str(minus), str(plus)))
        return points

    def plot(self, outcome: Solution | NotSeparable, view: str = "primal") -> "go.Figure":
        from dualsvm.api.plotting import standalone_board

        return standalone_board(self.points(), self.problem.kernel, outcome, view)


def _some_rows(problem: Problem) -> Array:
    return problem.source[:: -(-problem.N // WATCHED_ROWS)]
