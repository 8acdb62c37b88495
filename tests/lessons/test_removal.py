from fractions import Fraction as F

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import RBF
from dualsvm.lessons import removal
from dualsvm.lessons.removal import Change, LeftOut
from dualsvm.solvers.solve import solve_problem
from tests.truth import LECTURE


def left_out(problem):
    return list(removal.leave_each_out(problem, solve_problem(problem).support.tolist()))


def test_the_four_points_by_hand():
    # Without (0, 0) the line is x₂ = 1, and (0, 0) falls among the circles.
    # Without (2, 2) it is x₁ = 1. Without (2, 0) it is 2x₁ − 2x₂ = 3, which keeps (2, 0) a circle.
    assert left_out(make_problem(*LECTURE)) == [
        LeftOut(0, 1, is_mistake=True),
        LeftOut(1, 1, is_mistake=True),
        LeftOut(2, F(8, 9), is_mistake=False),
    ]


def test_the_only_point_of_a_class_is_a_mistake():
    assert left_out(make_problem([[0], [1]], [-1, 1])) == [
        LeftOut(0, None, is_mistake=True),
        LeftOut(1, None, is_mistake=True),
    ]


@pytest.mark.parametrize(("kernel", "name"), [(None, "linear"), (RBF(1), "rbf")])
def test_the_mistakes_are_those_of_leaving_out_every_point_in_scikit_learn(kernel, name):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(40, 2))
    y = np.where(X[:, 0] + rng.normal(size=40) / 2 > 0, 1, -1)
    theirs = cross_val_predict(SVC(kernel=name, gamma=1, C=3, tol=1e-9), X, y, cv=LeaveOneOut())
    ours = [each.point for each in left_out(make_problem(X, y, kernel, 3)) if each.is_mistake]
    assert ours == np.flatnonzero(theirs != y).tolist() and len(ours) > 3


@pytest.mark.parametrize(
    ("C", "off", "expected"),
    [(None, [2, 3], Change.NOTHING), (None, [1], Change.OPTIMUM), (0.1, [2, 3], Change.RANGE_OF_B)],
)
def test_what_leaving_points_out_changes(C, off, expected):
    problem = make_problem([[0, 0], [2, 0], [3, 0], [4, 1]], [-1, 1, 1, 1], None, C)
    after = solve_problem(removal.without(problem, off))
    assert removal.change(solve_problem(problem), after) is expected
