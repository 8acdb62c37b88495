"""Where each point is drawn: at its own x, or in a true projection of z."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.kernels import Kernel, Linear
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.figures.style import Label
from dualsvm.files.phrases import scaling_of
from dualsvm.text.formulas import component
from dualsvm.text.messages import msg

SAMPLE = 120  # points from which the direction of widest spread is judged


@dataclass(frozen=True, eq=False)
class Projection:
    positions: Array  # (N, 2)
    titles: tuple[Label, ...]  # one for each axis that means something
    projected: bool  # the axes are directions in z, not coordinates
    flat: bool  # straight lines in z are straight here, so hulls are true


def in_x(points: Points, kernel: Kernel) -> Projection:
    """Draw points of one or two coordinates where they are."""
    titles: list[Label] = [component("x", k) for k in range(points.d)]
    for k, name in enumerate(points.feature_names):  # the equation is still written in x₁ and x₂
        if name.casefold() not in (f"x{k + 1}", str(titles[k])):
            titles[k] = f"{titles[k]}: {name}"
    if points.scaling:
        titles = [scaling_of(points, k, 14) for k in range(points.d)]
    return Projection(_in_a_plane(points.X), tuple(titles), False, isinstance(kernel, Linear))


def in_z(points: Points, kernel: Kernel, solution: Solution | None) -> Projection:
    """Draw z itself if it has one or two coordinates, or else look along the hyperplane."""
    X = points.X.astype(float, copy=False)
    if kernel.explicit and kernel.dimension(points.d) <= 2:
        Z = kernel.features(X)
        titles: tuple[Label, ...] = tuple(component("z", k) for k in range(Z.shape[1]))
        return Projection(_in_a_plane(Z), titles, False, True)
    if solution and solution.certificate.norm2 > 0:
        distance = solution.plane.rounded.values(X) * solution.margin
        positions = np.column_stack([_spread(kernel, X, distance, 1), distance])
        titles = msg("along the hyperplane"), msg("distance from the hyperplane")
    else:
        positions = _spread(kernel, X, np.zeros(len(X)), 2) if len(X) else np.zeros((0, 2))
        titles = msg("direction of widest spread"), msg("next widest")
    return Projection(positions, titles, True, True)


def _in_a_plane(rows: Array) -> Array:
    rows = rows.astype(float, copy=False)
    return rows if rows.shape[1] == 2 else np.column_stack([rows, np.zeros(len(rows))])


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
    columns -= columns.mean(axis=0)
    # An eigenvector's sign is arbitrary. Left so, the picture would flip about during a drag.
    leaning = np.arange(1, len(sample) + 1) ** 0.5 @ columns[sample]
    return columns * np.where(leaning < 0, -1, 1)
