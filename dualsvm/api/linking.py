"""A link that opens a caller's problem in the app."""

from numbers import Integral
from typing import Any

from dualsvm.arithmetic import fraction
from dualsvm.core.model import KINDS, Model
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.files.link import Link, read_link, write_link
from dualsvm.text.messages import listed, msg


def link_to(address: str, points: Points, problem: Problem) -> str:
    query = write_link(Link(points, _model(problem)))
    if query is None:
        raise DualSvmError(
            msg("These points are too many for a link. Save them as CSV, and import that file.")
        )
    if spoilt := read_link(query).spoilt:  # the app would open another problem
        raise DualSvmError(msg("The app does not take this %(names)s.", names=listed(spoilt)))
    return f"{address.partition('?')[0].rstrip('/')}/?{query}"


def _model(problem: Problem) -> Model:
    kernel = problem.kernel
    if type(kernel) not in KINDS.values():  # a subclass would open as its parent
        raise DualSvmError(msg("The app does not take this %(names)s.", names="kernel"))
    settings: dict[str, Any] = {
        name: value if isinstance(value, tuple | Integral) else fraction(value)
        for name, value in kernel.settings.items()
    }
    return Model(kernel.kind, C=fraction(problem.given_C) if problem.is_soft else None, **settings)
