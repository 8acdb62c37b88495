"""Each exercise's answer, worked out again from the words of its question."""

import hashlib
import re
from fractions import Fraction

import pytest

from dualsvm import InputError
from dualsvm.topics.practice.exercises import COUNT, TITLES, exercise
from tests.truth import brute_force, dot

SEEDS = range(30)


def numbers(text):
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text).replace("−", "-")
    return [Fraction(word) for word in re.findall(r"-?[0-9]+(?:[/.][0-9]+)?", text)]


def data(task):
    found = re.findall(r"(\([^()]*\)) ([○×])", task.question)
    X, y = [numbers(x) for x, _ in found], [1 if mark == "○" else -1 for _, mark in found]
    assert task.points.X.tolist() == X and task.points.y.tolist() == y
    return X, y


def given(task, name):
    return numbers(re.search(rf"{name} = (\([^()]*\)|\S+)", task.question)[1])


def weights(alpha, X, y):
    beta = [a * label for a, label in zip(alpha, y, strict=True)]
    assert min(alpha) >= 0 and sum(beta) == 0
    return [dot(beta, column) for column in zip(*X, strict=True)]


def lagrangian(task, answers):
    w, b = (100, 10_000), 1_000_000
    for text, x, label in zip(task.answers, *data(task), strict=True):
        value = 0
        for sign, size, name in re.findall(r"(−?) ?([0-9]*)(w₁|w₂|b|)", text):
            if size or name:
                term = int(size or 1) * {"w₁": w[0], "w₂": w[1], "b": b, "": 1}[name]
                value += -term if sign else term
        assert value == 1 - label * (dot(w, x) + b)


def counts(task, answers):
    N, d = numbers(task.question)
    assert answers == [[d + 1], [N], [N], [N + 1]]


def matrix_entry(task, answers):
    X, y = data(task)
    n, m = (int(index) - 1 for index in numbers(task.question)[-2:])
    assert answers == [[y[n] * y[m] * dot(X[n], X[m])]]


def broken_constraint(task, answers):
    y, options = data(task)[1], [numbers(option) for option in task.fields[0].options]
    assert len(options) == 4
    assert answers == [alpha for alpha in options if min(alpha) < 0 or dot(alpha, y)]


def bound(task, answers):
    (X, y), alpha = data(task), given(task, "α")
    w = weights(alpha, X, y)
    brackets = [1 - label * (dot(w, x) + 7) for x, label in zip(X, y, strict=True)]
    assert answers == [w, [dot(w, w) / 2 + dot(alpha, brackets)]]


def one_variable(task, answers):
    low, high = numbers(task.question)[:2]
    (w,), (first, second) = answers[2:]
    assert low <= w <= high and min(first, second) >= 0 and w == first - second
    assert first * (low - w) == second * (w - high) == 0


def slackness(task, answers):
    truth = brute_force(*data(task))
    assert given(task, "w") == truth["w"] and given(task, "b") == [truth["b"]]
    assert answers == [[n + 1 for n in range(5) if n not in truth["candidates"]]]


def recovery(task, answers):
    truth = brute_force(*data(task))
    assert given(task, "α") == list(truth["alpha"])
    assert answers == [truth["w"], [truth["b"]]]


def candidates(task, answers):
    N, support, clear, _ = numbers(task.question)
    assert answers == [[support], [N - clear]] and support < N - clear


def cost(task, answers):
    N, d = numbers(task.question)[:2]
    assert answers == [[8 * N**2 / 10**9], [N**2 * d]]


def suitable_form(task, answers):
    sizes = numbers(task.question)
    pairs = zip(sizes[::2], sizes[1::2], strict=True)
    assert task.answers == tuple("The dual" if d > N else "The primal" for N, d in pairs)


def by_hand(task, answers):
    assert answers == [list(brute_force(*data(task))["alpha"])]


TRUTHS = (
    *(lagrangian, counts, matrix_entry, broken_constraint, bound, one_variable),
    *(slackness, recovery, candidates, cost, suitable_form, by_hand),
)


def near_misses(field, answer):
    if field.options:
        return set(field.options) - {answer}
    values = numbers(answer)
    if field.label == "Point numbers":
        return {" ".join(map(str, set(values) ^ {n})) or "none" for n in range(1, 6)}
    misses = [[k * value for value in values] for k in (-1, 2, Fraction(1, 2))]
    misses += [[v + (n == at) for n, v in enumerate(values)] for at in range(len(values))]
    return {" ".join(map(str, miss)) for miss in misses if miss != values}


@pytest.mark.parametrize("number", range(COUNT), ids=TITLES)
def test_the_answer_is_true_and_its_near_misses_are_wrong(number):
    for seed in SEEDS:
        task = exercise(seed, number)
        TRUTHS[number](task, [numbers(answer) for answer in task.answers])
        assert task.title == TITLES[number] and task.mark(task.answers).right
        assert not re.search(
            r"[*$`\\]|mpq|np\.", " ".join((task.question, task.hint, *task.worked))
        )
        for at, field in enumerate(task.fields):
            for miss in near_misses(field, task.answers[at]):
                verdict = task.mark((*task.answers[:at], miss, *task.answers[at + 1 :]))
                assert not verdict.right and len(verdict.message) > 20


@pytest.mark.parametrize("number", range(COUNT), ids=TITLES)
def test_unreadable_answers_raise(number):
    task = exercise(0, number)
    for answers in ((), (*task.answers[:-1], ""), (*task.answers[:-1], "what?")):
        with pytest.raises(InputError):
            task.mark(answers)


def test_answers_as_students_write_them():
    task = exercise(19, TITLES.index("Estimate the cost of Q_D"))
    for work in ("6,250,000,000", "6.25e9", "6.25 × 10⁹", "6.25x10^9"):
        assert task.mark(["5 GB", work]).right
    assert "d̃ hides" in task.mark(["5", "6.25e8"]).message
    assert exercise(19, TITLES.index("Use complementary slackness")).mark(["point x₃"]).right


def test_there_is_no_thirteenth_exercise():
    with pytest.raises(InputError):
        exercise(0, COUNT)


def test_a_seed_always_gives_the_same_exercises():
    """Shared links carry seeds. Rewording is safe; a change to the numbers breaks them."""
    assert exercise(19, 11).points.X.tolist() == [[2, 1], [2, 0], [-2, -1]]
    tasks = [exercise(seed, number) for seed in (0, 1, 2**40) for number in range(12)]
    drawn = [(task.answers, task.points and task.points.X.tolist()) for task in tasks]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "db113dd57ec91cfc"


def test_the_three_data_sets_differ():
    for seed in range(200):
        question = exercise(seed, TITLES.index("Choose the form that suits")).question
        assert len(set(re.findall(r"has (N = .*?)\.", question))) == 3
