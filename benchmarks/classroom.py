"""A class places and drags points on one server, while one more learner runs a heavy job.

python -m benchmarks.classroom [LEARNERS]
"""

import io
import sys
import threading
import time
from contextlib import suppress
from fractions import Fraction

import numpy as np
import psutil
from sklearn.datasets import load_iris
from sklearn.preprocessing import scale

from benchmarks.peers import row
from dualsvm.core.model import KINDS, Model
from dualsvm.core.points import MOST_CELLS, MOST_ROWS, Points
from dualsvm.session.document import Document
from dualsvm.session.saving import write_document
from tests.browser.classroom import run_class, seat
from tests.browser.harness import Server

TURNS, PAUSE = 18, 1.0  # each learner acts about once a second


def csv(X, y, digits):
    text = io.BytesIO()
    np.savetxt(text, np.column_stack([X, y]), fmt=f"%.{digits}g", delimiter=",")
    return text.getvalue()


def cloud(d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(MOST_ROWS, d))
    return csv(X, np.where(X[:, 0] + rng.normal(size=len(X)) > 0, 1, -1), 5)


def iris_work():
    """Two overlapping species under a kernel that makes very long fractions."""
    X, y = load_iris(return_X_y=True)
    points = Points(scale(X[y > 0]), 2 * y[y > 0] - 3)
    document = Document()
    document.board.load(points, Model("polynomial", 10, Fraction(1, 4), 0, Fraction(10**8)))
    return write_document(document)


def accepted(reply):
    assert "refused" not in reply, reply["toast"]


def import_file(send, content):
    accepted(send("upload", value="points.csv", content=content))
    accepted(send("use"))


def jobs(url):
    """Yield each job's name and the action that does it."""
    yield "nothing", lambda: None
    with seat(url) as send:
        yield "iris under a degree-10 kernel", lambda: send("open-work", content=iris_work())
    with seat(url, page="your_data") as send:
        content = cloud(MOST_CELLS // MOST_ROWS)
        yield "importing 200,000 × 25", lambda: import_file(send, content)
        send("page", name="playground")
        rbf = str(list(KINDS).index("rbf"))
        yield "an RBF solve of them, to its time limit", lambda: accepted(send("kind", value=rbf))


def megabytes(server):
    """Return the memory of the server, and of all its workers."""
    workers = 0
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            workers += child.memory_info().rss
    return server.memory_info().rss / 1e6, workers / 1e6


def watch(server, sizes, stop):
    while not stop.wait(0.1):
        sizes.append(sum(megabytes(server)))


def clicks(learners):
    print("| Meanwhile | Clicks | Median (ms) | 95% (ms) | Slowest (ms) | Edits lost | Peak MB |")
    print("|---|---|---|---|---|---|---|")
    with Server() as server:
        process = psutil.Process(server.process.pid)
        for name, job in jobs(server.url):
            sizes, stop = [], threading.Event()
            threading.Thread(target=watch, args=(process, sizes, stop), daemon=True).start()
            results = run_class(server.url, job, learners, TURNS, PAUSE)
            stop.set()
            times = 1000 * np.concatenate([seconds for seconds, _, _ in results])
            lost = sum(meant != held for _, meant, held in results)
            spread = (f"{value:.0f}" for value in np.percentile(times, [50, 95, 100]))
            row(name, len(times), *spread, lost, f"{max(sizes):,.0f}")


def memory():
    print("\n| Memory | Server (MB) | Workers (MB) |\n|---|---|---|")
    content = cloud(10)
    with Server() as server:
        for name, imports in (("at the start", 0), ("after three imports of 200,000 × 10", 3)):
            for _ in range(imports):
                with seat(server.url, page="your_data") as send:
                    import_file(send, content)
            time.sleep(5)
            row(name, *(f"{size:.0f}" for size in megabytes(psutil.Process(server.process.pid))))


if __name__ == "__main__":
    clicks(int(sys.argv[1]) if sys.argv[1:] else 30)
    memory()
