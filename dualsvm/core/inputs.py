"""Check a caller's input once, at the entry, and name whatever is wrong with it."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any, cast

import numpy as np

from dualsvm.arithmetic import Array, Number
from dualsvm.core.kernels import Kernel, Linear, Polynomial
from dualsvm.core.problem import Problem
from dualsvm.errors import InputError

# Within these, α ~ 1/margin² and its square stay inside the range of floats.
LARGEST = 1e50
SMALLEST = 1e-50
MOST_FEATURE_ENTRIES = 50_000_000


def make_problem(X: Any, y: Any, kernel: Kernel | None = None, C: Number = None) -> Problem:
    floats, source, box = read_rows(X)
    labels = _read_labels(y, len(floats))
    kernel = Linear() if kernel is None else kernel
    if not isinstance(kernel, Kernel):
        raise InputError(
            f"kernel must be None, dualsvm.Polynomial(...), dualsvm.RBF(...) or "
            f"dualsvm.Transform(...), not {kernel!r}."
        )
    if C is None:
        C = math.inf
    if not (isinstance(C, Real) and (SMALLEST <= cast(float, C) <= LARGEST or math.inf == C)):
        raise InputError(f"C must be a positive number from 1e-50 to 1e50, or None: {C!r:.40}.")
    problem = Problem(floats, labels, kernel, C, source, box)
    if 0 < (box[1] - box[0]).max() < SMALLEST:
        raise InputError("The points all lie within 1e-50 of each other. Scale them up.")
    if not problem.is_linear:
        _check_features(problem)
    return problem


def read_rows(X: Any) -> tuple[Array, Array, Array]:
    """Return X as floats (N, d), X as exactly as it was given, and each column's extremes."""
    source = _read_numbers(X, "X")
    if source.ndim == 0 or len(source) == 0:
        raise InputError("X has no points. Give one row of coordinates for each point.")
    if source.ndim == 1:
        source = source[:, None]
    if source.ndim > 2 or source.shape[1] == 0:
        raise InputError(f"X must have a row of coordinates a point, not shape {source.shape}.")
    floats = np.ascontiguousarray(source, dtype=float)
    box = _extremes(floats)
    if not np.abs(box).max() <= LARGEST:
        row, column = np.argwhere(~(np.abs(floats) <= LARGEST))[0]
        raise InputError(f"X has {_describe(floats[row, column])} in row {row}, column {column}.")
    return floats, floats if source.dtype.kind == "f" else source, box


def read_alpha(alpha: Any, problem: Problem) -> Array:
    """Return α as it was given, once it is known to hold N numbers from 0 to C."""
    source = _read_numbers(alpha, "α")
    if source.shape not in ((problem.N,), (problem.N, 1)):
        raise InputError(f"α needs one number for each of the {problem.N} points: {source.shape}.")
    source = source.ravel()
    values = source.astype(float)
    for row in np.flatnonzero(~((values >= 0) & (values <= min(float(problem.C), 1e120))))[:1]:
        if values[row] < 0:
            raise InputError(f"α is negative in row {row}: {values[row]:g}. Each αₙ must be ≥ 0.")
        if problem.is_soft and math.isfinite(values[row]):
            raise InputError(f"α is above C = {problem.C} in row {row}: {values[row]:g}.")
        raise InputError(f"α has {_describe(values[row])} in row {row}.")
    return source


def _describe(value: float) -> str:
    if math.isnan(value):
        return "NaN"
    return "infinity" if math.isinf(value) else f"a number that is too large ({value:g})"


def _read_numbers(values: Any, name: str) -> Array:
    if np.ma.is_masked(values):
        row = np.argwhere(np.ma.getmaskarray(values))[0, 0]
        raise InputError(f"{name} has a missing (masked) value in row {row}.")
    if hasattr(values, "toarray"):
        raise InputError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        array = np.asarray(values)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in values]
        row = next((row for row, length in enumerate(lengths) if length != lengths[0]), 0)
        raise InputError(
            f"{name} is ragged: row {row} has {lengths[row]} values and row 0 has {lengths[0]}."
        ) from None
    if array.dtype.kind == "f" and array.dtype.itemsize < 8:
        return _as_printed(array)  # float32's 0.1 also means one tenth
    if array.dtype.kind in "biuf":
        return array
    cells = np.atleast_1d(np.asarray(values, dtype=object))
    for index, cell in np.ndenumerate(cells):
        if not isinstance(cell, Real | Decimal | np.bool_):
            what = f"text ({cell[:30]!r})" if isinstance(cell, str) else f"{cell!r:.40}"
            raise InputError(f"{name} has {what} in row {index[0]}, where a number should be.")
        if not isinstance(cell, float | Decimal) and 1e300 < abs(cast(float, cell)) < math.inf:
            raise InputError(f"{name} has a number that is too large in row {index[0]}.")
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


def _extremes(X: Array) -> Array:
    # NumPy reduces short rows slowly, so fold many points into each row first.
    fold = max(1, 512 // X.shape[1])
    whole = len(X) // fold * fold
    if fold > 1 and whole:
        folded = X[:whole].reshape(-1, fold * X.shape[1])
        ends = np.concatenate([folded.min(axis=0), folded.max(axis=0)])
        X = np.concatenate([ends.reshape(-1, X.shape[1]), X[whole:]])
    return np.array([X.min(axis=0), X.max(axis=0)])


def _read_labels(y: Any, count: int) -> Array:
    given = _read_numbers(y, "y")
    if given.ndim == 2 and given.shape[1] == 1:
        given = given[:, 0]
    if given.ndim != 1:
        raise InputError(f"y must be a flat list of labels, not of shape {given.shape}.")
    if len(given) != count:
        raise InputError(f"The lengths differ: X has {count} points and y has {len(given)} labels.")
    positive = given == 1
    plus = np.count_nonzero(positive)
    if 0 < plus < count and any(plus + np.count_nonzero(given == low) == count for low in (-1, 0)):
        return (positive.view(np.int8) * np.int8(2) - np.int8(1)).astype(float)
    values = given.astype(float)
    for row in np.flatnonzero(~np.isfinite(values))[:1]:
        raise InputError(f"y has {_describe(values[row])} in row {row}.")
    classes, first_rows = np.unique(values, return_index=True)
    listed = ", ".join(f"{label:g}" for label in classes[:5]) + ", …" * (len(classes) > 5)
    if len(classes) == 1:
        raise InputError(f"y has one class only ({listed}). An SVM needs points of two classes.")
    if len(classes) > 2:
        raise InputError(
            f"y has {len(classes)} classes ({listed}); the third first appears in row "
            f"{np.sort(first_rows)[2]}. An SVM separates two classes."
        )
    raise InputError(f"y has the labels {listed}. Use −1 and +1, 0 and 1, or False and True.")


def _check_features(problem: Problem) -> None:
    with np.errstate(over="ignore"):
        if not problem.largest <= LARGEST**2:
            raise InputError("The kernel's values overflow. Lower the degree or scale the points.")
    kernel, spread = problem.kernel, problem.box[1] - problem.box[0]
    if isinstance(kernel, Polynomial) and spread.any():
        step = float(kernel.gamma) * (spread @ spread)
        if step * min(1, step + float(kernel.coef0)) ** (kernel.degree - 1) < SMALLEST**2:
            raise InputError("The kernel's values underflow. Raise gamma or scale the points up.")
    entries = problem.dimension * max(problem.N, 250)
    if problem.kernel.explicit and entries > MOST_FEATURE_ENTRIES:
        raise InputError(
            f"This transform has d̃ = {problem.dimension:,} features, too many to form. "
            "The polynomial kernel gives the same boundary without forming them."
        )
