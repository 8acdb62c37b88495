"""Say why no answer could be proved, and what would help with these very points."""

import numpy as np

from dualsvm.core.kernels import RBF, Polynomial
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.solvers.finish.finding import remoteness
from dualsvm.text.messages import Message, msg, paragraph

FAR_OFF = 100  # a ratio to the usual C beyond which C is to blame
EXTREME = 1e4  # a ratio of sizes beyond which rescaling would win back digits that matter


def refusal(problem: Problem) -> DualSvmError:
    cause = msg("No answer could be proved, because rounding errors are too large.")
    return DualSvmError(paragraph(cause, _about_scale(problem) or _about_C(problem)))


def _about_scale(problem: Problem) -> Message | None:
    kernel, spread = problem.kernel, problem.box[1] - problem.box[0]
    width2 = float(spread @ spread)
    if isinstance(kernel, RBF):
        if not 0 < EXTREME * float(kernel.gamma) * width2 < 1:
            return None
        return msg(
            "With so small a gamma, every kernel value is almost 1. "
            "A gamma of about %(gamma)s suits these points.",
            gamma=_one_digit(10 / width2),
        )
    if isinstance(kernel, Polynomial):
        base = float(kernel.gamma * problem.sizes @ problem.sizes)
        if base > 10 * problem.d and problem.largest > EXTREME**2:
            return msg(
                "The kernel's values reach %(largest)s. Standardise the columns, "
                "so that each has mean 0 and variance 1, or lower the degree.",
                largest=_one_digit(problem.largest),
            )
    widths = spread[spread > 0]
    if remoteness(problem) > EXTREME or widths.max(initial=0) > EXTREME * widths.min(
        initial=np.inf
    ):
        return msg(
            "The columns differ greatly in size, or lie far from 0. "
            "Standardise them, so that each has mean 0 and variance 1."
        )
    return None


def _about_C(problem: Problem) -> Message:
    C = _one_digit(1 / float(np.median(problem.lengths2) or 1))
    if not problem.is_soft:
        return msg(
            "If the classes can be separated at all, it is by a very thin margin. "
            "Use a soft margin, with $C$ about %(C)s to begin with.",
            C=C,
        )
    if problem.C * FAR_OFF < C:
        return msg("So small a $C$ makes all scores almost equal. Try $C$ about %(C)s.", C=C)
    if problem.C > FAR_OFF * C:
        return msg(
            "So large a $C$ magnifies them. Try $C$ about %(C)s, and raise it from there.", C=C
        )
    return msg("Remove points that almost coincide, or try another kernel.")


def _one_digit(value: float) -> float:
    return float(f"{value:.0e}")
