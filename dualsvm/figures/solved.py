"""What a figure is drawn from: points, a model and the finished solve. Nothing here solves."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.caching import cached_property
from dualsvm.core.kernels import Kernel, Linear
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution, roles_of
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.figures.outlines import hull
from dualsvm.figures.projection import Projection, in_x, in_z


@dataclass(frozen=True, eq=False)
class Solved:
    points: Points
    kernel: Kernel
    outcome: Solution | DualSvmError | None = None  # None shows the points and gives nothing away

    @property
    def solution(self) -> Solution | None:
        return self.outcome if isinstance(self.outcome, Solution) else None

    @property
    def witness(self) -> Array | None:
        """The weights that prove the points inseparable."""
        return self.outcome.witness if isinstance(self.outcome, NotSeparable) else None

    @property
    def has_z(self) -> bool:
        """Whether a solve has shown that every point has features that can be drawn."""
        return isinstance(self.outcome, Solution | NotSeparable)

    @cached_property
    def projection(self) -> Projection:
        """Where a board draws the points: at x, or projected if x has over two coordinates."""
        if self.points.d <= 2:
            return in_x(self.points, self.kernel)
        return in_z(self.points, self.kernel if self.has_z else Linear(), self.solution)

    @cached_property
    def z_projection(self) -> Projection:
        """Where the points lie in the Z-space."""
        if self.points.d > 2 or not self.has_z:
            return self.projection
        return in_z(self.points, self.kernel, self.solution)

    @cached_property
    def roles(self) -> Array:
        return roles_of(len(self.points), self.solution)

    @cached_property
    def mistakes(self) -> Indices:
        """The points that get the wrong class. Only one whose α has reached C can."""
        solution = self.solution
        if solution is None or len(solution.bounded) == 0:
            return np.zeros(0, dtype=int)
        rows = solution.bounded
        margins, y = solution.margins(rows), self.points.y[rows]
        return rows[(margins < 0) | ((margins == 0) & (y > 0))]  # on the line the class is −1

    @cached_property
    def _hulls(self) -> dict[tuple[Projection, int], Array]:
        return {}

    def hull(self, projection: Projection, side: int) -> Array:
        """Return the outline of one class's convex hull."""
        if (projection, side) not in self._hulls:
            self._hulls[projection, side] = hull(projection.positions[self.points.y == side])
        return self._hulls[projection, side]
