import pytest

from dualsvm.solvers.guess import special


@pytest.fixture(params=["numpy", "compiled"])
def either_guess(request, monkeypatch):
    """Try both of the guesses that a problem's size, and whether Numba is there, choose between."""
    monkeypatch.setattr(special, "MANY_POINTS", 0)
    monkeypatch.setattr(special.compiled, "IS_AVAILABLE", request.param == "compiled")


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(special, "MANY_POINTS", 0)
