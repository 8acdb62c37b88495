"""Pieces of messages that stay short whatever a file holds."""

import math
from collections.abc import Sequence

from dualsvm.core.points import Points
from dualsvm.text.formulas import component
from dualsvm.text.messages import Message, listed, msg
from dualsvm.text.numbers import decimal

LONGEST_QUOTE = 40


def shortened(text: str, longest: int = LONGEST_QUOTE) -> str:
    return " ".join(text[:longest].split()) + "…" * (len(text) > longest)


def quoted(text: str) -> Message:
    return msg("“%(text)s”", text=shortened(text))


def names_listed(names: Sequence[str]) -> Message:
    return listed([quoted(name) for name in names])


def lines_listed(lines: Sequence[int]) -> Message:
    return listed([str(line) for line in lines])  # without commas, which separate the items


def scaling_of(points: Points, k: int, longest_name: int) -> Message:
    """Write how a standardised coordinate comes from its file's value."""
    (mean, deviation), names = points.scaling[k], points.feature_names
    digits = 4 + int(
        math.log10(max(1, min(abs(mean) / deviation / 10, 1e13)))
    )  # a far mean needs more
    divisor = str(decimal(deviation))
    return msg(
        "%(x)s ≈ (%(name)s %(shift)s) / %(deviation)s",
        x=component("x", k),
        name=shortened(names[k], longest_name) if names else msg("value"),
        shift=f"{'+' if mean < 0 else '−'} {decimal(abs(mean), digits)}",
        deviation=f"({divisor})" if "×" in divisor else divisor,
    )
