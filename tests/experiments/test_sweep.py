import math

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

from dualsvm import RBF, InputError, Polynomial, Transform
from dualsvm.experiments.sweep import Sweep, sweep
from dualsvm.experiments.validation import Validation

FOUR = [[0, 0], [2, 2], [2, 0], [3, 0]], ["no", "no", "yes", "yes"]
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]
IRIS, SPECIES = load_iris(return_X_y=True)


def test_the_lectures_points():
    test = [[5, 0], [0, 5], [9, 0]], ["yes", "yes", "no"]
    assert sweep(*FOUR, C=math.inf, test=test).to_dict("records") == [
        {
            "C": math.inf,
            "E_in": 0,
            "training_errors": 0,
            "E_out": 2 / 3,
            "test_errors": 2,
            "support_vectors": 3,
            "free": 3,
            "bounded": 0,
            "alpha_unique": True,
            "alpha_sum": 2,
            "w_norm": pytest.approx(2**0.5),
            "margin": pytest.approx(0.5**0.5),
        }
    ]


def test_every_row_agrees_with_svc():
    X, y, X_test, y_test = IRIS[::2], SPECIES[::2], IRIS[1::2], SPECIES[1::2]
    grid = {"positive": [1, 2], "gamma": [0.1, 2], "C": [0.3, 10]}
    table = sweep(X, y.astype(str), kernel=RBF(), test=(X_test, y_test.astype(str)), **grid)
    assert len(table) == 8
    for row in table.itertuples():
        svc = SVC(C=row.C, gamma=row.gamma, tol=1e-9).fit(X, y == row.positive)
        alpha = np.abs(svc.dual_coef_[0])
        assert row.E_in == pytest.approx(1 - svc.score(X, y == row.positive))
        assert row.E_out == pytest.approx(1 - svc.score(X_test, y_test == row.positive))
        assert (row.free, row.bounded) == ((alpha < row.C).sum(), (alpha == row.C).sum())
        assert row.alpha_sum == pytest.approx(alpha.sum(), rel=1e-4)


def test_as_many_folds_as_points_is_leave_one_out():
    X, y = IRIS[50::4, :2], SPECIES[50::4]
    theirs = 1 - cross_val_score(SVC(gamma=1, C=3, tol=1e-9), X, y, cv=LeaveOneOut()).mean()
    assert sweep(X, y, kernel=RBF(1), C=3, folds=len(y)).E_val[0] == pytest.approx(theirs)
    assert theirs > 0


def test_splits_follow_the_seed_and_each_repeat_has_one_winner():
    X, y = IRIS[50:, :2], SPECIES[50:]
    table = sweep(X, y, kernel=RBF(1), C=[0.001, 3], hold_out=30, repeats=4, seed=7)
    splits = [held for (held,) in Validation(None, 30, 4, 7).held_out(100)]
    errors = [
        1 - SVC(gamma=1, C=3).fit(np.delete(X, held, 0), np.delete(y, held)).score(X[held], y[held])
        for held in splits
    ]
    assert table.E_val[1] == pytest.approx(np.mean(errors))
    assert table.times_best.tolist() == [0, 4]
    assert len({tuple(held) for held in splits}) == 4


def test_rows_compete_only_with_those_of_the_same_positive_class():
    table = sweep(IRIS, SPECIES, positive=[0, 2], C=[1e-5, 1], hold_out=50, repeats=3)
    assert table.times_best.tolist() == [0, 3, 0, 3]


def test_a_setting_with_no_solution_is_a_row_that_says_so():
    first, second = Sweep(*XOR, {"degree": [1, 2]}, Transform()).rows()
    assert "not separable" in str(first.failure) and first.margin is None
    assert (second.failure, second.mistakes, second.free) == (None, 0, 4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"C": [1, -1]}, "C must be"),
        ({"C": 1, "kernel": "rbf"}, "kernel must be"),
        ({"C": []}, "at least one"),
        ({"gamma": [1]}, "vary gamma"),
        ({"degree": [2], "kernel": RBF()}, "vary degree"),
        ({"degree": [2.5], "kernel": Polynomial()}, "degree must be"),
        ({"positive": ["maybe"]}, "class “maybe”"),
        ({"test": ([[1, 2, 3]], ["no"])}, "needs 2 features"),
        ({"test": ([[1, 2]], [1])}, "labels that the training points lack"),
        ({"folds": 5}, "from 2 to 4"),
        ({"hold_out": 0.2}, "from 1 to 3"),
        ({"folds": 2, "hold_out": 1}, "either"),
    ],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        sweep(*FOUR, **options)


@pytest.mark.parametrize("y_test", [[1, -1, -1], [1, 2, 3]])
def test_test_labels_of_another_kind_do_not_pass_for_the_rest(y_test):
    X, y = [0, 1, 2], ["1", "2", "3"]
    with pytest.raises(InputError, match="labels"):
        sweep(X, y, positive="1", C=100, test=(X, y_test))
    assert sweep(X, y, positive="1", C=100, test=(X, ["1", "2", "9"])).E_out[0] == 0


@pytest.mark.parametrize(
    ("y", "cause"),
    [([1, 2, 3, np.nan], "missing.*row 3"), ([1, None, 2, 3], "missing"), ([1, 2, 3], "lengths")],
)
def test_a_point_without_a_label_does_not_join_the_rest(y, cause):
    with pytest.raises(InputError, match=cause):
        sweep(FOUR[0], y, positive=1, C=1)
