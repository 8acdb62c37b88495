"""Weka's .arff files."""

import re

import arff

from dualsvm.errors import InputError
from dualsvm.files.layout import Layout
from dualsvm.files.limits import SPARE_COLUMNS, Limits
from dualsvm.text.messages import msg

_START = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*@relation\s", re.IGNORECASE)
# The library cuts the decimals off an “integer”, which Weka does not, and knows no dates.
_READ_AS_TEXT = re.compile(r"(?i)^(\s*@attribute\s.*\s)(integer|date(\s+['\"y].*)?)\s*$")


def is_arff(text: str) -> bool:
    return _START.match(text) is not None


def read_arff(text: str, limits: Limits) -> Layout:
    lines = [_READ_AS_TEXT.sub(r"\1string", line).strip() for line in re.split("\r\n?|\n", text)]
    with_data = [n for n, line in enumerate(lines, start=1) if line and line[0] not in "%@"]
    try:
        document = arff.load(iter(lines), return_type=arff.DENSE_GEN)
    except (arff.ArffException, ValueError) as error:
        raise InputError(
            msg("The header of this .arff file cannot be read. Check its @attribute lines.")
        ) from error
    names = [name for name, _ in document["attributes"]]
    limits.check_table(len(with_data), len(names) - SPARE_COLUMNS)
    rows = []
    for line in with_data:
        try:
            values = next(document["data"])
        except (arff.ArffException, ValueError, StopIteration) as error:
            raise InputError(
                msg("Line %(line)s does not fit the @attribute lines of this file.", line=line)
            ) from error
        rows.append((line, ["?" if value is None else str(value) for value in values]))
    return Layout(names, rows)
