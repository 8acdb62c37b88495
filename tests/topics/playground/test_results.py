from dataclasses import replace
from fractions import Fraction as F

import pytest
from sklearn.datasets import make_moons

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES, LECTURE, XOR, clouds
from dualsvm.solvers import qp
from tests.figures.drawn import marked
from tests.live.learner import Learner


def test_the_lectures_numbers():
    text = Learner().text
    for wanted in ("w = (1, −1), b = −1", "α = (1/2, 1/2, 1, 0)", "½wᵀw = 1", "Eᵢₙ = 0"):
        assert wanted in text


def test_the_range_of_each_alpha():
    text = Learner().do("example", "many_alphas").text
    assert text.count("1/4 (any from 0 to 1/2)") == 4 and "not unique" in text
    assert "not unique" not in Learner().text


def test_errors_are_counted_and_the_mistake_is_ringed():
    learner = Learner().do("example", "outlier")  # the boundary is x₁ = 2
    learner.state.set_test(Points.of([(1, 0, 1), (3, 0, 1), (3, 5, -1), (0, 0, -1), (2, 0, 1)]))
    text = learner.do("refresh").text
    assert "Eᵢₙ = 1/7 ≈ 0.1429" in text and "E_out = 3/5 = 0.6" in text
    assert marked(learner.frame["figures"]["dual"], "circle-open").count((-0.5, 1.5)) == 2


def test_w_of_zero_is_explained():
    text = Learner(points=XOR).do("soften").text
    assert "there is no boundary" in text and "∞" not in text and "Eᵢₙ = 2/4" in text


def test_a_model_that_gives_every_point_one_class_says_so():
    points = Points.of([(0, 0, -1), (1, 0, -1), (2, 0, -1), (4, 0, 1)])
    note = "gives every training point the class ×"
    assert note in Learner(points=points, model=Model(C=F(1, 100))).text
    assert note not in Learner(points=points, model=Model(C=F(10))).text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("3, 3/2", "= 1/2: the class is ○"),
        ("(0 1)", "= −2: the class is ×"),
        ("2,1", "on the boundary"),
    ],
)
def test_a_typed_point_gets_its_score_and_class(typed, answer):
    learner = Learner().do("classify", value=typed)
    assert answer in learner.text and len(marked(learner.frame["figures"]["dual"], "star")) == 1
    assert learner.do("classify", value="1, 2, 3").complaint


def test_found_by_names_the_solver_whose_answer_was_used(monkeypatch):
    assert Learner().text.count("cvxopt found") == 2
    assert "cvxopt" not in Learner(points=clouds(200)).text
    solve = qp.solve_dual
    monkeypatch.setattr(qp, "solve_dual", lambda K, y, *rest: solve(abs(K) + 5, -y * y, *rest))
    text = Learner().text
    assert text.count("cvxopt found") == 1 and "cvxopt failed" in text


def test_a_transform_shows_surds():
    points = Points.of(
        [(1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)]
    )
    assert "w = (−(8√2)/9, 0, 8/9, 0, 2/3)" in Learner(points=points, model=Model("transform")).text


def test_an_answer_with_thousands_of_digits_is_shown():
    X, y = make_moons(40, noise=0.4, random_state=0)
    learner = Learner(points=Points(X, 2 * y - 1), model=Model("polynomial", degree=10))
    assert learner.state.analysis.solution and "meets" in learner.text


def test_names_stay_text():
    learner = Learner(points=replace(LECTURE, feature_names=("<img src=x>", "$b$ %(n)s")))
    assert "<img" not in learner.frame["html"] and "<img src=x> $b$ %(n)s" in learner.text


def test_what_the_examples_say_is_so():
    found = {key: Learner().do("example", key).state.analysis.solution for key in EXAMPLES}
    assert found["xor"] is None and all(found[key] for key in found.keys() - {"xor"})
    assert 2 in found["candidate"].candidates and found["candidate"].alpha[2] == 0
    assert found["outlier"].bounded.tolist() == [6]
    assert found["own_transform"].w[0] == found["own_transform"].w[1]  # a circle
    assert found["thin_margin"].alpha.sum() == pytest.approx(found["thin_margin"].margin ** -2)
