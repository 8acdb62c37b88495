import numpy as np
import pytest
from scipy.spatial.distance import pdist

from dualsvm.core.kernels import RBF, Linear, Transform
from dualsvm.core.points import Points
from dualsvm.lessons.examples import LECTURE
from tests.figures.drawn import solved


@pytest.mark.parametrize("kernel", [Linear(), Transform(), RBF()])
@pytest.mark.parametrize("d", [2, 5])
def test_a_projection_is_true(kernel, d):
    X = np.random.default_rng(0).normal(size=(40, d)).round(2)
    found = solved(Points(X, np.where(X[:, 0] > 0, 1, -1)), kernel)
    positions, solution = found.z_projection.positions, found.solution
    if found.z_projection.projected:
        heights = np.abs(positions[solution.support, 1])
        np.testing.assert_allclose(heights, solution.margin, rtol=1e-6)
    K = kernel.gram(X, X)
    true2 = (K.diagonal()[:, None] + K.diagonal() - 2 * K)[np.triu_indices(40, 1)]
    assert (pdist(positions) ** 2 <= true2 * (1 + 1e-9)).all()


def test_points_in_a_plane_keep_their_distances():
    X = LECTURE.X @ np.array([[0.6, 0, 0.8], [0, 1, 0]]) + 5
    positions = solved(Points(X.round(9), LECTURE.y)).projection.positions
    np.testing.assert_allclose(pdist(positions), pdist(LECTURE.X))


def test_a_small_move_does_not_mirror_the_projection():
    moves = [LECTURE.moved(3, [3 + step / 50, 0.25]) for step in range(30)]
    across = np.array([solved(each, RBF(0.2)).z_projection.positions[:, 0] for each in moves])
    assert np.abs(np.diff(across, axis=0)).max() < 0.05
