import numpy as np

from dualsvm.figures.camera import Camera
from dualsvm.lessons.examples import LECTURE


def test_the_opening_view():
    camera = Camera.fitted(LECTURE.X)
    assert (camera.low <= [-2, -2]).all() and (camera.high >= [5, 4]).all()
    assert camera.snap_steps == [0.5, 0.5]
    assert camera.zoomed(5, camera.centre).snap_steps[0] * 10 == 1


def test_very_different_ranges_each_fill_their_axis():
    penguins = np.random.default_rng(0).uniform((13, 2700), (21, 6300), (100, 2))
    camera = Camera.fitted(penguins)
    assert (np.ptp(camera.pixels_of(penguins), axis=0) > 0.7 * camera.pixels).all()
    assert list(camera.rounded(np.array([15.4, 4120.0]), snap=True)) == [15, 4000]
    assert Camera.fitted(np.array([[0, 0], [10, 0.5]])).equal_scales  # a problem to do by hand


def test_a_press_anywhere_in_a_support_vectors_box_takes_it():
    camera = Camera.fitted(LECTURE.X)
    x, y = camera.pixels_of(LECTURE.X)[1]
    assert camera.nearest(LECTURE.X, x + 14, y - 14) == 1
    assert camera.nearest(LECTURE.X, x + 18, y) is None
    assert camera.nearest(LECTURE.X, x + 18, y, touch=True) == 1
    assert camera.nearest(LECTURE.X[[1, 0, 1]], x, y) == 2
