"""Features made from kernel values alone."""

import numpy as np
from scipy.linalg import lapack, solve_triangular

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import NEGLIGIBLE, ROUNDING
from dualsvm.solvers.clock import Clock

SAMPLE = 1000
MOST_FEATURES = 300
MOST_ENTRIES = 20_000_000


def factor(K: Array, tolerance: float) -> tuple[Array, Indices]:
    """Return L with LLᵀ ≈ K[order][:, order], with as few columns as will do, and the order."""
    L, order, rank, _ = lapack.dpstrf(K.T, tol=tolerance * K.diagonal().max(), lower=True)
    return np.tril(L[:, : max(1, rank)]), order - 1


def is_complete(problem: Problem) -> bool:
    """Whether there is room for all of the kernel's features, so that none is dropped."""
    return problem.span < _most_features(problem.N)


def _most_features(N: int) -> int:
    return max(1, min(MOST_FEATURES, N // 16, MOST_ENTRIES // N))


def low_rank_features(problem: Problem, clock: Clock) -> Array:
    """Return a narrow Z with ZZᵀ near the kernel matrix: each z, projected on a few others."""
    kernel, X, N = problem.kernel, problem.X, problem.N
    sample = X[:: max(4, N // SAMPLE)]
    tolerance = 16 * ROUNDING if is_complete(problem) else NEGLIGIBLE
    L, order = factor(kernel.gram(sample, sample), tolerance)
    rank = min(L.shape[1], _most_features(N))
    if not L[0, 0] > 0:
        return np.zeros((N, 1))
    anchors, blocks = sample[order[:rank]], []
    for top in range(0, problem.N, SAMPLE):
        clock.tick()
        values = kernel.gram(X[top : top + SAMPLE], anchors)
        blocks.append(solve_triangular(L[:rank, :rank], values.T, lower=True, check_finite=False).T)
    return np.concatenate(blocks)
