"""Going further, as a learner reads it."""

import re
from collections import Counter
from fractions import Fraction
from itertools import groupby

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES, LECTURE, XOR, clouds
from dualsvm.lessons.variants.entries import VARIANTS
from dualsvm.session.saving import write_document
from tests.live.learner import Learner
from tests.live.test_every_view import SITUATIONS, UGLY, words_on

FOUR = "points=x0,0_x2,2_o2,0_o3,0&n=4"


def opened(key, points=LECTURE, model=None):
    return Learner("going_further", None, points, model).do(
        "variant", "", list(VARIANTS).index(key)
    )


def options(learner):
    return [each for each in learner.controls if each["data-event"] == "predict"]


def drawn(learner, **look):
    """Return the positions along the board's line that has this look."""
    traces = learner.frame["figures"]["dual"]["data"]
    (line,) = (each for each in traces if look.items() <= each.get("line", {}).items())
    return np.array(
        [pair for pair in zip(line["x"], line["y"], strict=True) if pair[0] is not None]
    )


def test_it_opens_on_uneven_margins_beside_the_standard_answer():
    learner = Learner("going_further")
    assert "Primal minimum = 9/4Dual maximum = 9/4" in learner.text
    assert "Standard SVM w = (1, −1) b = −1 α = (1/2, 1/2, 1, 0) ½wᵀw = 1" in learner.text
    assert "Changed w = (3/2, −3/2) b = −1 α = (3/4, 3/4, 3/2, 0)" in learner.text
    for look, offset in (("solid", 2 / 3), ("dash", 1), ("dot", 2)):  # x₁ − x₂ along each line
        assert np.allclose(drawn(learner, dash=look) @ [1, -1], offset)
    assert "The derivative" not in learner.text


@pytest.mark.parametrize("key", VARIANTS)
def test_each_step_waits_for_its_prediction_and_a_wrong_one_gets_its_reason(key):
    learner = opened(key)
    for count, step in enumerate(VARIANTS[key].steps[1:], start=1):
        name = options(learner)[0]["data-name"]
        for value, option in list(enumerate(step.options()))[:0:-1]:
            assert f"Not yet. {option.feedback}" in learner.do("predict", name, value).text
            assert learner.text.count("Right.") == count - 1 and "What does it" in learner.text
        assert f"Right. {step.reason}" in learner.do("predict", name, 0).text
        assert learner.do("predict", name, 0).text.count("Right.") == count  # a late second click
    assert "whole derivation" in learner.text and not options(learner)
    again = Learner("going_further", saved=write_document(learner.workspace.document))
    assert again.text == learner.text
    assert "Right." not in again.do("predict-again", key).text


def test_the_right_prediction_moves_about_and_nothing_marks_it():
    everywhere = Counter()
    for key, variant in VARIANTS.items():
        learner, places = opened(key), []
        for _ in variant.steps[1:]:
            assert 'class="changed"' not in learner.frame["html"].partition('class="quiz"')[2]
            assert "does not change" not in learner.text.rpartition("What does it become?")[2]
            places.append([each["value"] for each in options(learner)].index("0"))
            learner.do("skip-prediction", options(learner)[0]["data-name"])
        assert max(len(list(run)) for _, run in groupby(places)) < 3 and len(set(places)) == 3
        assert "Right." not in learner.text
        everywhere.update(places)
    assert min(everywhere[place] for place in range(3)) > everywhere.total() / 5


def test_a_lagrangian_without_beta_is_told_when_it_would_work():
    assert "only if you keep ξₙ ≥ 0" in opened("soft").do("predict", "soft 1", 1).text


@pytest.mark.parametrize(
    ("key", "value"),
    [("soft", "7/9"), ("soft-dual", "−7/9"), ("squared", "8/11"), ("per-class", "3/4")],
)
def test_each_price_starts_where_the_four_points_show_a_change(key, value):
    assert f"Primal minimum = {value}Dual" in opened(key).text


def test_the_dual_of_the_dual_names_its_multipliers_first_and_explains_its_sign():
    hard, soft = (opened(key).text.partition("The Lagrangian")[0] for key in list(VARIANTS)[-2:])
    assert "Let b be the equality's multiplier, and sₙ" in hard and "Let ξₙ be" in soft
    assert hard.count("Primal minimum") == 1 and "optimum, negated" in hard


def test_alpha_is_the_price_of_a_points_margin():
    learner = Learner("going_further").do("whose", "", 2).slide("dial", "rho", 3)
    # With ρ₂ = 1 + ε, w = (1, −1 − ε/2) and the optimum is 1 + ε/2 + ε²/8.
    assert "ρ is α₂ = 0.5. Add 0.01 to ρ, and the optimum rises at a rate ≈ 0.5012" in learner.text
    assert (
        "α₄ = 0. Add 0.01 to ρ, and the optimum rises at a rate = 0."
        in learner.do("whose", "", 4).text
    )
    assert "sum of the circles' αₙ: 1." in learner.send(learner.pointer("erase", (3, 0))).text


def test_no_bias_says_why_the_four_points_fail_and_follows_a_drag():
    learner = opened("no-bias")
    assert "Point 1 lies at the origin" in learner.text and "minimum" not in learner.text
    assert re.search("classifies points 1 and [34] correctly", learner.drag((0, 0), (1, 0)).text)
    assert "Changed w = (1/2, −1) α" in learner.drag((1, 0), (0, 1)).text
    assert np.allclose(drawn(learner, dash="solid") @ [1, -2], 0)


def test_the_ball_is_drawn_whole():
    learner = opened("ball", clouds(50))
    solved = learner.frame["figures"]["dual"]["layout"]["meta"]["solved"]
    circle = drawn(learner, dash="solid")
    assert np.allclose(((circle - solved["w"]) ** 2).sum(axis=1), solved["b"], rtol=1e-2)
    assert np.allclose(circle[0], circle[-1])


@pytest.mark.parametrize(
    ("key", "points", "model", "words"),
    [
        ("uneven", XOR, None, "meet at (0, 0)"),
        ("hard-dual", XOR, Model(C=Fraction(1)), "no hyperplane meets every constraint"),
        ("soft", XOR, None, "Standard SVM No solution"),
        ("soft", XOR, None, "w = 0, so there is no boundary"),
        ("soft", LECTURE, Model(C=Fraction(1, 100)), "Every b from"),
        ("soft", LECTURE, Model(C=Fraction(1)), "Primal minimum = 1Dual"),
        ("uneven", LECTURE, Model(C=Fraction(1, 9)), "hard margin, whatever the board's C"),
        ("uneven", EXAMPLES["many_alphas"].points, None, "Other α are optimal too"),
        ("ball", Points.of([(0, 0, 1), (2, 0, 1)]), None, "c = (1, 0) R² = 1"),
        ("soft", Points.of([(0, 0, 1), (2, 0, 1)]), None, "needs two classes"),
        ("ball", Points.of([]), None, "no points yet"),
        ("ball", LECTURE, Model("rbf"), "a kernel never forms it"),
        ("ball", clouds(61), None, "up to 60 points"),
        ("soft", clouds(60), None, "support vectors of 60"),
        ("soft", Points.of([(0, 0, 0, 1), (1, 2, 2, -1)]), None, "Only the points are drawn"),
    ],
)
def test_an_unusual_board_is_explained(key, points, model, words):
    learner = opened(key, points, model)
    assert words in words_on(learner) and len(options(learner)) == 3


@pytest.mark.parametrize("key", VARIANTS)
def test_every_kind_of_board_is_solved_or_refused_with_a_reason(key):
    for name, (points, model) in SITUATIONS.items():
        if len(points) <= 60:
            words = words_on(opened(key, points, model))
            assert not UGLY.search(words), name
            assert ("failed its check" in words) == ((name, key) == ("far away", "no-bias")), name
            values = re.findall(r"Primal minimum (.*?)Dual maximum (\S+ \S+?)SVG", words)
            assert all(primal[2:] == dual[2:] for primal, dual in values), name


@pytest.mark.parametrize("version", "12")
def test_an_old_link_opens_the_dual_of_the_dual_with_its_own_margin(version):
    hard = Learner("going_further", query=f"v={version}&tab=dual-of-dual&{FOUR}")
    assert "Primal minimum = −1" in hard.text and "b = −1" in hard.text
    assert "s = (0, 0, 0, 1)" in hard.text and "ξ" not in hard.text
    soft = Learner("going_further", query=f"v={version}&tab=dual-of-dual&C=1/2&{FOUR}")
    assert "0 ≤ αₙ ≤ C" in soft.text and "Primal minimum = −7/9" in soft.text
    assert Learner("going_further", query=soft.frame["link"]).text == soft.text


def test_a_link_holds_the_variant_and_its_parameters():
    teacher = opened("per-class").slide("dial", "C", 6).slide("dial", "C_crosses", 2)
    query = teacher.do("copy-link").reply["copy"]["query"]
    assert query == f"v=2&tab=per-class&price=1/2&crosses_price=1/10&{FOUR}"
    assert Learner("going_further", query=query).text == teacher.text
    learner = Learner("going_further", query=f"v=2&tab=gone&rho=7&whose=3&{FOUR}")
    assert "partly damaged" in learner.text and "α₃ = 1.5" in learner.text


def test_a_released_link_with_no_tab_opens_the_view_that_was_first():
    assert Learner("going_further", query=f"v=2&{FOUR}").context.view_id == "lower_bounds choose"
    link = Learner("going_further").do("copy-link").reply["copy"]["query"]
    assert Learner("going_further", query=link).context.view_id == "going_further variants"


def test_a_price_is_not_read_off_one_of_many_optimal_alphas():
    points = "points=x0,0_o2,0_o2,1_o2,-1&n=4"  # any α₂ from 0 to 1/2 is optimal
    text = Learner("going_further", query=f"v=2&tab=uneven&rho=1&whose=2&{points}").text
    assert "the largest α₂ of any optimal α" in text and "at a rate ≈ 0.501" in text
