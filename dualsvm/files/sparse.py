"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import io
import re

from dualsvm.errors import InputError
from dualsvm.files.delimited import sample_lines
from dualsvm.files.layout import Layout
from dualsvm.files.limits import check_shape, gather
from dualsvm.files.phrases import quoted
from dualsvm.text.messages import msg

_LINE = re.compile(r"(\d+(,\d+)+|[^\s:,;]+)(\s+qid:\d+)?\s+\d+:[^\s:]+(\s+\d+:|\s*$)")


def is_sparse(text: str) -> bool:
    lines = [line.partition("#")[0] for line in sample_lines(text)]
    with_features = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LINE.match(line)) for line in with_features) > len(with_features)


def read_sparse(text: str) -> Layout:
    """Return the rows in full, label first."""
    lines = enumerate(io.StringIO(text, newline=None), start=1)
    rows = gather((line, content.partition("#")[0].split()) for line, content in lines)
    features = [_features(line, cells) for line, cells in rows]
    used = set().union(*features)
    indices = range(0 if 0 in used else 1, max(used, default=0) + 1)
    check_shape(len(rows), len(indices))
    for (_, cells), given in zip(rows, features, strict=True):
        cells[1:] = [given.get(index, "0") for index in indices]
    return Layout(None, rows, label=0, first_index=indices.start)


def _features(line: int, cells: list[str]) -> dict[int, str]:
    if ":" in cells[0]:
        raise InputError(
            msg(
                "Line %(line)s has no label. Put one before %(cell)s.",
                line=line,
                cell=quoted(cells[0]),
            )
        )
    if "," in cells[0]:
        raise InputError(
            msg(
                "Line %(line)s has several labels, %(cell)s. Give each point one.",
                line=line,
                cell=quoted(cells[0]),
            )
        )
    features: dict[int, str] = {}
    for pair in cells[1:]:
        digits, _, value = pair.partition(":")
        if digits == "qid":
            continue
        if not (digits.isdecimal() and len(digits) < 19 and value):
            raise InputError(
                msg(
                    "Line %(line)s: %(cell)s should be index:value, such as 3:0.5.",
                    line=line,
                    cell=quoted(pair),
                )
            )
        if (index := int(digits)) in features:
            raise InputError(
                msg(
                    "Line %(line)s gives feature %(index)s twice. Remove one.",
                    line=line,
                    index=index,
                )
            )
        features[index] = value
    return features
