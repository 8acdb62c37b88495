import itertools
import math
from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.features import Features
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import RBF, Polynomial, Transform
from dualsvm.errors import InputError
from dualsvm.lessons.by_hand import explanations
from dualsvm.lessons.by_hand.advice import advise, show_me
from dualsvm.lessons.by_hand.direct import DirectMethod
from dualsvm.lessons.by_hand.guess import Guess, Role, try_guess
from dualsvm.lessons.by_hand.small_problem import SmallProblem, deciding_rows, outcome_of
from dualsvm.lessons.by_hand.write_up import worked_by_hand
from dualsvm.text.formulas import Formula
from tests.lessons.replay import replayed, row, value
from tests.truth import LECTURE, WORKED, brute_force, dot, grid_problem

XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
PRODUCTS = {
    None: dot,
    Polynomial(2, F(1, 2), 1): lambda u, v: (F(dot(u, v)) / 2 + 1) ** 2,
    Transform(2): lambda u, v: (dot(u, v) + 1) ** 2 - 1,
}


def small(X, y, kernel=None, C=None):
    return SmallProblem.of(make_problem(X, y, kernel, C))


def random_problems(count, seed, kernels=(None,), Cs=(None,)):
    rng = np.random.default_rng(seed)
    while count:
        X, y = grid_problem(rng, d=rng.integers(1, 4))
        if len(y) <= 8:
            count -= 1
            kernel, C = kernels[rng.integers(len(kernels))], Cs[rng.integers(len(Cs))]
            yield X.tolist(), y.tolist(), kernel, C, rng


def q_matrix(X, y, kernel):
    signed = list(zip(X, y, strict=True))
    return [[s * t * PRODUCTS[kernel](u, v) for v, t in signed] for u, s in signed]


def printed_answer(attempt, N, C=None):
    values = replayed(attempt.working.lines, attempt.working.given, N)
    if values is None:
        return None
    held = dict.fromkeys(attempt.guess.bounded, C)
    return [held.get(n, values.get(n, 0)) for n in range(N)], values.get(N)


def is_optimal(Q, y, C, alpha, b):
    margins = [dot(entries, alpha) + label * b for entries, label in zip(Q, y, strict=True)]
    C = C or math.inf
    return dot(y, alpha) == 0 and all(
        0 <= a <= C and (a == C or m >= 1) and (a == 0 or m <= 1)
        for a, m in zip(alpha, margins, strict=True)
    )


def test_the_lectures_guess_is_worked_as_on_paper():
    lines = try_guess(small(*LECTURE), Guess((0, 1, 2))).working.lines
    assert [str(line.formula) for line in lines[:4]] == [
        "−b = 1",
        "8α₂ − 4α₃ − b = 1",
        "−4α₂ + 4α₃ + b = 1",
        "−α₁ − α₂ + α₃ = 0",
    ]
    assert replayed(lines, 4, 4) == {0: F(1, 2), 1: F(1, 2), 2: 1, 4: -1}
    assert len(lines) <= 12


@pytest.mark.parametrize(
    ("points", "guess", "alpha", "failing", "change"),
    [
        (LECTURE, (0, 2), [F(1, 2), 0, F(1, 2), 0], [1], ((1,), Role.FREE)),
        (LECTURE, (0, 1, 3), [F(1, 9), F(1, 3), 0, F(4, 9)], [2], ((2,), Role.FREE)),
        (LECTURE, (0, 1, 2, 3), None, None, ((3,), Role.ZERO)),
        (([[0, 0], [2, 0], [3, 1]], [-1, 1, 1]), (0, 1, 2), [1, 2, -1], [2], ((2,), Role.ZERO)),
    ],
)
def test_wrong_guesses_fail_as_the_lecture_says(points, guess, alpha, failing, change):
    attempt = try_guess(small(*points), Guess(guess))
    answer, advice = attempt.answer, advise(attempt)
    assert (answer and list(answer.alpha.values())) == alpha
    assert (answer and [failure.point for failure in answer.failures]) == failing
    assert (advice.points, advice.role) == change


def test_printed_lines_reach_the_oracles_answer():
    seen = set()
    for X, y, *_ in random_problems(80, seed=1):
        truth, (*_, last) = brute_force(X, y), show_me(small(X, y))
        printed = printed_answer(last, len(y))
        assert (printed is None) == (truth is None) == last.proves_inseparable
        if truth:
            alpha, b = printed
            assert (list((np.array(alpha) * y) @ X), b) == (truth["w"], truth["b"])
            assert min(alpha) >= 0 == dot(alpha, y)
            said = " ".join(map(repr, explanations.remarks(last.answer)))
            assert ("not unique" in said) != truth["unique"]
        seen.add(truth and truth["unique"])
    assert seen == {None, True, False}


def test_any_guess_is_judged_rightly_and_its_advice_arrives():
    dependent = 0
    for X, y, kernel, C, rng in random_problems(90, 2, list(PRODUCTS), (None, F(1, 10), 1, 5)):
        N, Q, problem = len(y), q_matrix(X, y, kernel), small(X, y, kernel, C)
        start = Guess.of({n: Role(rng.integers(3 if C else 2)) for n in range(N)})
        for count, attempt in enumerate(show_me(problem, start)):
            assert count <= (2 * N if C else N)
            guess, printed = attempt.guess, printed_answer(attempt, N, C)
            for n, line in zip(guess.free, attempt.working.lines, strict=False):
                unknown = [Q[n][m] * (m in guess.free) for m in range(N)]
                constant = 1 - sum(C * Q[n][m] for m in guess.bounded)
                assert row(line.formula, N) == [*unknown, y[n], constant]
            if printed:
                b = printed[1] if guess.free else attempt.answer.b
                assert attempt.is_right == is_optimal(Q, y, C, printed[0], b)
            dependent += bool(attempt.working.chosen)
        if not attempt.is_right:
            proof = list(problem.solver_alpha.values())
            assert C is None and printed is None and min(proof) >= 0 == dot(proof, y)
            assert sum(proof) == 2 and not any(dot(entries, proof) for entries in Q)
    assert dependent > 10


@pytest.mark.parametrize("C", [None, F(1, 10), 1])
def test_advice_arrives_from_every_guess_and_keeps_both_classes(C):
    few = (each for each in random_problems(60, 6) if len(each[1]) <= (4 if C else 6))
    for X, y, *_ in itertools.islice(few, 12):
        N, problem, following = len(y), small(X, y, C=C), {}
        for roles in itertools.product(list(Role)[: 3 if C else 2], repeat=N):
            if len({label for label, role in zip(y, roles, strict=True) if role}) == 2:
                guess = Guess.of(dict(enumerate(roles)))
                attempt = try_guess(problem, guess)
                following[guess] = (advice := advise(attempt)) and advice.guess
                if not advice and (C or brute_force(X, y)):
                    answer = attempt.answer
                    assert is_optimal(q_matrix(X, y, None), y, C, answer.alpha.values(), answer.b)
        for guess in following:
            for _ in range((2 * N if C else N) + 1):
                guess = guess and following[guess]  # which holds no guess of one class
            assert guess is None


@pytest.mark.parametrize(
    "formula",
    [
        "sqrt(2)*x1",
        "x1*x2/sqrt(3)",
        "2^0.5*x1 - sqrt(8)*x2",
        "-abs(sqrt(7)*x2) + sqrt(7)",
        "(sqrt(2)*x1)^3",
        "(sqrt(2)*x1)^2",
        "sqrt(5*x1^2)",
    ],
)
def test_features_with_roots_give_the_q_of_their_floats(formula):
    X, y = [[1, 0], [0, 1], [-1, -2], [2, 3]], [1, -1, 1, -1]
    problem = small(X, y, Features(formula, "x2"))
    signed = problem.floats.Z * np.array(y)[:, None]
    Q = np.array([list(entries.values()) for entries in problem.Q.values()])
    assert Q.astype(float) == pytest.approx(signed @ signed.T)
    *_, last = show_me(problem)
    assert is_optimal(Q, y, None, last.answer.alpha.values(), last.answer.b)


def test_the_direct_method_prints_the_dual_and_reaches_its_minimum():
    for X, y, kernel, C, rng in random_problems(70, 3, list(PRODUCTS), (None, F(1, 10), 2)):
        N, Q, method = len(y), q_matrix(X, y, kernel), DirectMethod(small(X, y, kernel, C))
        k, alpha = method.removed, [F(int(entry)) for entry in rng.integers(-9, 9, N)]
        alpha[k] -= y[k] * dot(y, alpha)
        at = {f"a{n + 1}": entry for n, entry in enumerate(alpha)}
        f = dot(alpha, [dot(entries, alpha) for entries in Q]) / 2 - sum(alpha)
        reduced = method.reduced.formula.latex
        assert value(method.objective.formula.latex, **at) == f
        del at[f"a{k + 1}"]
        assert value(reduced, **at) == f
        for n in set(range(N)) - {k}:
            up, down = (value(reduced, **at | {f"a{n + 1}": alpha[n] + h}) for h in (1, -1))
            assert value(method.reduced.slope_formula(n).latex, **at) == (up - down) / 2
        last = method.bounded or method.unbounded
        printed = printed_answer(last, N, C)
        assert (printed is not None) == method.small.is_solvable
        if printed:
            assert is_optimal(Q, y, C, printed[0], last.answer.b)
            for n in set(range(N)) - set(last.guess.free):
                slope = method.reduced.slope(n, dict(enumerate(printed[0])))
                assert slope <= 0 if n in last.guess.bounded else slope >= 0


def test_a_dependent_guess_is_right_if_any_of_its_solutions_is():
    """Setting the open α to 0 would make another negative, for some orders of these points."""
    for order in ([0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2], [2, 0, 3, 1]):
        X, y = np.array([[0, 0], [0, 3], [2, 2], [2, 5]])[order], np.array([-1, -1, 1, 1])[order]
        attempt = try_guess(small(X, y), Guess((0, 1, 2, 3)))
        assert attempt.working.chosen and attempt.is_right


@pytest.mark.parametrize(
    "case", [case for case in WORKED if case["separable"] and case["name"] != "thin-gap"]
)
def test_published_cases_end_with_their_values(case):
    kernel = case["kernel"] and Polynomial(
        *(case["kernel"][k] for k in ("degree", "gamma", "coef0"))
    )
    problem = make_problem(case["points"], case["labels"], kernel, case["C"])
    *_, last = show_me(SmallProblem.of(problem, deciding_rows(outcome_of(problem))))
    *_, primal, dual = (formula.latex for _, formula in explanations.results(last.answer))
    assert value(primal.split("=")[-1]) == value(dual.split("=")[-1]) == F(case["value"])


def test_w_the_boundary_and_the_margin_are_written_exactly():
    *_, last = show_me(small(*LECTURE))
    assert str(explanations.w_formula(last.answer)).endswith("= [1, −1]")
    boundary, margin, *_ = (str(formula) for _, formula in explanations.results(last.answer))
    assert boundary == "x₁ − x₂ − 1 = 0" and margin.endswith("= 1/√2 ≈ 0.707")
    *_, last = show_me(small(*XOR, Transform(2)))
    assert str(explanations.w_formula(last.answer)).endswith("= [0, 0, 0, 1/√2, 0]")
    assert str(next(explanations.results(last.answer))[1]) == "x₁x₂ = 0"


def test_the_deciding_points_give_the_whole_answer():
    for X, y, _, C, _ in random_problems(60, 4, Cs=(None, F(1, 20), 1)):
        whole = make_problem(X, y, None, C)
        outcome = outcome_of(whole)
        part = SmallProblem.of(whole, deciding_rows(outcome))
        assert type(part.outcome) is type(outcome)
        if part.is_solvable:
            assert part.outcome.b_range == outcome.b_range
            assert list(part.outcome.plane.w) == list(outcome.plane.w)


@pytest.mark.parametrize("method", ["guess", "direct"])
def test_every_write_up_renders_and_never_rounds(method):
    for X, y, kernel, C, _ in random_problems(25, 5, list(PRODUCTS), (None, F(1, 7), 3)):
        for part in worked_by_hand(make_problem(X, y, kernel, C), method=method):
            assert str(part) and "%(" not in part.latex
            assert not isinstance(part, Formula) or "." not in part.latex


def test_many_points_are_worked_on_their_candidates_under_their_own_numbers():
    X, y = [[5 + n, 0] for n in range(9)] + LECTURE[0], [1] * 9 + LECTURE[1]
    assert "α₁₀ = 1/2, α₁₁ = 1/2, α₁₂ = 1" in " ".join(map(str, worked_by_hand(make_problem(X, y))))


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (make_problem(*XOR, RBF(1)), "exact fractions"),
        (make_problem([[1], [2]], [1, -1], Features("sqrt(x1)")), "exact fractions"),
        (make_problem([[1], [2]], [1, -1], Features("sqrt(2) + x1")), "exact fractions"),
        (make_problem([[0], [1]], [1, -1], Features("pi*x1")), "exact fractions"),
        (make_problem([[0.123456789012], [1]], [1, -1]), "too long"),
        (make_problem([[n % 2, n] for n in range(9)], [n % 2 for n in range(9)]), "up to"),
    ],
)
def test_what_cannot_be_done_by_hand_is_refused_with_its_cause(problem, cause):
    with pytest.raises(InputError, match=cause):
        worked_by_hand(problem)
