from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.model import KINDS, Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES, LECTURE
from dualsvm.live.events import Event
from dualsvm.widgets.model_bar import STEPS
from tests.figures.drawn import marked, words
from tests.live.learner import Learner

HOMEWORK = Points.of(
    [(1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)]
)


def with_kind(learner, kind):
    return learner.do("kind", value=list(KINDS).index(kind))


def dashed(learner):
    traces = learner.frame["figures"]["dual"]["data"]
    return [(t["x"][:-1], t["y"][:-1]) for t in traces if t.get("line", {}).get("dash") == "dash"]


@pytest.mark.parametrize(
    "typed", ["x2^2 - 2x1 + 3, x1^2 - 2x2 - 3", "(x₂² − 2x₁ + 3，x₁² − 2x₂ − 3)"]
)
def test_typed_features_solve_the_homework_and_travel_in_a_link(typed):
    learner = with_kind(Learner(points=HOMEWORK), "features").do("features", value=typed)
    for each in (learner, Learner(query=learner.frame["link"])):
        assert "w = (2, 0), b = −9" in each.text


def test_features_that_cannot_be_read_change_nothing():
    learner = with_kind(Learner(), "features").do("features", value="x1, x2 +")
    assert "x2 +" in learner.complaint and learner.state.model.features == Model.features


def test_an_undefined_feature_names_its_point_and_pointing_there_is_no_error():
    learner = Learner(model=Model("features", features=("1/x1", "x2"))).do("set", "view", "z")
    assert "at point 1, (0, 0)" in learner.text
    learner.do("cell", "0 0", "1").send(learner.pointer("probe", (0, 1), "x"))
    assert "undefined" in learner.reply["probe"] and not learner.complaint


def test_dragging_in_x_moves_the_point_in_z_while_that_view_holds_still():
    learner = Learner().do("example", "own_transform")
    before = learner.frame["figures"]["z"]
    assert (1, 1) in marked(before, "square-open")
    learner.send(learner.pointer("down", (-1, -1), "x"), learner.pointer("move", (-1.5, -1), "x"))
    after = learner.frame["figures"]["z"]
    assert (2.25, 1) in marked(after, "square-open")
    assert after["layout"]["xaxis"] == before["layout"]["xaxis"]
    assert after["layout"]["meta"]["points"].keys() == set("01234567")


def test_the_z_board_deletes_the_point_that_it_shows_and_places_none():
    learner = Learner().do("example", "own_transform")
    x, y = learner.frame["figures"]["z"]["layout"]["meta"]["points"]["5"]
    assert learner.send(Event("down", "z", x=x + 60, y=y)).complaint
    assert [-2, -2] not in learner.send(Event("erase", "z", x=x, y=y)).state.points.X.tolist()
    assert len(learner.state.points) == 7


def test_the_board_follows_a_slider_and_the_slide_is_one_step_of_undo():
    learner = Learner().do("soft")
    for C in (F(1, 2), F(1, 100)):
        learner.do("slide", "C", STEPS.index(C))
    # All four α are at C, so w = C((2, 0) + (3, 0) − (2, 2)).
    assert learner.frame["figures"]["primal"]["layout"]["meta"]["solved"]["w"] == [0.03, -0.02]
    assert learner.do("up").do("undo").state.model.C == 1


def test_the_soft_margin_comes_back_with_its_c():
    learner = Learner().do("soft").do("parameter", "C", "2.5").do("soft")
    assert learner.state.model.C is None and F(5, 2) == learner.do("soft").state.model.C
    assert learner.do("parameter", "C", "-1").complaint


@pytest.mark.parametrize("kind", ["linear", "polynomial"])
def test_a_pinned_boundary_outlasts_edits_and_models(kind):
    learner = Learner(model=Model(kind, degree=1)).do("pin")
    with_kind(learner.drag((2, 2), (0, 2)), "rbf")
    [(x, y)] = dashed(learner)
    np.testing.assert_allclose(np.subtract(x, y), 1)
    assert dashed(learner.do("unpin")) == []


def test_a_pinned_curve_stays_curved_on_a_linear_board():
    learner = with_kind(Learner().do("example", "own_transform").do("pin"), "linear")
    [(x, y)] = dashed(learner.do("set", "view", "dual"))
    np.testing.assert_allclose(np.square(x) + np.square(y), 3.5, rtol=0.01)


@pytest.mark.parametrize(
    "saved", ["{", "[1, 2]", '["", [], [], [1, 2, 3], 0]', '["kind=rbf", 1, 2, 3, 4]']
)
def test_a_damaged_pin_is_no_pin(saved):
    learner = Learner()
    learner.state.lasting["pinned"] = saved
    assert dashed(learner.do("refresh")) == []


def test_an_example_chooses_the_view_that_shows_its_lesson():
    learner = Learner().do("example", "xor_transform")
    assert learner.frame["figures"].keys() == {"x", "z"}
    assert learner.do("example", "lecture").frame["figures"].keys() == {"primal", "dual"}
    assert learner.state.points is LECTURE and str(EXAMPLES["lecture"].lesson) in learner.text


def test_over_two_coordinates_the_bar_says_why_nothing_can_be_pinned():
    learner = Learner(points=Points.of([(0, 0, 0, -1), (1, 1, 1, 1)])).do("model-bar")
    assert "one or two coordinates" in learner.text and "Pin this" not in learner.text


def test_an_equation_that_the_board_would_cut_off_is_written_in_general_terms():
    learner = with_kind(Learner().do("example", "own_transform"), "polynomial").do("soft")
    for width, ending in [(900, "+ 1391/866 = 0"), (480, "+ b = 0")]:
        learner.do("size", learner.frame["view"], x=width, y=400)
        [text] = [text for text, _ in words(learner.frame["figures"]["x"]) if "= 0" in text]
        assert text.endswith(ending)
