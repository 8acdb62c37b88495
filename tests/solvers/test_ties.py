"""Points on the line, repeated points and flat scores: answers that rounding must not decide."""

import numpy as np
import pytest

import dualsvm
from dualsvm import RBF, Polynomial, Transform
from dualsvm.solvers.finish import budget, doubts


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


def test_small_integer_data_with_no_free_point_is_exact():
    s = dualsvm.solve(*ratings(27), C=0.01)
    assert len(s.free) == 0 and s.exact


def test_ties_among_yes_or_no_features_are_exact_under_a_polynomial():
    X = np.random.default_rng(0).integers(0, 2, (80, 5))
    s = dualsvm.solve(X, X[:, 0] + X[:, 1] > 0, kernel=Polynomial(3, 1, 0))
    assert len(s.candidates) > 36 and s.exact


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


def test_rationals_solve_what_both_labels_on_long_z_hide_from_floats(either_guess, monkeypatch):
    X, y = clashing(90, 8)
    s = dualsvm.solve(X, y, kernel=Polynomial(5), C=1000)
    votes = (X[:, None] == X).all(axis=2) @ y
    assert s.exact and np.array_equal(s.predict(X)[votes != 0], np.sign(votes[votes != 0]))
    monkeypatch.setattr(budget, "FOR_AN_ANSWER", budget.FOR_A_DOUBT)
    with pytest.raises(dualsvm.DualSvmError):
        dualsvm.solve(X, y, kernel=Polynomial(5), C=1000)


def hidden_class(N, seed):
    """A rare class inside another, over which wᵀz is almost flat."""
    y = np.where(np.arange(N) < N // 10, 1, -1)
    X = np.random.default_rng(seed).normal(size=(N, 2)) * np.where(y > 0, 0.6, 1)[:, None]
    return (X * [0.09, 1] + [0.3, -4]).round(6), y


def in_both_orders(X, y, kernel, C):
    return [dualsvm.solve(X[::step], y[::step], kernel=kernel, C=C) for step in (1, -1)]


@pytest.mark.parametrize(("N", "seed"), [(900, 10), (2000, 0)])
def test_a_flat_rbf_score_has_the_same_support_in_any_order(N, seed, compiled):
    first, second = in_both_orders(*hidden_class(N, seed), RBF(4), 0.01)
    assert (len(first.candidates) > 1000) == (N == 2000)
    assert np.array_equal(first.alpha > 0, second.alpha[::-1] > 0)
    assert first.margin == pytest.approx(second.margin, rel=1e-6)


def test_alpha_is_not_called_unique_where_floats_cannot_tell(either_guess):
    assert not dualsvm.solve(*hidden_class(500, 0), kernel=RBF(0.01), C=1).alpha_unique
    # Every point is a candidate at C here too, but none can stand in for another.
    apart = dualsvm.solve(np.arange(100), np.resize([1, -1], 100), kernel=RBF(1000), C=1)
    assert len(apart.candidates) == len(apart.bounded) == 100 and apart.alpha_unique


def test_w_at_0_under_a_high_degree_has_the_same_alpha_in_any_order(either_guess):
    first, second = in_both_orders(*hidden_class(500, 0), Polynomial(5), 1e-4)
    assert first.margin == second.margin == np.inf and first.b == -1
    assert first.alpha == pytest.approx(second.alpha[::-1], rel=0, abs=1e-10)
