"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import io
import re

from dualsvm.errors import InputError
from dualsvm.files.delimited import sample_lines
from dualsvm.files.limits import Row, check_shape, gather
from dualsvm.files.phrases import quoted

_LINE = re.compile(r"[^\s:,;]+(\s+qid:\d+)?\s+\d+:[^\s:]+(\s+\d+:|\s*$)")


def is_sparse(text: str) -> bool:
    lines = [line.partition("#")[0] for line in sample_lines(text)]
    with_features = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LINE.match(line)) for line in with_features) > len(with_features)


def read_sparse(text: str) -> tuple[list[str], list[Row]]:
    """Return the columns' names and the rows in full, label first."""
    lines = enumerate(io.StringIO(text, newline=None), start=1)
    rows = gather((line, content.partition("#")[0].split()) for line, content in lines)
    features = [_features(line, cells) for line, cells in rows]
    used = set().union(*features)
    indices = range(0 if 0 in used else 1, max(used, default=0) + 1)
    check_shape(len(rows), len(indices))
    for (_, cells), given in zip(rows, features, strict=True):
        cells[1:] = [given.get(index, "0") for index in indices]
    return ["label", *(f"feature {index}" for index in indices)], rows


def _features(line: int, cells: list[str]) -> dict[int, str]:
    if ":" in cells[0]:
        raise InputError(f"Line {line} has no label. Put one before {quoted(cells[0])}.")
    features: dict[int, str] = {}
    for pair in cells[1:]:
        digits, _, value = pair.partition(":")
        if digits == "qid":
            continue
        if not (digits.isdecimal() and len(digits) < 19 and value):
            raise InputError(f"Line {line}: {quoted(pair)} should be index:value, such as 3:0.5.")
        if (index := int(digits)) in features:
            raise InputError(f"Line {line} gives feature {index} twice. Remove one.")
        features[index] = value
    return features
