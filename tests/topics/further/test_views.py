from fractions import Fraction as F

from dualsvm.core.model import Model
from dualsvm.lessons.examples import XOR
from dualsvm.topics.further import curves
from dualsvm.widgets import alpha_panel
from tests.live.learner import Learner


def at(view, points=None, model=None):
    return Learner("going_further", view, points, model)


def stars(learner):
    traces = learner.frame["figures"]["chart"]["data"]
    marked = [each for each in traces if each.get("marker", {}).get("symbol") == "star"]
    return [(*each["x"], *each["y"]) for each in marked]


def test_the_top_of_the_scale_curve_is_the_optimum():
    learner = at("curves").do("set", "way", curves.SCALE)
    assert stars(learner) == [(2, 1)]
    assert alpha_panel.alpha_of(learner.do("peak").context).tolist() == [F(1, 2), F(1, 2), 1, 0]


def test_no_best_bound_is_marked_on_a_line_that_rises_for_ever():
    learner = at("curves", XOR).do("set", "way", curves.SCALE)
    assert stars(learner) == [] and "peak" not in [each["data-event"] for each in learner.controls]
    assert stars(at("curves", XOR, Model(C=F(2))).do("set", "way", curves.SCALE)) == [(8, 8)]


def test_a_pair_moves_only_two_weights():
    learner = at("curves").do("set", "way", curves.PAIR).do("peak")
    assert alpha_panel.alpha_of(learner.context).tolist() == [F(1, 2), F(1, 4), F(3, 4), 0]


def test_the_scale_of_zero_has_no_curve():
    learner = at("curves").do("set", "way", curves.SCALE).slide("along", "", 0)
    assert not alpha_panel.alpha_of(learner.context).any()
    assert "chart" not in learner.frame["figures"]
