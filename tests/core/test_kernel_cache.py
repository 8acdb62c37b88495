import numpy as np
import pytest

from dualsvm import RBF, Polynomial
from dualsvm.core import kernel_cache
from dualsvm.core.kernel_cache import KernelCache

X = np.random.default_rng(0).standard_t(3, size=(600, 5)) + 7
X[1], X[3] = X[0], X[2] + 1e-3


@pytest.mark.parametrize("gamma", [0.001, 0.3, 1e4, 1e13])
def test_rbf_keeps_its_digits_far_from_the_centre(gamma):
    truth = np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    assert np.abs(RBF(gamma).gram(X, X) - truth).max() < 3e-14


@pytest.mark.parametrize("rows_held", [0, 150, 600])
def test_sums_are_the_same_whatever_is_kept(rows_held, monkeypatch):
    monkeypatch.setattr(kernel_cache, "CACHE_BYTES", 8 * 600 * rows_held)
    rng, K = np.random.default_rng(1), (1 + X @ X.T / 100) ** 3
    cache = KernelCache(Polynomial(3, 0.01), X)
    for count in 5, 120, 3, "all", 400, 10:
        if count != "all":
            points, beta = rng.permutation(600)[:count], rng.random(count)
            assert cache.scores(points, beta) == pytest.approx(beta @ K[points], rel=1e-13)
        elif cache.holds_all:
            cache.keep_all()
    assert cache.count == rows_held
