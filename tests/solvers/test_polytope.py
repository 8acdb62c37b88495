"""The set of optimal α against brute force."""

import numpy as np
import pytest

import dualsvm
from dualsvm.solvers.finish.polytope import Polytope
from tests.truth import brute_force, grid_problem


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("d", [1, 2, 3])
def test_ranges_and_least_norm(d, exact):
    rng, seen = np.random.default_rng(d), 0
    while seen < 6:
        X, y = grid_problem(rng, d)
        brute = brute_force(X, y)
        if brute is None or brute["unique"]:
            continue
        seen += 1
        s = dualsvm.solve(X, y)
        rows = s.candidates
        alpha = s.multipliers[rows] if exact else s.alpha[rows]
        optimal = Polytope.around(s.part(rows) if exact else s.problem.take(rows), alpha)
        found = [optimal.extreme(alpha, at, sign) for at in range(len(rows)) for sign in (-1, 1)]
        found += list(optimal.least_norm())
        truth = [end for n in rows for end in brute["ranges"][n]]
        truth += [brute["alpha"][n] for n in rows]
        assert found == (truth if exact else pytest.approx(np.array(truth, float), abs=1e-9))
        assert not optimal.is_only(alpha)
