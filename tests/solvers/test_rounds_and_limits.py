"""The special solver's rounds, and the limits on memory, time and threads."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import dualsvm
from dualsvm.core.inputs import make_problem
from dualsvm.lessons.solver_trace import special_rounds
from dualsvm.solvers import spaces
from dualsvm.solvers.clock import Clock
from tests.truth import LECTURE, planted


@pytest.mark.parametrize("C", [None, 0.05, 10])
@pytest.mark.parametrize(
    "kernel", [None, dualsvm.Transform(2), dualsvm.Polynomial(3), dualsvm.RBF(1)]
)
@pytest.mark.parametrize("batch", [1, 2, 5])
def test_the_lower_bound_rises_to_the_optimum(batch, kernel, C):
    X = np.random.default_rng(batch).integers(0, 12, (40, 2)) / 2
    y = np.where(X @ [1, 2] > 8.2, 1, -1)
    problem, bounds = make_problem(X, y, kernel, C), [0.0]
    for step in special_rounds(problem, batch, Clock()):
        assert np.isin(step.support, step.working_set).all()
        assert len(step.entering) <= batch and not np.isin(step.entering, step.working_set).any()
        assert step.bound >= bounds[-1] * (1 - 1e-6)
        bounds.append(step.bound)
    s = dualsvm.solve(X, y, kernel=kernel, C=C)
    assert bounds[-1] == pytest.approx(s.dual_value, rel=1e-6)
    assert s.b_range[0] - 1e-3 <= step.plane.b <= s.b_range[1] + 1e-3


@pytest.mark.parametrize(("method", "C"), [("dual", None), ("primal", 1)])
def test_a_general_solver_refuses_what_would_not_fit(method, C):
    X, y, *_ = planted(np.random.default_rng(0), 30_000, 2, 3)
    with pytest.raises(dualsvm.InputError, match=r'GB.*method="special"'):
        dualsvm.solve(X, y, method, C=C)


def test_a_transform_too_large_to_form_is_refused():
    with pytest.raises(dualsvm.InputError, match="too many to form"):
        dualsvm.solve(np.eye(2, 500), [1, -1], kernel=dualsvm.Transform(4))


def test_too_many_free_points_under_a_polynomial_kernel_are_refused(monkeypatch):
    monkeypatch.setattr(spaces, "LARGEST_BLOCK", 100)
    with pytest.raises(dualsvm.DualSvmError) as caught:
        dualsvm.solve(np.eye(200), [1, -1] * 100, kernel=dualsvm.Polynomial(2))
    assert caught.value.args[0].fields == {"count": 100}


@pytest.mark.parametrize("method", ["primal", "dual", "special"])
def test_time_limit(method):
    with pytest.raises(dualsvm.DualSvmError, match="time limit"):
        dualsvm.solve(*LECTURE, method, time_limit=1e-12)


def test_overlapping_solves_give_blas_its_threads_back():
    X, y, *_ = planted(np.random.default_rng(0), 100, 300, 90)
    before = [library["num_threads"] for library in threadpool_info()]
    with ThreadPoolExecutor(4) as subproblem:
        list(subproblem.map(lambda _: dualsvm.solve(X, y), range(20)))
    assert [library["num_threads"] for library in threadpool_info()] == before
