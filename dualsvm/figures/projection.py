"""Where each point is drawn: at its own x, or in a true projection of z."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.kernels import Kernel, Linear
from dualsvm.session.analysis import Analysis

SAMPLE = 120  # points from which the direction of widest spread is judged


@dataclass(frozen=True, eq=False)
class Projection:
    positions: Array  # (N, 2)
    titles: tuple[str, str]
    projected: bool  # the axes are directions in z, not the inputs
    flat: bool  # straight lines in z are straight here, so hulls are true


def projection_of(analysis: Analysis) -> Projection:
    return analysis.keep("projection", lambda: _projection(analysis))


def _projection(analysis: Analysis) -> Projection:
    points = analysis.points
    X = points.X.astype(float, copy=False)
    if points.d <= 2:
        first, second, *_ = (*points.feature_names, "", "")
        positions = X if points.d == 2 else np.column_stack([X, np.zeros(len(X))])
        return Projection(positions, (first, second), False, analysis.model.kind == "linear")
    kernel, solution = (
        analysis.floats.kernel if analysis.has_problem else Linear(),
        analysis.solution,
    )
    if solution and solution.certificate.norm2 > 0:
        distance = solution.plane.rounded.values(X) * solution.margin
        positions = np.column_stack([_spread(kernel, X, distance, 1), distance])
        return Projection(
            positions, ("along the hyperplane", "distance from the hyperplane"), True, True
        )
    positions = _spread(kernel, X, np.zeros(len(X)), 2) if len(X) else np.zeros((0, 2))
    return Projection(positions, ("widest direction", "next widest"), True, True)


def _spread(kernel: Kernel, X: Array, distance: Array, count: int) -> Array:
    """Return each point's coordinates along the unit directions, across w, of widest spread.

    This is principal component analysis on a sample, by inner products alone.
    """
    X = X - X[0] if kernel.shift_invariant else X
    sample = np.linspace(0, len(X) - 1, max(count, min(len(X), SAMPLE))).astype(int)
    K = kernel.gram(X[sample], X[sample])
    K = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    along_w = distance[sample] - distance[sample].mean()
    spreads, directions = np.linalg.eigh(K - np.outer(along_w, along_w))
    columns = np.zeros((len(X), count))
    for at in range(count):
        if spreads[-1 - at] > 1e-12 * K.trace() > 0:
            mix = directions[:, -1 - at] / np.sqrt(spreads[-1 - at])
            mix -= mix.mean()
            columns[:, at] = kernel.apply(X, X[sample], mix) - (mix @ along_w) * distance
    return columns - columns.mean(axis=0)
