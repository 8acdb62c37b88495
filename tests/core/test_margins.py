import math

import numpy as np
import pytest

from dualsvm.arithmetic import rationals
from dualsvm.core.margins import b_interval, primal_objective, settled


def test_only_floats_near_1_are_settled():
    assert settled(np.array([1 - 1e-10, 1 + 1e-6, 0.5])).tolist() == [1, 1 + 1e-6, 0.5]
    assert settled(np.array([1 + 1e-6]), error=1e-5).tolist() == [1]
    assert settled(rationals([1 + 1e-12]))[0] > 1


def test_the_objective_pays_for_slack_only_under_a_soft_margin():
    margins = np.array([2, 1, 0.5, -1])
    assert primal_objective(4, margins, 10) == 2 + 10 * (0.5 + 2)
    assert primal_objective(4, margins, math.inf) == 2


@pytest.mark.parametrize(
    ("alpha", "interval"),
    [([1, 1, 0, 0], (1, 4)), ([1, 0.5, 0, 0], (1, 0)), ([0, 0, 0, 0], (5, 0))],
)
def test_the_interval_of_b(alpha, interval):
    y, b_from = np.array([1, -1, 1, -1]), np.array([5.0, 0, 1, 4])
    assert b_interval(y, np.array(alpha), 1, b_from) == interval
