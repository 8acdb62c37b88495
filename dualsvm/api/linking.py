"""A link that opens a caller's problem in the app."""

from dataclasses import replace

from dualsvm.arithmetic import fraction
from dualsvm.core.features import Features
from dualsvm.core.kernels import RBF, Kernel, Linear, Polynomial, Transform
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.errors import DualSvmError
from dualsvm.files.link import Link, read_link, write_link
from dualsvm.text.messages import listed, msg


def link_to(address: str, points: Points, problem: Problem) -> str:
    C = fraction(problem.given_C) if problem.is_soft else None
    query = write_link(Link(points, replace(_model(problem.kernel), C=C)))
    if query is None:
        raise DualSvmError(
            msg("These points are too many for a link. Save them as CSV, and import that file.")
        )
    if spoilt := read_link(query).spoilt:  # the app would open another problem
        raise DualSvmError(msg("The app does not take this %(names)s.", names=listed(spoilt)))
    return f"{address.partition('?')[0].rstrip('/')}/?{query}"


def _model(kernel: Kernel) -> Model:
    match kernel:
        case Linear():
            return Model()
        case Features():
            return Model("features", features=kernel.formulas)
        case Transform():
            return Model("transform", kernel.degree)
        case Polynomial():
            gamma, coef0 = (fraction(value) for value in (kernel.gamma, kernel.coef0))
            return Model("polynomial", kernel.degree, gamma, coef0)
        case RBF():
            return Model("rbf", gamma=fraction(kernel.gamma))
    raise DualSvmError(msg("The app does not take this %(names)s.", names="kernel"))
