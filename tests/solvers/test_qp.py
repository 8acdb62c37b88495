"""cvxopt's own answers to the two QPs, with no finishing to hide a fault."""

import math

import numpy as np
import pytest

import dualsvm
from dualsvm.core import textbook
from dualsvm.solvers import qp
from tests.truth import LECTURE, planted


def raw_answer(method, X, y, C=math.inf):
    X, y = np.array(X, float), np.array(y, float)
    return qp.solve_primal(X, y, C) if method == "primal" else qp.solve_dual(X @ X.T, y, C)


@pytest.mark.parametrize("method", ["primal", "dual"])
class TestEachForm:
    def test_the_four_points(self, method):
        raw = raw_answer(method, *LECTURE)
        assert raw.alpha == pytest.approx([0.5, 0.5, 1, 0], abs=1e-5)
        assert raw.scores == pytest.approx([-1, -1, 1, 2], abs=1e-5)
        assert raw.b == pytest.approx(-1, abs=1e-5)

    def test_a_planted_optimum(self, method):
        X, y, alpha, w = planted(np.random.default_rng(0), 30, 5, 4)
        raw = raw_answer(method, X, y)
        assert raw.alpha == pytest.approx(alpha, abs=1e-2)
        assert raw.scores == pytest.approx(X @ w, abs=1e-3)

    def test_a_soft_margin(self, method):
        raw = raw_answer(method, [[0], [2], [1.5], [0.5]], [-1, 1, -1, 1], C=5)
        assert raw.alpha == pytest.approx([3, 3, 5, 5], abs=1e-3)
        assert raw.scores == pytest.approx([-1, 1, 0.5, -0.5], abs=1e-3)

    @pytest.mark.parametrize("C", [None, 1e-6, 0.1, 10, 1e12])
    def test_cvxopt_is_credited_on_ordinary_problems(self, method, C):
        for seed in range(5):
            X, y, *_ = planted(np.random.default_rng(seed), 12, 2, 3)
            s = dualsvm.solve(X, y, method, C=C)
            assert (s.method, s.cvxopt_failed) == (method, False)

    def test_cvxopt_is_not_credited_with_an_answer_that_was_thrown_away(self, method, monkeypatch):
        sound = getattr(textbook, f"{method}_qp")
        broken = lambda *given: sound(*given)._replace(c=sound(*given).c - 1)  # noqa: E731
        monkeypatch.setattr(textbook, f"{method}_qp", broken)
        s = dualsvm.solve(*LECTURE, method)
        assert (s.method, s.cvxopt_failed) == ("special", True)
        assert s.alpha.tolist() == [0.5, 0.5, 1, 0]
