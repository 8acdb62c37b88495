"""What happens where rounding leaves a float answer in doubt: refinement, and advice."""

import numpy as np
import pytest

import dualsvm
from dualsvm import RBF, Polynomial, Transform
from dualsvm.core.problem import Problem
from dualsvm.solvers.finish import in_floats
from tests.truth import noisy


@pytest.mark.parametrize(("kernel", "d", "shift"), [(Transform(4), 2, 4), (Polynomial(3), 12, 3)])
def test_refinement_gives_the_digits_of_rationals(kernel, d, shift, monkeypatch):
    X, y = noisy(70, d)
    X = (X + shift).round(2) * (1 if d == 2 else np.r_[20, np.ones(d - 1)])
    refine, refinements = in_floats.refined, []
    monkeypatch.setattr(
        in_floats, "refined", lambda *given: refinements.append(refine(*given)) or refinements[-1]
    )
    s = dualsvm.solve(X, y, kernel=kernel, C=10)
    assert refinements[0] and not s.certificate.exact
    monkeypatch.setattr(Problem, "is_small", True)
    truth = dualsvm.solve(X, y, kernel=kernel, C=10)
    assert s.alpha == pytest.approx(truth.alpha, rel=1e-13, abs=0)
    assert s.b == pytest.approx(truth.b, rel=1e-13)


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
