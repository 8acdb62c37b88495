"""Each formula that By hand prints is evaluated, at numbers that are checked apart from it."""

import html
import re
from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.features import Features
from dualsvm.core.inputs import make_problem
from dualsvm.core.model import Model
from dualsvm.lessons.by_hand import explanations
from dualsvm.lessons.by_hand.advice import show_me
from dualsvm.lessons.by_hand.direct import DirectMethod
from dualsvm.lessons.by_hand.elimination import Elimination
from dualsvm.lessons.by_hand.guess import Answer
from dualsvm.lessons.by_hand.write_up import direct_sections, worked_by_hand
from dualsvm.text.formulas import Formula
from tests.latex import sides
from tests.lessons.printed import false_statements, statements, values_at
from tests.lessons.test_by_hand import XOR, is_optimal, printed_answer, random_problems, small
from tests.live.learner import Learner
from tests.truth import LECTURE

CASES = [
    *((*LECTURE, C, None) for C in (None, F(1, 10), F(1, 2))),
    (*LECTURE, None, Features("sqrt(2)*x1", "x2/sqrt(3)")),
    *((X, y, C, None) for X, y, _, C, _ in random_problems(8, 7, Cs=(F(1, 10), 2))),
]


def speaking_of(guess):
    """Map each formula that is about some points only to those points."""
    edge = ("yₙ(wᵀzₙ + b) = 1", "Σₘ qₙₘαₘ + yₙb = 1")
    at_C = ("αₘ = C", "αₙ = C", "ξₙ = 1 − yₙ(wᵀzₙ + b)")
    return dict.fromkeys(edge, guess.free) | dict.fromkeys(at_C, guess.bounded)


def false_of_the_optimum(parts, problem, answer, **more):
    Z, y, C = problem.floats.Z, list(problem.y.values()), problem.is_soft and problem.C
    alpha, Q = list(answer.alpha.values()), [list(row.values()) for row in problem.Q.values()]
    assert is_optimal(Q, y, C, alpha, answer.b)
    values, formulas = values_at(Z, y, alpha, answer.b, C) | more, statements(parts)
    for boundary in [each for each in formulas if re.search(r"(?<!\w)[xz]_\{", each.latex)]:
        z = np.arange(2.0, 2 + Z.shape[1])
        ((left, right),) = sides(boundary, {"x": z, "z": z})
        assert left - right == pytest.approx(values["w"] @ z + values["b"])
        formulas.remove(boundary)
    idle = {"αₙ = 0": [n for n in problem.points if alpha[n] == 0]}
    assert len(formulas) > 10
    return false_statements(formulas, values, speaking_of(answer.guess) | idle)


@pytest.mark.parametrize(("X", "y", "C", "kernel"), CASES)
def test_each_guess_prints_what_is_true_of_its_own_numbers(X, y, C, kernel):
    problem = small(X, y, kernel, C)
    *wrong, last = show_me(problem)
    about, Q, _, *parts = worked_by_hand(make_problem(X, y, kernel, C))
    for attempt, told in zip(wrong, parts, strict=False):
        if printed := printed_answer(attempt, len(y), C):
            values = values_at(problem.floats.Z, y, printed[0], attempt.answer.b, C)
            assert not false_statements([told], values)
    parts = [*statements([about])[2 * bool(kernel) :], Q, *parts[len(wrong) :]]
    parts = [part for part in parts if "Another is" not in str(part)]
    assert not false_of_the_optimum(parts, problem, last.answer)


@pytest.mark.parametrize(("X", "y", "C", "kernel"), CASES)
def test_the_direct_method_prints_what_is_true(X, y, C, kernel):
    method = DirectMethod(small(X, y, kernel, C))
    signed = method.small.floats.Z * np.array(y)[:, None]

    def f(b, w, alpha):
        alpha = np.ravel(alpha).copy()
        alpha[method.removed] -= y[method.removed] * (alpha @ y)
        return np.sum((alpha @ signed) ** 2) / 2 - alpha.sum()

    sections = list(direct_sections(method))
    del sections[3], sections[0].parts[0]  # a first try has its own α; the guess tab has Q_D
    parts = [p for each in sections for p in each.parts if not isinstance(p, Elimination | Answer)]
    parts += [formula for _, formula in explanations.results(method.answer)]
    assert not false_of_the_optimum(parts, method.small, method.answer, f=f)


@pytest.mark.parametrize("C", [None, F(1, 2)])
def test_the_page_prints_what_is_true(C):
    learner, problem = Learner("by_hand", "guess", model=Model(C=C)), small(*LECTURE, C=C)
    steps = learner.do("show-me").frame["html"].partition('class="step"')[2]
    formulas = [Formula(html.unescape(each)) for each in re.findall('data-latex="(.*?)"', steps)]
    assert not false_of_the_optimum(formulas, problem, [*show_me(problem)][-1].answer)


def test_the_proof_that_there_is_no_solution_is_true():
    problem = small(*XOR)
    values = values_at(*XOR, problem.solver_alpha.values(), 0)
    assert not false_statements(explanations.inseparable_proof(problem), values)
