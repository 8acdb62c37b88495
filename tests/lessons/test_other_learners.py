import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.lessons import other_learners
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.examples import LECTURE, XOR, clouds


def test_the_perceptron_by_hand():
    # (w₀, w) goes (−1, 0, 0), (0, 2, 0), (−1, 2, 0), (−2, 0, −2), (−1, 2, −2).
    run = other_learners.perceptron_on_beta(Analysis(LECTURE, Model()).floats, np.arange(4))
    assert (run.corrected, run.finished) == ((0, 2, 0, 1, 2), True)


@pytest.mark.parametrize("kind", ["linear", "transform"])
def test_both_forms_take_the_same_steps_in_any_order(kind):
    analysis, betas = Analysis(clouds(30), Model(kind)), set()
    for shuffles in range(6):
        order = other_learners.shuffled(30, shuffles)
        run = other_learners.perceptron_on_beta(analysis.floats, order)
        assert run == other_learners.perceptron_on_w(analysis.floats, order)
        plane = other_learners.hyperplane_of(analysis.problem, run.beta(len(run.corrected), 30))
        assert 0 < other_learners.margin2(analysis.problem, plane) <= analysis.solution.margin**2
        betas.add(run.corrected)
    assert len(betas) > 1


def test_a_run_on_inseparable_points_stops():
    run = other_learners.perceptron_on_w(Analysis(XOR, Model()).floats, np.arange(4))
    assert (len(run.corrected), run.finished) == (other_learners.MOST_CORRECTIONS, False)


@pytest.mark.parametrize("loss", other_learners.PULLS)
@pytest.mark.parametrize("stochastic", [False, True])
def test_regression_is_represented_by_the_data(loss, stochastic):
    points = clouds(20)
    beta, w = other_learners.descend(Analysis(points, Model()).floats, loss, stochastic, 60)
    Z = np.column_stack([np.ones(20), points.X])
    np.testing.assert_allclose((beta * points.y) @ Z, w)
    assert np.mean(np.sign(Z @ w) == points.y) > 0.85
