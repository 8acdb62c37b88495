"""From a file to labelled points: in one call, or in the steps that a preview needs."""

import os
from collections.abc import Iterable
from pathlib import Path

from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.choices import Choices, suggest
from dualsvm.files.formats import read_table
from dualsvm.files.label_file import read_labels, with_labels
from dualsvm.files.limits import LIBRARY
from dualsvm.files.recipe import blaming_the_test_file, read_training
from dualsvm.files.selection import select
from dualsvm.files.table import Table
from dualsvm.text.messages import msg

__all__ = [
    "Choices",
    "Table",
    "read_points",
    "read_table",
    "read_train_test",
    "suggest",
    "to_points",
    "to_train_test",
]

FilePath = str | os.PathLike[str]


def read_points(
    path: FilePath,
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
    *,
    label_file: FilePath | None = None,
    sheet: str | None = None,
    standardise: bool = False,
) -> Points:
    """Read labelled points from delimited text, .xlsx, .mat, .npy, .npz, .arff or LIBSVM's format.

    Parameters
    ----------
    path : str or path-like
        The content decides the format. It may be compressed with gzip, bzip2 or xz.
    label : str or int, optional
        The label column's name, or its index from 0. By default the reader finds it.
    positive, negative : class, optional
        Of two classes, the later in sort order is +1 by default. Of more, `positive` alone sets
        that class against the rest.
    features : list of str or int, optional
        By default the columns of numbers, without row names, years and train or test flags.
    label_file : str or path-like, optional
        A second file, with a label for each row of the first.
    sheet : str, optional
        The name of a workbook's sheet, or of a matrix in a .mat or .npz file.
    standardise : bool, default=False
        Whether to subtract each feature's mean and divide by its standard deviation.

    Returns
    -------
    Points
        X has shape (N, d), and y shape (N,). Its `notes` say what was assumed and left out.

    Raises
    ------
    InputError
        If the file is unreadable or ambiguous. The message gives the cause and the fix.
    """
    table = _open(path, sheet, label_file)
    return to_points(table, label, positive, negative, features, standardise=standardise)


def read_train_test(
    train: FilePath,
    test: FilePath,
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
    *,
    label_file: FilePath | None = None,
    test_label_file: FilePath | None = None,
    sheet: str | None = None,
    test_sheet: str | None = None,
    standardise: bool = False,
) -> tuple[Points, Points]:
    """Read a training file as `read_points` does, and a test file in the same way.

    Parameters
    ----------
    train, test : str or path-like
        Columns are matched by name where both files have a header, and otherwise by position.
    label, positive, negative, features : optional
        As in `read_points`.
    label_file, test_label_file : str or path-like, optional
        Each file's labels, if they have a file of their own.
    sheet, test_sheet : str, optional
        Each file's sheet, or its matrix in a .mat or .npz file.
    standardise : bool, default=False
        Whether to scale both by the training points' means and standard deviations.

    Returns
    -------
    train, test : Points
        Their X have shapes (N, d) and (M, d).

    Raises
    ------
    InputError
        If either file is unreadable or ambiguous, or their columns or labels do not match.
    """
    table = _open(train, sheet, label_file)
    with blaming_the_test_file():
        test_table = _open(test, test_sheet, test_label_file)
    choices = label, positive, negative, features
    return to_train_test(table, test_table, *choices, standardise=standardise)


def to_points(
    table: Table,
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
    *,
    standardise: bool = False,
) -> Points:
    """Turn a table into points. A choice that is None is made as `suggest` makes it."""
    selection = select(table, label, positive, negative, features)
    return read_training(table, selection, standardise)[0]


def to_train_test(
    train: Table,
    test: Table,
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
    *,
    standardise: bool = False,
) -> tuple[Points, Points]:
    selection = select(train, label, positive, negative, features)
    points, recipe = read_training(train, selection, standardise)
    return recipe.read_test(test, points)[:2]


def _open(path: FilePath, sheet: str | None, label_file: FilePath | None) -> Table:
    table = read_table(_content(path), Path(path).name, sheet)
    if label_file is None:
        return table
    content, name = _content(label_file), Path(label_file).name
    return with_labels(table, read_labels(content, name, LIBRARY), name)


def _content(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(LIBRARY.size + 1)
    except (OSError, TypeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(
            msg("“%(path)s” cannot be opened: %(cause)s.", path=str(path)[:200], cause=cause)
        ) from error
