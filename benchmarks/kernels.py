"""Kernels on real data beside SVC(tol=1e-7): `python -m benchmarks.kernels [FOLDER]`.

It uses scikit-learn's bundled data, and any of the public files named in `FILES` that the folder
holds. Each task is solved under every kernel of the grid, with a C drawn from the grid. Times are
processor time on one thread, the best of a few runs, and dualsvm's is the whole call with its
certificate. SVC is stopped where it would take many seconds, and such problems are counted apart.
The run fails if dualsvm refuses a problem, or if SVC finds a higher value of the dual.
"""

import argparse
import os
import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.io import loadmat
from sklearn import datasets
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

import dualsvm
from benchmarks.peers import heading, ms, row, svc
from dualsvm.arithmetic import Array
from dualsvm.core.kernels import Kernel
from dualsvm.solvers.guess import compiled
from dualsvm.solvers.worker_process import ONE_THREAD

Data = tuple[Array, Array]
GAMMAS, DEGREES, CS = 10.0 ** np.arange(-2, 5), range(2, 6), 10.0 ** np.arange(-4, 4)
SWEEP = np.logspace(-3, 1.5, 10).tolist()
MOST_STEPS_BY_POINTS = 1e9  # SVC's iterations times N
LARGE = 1000  # points


def libsvm_file(path: Path) -> Data:
    X, classes = datasets.load_svmlight_file(path)
    return X.toarray(), classes


def columns(path: Path, label: int, delimiter: str | None = None) -> Data:
    table = np.loadtxt(path, dtype=str, delimiter=delimiter)
    classes = np.unique(table[:, label], return_inverse=True)[1]
    return np.delete(table, label, axis=1).astype(float), classes


def letters(path: Path) -> Data:
    X, classes = columns(path, 0, ",")
    return scale(X), classes


def matlab_file(path: Path) -> Data:
    arrays = loadmat(path)
    return arrays["X"], arrays["y"].ravel()


def standardised(load: Callable[..., Data]) -> Data:
    X, classes = load(return_X_y=True)
    return scale(X), classes


def diabetes() -> Data:
    X, progress = standardised(datasets.load_diabetes)
    return X, progress > np.median(progress)


# Each has its reader, its tasks (one class against another or the rest), and whether it was held
# out while the solver was tuned.
BUNDLED = {
    "breast cancer": (lambda: standardised(datasets.load_breast_cancer), [(1,)], False),
    "digits": (lambda: standardised(datasets.load_digits), [(8,), (3, 8)], False),
    "iris": (lambda: standardised(datasets.load_iris), [(1, 2)], False),
    "wine": (lambda: standardised(datasets.load_wine), [(1,)], True),
    "diabetes": (diabetes, [(1,)], True),
}
FILES = {
    "satimage.scale": (libsvm_file, [(1,), (4,)], False),
    "features.train": (lambda path: columns(path, 0), [(1, 5), (0,)], False),
    "heart_scale": (libsvm_file, [(1,)], False),
    "satimage.scale.t": (libsvm_file, [(2,), (5,)], True),
    "features.test": (lambda path: columns(path, 0), [(6,), (3, 7)], True),
    "ex6data2.mat": (matlab_file, [(1,)], True),
    "sonar.csv": (lambda path: columns(path, -1, ","), [(1,)], True),
    "letter-recognition.data": (letters, [(0, 1), (7, 10), (14, 16)], True),
    "hw1_15_train.dat": (lambda path: columns(path, -1), [(1,)], True),
}


class Task(NamedTuple):
    name: str
    X: Array
    y: Array
    is_held_out: bool


class Result(NamedTuple):
    task: Task
    model: str
    ours: float
    theirs: float
    svc_converged: bool


def tasks(folder: Path | None) -> Iterator[Task]:
    sources = [(name, read(), *rest) for name, (read, *rest) in BUNDLED.items()]
    for name, (read, *rest) in FILES.items():
        if folder and (folder / name).exists():
            sources.append((name, read(folder / name), *rest))
    for name, (X, classes), choices, is_held_out in sources:
        for chosen in choices:
            used = np.isin(classes, chosen) if len(chosen) == 2 else slice(None)
            y = np.where(classes[used] == chosen[0], 1.0, -1.0)
            task = f"{chosen[0]} vs {chosen[1] if len(chosen) == 2 else 'rest'}"
            yield Task(f"{name}, {task}" if len(choices) > 1 else name, X[used], y, is_held_out)


def kernels(d: int) -> list[Kernel]:
    found: list[Kernel] = [dualsvm.RBF(float(gamma)) for gamma in GAMMAS]
    return [*found, *map(dualsvm.Polynomial, DEGREES), dualsvm.Polynomial(3, 1 / d, 0)]


def best_of_a_few(call: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while not times or (len(times) < 3 and sum(times) < 0.6):
        started = time.process_time()
        result = call()
        times.append(time.process_time() - started)
    return min(times), result


def compare(task: Task, kernel: Kernel, C: float) -> Result:
    X, y, model = task.X, task.y, f"{kernel}, C = {C:g}"
    settings = vars(kernel) | {"kernel": "rbf" if isinstance(kernel, dualsvm.RBF) else "poly"}
    most = int(min(400_000, MOST_STEPS_BY_POINTS / len(y)))
    ours, solution = best_of_a_few(lambda: dualsvm.solve(X, y, kernel=kernel, C=C))
    theirs, peer = best_of_a_few(lambda: svc(X, y, C=C, tol=1e-7, max_iter=most, **settings))
    beta, support = peer.dual_coef_[0], peer.support_vectors_
    their_value = np.abs(beta).sum() - beta @ kernel.apply(support, support, beta) / 2
    if their_value > solution.dual_value * (1 + 1e-7):
        sys.exit(f"SVC finds a higher dual value on {task.name} under {model}.")
    return Result(task, model, ours, theirs, not peer.fit_status_)


def summary(name: str, results: list[Result]) -> None:
    ratios = [r.theirs / r.ours for r in results if r.svc_converged]
    if ratios:
        sizes = sorted({len(r.task.y) for r in results})
        points = f"{sizes[0]:,}" + f" to {sizes[-1]:,}" * (len(sizes) > 1)
        mean, stopped = statistics.geometric_mean(ratios), len(results) - len(ratios)
        row(name, points, len(ratios), f"{mean:.1f}", f"{min(ratios):.2f}", stopped)


def first_solve(task: Task, imports: str, call: str) -> tuple[float, float]:
    """Return the time of a call in a fresh process, without and with its imports."""
    script = f"""
import pickle, sys, time
X, y = pickle.load(sys.stdin.buffer)
{imports}
started = time.process_time()
{call}
print(time.process_time() - started, time.process_time())
"""
    data, one_thread = pickle.dumps((task.X, task.y)), os.environ | ONE_THREAD
    printed = subprocess.check_output([sys.executable, "-c", script], input=data, env=one_thread)
    alone, whole = map(float, printed.split())
    return alone, whole


def sweep_share(task: Task, kernel: Kernel) -> float:
    X, y = task.X, task.y
    warm, _ = best_of_a_few(lambda: dualsvm.sweep(X, y, kernel=kernel, C=SWEEP, progress=False))
    cold, _ = best_of_a_few(lambda: [dualsvm.solve(X, y, kernel=kernel, C=C) for C in SWEEP])
    return warm / cold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="where the public files are")
    parser.add_argument("--seed", type=int, default=4, help="chooses each problem's C")
    given = parser.parse_args()
    rng, every, results = np.random.default_rng(given.seed), list(tasks(given.folder)), []
    started = time.process_time()
    compiled.load()
    print(f"Loading the compiled loops, once, took {ms(time.process_time() - started)} ms.")

    titles = "Data", "Points", "Problems", "Geometric mean", "Worst", "SVC stopped"
    heading("Times faster than SVC", *titles)
    for task in every:
        found = [
            compare(task, kernel, float(rng.choice(CS))) for kernel in kernels(task.X.shape[1])
        ]
        summary(task.name + " (held out)" * task.is_held_out, found)
        results += found
    large = [r for r in results if len(r.task.y) >= LARGE]
    summary("**Tuned on**", [r for r in results if not r.task.is_held_out])
    summary("**Held out**", [r for r in results if r.task.is_held_out])
    summary("**Small**", [r for r in results if len(r.task.y) < LARGE])
    summary("**Large**", large)
    summary("**All**", results)

    heading("The worst large problems (ms)", "Data", "Model", "dualsvm", "SVC")
    for r in sorted(large, key=lambda r: r.theirs / r.ours)[:4]:
        row(r.task.name, r.model, ms(r.ours), "> " * (not r.svc_converged) + ms(r.theirs))

    heading(
        "A first solve, RBF with gamma = C = 1 (ms)",
        "Data",
        "dualsvm",
        "SVC",
        "With imports",
        "SVC",
    )
    for task in every:
        if len(task.y) >= LARGE:
            ours = first_solve(
                task, "from dualsvm import RBF, solve", "solve(X, y, kernel=RBF(1), C=1)"
            )
            theirs = first_solve(
                task, "from sklearn.svm import SVC", "SVC(gamma=1, tol=1e-7).fit(X, y)"
            )
            row(task.name, *map(ms, (ours[0], theirs[0], ours[1], theirs[1])))

    heading("Ten values of C, as a share of ten solves", "Data", "RBF, gamma 1/d", "Degree 3")
    for task in every:
        if len(task.y) >= LARGE:
            both = dualsvm.RBF(1 / task.X.shape[1]), dualsvm.Polynomial(3)
            row(task.name, *(f"{sweep_share(task, kernel):.2f}" for kernel in both))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
