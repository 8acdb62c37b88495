"""Bad input is named, and good input is left alone."""

import pickle

import numpy as np
import pytest

import dualsvm
from dualsvm.core.inputs import read_rows
from dualsvm.text.messages import Message
from tests.truth import LECTURE

X, y = LECTURE


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([*X[:3], [np.nan, 0]], y, "NaN in row 3"),
        ([X[0], [0, -np.inf], *X[2:]], y, "infinity in row 1"),
        (np.float32([X[0], [0, np.nan], *X[2:]]), y, "NaN in row 1"),
        ([*X[:3], [1e60, 0]], y, "row 3.*at most 1e50"),
        ([*X[:3], [10**400, 0]], y, "too large.*row 3"),
        ([*X[:2], [2], X[3]], y, "ragged: row 2"),
        ([*X[:2], [2, "two"], X[3]], y, "'two' in row 2"),
        ([*X[:2], [2, None], X[3]], y, "None in row 2"),
        (np.array(X) * 1j, y, "where a number should be"),
        (np.ma.masked_equal(X, 3), y, "missing.*row 3"),
        (np.zeros((4, 2, 2)), y, "shape"),
        (np.array(X) * 1e-60, y, "Scale them up"),
        ([], [], "no points"),
        (X, y[:3], "lengths differ"),
        (X, [0, 1, 2, 1], "3 classes.*row 2"),
        (X, [1, 1, 1, 1], "one class"),
        (X, [1, np.nan, -1, 1], "NaN in row 1"),
        (X, ["a", "a", np.nan, np.nan], "NaN in row 2"),
        (X, ["a", None, "b", "b"], "None in row 1"),
        (X, ["a", "b", "b", "B"], "3 classes.*row 3"),
    ],
)
def test_bad_data(points, labels, message):
    with pytest.raises(dualsvm.InputError, match=message) as raised:
        dualsvm.solve(points, labels)
    assert isinstance(raised.value.args[0], Message)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("C", [0, -1, np.nan, -np.inf, "1", 10**400]),
        ("method", ["smo", None]),
        ("kernel", ["rbf", dualsvm.RBF]),
        ("time_limit", [0, np.nan, "1"]),
    ],
)
def test_bad_settings(name, values):
    for value in values:
        with pytest.raises(dualsvm.InputError, match=name):
            dualsvm.solve(X, y, **{name: value})


@pytest.mark.parametrize(
    "settings", [{"degree": 0}, {"degree": 2.5}, {"gamma": 0}, {"gamma": "scale"}, {"coef0": -1}]
)
def test_bad_kernels(settings):
    with pytest.raises(dualsvm.InputError, match=next(iter(settings))):
        dualsvm.Polynomial(**settings)


@pytest.mark.parametrize("C", [None, 1])
@pytest.mark.parametrize("method", ["primal", "dual", "special"])
def test_the_callers_arrays_are_unchanged(method, C):
    points = np.random.default_rng(0).normal(size=(90, 12)) + 50
    labels = np.where(points[:, 0] > 50, 1.0, -1.0)
    before = points.copy(), labels.copy()
    dualsvm.solve(points, labels, method, C=C).predict(points)
    assert np.array_equal(points, before[0]) and np.array_equal(labels, before[1])


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_a_narrow_float_means_the_decimal_that_it_prints_as(dtype):
    rng = np.random.default_rng(0)
    top = 4 if dtype == np.float16 else 20
    values = rng.normal(size=20_000) * 10.0 ** rng.integers(-20, top, 20_000)
    values = np.r_[values, values.round(2), 2.0 ** np.arange(-45, 15), 10.0 ** np.arange(-15, top)]
    narrow = values.astype(dtype)
    assert read_rows(narrow)[0].ravel().tolist() == [float(str(value)) for value in narrow]


def test_labels_may_be_a_row_as_in_a_mat_file():
    X, y = [[0, 0], [2, 2], [2, 0], [3, 0]], np.array([[0, 0, 1, 1]], np.uint8)
    solution = dualsvm.solve(X, y)
    assert (solution.w.tolist(), solution.b) == ([1, -1], -1)
    assert solution.predict(X).tolist() == [0, 0, 1, 1]
