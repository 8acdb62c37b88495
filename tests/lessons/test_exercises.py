"""Each exercise's answer, worked out again from the numbers in its question."""

import hashlib
import json
import re
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from dualsvm.lessons.exercises import TITLES, exercise
from dualsvm.lessons.exercises.derivation import lines_set
from dualsvm.lessons.variants.entries import VARIANTS
from dualsvm.lessons.variants.model import in_a_row, typeset
from dualsvm.text.formulas import Formula
from tests.latex import holds, sides
from tests.lessons.posed import Printed, seen
from tests.lessons.printed import false_statements, formulas_in, statements, values_at
from tests.truth import brute_force, dot

SEEDS = (*range(30), 4242, 999_999)


def numbers(shown):
    text = re.sub(r"(?<=\d),(?=\d{3})", "", str(shown)).replace("−", "-")
    return [Fraction(word) for word in re.findall(r"-?[0-9]+(?:[/.][0-9]+)?", text)]


def given(task, *names):
    return [number for name in names for number in numbers(task.question.fields[name])]


def data(task):
    X = [list(map(Fraction, x)) for x in task.points.X.tolist()]
    return X, list(map(int, task.points.y))


def value_of(shown, **unknowns):
    """Work out a sum such as 1 − 2w₁ + b."""
    names = "|".join(unknowns)
    terms = re.findall(rf"(−?) ?([0-9]*)({names}|)", str(shown).replace("₁", "1").replace("₂", "2"))
    return sum(
        (-1 if sign else 1) * int(size or 1) * unknowns.get(name, 1)
        for sign, size, name in terms
        if size or name
    )


def weights(alpha, X, y):
    beta = [a * label for a, label in zip(alpha, y, strict=True)]
    assert min(alpha) >= 0 and sum(beta) == 0
    return [dot(beta, column) for column in zip(*X, strict=True)]


def lagrangian(task, answers):
    w, b = (100, 10_000), 1_000_000
    for field, x, label in zip(task.fields, *data(task), strict=True):
        assert value_of(field.shown, w1=w[0], w2=w[1], b=b) == 1 - label * (dot(w, x) + b)


def counts(task, answers):
    N, d = given(task, "N", "d")
    assert answers == [[d + 1], [N], [N], [N + 1]]


def matrix_entry(task, answers):
    X, y = data(task)
    n, m = (int(index) - 1 for index in given(task, "n", "m"))
    assert answers == [[y[n] * y[m] * dot(X[n], X[m])]]


def broken_constraint(task, answers):
    y, options = data(task)[1], [numbers(option) for option in task.fields[0].options]
    assert len(options) == 4
    assert answers == [[at] for at, alpha in enumerate(options) if min(alpha) < 0 or dot(alpha, y)]


def bound(task, answers):
    (X, y), alpha = data(task), given(task, "alpha")
    w = weights(alpha, X, y)
    brackets = [1 - label * (dot(w, x) + 7) for x, label in zip(X, y, strict=True)]
    assert answers == [w, [dot(w, w) / 2 + dot(alpha, brackets)]]


def one_variable(task, answers):
    low, high = given(task, "low", "high")
    (w,), (first, second) = answers[2:]
    assert low <= w <= high and min(first, second) >= 0 and w == first - second
    assert first * (low - w) == second * (w - high) == 0


def slackness(task, answers):
    truth = brute_force(*data(task))
    assert given(task, "w", "b") == [*truth["w"], truth["b"]]
    assert answers == [[n + 1 for n in range(5) if n not in truth["candidates"]]]


def recovery(task, answers):
    truth = brute_force(*data(task))
    assert given(task, "alpha") == list(truth["alpha"])
    assert answers == [truth["w"], [truth["b"]]]


def candidates(task, answers):
    N, support, clear = given(task, "N", "support", "clear")
    assert answers == [[support], [N - clear]] and support < N - clear


def cost(task, answers):
    N, d = given(task, "N", "d")
    assert answers == [[8 * N**2 / 10**9], [N**2 * d]]


def suitable_form(task, answers):
    shapes = [tuple(numbers(field.label)) for field in task.fields]
    assert len(set(shapes)) == 3
    assert answers == [[d > N] for N, d in shapes]


def by_hand(task, answers):
    assert answers == [list(brute_force(*data(task))["alpha"])]


def derivations():
    return [[line.formula.latex for line in lines_set(step)] for step in range(1, 8)]


def order_of_lines(task, answers):
    ordered = [task.fields[0].options[int(at)].latex for at in answers[0]]
    assert answers[0] != sorted(answers[0]) and len(ordered) == 4
    assert ordered in ([line for line in step if line in ordered] for step in derivations())


def missing_line(task, answers):
    (gap,) = (at for at, line in enumerate(task.lines) if line.latex == "?")
    assert len({str(option) for option in task.fields[0].options}) == 4
    for option in task.fields[0].options:
        filled = [(option if at == gap else line).latex for at, line in enumerate(task.lines)]
        assert (filled in derivations()) == (option == task.fields[0].shown)


def nearest_point(task, answers):
    offsets = re.findall(r"\((.*?)\)", str(task.question.fields["objective"]))
    (c,), (A, B), (alpha,), u = given(task, "c"), *answers[2:]

    def lagrangian(u, alpha):
        squares = sum(value_of(offset, u1=u[0], u2=u[1]) ** 2 for offset in offsets)
        return Fraction(squares, 2) + alpha * excess(u)

    def excess(u):
        return value_of(task.question.fields["left"], u1=u[0], u2=u[1]) - c

    grid = [(first, second) for first in range(-9, 11) for second in range(-9, 11)]
    assert tuple(u) == min((v for v in grid if excess(v) <= 0), key=lambda v: lagrangian(v, 0))
    assert alpha >= 0 and A * alpha**2 + B * alpha == lagrangian(u, 0)
    for trial in (1, 2):
        least = [
            value_of(side, α=trial) for side in re.findall("=([^,]*)", str(task.fields[0].shown))
        ]
        assert min(lagrangian(v, trial) for v in grid) == lagrangian(least, trial)
        assert lagrangian(least, trial) == A * trial**2 + B * trial


def changed_problem(task):
    """Return which variant the question sets, and each symbol's value, read from its words."""
    text, (z, y) = str(task.question), (task.points.X, task.points.y)
    (key,) = (k for k, v in VARIANTS.items() if str(in_a_row(v.steps[0].line)) + "." in text)
    here = re.search(r"Here (.*?)\. ", text)
    circles, crosses = (numbers(here[1]) * 2)[:2] if here else (1, 1)
    each = np.where(y > 0, float(circles), float(crosses))
    at = {"z": z, "y": y, "Q": np.outer(y, y) * (z @ z.T), "I": np.eye(len(y)), "rho": each}
    at |= {"C": each if key == "per-class" else each[0], "xi": 0 * y, "alpha": 0 * y}
    return VARIANTS[key], at | {"w": z[0], "c": z[0], "b": 0, "R": 0}


def is_in_alphas(line):
    return isinstance(line, Formula) and re.search("α[₁₂]", str(line))


def changed_dual(task, answers):
    (variant, at), (alpha, (value,)) = changed_problem(task), answers[2:]
    dual = Printed(variant.steps[-3].line)
    assert task.fields[1].shown == in_a_row(variant.steps[-3].line)
    assert Printed(variant.steps[0].line).best(at) == pytest.approx(float(value), rel=1e-5)
    at["alpha"] = np.array(alpha, float)
    assert dual.goal(at) == pytest.approx(float(value))
    assert all(each(at).max() <= 0 for each in dual.inequalities)
    assert all(each(at) == pytest.approx(0) for each in dual.equalities)
    whole, *rest = (line for line in task.worked if is_in_alphas(line))
    slopes = [line for line in rest if "=" in line.latex]
    anywhere = at | {"alpha": np.array([0.3, 1.7, 0.6][: len(alpha)])}
    assert np.ravel(sides(whole, anywhere)) == pytest.approx(dual.goal(anywhere))
    if dual.equalities:
        feasible = at | {"alpha": np.array([0.3, 0.3, 0.4][: len(alpha)])}
        assert np.ravel(sides(rest[0], feasible)) == pytest.approx(dual.goal(feasible))
    peak = numbers(str(task.worked[-2]).partition(". ")[0])
    assert len(slopes) == len(peak) == len(alpha) - len(dual.equalities)
    assert all(holds(slope, at | {"alpha": np.array(peak, float)}) for slope in slopes)
    assert ("above the upper limit" in str(task.worked[-2])) == (peak != alpha[: len(peak)])


def changed_conditions(task, answers):
    (variant, at), w = changed_problem(task), np.array(answers[2], float)
    primal, b = Printed(variant.steps[0].line), float(answers[3][0] if answers[3:] else 0)
    best = primal.best(at)
    at |= {"w": w, "c": w, "b": b, "R": b, "xi": np.maximum(1 - at["y"] * (at["z"] @ w + b), 0)}
    at["alpha"] = np.array(numbers(re.search(r"α = (\(.*?\))", str(task.question))[1]), float)
    assert primal.goal(at) == pytest.approx(best, rel=1e-5)
    assert all(each(at).max() < 1e-9 for each in primal.inequalities)
    assert task.fields[1].shown == in_a_row(variant.steps[-2].line)
    assert holds(seen(typeset(variant.steps[-2].line)), at)
    assert holds(seen(task.worked[-1]), at) if answers[3:] else str(task.worked[-1]).startswith("w")


TRUTHS = (
    *(lagrangian, counts, matrix_entry, broken_constraint, bound, one_variable),
    *(slackness, recovery, candidates, cost, suitable_form, by_hand),
    *(order_of_lines, missing_line, nearest_point, changed_dual, changed_conditions),
)


def outcomes(task, answers):
    return [marking.outcome for marking in task.mark(answers)]


def near_misses(task, field):
    if field.is_ordering:
        return set(map(", ".join, permutations("0123"))) - {field.answer}
    if field.options:
        return set(map(str, range(len(field.options)))) - {field.answer}
    values = numbers(field.answer)
    if task.points and len(task.points) == 5:
        return {" ".join(map(str, set(values) ^ {n})) or "none" for n in range(1, 6)}
    misses = [[k * value for value in values] for k in (-1, 2, Fraction(1, 2))]
    misses += [[v + (n == at) for n, v in enumerate(values)] for at in range(len(values))]
    return {", ".join(map(str, miss)) for miss in misses if miss != values}


@pytest.mark.parametrize(
    ("number", "truth"),
    list(zip(TITLES, TRUTHS, strict=True)),
    ids=lambda each: getattr(each, "__name__", each),
)
def test_the_answer_is_true_and_its_near_misses_are_wrong(number, truth):
    for seed in SEEDS[:15]:
        task = exercise(seed, number)
        truth(task, [numbers(answer) for answer in task.answers])
        assert outcomes(task, task.answers) == ["right"] * len(task.fields)
        for line in (task.question, task.hint, *task.worked):
            assert not re.search(r"[$\\%]|mpq|np\.", str(line))
        for at, field in enumerate(task.fields):
            before, after = task.answers[:at], task.answers[at + 1 :]
            for miss in near_misses(task, field):
                *earlier, last = task.mark((*before, miss, *after))
                assert len(earlier) == at and last.outcome == "wrong" and str(last.message)
            for unclear in ("", "what?"):
                assert outcomes(task, (*before, unclear, *after)) == ["right"] * at + ["unclear"]


@pytest.mark.parametrize("number", [1, 3, 4, 5, 7, 8])
def test_the_formulas_of_the_question_hint_and_working_are_true(number):
    for seed in SEEDS[:6]:
        task = exercise(seed, number)
        X, y, truth = task.points.X, task.points.y, brute_force(*data(task))
        alpha = given(task, "alpha") if number == 5 else truth["alpha"]
        values = values_at(X, y, alpha, truth["b"])
        if number == 1:  # away from the optimum, where each bracket counts
            values |= {"w": 3 * values["w"], "b": 3 * values["b"]}
        values["L"] = lambda b, w, alpha, X=X, y=y: w @ w / 2 + alpha @ (1 - y * (X @ w + b))
        formulas = [
            Formula(re.sub(r"q_\{(\d)(\d)", r"q_{\1, \2", each.source))
            for each in statements([task.question, task.hint, *task.worked])
            if "dots" not in each.source
        ]
        only_where = {
            "αₙ = 0": np.flatnonzero(values["alpha"] == 0),
            "wᵀzₙ + b = yₙ": np.flatnonzero(alpha),
        }
        assert formulas and not false_statements(formulas, values, only_where)


def test_the_expressions_that_are_named_have_their_values():
    X, y, alpha, b = [[1, 2], [3, -1]], [1, -1], [2, 2], 5  # w = (−4, 6), and wᵀw = 52
    for sentence, at, values in (
        (exercise(1, 1).worked[0], 1, [2 * (1 - 13), 2 * (1 - 13)]),  # each point's term of L
        (exercise(1, 5).hint, -1, [4 - 26]),  # the lower bound
        (exercise(1, 12).question, 0, [26 - 4]),  # the dual QP's objective
    ):
        found = sides(formulas_in([sentence])[at], values_at(X, y, alpha, b))
        assert np.ravel(found).tolist() == values


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_the_working_of_the_other_problem_is_true(seed):
    task = exercise(seed, 15)
    (A, B), (alpha,), u = (list(map(float, numbers(each))) for each in task.answers[2:])
    lagrangian, least, conditions, dual, *_ = statements(task.worked)
    assert holds(conditions, {"u": np.array(u), "alpha": alpha})
    u = [value_of(side, α=7) for side in re.findall("=([^,]*)", str(least))]
    values = {"u": np.array(u, float), "alpha": 7.0}
    for formula in (lagrangian, dual):
        assert holds(f"{A * 49 + B * 7} =" + formula.latex.partition("=")[2], values)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_the_working_in_one_variable_is_true(seed):
    task = exercise(seed, 6)
    (low, high), (w,), alpha = given(task, "low", "high"), *map(numbers, task.answers[2:])
    values = {"w": float(w), "alpha": np.array(alpha, float), "b": 0, "y": [1, 1]}
    values["L"] = lambda b, w, alpha: (
        w * w / 2 + alpha[0] * float(low - w) + alpha[1] * float(w - high)
    )
    assert not false_statements([task.question, *task.worked], values)


def test_answers_as_students_write_them():
    task = exercise(1, 10)  # N = 25,000 and d̃ = 100
    for work in ("62 500 000 000", "62,500,000,000", "6.25e10", "6.25 × 10¹⁰", "６．２５x10^10"):
        assert outcomes(task, ["５ ＧＢ", work]) == ["right", "right"]
    assert outcomes(task, ["5", "0.1e12"]) == ["right", "unclear"]
    for points in (
        "α3=0, α5=0",
        "α₃ = α₅ = 0",
        "points x₃ and x₅.",
        "３、５",
        "點 3 和 5",
        "{5, 3}",
    ):
        assert outcomes(exercise(1, 7), [points]) == ["right"]
    for points in ("α3=5", "α3=0.5", "35", "3, 5, 6"):
        assert outcomes(exercise(1, 7), [points]) == ["unclear"]


def test_rough_answers_are_not_right():
    assert outcomes(exercise(1, 12), ["0.2, 0, 0.3"]) == ["unclear"]  # α = (1/4, 0, 1/4)
    assert outcomes(exercise(1, 2), ["5.0e2", "200", "200", "201"]) == ["unclear"]  # 501


# Digests of what the first release drew for `SEEDS`.
RELEASED = (
    "c9a3053c483f",
    "1060b674c39b",
    "cb913d6920b9",
    "02f3135e2753",
    "10125e704451",
    "2617f5a000d3",
    "bf99eed4e563",
    "3128881456b7",
    "3581c6529574",
    "7db6dcc344a5",
    "e64c3ab4c99f",
    "1e2d362c0960",
)


@pytest.mark.parametrize(("number", "digest"), list(enumerate(RELEASED, start=1)))
def test_a_saved_link_keeps_its_numbers(number, digest):
    def drawn(task):
        asked = []
        if number == 4:
            asked = [list(map(str, numbers(option))) for option in task.fields[0].options]
        elif number in (2, 9, 11):
            texts = (task.question, *(field.label for field in task.fields))
            asked = [str(each) for text in texts for each in numbers(text) if each >= 10]
        points = task.points and [task.points.X.tolist(), task.points.y.tolist()]
        return [points, [list(map(str, numbers(answer))) for answer in task.answers], asked]

    everything = json.dumps([drawn(exercise(seed, number)) for seed in SEEDS])
    assert hashlib.sha256(everything.encode()).hexdigest()[:12] == digest


# The orders that solved exercise 13 in sets 0 to 29, when it could share its step with 14.
RELEASED_ORDERS = (
    "3120 3210 2301 0312 1023 1023 1023 2013 1203 3012 3201 2013 0132 3120 2310 "
    "3210 1320 1302 0321 0321 2013 2031 3021 0231 2031 3210 1032 0321 2031 0231"
)


def test_exercise_14_does_not_show_the_lines_of_13_and_saved_orders_stay_right():
    for seed, order in enumerate(RELEASED_ORDERS.split()):
        ordering, gap = exercise(seed, 13), exercise(seed, 14)
        shown = {line.latex for line in (*gap.lines, *gap.fields[0].options)}
        assert not shown & {option.latex for option in ordering.fields[0].options}
        assert outcomes(ordering, [", ".join(order)]) == ["right"]


def test_the_changed_primals_keep_their_numbers_and_differ_within_a_set():
    pairs = [[exercise(seed, number) for number in (16, 17)] for seed in SEEDS]
    titles = [{changed_problem(task)[0].title for task in pair} for pair in pairs]
    assert all(len(each) == 2 for each in titles) and len(set.union(*titles)) == 6
    drawn = [[task.points.X.tolist(), task.answers] for pair in pairs for task in pair]
    assert hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:12] == "caa9097c3c4f"


def working(seed, number):
    return " ".join(map(str, exercise(seed, number).worked))


def test_the_working_of_a_changed_primal_can_be_repeated_by_hand():
    for part in ("α₂ = α₁", "2α₁ − α₁²", "α₁ = 1. That is above the upper limit 1/2."):
        assert part in working(1, 16)
    assert "The derivative in b: There is no derivative in b." in working(4, 16)
    assert "nothing asks for Σₙ yₙαₙ = 0" in working(4, 16)
    assert working(3, 17).startswith("The derivative in ξₙ:")
    assert re.search(r"= \(−8/11, −4/11\).* ξ₂ = .* = 1/11\. b = 1·\(1 − 1/11\)", working(3, 17))


@pytest.mark.parametrize(
    ("seed", "b", "lost"), [(3, "3/11", "slack"), (1, "-1", "required margin")]
)
def test_the_standard_formula_for_b_is_named_as_the_slip(seed, b, lost):
    task = exercise(seed, 17)
    assert f"at point 2, which forgets its {lost}" in str(
        task.mark((*task.answers[:3], b))[3].message
    )


def test_the_balls_alpha_cannot_be_guessed():
    tasks = [exercise(seed, 16) for seed in SEEDS]
    alphas = {tuple(sorted(numbers(t.answers[2]))) for t in tasks if t.variant[0] == "ball"}
    assert len(alphas) > 2 and all(len(alpha) == 3 and alpha[0] > 0 for alpha in alphas)
