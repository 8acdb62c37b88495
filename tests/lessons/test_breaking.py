from fractions import Fraction

import numpy as np
import pytest

import dualsvm
from dualsvm.lessons.derivation.breaking import breaking
from tests.truth import LECTURE, grid_problem


def test_on_the_lectures_points_each_attempt_is_the_one_worked_by_hand():
    solution = dualsvm.solve(*LECTURE)
    ignoring, negative, no_sum, doubled = (breaking(solution, at) for at in range(4))
    half = Fraction(1, 2)
    assert list(ignoring.alpha) == [half, 0, half, 0]
    assert (list(ignoring.culprits[0]), ignoring.objective) == ([1], half)
    assert (list(negative.alpha), negative.bound) == ([half, half, 2, -1], 3 * half)
    assert (no_sum.objective, no_sum.bound) == (doubled.objective, doubled.bound) == (4, 0)
    for at, attempt in ((0, ignoring), (2, no_sum), (3, doubled)):
        assert attempt.holds == [other != at for other in range(4)]


@pytest.mark.parametrize("C", [None, 0.125, 4])
def test_the_chosen_condition_breaks_and_every_tick_is_true(C):
    rng, cap = np.random.default_rng(3), C or np.inf
    for _ in range(25):
        X, y = grid_problem(rng)
        try:
            solution = dualsvm.solve(X, y, C=C)
        except dualsvm.NotSeparable:
            continue
        for at in range(4):
            attempt = breaking(solution, at)
            alpha, w = attempt.alpha.astype(float), attempt.plane.w.astype(float)
            brackets = 1 - y * (X @ w + float(attempt.b))
            slack = np.maximum(brackets, 0) * bool(C)
            slack[attempt.ignored] = 0
            assert not attempt.holds[at]
            assert attempt.holds == [
                (brackets - slack).max() < 1e-9,
                alpha.min() >= 0 and alpha.max() <= cap,
                np.allclose([y @ alpha, *(w - alpha * y @ X)], 0),
                np.allclose([alpha * (brackets - slack), ((C or 0) - alpha) * slack], 0),
            ]


@pytest.mark.parametrize("C", [None, 1])
def test_in_floats_too_rounding_breaks_nothing_else(C):
    X = np.random.default_rng(0).normal(size=(30, 2))
    solution = dualsvm.solve(X, np.sign(X[:, 0] * X[:, 1]), kernel=dualsvm.RBF(1), C=C)
    for at in (0, 2, 3):
        assert breaking(solution, at).holds == [other != at for other in range(4)]
    assert breaking(solution, 1).bound > solution.primal_value
