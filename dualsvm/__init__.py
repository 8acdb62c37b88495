"""The support vector machine, in its primal and dual forms, with every answer proved."""

from typing import TYPE_CHECKING, Any

from dualsvm.api.solution import Solution
from dualsvm.api.solving import solve
from dualsvm.core.bounds import LowerBound, lower_bound
from dualsvm.core.kernels import RBF, Polynomial, Transform
from dualsvm.core.points import Points
from dualsvm.errors import DualSvmError, InputError, NotSeparable, TimeLimitReached

if TYPE_CHECKING:
    from dualsvm.files.reading import read_points, read_train_test

__all__ = [
    "RBF",
    "DualSvmError",
    "InputError",
    "LowerBound",
    "NotSeparable",
    "Points",
    "Polynomial",
    "Solution",
    "TimeLimitReached",
    "Transform",
    "lower_bound",
    "read_points",
    "read_train_test",
    "solve",
]


def __getattr__(name: str) -> Any:
    if name in ("read_points", "read_train_test"):  # pandas takes longer to import than all the rest
        from dualsvm.files import reading

        return getattr(reading, name)
    raise AttributeError(f"module 'dualsvm' has no attribute {name!r}")
