"""A variant's boundary or ball as a `Hyperplane`, which is what a board can draw."""

from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Number
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernels import Explicit, Kernel, Linear


def plane_of(kernel: Kernel, w: Array, b: Number) -> Hyperplane:
    return Hyperplane(kernel, np.zeros(0), np.zeros(0), w.astype(float), float(b))


def sphere_of(kernel: Kernel, centre: Array, radius2: Number) -> Hyperplane:
    return plane_of(_Distance(kernel, centre.astype(float)), np.array([-1]), radius2)


@dataclass(frozen=True)
class _Distance(Explicit):
    """The one feature ‖z − c‖²."""

    kernel: Kernel
    centre: Array
    code = Linear.code

    def dimension(self, d: int) -> float:
        return 1

    def features(self, X: Array) -> Array:
        return ((self.kernel.features(X) - self.centre) ** 2).sum(axis=1, keepdims=True)
