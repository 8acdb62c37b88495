"""Jobs in worker processes. A job that should be stopped would otherwise never end."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np
import psutil
import pytest
from sklearn.datasets import load_iris
from sklearn.preprocessing import scale

import dualsvm
from dualsvm.core.inputs import make_problem
from dualsvm.core.model import Model
from dualsvm.lessons import analysis
from dualsvm.solvers import limited, worker_process, workers
from dualsvm.solvers.clock import Clock
from tests.truth import LECTURE, planted

ROOT = Path(dualsvm.__file__).parents[1]
FOR_EVER = (sum, range(10**18))  # one call in C, which never lets another thread run


def test_a_worker_returns_results_and_errors_and_is_used_again():
    worker = workers.run(os.getpid, clock=Clock())
    with pytest.raises(dualsvm.NotSeparable) as raised:
        workers.run(dualsvm.solve, [0, 1, 2], [1, -1, 1], clock=Clock())
    assert raised.value.witness.tolist() == [0.5, 1, 0.5]
    with pytest.raises(ZeroDivisionError):
        workers.run(lambda: 1 / 0, clock=Clock())
    assert workers.run(os.getpid, clock=Clock()) == worker != os.getpid()


def test_a_job_that_holds_the_interpreter_is_killed_at_its_limit():
    worker, heard = workers.run(os.getpid, clock=Clock()), []
    with pytest.raises(dualsvm.TimeLimitReached):
        workers.run(*FOR_EVER, clock=Clock(0.3, heard.append))
    assert heard and not psutil.pid_exists(worker)


def test_closing_a_stream_stops_its_job():
    items = workers.stream(lambda: ((os.getpid(), n) for n in count()), clock=Clock())
    (worker, first), (_, second) = next(items), next(items)
    items.close()
    assert (first, second) == (0, 1) and not psutil.pid_exists(worker)


def test_a_worker_that_has_grown_ends():
    def leak():
        sys.kept = np.ones(int(worker_process.MOST_GROWTH / 6))
        return os.getpid()

    assert not psutil.pid_exists(workers.run(leak, clock=Clock()))


def test_a_crash_is_reported():
    with pytest.raises(dualsvm.DualSvmError, match="stopped before it was done"):
        workers.run(os._exit, 1, clock=Clock())


def test_waiting_for_a_turn_counts_against_the_limit(monkeypatch):
    monkeypatch.setattr(workers._pool(os.getpid()), "stream_turns", threading.Semaphore(1))
    busy = workers.stream(count, clock=Clock())
    next(busy)
    with pytest.raises(dualsvm.TimeLimitReached):
        next(workers.stream(count, clock=Clock(0.2)))
    assert workers.run(int, "7", clock=Clock()) == 7  # a single job has other turns
    busy.close()
    assert list(workers.stream(range, 2, clock=Clock())) == [0, 1]


def test_on_a_server_a_long_job_gives_way_and_its_worker_is_not_used_again(monkeypatch):
    usual = int(psutil.Process().nice())

    def wait_to_give_way():
        while psutil.Process().nice() == usual:
            time.sleep(0.01)
        return os.getpid(), os.environ["OPENBLAS_NUM_THREADS"]

    pool = workers._Pool()
    monkeypatch.setattr(workers, "_pool", lambda _: pool)
    monkeypatch.setattr(worker_process, "LONG", 0)
    workers.serve_many()
    worker, threads = workers.run(wait_to_give_way, clock=Clock(60))
    assert threads == "1" and not psutil.pid_exists(worker)
    [spare] = pool._idle
    spare.kill()


def test_background_steps_run_one_at_a_time(tmp_path):
    def step():
        (tmp_path / "busy").touch(exist_ok=False)
        time.sleep(0.05)
        (tmp_path / "busy").unlink()
        return os.getpid()

    with ThreadPoolExecutor(3) as learners:
        assert len(set(learners.map(lambda _: workers.run_in_turn(step, limit=60), range(3)))) == 1


def started(folder, *lines, **variables):
    """Start a script that has no `if __name__` guard, where `run(job)` uses a worker."""
    opening = [
        "import os, sys",
        "from dualsvm.solvers import clock, workers",
        "run = lambda job: workers.run(job, clock=clock.Clock())",
    ]
    (folder / "script.py").write_text("\n".join([*opening, *lines]))
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"} | variables
    command = [sys.executable, folder / "script.py"]
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def test_a_script_needs_no_guard_and_its_worker_dies_with_it(tmp_path):
    with started(tmp_path, "print('started')", "print(run(os.getpid))", "input()") as parent:
        assert parent.stdout.readline() == "started\n"
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        assert parent.communicate(timeout=60) == ("", "")  # the worker holds stderr until it ends


def test_a_script_that_ends_stops_a_job_that_holds_the_interpreter(tmp_path):
    job = "def job():\n    yield os.getpid()\n    sum(range(10**18))"
    lines = [job, "items = workers.stream(job, clock=clock.Clock())", "print(next(items))"]
    lines += [
        "import threading",
        "threading.Thread(target=list, args=[items], daemon=True).start()",
    ]
    with started(tmp_path, *lines) as parent:
        worker = int(parent.stdout.readline())
        assert parent.wait() == 0 and not psutil.pid_exists(worker)


def test_printing_and_reading_do_not_disturb_a_worker(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', end='')")
    line = "print(run(lambda: print('working') or sys.stdin.read() + '!'))"
    with started(tmp_path, line, PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}") as parent:
        assert parent.communicate(timeout=60) == ("Welcome!\n", "working\n")


def test_a_worker_imports_as_its_script_does_from_any_folder(tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "numpy.py").write_text("raise ImportError")
    (tmp_path / "mine.py").write_text("def seven(): return 7")
    lines = ["import mine", f"os.chdir({str(elsewhere)!r})", "print(run(mine.seven))"]
    with started(tmp_path, *lines) as parent:
        assert parent.communicate(timeout=60) == ("7\n", "")


@pytest.mark.parametrize(
    "line",
    [
        "print(*multiprocessing.Pool(1).map(limited, [0.3]))",
        "print(*joblib.Parallel(2)([joblib.delayed(limited)(0.3)]))",
    ],
    ids=["multiprocessing", "joblib"],
)
def test_a_limit_is_kept_inside_another_librarys_worker(tmp_path, line):
    job = """def limited(seconds):
    try:
        workers.run(sum, range(10**18), clock=clock.Clock(seconds))
    except Exception as error:
        return type(error).__name__"""
    lines = ["import joblib, multiprocessing", job, f"if __name__ == '__main__': {line}"]
    with started(tmp_path, *lines) as parent:
        assert parent.communicate(timeout=60)[0] == "TimeLimitReached\n"


def test_a_quick_solve_needs_no_worker(monkeypatch):
    monkeypatch.delattr(workers, "run")
    monkeypatch.setattr(limited, "BRIEF", 60)
    assert dualsvm.solve(*LECTURE, "dual", time_limit=60).b == -1


def test_a_solve_that_is_not_brief_is_handed_over(monkeypatch):
    jobs, run = [], workers.run
    monkeypatch.setattr(
        workers, "run", lambda *job, clock: jobs.append(1) or run(*job, clock=clock)
    )
    monkeypatch.setattr(limited, "BRIEF", -1)
    X, y, alpha, _ = planted(np.random.default_rng(0), 200, 5, 4)
    s = dualsvm.solve(X, y, time_limit=600)
    assert jobs and s.alpha == pytest.approx(alpha) and np.array_equal(s.problem.X, X)


def test_a_worker_keeps_the_limit_by_itself():
    X, y, *_ = planted(np.random.default_rng(0), 300, 2, 3)
    with pytest.raises(dualsvm.TimeLimitReached):
        workers.run(lambda: dualsvm.solve(X, y, "dual", time_limit=1e-9), clock=Clock())
    pids = workers.run(lambda: {os.getpid(), workers.run(os.getpid, clock=Clock())}, clock=Clock())
    assert len(pids) == 1


def test_long_fractions_are_never_tried_in_this_process():
    X, y = load_iris(return_X_y=True)
    problem = make_problem(scale(X)[y > 0], y[y > 0], dualsvm.Polynomial(10, 1 / 4, 0), 1e8)
    assert not limited.has_short_steps(problem, "auto")


def test_the_two_boards_share_one_time_limit(monkeypatch):
    board = analysis.Analysis(dualsvm.Points(*map(np.array, LECTURE)), Model())
    with monkeypatch.context() as patch:
        patch.setattr(analysis, "TIME_LIMIT", -1)
        assert isinstance(board.outcome("dual"), dualsvm.TimeLimitReached)
    assert board.outcome("primal") is board.outcome("dual")
