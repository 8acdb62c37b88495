"""The learner's choice of transform or kernel, and of margin."""

from dataclasses import dataclass, replace
from fractions import Fraction

from dualsvm.caching import cached_property
from dualsvm.core.features import Features
from dualsvm.core.kernels import RBF, Kernel, Linear, Polynomial, Transform
from dualsvm.errors import InputError
from dualsvm.text.formulas import in_full
from dualsvm.text.messages import Message, listed, msg

# Every kernel that the app offers, in the order of its menu. Each class states its own facts.
KINDS: dict[str, type[Kernel]] = {
    each.kind: each for each in (Linear, Features, Transform, Polynomial, RBF)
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

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(
                msg(
                    "There is no kernel %(kind)s. Choose from %(kinds)s.",
                    kind=repr(self.kind),
                    kinds=listed(list(KINDS)),
                )
            )

    @cached_property
    def kernel(self) -> Kernel:
        return KINDS[self.kind].of(vars(self))

    @property
    def is_plain(self) -> bool:
        return self.kind == Linear.kind and self.C is None

    def with_soft_margin(self, is_soft: bool) -> "Model":
        C = self.C or self.idle_C
        return (
            replace(self, C=C, idle_C=Model.idle_C) if is_soft else replace(self, C=None, idle_C=C)
        )

    @property
    def description(self) -> Message:
        if self.C is None:
            return msg("%(transform)s, hard margin", transform=self.kernel.description)
        return msg(
            "%(transform)s, soft margin with $C = %(C)s$",
            transform=self.kernel.description,
            C=in_full(self.C),
        )

    def __str__(self) -> str:
        return str(self.description)
