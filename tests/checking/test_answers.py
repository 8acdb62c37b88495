"""Check my answer, against published answers, brute force and real solvers' output."""

import itertools
from fractions import Fraction

import cvxopt
import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import dualsvm
from dualsvm.checking import alpha as of_alpha
from dualsvm.checking import check_alpha, check_hyperplane
from dualsvm.checking import hyperplane as of_plane
from dualsvm.checking.verdict import AS_A_SOLVER, NEARLY, STOPPED_EARLY
from tests.checking.survey import survey
from tests.checking.verdicts import blame, says, sentences, typed
from tests.truth import LECTURE, WORKED, brute_force, dot, grid_problem

FOUR = dualsvm.solve(*LECTURE)
SOFT_FOUR = dualsvm.solve(*LECTURE, C=Fraction(1, 10))
SQUARE = dualsvm.solve([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1])  # (t, ½ − t, t, ½ − t)
CASES = {case["name"]: case for case in WORKED if case["separable"]}
PRIMAL, DUAL = "primal feasible", "dual feasible"
INNER, SLACKNESS = "dual-inner optimal", "complementary slackness"
SLIPS = (
    *(of_alpha.SIGNED, of_alpha.FLIPPED, of_alpha.REVERSED, of_alpha.TOO_LARGE, of_alpha.TOO_SMALL),
    *(of_plane.FLIPPED, of_plane.WRONG_SCALE, of_plane.B_REVERSED, of_plane.W_REVERSED),
    of_plane.B_WRONG,
)


def solved(name):
    case = CASES[name]
    kernel = case["kernel"] and dualsvm.Polynomial(case["kernel"]["degree"])
    return dualsvm.solve(case["points"], case["labels"], kernel=kernel, C=case["C"])


def assert_wrong(verdict, slip=None, condition=None, **numbers):
    assert not verdict.right and not verdict.needs_digits
    assert [each for each in SLIPS if says(verdict, each)] == [slip] * (slip in SLIPS)
    assert slip is None or says(verdict, slip)
    named, fields = blame(verdict)
    assert condition in (None, named)
    assert all(fields[name].endswith(value) for name, value in numbers.items()), fields


@pytest.mark.parametrize("name", CASES)
def test_published_answers_are_right_exactly_and_rounded(name):
    case, s = CASES[name], solved(name)
    w, b = case["w"] or [], case["b"]
    assert check_alpha(s, typed(case["alpha"])).right
    assert check_alpha(s, list(map(Fraction, case["alpha"]))).right
    assert check_hyperplane(s, typed(w), b).right
    for style in ("{:.1e}", "{:.4e}", "{!r}"):
        alpha, w_text, b_text = (
            typed([float(Fraction(v)) for v in values], style) for values in (case["alpha"], w, [b])
        )
        assert check_alpha(s, alpha).right
        assert check_hyperplane(s, w_text, b_text).right


@pytest.mark.parametrize(
    ("text", "slip", "condition", "numbers"),
    [
        ("1 1 3 -1", None, DUAL, {"n": "4", "alpha": "= −1"}),
        ("1 0 0 0", None, INNER, {"circles": "= 0", "crosses": "= 1"}),
        ("0.5 0.5 1.1 0", None, INNER, {"circles": "= 1.1", "crosses": "= 1"}),
        ("0.3 0.3 0.7 0.0", None, INNER, {"circles": "= 0.7", "crosses": "= 0.6"}),
        ("0.9123 0.5 1 0", None, INNER, {"crosses": "≈ 1.412"}),  # z₁ = 0, so w is right
        ("1/2 1/2 1/2 1/2", None, SLACKNESS, {"n": "4", "margin": "= 7/2"}),
        ("1/2 0 1/2 0", None, PRIMAL, {"n": "2", "margin": "= −1"}),
        ("0 0 0 0", None, PRIMAL, {}),
        ("1 1 2 0", of_alpha.TOO_LARGE, SLACKNESS, {"n": "3", "margin": "= 3"}),
        ("0.25 0.25 0.5 0", of_alpha.TOO_SMALL, PRIMAL, {}),
        ("0.333 0.333 0.667 0", of_alpha.TOO_SMALL, None, {}),
        ("-0.5 -0.5 1 0", of_alpha.SIGNED, DUAL, {"n": "1"}),
        ("0.5 0.5 -1 0", of_alpha.FLIPPED, DUAL, {"n": "3"}),
        ("-0.5 -0.5 -1 0", of_alpha.REVERSED, DUAL, {}),
        ("1/2 1/2 1", of_alpha.SUPPORT_ALONE, None, {}),
        ("0.505 0.495 1 0", NEARLY, None, {}),
        ("1/2 1/2 1000001/1000000 0", None, INNER, {"circles": "= 1.000001"}),
    ],
)
def test_wrong_alpha_gets_its_reason(text, slip, condition, numbers):
    assert_wrong(check_alpha(FOUR, text), slip, condition, **numbers)


@pytest.mark.parametrize(
    ("w", "b", "slip", "condition", "numbers"),
    [
        ("2 -2", "-2", of_plane.WRONG_SCALE, INNER, {}),
        ("0.707 -0.707", "-0.707", of_plane.WRONG_SCALE, PRIMAL, {"margin": "= 0.707"}),
        ("-1 1", "1", of_plane.FLIPPED, PRIMAL, {"n": "4", "margin": "= −2"}),
        ("-3 3", "3", of_plane.WRONG_SCALE, PRIMAL, {}),
        ("1 -1", "1", of_plane.B_REVERSED, PRIMAL, {"n": "1", "margin": "= −1"}),
        ("-1 1", "-1", of_plane.W_REVERSED, PRIMAL, {}),
        ("1 -1", "-1/2", of_plane.B_WRONG, PRIMAL, {"margin": "= 1/2"}),
        ("1 -2", "-1", None, INNER, {}),
        ("0 0", "0", None, PRIMAL, {"margin": "= 0"}),
    ],
)
def test_wrong_hyperplane_gets_its_reason(w, b, slip, condition, numbers):
    assert_wrong(check_hyperplane(FOUR, w, b), slip, condition, **numbers)


def test_b_does_not_pass_as_an_entry_of_w():
    with pytest.raises(dualsvm.InputError):
        check_hyperplane(FOUR, "w = 1, b = -1", "-1")


def values_in(verdict, field):
    return [str(each.fields[field]) for each in sentences(verdict.message) if field in each.fields]


def test_a_reason_uses_the_students_own_numbers():
    assert values_in(check_alpha(FOUR, "1/2 1/2 1/2 1/2"), "w") == ["= (3/2, −1)"]
    verdict = check_hyperplane(FOUR, "1 -2", "-1")
    assert values_in(verdict, "value") == ["= 5/2"]
    assert values_in(verdict, "points") == ["points 1 and 3"]


def test_decimals_are_judged_to_their_digits():
    s = dualsvm.solve([[0], [3]], [-1, 1])  # α = 2/9 each, w = 2/3 and b = −1
    for entry, right in {"0.2": 0, "0.22": 1, "0.20": 0, "0.223": 0, "1/5": 0, "0.": 0}.items():
        assert check_alpha(s, f"{entry} {entry}").right == right
    for w, right in {"0.7": 0, "0.667": 1, "0.66": 0, "0.70": 0, "1": 0, "6667/10000": 0}.items():
        assert check_hyperplane(s, w, "b = −1").right == right
    distant = dualsvm.solve([[10**6], [10**6 + 2]], [-1, 1])
    assert not check_hyperplane(distant, "1", "-1000001.5").right


def test_rough_answers_are_asked_for_more_digits():
    quarters = dualsvm.solve([[-1, -2], [2, 0], [1, 0]], [-1, 1, 1])  # α = (1/4, 0, 1/4)
    fiftieths = dualsvm.solve([[0, 0], [10, 0]], [-1, 1])
    for s, text in (
        *((quarters, text) for text in ("0.2, 0, 0.3", "0.3, 0, 0.3")),
        *((SQUARE, text) for text in ("0.3, 0.3, 0.2, 0.2", "0.13 0.37 0.12 0.38")),
        *((fiftieths, text) for text in ("0.0, 0.0", "0.02, 0.0")),
    ):
        verdict = check_alpha(s, text)
        assert verdict.needs_digits and not verdict.right
    assert check_alpha(fiftieths, "0.02, 0.02").right
    far = dualsvm.solve([[0, 0], [100, 0]], [-1, 1])  # w = (1/50, 0)
    assert check_hyperplane(far, "0.0, 0.0", "-1").needs_digits
    assert_wrong(check_hyperplane(far, "0.0, 0.0", "3"))
    assert check_hyperplane(far, "0.02, 0.0", "-1").right
    assert check_hyperplane(dualsvm.solve([[0], [0]], [-1, 1], C=1), "0.0", "0.0").right


def test_rounded_entries_must_come_from_one_optimum():
    for parts in itertools.product((10, 11), (38, 39, 40), (10, 11, 13), (39, 40)):
        t = [parts[0], 50 - parts[1], parts[2], 50 - parts[3]]
        # Where t is a tie, 0.105 and 0.395 may both be rounded up, or both down.
        right = t[0] == t[2] and t[1] == t[3] and abs(t[0] - t[1]) <= 1
        assert check_alpha(SQUARE, typed(parts, "0.{}")).right == right
    assert check_alpha(SQUARE, "1/7 0.36 0.14 5/14").right
    assert not check_alpha(SQUARE, "1/7 0.36 0.14 4/11").right
    assert_wrong(check_alpha(SQUARE, "1 0 1 0"), of_alpha.TOO_LARGE)


def test_homework_answer_from_a_numerical_solver():
    s = solved("ntu-hw1-quadratic-kernel")
    verdict = check_alpha(s, "(0, .5965, .8107, .8887, .2057, .3128, 0)")  # α₄ is really 8/9
    assert verdict.right and says(verdict, AS_A_SOLVER)
    assert not check_alpha(s, "(0, .5965, .8107, .8887, .2157, .3028, 0)").right
    assert check_hyperplane(s, "", "-1.667").right
    assert_wrong(check_hyperplane(s, "", "5/3"), of_plane.B_REVERSED, PRIMAL)
    with pytest.raises(dualsvm.InputError, match="kernel"):
        check_hyperplane(s, "1 1", "0")


def by_cvxopt(K, y, C=None):
    N, y = len(y), np.asarray(y, dtype=float)
    G, h = -np.eye(N), np.zeros(N)
    if C:
        G, h = np.vstack([G, -G]), np.append(h, np.full(N, C))
    parts = (K * np.outer(y, y), -np.ones(N), G, h, y[None], np.zeros(1))
    return cvxopt.solvers.qp(*map(cvxopt.matrix, parts), options={"show_progress": False})["x"]


def test_pasted_cvxopt_and_scikit_learn_output():
    X, y = (np.array(values, dtype=float) for values in LECTURE)
    raw = by_cvxopt(X @ X.T, y)
    for answer in (raw, str(raw), repr(np.array(raw)), str(list(raw))):
        verdict = check_alpha(FOUR, answer)
        assert verdict.right and values_in(verdict, "points") == ["point 4"]
    for labels, C in itertools.product((y, -y), (0.3, 1e6)):
        signed = SVC(kernel="linear", C=C).fit(X, labels).dual_coef_
        for answer in (signed, repr(signed)):
            assert_wrong(check_alpha(dualsvm.solve(X, labels), answer), of_alpha.SIGNED)


@pytest.mark.parametrize("C", [0.1, 10])
@pytest.mark.parametrize("kind", ["linear", "rbf"])
@pytest.mark.parametrize("load", [load_iris, load_breast_cancer])
def test_solvers_at_their_defaults_are_right_and_another_c_is_not(load, kind, C):
    X, y = load(return_X_y=True)
    X, y = scale(X[50:200]), np.where(y[50:200] == 1, 1, -1)
    kernel = dualsvm.RBF(1 / X.shape[1]) if kind == "rbf" else None
    s = dualsvm.solve(X, y, kernel=kernel, C=C)
    for given, right in ((C, True), (C / 10, False)):
        svc, alpha = SVC(kernel=kind, C=given, gamma="auto").fit(X, y), np.zeros(len(y))
        alpha[svc.support_] = np.abs(svc.dual_coef_[0])
        assert check_alpha(s, alpha).right == right
        assert check_alpha(s, by_cvxopt(pairwise_kernels(X, metric=kind), y, given)).right == right
        if right or not kernel:
            assert check_hyperplane(s, None if kernel else svc.coef_, svc.intercept_).right == right


def test_arrays_that_are_only_near_the_optimum_are_wrong():
    for alpha in ([0.51, 0.49, 1, 0], [0.5, 0.5, 0.99, 0.01], [0.5, 0.5, 1.01, 0], [0.0] * 4):
        assert not check_alpha(FOUR, alpha)
    for w, b in (
        ([1.005, -1.005], -1.005),
        ([1.02, -1.02], -1.02),
        ([1.0, -1.0], -0.98),
        ([0.0, 0.0], 0.0),
    ):
        assert not check_hyperplane(FOUR, w, b)


@pytest.mark.parametrize("kernel", [None, dualsvm.RBF(0.1)])
def test_at_a_tiny_c_an_alpha_that_nearly_meets_kkt_may_still_be_wrong(kernel):
    X, y, C = [[0], [1], [2], [3]], [1, -1, -1, -1], 1e-6
    s = dualsvm.solve(X, y, kernel=kernel, C=C)  # the circle pairs with the nearest cross
    assert check_alpha(s, np.array([1, 0.9981, 0.0019, 0]) * C).right
    assert_wrong(check_alpha(s, [C, 0.0, 0.0, C]))
    assert_wrong(check_alpha(s, [C, C / 3, C / 3, C / 3]), STOPPED_EARLY)


def test_random_answers_agree_with_brute_force():
    rng = np.random.default_rng(0)
    for _ in range(60):
        X, y = grid_problem(rng)
        if not (truth := brute_force(X, y)):
            continue
        s, alpha = dualsvm.solve(X, y), list(truth["alpha"])
        assert check_alpha(s, typed(map(float, alpha), "{:.2e}")).right
        assert check_alpha(s, by_cvxopt(1.0 * X @ X.T, y)).right
        assert check_hyperplane(s, typed(truth["w"]), str(truth["b"])).right
        for n in rng.choice(len(y), 2):
            alpha[n] += Fraction(1, 3)
        beta = [a * int(label) for a, label in zip(alpha, y, strict=True)]
        w = [dot(beta, column) for column in X.T.tolist()]
        verdict = check_alpha(s, typed(alpha))
        assert not verdict.right and blame(verdict)[0]
        assert (blame(verdict)[0] == INNER) == (sum(beta) != 0)
        verdict = check_hyperplane(s, typed(w), str(truth["b"]))
        feasible = all(
            (dot(w, x) + truth["b"]) * t >= 1 for x, t in zip(X.tolist(), y, strict=True)
        )
        assert verdict.right == (w == truth["w"])
        assert (blame(verdict)[0] == PRIMAL) != feasible


def test_soft_margin():
    s = dualsvm.solve([[0], [2]], [-1, 1], C=Fraction(1, 4))  # α = C, w = 1/2, −1 ≤ b ≤ 0
    for b, right in {"-1": 1, "-1/3": 1, "0": 1, "1/100": 0, "-1.1": 0}.items():
        assert check_hyperplane(s, "1/2", b).right == right
    verdict = check_hyperplane(s, "1", "-1")
    assert blame(verdict)[0] == INNER and values_in(verdict, "value") == ["= 1/2"]
    assert check_alpha(s, "0.25 0.25").right
    assert_wrong(check_alpha(s, "1/2 1/2"), of_alpha.TOO_LARGE, DUAL, C="= 1/4")
    assert_wrong(check_alpha(s, "1/8 1/8"), of_alpha.TOO_SMALL, SLACKNESS, n="2", C="= 1/4")
    assert_wrong(check_alpha(s, "0 0"), None, SLACKNESS)


def test_surds_under_a_transform():
    s = dualsvm.solve([[-1], [0], [2]], [1, -1, 1], kernel=dualsvm.Transform(2))
    # z = (√2x, x²), and all three points lie on the boundary of x² − x − 1.
    for w in ("(−1/√2, 1)", "-sqrt(2)/2 1"):
        assert check_hyperplane(s, w, "-1").message == of_plane.OPTIMAL
    verdict = check_hyperplane(s, "-0.707 1", "-1")
    assert verdict.right and values_in(verdict, "w") == ["= (−1/√2, 1)"]
    for w in ("-1.414 2", "−√2, 2"):
        assert_wrong(check_hyperplane(s, w, "-2"), of_plane.WRONG_SCALE)
    with pytest.raises(dualsvm.InputError, match="2 numbers"):
        check_hyperplane(s, "1", "-1")


@pytest.mark.parametrize("kernel", [None, dualsvm.RBF(1), dualsvm.Polynomial(2)], ids=repr)
def test_hundreds_of_points_in_floats(kernel):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(450, 2))
    y = np.where(X[:, 0] + 0.3 * rng.normal(size=450) > 0, 1, -1)
    s = dualsvm.solve(np.r_[X, X], np.r_[y, y], kernel=kernel, C=1)
    alpha, n = s.alpha.copy(), s.free[0]
    shift = min(alpha[n], 1 - alpha[n])  # each point has a twin that can take its weight
    alpha[[n, n + 450]] += shift, -shift
    w = "" if kernel else typed(s.w, "{:.4f}")
    assert check_alpha(s, typed(alpha, "{:.6f}")).right
    assert_wrong(check_alpha(s, typed(alpha / 2, "{:.6f}")), of_alpha.TOO_SMALL, SLACKNESS)
    assert check_hyperplane(s, w, f"{s.b:.3f}").right
    assert blame(check_hyperplane(s, w, f"{s.b + 1:.3f}"))[0] == INNER


def test_short_decimals_do_not_invent_a_slip():
    for text in ("0.2,0.3,0.5,0", "0.4,0.5,0.9,0", "0.61,0.62,1.23,0", "-0.1,0.1,0.1,0.0"):
        assert_wrong(check_alpha(FOUR, text))
    assert_wrong(check_hyperplane(FOUR, "0.1,-0.2", "-0.1"))
    assert_wrong(check_alpha(SOFT_FOUR, "0.1,0.1,0.1,0.0"))
    assert_wrong(check_hyperplane(SOFT_FOUR, "0.3,-0.2", "1/2"), of_plane.B_WRONG)
    for a, b, c in itertools.product(range(1, 5), range(1, 5), range(1, 9)):
        verdict = check_alpha(FOUR, f"0.{a} 0.{b} 0.{c} 0.0")
        assert says(verdict, of_alpha.TOO_SMALL) == (2 * a == 2 * b == c)


def test_real_slips_in_decimals_are_named():
    islr = solved("islr-exercise-9-3")
    assert_wrong(check_hyperplane(islr, "-1, 1", "0.5"), of_plane.WRONG_SCALE)
    assert_wrong(check_hyperplane(islr, "-1/√2, √2/2", "1/√8"), of_plane.WRONG_SCALE)
    assert_wrong(check_hyperplane(islr, "-2.0, 2.0", "-1.0"), of_plane.B_REVERSED)


def test_the_verdict_follows_the_digits_and_wrong_answers_stay_out():
    counts = survey(25)
    assert counts["text", "agrees"] > 300 and counts["text", "differs"] == 0
    assert counts["wrong", "array", "right"] == 0
    for kind in ("SVC's α", "SVC's w and b", "α to two places", "w and b to two places"):
        assert counts[kind, "printed", "wrong"] == 0 and counts[kind, "printed", "right"] > 15


@pytest.mark.parametrize("form", [list, np.array, np.float32, str])
def test_one_answer_in_every_form(form):
    assert dualsvm.check([[0, 0], [3, 0]], [-1, 1], alpha=form([0.22, 0.22]))
    assert not dualsvm.check([[0, 0], [3, 0]], [-1, 1], alpha=form([0.23, 0.23]))
    assert not check_alpha(FOUR, form([0.9123, 0.5, 1, 0]))
    assert not check_alpha(FOUR, form([0.91234567, 0.5, 1, 0]))


def test_a_whole_number_stays_exact_beside_decimals():
    s = dualsvm.solve([[0], [Fraction(200, 101)]], [-1, 1])  # w = 1.01
    assert check_hyperplane(s, [1.0], -1) and check_hyperplane(s, "[1.]", "-1.")
    assert not check_hyperplane(s, [1], -1.0) and not check_hyperplane(s, "1.", "-1")
    s = dualsvm.solve([[0], [1.4]], [-1, 1])  # α ≈ 1.02
    assert check_alpha(s, [1.0, 1.02]) and not check_alpha(s, [1, 1.02])


def test_the_last_bit_of_a_given_float_does_not_matter():
    third, root = 1 / 3, {"kernel": dualsvm.Polynomial(2)}
    for X, model, right, wrong in (
        ([0, third], {}, {"alpha": "18, 18"}, {"alpha": "18001/1000, 18001/1000"}),
        ([0, third], {}, {"w": "6", "b": "-1"}, {"w": "6001/1000", "b": "-1"}),
        ([0, 1], {"C": third}, {"alpha": "1/3, 1/3"}, {"alpha": "333/1000, 333/1000"}),
        ([0, 2**0.5], root, {"alpha": "1/4, 1/4"}, {"alpha": "1/5, 1/5"}),
        ([0, 1], {"kernel": dualsvm.Polynomial(1, third)}, {"alpha": "6 6"}, {"alpha": "6 7"}),
    ):
        assert dualsvm.check(X, [-1, 1], **model, **right)
        assert not dualsvm.check(X, [-1, 1], **model, **wrong)
    # Rounding breaks the tie between these four, but each optimal α of the square is still right.
    X = np.array([[0, 0], [1, 2], [2, -1], [3, 1]]) * 2**0.5 / 3
    for alpha in ("9/5 0 9/5 0", "0 9/5 0 9/5", "1 4/5 1 4/5"):
        assert dualsvm.check(X, [-1, -1, 1, 1], alpha=alpha)
    assert not dualsvm.check(X, [-1, -1, 1, 1], alpha="9/5 0 0 9/5")


@pytest.mark.parametrize("C", [1, 10])
def test_svc_on_raw_wine_is_told_that_it_stopped_early(C):
    X, y = load_wine(return_X_y=True)
    X, y = X[y < 2], y[y < 2]
    s, svc, alpha = dualsvm.solve(X, y, C=C), SVC(kernel="linear", C=C).fit(X, y), np.zeros(len(y))
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    assert_wrong(check_alpha(s, alpha), STOPPED_EARLY)
    assert_wrong(check_hyperplane(s, str(svc.coef_), str(svc.intercept_)), STOPPED_EARLY)
    assert not says(check_alpha(s, alpha / 2), STOPPED_EARLY)
    assert not says(check_hyperplane(s, svc.coef_[:, ::-1], svc.intercept_), STOPPED_EARLY)


def test_an_unbalanced_alpha_is_told_so_before_any_other_condition():
    for s, text in ((FOUR, "0.5 0.5 1.1 0"), (SOFT_FOUR, "1 0 0 0"), (FOUR, "2 -1 0 0")):
        assert str(check_alpha(s, text)).startswith("This is not optimal. Your α is unbalanced")
    assert "unbalanced" not in str(check_alpha(FOUR, "-0.5 -0.5 1 0"))


@pytest.mark.parametrize(
    ("answer", "C", "is_named"),
    [
        ({"w": "-1, 1/2", "b": 0}, None, True),
        ({"w": [-1.0, 0.5], "b": 0.0}, None, True),
        ({"alpha": "1, 1/4"}, None, True),
        ({"w": "-1/2, 1/2", "b": 0}, 0.5, True),
        ({"alpha": [0.5, 0.25]}, 0.5, True),
        ({"w": "-1, 1/2", "b": 0}, 0.5, False),
        ({"w": "-1, 1", "b": 0}, None, False),
        ({"w": "-1, 1/2", "b": 1}, None, False),
        ({"alpha": "1, 1/2"}, None, False),
    ],
)
def test_the_optimum_with_no_bias_is_wrong_and_is_named(answer, C, is_named):
    verdict = dualsvm.check([[1, 0], [0, 2]], [-1, 1], C=C, **answer)
    assert not verdict and ("the optimum with no bias" in str(verdict)) == is_named


def test_a_rounded_optimum_with_no_bias_is_named_and_none_is_where_there_is_none():
    assert "no bias" in str(dualsvm.check([[3, 0], [0, 7]], [-1, 1], w="-0.33, 0.14", b=0))
    assert "no bias" not in str(dualsvm.check(*LECTURE, w="1/2, -1", b=0))
    assert dualsvm.check([[1, 0], [-1, 0]], [1, -1], w="1, 0", b=0)
