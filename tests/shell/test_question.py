"""A board that is shared as a question, and the form that checks an answer to it."""

import base64
import json

import numpy as np
import pytest

from dualsvm import Points
from dualsvm.session.saving import write_document
from dualsvm.shell.site import SITE
from dualsvm.solvers.limited import has_short_steps
from tests.live.learner import Learner

LECTURE = "v=2&question=1&points=x0,0_x2,2_o2,0_o3,0&n=4"
XOR = "v=2&question=1&points=x0,0_x1,1_o1,0_o0,1&n=4"


def is_hidden(learner):
    return learner.context.view.name == "question"


def type_in(learner, **boxes):
    for name, text in boxes.items():
        learner.do("answer", name, text)
    return learner.do("check-answer", "alpha" if "alpha" in boxes else "hyperplane")


def test_no_view_shows_the_solution():
    """Here w = (0, 2/37), b = −1, α = 2/1369 and the margin is 18.5."""
    learner = Learner(query="v=2&question=1&points=x0,0_o0,37&n=2")
    for page in SITE.pages.values():
        for view in page.views:
            learner.do("page", page.name).do("tab", view.name)
            assert is_hidden(learner) == view.shows_answer
            shown = learner.text + json.dumps(learner.frame["figures"])
            assert not any(secret in shown for secret in ("2/37", "/1369", "37/2", "0.05405"))
            if learner.frame["figures"]:
                assert "probe" not in learner.do("probe", "dual", x=50, y=50).reply
    assert "2/1369" in learner.do("page", "playground").do("give-up").text


def test_the_picture_of_many_features_does_not_depend_on_the_answer():
    X = np.random.default_rng(0).integers(-9, 9, (12, 3)).astype(float)

    def positions(y):
        learner = Learner(points=Points(X, y))
        learner.state.lasting["question"] = "1"
        return learner.do("refresh").frame["figures"]["dual"]["layout"]["meta"]["points"]

    assert positions(np.where(X[:, 0] > 0, 1, -1)) == positions(np.where(X[:, 1] > 0, 1, -1))


@pytest.mark.parametrize("right", [{"alpha": "1/2 1/2 1 0"}, {"w": "1, -1", "b": "-1"}])
def test_only_a_right_answer_uncovers_it(right):
    learner = Learner(query=LECTURE)
    for wrong in ({"alpha": ""}, {"alpha": "1 1 2 0"}, {"w": "1 1", "b": "0"}, {"alpha": "?"}):
        assert is_hidden(type_in(learner, **wrong))
    assert is_hidden(learner.do("inseparable"))
    learner = Learner(saved=write_document(learner.workspace.document))
    assert is_hidden(learner) and "question=1" in learner.frame["link"]
    assert not is_hidden(type_in(learner, **right)) and "question" not in learner.frame["link"]


def test_inseparable_points_are_a_question_too():
    learner = type_in(Learner(query=XOR), alpha="1 1 1 1")
    assert is_hidden(learner) and 'class="bad"' in learner.frame["html"]
    assert not is_hidden(learner.do("inseparable"))


def test_under_a_kernel_there_is_no_box_for_w_and_b_alone_is_no_answer():
    learner = Learner(query=f"{XOR}&kind=rbf")
    boxes = [each["data-name"] for each in learner.controls if each["data-event"] == "answer"]
    assert boxes == ["alpha", "b"] and is_hidden(type_in(learner, b="0"))
    assert 'class="good"' in learner.frame["html"]
    assert not is_hidden(type_in(learner, alpha="2.503 " * 4))  # 1/(1 − 1/e)²


def test_a_verdict_goes_when_the_answer_or_the_points_change():
    learner = type_in(Learner(query=LECTURE), alpha="1 1 2 0")
    assert 'class="bad"' in learner.frame["html"]
    assert 'class="bad"' not in learner.do("answer", "alpha", "1 1 2").frame["html"]
    type_in(learner, alpha="1 1 2 0").state.edit(learner.state.points.flipped(3))
    html = learner.do("refresh").frame["html"]
    assert 'class="bad"' not in html and 'value="1 1 2 0"' in html


def test_a_slow_check_is_made_in_a_worker():
    y = np.resize([-1, 1], 1100)
    X = np.column_stack([y * np.arange(2, 1102) // 2, np.zeros((1100, 998))])
    learner = Learner(points=Points(X, y))  # the nearest points are at −1 and 1
    assert not has_short_steps(learner.state.analysis.floats, "special")
    learner.state.lasting["question"] = "1"
    assert is_hidden(type_in(learner, w="2" + ", 0" * 998, b="0"))
    assert not is_hidden(type_in(learner, w="1" + ", 0" * 998, b="0"))


def test_many_points_are_downloaded_without_their_answer():
    X = np.arange(100.0)[:, None]
    learner = Learner(points=Points(X, np.where(X[:, 0] > 40, 1, -1)))
    learner.state.lasting["question"] = "1"
    rows = base64.b64decode(learner.do("question-points").reply["download"]["data"]).splitlines()
    assert len(rows) == 101 and all(row.count(b",") == 1 for row in rows)
