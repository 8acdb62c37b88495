import json
import re
from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.by_hand.guess import Guess
from dualsvm.lessons.examples import EXAMPLES, XOR, clouds
from dualsvm.session.settings import FILL_IN
from dualsvm.topics.by_hand.guess_view import attempt_of, guess_of
from tests.live.learner import Learner, Screen

SOLVED = "w = (1, −1), b = −1"


def guessing(*points, **setup):
    learner = Learner("by_hand", "guess", **setup)
    for n in points:
        learner.do("guess", n)
    return learner


def boxes(learner):
    return [each for each in learner.controls if each["data-event"] == "type-number"]


def fill_in(learner, *typed):
    for box, text in zip(boxes(learner), typed, strict=True):
        learner.do("type-number", box["data-name"], text)
    return learner.do("check-line")


def line_text(learner, number):
    lines = re.split(r'<div class="line[ "][^>]*>', learner.frame["html"])
    return next(Screen(line).text for line in lines if Screen(line).text.startswith(f"({number})"))


def marked(learner, symbol):
    """Return the positions that the board marks with this symbol."""
    positions = []
    for trace in learner.frame["figures"]["dual"]["data"]:
        symbols = trace.get("marker", {}).get("symbol", [])
        at = [k for k, each in enumerate(symbols) if each == symbol]
        positions += [(trace["x"][k], trace["y"][k]) for k in at]
    return positions


def drawn(learner):
    return json.dumps(learner.frame["figures"], ensure_ascii=False)


def test_a_wrong_guess_fails_on_the_board_and_its_advice_mends_it():
    learner = guessing().drag((0, 0)).drag((1, 3)).drag((2, 0))
    assert guess_of(learner.state) == Guess((0, 2))
    assert "y₂(wᵀz₂ + b) = −1 < 1" in learner.text
    assert "hexagon" in drawn(learner) and "x₁ − 1 = 0" in drawn(learner)
    learner.do("take-advice")
    assert SOLVED in learner.text and "1/√2" in learner.text and "2 − 1 = 1" in learner.text
    assert "hexagon" not in drawn(learner) and "✗" not in learner.text


def test_the_table_names_the_condition_that_fails():
    negative = guessing(0, 1, 2, points=Points.of([(0, 0, -1), (2, 0, 1), (3, 1, 1)]))
    assert "αₙ ≥ 0 ✗" in negative.text and "≥ 1 ✓" in negative.text
    assert "αₙ ≥ 0 ✓" in guessing(0, 1, 3).text and "≥ 1 ✗" in guessing(0, 1, 3).text


def test_a_line_is_shown_only_once_it_is_filled_in():
    learner = guessing(0, 1, 2).do("toggle", FILL_IN.name)
    assert "−b = 1" not in learner.text and "α₁ = 1/2" not in drawn(learner)
    assert "−b = 1" not in fill_in(learner, "1", "1").text
    assert "−b = 1" not in fill_in(learner, "0", "0").text
    assert "Fill in every box" in line_text(fill_in(learner, "-1", ""), 1)
    assert "“abc” is not a number" in line_text(fill_in(learner, "-1", "abc"), 1)
    assert "−b = 1 ✓" in fill_in(learner, "-1", "1").text.replace("1✓", "1 ✓")
    assert "8α₂ − 4α₃ − b = 1" in fill_in(learner, "4", "-2", "-1/2", "0.5").text
    learner.do("show-line").do("show-line")
    assert "b = −1" not in fill_in(learner, "-2").text  # a solved line has no multiples
    assert "b = −1" in fill_in(learner, "－１").text
    for _ in range(7):
        assert SOLVED not in learner.text
        learner.do("show-line")
    assert SOLVED in learner.text and not boxes(learner)


def test_feedback_goes_when_the_answer_is_changed():
    learner = fill_in(guessing(0, 2).do("toggle", FILL_IN.name), "1", "1")
    assert 'class="bad"' in learner.frame["html"]
    learner.do("type-number", boxes(learner)[0]["data-name"], "-1")
    assert 'class="bad"' not in learner.frame["html"]


def test_a_reply_stands_in_the_line_that_it_is_about():
    learner = fill_in(guessing(0, 1, 2).do("toggle", FILL_IN.name), "-1", "1")
    assert "Right." in line_text(learner, 1) and "Right." not in line_text(learner, 2)
    fill_in(learner, "4", "-2", "1/2", "1/2")  # half of the line, but for one sign
    assert "Look again at the coefficient of b." in line_text(learner, 2)
    assert "Right." not in learner.text
    assert "multiple" in line_text(fill_in(learner, "-2.67", "1.33", "0.33", "-0.33"), 2)


@pytest.mark.parametrize(("typed", "is_right"), [("-2/3", True), ("0.7", True), ("0", False)])
def test_any_multiple_of_a_contradiction_is_right(typed, is_right):
    learner = guessing(0, 1, 3, 4, query="v=2&points=x0,0_x1,2_o2,-1_o3,2_o3,0&n=5")
    learner.do("toggle", FILL_IN.name)
    for _ in attempt_of(learner.state).working.lines[1:]:
        learner.do("show-line")
    assert ("have no solution" in fill_in(learner, typed).text) == is_right


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1)])
def test_a_candidate_without_weight_is_not_boxed_and_does_not_give_b(order):
    points = Points.of([[(0, 0, -1), (2, 0, 1), (2, 5, 1)][n] for n in order])
    idle = order.index(2) + 1
    for learner in (guessing(0, 1, 2, points=points), Learner("by_hand", "direct", points)):
        assert sorted(marked(learner, "square-open")) == [(0, 0), (2, 0)]
        assert marked(learner, "diamond-open") == [(2, 5)]
        assert f"touches point {idle}, where αₙ = 0" in learner.text
        assert int(re.search(r"Point (\d) is a support vector", learner.text)[1]) != idle


def test_try_that_never_leaves_a_class_without_a_point():
    learner = guessing(1, 2, 4, query="v=2&points=o4,0_x1,4_o2,2_x2,3_o3,0&n=5")
    assert "drop point 2 from the guess. The guess needs a point of each class" in learner.text
    for _ in range(5):
        learner.do("take-advice")
    assert "This guess is right" in learner.text


def test_features_with_roots_are_worked_exactly():
    model = Model("features", features=("x1^2", "sqrt(2)*x1*x2", "x2^2"))
    learner = guessing(points=Points.of([(1, 1, 1), (1, -1, -1)]), model=model).do("show-me")
    assert "w = (0, 1/√2, 0), b = 0" in learner.text


def test_a_second_click_holds_alpha_at_c():
    learner = guessing(0, 0, 1, 1, 2, 2, 3, 3, model=Model(C=F(1, 10)))
    assert "w = (3/10, −1/5), b = −9/20" in learner.text and attempt_of(learner.state).is_right
    assert guess_of(learner.do("guess", 3).state) == Guess((), (0, 1, 2))


def test_many_points_are_worked_on_the_candidates_and_the_board_is_kept():
    learner = guessing(points=clouds(50))
    offer = next(each for each in learner.controls if each["data-event"] == "set")
    learner.do("set", offer["data-name"], offer["value"]).do("show-me")
    solution, answer = learner.state.analysis.solution, attempt_of(learner.state).answer
    assert answer.alpha == {n: solution.multipliers[n] for n in solution.candidates}
    assert len(learner.state.points) == 50


def test_inseparable_points_end_in_a_proof_and_a_way_out():
    learner = guessing(points=XOR).do("show-me")
    assert "(1/2)z₂ + (1/2)z₃ = (1/2)z₁ + (1/2)z₄" in learner.text
    assert attempt_of(learner.do("curve").do("show-me").state).is_right


def test_the_direct_tab_follows_the_lecture():
    learner = Learner("by_hand", "direct")
    for line in ("α₃ = α₁ + α₂ − α₄", "= 2α₁ + α₄", "= 1 ≥ 0", "α = (1/2, 1/2, 1, 0)"):
        assert line in learner.text
    assert "α = (1/2" not in learner.do("toggle", FILL_IN.name).text
    assert "4α₁ + 2α₄ = 2" in fill_in(learner, "2", "1", "1").text


CUBE = Points.of([(n & 1, n >> 1 & 1, n >> 2, 1 if n in (3, 5, 6, 7) else -1) for n in range(8)])
BOARDS = [
    *((example.points, example.model) for example in EXAMPLES.values()),
    (CUBE, Model()),
    (CUBE, Model("polynomial", C=F(1, 2))),
    (XOR, Model(C=F(1))),
    (XOR, Model("features", features=("x1*x2", "x1"))),
    (Points.of([(1, 1), (1, -1), (2, 1)]), Model()),
    (Points.of([]), Model()),
]


@pytest.mark.parametrize(("points", "model"), BOARDS)
def test_random_use_never_breaks_either_tab(points, model):
    rng, learner = np.random.default_rng(0), guessing(points=points, model=model)
    own = {"guess", "take-advice", "show-me", "open-guess", "show-line", "toggle", "set", "tab"}
    for _ in range(8):
        controls = [each for each in learner.controls if each["data-event"] in own]
        control = controls[rng.integers(len(controls))]
        learner.do(control["data-event"], control["data-name"], control.get("value", ""))
        assert not learner.complaint
    assert learner.do("tab", "direct").text
