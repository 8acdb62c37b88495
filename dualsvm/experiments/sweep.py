"""Solve one set of points under many settings, and measure each answer."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from dualsvm.arithmetic import AnyNumber, Array, Indices, Number
from dualsvm.core.inputs import (
    column_names,
    make_problem,
    missing_value,
    read_C,
    read_kernel,
    read_rows,
    require_columns,
)
from dualsvm.core.kernels import Kernel
from dualsvm.errors import DualSvmError, InputError, NotSeparable
from dualsvm.experiments.validation import Validation
from dualsvm.solvers.series import Series
from dualsvm.text.messages import Message, msg

if TYPE_CHECKING:
    import pandas as pd

PARAMETERS = ("positive", "degree", "gamma", "C")  # C varies fastest, so that its path is reused

OTHER_LABELS = msg("The test points have labels that the training points lack.")

Setting = Mapping[str, Any]


@dataclass(frozen=True)
class Row:
    """What one setting gave. If it has no solution, `failure` says why and the rest is None."""

    setting: Setting
    failure: Message | None = None
    is_inseparable: bool = False
    mistakes: int | None = None
    test_mistakes: int | None = None
    validation_errors: tuple[float, ...] = ()  # one for each repeat
    free: int | None = None
    bounded: int | None = None
    alpha_unique: bool | None = None  # if not, another solver may count other support vectors
    alpha_sum: float | None = None
    w_norm: float | None = None
    margin: float | None = None


@dataclass(frozen=True, eq=False)
class Sweep:
    """`grid` gives the values to try for some of the `PARAMETERS`; `kernel` and `C` the others."""

    X: Any
    y: Any
    grid: Mapping[str, Sequence[Any]]
    kernel: Kernel | None = None
    C: AnyNumber | None = None
    test: tuple[Any, Any] | None = None
    validation: Validation | None = None

    def __post_init__(self) -> None:
        """Refuse bad input before the first solve, and not after many."""
        read_kernel(self.kernel)
        for name, values in self.grid.items():
            if not len(values):
                raise InputError(msg("Give at least one value of %(name)s.", name=name))
            for value in values:
                self._check(name, value)
        X, y, test = read_rows(self.X)[0], _flat(self.y), self.test
        if test is not None and read_rows(test[0])[0].shape != (len(_flat(test[1])), X.shape[1]):
            raise InputError(
                msg("Each test point needs %(count)s features and one label.", count=X.shape[1])
            )
        if "positive" in self.grid:
            make_problem(X, _is_class(y, self.grid["positive"][0]))
        else:
            make_problem(X, y)
            if test is not None and not set(_flat(test[1]).tolist()) <= set(y.tolist()):
                raise InputError(OTHER_LABELS)
        if self.validation:
            self.validation.check(len(X))

    def __len__(self) -> int:
        return math.prod(map(len, self.grid.values()))

    def rows(self) -> Iterator[Row]:
        names = [name for name in PARAMETERS[:-1] if name in self.grid]
        Cs = self.grid.get("C", [self.C])
        splits = self.validation.splits if self.validation else 0
        kernels = math.prod(len(self.grid[name]) for name in names if name != "positive")
        series = Series(len(self) * (1 + splits), kernel_varies=kernels > 1)
        for values in product(*(self.grid[name] for name in names)):
            shared = dict(zip(names, values, strict=True))
            y = _is_class(self.y, shared["positive"]) if "positive" in shared else self.y
            settings = [shared | {"C": C} if "C" in self.grid else shared for C in Cs]
            try:
                series.turn_to(make_problem(self.X, y, _varied(self.kernel, shared)))
            except InputError as error:  # such as a degree that overflows
                yield from (Row(setting, error.message) for setting in settings)
                continue
            for setting, C in zip(settings, Cs, strict=True):
                yield self._measure(setting, series, read_C(C))

    def records(self, rows: Sequence[Row]) -> list[dict[str, Any]]:
        """Return the table, with None where a row has no value."""
        records = [dict(row.setting) for row in rows]
        for record, row, wins in zip(records, rows, _times_best(rows), strict=True):
            record |= {"E_in": _share(row.mistakes, self.y), "training_errors": row.mistakes}
            if self.test is not None:
                E_out = _share(row.test_mistakes, self.test[1])
                record |= {"E_out": E_out, "test_errors": row.test_mistakes}
            if self.validation:
                errors = row.validation_errors
                record["E_val"] = float(np.mean(errors)) if errors else None
                if self.validation.repeats > 1:
                    record["times_best"] = wins
            record |= {
                "support_vectors": None if row.free is None else row.free + (row.bounded or 0),
                "free": row.free,
                "bounded": row.bounded,
                "alpha_unique": row.alpha_unique,
                "alpha_sum": row.alpha_sum,
                "w_norm": row.w_norm,
                "margin": row.margin,
                "failure": row.failure and str(row.failure),
            }
        return records

    def _check(self, name: str, value: Any) -> None:
        if name == "C":
            read_C(value)
        elif name != "positive":
            _varied(self.kernel, {name: value})
        elif not _is_class(self.y, value).any():
            raise InputError(msg("No training point has the class “%(name)s”.", name=str(value)))

    def _measure(self, setting: Setting, series: Series, C: Number) -> Row:
        try:
            solution = series.solve(C)
        except DualSvmError as error:
            return Row(setting, error.message, isinstance(error, NotSeparable))
        problem = solution.problem
        every = np.arange(problem.N)
        row = Row(
            setting,
            mistakes=_mistakes(series.is_positive(solution, every, every), problem.y > 0),
            free=len(solution.free),
            bounded=len(solution.bounded),
            alpha_unique=bool(solution.alpha_unique),
            alpha_sum=float(solution.alpha.sum()),
            w_norm=1 / solution.margin,
            margin=solution.margin,
        )
        if self.test is not None:
            X, y = self.test
            positive = _is_class(y, _flat(self.y)[problem.y.argmax()])
            row = replace(row, test_mistakes=_mistakes(solution.decision_function(X) > 0, positive))
        if self.validation is None:
            return row
        try:
            errors = tuple(
                sum(_held_out_mistakes(series, problem.y > 0, part) for part in parts)
                / sum(map(len, parts))
                for parts in self.validation.held_out(problem.N)
            )
        except DualSvmError as error:
            return replace(row, failure=error.message)
        return replace(row, validation_errors=errors)


def sweep(
    X: Any,
    y: Any,
    *,
    kernel: Kernel | None = None,
    C: Any = None,
    gamma: Any = None,
    degree: Any = None,
    positive: Any = None,
    test: tuple[Any, Any] | None = None,
    folds: int | None = None,
    hold_out: int | None = None,
    repeats: int = 1,
    seed: int = 0,
    progress: bool = True,
) -> "pd.DataFrame":
    """Solve the SVM for each combination of settings, and return a row of measurements for each.

    Parameters
    ----------
    X : array-like of shape (N, d), or (N,) for d = 1
    y : array-like of shape (N,)
        Two labels or, with `positive`, any number of them.
    kernel : Polynomial, RBF, Transform or Features, optional
        None is z = x.
    C, gamma, degree : one value or a list, optional
        The last two replace the kernel's own. Without C the margin is hard.
    positive : one class of y or a list, optional
        Each is set against the rest.
    test : (X_test, y_test) of shapes (M, d) and (M,), optional
        Adds `E_out` and `test_errors`.
    folds, hold_out : int, optional
        The k of k-fold validation, or a number of points to hold out. Either adds `E_val`.
    repeats : int, default=1
        How many random splits to average. More than one adds `times_best`.
    seed : int, default=0
        Decides the splits, which are the same for every row.
    progress : bool, default=True
        Whether a sweep that takes over a second shows a progress bar.

    Returns
    -------
    DataFrame with a row for each combination
        Its columns are the settings, `E_in`, `training_errors`, `support_vectors`, `free`,
        `bounded`, `alpha_unique`, `alpha_sum`, `w_norm` and `margin`. If some setting has no
        solution, a column `failure` says why.

    Raises
    ------
    InputError
        Before the first solve, if the input is bad or the kernel lacks a parameter that is given.
    """
    import pandas as pd  # slow to import
    from tqdm import tqdm

    given = {"positive": positive, "degree": degree, "gamma": gamma, "C": C}
    grid = {name: _as_list(value) for name, value in given.items() if value is not None}
    validates = folds is not None or hold_out is not None or repeats != 1
    validation = Validation(folds, hold_out, repeats, seed) if validates else None
    if not (test is None or (isinstance(test, tuple | list) and len(test) == 2)):
        raise InputError(msg("Give the test points as test=(X_test, y_test)."))
    for name, labels in (("y", y), ("y_test", test[1] if test else ())):
        for row in np.flatnonzero(pd.isna(_flat(labels)))[:1]:  # or it would join the rest
            raise missing_value(name, row)
    if test is not None:
        require_columns(test[0], column_names(X))
        _refuse_other_labels(y, test[1])
    plan = Sweep(X, y, grid, kernel, test=test, validation=validation)
    rows = tqdm(plan.rows(), total=len(plan), delay=1, leave=False, disable=not progress)
    table = pd.DataFrame(plan.records(list(rows)))
    return table if table["failure"].notna().any() else table.drop(columns="failure")


def _refuse_other_labels(y: Any, y_test: Any) -> None:
    """A new class may join the rest, but ±1 beside the digits, or 1 beside “1”, is a slip."""
    known, given = set(_flat(y).tolist()), set(_flat(y_test).tolist())
    if len(given - known) >= max(1, len(given & known)):
        raise InputError(OTHER_LABELS)


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _varied(given: Kernel | None, setting: Setting) -> Kernel:
    kernel = read_kernel(given)
    changes = {name: setting[name] for name in setting.keys() - {"positive", "C"}}
    for name in changes.keys() - kernel.parameters:
        raise InputError(
            msg(
                "To vary %(name)s, give a kernel that has it, such as dualsvm.Polynomial().",
                name=name,
            )
        )
    return kernel.of(kernel.settings | changes) if changes else kernel


def _flat(labels: Any) -> Array:
    return np.asarray(labels).ravel()


def _is_class(labels: Any, wanted: Any) -> Array:
    """Labels that were read from a file are text, and 0 finds “0” among them."""
    flat = _flat(labels)
    return flat == (str(wanted) if len(flat) and isinstance(flat[0], str) else wanted)


def _mistakes(predicted: Array, is_positive: Array) -> int:
    return int(np.count_nonzero(predicted != is_positive))


def _held_out_mistakes(series: Series, is_positive: Array, held_out: Indices) -> int:
    left = np.delete(is_positive, held_out)
    if (left == left[0]).all():  # with one class to learn from, every point gets that class
        return _mistakes(left[0], is_positive[held_out])
    predicted = series.is_positive(*series.solve_without(held_out), held_out)
    return _mistakes(predicted, is_positive[held_out])


def _share(count: int | None, labels: Any) -> float | None:
    return None if count is None else count / len(_flat(labels))


def _times_best(rows: Sequence[Row]) -> list[int]:
    """Count the repeats in which each row had the least error. The first row wins a tie."""
    rivals: dict[Any, list[int]] = {}  # another positive class is another problem
    for n, row in enumerate(rows):
        if row.validation_errors:
            rivals.setdefault(row.setting.get("positive"), []).append(n)
    wins = Counter(
        group[best]
        for group in rivals.values()
        for best in np.argmin([rows[n].validation_errors for n in group], axis=0)
    )
    return [wins[n] for n in range(len(rows))]
