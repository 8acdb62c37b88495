from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from dualsvm import RBF, Polynomial
from dualsvm.core import kernel_cache, memory
from dualsvm.core.kernel_cache import KernelCache

X = np.random.default_rng(0).standard_t(3, size=(600, 5)) + 7
X[1], X[3] = X[0], X[2] + 1e-3


@pytest.mark.parametrize("gamma", [0.001, 0.3, 1e4, 1e13])
def test_rbf_keeps_its_digits_far_from_the_centre(gamma):
    truth = np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    assert np.abs(RBF(gamma).gram(X, X) - truth).max() < 3e-14


@pytest.mark.parametrize("rows_held", [1, 150, 600])
def test_sums_are_the_same_whatever_is_kept(rows_held, monkeypatch):
    monkeypatch.setattr(kernel_cache, "STEP", 8 * 600 * rows_held)
    monkeypatch.setattr(memory, "free", lambda: 0)
    rng, K = np.random.default_rng(1), (1 + X @ X.T / 100) ** 3
    cache = KernelCache(Polynomial(3, 0.01), X)
    for count in 5, 120, 3, "all", 400, 10:
        if count != "all":
            points, beta = rng.permutation(600)[:count], rng.random(count)
            assert cache.scores(points, beta) == pytest.approx(beta @ K[points], rel=1e-13)
        else:
            assert cache.keep_all() == (rows_held == 600)
            cache.keep(np.arange(0, 600, 3))
            rows, columns = rng.permutation(600)[:50], rng.permutation(600)[:70]
            assert cache.block(rows, columns) == pytest.approx(K[np.ix_(rows, columns)], rel=1e-13)
    assert cache.count == rows_held


@pytest.mark.parametrize("fill", [KernelCache.keep_all, lambda cache: cache.keep(np.arange(600))])
def test_a_cache_stops_growing_when_another_process_takes_the_memory(fill, monkeypatch):
    monkeypatch.setattr(kernel_cache, "STEP", 8 * 600 * 100)
    cache = KernelCache(RBF(1), X)
    monkeypatch.setattr(memory, "spare", lambda: 10**9 if cache.count < 150 else 0)
    fill(cache)
    assert 150 <= cache.count < 300
    assert cache.scores(np.arange(600), np.ones(600)) == pytest.approx(RBF(1).gram(X, X).sum(0))


def test_a_container_and_the_other_workers_limit_what_is_spare(tmp_path, monkeypatch):
    limit, used = tmp_path / "memory.max", tmp_path / "memory.current"
    monkeypatch.setattr(memory, "CONTAINER_FILES", [(limit, used)])
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**11))
    limit.write_text("max\n")
    used.write_text("700000000\n")
    assert memory.spare() == memory.CEILING
    worker, browser = (
        SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=10**9), cmdline=command)
        for command in (psutil.Process().cmdline, lambda: ["firefox", "http://localhost:8501"])
    )
    server = SimpleNamespace(children=lambda recursive: [worker, worker, browser, worker])
    monkeypatch.setattr(memory, "server", server)
    assert memory.spare() == memory.CEILING - 3 * 10**9
    limit.write_text("1500000000\n")
    assert memory.spare() == 800_000_000 - memory.RESERVE
