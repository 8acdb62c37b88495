"""MATLAB's .mat files: a matrix X with a vector y, and perhaps Xval with yval."""

import io
import math
from typing import Literal

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse

from dualsvm.errors import InputError
from dualsvm.files.limits import Row, check_shape
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.sheets import Sheets, require_sheet
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import msg

HEADER, TAG = 128, 8  # bytes, before all the variables and before each one


def read_matlab(content: bytes, sheet: str | None) -> tuple[list[Row], Sheets]:
    """Return a row for each point, label last. Each X that has its y counts as a sheet."""
    if _is_cut_off(content):
        raise InputError(
            msg("This .mat file is cut off before its end. Download or save it again.")
        )
    try:  # in a worker, since one wrong byte can crash SciPy's reader and its whole process
        return workers.run(_read, content, sheet, clock=Clock())
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            msg("This .mat file is damaged or in a format that cannot be read. Save it with -v7.")
        ) from error


def _is_cut_off(content: bytes) -> bool:
    """Each variable states its length. SciPy lists those before the cut, as if they were all."""
    order: Literal["little", "big"] = "big" if content[HEADER - 2 : HEADER] == b"MI" else "little"
    end = HEADER
    while end < len(content) and any(content[end : end + TAG]):  # padding is no variable
        end += TAG + int.from_bytes(content[end + TAG // 2 : end + TAG], order)
    return content.startswith(b"MATLAB 5.0") and end > len(content)


def _read(content: bytes, sheet: str | None) -> tuple[list[Row], Sheets]:
    shapes = {name: shape for name, shape, _ in whosmat(io.BytesIO(content))}
    labels = {name[1:]: name for name in shapes if name[0] in "yY"}
    names = tuple(sorted(name for name in shapes if name[0] in "Xx" and name[1:] in labels))
    if not names:
        raise InputError(
            msg(
                "A .mat file needs a matrix named X and labels named y. This one holds %(names)s.",
                names=names_listed(list(shapes) or [""]),
            )
        )
    likeliest = min(names, key=lambda name: (len(name) > 1, "train" not in name.lower()))
    X_name = likeliest if sheet is None else require_sheet(sheet, names)
    y_name = labels[X_name[1:]]
    count = math.prod(shapes[y_name])
    if len(shapes[X_name]) != 2 or shapes[X_name][0] != count or not math.prod(shapes[X_name]):
        raise InputError(
            msg(
                "%(X)s is %(X_size)s and %(y)s is %(y_size)s. Each point needs one row of %(X)s "
                "and one entry of %(y)s.",
                X=quoted(X_name),
                y=quoted(y_name),
                X_size=" × ".join(map(str, shapes[X_name])),
                y_size=" × ".join(map(str, shapes[y_name])),
            )
        )
    check_shape(*shapes[X_name])
    found = loadmat(io.BytesIO(content), variable_names=[X_name, y_name], squeeze_me=True)
    X, y = (
        np.reshape(array.toarray() if issparse(array) else array, (count, -1)).astype(str).tolist()
        for array in (found[X_name], found[y_name])
    )
    rows = [(n + 1, X[n] + y[n]) for n in range(count)]
    return rows, Sheets(names, X_name)
