"""The two QPs and KKT, against the lecture's four points worked by hand."""

from fractions import Fraction

import numpy as np
import pytest

from dualsvm.core import textbook
from tests.truth import LECTURE

Z, y = map(np.array, LECTURE)
ALPHA = np.array([Fraction(1, 2), Fraction(1, 2), Fraction(1), Fraction(0)])
Q_D = [[0, 0, 0, 0], [0, 8, -4, -6], [0, -4, 4, 6], [0, -6, 6, 9]]


def test_the_primal():
    Q, p, A, c, e = textbook.primal_qp(Z, y)
    assert Q.tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 1]] and p.tolist() == [0, 0, 0]
    assert A.tolist() == [[-1, 0, 0], [-1, -2, -2], [1, 2, 0], [1, 3, 0]]
    assert c.tolist() == [1, 1, 1, 1] and e is None


def test_the_soft_primal():
    Q, p, A, c, _ = textbook.primal_qp(np.array([[0], [2]]), np.array([-1, 1]), C=5)
    assert Q.tolist() == np.diag([0, 1, 0, 0]).tolist() and p.tolist() == [0, 0, 5, 5]
    assert A.tolist() == [[-1, 0, 1, 0], [1, 2, 0, 1], [0, 0, 1, 0], [0, 0, 0, 1]]
    assert c.tolist() == [1, 1, 0, 0]


def test_the_dual():
    Q, p, A, c, e = textbook.dual_qp(Z @ Z.T, y)
    assert Q.tolist() == Q_D and p.tolist() == [-1] * 4 and e.tolist() == [-1, -1, 1, 1]
    assert A.tolist() == np.eye(4).tolist() and c.tolist() == [0] * 4
    assert ALPHA @ Q @ ALPHA / 2 + p @ ALPHA == -1


def test_the_soft_dual_only_caps_alpha():
    Q, _, A, c, _ = textbook.dual_qp(Z @ Z.T, y, C=1)
    assert Q.tolist() == Q_D and (A @ ALPHA - c).tolist() == [0.5, 0.5, 1, 0, 0.5, 0.5, 0, 1]


def test_the_way_back():
    assert textbook.w_from_alpha(Z, y, ALPHA).tolist() == [1, -1]
    assert textbook.b_from_alpha(Z @ Z.T, y, ALPHA) == -1


def test_b_comes_from_a_free_support_vector():
    # With w = 1 and b = −1 the last two are on the wrong side, and would give b = −2.5 and 0.5.
    Z, y = np.array([[0], [2], [1.5], [0.5]]), np.array([-1, 1, -1, 1])
    assert textbook.b_from_alpha(Z @ Z.T, y, np.array([3, 3, 5, 5]), C=5) == -1


@pytest.mark.parametrize(
    ("alpha", "w", "b", "largest"),
    [
        ([0.5, 0.5, 1, 0], [1, -1], -1, [0, 0, 0, 0]),
        ([0, 0, 0, 0], [0, 0], 0, [1, 0, 0, 0]),
        ([0.5, 0.5, 1.5, 0], [1, -1], -1, [0, 0, 1, 0]),
        ([1, 1, 2, 0], [2, -2], -2, [0, 0, 0, 2]),
        ([-0.5, 0.5, 0, 0], [1, -1], -1, [0, 0.5, 2, 0]),
    ],
)
def test_each_kkt_condition_has_its_own_residual(alpha, w, b, largest):
    alpha, w = np.array(alpha), np.array(w)
    w_error = w - textbook.w_from_alpha(Z, y, alpha)
    residuals = textbook.kkt_residuals(y, alpha, Z @ w + b, w_error=w_error)
    assert [residual.max() for residual in residuals] == largest


@pytest.mark.parametrize(
    ("alpha", "largest"), [(0.25, [0, 0, 0, 0]), (0.125, [0, 0, 0, 3 / 32]), (0.5, [0, 0.25, 0, 0])]
)
def test_under_a_soft_margin_only_a_bounded_point_may_be_inside_the_band(alpha, largest):
    scores = np.array([-2, 2]) * alpha  # of the points −1 and +1
    residuals = textbook.kkt_residuals(np.array([-1, 1]), np.full(2, alpha), scores, C=0.25)
    assert [residual.max() for residual in residuals] == largest
