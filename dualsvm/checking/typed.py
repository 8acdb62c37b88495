"""Numbers as a student typed them: each stands for every value that rounds to it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from dualsvm.arithmetic import Array, Number, rational, rationals
from dualsvm.text.numbers import equals, show

# Shares of an entry's size. Solvers print more digits than they get right, and published
# answers copy them, so a decimal may miss by the first. Within the second it is wrong but close.
SOLVER_ERROR = 5e-4
CLOSE = 2e-2
# Rounding may hide this share of an entry in a slip. With much more, 0.1 : 0.2 passes as 1 : 1.
SLIP_ROOM = 1e-2


@dataclass(frozen=True, eq=False)
class Typed:
    values: Array  # rationals
    radii: Array  # half a unit in a decimal's last place; 0 for an integer or a fraction

    def __len__(self) -> int:
        return len(self.values)

    @property
    def low(self) -> Array:
        return self.values - self.radii

    @property
    def high(self) -> Array:
        return self.values + self.radii

    @property
    def has_decimals(self) -> bool:
        return bool(self.radii.any())

    def joined(self, other: "Typed") -> "Typed":
        return Typed(np.append(self.values, other.values), np.append(self.radii, other.radii))

    def times(self, factors: Number) -> "Typed":
        return Typed(self.values * factors, self.radii * abs(factors))

    def literal(self) -> "Typed":
        return replace(self, radii=self.radii * 0)

    def widened(self, errors: Array) -> "Typed":
        """Allow for errors in whatever these numbers will be compared with."""
        return replace(self, radii=self.radii + rationals(errors))

    def loosened(self, errors: Array) -> "Typed":
        """Let each decimal miss by this much. Integers and fractions stay exact."""
        loose = np.maximum(self.radii, rationals(errors))
        return replace(self, radii=np.where(self.radii > 0, loose, self.radii))

    def firm(self, largest: Number) -> "Typed":
        """Leave so little room that a pattern which still fits is really in these numbers.

        An entry near 0 keeps room for a solver's residue beside the `largest` of its kind.
        """
        most = np.maximum(abs(self.values) * rational(SLIP_ROOM), largest * rational(SOLVER_ERROR))
        inside = self.radii * rational(1 - 1e-9)  # or 0.61 and 0.62 would meet at 0.615
        return replace(self, radii=np.minimum(inside, most))

    def misses(self, least: Array, greatest: Array) -> Array:
        """Flag each entry that no value from `least` to `greatest` rounds to."""
        return (self.high < least) | (self.low > greatest)

    def matches(self, truth: Array) -> bool:
        return not self.misses(truth, truth).any()

    def is_multiple(self, least: Array, greatest: Array) -> bool:
        """Say whether some k > 0 times values from `least` to `greatest` rounds to these."""
        slopes, limits = np.append(least, -greatest), np.append(self.high, -self.low)
        if (limits[slopes == 0] < 0).any():  # each constraint is slope × k ≤ limit
            return False
        smallest = max(limits[slopes < 0] / slopes[slopes < 0], default=0)
        largest = min(limits[slopes > 0] / slopes[slopes > 0], default=math.inf)
        return bool(self.values.any() and smallest <= largest and largest > 0)

    def in_kind(self, value: Number) -> Number:
        """Return a result as a float if the student works in decimals."""
        return float(value) if self.has_decimals else value

    def state(self, value: Number, unlike: Number = math.inf) -> str:
        """Return “= 1/2” or “≈ 0.99998”, with enough digits to differ from `unlike`."""
        value = self.in_kind(value)
        enough = (n for n in range(4, 17) if show(value, n) != show(float(unlike), n))
        return equals(value, next(enough, 17))
