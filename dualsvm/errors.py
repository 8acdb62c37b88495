"""The exceptions that dualsvm raises."""

from collections.abc import Callable
from typing import Any

from dualsvm.arithmetic import Array


class DualSvmError(Exception):
    """The base of every error that dualsvm raises on purpose.

    It is raised itself where no answer could be proved, or a limit on memory was reached.

    Attributes
    ----------
    message : Message
        Its one argument, which the app shows in the learner's language. `str` gives English.
    """

    @property
    def message(self) -> Any:
        return self.args[0]


class InputError(DualSvmError, ValueError):
    """The input is not a problem that can be solved. The message names the cause."""


class TimeLimitReached(DualSvmError):
    """The work was stopped at its time limit."""


class Busy(TimeLimitReached):
    """The time went on waiting for other work, so another try may succeed."""


class NotSeparable(DualSvmError):
    """No hyperplane separates the classes, and `witness` proves it.

    Attributes
    ----------
    witness : ndarray of shape (N,)
        An α ≥ 0 with Σ yₙαₙ = 0 and Σ αₙyₙzₙ = 0. Each class's α sums to 1, so Σ αₙzₙ over
        either class is one point that lies in both convex hulls.
    weights : ndarray of shape (N,)
        The same α, in fractions where it was found in exact arithmetic.
    plot : callable
        Returns a Plotly figure of the points with α > 0 and, in a plane, the two hulls.
    """

    plot: Callable[[], Any]  # `dualsvm.solve` sets it

    def __init__(self, message: object, weights: Array) -> None:
        super().__init__(message)
        self.weights = weights
        self.witness = weights.astype(float)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self.args, self.weights), vars(self)
