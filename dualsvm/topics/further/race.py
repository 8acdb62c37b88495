"""Time the methods on growing problems, within a bound on time and on memory."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Polynomial, Transform
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.qp import memory_needed
from dualsvm.solvers.solve import solve_problem
from dualsvm.text.messages import Message, msg

# A runner drops out after a lap this slow. The next lap would take about eight times as long.
SLOWEST_LAP = 0.25  # seconds
LAP_LIMIT = 2.0  # seconds, after which a lap is abandoned
WORKER_LIMIT = 20  # seconds, which also cover starting a worker and making the points
MOST_MEMORY = 150e6  # bytes


@dataclass(frozen=True)
class Runner:
    name: Message
    method: str
    problem: Callable[[int], Problem]  # of each size


@dataclass(frozen=True)
class Race:
    title: Message
    axis: Message
    about: Message
    sizes: tuple[int, ...]
    runners: tuple[Runner, ...]


@dataclass(frozen=True)
class Lap:
    runner: int
    size: int
    seconds: float | None  # None where the runner has dropped out


def _separable(N: int, d: int) -> tuple[Array, Array]:
    X = np.random.default_rng(0).normal(size=(N, d))
    y = np.where(X[:, 0] > 0, 1, -1)
    X[:, 0] += 0.1 * y
    return X, y


def _methods(problem: Callable[[int], Problem]) -> tuple[Runner, ...]:
    return (
        Runner(msg("primal, by cvxopt"), "primal", problem),
        Runner(msg("dual, by cvxopt"), "dual", problem),
        Runner(msg("dual, by the special solver"), "special", problem),
    )


def _curved(kernel: Polynomial) -> Problem:
    X, y = _separable(150, 10)
    # With ‖x‖ = ½, every kernel value lies between 0.1 and 6 up to degree 8.
    return make_problem(X / (2 * np.linalg.norm(X, axis=1, keepdims=True)), y, kernel)


RACES = {
    "points": Race(
        msg("More points"),
        msg("number of points $N$"),
        msg(
            r"There are two features, and ever more points. The dual's matrix $\QD$ has $N^2$ "
            "entries, and the [[special solver]] never stores it."
        ),
        tuple(125 * 2**power for power in range(11)),
        _methods(lambda N: make_problem(*_separable(N, 2))),
    ),
    "features": Race(
        msg("More features"),
        msg(r"number of features $\dt$"),
        msg(
            r"There are 200 points, and ever more features. The primal has $\dt + 1$ variables, "
            "while the dual keeps 200."
        ),
        tuple(25 * 2**power for power in range(10)),
        _methods(lambda d: make_problem(*_separable(200, d))),
    ),
    "kernel": Race(
        msg("Kernel against transform"),
        msg("degree $Q$"),
        msg(
            "Both runners solve the dual for 150 points with 10 coordinates. The "
            r"[[feature transform]] first forms all $\dt$ features, and the [[kernel]] does not."
        ),
        tuple(range(1, 9)),
        (
            Runner(msg("polynomial transform"), "dual", lambda Q: _curved(Transform(Q))),
            Runner(msg("polynomial kernel"), "dual", lambda Q: _curved(Polynomial(Q))),
        ),
    ),
}


def run(race: Race) -> Iterator[Lap]:
    """Time each lap in a worker, where nobody's clicks slow it and it slows nobody's."""
    running = set(range(len(race.runners)))
    for size in race.sizes:
        for at, runner in enumerate(race.runners):
            seconds = None
            if at in running:
                seconds = workers.run_in_turn(lap, runner, size, race.sizes[0], limit=WORKER_LIMIT)
            if seconds is None or seconds > SLOWEST_LAP:
                running.discard(at)
            yield Lap(at, size, seconds)


def winner(race: Race, laps: Sequence[Lap]) -> tuple[Runner, int] | None:
    """Return the fastest runner at the largest size that any has solved, and that size."""
    solved = [(-each.size, each.seconds, each.runner) for each in laps if each.seconds is not None]
    if not solved:
        return None
    size, _, at = min(solved)
    return race.runners[at], -size


def lap(runner: Runner, size: int, warm_up_size: int) -> float | None:
    """Return the seconds of processor time, which a busy server changes little."""
    problem, method = runner.problem(size), runner.method
    is_general = method != "special"
    if is_general and memory_needed(method, problem.N, problem.dimension, False) > MOST_MEMORY:
        return None
    try:
        # A worker's first solve also pays for imports, which are no part of the race.
        solve_problem(runner.problem(warm_up_size), method, Clock(LAP_LIMIT))
        started = time.process_time()
        solve_problem(problem, method, Clock(LAP_LIMIT))
    except DualSvmError:
        return None
    return time.process_time() - started
