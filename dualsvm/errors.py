"""The exceptions that dualsvm raises."""

from dualsvm.arithmetic import Array


class DualSvmError(Exception):
    """The base of every error that dualsvm raises on purpose.

    Its one argument is a `Message`, which the app shows in the learner's language.
    """


class InputError(DualSvmError, ValueError):
    """The input is not a problem that can be solved. The message names the cause."""


class NotSeparable(DualSvmError):
    """No hyperplane separates the classes, and `witness` proves it.

    The witness is an α ≥ 0 of shape (N,) with Σ yₙαₙ = 0 and Σ αₙyₙzₙ = 0. Each class's α sums
    to 1, so it weighs out one point that lies in both convex hulls. `weights` is the same α,
    in fractions where it was found in exact arithmetic.
    """

    def __init__(self, weights: Array) -> None:
        super().__init__(weights)
        self.weights = weights
        self.witness = weights.astype(float)

    def __str__(self) -> str:
        return (
            "The classes are not separable: their convex hulls meet, as `witness` shows. "
            "A soft margin (C) or a kernel may help."
        )
