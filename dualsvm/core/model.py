"""The learner's choice of transform or kernel, and of margin."""

from dataclasses import dataclass
from fractions import Fraction

from dualsvm.core.kernels import RBF, Kernel, Linear, Polynomial, Transform
from dualsvm.text.numbers import coordinate

KINDS = {
    "linear": "Linear",
    "transform": "Polynomial transform Φ",
    "polynomial": "Polynomial kernel",
    "rbf": "RBF kernel",
}
HIGHEST_DEGREE = 10


@dataclass(frozen=True)
class Model:
    """Every parameter is kept, used or not, so that switching kinds loses none."""

    kind: str = "linear"
    degree: int = 2
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(1)
    C: Fraction | None = None  # None for the hard margin

    @property
    def kernel(self) -> Kernel:
        match self.kind:
            case "transform":
                return Transform(self.degree)
            case "polynomial":
                return Polynomial(self.degree, self.gamma, self.coef0)
            case "rbf":
                return RBF(self.gamma)
        return Linear()

    @property
    def is_plain(self) -> bool:
        return self.kind == "linear" and self.C is None

    def __str__(self) -> str:
        degree, gamma = f"Q = {self.degree}", f"gamma = {coordinate(self.gamma)}"
        parameters = {
            "transform": [degree],
            "polynomial": [degree, gamma, f"coef0 = {coordinate(self.coef0)}"],
            "rbf": [gamma],
        }
        margin = f"soft margin, C = {coordinate(self.C)}" if self.C else "hard margin"
        return ", ".join([KINDS[self.kind], *parameters.get(self.kind, []), margin])
