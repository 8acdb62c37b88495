"""A transform Φ whose features are typed as formulas."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from dualsvm.arithmetic import Array, is_exact
from dualsvm.caching import cached_property
from dualsvm.core.expressions import HIGHEST_POWER, Expression, parse
from dualsvm.core.kernels import LINEAR_SVC, Code, Explicit
from dualsvm.errors import InputError
from dualsvm.text.formulas import component, in_full, vector
from dualsvm.text.messages import msg, plural

MOST_FEATURES = 30
LARGEST_FEATURE = 1e50


@dataclass(frozen=True, init=False)
class Features(Explicit):
    """z = Φ(x), given one formula for each feature: `Features("x2^2 - 2*x1 + 3", "x1*x2")`.

    Parameters
    ----------
    *formulas : str
        Up to 30. A formula has x1, x2, …, numbers, pi, e, + - * / ^, and sqrt, abs, exp, log, sin
        and cos. With only + - * /, whole powers and abs, the arithmetic is exact.

    Raises
    ------
    InputError
        If a formula cannot be read, or there are none or too many.
    """

    formulas: tuple[str, ...]

    kind, title = "features", msg("Your own transform")
    parameters = ("features",)

    def __init__(self, *formulas: str) -> None:
        if not formulas or not all(isinstance(text, str) and text.strip() for text in formulas):
            raise InputError(msg("Give each feature as a formula of its own, such as x1^2."))
        if len(formulas) > MOST_FEATURES:
            raise InputError(
                msg("A transform may have up to %(most)s features.", most=MOST_FEATURES)
            )
        for text in formulas:
            parse(text)
        object.__setattr__(self, "formulas", formulas)

    def __repr__(self) -> str:
        return f"Features({', '.join(map(repr, self.formulas))})"

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> Self:
        return cls(*settings["features"])

    @property
    def settings(self) -> dict[str, Any]:
        return {"features": self.formulas}

    @cached_property
    def expressions(self) -> tuple[Expression, ...]:
        return tuple(map(parse, self.formulas))

    @cached_property
    def rational(self) -> bool:
        return all(expression.is_rational for expression in self.expressions)

    @property
    def code(self) -> Code:
        return Code("Z @ Z.T", LINEAR_SVC, tuple(each.python for each in self.expressions))

    @property
    def power(self) -> int:
        has_fractions = any(each.divides for each in self.expressions)  # each adds a denominator
        return HIGHEST_POWER if has_fractions else max(e.highest_power for e in self.expressions)

    def dimension(self, d: int) -> float:
        return len(self.formulas)

    def features(self, X: Array) -> Array:
        """Return the rows zₙ. In floats an undefined feature is NaN, so a board can leave a gap."""
        X = X if is_exact(X) else X.astype(float, copy=False)
        try:
            with np.errstate(all="ignore"):
                return np.column_stack([expression.at(X) for expression in self.expressions])
        except ZeroDivisionError:  # rounding hid this zero from `require_defined`
            for row in X[:, None] if len(X) > 1 else ():
                self.features(row)
            where = vector(map(in_full, X[0]))
            raise InputError(msg("A feature divides by zero at %(x)s.", x=where)) from None

    def require_defined(self, X: Array) -> None:
        """Name the first of these points, in floats, at which a feature has no usable value."""
        needed, d = max(each.coordinates_needed for each in self.expressions), X.shape[1]
        if needed > d:
            raise InputError(
                plural(
                    "The features use %(name)s, but each point has only %(count)s coordinate.",
                    "The features use %(name)s, but each point has only %(count)s coordinates.",
                    d,
                    name=component("x", needed - 1),
                )
            )
        for n, k in np.argwhere(~(np.abs(self.features(X)) <= LARGEST_FEATURE))[:1].tolist():
            fields = {"feature": self.expressions[k].formula, "x": vector(map(in_full, X[n]))}
            raise InputError(
                msg("The feature %(feature)s is undefined or too large at %(x)s.", **fields)
                if len(X) == 1
                else msg(
                    "The feature %(feature)s is undefined or too large at point %(n)s, %(x)s.",
                    n=n + 1,
                    **fields,
                )
            )
