"""Check my answer, for a notebook and for a terminal."""

from typing import Any

from dualsvm import checking
from dualsvm.api.display import printable
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError
from dualsvm.text.messages import msg, paragraph


class Verdict(checking.Verdict):
    """What `check` returns. It is true if the answer is right, and `str` says why or why not.

    Attributes
    ----------
    right : bool
        Whether all that was given is optimal.
    message : Message
        The reason. For a wrong answer it names the slip, or the KKT condition that fails.
    needs_digits : bool
        Whether the answer is rounded too roughly to tell. Then `right` is False.
    """

    def _repr_markdown_(self) -> str:
        return self.message.latex

    def __str__(self) -> str:
        return printable(str(self.message))


def judge(solution: Solution, alpha: Any, w: Any, b: Any) -> Verdict:
    lacks_w = b is not None and w is None and solution.w is not None
    if lacks_w or (b is None and (w is not None or alpha is None)):
        raise InputError(msg("Give alpha, or w and b. Under a kernel, give b without w."))
    parts = []
    if alpha is not None:
        parts.append(checking.check_alpha(solution, alpha))
    if b is not None:
        parts.append(checking.check_hyperplane(solution, w, b))
    faults = [part for part in parts if not part.right]
    needs_digits = bool(faults) and all(fault.needs_digits for fault in faults)
    return Verdict(not faults, paragraph(*(part.message for part in faults or parts)), needs_digits)
