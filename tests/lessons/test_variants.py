"""Each variant's lines are evaluated as they are printed, and its answers against other solvers."""

from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

import dualsvm
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.examples import EXAMPLES, LECTURE, XOR, clouds
from dualsvm.lessons.variants import checked_qp, programs
from dualsvm.lessons.variants.answer import Dials, solve_variant
from dualsvm.lessons.variants.entries import BACK, DUAL, KKT, VARIANTS
from dualsvm.lessons.variants.model import SAME, typeset
from dualsvm.text.messages import Message
from dualsvm.text.posed import Posed
from tests.latex import Parser, for_each_index, holds
from tests.lessons.posed import Printed, name_in, seen, value_of
from tests.text.written import clauses
from tests.truth import DISTORTIONS, grid_problem, noisy

VALUES = {"C": Fraction(3, 4), "C_crosses": Fraction(1, 3), "rho": Fraction(5, 2)}
SEEDS = range(3)
# The multipliers of each primal's inequalities, in the order in which they are printed.
MULTIPLIERS = {
    **dict.fromkeys(("soft", "per-class"), ("alpha", "beta")),
    "hard-dual": ("s",),
    "soft-dual": ("s", "xi"),
}


def solved(key, points, model=None, **values):
    variant = VARIANTS[key]
    dials = Dials(**{name: VALUES[name] for name in variant.dials} | values)
    return solve_variant(variant, Analysis(points, model or Model()), dials)


def fractions(text):
    return [Fraction(word) for word in text.split()]


@pytest.mark.parametrize(
    ("key", "values", "alpha", "w", "b", "value"),
    [
        ("uneven", {"rho": 2}, "3/4 3/4 3/2 0", "3/2 -3/2", "-1", "9/4"),
        ("no-bias", {}, "1 1/4", "-1 1/2", "0", "5/8"),
        ("soft", {"C": 2}, "1/2 1/2 1 0", "1 -1", "-1", "1"),
        ("per-class", {"C": 1, "C_crosses": 0.25}, "1/4 1/4 1/2 0", "1/2 -1/2", "0", "3/4"),
        ("squared", {"C": 1}, "4/11 4/11 8/11 0", "8/11 -8/11", "-9/11", "8/11"),
        ("ball", {}, "5/12 1/4 0 1/3", "3/2 1/2", "5/2", "5/2"),
        ("hard-dual", {}, "1/2 1/2 1 0", "1 -1", "-1", "-1"),
    ],
)
def test_the_worked_numbers_come_out_exactly(key, values, alpha, w, b, value):
    points = Points.of([(1, 0, -1), (0, 2, 1)]) if key == "no-bias" else LECTURE
    found = solved(key, points, **values)
    assert [*found.alpha, *found.w, found.b] == fractions(f"{alpha} {w} {b}")
    assert found.primal_value == found.dual_value == Fraction(value)


@cache
def optimum(key, seed):
    """Return the value of every symbol at the optimum of a random problem."""
    rng = np.random.default_rng(seed)
    y = np.array([1, -1, 1, -1, 1.0])
    z = (rng.normal(size=(5, 2)) + np.outer(y, [0.6, 0.3])).round(2)
    z[:, 0] = y * (abs(z[:, 0]) + 0.125)  # so that a plane through the origin separates them
    found = solved(key, Points(z, y))
    alpha, w, b = found.alpha.astype(float), found.w.astype(float), float(found.b)
    C = np.where(y > 0, 3 / 4, 1 / 3) if key == "per-class" else 3 / 4
    return {
        **{"z": z, "y": y, "Q": np.outer(y, y) * (z @ z.T), "I": np.eye(5), "N": 5, "C": C},
        **{"alpha": alpha, "beta": C - alpha, "w": w, "c": w, "R": b},
        "b": 0.7 if key == "no-bias" else b,  # where there is none, a line that holds it is false
        "rho": np.where(y > 0, 5 / 2, 1),
        "xi": found.slack.astype(float) if len(found.slack) else np.zeros(5),
        "s": found.room.astype(float),
        "value": float(found.primal_value),
    }


def anywhere(at):
    rng = np.random.default_rng(1)
    free = ("alpha", "beta", "w", "c", "R", "b", "xi", "s")
    return at | {name: at[name] + rng.normal(size=np.shape(at[name])) for name in free}


def is_true(key, step, line, at):
    """Judge one line of a step, right or wrong, by the printed primal alone."""
    primal, elsewhere = Printed(VARIANTS[key].steps[0].line), anywhere(at)

    def lagrangian(at):
        terms = zip(MULTIPLIERS.get(key, ["alpha"]), primal.inequalities, strict=True)
        equalities = sum(at["b"] * each(at).item() for each in primal.equalities)
        return primal.goal(at) + equalities + sum(at[name] @ each(at) for name, each in terms)

    line = step.stage.standard if line == SAME else line
    if isinstance(line, Message):  # it says whether there is a derivative in b
        return ("no derivative" in str(line)) == (
            lagrangian(elsewhere) == lagrangian(elsewhere | {"b": 5})
        )
    if step.stage == DUAL:
        return Printed(line).best(at) == pytest.approx(at["value"], rel=1e-5)
    latex = seen(typeset(line))
    if step.stage in (KKT, BACK):
        return all(holds(clause, at) for clause in latex.split(r", \quad"))
    left, expression, *_ = latex.split("=")
    if "partial" not in left:
        return value_of(expression)(elsewhere) == pytest.approx(lagrangian(elsewhere))
    name = name_in(left)
    steps = np.eye(np.size(at[name])).reshape(-1, *np.shape(at[name]))
    up, down = (
        np.array([lagrangian(elsewhere | {name: elsewhere[name] + sign * each}) for each in steps])
        for sign in (1, -1)
    )
    if key.endswith("dual"):  # there w is only a name
        elsewhere["w"] = (elsewhere["alpha"] * at["y"]) @ at["z"]
    printed = np.ravel(for_each_index(Parser(expression).sum(), elsewhere))
    return np.allclose(printed, (up - down) / 2) and holds(latex.partition("=")[2], at)


@pytest.mark.parametrize("key", VARIANTS)
def test_each_printed_line_is_true_and_each_wrong_prediction_is_false(key):
    first, *steps = VARIANTS[key].steps
    states = [optimum(key, seed) for seed in SEEDS]
    for at in states:
        assert Printed(first.line).best(at) == pytest.approx(at["value"], rel=1e-5)
    for step in steps:
        assert all(is_true(key, step, step.line, at) for at in states), step.line
        assert len({str(option.answer) for option in step.options()}) == 3
        for line in step.wrong:
            assert not all(is_true(key, step, line, at) for at in states), line


def test_the_standard_lines_are_those_of_the_hard_margin():
    """With every ρ at 1, uneven margins are the standard SVM."""
    z, y = LECTURE.X, LECTURE.y
    at = optimum("uneven", 0) | {"z": z, "y": y, "Q": np.outer(y, y) * (z @ z.T), "rho": y * y}
    at |= {"alpha": np.array([0.5, 0.5, 1, 0]), "w": np.array([1, -1.0]), "b": -1, "value": 1}
    first, *steps = VARIANTS["uneven"].steps
    assert Printed(first.stage.standard).best(at) == pytest.approx(1)
    assert all(is_true("uneven", step, SAME, at) for step in steps)


@pytest.mark.parametrize("key", VARIANTS)
def test_a_line_is_highlighted_unless_it_only_loses_a_part(key):
    for step in VARIANTS[key].steps:
        if step.line != SAME and not isinstance(step.line, Message):
            shown = typeset(step.line)
            parts = (shown.goal, *shown.constraints) if isinstance(shown, Posed) else (shown,)
            is_marked = any("{changed}" in part.source for part in parts)
            only_loses = all(each in str(step.stage.standard) for each in clauses(step.line))
            assert is_marked != only_loses, step.line


def is_feasible(key, X, y):
    if "C" in VARIANTS[key].dials or key == "ball":
        return True
    rows = y[:, None] * np.column_stack([X, np.full(len(y), key != "no-bias")])
    return linprog(0 * rows[0], -rows, -np.ones(len(y)), bounds=(None, None)).success


@pytest.mark.parametrize("key", VARIANTS)
def test_ties_and_repeats_give_an_exact_optimum_or_a_proof_that_there_is_none(key):
    rng, outcomes = np.random.default_rng(5), set()
    for _ in range(25):
        X, y = grid_problem(rng)
        outcomes.add(is_feasible(key, X, y))
        try:
            found = solved(key, Points(X.astype(float), y.astype(float)))
        except NotSeparable as proof:
            assert not is_feasible(key, X, y) and proof.witness.min() >= 0 < proof.witness.max()
            assert np.allclose((proof.witness * y) @ X, 0)
            continue
        assert found.primal_value == found.dual_value and found.alpha.dtype == object
        assert (found.w == (found.alpha * (1 if key == "ball" else y)) @ X).all()
        if key in ("soft", "soft-dual", "hard-dual"):
            peer = dualsvm.solve(X, y, C=VALUES["C"] if "soft" in key else None)
            assert found.b_range == peer.b_range and found.alpha_unique == peer.alpha_unique
            assert abs(found.primal_value) == peer.exact.value
    assert True in outcomes


def test_sixty_points_in_floats_agree_with_scikit_learn():
    X, y = noisy(60)
    points = Points(X, y.astype(float))
    peer = SVC(kernel="linear", C=1, class_weight={1: 3 / 4, -1: 1 / 3}, tol=1e-9).fit(X, y)
    found = solved("per-class", points)
    assert [*found.w, found.b] == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=1e-4)
    assert set(np.flatnonzero(found.alpha)) == set(peer.support_)
    peer = SVC(kernel="precomputed", C=1e6, tol=1e-9).fit(X @ X.T + np.eye(60) / 1.5, y)
    assert solved("squared", points).b == pytest.approx(peer.intercept_[0], abs=1e-4)


@pytest.mark.parametrize("distortion", DISTORTIONS)
@pytest.mark.parametrize("key", ["uneven", "soft", "squared", "ball"])
def test_points_of_any_size_and_place_are_solved(key, distortion):
    for count in (8, 30):
        X = DISTORTIONS[distortion](
            (clouds(count).X * 10).round().astype(int), np.random.default_rng(0)
        )
        found = solved(key, Points(X.astype(float), clouds(count).y))
        assert float(found.primal_value) == pytest.approx(float(found.dual_value), rel=1e-7)
        if key == "soft":
            peer = dualsvm.solve(X, clouds(count).y, C=VALUES["C"])
            assert float(found.primal_value) == pytest.approx(peer.primal_value, rel=1e-6)


def test_a_wrong_guess_is_mended_or_refused_and_never_shown(monkeypatch):
    rng, outcomes = np.random.default_rng(0), []

    def at_random(count, Q, p, A, c):
        return rng.normal(size=count), rng.normal(size=len(p) + len(c))

    for points in [LECTURE, clouds(14)] * 10:
        truth = float(dualsvm.solve(points.X, points.y, C=VALUES["C"]).primal_value)
        monkeypatch.setattr(checked_qp, "_guess", at_random)
        try:
            outcomes.append(float(solved("soft", points).primal_value) == pytest.approx(truth))
        except DualSvmError as refusal:
            assert "failed its check" in str(refusal)
            outcomes.append(None)
    assert set(outcomes) == {True, None}


@pytest.mark.parametrize("key", ["per-class", "squared"])
@pytest.mark.parametrize("C", ["1/100", "1", "100"])
def test_labels_that_mean_nothing_are_solved_too(key, C):
    """Then w may be 0 with a whole class on the edge, or every αₙ may be positive."""
    rng = np.random.default_rng(0)
    for _ in range(4):
        points = Points(rng.integers(-6, 7, (60, 2)) / 2, rng.choice([-1.0, 1.0], 60))
        found = solved(key, points, C=Fraction(C))
        assert found.w == pytest.approx((found.alpha * points.y) @ points.X, abs=1e-8)


@pytest.mark.parametrize("points", [LECTURE, clouds(20)])
def test_two_values_that_do_not_meet_are_refused(points):
    def mismatched(Z, y, C, rho):
        return programs.hard(Z, y, C, rho)[0], programs.hard(Z, y, C, rho * 1001 / 1000)[1]

    variant = replace(VARIANTS["uneven"], problems=mismatched)
    with pytest.raises(DualSvmError, match="failed its check"):
        solve_variant(variant, Analysis(points, Model()), Dials())


def test_the_ball_and_no_bias_need_only_one_class():
    points = Points.of([(1, 0, 1), (3, 0, 1)])
    assert solved("ball", points).b == 1 and solved("no-bias", points).primal_value == 0.5
    assert solved("ball", points.without(0)).b == 0
    with pytest.raises(DualSvmError, match="two classes"):
        solved("squared", points)


def test_a_transform_is_solved_in_z():
    found = solved("no-bias", XOR, Model("transform"))  # only z = √2 x₁x₂ tells the classes apart
    assert found.primal_value == pytest.approx(1 / 4)
    assert list(found.w) == pytest.approx([0, 0, 0, -(0.5**0.5), 0])


def test_symmetric_points_share_their_alpha():
    found = solved("uneven", EXAMPLES["many_alphas"].points, rho=1)
    assert list(found.alpha) == fractions("1/4 1/4 1/4 1/4") and not found.alpha_unique


@pytest.mark.parametrize("key", VARIANTS)
def test_the_option_most_like_the_others_is_usually_wrong(key):
    def wins_the_vote(step):
        texts = [str(option.answer) for option in step.options()]
        right, *wrong = (sum(SequenceMatcher(None, a, b).ratio() for b in texts) for a in texts)
        return right > max(wrong)

    assert np.mean([wins_the_vote(step) for step in VARIANTS[key].steps[1:]]) <= 1 / 2
