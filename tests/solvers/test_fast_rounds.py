"""The compiled guess, its cache, its loading, and the sweep that shares them."""

import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import dualsvm
from dualsvm import RBF, Polynomial
from dualsvm.core import kernel_cache
from dualsvm.core.inputs import make_problem
from dualsvm.errors import TimeLimitReached
from dualsvm.solvers import spaces
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.path import solve_path
from dualsvm.solvers.working_set import fast_rounds
from dualsvm.solvers.working_set.block import Block
from tests.truth import noisy, planted


@pytest.mark.parametrize("d", [3, 40])
@pytest.mark.parametrize("way", ["smo", "pivot"])
def test_each_loop_alone_finds_a_planted_optimum(way, d):
    X, y, alpha, _ = planted(np.random.default_rng(d), 150, d, d // 2 + 2)
    K, slots = X @ X.T, np.random.default_rng(0).permutation(150)
    limits = np.inf * y
    low, high = np.minimum(limits, 0), np.maximum(limits, 0)
    block = Block(K[slots.argsort()], slots, K.diagonal().copy(), low, high, 0.0 * y, 1.0 * y)
    left = block.smo(1e-11, 1, Clock()) if way == "smo" else block.pivot(1e-11, Clock())
    assert left <= 1e-11
    assert block.beta * y == pytest.approx(alpha, abs=1e-8)
    assert block.gradient == pytest.approx(y - K @ block.beta, abs=1e-11)


@pytest.mark.parametrize("C", [None, 1000])
def test_more_free_points_than_any_block_or_the_cache_holds(C, compiled, monkeypatch):
    X, y = np.random.default_rng(0).normal(size=(1500, 10)), np.resize([1, -1], 1500)
    K = np.exp(-2 * ((X**2).sum(axis=1)[:, None] + (X**2).sum(axis=1) - 2 * X @ X.T))
    bordered = np.block([[K, np.ones((1500, 1))], [np.ones(1500), 0]])
    *beta, b = np.linalg.solve(bordered, np.r_[y, 0])  # every point is free
    dualsvm.solve(X[:100], y[:100], kernel=RBF(2), C=C)  # loading takes memory too

    monkeypatch.setattr(kernel_cache, "CACHE_BYTES", K.nbytes // 10)
    monkeypatch.setattr(spaces, "LARGEST_BLOCK", 400)
    monkeypatch.setattr(fast_rounds, "LARGEST_WORKING_SET", 400)
    tracemalloc.start()
    s = dualsvm.solve(X, y, kernel=RBF(2), C=C)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert s.alpha == pytest.approx(y * beta, abs=1e-8) and s.b == pytest.approx(b, abs=1e-8)
    assert peak < K.nbytes / 3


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


@pytest.mark.parametrize("kernel", [None, Polynomial(2), Polynomial(4, 0.1), RBF(0.5)])
def test_a_sweep_gives_what_each_solve_would(kernel, either_guess):
    X, y = noisy(350, 8)
    Cs = [1e-9, 0.01, 0.1, 3, 0.5, 100, math.inf, 1000, 1]
    for C, found in zip(Cs, solve_path(make_problem(X, y, kernel), Cs), strict=True):
        if isinstance(found, dualsvm.NotSeparable):
            assert math.inf == C and kernel in (None, Polynomial(2))
            continue
        cold = dualsvm.solve(X, y, kernel=kernel, C=C)
        assert found.problem.given_C == C and found.b == pytest.approx(cold.b, abs=1e-8)
        assert found.alpha == pytest.approx(cold.alpha, rel=0, abs=1e-6 * cold.alpha.max())


def test_a_sweep_works_out_each_kernel_value_about_once(compiled):
    counts = []

    class Counting(Polynomial):
        def gram(self, A, B):
            counts.append(len(A) * len(B))
            return super().gram(A, B)

    problem, Cs = make_problem(*noisy(1200, 10), Counting(4, 0.05)), np.logspace(-3, 0, 10)
    list(solve_path(problem, Cs))
    shared = sum(counts)
    counts.clear()
    for C in Cs:
        list(solve_path(problem, [C]))
    assert 4 * shared < sum(counts)


def test_a_sweep_with_w_at_0_stays_in_floats(compiled):
    X = np.random.default_rng(1).normal([0.3, -4], [0.1, 1], (1500, 2))
    y = np.where(np.arange(1500) < 120, 1, -1)
    Cs = np.logspace(-3, 1.5, 10)
    for C, s in zip(Cs, solve_path(make_problem(X, y, Polynomial(3)), Cs), strict=True):
        assert (s.margin, s.b, s.certificate.exact) == (math.inf, -1, False)
        assert s.primal_value == pytest.approx(2 * 120 * C)


def test_a_sweep_stops_at_its_time_limit():
    with pytest.raises(TimeLimitReached):
        next(solve_path(make_problem(*noisy(100)), [1, 2], Clock(-1)))


def test_a_board_never_loads_numba():
    script = """
import sys, threading, numpy as np, dualsvm
from dualsvm.solvers.working_set import loading

def solve(N):
    X = np.random.default_rng(0).normal(size=(N, 2))
    dualsvm.solve(X, X[:, 0] > 0, kernel=dualsvm.RBF(1), C=1)

solve(200)
loading.LOADING_TIME = 0  # as after a long sitting
solve(20)
thread = threading.Thread(target=solve, args=(1000,))
thread.start()
thread.join()
assert "numba" not in sys.modules
solve(200)
assert "numba" in sys.modules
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
