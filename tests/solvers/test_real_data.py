"""scikit-learn's bundled data, against SVC and against the KKT conditions in its own kernels."""

from functools import cache

import numpy as np
import pytest
from sklearn import datasets
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import dualsvm
from dualsvm import RBF, Polynomial

TASKS = {  # the data, its class +1, and its class −1 or None for the rest
    "cancer": (datasets.load_breast_cancer, 1, None),
    "digits 8": (datasets.load_digits, 8, None),
    "digits 3, 8": (datasets.load_digits, 3, 8),
    "iris": (datasets.load_iris, 1, 2),
    "wine": (datasets.load_wine, 1, None),
}


@cache
def task(name):
    load, plus, minus = TASKS[name]
    X, classes = load(return_X_y=True)
    used = np.isin(classes, [plus, minus]) if minus else slice(None)
    return scale(X)[used], np.where(classes[used] == plus, 1, -1)


def check_against_svc(X, y, kernel, C):
    name = "rbf" if isinstance(kernel, RBF) else "poly"
    s = dualsvm.solve(X, y, kernel=kernel, C=C)  # a refusal fails the test
    peer = SVC(C=C, tol=1e-7, kernel=name, **vars(kernel)).fit(X, y)
    assert s.decision_function(X) == pytest.approx(peer.decision_function(X), rel=2e-3, abs=2e-3)

    # SVC keeps kernel values in float32, so finer checks need the conditions themselves.
    K = pairwise_kernels(X, X[s.support], name, **vars(kernel))
    margins = y * (K @ (s.alpha * y)[s.support] + s.b)
    assert (margins[s.alpha < C] > 1 - 1e-8).all() and (margins[s.alpha > 0] < 1 + 1e-8).all()
    assert abs(s.alpha @ y) <= 1e-12 * s.alpha.sum() and s.alpha.max() <= C
    return s


@pytest.mark.parametrize("seed", range(40))
def test_svc_agrees_on_the_grids_of_homework(seed, compiled):
    rng = np.random.default_rng(seed)
    X, y = task(list(TASKS)[seed % len(TASKS)])
    degree = int(rng.integers(2, 6))
    kernels = (
        RBF(10.0 ** rng.integers(-2, 5)),
        RBF(1 / X.shape[1]),
        Polynomial(degree),
        Polynomial(degree, 1 / X.shape[1], 0),
    )
    check_against_svc(X, y, kernels[seed % len(kernels)], 10.0 ** rng.integers(-4, 4))


@pytest.mark.parametrize(
    ("name", "kernel", "support"),
    [
        ("digits 8", Polynomial(3, 1 / 64, 0), 535),
        ("cancer", Polynomial(4, 1 / 30, 0), 298),
        ("cancer", Polynomial(3), 76),
        ("cancer", Polynomial(5), 89),
        ("digits 3, 8", Polynomial(5), 203),
    ],
)
def test_a_few_long_z_call_for_neither_rationals_nor_a_refusal(name, kernel, support, either_guess):
    s = check_against_svc(*task(name), kernel, 1)
    assert len(s.support) == support and s.alpha_unique and not s.certificate.exact
