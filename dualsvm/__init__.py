"""The support vector machine, in its primal and dual forms, with every answer proved."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dualsvm.api.display import Working
from dualsvm.api.solution import Solution
from dualsvm.api.solving import by_hand, check, solve
from dualsvm.api.verdict import Verdict
from dualsvm.core.bounds import LowerBound, lower_bound
from dualsvm.core.features import Features
from dualsvm.core.kernels import RBF, Polynomial, Transform
from dualsvm.core.points import Points
from dualsvm.errors import DualSvmError, InputError, NotSeparable, TimeLimitReached

if TYPE_CHECKING:
    from dualsvm.experiments.sweep import sweep
    from dualsvm.files.reading import read_points, read_train_test

__all__ = [
    "RBF",
    "DualSvmError",
    "Features",
    "InputError",
    "LowerBound",
    "NotSeparable",
    "Points",
    "Polynomial",
    "Solution",
    "TimeLimitReached",
    "Transform",
    "Verdict",
    "Working",
    "by_hand",
    "check",
    "lower_bound",
    "read_points",
    "read_train_test",
    "solve",
    "sweep",
]


def __getattr__(name: str) -> Any:
    """pandas and scikit-learn each take longer to import than all the rest, so they wait."""
    if name in ("read_points", "read_train_test"):
        return getattr(import_module("dualsvm.files.reading"), name)
    if name == "sweep":
        return import_module("dualsvm.experiments.sweep").sweep
    if name == "sklearn":
        return import_module("dualsvm.sklearn")
    raise AttributeError(f"module 'dualsvm' has no attribute {name!r}")
