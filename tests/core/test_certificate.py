"""The certificate accepts the optimum, and rejects each kind of near miss for the right reason."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from dualsvm import RBF, solve
from dualsvm.arithmetic import array_like, like
from dualsvm.core.certificate import certify, proves_inseparable
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernel_cache import KernelCache
from tests.truth import LECTURE

HALF = Fraction(1, 2)
XOR = [[0, 0], [1, 1], [1, 0], [0, 1]], [1, 1, -1, -1]


def failures(alpha, b, exact, data=LECTURE, C=None):
    problem = make_problem(*data, C=C)
    points = problem.exact if exact else problem
    alpha = array_like(points.X, alpha)
    return certify(problem, alpha, Hyperplane.from_alpha(points, alpha, like(alpha, b))).failures


@pytest.mark.parametrize(("exact", "e"), [(True, Fraction(1, 10**30)), (False, Fraction(1, 10**8))])
def test_near_misses(exact, e):
    assert failures([HALF, HALF, 1, 0], -1, exact) == ()
    assert "primal feasible" in failures([HALF, HALF, 1, 0], -1 + e, exact)
    assert "primal feasible" in failures([a * (1 - e) for a in (HALF, HALF, 1, 0)], -1 + e, exact)
    # Scaling up keeps every constraint, but lifts the support vectors off the boundary.
    too_far = failures([a * (1 + e) for a in (HALF, HALF, 1, 0)], -1 - e, exact)
    assert "primal-inner optimal" in too_far and "primal feasible" not in too_far
    # The first point is the origin, so its α changes the balance and leaves w alone.
    assert "dual-inner optimal" in failures([HALF + e, HALF, 1, 0], -1, exact)
    # These give the right w, with weight on the point that is off the boundary.
    assert "primal-inner optimal" in failures([HALF - e, HALF, 1 - 3 * e, 2 * e], -1, exact)
    assert "dual feasible" in failures([HALF + e, HALF, 1 + 3 * e, -2 * e], -1, exact)


@pytest.mark.parametrize("exact", [True, False])
def test_soft_margin_near_misses(exact):
    pair, C = ([[0], [2]], [-1, 1]), Fraction(1, 10)
    assert failures([C, C], 0, exact, pair, C) == ()
    assert "dual feasible" in failures([HALF, HALF], -1, exact, pair, C)
    assert "primal-inner optimal" in failures([C * (1 - Fraction(1, 10**9))] * 2, 0, exact, pair, C)
    assert "primal-inner optimal" in failures([C, C], Fraction(61, 100), exact, pair, C)


def test_w_must_be_the_sum_that_alpha_gives():
    problem = make_problem(*LECTURE)
    plane = Hyperplane.from_alpha(problem, np.array([0.5, 0.5, 1, 0]), -1.0)
    assert certify(problem, np.array([0.6, 0.4, 1, 0]), plane).failures[0] == "dual-inner optimal"


def test_a_kernel_answer_is_checked():
    s = solve(*XOR, kernel=RBF(1))
    assert certify(s.problem, s.alpha, s.plane).failures == ()
    assert certify(s.problem, s.alpha, replace(s.plane, b=1e-8)).failures
    assert "dual-inner optimal" in certify(s.problem, s.alpha * (1 + 1e-9), s.plane).failures


def test_the_cache_of_another_problem_proves_nothing():
    s = solve(*XOR, kernel=RBF(1))
    cache = KernelCache(RBF(1), s.problem.X.copy())
    assert certify(s.problem, s.alpha, s.plane, cache=cache).failures == ()
    for other in make_problem(*XOR, RBF(5)), make_problem(2 * s.problem.X, XOR[1], RBF(1)):
        with pytest.raises(ValueError, match="another problem"):
            certify(other, s.alpha, Hyperplane.from_alpha(other, s.alpha, s.b), cache=cache)


def test_floats_too_coarse_to_prove_anything_are_rejected():
    far = np.array(LECTURE[0]) + 10**9, LECTURE[1]
    assert "enough precision" in failures([HALF, HALF, 1, 0], -1, False, far)
    assert failures([HALF, HALF, 1, 0], -1, True, far) == ()


@pytest.mark.parametrize("offset", [0, 10**8])
@pytest.mark.parametrize("exact", [True, False])
def test_witnesses(exact, offset):
    problem = make_problem(np.array(XOR[0]) + offset, XOR[1])
    model = problem.exact.X if exact else problem.X
    assert proves_inseparable(problem, array_like(model, [1, 1, 1, 1]))
    for wrong in ([0, 0, 0, 0], [-1, -1, -1, -1], [2, 1, 1, 1], [1.00001, 0.99999, 1, 1]):
        assert not proves_inseparable(problem, array_like(model, wrong))
