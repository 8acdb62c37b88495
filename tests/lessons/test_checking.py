"""Check my answer, against published answers, brute force and real solvers' output."""

import itertools
import re
import time
from fractions import Fraction

import cvxopt
import numpy as np
import pytest
from sklearn.svm import SVC

import dualsvm
from dualsvm.checking import check_alpha, check_hyperplane
from dualsvm.checking.reading import read_list
from tests.truth import LECTURE, WORKED, brute_force, dot, grid_problem

FOUR = dualsvm.solve(*LECTURE)
CASES = {case["name"]: case for case in WORKED if case["separable"]}
KKT = "Primal feasible|Dual feasible|Dual-inner optimal|Primal-inner optimal"


def solved(name):
    case = CASES[name]
    kernel = case["kernel"] and dualsvm.Polynomial(case["kernel"]["degree"])
    return dualsvm.solve(case["points"], case["labels"], kernel=kernel, C=case["C"])


def typed(values, style="{}"):
    return ", ".join(style.format(value) for value in values)


def assert_wrong(verdict, *phrases):
    assert not verdict.right
    for phrase in phrases:
        assert phrase in verdict.message


@pytest.mark.parametrize("name", CASES)
def test_published_answers_are_right_exactly_and_rounded(name):
    case, s = CASES[name], solved(name)
    w, b = case["w"] or [], case["b"]
    assert check_alpha(s, typed(case["alpha"])).right
    assert check_hyperplane(s, typed(w), b).right
    for style in ("{:.1e}", "{:.4e}", "{!r}"):
        alpha, w_text, b_text = (
            typed([float(Fraction(v)) for v in values], style) for values in (case["alpha"], w, [b])
        )
        assert check_alpha(s, alpha).right
        assert check_hyperplane(s, w_text, b_text).right


@pytest.mark.parametrize(
    "text",
    [
        "1/2 1/2 1 0",
        "α = (½, ½, 1, 0)ᵀ",
        "alpha* = [.5; .5; 1; 0]",
        "α₁ = 1 / 2, α₂ = 1/2, α₃ = 1, α₄ = 0",
        "(α₁, α₂, α₃, α₄) = (0.5,0.5,1,0).",
        "[0.5 0.5 1.  0. ]",
        "array([[0.5],\n [0.5],\n [1. ],\n [-0. ]], dtype=float32)",
        "[np.float64(0.5), np.float64(0.5), np.float64(1.0), np.float64(0.0)]",
        "(Fraction(1, 2), Fraction(1, 2), Fraction(1, 1), Fraction(0, 1))",
        "[ 5.00e-01]\n[ 5.00e-01]\n[ 1.00e+00]\n[ 3.20e-09]",
        "5×10⁻¹\t5*10^-1\t1\t−0",
    ],
)
def test_lists_are_read_as_students_type_them(text):
    assert check_alpha(FOUR, text).right


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Nothing is typed"),
        ("1 1 2", "4 numbers"),
        ("0,5 0,5 1 0", "like 0.5"),
        ("1 1 two 0", "“two”"),
        ("nan 1 1 1", "“nan”"),
        ("1/0 1 1 1", "divides by zero"),
        ("1e999 1 1 1", "too large"),
        ("[0.5 0.5 ... 0.]", "dots"),
        ("α2 = 1, α1 = 0, α3 = 1, α4 = 0", "out of order"),
    ],
)
def test_unreadable_alpha_names_its_cause(text, cause):
    with pytest.raises(dualsvm.InputError, match=cause):
        check_alpha(FOUR, text)


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("1 1 3 -1", ["“Dual feasible” fails at point 4", "α₄ = −1"]),
        ("1 0 0 0", ["“Dual-inner optimal”", "circles have Σ αₙ = 0", "crosses have Σ αₙ = 1"]),
        ("1/2 1/2 1/2 1/2", ["w = (3/2, −1)", "slackness) fails at point 4", "= 7/2"]),
        ("1/2 0 1/2 0", ["“Primal feasible” fails at point 2", "= −1"]),
        ("0 0 0 0", ["“Primal feasible” fails"]),
        ("1 1 2 0", ["too large", "fails at point"]),
        ("0.25 0.25 0.5 0", ["too small"]),
        ("-0.5 -0.5 1 0", ["dual_coef_", "“Dual feasible” fails at point 1"]),
        ("0.5 0.5 -1 0", ["labels flipped"]),
        ("-0.5 -0.5 -1 0", ["Every sign"]),
        ("1/2 1/2 1", ["support vectors' α alone"]),
        ("0.505 0.495 1 0", ["close", "fails at point"]),
        ("1/2 1/2 1000001/1000000 0", ["1.000001"]),
    ],
)
def test_wrong_alpha_gets_its_reason(text, phrases):
    assert_wrong(check_alpha(FOUR, text), *phrases)


@pytest.mark.parametrize(
    ("w", "b", "phrases"),
    [
        ("2 -2", "-2", ["wrong scale", "½wᵀw = 4", "touches no points", "“Dual-inner optimal”"]),
        ("0.707 -0.707", "-0.707", ["wrong scale", "“Primal feasible”", "= 0.707"]),
        ("-1 1", "1", ["labels are flipped"]),
        ("-3 3", "3", ["wrong scale", "flipped"]),
        ("1 -1", "1", ["sign of b", "“Primal feasible” fails at point 1", "= −1"]),
        ("-1 1", "-1", ["sign of w"]),
        ("1 -1", "-1/2", ["w is right", "= 1/2"]),
        ("1 -2", "-1", ["Every constraint holds", "½wᵀw = 5/2", "points 1 and 3"]),
        ("0 0", "0", ["“Primal feasible”"]),
    ],
)
def test_wrong_hyperplane_gets_its_reason(w, b, phrases):
    assert_wrong(check_hyperplane(FOUR, w, b), *phrases)


def test_decimals_are_judged_to_their_digits():
    s = dualsvm.solve([[0], [3]], [-1, 1])  # α = 2/9 each, w = 2/3 and b = −1
    for entry, right in {"0.2": 1, "0.22": 1, "0.20": 0, "0.223": 0, "1/5": 0, "0.": 0}.items():
        assert check_alpha(s, f"{entry} {entry}").right == right
    for w, right in {"0.7": 1, "0.667": 1, "0.66": 0, "0.70": 0, "1": 0, "6667/10000": 0}.items():
        assert check_hyperplane(s, w, "b = −1").right == right
    assert not check_hyperplane(
        dualsvm.solve([[10**6], [10**6 + 2]], [-1, 1]), "1", "-1000001.5"
    ).right


def test_rounded_entries_must_come_from_one_optimum():
    s = dualsvm.solve([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1])  # (t, ½ − t, t, ½ − t)
    half = Fraction(1, 2)
    for tenths in itertools.product((0, 1, 2), (3, 4, 5), (0, 1, 3), (2, 3, 4)):
        t = [tenths[0], 5 - tenths[1], tenths[2], 5 - tenths[3]]
        right = max(t) - half <= min(t) + half
        assert check_alpha(s, typed(tenths, "0.{}")).right == right
    assert check_alpha(s, "1/7 0.36 0.14 5/14").right
    assert not check_alpha(s, "1/7 0.36 0.14 4/11").right
    assert_wrong(check_alpha(s, "1 0 1 0"), "too large")


def test_homework_answer_from_a_numerical_solver():
    s = solved("ntu-hw1-quadratic-kernel")
    verdict = check_alpha(s, "(0, .5965, .8107, .8887, .2057, .3128, 0)")  # α₄ is really 8/9
    assert verdict.right and "numerical solver" in verdict.message
    assert not check_alpha(s, "(0, .5965, .8107, .8887, .2157, .3028, 0)").right
    assert check_hyperplane(s, "", "-1.667").right
    assert_wrong(check_hyperplane(s, "", "5/3"), "sign of b", "“Primal feasible”")
    with pytest.raises(dualsvm.InputError, match="kernel"):
        check_hyperplane(s, "1 1", "0")


def test_pasted_cvxopt_and_scikit_learn_output():
    X, y = (np.array(values, dtype=float) for values in LECTURE)
    parts = (X @ X.T * np.outer(y, y), -np.ones(4), -np.eye(4), np.zeros(4), y[None], np.zeros(1))
    raw = cvxopt.solvers.qp(*map(cvxopt.matrix, parts), options={"show_progress": False})["x"]
    for text in (str(raw), repr(np.array(raw)), str(list(raw))):
        verdict = check_alpha(FOUR, text)
        assert verdict.right and "point 4 as 0" in verdict.message
    for labels, C in itertools.product((y, -y), (0.3, 1e6)):
        text = repr(SVC(kernel="linear", C=C).fit(X, labels).dual_coef_)
        assert_wrong(check_alpha(dualsvm.solve(X, labels), text), "dual_coef_")


def test_random_answers_agree_with_brute_force():
    rng = np.random.default_rng(0)
    for _ in range(60):
        X, y = grid_problem(rng)
        if not (truth := brute_force(X, y)):
            continue
        s, alpha = dualsvm.solve(X, y), list(truth["alpha"])
        assert check_alpha(s, typed(map(float, alpha), "{:.2f}")).right
        assert check_hyperplane(s, typed(truth["w"]), str(truth["b"])).right
        for n in rng.choice(len(y), 2):
            alpha[n] += Fraction(1, 3)
        beta = [a * int(label) for a, label in zip(alpha, y, strict=True)]
        w = [dot(beta, column) for column in X.T.tolist()]
        verdict = check_alpha(s, typed(alpha))
        assert not verdict.right and re.search(KKT, verdict.message)
        assert ("Dual-inner" in verdict.message) == (sum(beta) != 0)
        verdict = check_hyperplane(s, typed(w), str(truth["b"]))
        feasible = all(
            (dot(w, x) + truth["b"]) * t >= 1 for x, t in zip(X.tolist(), y, strict=True)
        )
        assert verdict.right == (w == truth["w"])
        assert ("Primal feasible" in verdict.message) != feasible


def test_soft_margin():
    s = dualsvm.solve([[0], [2]], [-1, 1], C=Fraction(1, 4))  # α = C, w = 1/2, −1 ≤ b ≤ 0
    for b, right in {"-1": 1, "-1/3": 1, "0": 1, "1/100": 0, "-1.1": 0}.items():
        assert check_hyperplane(s, "1/2", b).right == right
    assert_wrong(check_hyperplane(s, "1", "-1"), "C Σ ξₙ = 1/2", "“Dual-inner optimal”")
    assert check_alpha(s, "0.25 0.25").right
    assert_wrong(check_alpha(s, "1/2 1/2"), "“Dual feasible”", "at most C = 1/4")
    assert_wrong(check_alpha(s, "1/8 1/8"), "slackness) fails at point 2", "must be C = 1/4")
    assert_wrong(check_alpha(s, "0 0"), "slackness")


def test_transform():
    s = dualsvm.solve([[-1], [0], [2]], [1, -1, 1], kernel=dualsvm.Transform(2))
    # z = (√2x, x²), and all three points lie on the boundary of x² − x − 1.
    assert check_hyperplane(s, "-0.707 1", "-1").right
    assert_wrong(check_hyperplane(s, "-1.414 2", "-2"), "wrong scale")
    with pytest.raises(dualsvm.InputError, match="2 numbers for w"):
        check_hyperplane(s, "1", "-1")


@pytest.mark.parametrize("kernel", [None, dualsvm.RBF(1), dualsvm.Polynomial(2)], ids=repr)
def test_thousands_of_points_in_floats(kernel):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(1500, 2))
    y = np.where(X[:, 0] + 0.3 * rng.normal(size=1500) > 0, 1, -1)
    s = dualsvm.solve(np.r_[X, X], np.r_[y, y], kernel=kernel, C=1)
    alpha, n = s.alpha.copy(), s.free[0]
    shift = min(alpha[n], 1 - alpha[n])  # each point has a twin that can take its weight
    alpha[[n, n + 1500]] += shift, -shift
    w = "" if kernel else typed(s.w, "{:.3f}")
    start = time.process_time()
    assert check_alpha(s, typed(alpha, "{:.6f}")).right
    assert_wrong(check_alpha(s, typed(alpha / 2, "{:.6f}")), "too small", "slackness")
    assert check_hyperplane(s, w, f"{s.b:.3f}").right
    assert_wrong(check_hyperplane(s, w, f"{s.b + 1:.3f}"), "“Dual-inner optimal”")
    assert time.process_time() - start < 5


SLIPS = "proportions|right line|sign of|look like|Every sign"
SOFT_FOUR = dualsvm.solve(*LECTURE, C=Fraction(1, 10))


def assert_no_slip(verdict):
    assert not verdict.right and re.search(KKT, verdict.message)
    assert not re.search(SLIPS, verdict.message)


def test_short_decimals_do_not_invent_a_slip():
    for text in ("0.1,0.2,0.3,0", "0.2,0.3,0.5,0", "0.4,0.5,0.9,0", "0.61,0.62,1.23,0"):
        assert_no_slip(check_alpha(FOUR, text))
    assert_no_slip(check_alpha(FOUR, "-0.1,0.1,0.1,0.0"))
    assert_no_slip(check_hyperplane(FOUR, "0.1,-0.2", "-0.1"))
    assert_no_slip(check_alpha(SOFT_FOUR, "0.1,0.1,0.1,0.0"))
    assert_no_slip(check_hyperplane(SOFT_FOUR, "0.3,-0.2", "1/2"))


def test_proportions_in_tenths_are_called_right_only_when_they_are():
    for a, b, c in itertools.product(range(1, 5), range(1, 5), range(1, 9)):
        message = check_alpha(FOUR, f"0.{a} 0.{b} 0.{c} 0.0").message
        assert ("proportions" in message) == (2 * a == 2 * b == c)


def test_real_slips_in_decimals_are_named():
    assert_wrong(check_alpha(FOUR, "0.333 0.333 0.667 0"), "proportions are right")
    islr = solved("islr-exercise-9-3")
    assert_wrong(check_hyperplane(islr, "-1, 1", "0.5"), "right line at the wrong scale")
    assert_wrong(check_hyperplane(islr, "-2.0, 2.0", "-1.0"), "sign of b")


def test_a_zero_does_not_pass_through_too_few_digits():
    s = dualsvm.solve([[0, 0], [10, 0]], [-1, 1])  # α = 1/50 each
    for text in ("0.0,0.0", "0.02,0.0"):
        assert_wrong(check_alpha(s, text), "more digits")
    assert check_alpha(s, "0.02,0.02").right
    far = dualsvm.solve([[0, 0], [100, 0]], [-1, 1])  # w = (1/50, 0)
    assert_wrong(check_hyperplane(far, "0.0,0.0", "-1"), "more digits")
    assert "w is right" not in check_hyperplane(far, "0.0,0.0", "3").message
    assert check_hyperplane(far, "0.02,0.0", "-1").right
    square = dualsvm.solve([[0, 0], [0, 1], [10, 0], [10, 1]], [-1, -1, 1, 1])
    assert_wrong(check_alpha(square, "0.0 0.0 0.0 0.0"), "more digits")
    assert check_alpha(square, "0.0 0.02 0.0 0.02").right
    assert check_hyperplane(dualsvm.solve([[0], [0]], [-1, 1], C=1), "0.0", "0.0").right


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("−1/√2", -1 / 2),
        ("3√5/2", 45 / 4),
        ("−8√2/9", -128 / 81),
        ("3/(2√2)", 9 / 8),
        ("12√10", 1440),
        ("sqrt(2)", 2),
        ("w₁ = - 3 / (2 * np.sqrt(2))", -9 / 8),
        ("3/2*sqrt(2)", 9 / 2),
        ("-(3/2)√2", -9 / 2),
        ("(3√5)/2", 45 / 4),
        ("√0", 0),
    ],
)
def test_surds_are_read(text, square):
    for whole in (f"{text}, 7", f"({text} 7)"):
        value, seven = read_list(whole, "w").values
        assert float(value * abs(value)) == pytest.approx(square) and seven == 7


@pytest.mark.parametrize("text", ["3/2√2", "3/12√2", "√", "√-2", "1/√0", "1+√2", "√(1/2)"])
def test_unclear_surds_are_refused(text):
    with pytest.raises(dualsvm.InputError):
        read_list(text, "w")


def test_surds_are_judged_and_shown():
    s = dualsvm.solve([[-1], [0], [2]], [1, -1, 1], kernel=dualsvm.Transform(2))
    for w in ("(−1/√2, 1)", "-sqrt(2)/2 1"):
        assert check_hyperplane(s, w, "-1").message == "Right: this w and b are optimal."
    assert "Exactly, w = (−1/√2, 1) and b = −1." in check_hyperplane(s, "-0.707 1", "-1").message
    assert_wrong(check_hyperplane(s, "−√2, 2", "-2"), "wrong scale")
    islr = solved("islr-exercise-9-3")
    assert_wrong(check_hyperplane(islr, "-1/√2, √2/2", "1/√8"), "wrong scale")
