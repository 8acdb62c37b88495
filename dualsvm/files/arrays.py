"""MATLAB's .mat and NumPy's .npz and .npy: named matrices, and vectors that are their labels."""

import io
import math
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from typing import IO, Literal

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse

from dualsvm.arithmetic import Array
from dualsvm.errors import InputError
from dualsvm.files.cells import Cells, Column, read_columns
from dualsvm.files.layout import LABEL_NAME
from dualsvm.files.limits import Limits
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.sheets import Sheets, require_sheet
from dualsvm.files.table import Table
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import Message, msg

MATLAB, NUMPY = (b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT", b"# Created by Octave"), b"\x93NUMPY"
HEADER, TAG = 128, 8  # bytes of a .mat file, before all the variables and before each one
_NPZ = re.compile(rb"PK\x03\x04.{26}[^\0]{1,255}?\.npy", re.DOTALL)  # by its first member's name
_PART = re.compile(
    "test|(?<![a-wz])val(?!u)|(?-i:Val)(?!u)|$", re.IGNORECASE
)  # empty for the training part

Shapes = dict[str, tuple[int, ...]]


def is_arrays(content: bytes) -> bool:
    return content.startswith((*MATLAB, NUMPY)) or bool(_NPZ.match(content))


def read_arrays(content: bytes, sheet: str | None, limits: Limits) -> Table:
    """Each matrix counts as a sheet."""
    is_matlab = content.startswith(MATLAB)
    try:
        if is_matlab:  # in a worker, since one wrong byte can crash SciPy's reader and its process
            return workers.run(_read_matlab, content, sheet, limits, clock=Clock())
        return _read_numpy(content, sheet, limits)
    except InputError:
        raise
    except Exception as error:  # a damaged file can make either library raise nearly anything
        raise InputError(
            msg("This .mat file is damaged or in a format that cannot be read. Save it with -v7.")
            if is_matlab
            else msg("This NumPy file is damaged or cut off. Download or save it again.")
        ) from error


def _read_matlab(content: bytes, sheet: str | None, limits: Limits) -> Table:
    if _is_cut_off(content):
        raise InputError(
            msg("This .mat file is cut off before its end. Download or save it again.")
        )
    variables = whosmat(io.BytesIO(content))
    shapes = {name: shape for name, shape, kind in variables if kind != "struct"}
    small = {name for name, _, kind in variables if kind in ("int8", "uint8", "logical")}

    def load(name: str) -> Array:
        limits.check_size(math.prod(shapes[name]) * (1 if name in small else 8))
        array = loadmat(io.BytesIO(content), variable_names=[name], squeeze_me=True)[name]
        return np.reshape(array.toarray() if issparse(array) else array, shapes[name])

    return _table(shapes, load, sheet, limits)


def _is_cut_off(content: bytes) -> bool:
    """Each variable states its length. SciPy lists those before the cut, as if they were all."""
    order: Literal["little", "big"] = "big" if content[HEADER - 2 : HEADER] == b"MI" else "little"
    end = HEADER
    while end < len(content) and any(content[end : end + TAG]):  # padding is no variable
        end += TAG + int.from_bytes(content[end + TAG // 2 : end + TAG], order)
    return content.startswith(b"MATLAB 5.0") and end > len(content)


def _read_numpy(content: bytes, sheet: str | None, limits: Limits) -> Table:
    archive = None if content.startswith(NUMPY) else zipfile.ZipFile(io.BytesIO(content))

    def opened(name: str) -> IO[bytes]:
        return archive.open(f"{name}.npy") if archive else io.BytesIO(content)

    headers, npy = {}, np.lib.format
    for name in [name.removesuffix(".npy") for name in archive.namelist()] if archive else ["X"]:
        is_first = npy.read_magic(file := opened(name)) == (1, 0)
        headers[name] = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(file)

    def load(name: str) -> Array:
        shape, _, kind = headers[name]
        if kind.kind in "OV":
            raise InputError(
                msg(
                    "The array %(name)s holds records or pickled Python objects, which are not "
                    "read. Save it after .astype(float), or .astype(str) for labels.",
                    name=quoted(name),
                )
            )
        limits.check_size(math.prod(shape) * kind.itemsize)
        return npy.read_array(opened(name), allow_pickle=False)

    return _table({name: header[0] for name, header in headers.items()}, load, sheet, limits)


def _table(
    shapes: Shapes, load: Callable[[str], Array], sheet: str | None, limits: Limits
) -> Table:
    sizes = {name: math.prod(shape) for name, shape in shapes.items() if math.prod(shape) > 1}
    vectors = {name: size for name, size in sizes.items() if size in shapes[name]}
    matrices = [name for name in sizes if name not in vectors or _twins(name, vectors)]
    if not (matrices := sorted(matrices or (sizes if len(sizes) == 1 else ()))):
        raise InputError(
            msg(
                "This file has no matrix of points. It holds %(names)s.",
                names=names_listed(list(shapes) or [""]),
            )
        )
    vectors = {name: size for name, size in vectors.items() if name not in matrices}
    labels = {X: _labels(X, shapes[X], vectors, len(matrices) == 1) for X in matrices}
    usual = min(matrices, key=lambda X: (not labels[X], _part(X), -sizes[X]))
    name = usual if sheet is None else require_sheet(sheet, tuple(matrices))
    shape, notes = shapes[name], list[Message]()
    if not any(labels.values()):  # then a vector of a strange length is a mistake to report
        labels[name] = [y for y in vectors if vectors[y] not in shape]
    unlabelled = sizes[name] if sizes[name] in shape else shape[0]  # a lone vector is a column
    count = vectors[labels[name][0]] if labels[name] else unlabelled
    if count not in (unlabelled, shape[0]) and not count == shape[-1] > shape[0]:
        raise InputError(
            msg(
                "%(X)s is %(X_size)s and %(y)s is %(y_size)s. Each point needs one row of %(X)s "
                "and one entry of %(y)s.",
                X=quoted(name),
                y=quoted(labels[name][0]),
                X_size=" × ".join(map(str, shape)),
                y_size=" × ".join(map(str, shapes[labels[name][0]])),
            )
        )
    if count != shape[0] and labels[name]:
        notes.append(msg("Each column of %(X)s is a point, to match the labels.", X=quoted(name)))
    limits.check_table(count, sizes[name] // count - (not labels[name]))
    X = np.moveaxis(load(name), 0 if count == shape[0] else -1, 0).reshape(count, -1)
    rows = np.arange(count)
    columns = [_column(values, "", k + 1, rows) for k, values in enumerate(X.T)]
    columns += [_column(load(y).ravel(), y, 0, rows) for y in labels[name]]
    beside = tuple(range(X.shape[1], len(columns)))
    table = Table((*columns,), rows + 1, limits, beside, is_matrix=bool(beside))
    return replace(table, notes=(*notes,), sheets=Sheets((*matrices,), name))


def _labels(
    name: str, shape: tuple[int, ...], vectors: dict[str, int], is_alone: bool
) -> list[str]:
    """Return the vectors that may be a matrix's labels. Names decide between equal lengths."""
    by_rows = [y for y in vectors if vectors[y] == shape[0]]
    fitting = by_rows or [y for y in vectors if vectors[y] == shape[-1] > shape[0]]
    own = [y for y in fitting if _part(y) == _part(name)] or fitting * is_alone
    return _twins(name, vectors) or [y for y in own if LABEL_NAME.fullmatch(y)] or own


def _twins(name: str, vectors: dict[str, int]) -> list[str]:
    """Return y for X, and ytest for Xtest."""
    return [y for y in vectors if name[0] in "xX" and y.lower() == f"y{name[1:].lower()}"]


def _part(name: str) -> str:
    return _PART.findall(name)[0].lower()


def _column(values: Array, name: str, number: int, rows: Array) -> Column:
    if values.dtype.kind not in "biuf":
        text = read_columns([name], values.astype(str)[:, None].tolist())[0][0]
        return Column.of(name, number, text.cells, text.at)
    numbers = values.astype(np.uint8) if values.dtype == bool else values
    return Column.of(name, number, Cells.of_numbers(numbers), rows)
