"""DualSVC beside SVC, and inside scikit-learn's own tools."""

import math

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import dualsvm
from dualsvm.sklearn import DualSVC
from tests.truth import LECTURE

X, y = make_moons(80, noise=0.3, random_state=0)


def test_scikit_learns_own_checks():
    check_estimator(DualSVC(), on_skip=None)


def test_the_defaults_are_those_of_svc():
    ours = DualSVC().get_params()
    del ours["time_limit"]
    assert ours.items() <= SVC().get_params().items()


@pytest.mark.parametrize(
    "settings",
    [{}, {"gamma": "auto", "C": 10}, {"kernel": "linear"}, {"kernel": "poly", "coef0": 1}],
)
def test_the_attributes_are_those_of_svc(settings):
    labels = np.array(["o", "x"])[y]
    ours, theirs = DualSVC(**settings).fit(X, labels), SVC(**settings, tol=1e-9).fit(X, labels)
    for name in ("classes_", "support_", "n_support_", "support_vectors_"):
        assert np.array_equal(getattr(ours, name), getattr(theirs, name))
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    for name in ["dual_coef_", "intercept_"] + ["coef_"] * hasattr(theirs, "coef_"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), abs=1e-3)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-4)
    assert np.array_equal(ours.predict(X), theirs.predict(X))


def test_an_infinite_c_is_the_hard_margin():
    hard = DualSVC(kernel="linear", C=math.inf)
    assert hard.fit(*LECTURE).dual_coef_.tolist() == [[-0.5, -0.5, 1]]
    assert hard.coef_.tolist() == [[1, -1]] and hard.intercept_.tolist() == [-1]
    with pytest.raises(dualsvm.NotSeparable):
        hard.fit(X, y)


def test_a_kernel_of_our_own_and_one_that_we_lack():
    assert DualSVC(kernel=dualsvm.Transform(2)).fit(X, y).coef_.shape == (1, 5)
    with pytest.raises(dualsvm.InputError, match="sigmoid"):
        DualSVC(kernel="sigmoid").fit(X, y)


def test_a_grid_search_over_a_pipeline_of_three_classes():
    def scores(svm):
        model = make_pipeline(StandardScaler(), OneVsRestClassifier(svm))
        search = GridSearchCV(model, {"onevsrestclassifier__estimator__C": [0.1, 10]}, cv=3)
        return search.fit(*load_iris(return_X_y=True)).cv_results_["mean_test_score"].tolist()

    assert scores(DualSVC()) == scores(SVC(tol=1e-9))
