"""Time the methods on growing problems, within a bound on time and on memory."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Polynomial, Transform
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.session.analysis import LONG_JOB
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.qp import memory_needed
from dualsvm.solvers.solve import solve_problem

# A runner drops out after a lap this slow. The next lap would take about eight times as long.
SLOWEST_LAP = 0.25  # seconds
LAP_LIMIT = 2.0  # seconds, after which a lap is abandoned
MOST_MEMORY = 150e6  # bytes


@dataclass(frozen=True)
class Race:
    axis: str
    about: str
    sizes: tuple[int, ...]
    runners: dict[str, Callable[[int], tuple[Problem, str]]]  # from a size to a problem and method


@dataclass(frozen=True)
class Lap:
    runner: str
    size: int
    seconds: float | None  # None where the runner has dropped out
    done: float  # the share of the race that is over


def _separable(N: int, d: int) -> tuple[Array, Array]:
    X = np.random.default_rng(0).normal(size=(N, d))
    y = np.where(X[:, 0] > 0, 1, -1)
    X[:, 0] += 0.1 * y
    return X, y


def _methods(
    shape: Callable[[int], tuple[int, int]],
) -> dict[str, Callable[[int], tuple[Problem, str]]]:
    def runner(method: str) -> Callable[[int], tuple[Problem, str]]:
        return lambda size: (make_problem(*_separable(*shape(size))), method)

    return {method: runner(method) for method in ("primal", "dual", "special")}


def _curved(kind: type[Polynomial]) -> Callable[[int], tuple[Problem, str]]:
    def runner(degree: int) -> tuple[Problem, str]:
        X, y = _separable(150, 10)
        # With ‖x‖ = ½, every kernel value lies between 0.1 and 6 up to degree 8.
        X /= 2 * np.linalg.norm(X, axis=1, keepdims=True)
        return make_problem(X, y, kind(degree)), "dual"

    return runner


RACES = {
    "More points": Race(
        "points N",
        "Two features, and ever more points. The dual's Q_D grows as N².",
        tuple(125 * 2**power for power in range(11)),
        _methods(lambda N: (N, 2)),
    ),
    "More features": Race(
        "features d̃",
        "200 points, and ever more features. The primal has d̃ + 1 variables; the dual keeps 200.",
        tuple(25 * 2**power for power in range(10)),
        _methods(lambda d: (200, d)),
    ),
    "Kernel against Φ": Race(
        "degree Q",
        "The dual on 150 points with 10 inputs. Φ forms all d̃ features first; the kernel does not.",
        tuple(range(1, 9)),
        {"explicit Φ": _curved(Transform), "kernel": _curved(Polynomial)},
    ),
}


def run(race: Race) -> Iterator[Lap]:
    running = set(race.runners)
    laps = [(size, name) for size in race.sizes for name in race.runners]
    for count, (size, name) in enumerate(laps, start=1):
        seconds = _lap(*race.runners[name](size)) if name in running else None
        if seconds is None or seconds > SLOWEST_LAP:
            running.discard(name)
        yield Lap(name, size, seconds, count / len(laps))


def _lap(problem: Problem, method: str) -> float | None:
    general = method != "special"
    if general and memory_needed(method, problem.N, problem.dimension, soft=False) > MOST_MEMORY:
        return None
    with LONG_JOB:
        started = time.perf_counter()
        try:
            solve_problem(problem, method, Clock(LAP_LIMIT))
        except DualSvmError:
            return None
        return time.perf_counter() - started
