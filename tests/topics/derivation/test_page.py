"""The page Derivation, used without a browser."""

import base64
import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import make_moons

import dualsvm
from dualsvm.arithmetic import rationals
from dualsvm.core.inputs import make_problem
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.derivation import questions
from dualsvm.lessons.derivation.algebra import lines_of
from dualsvm.session.settings import IN_NUMBERS
from dualsvm.topics.derivation import matrices
from dualsvm.working import programs
from dualsvm.working.solver_inputs import solver_inputs
from tests.latex import holds, qp_minimum, sides
from tests.live.learner import Learner, Screen
from tests.truth import LECTURE

XOR = Points(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([1, 1, -1, -1]))


def at_step(number, **given):
    return Learner("derivation", str(number), **given)


def uncovered(learner):
    return sum(control["data-name"].startswith("numbers") for control in learner.controls)


def traces(learner):
    return (
        learner.context.view.draw(context := learner.context) and context.figures["chart"]["data"]
    )


def labels(learner):
    learner.context.view.draw(context := learner.context)
    drawn = [trace.get("text", []) for trace in context.figures["dual"]["data"]]
    return re.sub("<.*?>", "", " ".join(np.hstack(drawn)))


def to_the_box(step, **given):
    return at_step(step, **given).do("uncover")


def place(learner):
    html = learner.frame["html"]
    lines = len(re.findall('<li class="(?:past|newest)"', html))
    return int(learner.context.view.name), lines + ('class="quiz"' in html)


def test_advancing_visits_every_line_and_box_and_stops_at_the_end():
    learner, visited = at_step(1), []
    while place(learner) not in visited:
        visited.append(place(learner))
        learner.do("advance")
    counts = {n: len(lines_of(n)) + 1 + (n in (2, 5, 7)) for n in range(1, 8)}
    assert visited == [(n, k + 1) for n, count in counts.items() for k in range(count)]
    for stop in reversed(visited):
        if stop not in ((2, counts[2]), (5, counts[5])):  # the way back skips their questions
            assert place(learner) == stop
            learner.do("back")


def test_a_step_opens_with_no_reason_but_that_of_its_first_line():
    for step in range(1, 8):
        text = at_step(step).text
        reasons = [
            Screen(line.reason.__html__()).text for line in lines_of(step)[1:] if line.reason
        ]
        assert reasons and not any(reason in text for reason in reasons)


def test_step_6_ends_with_the_whole_dual_in_a_box():
    box = re.search('<div class="posed">.*?</div></div>', to_the_box(6).frame["html"])[0]
    assert "".join(Screen(box).text.split()) == "min_α½αᵀQ_Dα−1ᵀαsubjecttoyᵀα=0,αₙ≥0foreveryn"


def test_the_chain_of_bounds_closes_at_the_optimum():
    def dots():
        return [trace["y"][0] for trace in traces(learner) if trace["mode"] == "markers"]

    learner = at_step(7)  # by hand: w = (3/2, −3/2), b = −3/2 and α = (1/4, 1/4, 1/2, 0)
    assert dots() == [3 / 4, 9 / 4 - 1 / 2, 9 / 4]
    learner.slide("set", "away", 0)
    assert dots() == [1]


def test_the_chain_in_numbers_follows_its_slider():
    def written():
        return "".join(learner.text.split())

    learner = at_step(7).do("toggle", IN_NUMBERS.of(7, 0).name)
    learner.slide("set", "away", 25)  # by hand: L = t² + 2s(1 − t), at t = 5/4 and s = 3/4
    assert "with5/4timesthebest(b,w)and3/4timesthebestα" in written()
    assert "L=15/16L(b,w,α)=19/16½wᵀw=25/16" in written()
    learner.do("uncover")  # the slider has gone
    assert "L=3/4L(b,w,α)=7/4½wᵀw=9/4" in written()


def test_each_point_is_labelled_with_its_bracket_and_then_with_the_reply_to_it():
    learner = at_step(2).do("type-line", 0, "1").do("type-line", 1, "-1").do("type-line", 2, "-2")
    for n, bracket in enumerate(("−1", "−1", "1", "0"), 1):
        assert f"{n}: bracket = {bracket}" in labels(learner)
    learner.do("uncover")
    assert all(reply in labels(learner) for reply in ("α₁ = 0", "α₂ = 0", "α₃ → ∞", "any α₄"))


def test_a_line_brings_its_picture_to_what_it_says():
    def drawn(name):
        return str(learner.frame["figures"][name])

    learner = at_step(2).do("advance").do("advance")
    assert drawn("example").count("→ ∞") == 3 and "too wide for points 1, 2 and 3" in learner.text
    learner.do("tab", "3")
    assert not re.search("bound|saddle", drawn("sheet"))
    assert "lower bound, 0.64" in learner.do("advance").text and "upper" not in drawn("sheet")
    assert "lower bound, 1." in learner.do("advance").text and "saddle" not in drawn("sheet")
    assert "This is the saddle" in learner.do("advance").text and "upper" in drawn("sheet")
    assert "the two bounds meet, and" in learner.do("tab", "7").do("advance").text
    assert "the two bounds meet, and" not in learner.do("back").text


def test_a_link_holds_the_line_and_one_without_opens_where_its_settings_are_seen():
    teacher = at_step(1).do("advance").do("tab", "6").do("advance").do("advance").do("copy-link")
    query = teacher.reply["copy"]["query"]
    assert place(Learner("derivation", query=query)) == (6, 3)
    assert place(Learner("derivation", query=query).do("tab", "1")) == (1, 1)
    for settings, seen in (
        ("step=7&broken=3", "off the green path"),
        ("try=5", "At degree 5"),
        ("step=6&matrices=1", "It splits the equality"),
    ):
        assert (
            seen
            in Learner("derivation", query=f"v=2&points=x0,0_x2,2_o2,0_o3,0&n=4&{settings}").text
        )


def test_a_step_opens_with_its_first_picture_whatever_was_done_before():
    learner = to_the_box(3).do("set", "moves first", "w").do("tab", "7").do("advance")
    learner.do("uncover").do("break", 1).do("tab", "6")
    reader = Learner("derivation", query=learner.do("copy-link").reply["copy"]["query"])
    learner.do("tab", "7").do("advance").do("start-again")
    for each in (learner, reader):
        assert place(each.do("tab", "7")) == (7, 1) and "Slide u to 0" in each.text
        assert "moves first" not in each.do("tab", "3").text


def test_a_second_run_through_in_large_type_starts_covered():
    lecturer = to_the_box(3).do("tab", "1").do("uncover").do("toggle", "present")
    assert place(lecturer.do("tab", "3")) == (3, 1)
    assert place(lecturer.do("tab", "1")) == (1, 1)
    student = to_the_box(1).do("tab", "7").do("uncover").do("advance")
    assert place(student.do("start-again")) == (1, 1) and place(student.do("tab", "7")) == (7, 1)


def test_one_line_switches_to_the_learners_numbers_and_back():
    learner = at_step(4).do("uncover").do("toggle", "numbers 4 2")
    assert "= α₁ + α₂ − α₃ − α₄" in learner.text
    assert "Σₙ yₙαₙ = 0" in learner.text
    assert "= −Σₙ αₙyₙ" in learner.do("toggle", "numbers 4 2").text


@pytest.mark.parametrize("alpha", ["1,0,0,0", "0,0,0,0"])
def test_step_5_says_when_it_does_not_use_the_learners_alpha(alpha):
    learner = at_step(1)
    learner.state.alpha = rationals(alpha.split(","))
    learner.do("tab", "5")
    (used,) = re.findall(r"α = \((.*?)\)", learner.text)
    assert 'class="bad"' in learner.frame["html"]
    learner.do("use-balanced")
    assert list(learner.state.alpha) == list(map(Fraction, used.split(", ")))
    assert learner.state.alpha.any() and learner.state.alpha @ LECTURE[1] == 0
    assert 'class="bad"' not in learner.frame["html"]


def test_under_a_soft_margin_the_reply_stops_at_c_itself():
    learner = (
        at_step(2, model=Model(C=Fraction(10)))
        .do("advance")
        .do("best-line")
        .do("type-line", 2, "0")
    )
    (dot,) = [trace for trace in traces(learner) if trace["mode"] == "markers"]
    assert (list(dot["x"]), list(dot["y"])) == ([10], [11])


def test_tilting_alpha_gives_the_line_in_b_its_slope_and_balancing_levels_it():
    def slope():
        line = traces(learner)[0]
        return (line["y"][1] - line["y"][0]) / (line["x"][1] - line["x"][0])

    learner = at_step(4).drag((2, 2)).do("uncover")
    assert slope() == 0 and "Move α₂" in learner.text
    learner.slide("tilt", 1, 15)
    assert list(learner.state.alpha * 4) == [1, 3, 2, 0]
    assert slope() == 0.5
    learner.do("use-balanced")
    assert slope() == 0


def test_the_bottom_of_the_bowl_is_the_bound():
    learner = at_step(5).slide("set", "t", 20)
    assert min(traces(learner)[0]["y"]) == 0.75
    assert "= 1 − 1/4 = 3/4" in learner.text


@pytest.mark.parametrize("model", [Model(), Model("polynomial"), Model("rbf")])
def test_each_cell_of_q_holds_a_true_product(model):
    (X, y), problem = map(np.array, LECTURE), make_problem(*LECTURE, model.kernel, None).best
    K = {
        "linear": X @ X.T,
        "polynomial": (1 + X @ X.T) ** 2,
        "rbf": np.exp(-((X[:, None] - X) ** 2).sum(axis=2)),
    }[model.kind]
    values, vectors = np.linalg.eigh(K)
    known = {"Q": K * np.outer(y, y), "y": y, "z": vectors * np.sqrt(values.clip(0))}
    for (n, m), q in np.ndenumerate(problem.Q(np.arange(4))):
        assert holds(matrices.product_of(problem, n, m, q), known | {"rounding": 1e-3})


@pytest.mark.parametrize("C", [None, 0.5])
def test_the_matrices_as_printed_give_a_solver_the_right_problem(C):
    course, cvxopt = (
        [sides(formula.latex.partition("=")[2], {})[0][0] for formula in convention]
        for convention in solver_inputs(make_problem(*LECTURE, None, C).best)
    )
    optimum = 7 / 9 if C else 1  # by hand, with α₃ = C and α₄ = 1/9
    assert qp_minimum(*cvxopt[:5], [cvxopt[5]]) == pytest.approx(-optimum)
    Q, p, A, c = course
    assert qp_minimum(Q, p, -A, 1e-9 - c) == pytest.approx(-optimum, abs=1e-5)


def test_breaking_a_condition_marks_it_and_pressing_again_mends_it():
    learner = to_the_box(7)
    assert re.findall("[✓✗]", learner.do("break", 3).text) == list("✓✓✓✗")
    assert re.findall("[✓✗]", learner.do("break", 0).text) == list("✗✓✓✓")
    assert re.findall("[✓✗]", learner.do("break", 0).text) == list("✓✓✓✓")


def test_a_guess_in_front_of_a_class_is_not_marked_until_the_answer_is_shown():
    question = questions.LAGRANGIAN
    wrong, right = (Screen(question.options[at].feedback.__html__()).text for at in (1, 3))
    assert wrong in to_the_box(2).do("advance").do("quiz", 0, 1).text
    lecturer = at_step(2).do("toggle", "present").do("uncover").do("advance").do("quiz", 0, 1)
    assert wrong not in lecturer.text and right not in lecturer.text
    assert right in lecturer.do("advance").text
    assert lecturer.do("advance").context.view.name == "3"


def test_the_quick_questions_have_the_answers_that_the_library_computes():
    def answer(question):
        return sides(question.options[question.right].answer, {})[0][0]

    assert answer(questions.BOUND) == dualsvm.lower_bound([[3], [1]], [1, -1], [0.25] * 2).value
    solution = dualsvm.solve([[1], [0]], [1, -1])
    assert (solution.dual_value, solution.margin) == (2, answer(questions.SOLVER_OUTPUT))


def test_the_download_buttons_give_both_files():
    for kind, start in (("html", b"<!doctype html>"), ("tex", b"\\documentclass")):
        file = at_step(7).do("worked-solution", kind).reply["download"]
        assert file["name"].endswith(kind) and base64.b64decode(file["data"]).startswith(start)


MOONS = make_moons(40, noise=0.4, random_state=0)
CLOUD = np.random.default_rng(0).normal(size=(300, 5))
HARD_CASES = {
    "degree 10": (Points(MOONS[0], 2 * MOONS[1] - 1), Model("polynomial", degree=10)),
    "inseparable": (XOR, Model()),
    "w = 0": (XOR, Model(C=Fraction(1))),
    "one feature": (Points(np.array([[0.0], [1], [3]]), np.array([1, 1, -1])), Model()),
    "many points": (Points(CLOUD, np.where(CLOUD[:, 0] > 0, 1, -1)), Model("rbf", C=Fraction(1))),
    "one class": (Points(np.zeros((1, 2)), np.array([1])), Model()),
}


@pytest.mark.parametrize("case", HARD_CASES)
def test_every_step_keeps_its_algebra_and_no_control_fails(case):
    points, model = HARD_CASES[case]
    learner = at_step(1, points=points, model=model)
    for step in range(1, 8):
        count = len(lines_of(step, bool(model.C), not model.kernel.explicit))
        for at in range(count):
            learner.workspace.document[IN_NUMBERS.of(step, at)] = True
        learner.do("tab", step)
        for _ in range(count):  # each line has its own picture
            assert not re.search(r"\bnan\b|\binf\b|\d{30}", learner.text)
            assert not learner.do("advance").complaint
        assert uncovered(learner) == count
        for control in learner.controls:
            if (
                control["data-event"] in ("break", "toggle")
                and "numbers" not in control["data-name"]
            ):
                assert not learner.do(control["data-event"], control["data-name"]).complaint
        assert not re.search(r"\bnan\b|\binf\b|\d{30}", learner.text.partition("import")[0])


def test_a_long_alpha_is_shown_by_the_entries_that_are_not_zero():
    far = [(-10 - k, -1) for k in range(8)]
    points = Points.of([*far, (0, -1), (2, 1)])  # the optimum has α₉ = α₁₀ = 1/2
    assert "α₉ = 1/4, α₁₀ = 1/4" in at_step(5, points=points).text


def test_measured_points_are_written_in_decimals_throughout():
    def written(x):
        problem = make_problem([[x, 3.5], [0, 0]], [1, -1])
        return str(programs.constraint(problem, 0))

    assert written(5.1) == "5.1w₁ + 3.5w₂ + b ≥ 1"
    assert written(5) == "5w₁ + (7/2)w₂ + b ≥ 1"


def test_the_features_are_called_z_on_every_page():
    for page, view in (("derivation", "7"), ("lower_bounds", "choose"), ("playground", None)):
        learner = Learner(page, view)
        html = (learner.do("uncover") if page == "derivation" else learner).frame["html"]
        assert r"\mathbf{z}_n" in html and r"\mathbf{x}_n" not in html


def test_a_bound_just_above_the_optimum_is_told_apart_from_it():
    points = Points.of([(-6, -4, -1), (-6, 4, 1), (-2, 8, -1), (-4, -3, 1), (-4, -5, -1)])
    text = to_the_box(7, points=points, model=Model("polynomial", 3)).do("break", 1).text
    [(bound, optimum)] = re.findall(r"gives ≈ (\S+)\. That is above the optimum, ≈ (\S+),", text)
    assert float(bound) > float(optimum)


def test_of_many_points_that_tie_for_the_largest_bracket_the_labelled_one_is_named():
    # The line x₁ = 1 has points 1, 2 and 3 on its edges, and only 2 and 3 are support vectors.
    X = np.array([[2.0, 5], [2, 0], [0, 0], [3, 1], [4, 2], [-1, 1], [-2, 2]])
    learner = at_step(2, points=Points(X, np.array([1, 1, -1, 1, 1, -1, -1])))
    learner.do("type-line", 0, "1").do("type-line", 1, "0").do("type-line", 2, "-1")
    assert re.findall(r"(\d): bracket = 0", labels(learner)) == ["2"]
    assert "No bracket is larger than that of point 2," in learner.text
