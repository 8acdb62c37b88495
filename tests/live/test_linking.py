"""A copied link shows its reader the same view, and no setting goes undeclared."""

import json
import re

import pytest

from dualsvm.core.model import Model
from dualsvm.lessons.examples import LECTURE, clouds
from dualsvm.session.saving import write_document
from dualsvm.session.settings import LINKED
from dualsvm.shell.site import SITE
from tests.live.learner import Learner

FOUR = "points=x0,0_x2,2_o2,0_o3,0&n=4"
USES = {
    "Cost's N": ("cost", None, [("size-typed", "N", "5000")], "N = 5,000"),
    "points off": ("support_vectors", "matter", [("switch", 1)], "1 point is off"),
    "only support": ("support_vectors", "matter", [("only-support",)], "1 point is off"),
    "a pin": ("playground", None, [("pin",), ("soft",)], "The dashed boundary is pinned"),
    "to classify": ("playground", None, [("classify", "", "7, 1/2")], "11/2"),
    "a guess": ("by_hand", "guess", [("guess", 0), ("guess", 2)], "Try that"),
    "a slider": ("derivation", "1", [("uncover",), ("set", "degree", 7)], "At degree 7"),
    "a correction": ("support_vectors", "perceptron", [("rewind",), ("advance",)], "1 of 5"),
}


@pytest.mark.parametrize(("page", "view", "events", "sign"), USES.values(), ids=USES)
def test_a_link_shows_the_same_view(page, view, events, sign):
    teacher = Learner(page, view, LECTURE)
    assert sign not in teacher.text
    for event in events:
        teacher.do(*event)
    student = Learner(page, query=teacher.do("copy-link").reply["copy"]["query"])
    assert sign in student.text
    assert student.frame["figures"] == teacher.frame["figures"]


def test_a_link_numbers_points_from_1_and_names_a_field_that_it_cannot_read():
    learner = Learner("support_vectors", query=f"v=2&switched=2&leave_out=yes&{FOUR}")
    assert "is now 1/‖w‖ = 1." in learner.text and "without a setting of the view." in learner.text
    chinese = Learner("practice", query=f"v=2&seed=x&gamma=y&lang=zh_TW&{FOUR}").text
    assert "題組編號" in chinese and "γ" in chinese and not re.search("seed|gamma", chinese)


def test_a_question_link_holds_no_work():
    learner = Learner().do("pin").do("classify", "", "1, 1").do("copy-question")
    assert learner.reply["copy"]["query"] == f"v=2&question=1&{FOUR}"


def test_work_that_a_link_has_no_room_for_is_named():
    learner = Learner(points=clouds(450), model=Model("rbf", gamma=5)).do("copy-link")
    assert learner.reply["copy"]["told"] == "The link is copied."
    assert "no room" in learner.do("pin").do("copy-link").reply["copy"]["told"]


def test_a_borrowed_board_never_takes_the_place_of_the_learners():
    learner = Learner("lower_bounds", "conditions", clouds(7)).do("set", "failing", "feasible")
    assert len(learner.state.points) == 4 and learner.frame["link"].endswith("n=7")


@pytest.mark.parametrize(("arrival", "count"), [("return", 5), ("named", 4), ("visit", 4)])
def test_back_shows_the_board_as_it_stands_and_a_link_shows_what_it_holds(arrival, count):
    saved = json.loads(write_document(Learner().drag((4, 1)).workspace.document))
    content = json.dumps(saved | {"arrival": arrival}).encode()
    assert len(Learner(query=f"v=2&{FOUR}", saved=content).state.points) == count


def test_each_linked_setting_is_on_a_page():
    assert {each.link[0] for each in LINKED.values()} <= SITE.pages.keys()


def test_an_undeclared_setting_or_value_is_refused():
    assert Learner().do("set", "colour", "red").complaint
    assert "must be one of" in Learner().do("set", "view", "sideways").complaint


def test_a_coordinate_of_sixteen_digits_is_cut_short_in_a_constraint_and_a_typed_one_is_not():
    text = Learner(query="v=2&points=x0,0_o1.5810659036233283,0.12345678&n=2").text
    assert "1.5810...w₁ + 0.12345678w₂ + b ≥ 1" in text
