"""Hold BLAS to one thread during a solve.

NumPy and SciPy each ship a thread pool whose idle threads spin. A solver that alternates between
them on small matrices runs many times slower than it does on one thread.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import scipy.linalg  # noqa: F401  (loads SciPy's BLAS, so that the controller finds it)
from threadpoolctl import OpenBLASController, ThreadpoolController

LARGE = 1_500_000  # entries


class _Blas:
    """The thread count belongs to the process, so solves that overlap must share one record."""

    def __init__(self) -> None:
        self._libraries = ThreadpoolController().select(user_api="blas").lib_controllers
        self._lock = threading.Lock()
        self._holders = 0
        self._counts: list[int] = []

    def one_thread(self) -> AbstractContextManager[None]:
        return self._changed(1)

    def all_threads_for(self, entries: int) -> AbstractContextManager[None]:
        """Lift this solve's hold for work on a matrix with so many entries, if they are enough."""
        return self._changed(-1) if entries > LARGE else nullcontext()

    @contextmanager
    def _changed(self, change: int) -> Iterator[None]:
        self._hold(change)
        try:
            yield
        finally:
            self._hold(-change)

    def _hold(self, change: int) -> None:
        with self._lock:
            was_held, self._holders = self._holders > 0, self._holders + change
            if not was_held:
                self._counts = [library.num_threads for library in self._libraries]
            for library, count in zip(self._libraries, self._counts, strict=True):
                if count > 1 and was_held != (self._holders > 0):
                    library.set_num_threads(count if was_held else 1)
            # Recent threadpoolctl ignores every thread but the first to set a count, until that one
            # lets go. The solve that restores the count may not be the one that lowered it.
            if hasattr(OpenBLASController, "clear_controlling_thread"):
                OpenBLASController.clear_controlling_thread()


blas = _Blas()
