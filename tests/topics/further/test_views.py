from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.session.examples import XOR, clouds
from dualsvm.topics.bounds import alpha_panel
from dualsvm.topics.further import curves, raw
from dualsvm.topics.further.solver_trace import Raw
from tests.live.learner import Learner


def at(view, points=None, model=None):
    return Learner("going_further", view, points, model)


def stars(learner):
    traces = learner.frame["figures"]["chart"]["data"]
    marked = [each for each in traces if each.get("marker", {}).get("symbol") == "star"]
    return [(*each["x"], *each["y"]) for each in marked]


def test_the_top_of_the_scale_curve_is_the_optimum():
    learner = at("curves").do("knob", "way", curves.SCALE)
    assert stars(learner) == [(2, 1)]
    assert alpha_panel.alpha_of(learner.do("peak").context).tolist() == [F(1, 2), F(1, 2), 1, 0]


def test_no_best_bound_is_marked_on_a_line_that_rises_for_ever():
    learner = at("curves", XOR).do("knob", "way", curves.SCALE)
    assert stars(learner) == [] and "peak" not in [each["data-event"] for each in learner.controls]
    assert stars(at("curves", XOR, Model(C=F(2))).do("knob", "way", curves.SCALE)) == [(8, 8)]


def test_a_pair_moves_only_two_weights():
    learner = at("curves").do("knob", "way", curves.PAIR).do("peak")
    assert alpha_panel.alpha_of(learner.context).tolist() == [F(1, 2), F(1, 4), F(3, 4), 0]


def test_the_scale_of_zero_has_no_curve():
    learner = at("curves").do("knob", "way", curves.SCALE).slide("along", "", 0)
    assert not alpha_panel.alpha_of(learner.context).any()
    assert "chart" not in learner.frame["figures"]


@pytest.mark.parametrize("model", [Model(), Model("rbf", C=F(1))])
def test_the_special_solvers_bound_rises_to_the_optimum(model):
    analysis = at("rounds", clouds(50), model).context.analysis
    bounds = [step.bound for step in analysis.keep("rounds", list)]
    assert len(bounds) > 2 and bounds == sorted(bounds)
    assert bounds[-1] == pytest.approx(analysis.solution.primal_value)


def test_cvxopts_raw_answer_is_near_the_proved_one_and_not_on_it():
    raw = at("raw").context.analysis.keep("raw", list)
    assert raw.alpha == pytest.approx([0.5, 0.5, 1, 0], abs=1e-6) and raw.alpha[3] > 0
    assert raw.b[:3] == pytest.approx([-1] * 3, abs=1e-6)


def test_one_step_of_linear_regression_by_hand():
    # The rate is 1/(1 + 13), so each βₙ is 1/56, and (w₀, w) = (0, 3, −2)/56.
    learner = at("regression").do("knob", "loss", 1).do("knob", "descent step", 1)
    assert learner.text.count("(0, 0.05357, −0.03571)") == 2


def test_a_status_of_optimal_on_inseparable_points_is_not_offered_as_the_check():
    analysis = at("raw", XOR).context.analysis
    advice = {
        status: str(raw._warning(analysis, Raw(np.ones(4), np.zeros(4), status)))
        for status in ("optimal", "unknown")
    }
    assert "check its status" in advice["unknown"] and "check its status" not in advice["optimal"]
