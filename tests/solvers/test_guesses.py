"""The ways to guess, the table that chooses one, and the series that shares their work."""

import gc
import math
import subprocess
import sys
import tracemalloc
import weakref

import numpy as np
import pytest
from sklearn.svm import SVC

import dualsvm
from dualsvm import RBF, Polynomial
from dualsvm.core import kernel_cache, memory
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Linear
from dualsvm.experiments.validation import Validation
from dualsvm.solvers import spaces
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.guess import rounds
from dualsvm.solvers.guess.block import Block
from dualsvm.solvers.guess.special import way_for
from dualsvm.solvers.limited import has_short_steps
from dualsvm.solvers.series import Series
from tests.truth import noisy, planted


@pytest.mark.parametrize("d", [3, 40])
@pytest.mark.parametrize("way", ["smo", "pivot", "newton"])
def test_each_loop_alone_finds_a_planted_optimum(way, d):
    X, y, alpha, _ = planted(np.random.default_rng(d), 150, d, d // 2 + 2)
    K, slots = X @ X.T, np.random.default_rng(0).permutation(150)
    limits = np.inf * y
    low, high = np.minimum(limits, 0), np.maximum(limits, 0)
    block = Block(K[slots.argsort()], slots, K.diagonal().copy(), low, high, 0.0 * y, 1.0 * y)
    left = block.smo(1e-11, 1, Clock()) if way == "smo" else getattr(block, way)(1e-11, Clock())
    assert left <= 1e-9
    assert block.beta * y == pytest.approx(alpha, abs=1e-8)
    assert block.gradient == pytest.approx(y - K @ block.beta, abs=1e-10)


def test_conjugate_gradients_level_points_that_are_almost_orthogonal():
    X, y = noisy(200, 30)
    K = RBF(0.3).gram(X, X)
    low, high, beta = np.minimum(5 * y, 0.0), np.maximum(5 * y, 0.0), y - y.mean()
    block = Block(K, np.arange(200), np.ones(200), low, high, beta, y - K @ beta)
    block.level(1e-12, Clock())
    bordered = np.block([[K, np.ones((200, 1))], [np.ones(200), 0]])
    assert block.beta == pytest.approx(np.linalg.solve(bordered, np.r_[y, 0])[:-1], abs=1e-11)


@pytest.mark.parametrize("C", [None, 1000])
def test_more_free_points_than_any_block_or_the_cache_holds(C, compiled, monkeypatch):
    X, y = np.random.default_rng(0).normal(size=(1500, 10)), np.resize([1, -1], 1500)
    K = np.exp(-2 * ((X**2).sum(axis=1)[:, None] + (X**2).sum(axis=1) - 2 * X @ X.T))
    bordered = np.block([[K, np.ones((1500, 1))], [np.ones(1500), 0]])
    *beta, b = np.linalg.solve(bordered, np.r_[y, 0])  # every point is free
    dualsvm.solve(X[:100], y[:100], kernel=RBF(2), C=C)  # loading takes memory too

    monkeypatch.setattr(kernel_cache, "STEP", K.nbytes // 20)
    monkeypatch.setattr(memory, "free", lambda: 0)
    monkeypatch.setattr(spaces, "LARGEST_BLOCK", 400)
    monkeypatch.setattr(rounds, "LARGEST_WORKING_SET", 400)
    tracemalloc.start()
    s = dualsvm.solve(X, y, kernel=RBF(2), C=C)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert s.alpha == pytest.approx(y * beta, abs=1e-8) and s.b == pytest.approx(b, abs=1e-8)
    assert peak < K.nbytes / 3


def test_rows_that_fit_are_used_in_place_where_the_whole_matrix_does_not(monkeypatch):
    X, y = noisy(2400, 10)
    truth = dualsvm.solve(X, y, kernel=RBF(0.25), C=10)
    assert 1000 < len(truth.free) < 1700
    monkeypatch.setattr(kernel_cache, "STEP", 8 * 2400 * 2300)
    monkeypatch.setattr(memory, "free", lambda: 0)
    s = dualsvm.solve(X, y, kernel=RBF(0.25), C=10)
    assert s.alpha == pytest.approx(truth.alpha, rel=0, abs=1e-8)


@pytest.mark.parametrize("C", [0.001, 100])
@pytest.mark.parametrize("kernel", [RBF(0.05), Polynomial(4)])
def test_a_class_hidden_in_another_leaves_a_flat_score(kernel, C, compiled):
    X = np.random.default_rng(0).normal(size=(2000, 2)).round(3)
    y = np.where(np.arange(2000) < 100, 1, -1)
    X[:100] = (X[100:200] + X[:100] / 1000).round(6)
    s = dualsvm.solve(X, y, kernel=kernel, C=C)
    assert s.decision_function(X[:100]) == pytest.approx(-1, abs=1e-3)
    assert s.primal_value == pytest.approx(2 * 100 * C, rel=1e-4)


@pytest.mark.parametrize("free", [20, 61])
def test_a_hard_margin_on_many_features(free, either_guess):
    X, y, alpha, w = planted(np.random.default_rng(free), 900, 60, free)
    s = dualsvm.solve(X, y)
    assert s.alpha == pytest.approx(alpha, abs=1e-9) and s.w == pytest.approx(w, abs=1e-9)
    y[::7] *= -1
    with pytest.raises(dualsvm.NotSeparable):
        dualsvm.solve(X, y)


def series_on(X, y, kernel):
    series = Series(2, kernel_varies=False)
    series.turn_to(make_problem(X, y, kernel))
    return series


@pytest.mark.parametrize("kernel", [None, Polynomial(2), Polynomial(4, 0.1), RBF(0.5)])
def test_a_sweep_gives_what_each_solve_would(kernel, either_guess):
    X, y = noisy(350, 8)
    Cs = [1e-9, 0.01, 0.1, 3, 0.5, 100, math.inf, 1000, 1]
    series = series_on(X, y, kernel)
    for C in Cs:
        if math.inf == C and kernel in (None, Polynomial(2)):
            with pytest.raises(dualsvm.NotSeparable):
                series.solve(C)
            continue
        found, cold = series.solve(C), dualsvm.solve(X, y, kernel=kernel, C=C)
        assert found.problem.given_C == C and found.b == pytest.approx(cold.b, abs=1e-8)
        assert found.alpha == pytest.approx(cold.alpha, rel=0, abs=1e-6 * cold.alpha.max())


@pytest.mark.parametrize(
    ("kernel", "grid"),
    [(RBF(), {"gamma": [0.01, 0.05, 3]}), (Polynomial(2, 0.02, 2), {"degree": [2, 3]})],
)
@pytest.mark.parametrize("rows_held", [100, 1000])
def test_a_sweep_multiplies_the_points_once_for_every_kernel_and_split(
    kernel, grid, rows_held, compiled, monkeypatch
):
    X, y = noisy(400, 40)
    X, counts, gram = X + 0.5, [], Linear.gram
    monkeypatch.setattr(
        Linear, "gram", lambda *given: counts.append((found := gram(*given)).size) or found
    )
    monkeypatch.setattr(kernel_cache, "STEP", 8 * 400 * rows_held)
    monkeypatch.setattr(memory, "free", lambda: 0)
    table = dualsvm.sweep(X, y, kernel=kernel, C=[0.5, 20], hold_out=80, repeats=2, **grid)
    assert 0 < sum(counts) <= 1.5 * 400**2 or rows_held < 400

    splits = [held for (held,) in Validation(None, 80, 2).held_out(400)]
    for row in table.to_dict("records"):
        settings = vars(kernel) | {name: row[name] for name in grid}
        peer = SVC(C=row["C"], kernel="rbf" if "gamma" in grid else "poly", tol=1e-9, **settings)
        errors = [
            1 - peer.fit(np.delete(X, held, 0), np.delete(y, held)).score(X[held], y[held])
            for held in splits
        ]
        assert row["E_val"] == pytest.approx(np.mean(errors))
        assert row["E_in"] == pytest.approx(1 - peer.fit(X, y).score(X, y))
        assert row["alpha_sum"] == pytest.approx(np.abs(peer.dual_coef_).sum(), rel=1e-5)


@pytest.mark.parametrize("kernel", [None, Polynomial(2), Polynomial(4, 0.1), RBF(0.5), RBF(9)])
@pytest.mark.parametrize("left", [600, 200])
def test_a_split_gives_what_its_own_solve_would(left, kernel, either_guess):
    X, y = noisy(700, 8)
    series = series_on(X, y, kernel)
    series.solve(3)
    found, rows = series.solve_without(np.random.default_rng(0).permutation(700)[left:])
    cold = dualsvm.solve(X[rows], y[rows], kernel=kernel, C=3)
    assert len(rows) == left and found.alpha == pytest.approx(cold.alpha, rel=0, abs=1e-7)


def test_a_sweep_with_w_at_0_stays_in_floats(compiled):
    X = np.random.default_rng(1).normal([0.3, -4], [0.1, 1], (1500, 2))
    y = np.where(np.arange(1500) < 120, 1, -1)
    Cs = np.logspace(-3, 1.5, 10)
    for C, s in zip(Cs, map(series_on(X, y, Polynomial(3)).solve, Cs), strict=True):
        assert (s.margin, s.b, s.certificate.exact) == (math.inf, -1, False)
        assert s.primal_value == pytest.approx(2 * 120 * C)


@pytest.mark.parametrize(
    ("N", "d", "kernel", "C", "solves", "way"),
    [
        (5000, 2, None, None, 1, "by_closest_points"),
        (5000, 2, Polynomial(3), 1, 640, "by_newton"),
        (1000, 100, None, None, 1, "by_compiled_rounds"),
        (999, 100, None, None, 1, "by_newton"),
        (1000, 2, RBF(1), 1, 1, "by_compiled_rounds"),
        (999, 2, RBF(1), 1, 1, "by_newton_rounds"),
        (200, 2, RBF(1), 1, 1, "by_newton"),
        (200, 2, RBF(1), 1, 640, "by_compiled_rounds"),
    ],
)
def test_the_table_of_the_manual(N, d, kernel, C, solves, way):
    problem = make_problem(*noisy(N, d), kernel, C)
    assert way_for(problem, solves).__name__ == way
    if way == "by_compiled_rounds" and solves == 1:  # the server must not load Numba
        assert not has_short_steps(problem, "auto")


def test_what_was_solved_before_changes_nothing_and_a_board_never_loads_numba():
    script = """
import sys, numpy as np, dualsvm

def solve(N):
    X = np.random.default_rng(0).normal(size=(N, 2))
    return dualsvm.solve(X, X[:, 0] > 0, kernel=dualsvm.RBF(1), C=1).alpha.tolist()

before = [solve(N) for N in (20, 200, 999)]
assert "numba" not in sys.modules
solve(1000)
assert "numba" in sys.modules and before == [solve(N) for N in (20, 200, 999)]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_large_kernel_problem_is_solved_where_numba_is_missing():
    program = """
import sys
sys.modules["numba"] = None
import numpy as np, dualsvm
X = np.random.default_rng(0).normal(size=(1200, 2))
y = np.where((X**2).sum(axis=1) > 1, 1, -1)
assert (dualsvm.solve(X, y, kernel=dualsvm.RBF(1), C=100).predict(X) == y).mean() > 0.99
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_an_answer_is_freed_as_soon_as_it_is_dropped():
    gc.disable()  # a validation would pile up a copy of the points for each split
    try:
        plane = weakref.ref(dualsvm.solve(*noisy(100), kernel=RBF(1), C=1).plane)
        assert plane() is None
    finally:
        gc.enable()
