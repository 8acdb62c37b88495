from fractions import Fraction as F

import numpy as np

from dualsvm.arithmetic import rationals
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Polynomial
from dualsvm.errors import NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.solve import solve_problem
from dualsvm.working import hulls


def test_p_is_weighed_out_with_least_norm():
    problem = make_problem([[0, 0], [0, 2], [2, 0], [2, 2], [2, 1]], [-1, -1, 1, 1, 1]).exact
    picks = hulls.picks_of(problem, rationals([1, 1, 2, 0, 0]))
    # (5, 1) is outside the hull, whose nearest point (2, 1) is the mean of the three circles.
    alpha = hulls.with_pick(problem, picks, 1, [5, 1], Clock())
    assert alpha.tolist() == [F(1, 4), F(1, 4), F(1, 6), F(1, 6), F(1, 6)]


def test_hulls_that_meet_are_0_apart_whatever_the_rounding():
    distances = []
    for seed in range(12):
        X = np.random.default_rng(seed).normal(size=(100, 2))
        problem = make_problem(X, np.tile([1, -1], 50), Polynomial(2))
        try:
            solve_problem(problem)
        except NotSeparable as error:
            distances.append(hulls.picks_of(problem, error.witness).apart2)
    assert distances == [0] * 12


def test_the_witness_sentence_names_where_the_hulls_meet():
    problem = make_problem([[0, 0], [2, 2], [2, 0], [0, 2]], [-1, -1, 1, 1]).exact
    sentence = hulls.witness_sentence(problem, rationals([F(1, 2)] * 4))
    assert str(sentence.fields["position"]) == "(1, 1)"
