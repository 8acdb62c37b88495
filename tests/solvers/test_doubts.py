"""What happens where rounding leaves a float answer in doubt: rationals, and advice."""

import numpy as np
import pytest
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import dualsvm
from dualsvm import RBF, Polynomial, Transform
from dualsvm.api.summary import summary
from dualsvm.solvers.finish import budget, finding, in_rationals
from dualsvm.solvers.finish.doubts import Doubts
from tests.truth import noisy


@pytest.mark.parametrize(("kernel", "d", "shift"), [(Transform(4), 2, 4), (Polynomial(3), 12, 3)])
def test_digits_that_floats_lose_are_found_in_rationals(kernel, d, shift):
    X, y = noisy(70, d)
    X = (X + shift).round(2) * (1 if d == 2 else np.r_[20, np.ones(d - 1)])
    assert dualsvm.solve(X, y, kernel=kernel, C=10).certificate.exact


def survey(N):
    rng = np.random.default_rng(0)
    X = rng.integers(1, 6, (N, 6))
    return X, X[:, :3].sum(axis=1) + rng.normal(0, 1.5, N) > 9


@pytest.mark.parametrize("C", [0.01, 1])
@pytest.mark.parametrize("N", [2000, 4000])
@pytest.mark.parametrize("one_hot", [False, True])
def test_standardised_answers_to_a_survey_take_no_rational_pivot(one_hot, N, C, monkeypatch):
    X, y = survey(N)
    X = scale((X[:, :, None] == np.arange(1, 6)).reshape(N, -1) if one_hot else X)
    monkeypatch.setattr(in_rationals, "pivot", None)
    s, peer = dualsvm.solve(X, y, C=C), SVC(kernel="linear", C=C).fit(X, y)
    assert s.w == pytest.approx(peer.coef_[0], abs=1e-2) and not s.alpha_unique
    margins = (2 * y - 1) * (X @ s.w + s.b)
    assert s.primal_value == pytest.approx(s.w @ s.w / 2 + C * (1 - margins).clip(0).sum())
    assert s.w == pytest.approx((s.alpha * (2 * y - 1)) @ X, abs=1e-10)
    assert s.alpha.sum() - s.w @ s.w / 2 == pytest.approx(s.primal_value, rel=1e-9)
    assert "may not be unique" in str(summary(s))


def test_inseparable_one_hot_answers_are_not_taken_for_a_mass_of_ties(monkeypatch):
    X, y = survey(1200)
    X = (X[:, :, None] == np.arange(1, 6)).reshape(1200, -1)
    monkeypatch.setattr(finding, "least_norm", None)  # which would take minutes among thousands
    with pytest.raises(dualsvm.NotSeparable):
        dualsvm.solve(X, y, kernel=Polynomial(2))


def test_rationals_stop_when_their_budget_runs_out(monkeypatch):
    X, y = survey(300)
    exact = dualsvm.solve(scale(X), y, C=1)
    monkeypatch.setattr(Doubts, "false_ties", 0)  # so that the pivots come as a surprise
    monkeypatch.setattr(budget, "FOR_A_DOUBT", 2.5e5)
    pivot, budgets = in_rationals.pivot, []
    monkeypatch.setattr(in_rationals, "pivot", lambda *of: budgets.append(of[2]) or pivot(*of))
    s = dualsvm.solve(scale(X), y, C=1)
    assert -budgets[0].each <= budgets[0].left < 0
    assert exact.exact and not s.exact and not s.alpha_unique
    assert s.w == pytest.approx(exact.w, abs=1e-12)


def test_a_tie_that_the_fifteenth_digit_parts_is_no_short_decimal():
    X = np.random.default_rng(0).uniform(2, 3, (1100, 2)).round(2)
    y = np.resize([-1, 1], 1100)
    X[:, 0] *= y
    X[:4] = [[-1, 0], [1, 0], [-2, 0], [1.000000000000002, 1]]
    assert dualsvm.solve(X, y).candidates.tolist() == [0, 1]


def advice(X, y, kernel, C):
    with pytest.raises(dualsvm.DualSvmError) as caught:
        dualsvm.solve(X, y, kernel=kernel, C=C)
    return caught.value.args[0].fields["next"].fields


@pytest.mark.parametrize("C", [None, 1e14])
def test_the_C_that_a_refusal_advises_works(C, either_guess):
    X, y = noisy(400)
    better = advice(X, y, RBF(1), C)["C"]
    assert dualsvm.solve(X, y, kernel=RBF(1), C=better).margin > 0.01


def test_the_gamma_that_a_refusal_advises_works():
    X, y = noisy(30)
    better = advice(X * 1e-9, y, RBF(1), 1)["gamma"]
    assert (dualsvm.solve(X * 1e-9, y, kernel=RBF(better), C=1).predict(X * 1e-9) == y).mean() > 0.8


def test_a_refusal_of_huge_kernel_values_says_to_standardise():
    X, y = noisy(300, 12)
    assert advice(X + 300, y, Polynomial(4), 1)["largest"] == pytest.approx(1.4e24, rel=0.5)
    assert dualsvm.solve(X, y, kernel=Polynomial(4), C=1).alpha_unique


def test_thousands_of_long_decimals_are_not_solved_in_rationals():
    X, y = noisy(20, 300)
    assert not dualsvm.solve(X, y).certificate.exact
    assert dualsvm.solve(X.round(), y).certificate.exact
