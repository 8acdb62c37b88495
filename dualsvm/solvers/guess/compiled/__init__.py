"""Inner loops, compiled by Numba. Importing one is slow, so that waits until it is needed."""

from importlib.util import find_spec

IS_AVAILABLE = find_spec("numba") is not None  # it has no wheel for Intel Macs


def load() -> None:
    """Load them now, so that no solve has to."""
    if IS_AVAILABLE:
        from dualsvm.solvers.guess.compiled import active_set, smo  # noqa: F401
