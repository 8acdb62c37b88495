"""Numbers as a student gave them: a decimal stands for every value that rounds to it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from dualsvm.arithmetic import Array, Number, Numbers, rational, rationals
from dualsvm.core.tolerances import SLIP_ROOM, SOLVER_ERROR, TIE_BREAK
from dualsvm.text.formulas import Formula, equals
from dualsvm.text.numbers import digits_apart, is_exact_as_decimal

HAND_DIGITS = 3  # a decimal with more significant digits may be a solver's


class Match(Enum):
    EXACT = auto()
    ROUNDED = auto()
    AS_A_SOLVER = auto()
    TOO_FEW_DIGITS = auto()
    WRONG = auto()


@dataclass(frozen=True, eq=False)
class Typed:
    values: Array  # rationals
    radii: Array  # half a unit in a decimal's last place; 0 for an integer or a fraction

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, entries: slice | Array) -> "Typed":
        return Typed(self.values[entries], self.radii[entries])

    @property
    def low(self) -> Array:
        return self.values - self.radii

    @property
    def high(self) -> Array:
        return self.values + self.radii

    @property
    def has_decimals(self) -> bool:
        return bool(self.radii.any())

    @property
    def may_be_a_solvers(self) -> bool:
        """Whether some decimal is long. Zeros at its end do not count, since an array has none."""
        decimals = self.values[self.radii > 0]
        return not all(is_exact_as_decimal(each, HAND_DIGITS) for each in decimals)

    def match(self, fits: Callable[["Typed"], bool], solver_errors: Array | None = None) -> Match:
        """Say how well these numbers give a right answer.

        `fits` says whether some right answer lies within the radii that it is handed, and
        `solver_errors` how far a numerical solver may miss each entry.
        """
        nothing = self.radii * 0
        errors = nothing if solver_errors is None else rationals(solver_errors)
        if fits(replace(self, radii=nothing)):
            return Match.EXACT
        if not fits(self.loosened(errors)):
            return Match.WRONG
        for found, allowed in ((Match.ROUNDED, nothing), (Match.AS_A_SOLVER, errors)):
            if any(map(fits, self.trusted(allowed)._with_each_tie_rule())):
                return found
        return Match.TOO_FEW_DIGITS

    def trusted(self, errors: Array) -> "Typed":
        """Loosen each decimal, but allow no rounding to under two significant digits.

        Python drops the zeros at a decimal's end, so 0.2 may stand for 0.20 beside 0.25.
        """
        sizes, finest = abs(self.values), min(self.radii[self.radii > 0], default=0)
        radii = np.where(sizes < 20 * self.radii, finest, self.radii)
        radii = np.maximum(np.where(sizes < 20 * radii, 0, radii), rationals(errors))
        return replace(self, radii=np.where(self.radii > 0, radii, self.radii))

    def _with_each_tie_rule(self) -> Iterator["Typed"]:
        """Round every tie away from 0, then towards 0, then to an even digit."""
        step = self.radii * rational(TIE_BREAK)
        outwards = np.where(self.values < 0, -step, step)
        yield Typed(self.values - outwards, self.radii - step)
        yield Typed(self.values + outwards, self.radii - step)
        is_odd = self.values / np.where(self.radii > 0, 2 * self.radii, 1) % 2 == 1
        yield replace(self, radii=np.where(is_odd, self.radii - step, self.radii))

    def joined(self, other: "Typed") -> "Typed":
        return Typed(np.append(self.values, other.values), np.append(self.radii, other.radii))

    def times(self, factors: Numbers) -> "Typed":
        return Typed(self.values * factors, self.radii * abs(factors))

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
        inside = self.radii * rational(1 - TIE_BREAK)  # or 0.61 and 0.62 would meet at 0.615
        return replace(self, radii=np.minimum(inside, most))

    def misses(self, least: Array, greatest: Array) -> Array:
        """Flag each entry that no value from `least` to `greatest` rounds to."""
        return (self.high < least) | (self.low > greatest)

    def covers(self, truth: Array) -> bool:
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

    def equals(self, value: Number, unlike: Number = math.inf) -> Formula:
        """Return “= 1/2” or “≈ 0.99998”, with enough digits to differ from `unlike`."""
        return equals(self.in_kind(value), digits_apart(value, unlike))
