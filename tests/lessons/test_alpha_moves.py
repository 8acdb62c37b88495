import math
from fractions import Fraction as F
from itertools import permutations

import numpy as np
import pytest

from dualsvm.arithmetic import is_exact, rationals
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds import alpha_moves, paths
from dualsvm.lessons.examples import LECTURE, XOR, clouds
from dualsvm.solvers.clock import Clock
from dualsvm.working import hulls

CIRCLES = [(3.5, 1), (2.5, 3), (4.5, 0), (4, 3.5), (3, -1), (1, 3.5)]
CROSSES = [(-1, 0), (0, 1.5), (-1.5, 2.5), (0.5, -1), (1, 0.5), (-0.5, -1.5)]
TWELVE = Points.of([(*x, 1) for x in CIRCLES] + [(*x, -1) for x in CROSSES])
CASES = {
    "lecture": (LECTURE, Model()),
    "twelve": (TWELVE, Model()),
    "C binds": (clouds(7), Model(C=F(1, 21))),
    "polynomial": (clouds(7), Model("polynomial", degree=5)),
    "floats": (clouds(7), Model("rbf", C=F(1))),
    "inseparable": (XOR, Model()),
}


def bound(analysis, alpha):
    """Σ α − ½ αᵀQα, straight from the definition."""
    Q = analysis.problem.Q(np.arange(len(alpha)))
    return alpha.sum() - alpha @ Q @ alpha / 2


def random_move(analysis, alpha, rng):
    problem, kind = analysis.problem, rng.integers(8)
    n, m = rng.choice(len(alpha), 2, replace=False).tolist()
    value = alpha_moves.slider_top(analysis) * int(rng.integers(41)) / 40
    if kind == 0:
        return alpha_moves.balanced(analysis, alpha_moves.with_entry(analysis, alpha, n, value))
    if kind == 1:
        return paths.best_step(analysis, alpha).alpha
    if kind in (2, 3, 4) and alpha.any():
        path = [
            paths.along_one(analysis, alpha, n),
            paths.along_pair(analysis, alpha, n, m),
        ][kind % 2]
        return path.at(value if path.peak is None or rng.random() < 0.5 else path.peak)
    if kind == 5 and problem.is_linear and alpha.any():
        target = rng.integers(-200, 400, 2) / 100
        moved = hulls.with_pick(problem, hulls.picks_of(problem, alpha), (-1) ** n, target, Clock())
        return alpha_moves.shortened(analysis, moved)
    return alpha_moves.with_entry_balanced(analysis, alpha, n, value)


@pytest.mark.parametrize("case", CASES)
def test_alpha_stays_short_and_balanced_under_every_move(case):
    analysis, rng = Analysis(*CASES[case]), np.random.default_rng(0)
    problem, alpha, seen = analysis.problem, alpha_moves.opening_alpha(analysis), set()
    for _ in range(400):
        alpha = random_move(analysis, alpha, rng)
        seen.add(tuple(alpha))
        assert alpha.min() >= 0 and alpha.max() <= problem.C
        if not is_exact(alpha):
            assert abs(problem.y @ alpha) <= 1e-14 * alpha.sum()
        elif not alpha_moves.is_optimum(analysis, alpha):
            assert problem.y @ alpha == 0
            assert max(len(str(value)) for value in alpha) <= 24
    assert len(seen) > 200


def test_a_slider_gives_its_own_value_and_keeps_simple_fractions():
    analysis = Analysis(LECTURE, Model())
    alpha = alpha_moves.with_entry_balanced(analysis, rationals([1, 2, 3, 0]), 2, 1)
    assert alpha.tolist() == [F(1, 3), F(2, 3), 1, 0]
    alpha = alpha_moves.with_entry_balanced(analysis, rationals([1, 1008, 1009, 0]), 2, F(1, 2))
    assert alpha.tolist() == [F("0.0005"), F("0.4995"), F(1, 2), 0]


def test_rounding_spares_a_thin_margin():
    points = Points.of([(0, 0, -1), (7001, 7001, -1), (3000.01, 3000, 1), (9000, 0, 1)])
    analysis = Analysis(points, Model())
    half = bound(analysis, alpha_moves.opening_alpha(analysis)) / analysis.optimal_value
    assert float(half) == pytest.approx(3 / 4, abs=0.01)


@pytest.mark.parametrize("case", [name for name in CASES if name != "inseparable"])
def test_best_steps_rise_and_the_last_lands_on_the_optimum(case):
    analysis = Analysis(*CASES[case])
    alpha = alpha_moves.opening_alpha(analysis)
    for _ in range(60):
        if alpha_moves.is_optimum(analysis, alpha):
            break
        step = paths.best_step(analysis, alpha)
        gain = bound(analysis, step.alpha) - bound(analysis, alpha)
        assert gain > 0 and float(step.gain) == pytest.approx(float(gain))
        alpha = step.alpha
    assert alpha.tolist() == analysis.solution.multipliers.tolist()


def test_no_other_pair_gains_more():
    analysis = Analysis(clouds(6), Model())
    alpha = alpha_moves.opening_alpha(analysis)
    best = bound(analysis, paths.best_step(analysis, alpha).alpha)
    for n, m in permutations(range(6), 2):
        for value in np.linspace(0, 2 * float(analysis.optimum.max()), 15):
            assert bound(analysis, paths.along_pair(analysis, alpha, n, m).at(value)) <= best


def test_the_hill_by_hand():
    # Along α₃ = t from (1, 1, 2, 0) the bound is 2t − t².
    path = paths.along_one(Analysis(LECTURE, Model()), rationals([1, 1, 2, 0]), 2)
    assert (path.ends, path.peak) == ((0, math.inf), 1)
    assert path.bounds(np.array([0, 0.5, 1, 2])).tolist() == [0, 0.75, 1, 0]


def test_the_hill_stops_where_c_binds():
    analysis = Analysis(LECTURE, Model(C=F(1, 2)))
    path = paths.along_one(analysis, rationals([F(1, 8), F(1, 8), F(1, 4), 0]), 2)
    assert (path.vertex, path.peak) == (1, F(1, 2))
    assert path.at(5).tolist() == [F(1, 4), F(1, 4), F(1, 2), 0]


def test_balancing_an_alpha_on_one_class():
    alpha = alpha_moves.balanced(Analysis(LECTURE, Model()), rationals([1, 0, 0, 0]))
    assert alpha.tolist() == [1, 0, 1, 0]
