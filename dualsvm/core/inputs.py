"""Check a caller's input once, at the entry, and name whatever is wrong with it."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any, cast

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, Number, extremes
from dualsvm.core.kernels import Kernel, Linear, Polynomial
from dualsvm.core.problem import Problem
from dualsvm.errors import InputError
from dualsvm.text.messages import listed, msg

# Within these, α ~ 1/margin² and its square stay inside the range of floats.
LARGEST = 1e50
SMALLEST = 1e-50
MOST_FEATURE_ENTRIES = 50_000_000


def make_problem(
    X: Any, y: Any, kernel: Kernel | None = None, C: AnyNumber | None = None
) -> Problem:
    floats, source, box = read_rows(X)
    labels = _read_labels(y, len(floats))
    problem = Problem(floats, labels, read_kernel(kernel), read_C(C), source, box)
    if 0 < (box[1] - box[0]).max() < SMALLEST:
        raise InputError(msg("The points all lie within 1e-50 of each other. Scale them up."))
    if not problem.is_linear:
        _check_features(problem)
    return problem


def read_kernel(kernel: Kernel | None) -> Kernel:
    if not isinstance(kernel, Kernel | None):
        raise InputError(
            msg(
                "kernel must be None, or dualsvm.Polynomial(...), RBF(...), Transform(...) or "
                "Features(...), not %(given)s.",
                given=_quoted(kernel),
            )
        )
    return Linear() if kernel is None else kernel


def read_C(C: Any) -> Number:
    """Return C, as ∞ for the hard margin."""
    if C is None:
        return math.inf
    if not (isinstance(C, Real) and (SMALLEST <= cast(float, C) <= LARGEST or math.inf == C)):
        raise InputError(
            msg("C must be a number from 1e-50 to 1e50, not %(given)s.", given=_quoted(C))
        )
    return cast(Number, C)


def read_rows(X: Any) -> tuple[Array, Array, Array]:
    """Return X as floats (N, d), X as exactly as it was given, and each column's extremes."""
    source = read_numbers(X, "X")
    if source.ndim == 0 or len(source) == 0:
        raise InputError(msg("X has no points. Give one row of coordinates for each point."))
    if source.ndim == 1:
        source = source[:, None]
    if source.ndim > 2 or source.shape[1] == 0:
        raise InputError(
            msg(
                "X must have a row of coordinates for each point, not the shape %(shape)s.",
                shape=str(source.shape),
            )
        )
    floats = np.ascontiguousarray(source, dtype=float)
    box = extremes(floats)
    if not np.abs(box).max() <= LARGEST:
        row, column = np.argwhere(~(np.abs(floats) <= LARGEST))[0]
        raise InputError(
            msg(
                "X has %(value)s in row %(row)s, column %(column)s. "
                "A coordinate must be a number of size at most 1e50.",
                value=_quoted(floats[row, column]),
                row=str(row),
                column=str(column),
            )
        )
    return floats, floats if source.dtype.kind == "f" else source, box


def column_names(X: Any) -> tuple[Any, ...] | None:
    return tuple(X.columns) if hasattr(X, "columns") else None


def require_columns(X: Any, trained: tuple[Any, ...] | None) -> None:
    """Refuse a data frame whose columns are not those of the training points, in their order."""
    given = column_names(X)
    if given and trained and given != trained:
        raise InputError(
            msg(
                "These points have the columns %(given)s, but the training points had "
                "%(trained)s, in that order.",
                given=listed([_quoted(name) for name in given]),
                trained=listed([_quoted(name) for name in trained]),
            )
        )


def read_alpha(alpha: Any, problem: Problem) -> Array:
    """Return α as it was given, once it is known to hold N numbers from 0 to C."""
    source = read_numbers(alpha, "alpha")
    if source.shape not in ((problem.N,), (problem.N, 1), (1, problem.N)):
        raise InputError(
            msg(
                "alpha needs one number for each of the %(count)s points, not the shape %(shape)s.",
                count=problem.N,
                shape=str(source.shape),
            )
        )
    source = source.ravel()
    values, most = source.astype(float), min(float(problem.given_C), 1e120)
    for row in np.flatnonzero(~((values >= 0) & (values <= most)))[:1]:
        where = {"value": _quoted(values[row]), "row": str(row)}
        if values[row] < 0:
            raise InputError(msg("alpha is negative in row %(row)s: %(value)s.", **where))
        if problem.is_soft and math.isfinite(values[row]):
            raise InputError(
                msg(
                    "alpha is above C = %(C)s in row %(row)s: %(value)s.",
                    C=str(problem.given_C),
                    **where,
                )
            )
        raise _not_a_number("alpha", values[row], row)
    return source


def _quoted(value: Any) -> str:
    """Write a caller's value as Python would, cut short."""
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "infinity"
    return f"{value.item() if isinstance(value, np.generic) else value!r:.40}"


def _not_a_number(name: str, value: Any, row: int) -> InputError:
    return InputError(
        msg(
            "%(name)s has %(value)s in row %(row)s, where a number should be.",
            name=name,
            value=_quoted(value),
            row=str(row),
        )
    )


def missing_value(name: str, row: int) -> InputError:
    return InputError(msg("%(name)s has a missing value in row %(row)s.", name=name, row=str(row)))


def _read_array(values: Any, name: str) -> Array:
    if np.ma.is_masked(values):
        raise missing_value(name, np.argwhere(np.ma.getmaskarray(values))[0, 0])
    if hasattr(values, "toarray"):
        raise InputError(msg("%(name)s is a sparse matrix. Pass %(name)s.toarray().", name=name))
    try:
        return np.asarray(values)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in values]
        row = next((row for row, length in enumerate(lengths) if length != lengths[0]), 0)
        raise InputError(
            msg(
                "%(name)s is ragged: row %(row)s has %(length)s values and row 0 has %(first)s.",
                name=name,
                row=str(row),
                length=lengths[row],
                first=lengths[0],
            )
        ) from None


def read_numbers(values: Any, name: str) -> Array:
    array = _read_array(values, name)
    if array.dtype.kind == "f" and array.dtype.itemsize < 8:
        return _as_printed(array)  # float32's 0.1 also means one tenth
    if array.dtype.kind in "biuf":
        return array
    cells = np.atleast_1d(np.asarray(values, dtype=object))
    for index, cell in np.ndenumerate(cells):
        if not isinstance(cell, Real | Decimal | np.bool_):
            raise _not_a_number(name, cell, index[0])
        if not isinstance(cell, float | Decimal) and 1e300 < abs(cast(float, cell)) < math.inf:
            raise InputError(
                msg(
                    "%(name)s has a number that is too large in row %(row)s.",
                    name=name,
                    row=str(index[0]),
                )
            )
    return cells


def _as_printed(narrow: Array) -> Array:
    """Widen each float to the shortest decimal that rounds back to it."""
    flat = narrow.ravel()
    wide = flat.astype(float)
    size = np.abs(wide)
    # Here every power of ten that is needed is exact. Anything else goes through its text.
    quick = (size > 1e-13) & (size < 1e6) & (narrow.dtype == np.float32)
    slow = np.flatnonzero(~quick & (size > 0))
    distinct, where = np.unique(flat[slow], return_inverse=True)
    wide[slow] = distinct.astype(str).astype(float)[where]
    rows = np.flatnonzero(quick)
    power = (10.0 ** np.arange(20))[5 - np.floor(np.log10(size[rows])).astype(int)]
    while len(rows):  # six digits, then seven, and so on
        decimal = np.rint(wide[rows] * power) / power
        found = decimal.astype(np.float32) == flat[rows]
        wide[rows[found]] = decimal[found]
        rows, power = rows[~found], power[~found] * 10
    return wide.reshape(narrow.shape)


def _read_labels(y: Any, count: int) -> Array:
    """Return +1 for the label that sorts last, and −1 for the other."""
    given = _read_array(y, "y")
    if given.dtype.kind not in "biuf":  # NumPy would turn a NaN among words into a word
        given = np.asarray(y, dtype=object)
    if given.ndim == 2 and 1 in given.shape:
        given = given.ravel()
    if given.ndim != 1:
        raise InputError(
            msg(
                "y must be a flat list of labels, not of the shape %(shape)s.",
                shape=str(given.shape),
            )
        )
    if len(given) != count:
        raise InputError(
            msg(
                "The lengths differ: X has %(points)s points and y has %(labels)s labels.",
                points=count,
                labels=len(given),
            )
        )
    if given.dtype != object:  # the usual labels need no sorting
        positive = given == 1
        plus = np.count_nonzero(positive)
        if 0 < plus < count and any(plus + np.sum(given == low) == count for low in (-1, 0)):
            return (positive.view(np.int8) * np.int8(2) - np.int8(1)).astype(float)
    return np.where(given == _positive_label(given.tolist()), 1.0, -1.0)


def _positive_label(labels: list[Any]) -> Any:
    first_rows: dict[Any, int] = {}
    for row, label in enumerate(labels):
        if not (isinstance(label, str | bytes) or _is_finite_number(label)):
            raise InputError(
                msg(
                    "y has %(value)s in row %(row)s, where a label should be.",
                    value=_quoted(label),
                    row=str(row),
                )
            )
        first_rows.setdefault(label, row)
    names = listed([_quoted(label) for label in first_rows], most=5)
    if len(first_rows) == 1:
        raise InputError(
            msg("y has one class only (%(names)s). An SVM needs two classes.", names=names)
        )
    if len(first_rows) > 2:
        raise InputError(
            msg(
                "y has %(count)s classes (%(names)s); the third first appears in row %(row)s. "
                "An SVM separates two classes.",
                count=len(first_rows),
                names=names,
                row=str(list(first_rows.values())[2]),
            )
        )
    low, high = sorted(first_rows, key=lambda label: (isinstance(label, str | bytes), label))
    return low if reads_as_positive(low, high) else high


def reads_as_positive(first: Any, second: Any) -> bool:
    """Whether the label that sorts first is plainly +1: a plus against a minus, or ○ against ×."""
    if not (isinstance(first, str) and isinstance(second, str)):
        return False
    signs = first.startswith("+") and second.startswith(("-", "−", "–"))
    return signs or (first.lower(), second.lower()) in (("o", "x"), ("o", "×"))


def _is_finite_number(label: Any) -> bool:
    if isinstance(label, float | np.floating | Decimal):
        return math.isfinite(label)
    return isinstance(label, Real | np.bool_)


def _check_features(problem: Problem) -> None:
    problem.kernel.require_defined(problem.X)
    with np.errstate(over="ignore"):
        if not problem.largest <= LARGEST**2:
            raise InputError(
                msg("The kernel's values overflow. Lower the degree or scale the points.")
            )
    kernel, spread = problem.kernel, problem.box[1] - problem.box[0]
    if isinstance(kernel, Polynomial) and spread.any():
        step = float(kernel.gamma) * (spread @ spread)
        if step * min(1, step + float(kernel.coef0)) ** (kernel.degree - 1) < SMALLEST**2:
            raise InputError(
                msg("The kernel's values underflow. Raise gamma or scale the points up.")
            )
    entries = problem.dimension * max(problem.N, 250)
    if problem.kernel.explicit and entries > MOST_FEATURE_ENTRIES:
        raise InputError(
            msg(
                "This transform has %(count)s features, too many to form. "
                "The polynomial kernel gives the same boundary without forming them.",
                count=int(problem.dimension),
            )
        )
