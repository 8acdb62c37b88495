"""A transform that is given by its features, whether or not they are rational."""

from dataclasses import dataclass

import numpy as np
import pytest

import dualsvm
from dualsvm.core.kernels import Code, Explicit


@dataclass(frozen=True)
class Square(Explicit):
    rational: bool = True
    code = Code("X**2 @ (X**2).T")

    def features(self, X):
        return X * X

    def dimension(self, d):
        return d


class Reciprocal(Square):
    def features(self, X):
        return 1 / X


both = pytest.mark.parametrize("rational", [True, False])
every_method = pytest.mark.parametrize("method", ["primal", "dual", "special"])


@both
@every_method
def test_distinct_points_with_one_z_share_their_alpha(rational, method):
    s = dualsvm.solve([[-2], [-1], [1], [2]], [1, -1, -1, 1], method, kernel=Square(rational))
    assert s.alpha == pytest.approx([1 / 9] * 4) and not s.alpha_unique
    assert (*s.w, s.b) == pytest.approx((2 / 3, -5 / 3))
    assert s.certificate.exact == rational


@both
@every_method
def test_distinct_points_with_one_z_can_be_inseparable(rational, method):
    with pytest.raises(dualsvm.NotSeparable) as caught:
        dualsvm.solve([[-1], [1], [2]], [1, -1, -1], method, kernel=Square(rational))
    assert caught.value.witness == pytest.approx([1, 1, 0])


@both
@pytest.mark.parametrize("kernel", [Square, Reciprocal])
@pytest.mark.parametrize("C", [None, 0.1, 10])
@pytest.mark.parametrize("N", [6, 12, 40, 900])
def test_it_is_the_linear_svm_on_its_features(N, C, kernel, rational):
    rng = np.random.default_rng(N)
    X = rng.choice([-4, -2, -1, -1 / 64, 0.5, 1, 2, 4], (N, 2))
    X[:2] = [[0.5, 0.5], [4, 4]]
    Z = kernel().features(X)
    y = np.where(Z.sum(axis=1) > 3.1, 1, -1)
    s, truth = dualsvm.solve(X, y, kernel=kernel(rational), C=C), dualsvm.solve(Z, y, C=C)
    assert s.alpha == pytest.approx(truth.alpha, abs=1e-9)
    assert s.decision_function(X) == pytest.approx(truth.decision_function(Z), abs=1e-9)
    assert s.alpha_unique == truth.alpha_unique
