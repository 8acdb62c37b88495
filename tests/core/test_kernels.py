"""Kernel values against scikit-learn, in both arithmetics."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from dualsvm import RBF, Polynomial, Transform
from dualsvm.arithmetic import rationals


@pytest.mark.parametrize("d", [1, 2, 5])
@pytest.mark.parametrize(
    ("kernel", "constant"),
    [(Polynomial(3, 0.5, 2), 0), (Polynomial(2, 3, 0), 0), (Transform(4), 1)],
)
def test_polynomials(kernel, constant, d):
    rng = np.random.default_rng(d)
    A, B, beta = (rng.integers(-9, 9, shape) / 4 for shape in ((30, d), (20, d), 20))
    K = polynomial_kernel(A, B, kernel.degree, kernel.gamma, kernel.coef0) - constant
    assert kernel.gram(A, B) == pytest.approx(K)
    exact = kernel.apply(rationals(A), rationals(B), rationals(beta))
    assert exact.astype(float) == pytest.approx(K @ beta)
    products = [A[:, list(term)].prod(axis=1) for term in kernel.monomials(d)]
    assert np.array_equal(kernel.evaluate_monomials(A).T, products)
    assert len(products) == kernel.span(d)
    X = rng.normal(size=(300, d))  # no shorter z can give a matrix of this rank
    assert kernel.dimension(d) == np.linalg.matrix_rank(kernel.gram(X, X))


@pytest.mark.parametrize(("d", "gamma"), [(2, 1), (10, 0.1), (10, 5)])
def test_rbf_in_tiles_with_repeats_far_from_the_origin(d, gamma):
    rng = np.random.default_rng(d)
    places = rng.integers(-16, 16, (700, d)) / 8
    A, B = places[rng.integers(0, 700, (2, 3200))]
    beta = rng.normal(size=len(B))
    expected = rbf_kernel(A, B, gamma=gamma) @ beta
    assert RBF(gamma).apply(A + 2**20, B + 2**20, beta) == pytest.approx(expected, abs=1e-12)
