"""What switching points off does to the band."""

import math
import time
from collections.abc import Collection

import numpy as np

from dualsvm.arithmetic import Number
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import TIE
from dualsvm.errors import DualSvmError
from dualsvm.session.analysis import TIME_LIMIT, Analysis
from dualsvm.solvers.solve import solve_problem
from dualsvm.text.numbers import decimal, show
from dualsvm.working.formulas import margin_equals

GAINS_TIME_LIMIT = 2  # seconds, for all that are listed together


def without(
    analysis: Analysis, off: Collection[int], limit: float = TIME_LIMIT
) -> Solution | DualSvmError:
    """Solve again with these points switched off."""
    kept = np.ones(len(analysis.points), dtype=bool)
    kept[list(off)] = False
    rest = analysis.floats.take(np.flatnonzero(kept))
    if abs(rest.y.sum()) == rest.N:
        return DualSvmError("Undefined: a class would have no point left.")
    try:
        with analysis.job(limit) as clock:
            return solve_problem(rest, clock=clock)
    except DualSvmError as error:
        return error.with_traceback(None)


def gains(analysis: Analysis, rows: list[int]) -> list[str]:
    """Say what removing each of these support vectors, alone, does to the margin."""
    before, deadline, found = analysis.require_solution(), time.monotonic() + GAINS_TIME_LIMIT, []
    for n in rows:
        after = without(analysis, [n], deadline - time.monotonic())
        if isinstance(after, DualSvmError):
            found.append(
                "too slow here: switch it off" if time.monotonic() > deadline else str(after)
            )
        elif _same(before.certificate.norm2, after.certificate.norm2, 0, before, after):
            found.append("0: others take over")
        else:
            gain = after.margin - before.margin
            size = f"{decimal(gain, 3)}, " if math.isfinite(gain) else ""
            found.append(f"{size}to a margin {margin_equals(after.certificate.norm2)}")
    return found


def compare(before: Solution, after: Solution) -> tuple[bool, str]:
    """Say whether the band stayed where it was, and what happened to it."""
    # Fewer points can only lower the optimum. If it is as high as before, the old w still wins.
    values = before.certificate.primal_value, after.certificate.primal_value
    if not _same(*values, 0, before, after):
        old, new = (margin_equals(each.certificate.norm2) for each in (before, after))
        return False, f"the optimum falls to {show(values[1])}. Old margin {old}; new margin {new}."
    if _same(before.plane.b, after.plane.b, 1, before, after):
        return True, "nothing changes."
    return False, (
        "w and the optimum do not change, and the old band is still optimal. But b is not unique: "
        "its interval has grown, and the band is drawn at the new middle."
    )


def _same(first: Number, second: Number, floor: int, *solutions: Solution) -> bool:
    if all(solution.certificate.exact for solution in solutions):
        return bool(first == second)
    return abs(float(first) - float(second)) <= TIE * max(floor, abs(float(first)))
