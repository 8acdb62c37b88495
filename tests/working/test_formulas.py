"""The working, evaluated as it is printed."""

import numpy as np
import pytest
from sklearn.datasets import make_moons

import dualsvm
from dualsvm.arithmetic import array_like
from dualsvm.core.bounds import bound_of
from dualsvm.working import conditions, formulas, programs
from dualsvm.working.formulas import UNCUT
from tests.latex import holds, sides
from tests.truth import LECTURE


def test_the_lectures_answer():
    solution = dualsvm.solve(*LECTURE)
    assert str(formulas.equation(solution.plane, solution.problem)) == "x₁ − x₂ − 1 = 0"
    assert str(formulas.margin_equals(solution.certificate.norm2)) == "= 1/√2 ≈ 0.707"
    assert str(formulas.dual_value(solution)).endswith("= 2 − 1 = 1")


@pytest.mark.parametrize("kernel", [dualsvm.Transform(3), dualsvm.Polynomial(8, 0.25)])
def test_an_uncut_boundary_is_the_classifier(kernel):
    solution = dualsvm.solve(*LECTURE, kernel=kernel)
    boundary = formulas.equation(solution.plane, solution.problem, UNCUT)
    for x in ([0.5, 1.5], [2, 0], [1, -1]):
        ((value, _),) = sides(boundary, {"x": np.array(x)})
        assert value == pytest.approx(solution.decision_function([x])[0], abs=2e-3)
    assert "Φ" in str(formulas.equation(solution.plane, solution.problem))


def test_the_sum_for_w_and_the_bound_add_up():
    problem = dualsvm.solve(*LECTURE).problem.best
    alpha = array_like(problem.X, [0.5] * 4)
    values = {"z": np.array(LECTURE[0]), "y": np.array(LECTURE[1]), "alpha": np.full(4, 0.5)}
    lines = formulas.bound_lines(problem, alpha, bound_of(problem, alpha))
    assert all(holds(line, values | {"w": np.array([1.5, -1])}) for line in lines)
    assert str(lines[-1]).endswith("= 3/8")


def test_sizes_count_the_slacks_and_their_constraints():
    problem = dualsvm.solve(*LECTURE, kernel=dualsvm.Transform(2), C=1).problem
    sizes = programs.primal_size(problem), programs.dual_size(problem)
    counts = [[str(field).split()[-1] for field in size.fields.values()] for size in sizes]
    assert counts == [["10", "8"], ["4", "9"]]


def test_q_is_written_in_one_form_and_in_decimals_if_the_points_were():
    def objective(x):
        return str(programs.dual_objective(dualsvm.solve([[x], [2]], [-1, 1]).problem.best))

    assert objective(0.5).startswith("(1/8)α₁² − α₁α₂ + 2α₂²")
    assert objective(0.3).startswith("0.045α₁² − 0.6α₁α₂ + 2α₂²")


def test_the_range_of_each_alpha_on_a_square():
    solution = dualsvm.solve([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1])
    assert conditions.alpha_ranges(solution) == dict.fromkeys(range(4), (0, 0.5))


def test_an_answer_with_thousands_of_digits_is_written_briefly():
    X, y = make_moons(40, noise=0.4, random_state=0)
    solution = dualsvm.solve(X, y, kernel=dualsvm.Polynomial(10))
    lines = [
        formulas.w_sum(solution.problem, solution.multipliers, solution.plane),
        formulas.b_line(solution),
        formulas.primal_value(solution),
        formulas.dual_value(solution),
        formulas.margin_equals(solution.certificate.norm2),
    ]
    assert max(len(str(line)) for line in lines) < 200
