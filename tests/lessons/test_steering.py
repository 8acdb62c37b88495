from fractions import Fraction as F
from itertools import permutations

import numpy as np
import pytest

import dualsvm
from dualsvm.arithmetic import rationals
from dualsvm.core.model import Model
from dualsvm.session.analysis import Analysis
from dualsvm.session.examples import EXAMPLES, LECTURE, clouds
from dualsvm.topics.bounds import alpha_moves
from dualsvm.working import hulls

MODELS = [Model(), Model(C=F(1, 20)), Model("polynomial"), Model("rbf", C=F(1))]


def bound(analysis, alpha):
    return dualsvm.lower_bound(
        analysis.points.X, analysis.points.y, alpha, analysis.model.kernel, analysis.model.C
    ).value


@pytest.mark.parametrize("model", MODELS)
def test_a_slider_keeps_alpha_balanced_and_within_c(model):
    analysis, rng = Analysis(clouds(7), model), np.random.default_rng(0)
    alpha, top = (
        alpha_moves.opening_alpha(analysis),
        alpha_moves.slider_top(analysis, analysis.optimum),
    )
    for _ in range(60):
        alpha = alpha_moves.with_entry_balanced(
            analysis.problem, alpha, rng.integers(7), top * int(rng.integers(3)) / 2
        )
        assert -np.inf < bound(analysis, alpha) <= analysis.solution.primal_value + 1e-12


@pytest.mark.parametrize("model", MODELS)
def test_best_steps_climb_to_the_optimum(model):
    analysis = Analysis(clouds(8), model)
    alpha = alpha_moves.opening_alpha(analysis)
    values = [bound(analysis, alpha)]
    while len(values) < 600 and (step := alpha_moves.best_pair(analysis, alpha)):
        alpha = step[2]
        values.append(bound(analysis, alpha))
    assert values == sorted(values)
    assert values[-1] == pytest.approx(analysis.solution.primal_value, rel=1e-6)


def test_no_other_pair_move_gains_more():
    analysis = Analysis(clouds(6), Model())
    alpha = alpha_moves.opening_alpha(analysis)
    best = bound(analysis, alpha_moves.best_pair(analysis, alpha)[2])
    for n, m in permutations(range(6), 2):
        for value in np.linspace(0, 2 * float(analysis.optimum.max()), 15):
            assert (
                bound(analysis, alpha_moves.with_pair(analysis.problem, alpha, n, m, value)) <= best
            )


def test_p_is_weighed_out_with_least_norm():
    problem = Analysis(EXAMPLES["Many optimal α"].points.added([2, 1], 1), Model()).problem
    picks = hulls.picks_of(problem, rationals([1, 1, 2, 0, 0]))
    # (5, 1) is outside the hull, whose nearest point (2, 1) is the mean of the three circles.
    alpha = hulls.with_pick(problem, picks, 1, [5, 1])
    assert alpha.tolist() == [F(1, 4), F(1, 4), F(1, 6), F(1, 6), F(1, 6)]


def test_balancing_an_alpha_on_one_class():
    alpha = alpha_moves.balanced(Analysis(LECTURE, Model()).problem, rationals([1, 0, 0, 0]))
    assert alpha.tolist() == [1, 0, 1, 0]
