import numpy as np
import pytest
from scipy.spatial.distance import pdist

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.figures.camera import Camera
from dualsvm.figures.projection import projection_of
from dualsvm.session.analysis import Analysis
from dualsvm.session.examples import LECTURE


@pytest.mark.parametrize("kind", ["linear", "transform", "rbf"])
def test_a_projection_is_true(kind):
    X = np.random.default_rng(0).normal(size=(40, 5)).round(2)
    analysis = Analysis(Points(X, np.where(X[:, 0] > 0, 1, -1)), Model(kind))
    positions, solution = projection_of(analysis).positions, analysis.solution
    np.testing.assert_allclose(np.abs(positions[solution.support, 1]), solution.margin)
    K = analysis.model.kernel.gram(X, X)
    true2 = (K.diagonal()[:, None] + K.diagonal() - 2 * K)[np.triu_indices(40, 1)]
    assert (pdist(positions) ** 2 <= true2 * (1 + 1e-9)).all()


def test_points_in_a_plane_keep_their_distances():
    X = LECTURE.X @ np.array([[0.6, 0, 0.8], [0, 1, 0]]) + 5
    positions = projection_of(Analysis(Points(X.round(9), LECTURE.y), Model())).positions
    np.testing.assert_allclose(pdist(positions), pdist(LECTURE.X))


def test_the_opening_view():
    camera = Camera.fitted(LECTURE.X)
    assert (camera.low <= [-2, -2]).all() and (camera.high >= [5, 4]).all()
    assert camera.snap_step == 0.5
    assert camera.zoomed(5, camera.centre).snap_step * 10 == 1
