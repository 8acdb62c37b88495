import math
from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.bounds import alpha_moves
from dualsvm.lessons.examples import XOR, clouds
from dualsvm.widgets import alpha_panel, line_panel, tries
from dualsvm.widgets.alpha_panel import NOT_BALANCED
from tests.lessons.test_alpha_moves import TWELVE
from tests.live.learner import Learner


def at(view, points=None, model=None, **options):
    return Learner("lower_bounds", view, points, model, **options)


def with_line(points=None, model=None):
    return at("choose", points, model).do("toggle", "with line")


def alpha(learner):
    return alpha_panel.alpha_of(learner.context).tolist()


def lower(learner):
    return [
        *(bound for _, bound in tries.earlier(learner.context, "lower")),
        alpha_panel.lower_bound(learner.context),
    ]


def labels(learner):
    return [
        text
        for name in learner.frame["figures"].keys() & {"chart", "sheet"}
        for trace in learner.frame["figures"][name]["data"]
        for text in trace.get("text", ())
    ]


@pytest.mark.parametrize(
    ("example", "working"),
    list(enumerate(["0 − 0 = 0", "1 − 1/4 = 3/4", "2 − 13/8 = 3/8", "2 − 1 = 1", "4 − 4 = 0"])),
)
def test_the_examples_by_hand(example, working):
    assert f"− ½wᵀw = {working} " in at("choose").do("example-alpha", example).text


@pytest.mark.parametrize("view", ["choose", "hulls"])
def test_no_view_puts_another_alpha_in_place_of_an_unbalanced_one(view):
    learner = at(view, query="v=1&points=x0,0_x2,2_o2,0_o3,0&n=4&alpha=1,0,0,0")
    assert alpha(learner) == [1, 0, 0, 0]
    assert str(NOT_BALANCED) in learner.text
    assert alpha(learner.do("balance")) == [1, 0, 1, 0]


def test_a_slider_that_passes_zero_keeps_the_proportions_and_is_one_try():
    learner = at("choose").do("slide-alpha", 2, 0).slide("slide-alpha", 2, 20)
    assert alpha(learner) == [F(1, 2), F(1, 2), 1, 0]
    assert lower(learner) == [F(3, 4), 1]


def test_alpha_never_leaves_the_link():
    learner, rng = at("choose"), np.random.default_rng(0)
    for n in [0, 2, 1, 3] * 15:
        learner.slide("slide-alpha", n, rng.integers(1, 41))
    assert len(learner.frame["link"]) < 120
    assert alpha(at("choose", query=learner.frame["link"])) == alpha(learner)
    assert lower(learner)[-1] > -math.inf


def test_the_boxes_show_decimals():
    learner = at("choose")
    for n, typed in enumerate(["32/25", "800/867", "1/3"]):
        learner.do("type-alpha", n, typed)
    shown = [each["value"] for each in learner.controls if each["data-event"] == "type-alpha"]
    assert shown == ["1.28", "0.9227", "1/3", "0"]


@pytest.mark.parametrize("typed", ["-1", "3/4", "abc", "1e-400"])
def test_a_refused_alpha_changes_nothing(typed):
    learner = at("choose", model=Model(C=F(1, 2)))
    before = alpha(learner)
    assert learner.do("type-alpha", 0, typed).complaint and alpha(learner) == before


@pytest.mark.parametrize(
    ("points", "model"),
    [
        (None, Model("rbf", C=F(5, 6))),
        (
            Points(np.random.default_rng(0).normal(size=(10, 2)), np.tile([1, -1], 5)),
            Model("polynomial", degree=10),
        ),
    ],
)
def test_a_link_keeps_the_optimum_however_long_it_is(points, model):
    learner = at("choose", points, model).do("best-alpha")
    again = at("choose", query=learner.frame["link"])
    assert again.workspace.notice is None
    assert again.context.analysis.is_at_optimum(lower(again)[-1])


def test_best_steps_end_with_no_gap():
    learner = at("choose", TWELVE)
    for _ in range(25):
        learner.do("best-step")
    assert lower(learner)[-1] == learner.context.analysis.optimal_value
    assert "best-step" not in [each["data-event"] for each in learner.controls]


def test_the_soft_upper_bound_pays_for_slack():
    learner = with_line(model=Model(C=F(2)))
    for entry, value in enumerate(["1", "0", "-1"]):  # point 2 has y(wᵀx + b) = −1, so ξ = 2
        learner.do("type-line", entry, value)
    assert "upper bound = 4.5" in labels(learner)
    assert at("choose", query=learner.frame["link"]).state.line == (1, 0, -1)


@pytest.mark.parametrize("model", [Model(), Model("rbf"), Model("transform", C=F(1, 10))])
def test_the_bounds_meet_only_when_both_are_best(model):
    learner = with_line(model=model).do("best-alpha")
    assert "The gap is 0" not in learner.text
    assert learner.do("best-line").text.count("✓") == 2 and "The gap is 0" in learner.text


def test_a_line_stays_short_when_typed_and_dragged_in_turn():
    learner, rng = with_line(), np.random.default_rng(0)
    for turn in range(30):
        learner.do("type-line", 2, turn % 7 - 3)
        handle = line_panel._handles(learner.context)[turn % 3].astype(float)
        before = learner.state.line
        learner.drag(handle, rng.integers(-1, 4, 2))
        assert max(len(str(value)) for value in learner.state.line) < 200
    assert learner.state.line != before


def test_dragging_q_to_the_closest_point_solves_the_dual():
    learner = at("hulls")
    assert "p = (3, 0), q = (0, 0)" in learner.text  # so there is something to find
    assert alpha(learner.drag((3, 0), (2, 0)).drag((0, 0), (1, 1))) == [F(1, 2), F(1, 2), 1, 0]


def test_where_c_binds_the_best_scale_is_not_two_over_the_distance():
    learner = at("hulls", model=Model(C=F(1, 2))).do("best-alpha").do("best-scale")
    assert max(alpha(learner)) == F(1, 2) and "2/‖p − q‖²" not in learner.text
    assert "2/‖p − q‖² = 2/9" in at("hulls").text
    for C in (F(1, 10), F(1, 2), F(9)):
        assert "the closer p and q are" not in at("hulls", model=Model(C=C)).text


def infeasible(points, model=None):
    return at("conditions", points, model).do("set", "failing", "feasible")


def test_inseparable_points_are_the_learners_own_where_they_can_be():
    own = Points.of([(0, 0, -1), (2, 0, -1), (1, 0, 1)])
    learner = infeasible(own).slide("set", "witness scale", 4)
    assert "α = (2, 2, 4)" in learner.text and labels(learner) == ["lower bound = 8"]
    learner = infeasible(clouds(9))
    assert learner.state.points is XOR and len(learner.workspace.document.board.points) == 9
    soft = infeasible(own, Model(C=F(1))).slide("set", "witness scale", 4)
    assert "α = (2, 2, 4)" in soft.text and "your points under a hard one" in soft.text
    assert soft.workspace.document.board.model.C == 1


@pytest.mark.parametrize("model", [Model("rbf"), Model("rbf", C=F(1)), Model("polynomial", 3)])
@pytest.mark.parametrize("start", ["refresh", "best-alpha"])
def test_retyping_the_boxes_gives_the_same_bound(model, start):
    shown = at("choose", model=model).do(start)
    learner = at("choose", model=model).do("type-alpha", 0, "0")
    for box in (each for each in shown.controls if each["data-event"] == "type-alpha"):
        learner.do("type-alpha", box["data-name"], box["value"])
    assert float(lower(learner)[-1]) == pytest.approx(float(lower(shown)[-1]), rel=1e-3)
    assert ("You have solved" in learner.text) == (start == "best-alpha")


def test_a_real_imbalance_is_not_taken_for_rounding():
    assert lower(at("choose").do("type-alpha", 2, "0.501"))[-1] == -math.inf


def test_weak_and_strong_duality_are_stated_whatever_alpha_is():
    for example in range(6):
        text = at("choose").do("example-alpha", example).text
        assert "that is weak duality" in text and "that is strong duality" in text
    assert "strong duality" not in at("choose", XOR).text


def test_the_band_of_an_alpha_says_where_its_b_comes_from():
    learner = at("choose").do("example-alpha", 2)  # the means are (5/2, 0) and (1, 1)
    plane = alpha_moves.plane_of(learner.context.analysis, learner.state.alpha)
    assert "halfway" in learner.text and plane.w @ [F(7, 4), F(1, 2)] + plane.b == 0
