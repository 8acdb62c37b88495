"""The learner's choice of transform or kernel, and of margin."""

from dataclasses import dataclass, replace
from fractions import Fraction

from dualsvm.caching import cached_property
from dualsvm.core.features import Features
from dualsvm.core.kernels import RBF, Kernel, Linear, Polynomial, Transform
from dualsvm.text.formulas import in_full, linear_sum, tex
from dualsvm.text.messages import Message, msg

KINDS = {
    "linear": msg("Linear"),
    "features": msg("Your own transform"),
    "transform": msg("Polynomial transform"),
    "polynomial": msg("Polynomial kernel"),
    "rbf": msg("RBF kernel"),
}
HIGHEST_DEGREE = 10


@dataclass(frozen=True)
class Model:
    """Every parameter is kept, used or not, so that switching kinds or margins loses none."""

    kind: str = "linear"
    degree: int = 2
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(1)
    C: Fraction | None = None  # None for the hard margin
    features: tuple[str, ...] = ("x1^2", "x2^2")
    idle_C: Fraction = Fraction(1)  # the C that switching the soft margin on brings back

    @cached_property
    def kernel(self) -> Kernel:
        match self.kind:
            case "features":
                return Features(*self.features)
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

    def with_soft_margin(self, is_soft: bool) -> "Model":
        C = self.C or self.idle_C
        return (
            replace(self, C=C, idle_C=Model.idle_C) if is_soft else replace(self, C=None, idle_C=C)
        )

    @property
    def description(self) -> Message:
        if self.C is None:
            return msg("%(transform)s, hard margin", transform=self._transform)
        return msg(
            "%(transform)s, soft margin with $C = %(C)s$",
            transform=self._transform,
            C=in_full(self.C),
        )

    @property
    def _transform(self) -> Message:
        match self.kind:
            case "transform":
                return msg("Polynomial transform of degree %(Q)s", Q=self.degree)
            case "polynomial":
                inner = linear_sum([self.coef0, self.gamma], [None, tex(r"\x\T\x'")], write=in_full)
                return msg("Polynomial kernel $(%(inner)s)^{%(Q)s}$", inner=inner, Q=self.degree)
            case "rbf":
                return msg(r"RBF kernel with $\gamma = %(gamma)s$", gamma=in_full(self.gamma))
        return KINDS[self.kind]

    def __str__(self) -> str:
        return str(self.description)
