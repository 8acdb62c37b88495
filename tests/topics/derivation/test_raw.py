from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.lessons.examples import XOR, clouds
from dualsvm.lessons.solver_trace import Raw
from dualsvm.topics.derivation import raw
from tests.live.learner import Learner


def unfolded(points=None):
    return Learner("derivation", "6", points).do("uncover").do("toggle", "fold script")


def test_too_many_points_for_cvxopt_leave_the_step_and_its_script():
    text = unfolded(clouds(1001)).text
    assert "up to 1,000" in text and "solvers.qp" in text and "Mind the sign" in text


def test_cvxopts_raw_answer_is_near_the_proved_one_and_not_on_it():
    raw = unfolded().context.analysis.keep("raw", list)
    assert raw.alpha == pytest.approx([0.5, 0.5, 1, 0], abs=1e-6) and raw.alpha[3] > 0
    assert raw.b[:3] == pytest.approx([-1] * 3, abs=1e-6)


def test_a_status_of_optimal_on_inseparable_points_is_not_offered_as_the_check():
    analysis = unfolded(XOR).context.analysis
    advice = {
        status: str(raw._warning(analysis, Raw(np.ones(4), np.zeros(4), status)))
        for status in ("optimal", "unknown")
    }
    assert "check its status" in advice["unknown"] and "check its status" not in advice["optimal"]


def test_without_a_free_support_vector_there_is_no_column_for_b():
    assert "b from this point" in unfolded().text and "proved value is b = −1" in unfolded().text
    text = (
        Learner("derivation", "6", None, Model(C=F(1, 10)))
        .do("uncover")
        .do("toggle", "fold script")
        .text
    )
    assert "b from this point" not in text and "No support vector is free" in text
