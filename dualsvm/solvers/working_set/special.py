"""The special solver: the dual, without ever forming Q_D.

Most αₙ end at a bound, so it solves the dual on a small working set, finds the points that break
their KKT condition in one pass over the data, swaps the worst of them in, and repeats (Osuna,
Freund and Girosi, "An improved training algorithm for support vector machines", 1997).
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.problem import Problem
from dualsvm.core.tolerances import IDLE, NEAR_ENOUGH, ROUGH
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.finish.pivots import pivot
from dualsvm.solvers.spaces import LARGEST_BLOCK, Features, FullProblem, Subproblem, require_block
from dualsvm.solvers.violations import at, snap, swamped, violations, worst
from dualsvm.solvers.working_set import fast_rounds
from dualsvm.solvers.working_set.loading import doing_without, is_paid_for
from dualsvm.solvers.working_set.low_rank import is_complete, low_rank_features
from dualsvm.solvers.working_set.subproblems import FEW_FEATURES, WIDE, solve_subproblem

ROUGH_SIZE = 500  # a smaller working set is not worth solving twice
KERNEL_BATCH = 400
MERGE_FROM, MOSTLY_DISTINCT = 400, 0.8  # points, and the share of them that spares the merging
LEANING_SAMPLE = 32768


@dataclass(frozen=True, eq=False)
class Round:
    rows: Indices  # the working set that was solved
    alpha: Array  # for every point; the next round overwrites it
    b: float
    entering: Indices  # the worst violators, which join the next round


def rounds(
    full: FullProblem,
    clock: Clock,
    batch: int | None = None,
    start: tuple[Array, float] | None = None,
) -> Iterator[Round]:
    """Yield each round. At most `batch` points join the working set at a time.

    A `batch` asks for rounds to show: each working set is then solved to full precision.
    `start` is a balanced α and its b, from which the first round only picks a working set.
    """
    shown = batch is not None
    if shown and not full.problem.kernel.explicit:
        full = FullProblem(full.problem.expanded)
    problem, C = full.problem, full.C
    rough = not shown and not _few_features(problem)
    by_kernel = rough and not problem.kernel.explicit
    batch = batch or _batch(problem)
    alpha, b = start or (np.zeros(problem.N), 0.0)
    rows = np.arange(0) if start else _first_rows(full, batch)
    if shown:  # a clever start would leave nothing to watch
        rows = np.unique([problem.y.argmax(), problem.y.argmin()])
    wide = problem.kernel.explicit and len(rows) <= WIDE * problem.span
    tolerance = ROUGH if rough and len(rows) > ROUGH_SIZE and not wide else NEAR_ENOUGH
    for _ in range(200 + 20 * problem.N // batch):
        clock.tick()
        before = alpha[rows]
        if len(rows):
            subproblem = full.subproblem(rows, alpha, clock)
            alpha[rows], b = solve_subproblem(subproblem, alpha[rows], b, tolerance, clock)
            if shown and (vertex := pivot(subproblem, alpha[rows], clock)).status == "optimal":
                alpha[rows], b = vertex.alpha, vertex.b
        entering, final = rows[:0], tolerance == NEAR_ENOUGH
        if len(rows) < problem.N or not final:
            margins = full.margins(alpha, b, clock)
            amounts = violations(alpha, margins, C)
            if by_kernel:  # factoring the free points costs the most
                free = int(np.count_nonzero((alpha[rows] > 0) & (alpha[rows] < at(C, rows))))
                batch = max(KERNEL_BATCH, min(free, (LARGEST_BLOCK - free) // 3))
            unsolved = amounts[rows].max(initial=0)
            # A working set that cannot be solved means that the hulls meet, or rounding has won.
            failed = unsolved > 0.5 and (final or not problem.is_soft)
            only_kernel_floats = not (problem.kernel.rational or problem.kernel.explicit)
            if not (failed or (only_kernel_floats and swamped(alpha, margins, problem.largest))):
                entering = worst(amounts, NEAR_ENOUGH + (unsolved if final else 0), batch)
        yield Round(rows, alpha, full.true_b(alpha, b), entering)
        if len(entering) == 0:
            return
        tolerance = _next_tolerance(tolerance, amounts[entering]) if by_kernel else NEAR_ENOUGH
        if not (final and _could_zigzag(problem, before, alpha[rows])):
            rows = _kept_rows(full, rows, alpha, margins, batch)
        rows = np.union1d(rows, entering)


def guess_alpha(full: FullProblem, clock: Clock, start: Array | None = None) -> Array:
    """Return an α near the optimum. A `start`, which must be feasible, may save work."""
    problem = full.problem
    expanded = full.expanded.problem
    on_features = expanded.kernel.explicit and fast_rounds.suits(expanded) and is_paid_for()
    if problem.is_soft and problem.N > MERGE_FROM and not (problem.kernel.explicit or on_features):
        # Repeats would all be free together, so one point with a higher limit stands for them.
        first, group = problem.distinct_rows()
        if len(first) < MOSTLY_DISTINCT * problem.N:
            counts = np.bincount(group)
            totals = (
                None if start is None else np.minimum(np.bincount(group, start), problem.C * counts)
            )
            totals = _guess(FullProblem(problem.take(first), counts), clock, totals)
            return _unmerged(totals, group, counts, problem.C)
    return _guess(full, clock, start)


def _guess(full: FullProblem, clock: Clock, start: Array | None) -> Array:
    problem = full.problem
    expanded = full.expanded if full.counts is None else full
    if not fast_rounds.suits(expanded.problem):
        return _by_newton(full, clock)
    if not fast_rounds.are_available(expanded.problem):
        with doing_without():
            return _by_newton(full, clock)
    alpha = fast_rounds.improve(expanded, np.zeros(problem.N) if start is None else start, clock)
    return _by_newton(full, clock) if alpha is None else alpha


def _by_newton(full: FullProblem, clock: Clock) -> Array:
    problem = full.problem
    if problem.kernel.explicit or not problem.is_soft or problem.N <= KERNEL_BATCH:
        return deque(rounds(full, clock), maxlen=1)[0].alpha
    Z = low_rank_features(problem, clock)
    subproblem = Subproblem(Features(Z), problem.y, full.C, np.zeros(Z.shape[1]), 0.0)
    complete = is_complete(problem)
    tolerance = NEAR_ENOUGH if complete else ROUGH
    alpha, b = solve_subproblem(subproblem, np.zeros(len(Z)), 0.0, tolerance, clock)
    return alpha if complete else deque(rounds(full, clock, start=(alpha, b)), maxlen=1)[0].alpha


def _next_tolerance(tolerance: float, amounts: Array) -> float:
    """There is no point in solving finely while many points are far from their conditions."""
    if amounts.max() < ROUGH or len(amounts) < KERNEL_BATCH / 10:
        return NEAR_ENOUGH
    highest = 1 if tolerance == NEAR_ENOUGH else 0.8 * tolerance
    return max(NEAR_ENOUGH, min(0.03 * amounts.max(), highest))


def _could_zigzag(problem: Problem, before: Array, after: Array) -> bool:
    """Whether a soft margin should drop no points: they cost little, or a round was idle."""
    if not problem.is_soft or len(after) == 0:
        return False
    return problem.kernel.explicit or np.allclose(before, after, rtol=IDLE, atol=0)


def _unmerged(totals: Array, group: Indices, counts: Array, C: float) -> Array:
    """Fill each point's repeats one by one, which leaves at most one of them free."""
    order = np.argsort(group, kind="stable")
    earlier = np.empty(len(group))
    earlier[order] = np.arange(len(group)) - (counts.cumsum() - counts)[group[order]]
    return snap(np.clip(totals[group] - earlier * C, 0, C), C, counts.max())


def _few_features(problem: Problem) -> bool:
    """Whether this is a hard margin with few support vectors, so that rounds cost little."""
    return not problem.is_soft and problem.span <= FEW_FEATURES


def _batch(problem: Problem) -> int:
    if _few_features(problem):
        return int(max(128, 6 * problem.span))
    if problem.kernel.explicit:
        return problem.N if problem.is_soft else int(30 * problem.span)
    return KERNEL_BATCH


def _first_rows(full: FullProblem, size: int) -> Indices:
    """Return about `size` rows, of both classes."""
    problem, y = full.problem, full.problem.y
    rows = np.arange(0, problem.N, -(-problem.N // size))
    if 4 * size < problem.N and _few_features(problem) and problem.kernel.explicit:
        # The points that lean most towards the other class's mean are likely support vectors.
        step = -(-problem.N // LEANING_SAMPLE)
        Z, labels = full.features.Z[::step], y[::step]
        leaning = -labels * (Z @ ((labels - labels.mean()) @ Z))
        sides = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
        chosen = [side[worst(leaning[side], -np.inf, size // 2 + 1)] for side in sides]
        rows = step * np.sort(np.concatenate(chosen))
    return np.union1d(rows, [y.argmax(), y.argmin()]) if abs(y[rows].sum()) == len(rows) else rows


def _kept_rows(
    full: FullProblem, rows: Indices, alpha: Array, margins: Array, batch: int
) -> Indices:
    """Keep the free points, and others that are near the boundary."""
    problem = full.problem
    if _few_features(problem):
        near = rows[worst(-margins[rows], -1.5, 4 * batch)]
        return np.concatenate([rows[alpha[rows] > 0], near])
    free = np.flatnonzero((alpha > 0) & (alpha < full.C))
    if problem.is_soft and not problem.kernel.explicit:  # the rest can wait for a later round
        if problem.span > LARGEST_BLOCK:
            require_block(np.isin(rows, free).sum() + 3 * batch)
        most = int(min(4 * problem.span + batch, LARGEST_BLOCK - 3 * batch))
        free = free[worst(np.abs(margins[free] - 1), -1, most)]
    spare = max(3 * len(free), len(rows) // 16) if problem.kernel.explicit else batch
    nearness = -np.abs(margins - 1)
    nearness[free] = 1
    return worst(nearness, -np.inf, len(free) + min(spare, batch))
