import pytest

from dualsvm.solvers.working_set import fast_rounds


@pytest.fixture(params=["numpy", "compiled"])
def either_guess(request, monkeypatch):
    """Which guess runs depends on what the process has solved before, so a test must choose."""
    monkeypatch.setattr(fast_rounds, "are_available", lambda problem: request.param == "compiled")


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(fast_rounds, "are_available", lambda problem: True)
