"""Points on the line, repeated points and flat scores: answers that rounding must not decide."""

import numpy as np
import pytest

import dualsvm
from dualsvm import RBF, Transform
from dualsvm.solvers.finish import doubts


def ratings(seed):
    rng = np.random.default_rng(seed)
    N = int(rng.integers(65, 300))
    X = rng.integers(1, 6, (N, 2))
    return X, np.where(X.sum(axis=1) + 1.5 * rng.normal(size=N) > 6.5, 1, -1)


def test_small_integer_data_is_exact_and_floats_predict_the_same(either_guess, monkeypatch):
    X, y = ratings(159)
    exact = dualsvm.solve(X, y, C=0.01).exact
    truth = X.astype(object) @ exact.w + exact.b
    assert (truth == 0).any()
    monkeypatch.setattr(doubts, "QUICK_EXACT_ENTRIES", 0)
    s = dualsvm.solve(X, y, C=0.01)
    assert s.exact is None
    assert np.array_equal(np.sign(s.decision_function(X)), np.sign(truth))
    assert np.array_equal(np.sign(s.margins(np.arange(len(y)))), np.sign(y * truth))


def test_a_tiny_rbf_score_far_from_every_point_keeps_its_sign():
    s = dualsvm.solve([[-1], [1]], [-1, 1], kernel=RBF(100))
    assert s.predict([[-0.1], [0], [0.1]]).tolist() == [-1, -1, 1]


def clashing(N, d):
    """Points drawn with repeats, of which every tenth has its label turned over."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N, d)).round(3)[rng.integers(0, N, N)]
    y = np.where(X[:, 0] + X[:, 1] ** 2 > 1, 1, -1)
    y[::10] *= -1
    return X, y


def test_repeats_with_both_labels_are_not_mistaken_for_barely_free(either_guess):
    X, y = clashing(400, 30)
    s = dualsvm.solve(X, y, kernel=Transform(2), C=1000)
    votes = (X[:, None] == X).all(axis=2) @ y  # so many features fit each point's majority
    assert s.exact is None and np.array_equal(s.predict(X)[votes != 0], np.sign(votes[votes != 0]))
