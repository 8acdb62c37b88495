"""The numbers that scenes show, against hand work."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.files.link import read_field
from dualsvm.session.examples import EXAMPLES, LECTURE, XOR, clouds
from dualsvm.topics.derivation.steps import STEPS
from dualsvm.topics.practice.challenges import CHALLENGES
from dualsvm.topics.practice.exercises import COUNT
from tests.live.learner import Learner


@pytest.mark.parametrize(
    ("at", "working"),
    list(enumerate(["0 − 0 = 0", "1 − 1/4 = 3/4", "2 − 13/8 = 3/8", "2 − 1 = 1", "4 − 4 = 0"])),
)
def test_the_lectures_table_of_alphas(at, working):
    assert f"bound = Σ αₙ − ½wᵀw = {working} " in Learner("choose").do("lecture", at).text


def test_a_slider_that_passes_zero_keeps_the_proportions():
    learner = Learner("choose").do("slide", 2, 0).do("slide", 2, 20).do("up")
    assert learner.workspace.sheet.tinkering.alpha.tolist() == [F(1, 2), F(1, 2), 1, 0]
    assert learner.workspace.sheet.tinkering.lower_bounds == [F(3, 4)]


def test_alpha_stays_within_c():
    learner = Learner("choose", model=Model(C=F(1, 2))).do("type", 0, "3/4")
    assert "at most C" in learner.frame["complaint"]


def test_the_soft_upper_bound_pays_for_slack():
    learner = Learner("squeeze", model=Model(C=F(2)))
    for at, value in enumerate(["1", "0", "-1"]):  # point 2 has y(wᵀx + b) = −1, so ξ = 2
        learner.do("type-line", at, value)
    assert "½wᵀw + C Σ ξₙ = 1/2 + 4 = 9/2" in learner.text


def test_the_range_of_each_alpha():
    text = Learner(points=EXAMPLES["Many optimal α"].points).text
    assert text.count("1/4 (any of 0 to 1/2)") == 4


def test_a_transform_shows_surds_and_the_polynomial():
    points = Points.of(
        [(1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)]
    )
    learner = Learner("forms", points, Model("transform"))
    assert "−(16/9)x₁ + (8/9)x₁² + (2/3)x₂² − 5/3 = 0" in learner.text
    assert "w = (−8√2/9, 0, 8/9, 0, 2/3)" in learner.text


@pytest.mark.parametrize("way", ["soften", "curve"])
def test_each_way_out_gives_a_solution(way):
    learner = Learner(points=XOR)
    assert "meet at (0, 0)" in learner.text
    assert learner.do(way).frame["rerun"] and "meets" in learner.text


def test_gains_from_removing_a_support_vector():
    assert (
        Learner("matter", EXAMPLES["Many optimal α"].points).text.count("0: others take over") == 4
    )
    assert Learner("matter", EXAMPLES["Two points"].points).text.count("Undefined") == 2
    assert "nothing changes" in Learner("matter", clouds(600)).do("only-support").text


def test_the_special_solvers_bound_rises_to_the_optimum():
    analysis = Learner("rounds", clouds(50)).workspace.analysis
    bounds = [step.bound for step in analysis.keep("rounds", list)]
    assert len(bounds) > 2 and bounds == sorted(bounds)
    assert bounds[-1] == pytest.approx(analysis.solution.primal_value)


def test_a_message_sent_again_is_not_applied_again():
    learner = Learner().drag((4, 1))
    learner.number -= 1
    assert len(learner.drag((4, 1)).workspace.sheet.points) == 5


def test_names_stay_text():
    learner = Learner(points=replace(LECTURE, feature_names=("<img src=x>", "<b>y</b>")))
    assert "<img" not in learner.frame["html"] and "<img src=x>" in learner.text
    titles = [note["text"] for note in learner.frame["figures"]["dual"]["layout"]["annotations"]]
    assert titles == ["&lt;img src=x&gt;", "&lt;b&gt;y&lt;/b&gt;"]


def test_a_link_keeps_alpha_at_c_and_the_learners_line():
    learner = Learner("choose", model=Model("rbf", C=F(5, 6))).do("optimum")
    again = Learner("choose", query=learner.frame["link"])
    assert again.workspace.link_notice == "" and "Strong duality" in again.text
    link = Learner("squeeze").do("type-line", 0, "7/3").frame["link"]
    assert "w = (7/3, −2), b = −2" in Learner("squeeze", query=link).text


def test_a_bad_setting_does_not_cost_the_points():
    workspace = Learner(query="v=1&C=-1&alpha=1&points=x0,0_o1,1&n=2").workspace
    assert len(workspace.sheet.points) == 2 and "without: C, alpha" in workspace.link_notice


def test_links_reach_every_step_exercise_and_challenge():
    for name, count in (("step", len(STEPS)), ("exercise", COUNT), ("challenge", len(CHALLENGES))):
        assert read_field(name, str(count)) == count


def test_undo_in_the_middle_of_a_drag_ends_it():
    learner = Learner()
    moves = [{"type": "move", **learner.pixel(place)} for place in [(4, 1), (4, 2)]]
    learner.send({"type": "down", **learner.pixel((3, 0))}, moves[0], {"type": "undo"}, moves[1])
    assert learner.workspace.sheet.points is LECTURE


def test_a_click_queued_across_a_restart_lands_where_it_was_meant():
    before, after = Learner().do("magnify", "out").do("tool", "minus"), Learner()
    after.do("restore", before.frame["stance"], before.frame["link"])
    assert "x-3,4&" in after.send({"type": "down", **before.pixel((-3, 4))}).frame["link"]


def test_both_boards_of_a_projection_have_their_band():
    figures = Learner(points=Points.of([(0, 0, 0, -1), (1, 2, 3, 1)])).frame["figures"]
    for figure in figures.values():
        assert "--band" in [trace.get("fillcolor") for trace in figure["data"]]


def test_removing_idle_points_can_only_widen_bs_interval():
    points = Points.of([(0, 0, -1), (2, 0, 1), (3, 0, 1), (4, 1, 1)])
    learner = Learner("matter", points, Model(C=F(1, 10))).do("only-support")
    assert "the old band is still optimal" in learner.text
