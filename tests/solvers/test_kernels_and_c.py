"""Kernels and the soft margin, against scikit-learn, rationals and each other."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

import dualsvm
from dualsvm import RBF, Polynomial, Transform
from dualsvm.arithmetic import rationals
from dualsvm.core.certificate import proves_inseparable
from dualsvm.core.inputs import make_problem
from dualsvm.core.problem import Problem
from tests.truth import noisy

PEERS = [
    (None, {"kernel": "linear"}),
    (RBF(0.7), {"kernel": "rbf", "gamma": 0.7}),
    (Polynomial(3, 0.25, 2), {"kernel": "poly", "degree": 3, "gamma": 0.25, "coef0": 2}),
    (Polynomial(2, 0.5, 0), {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 0}),
]


def assert_same(s, truth):
    assert s.alpha == pytest.approx(truth.alpha, rel=0, abs=1e-8 * truth.alpha.max())
    assert s.b == pytest.approx(truth.b, rel=1e-8, abs=1e-8)
    assert s.margin == pytest.approx(truth.margin, rel=1e-8)
    for name in ("support", "bounded", "candidates", "alpha_unique", "b_unique"):
        assert np.array_equal(getattr(s, name), getattr(truth, name)), name


@pytest.mark.parametrize(("N", "d"), [(40, 2), (200, 12), (1200, 2)])
@pytest.mark.parametrize("C", [0.05, 5])
@pytest.mark.parametrize(("kernel", "settings"), PEERS)
def test_scikit_learn_agrees(kernel, settings, C, N, d, either_guess):
    X, y = noisy(N, d)
    s = dualsvm.solve(X, y, kernel=kernel, C=C)
    peer = SVC(C=C, tol=1e-8, **settings).fit(X, y)
    assert s.decision_function(X) == pytest.approx(peer.decision_function(X), abs=2e-3)
    assert (s.w is None) == (kernel is not None)
    if N < 1000:
        assert_same(dualsvm.solve(X, y, "dual", kernel=kernel, C=C), s)


@pytest.mark.parametrize("C", [None, 1])
@pytest.mark.parametrize(("N", "degree"), [(30, 2), (50, 5), (700, 3)])
def test_a_polynomial_kernel_matches_its_transform(N, degree, C):
    X = np.random.default_rng(N).integers(-10, 11, (N, 2)) / 2
    y = np.where((X**2).sum(axis=1) > 14, 1, -1)
    s = dualsvm.solve(X, y, kernel=Polynomial(degree), C=C)
    explicit = dualsvm.solve(X, y, "primal" if N < 100 else "auto", kernel=Transform(degree), C=C)
    assert_same(s, explicit)
    assert s.decision_function(X / 3) == pytest.approx(explicit.decision_function(X / 3), abs=1e-8)


@pytest.mark.parametrize("C", [1e-12, 1e-3, 1, 1e12])
@pytest.mark.parametrize("kernel", [None, Polynomial(2)])
@pytest.mark.parametrize("labels", ["noisy", "few"])
def test_floats_match_rationals_on_a_grid(labels, kernel, C, either_guess, monkeypatch):
    X, y = noisy(240, 3)
    X = X.round()
    if labels == "few":  # the best w is 0
        y = np.where(np.arange(len(y)) % 12, -1, 1)
    s = dualsvm.solve(X, y, kernel=kernel, C=C)
    monkeypatch.setattr(Problem, "is_small", True)
    truth = dualsvm.solve(X, y, kernel=kernel, C=C)
    assert truth.certificate.exact
    assert_same(s, truth)


def test_repeats_act_as_a_larger_c(either_guess):
    X, y = noisy(60)
    once = dualsvm.solve(X, y, kernel=RBF(1), C=15)
    s = dualsvm.solve(np.tile(X, (150, 1)), np.tile(y, 150), kernel=RBF(1), C=0.1)
    assert s.alpha == pytest.approx(np.tile(once.alpha, 150) / 150, abs=1e-9)
    assert once.alpha_unique and not s.alpha_unique


@pytest.mark.parametrize("method", ["dual", "special"])
@pytest.mark.parametrize("gamma", [0.01, 1, 10])
def test_rbf_on_xor(gamma, method):
    s = dualsvm.solve([[0, 0], [1, 1], [1, 0], [0, 1]], [1, 1, -1, -1], method, kernel=RBF(gamma))
    assert s.alpha == pytest.approx([math.expm1(-gamma) ** -2] * 4, rel=1e-8)
    assert (s.b, s.alpha_unique) == (0, True)


def test_rbf_fails_only_where_one_point_has_both_labels():
    with pytest.raises(dualsvm.NotSeparable) as caught:
        dualsvm.solve([[0, 0], [1, 1], [0, 0]], [1, -1, -1], kernel=RBF(1))
    assert caught.value.witness.tolist() == [1, 0, 1]


def test_kernel_values_that_underflow_are_refused():
    X, y = noisy(30)
    with pytest.raises(dualsvm.InputError, match="underflow"):
        dualsvm.solve(X * 1e-40, y, kernel=Polynomial(9, coef0=0))


def test_a_huge_c_still_gives_the_least_w_among_equal_slacks():
    # Each w from 1 to 2 leaves the same total slack, so only ½wᵀw tells them apart.
    X = np.repeat([[-1], [1], [-0.5], [0.5], [-0.25], [0.25]], [1, 1, 300, 300, 600, 600], axis=0)
    y = np.repeat([-1, 1, -1, 1, 1, -1], [1, 1, 300, 300, 600, 600])
    assert dualsvm.solve(X, y, C=1e14).w.tolist() == [1]


@pytest.mark.parametrize("degree", [7, 8])
def test_empty_corners_of_the_box_do_not_call_for_rationals(degree):
    X = np.random.default_rng(0).normal(size=(150, 10))
    y = np.where(X[:, 0] > 0, 1, -1)
    X[:, 0] += 0.1 * y
    s = dualsvm.solve(X / 4, y, kernel=Polynomial(degree))
    assert not s.certificate.exact
    exact, plane = s.problem.take(s.support).exact, s.plane
    values = exact.kernel.apply(exact.X, exact.X, rationals(plane.beta)).astype(float) + plane.b
    assert values == pytest.approx(y[s.support], abs=1e-11)


def test_rbf_calls_only_exactly_equal_points_inseparable():
    X, y = [[Fraction(1, 3)], [0.3333333333333333], [Fraction(1, 3)]], [1, -1, -1]
    with pytest.raises(dualsvm.DualSvmError, match=r"No answer could be proved.*points 1 and 2"):
        dualsvm.solve(X[:2], y[:2], kernel=RBF(1))
    with pytest.raises(dualsvm.NotSeparable) as refusal:
        dualsvm.solve(X, y, kernel=RBF(1))
    assert refusal.value.witness.tolist() == [1, 0, 1]
    problem = make_problem(X, y, RBF(1))
    assert proves_inseparable(problem, refusal.value.witness)
    assert not proves_inseparable(problem, np.array([1.0, 1, 0]))
