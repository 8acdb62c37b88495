import time
from fractions import Fraction as F
from threading import Event

import numpy as np

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons import removal
from dualsvm.lessons.examples import EXAMPLES, XOR, clouds
from dualsvm.topics.support import leave_one_out, switches
from tests.live.learner import Learner

NOISY = Points(np.random.default_rng(0).normal(size=(80, 2)), np.tile([1, -1], 40))


def at(view, points=None, model=None):
    return Learner("support_vectors", view, points, model).do("toggle", "fold leave one out")


def finished(learner):
    while learner.reply.get("poll"):
        time.sleep(0.02)
        learner.do("up")
    return learner


def events(learner):
    return [each["data-event"] for each in learner.controls]


def test_switching_a_support_vector_off_and_on():
    learner = at("matter").drag((2, 2))
    assert switches.points_off(learner.context).tolist() == [1]
    assert "1/‖w‖ = 1/√2 ≈ 0.707" in learner.text and "1/‖w‖ = 1." in learner.text
    assert "1/‖w‖" not in learner.do("switch-typed", "", "2").text


def test_keeping_only_the_support_vectors_with_one_exception():
    learner = at("matter", clouds(600)).do("only-support")
    support = learner.context.analysis.solution.support
    assert len(switches.points_off(learner.context)) == 600 - len(support)
    assert "1/‖w‖" not in finished(learner).text
    assert support[0] in switches.points_off(learner.do("switch", support[0]).context)
    assert len(switches.points_off(learner.do("all-on").context)) == 0


def test_the_leave_one_out_error_stands_beside_its_bound():
    assert "= 2/4 = 0.5 ≤ #SV/N = 3/4 = 0.75" in at("matter").text
    assert "= 0/4 = 0 ≤ #SV/N = 4/4 = 1" in at("matter", EXAMPLES["many_alphas"].points).text


def test_many_solves_wait_to_be_asked_and_then_run_in_the_background():
    learner = at("matter", NOISY, Model(C=F(1)))
    problem, support = learner.context.analysis.floats, learner.context.analysis.solution.support
    assert learner.workspace.jobs == {} and "E_loo ≤" in learner.text
    mistakes = sum(each.is_mistake for each in removal.leave_each_out(problem, support))
    assert f"E_loo = {mistakes}/80" in finished(learner.do("leave-out")).text


def test_stopped_work_goes_on_from_where_it_was(monkeypatch):
    asked, has_ten, may_go_on = [], Event(), Event()

    def pausing(problem, support, limit):
        asked.append(len(support))
        for count, n in enumerate(support):
            if count == 10:
                has_ten.set()
                may_go_on.wait()
            yield removal.LeftOut(n, 1.0, is_mistake=True)

    monkeypatch.setattr(removal, "leave_each_out_in_turns", pausing)
    learner = at("matter", NOISY, Model(C=F(1))).do("leave-out")
    has_ten.wait()
    assert "leave-out" in events(learner.do("stop-leaving-out"))
    may_go_on.set()
    count = len(learner.context.analysis.solution.support)
    assert f"E_loo = {count}/80" in finished(learner.do("leave-out")).text
    assert asked == [count, count - 10]


def test_an_edit_drops_the_old_error():
    learner = finished(at("matter", NOISY, Model(C=F(1))).do("leave-out"))
    learner.state.edit(NOISY, Model(C=F(2)))
    assert "E_loo ≤" in learner.do("up").text
    assert leave_one_out.JOB not in learner.state.scratch


def test_the_arrows_end_at_w():
    learner = at("building")
    assert "= [1, −1]" in learner.text
    lines = [each for each in learner.frame["figures"]["vectors"]["data"] if "marker" in each]
    assert (1, -1) in [end for each in lines for end in zip(each["x"], each["y"], strict=True)]
    assert "w = 0" in at("building", XOR, Model(C=F(1))).text


def test_stepping_through_the_perceptron():
    # (w₀, w) goes (−1, 0, 0), (0, 2, 0), (−1, 2, 0), (−2, 0, −2), (−1, 2, −2).
    learner = at("perceptron")
    assert "= (2, −2), w₀ = −1" in learner.text and "βₙ 2 1 2 0" in learner.text
    assert "= (2, 0), w₀ = 0" in learner.do("rewind").do("advance").do("advance").text


def test_no_margin_is_given_where_w_is_zero():
    learner = at("matter", XOR, Model(C=F(1)))
    assert "∞" not in learner.text and "∞" not in learner.do("switch", 0).text


def test_one_step_of_linear_regression_by_hand():
    # The rate is 1/(1 + 13), so each βₙ is 1/56, and (w₀, w) = (0, 3, −2)/56.
    learner = at("perceptron").do("set", "learner", "linear").do("set", "descent step", 1)
    assert learner.text.count("(0, 0.05357, −0.03571)") == 2


def test_a_small_change_is_given_with_the_digits_that_show_it():
    text = at("matter", Points.of([(0, -1), (2, 1), (2.0001, 1)])).do("switch", 1).text
    assert "from 0.5 to ≈ 0.49995." in text and "and is now 1/‖w‖ ≈ 1.00005." in text
