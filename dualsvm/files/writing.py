"""Writing points as a CSV file that `read_points` reads back unchanged."""

import csv
import io
from collections.abc import Sequence

from dualsvm.arithmetic import Array, Number, rational
from dualsvm.core.points import Points
from dualsvm.files.saved import write_header
from dualsvm.text.numbers import spell


def points_csv(
    points: Points, alpha: Array | None = None, roles: Sequence[str] | None = None
) -> bytes:
    """Return the features and the label of each point, then its α and role where given."""
    header = write_header(points)
    columns = [[_cell(value) for value in column] for column in points.X.T.tolist()]
    columns.append(["1" if label > 0 else "-1" for label in points.y.tolist()])
    if alpha is not None:
        header.append("alpha")
        columns.append([spell(value) for value in alpha.astype(float).tolist()])
    if roles is not None:
        header.append("role")
        columns.append(list(roles))
    text = io.StringIO()
    csv.writer(text).writerows([header, *zip(*columns, strict=True)])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8


def _cell(value: Number) -> str:
    text = spell(value)
    is_long_integer = not isinstance(value, float) and len(text) > 15 and text[1:].isdigit()
    if is_long_integer and (len(text) > 300 or rational(float(value)) != value):
        text += "/1"  # only fractions are read exactly
    return f"'{text}" if "/" in text else text  # a spreadsheet takes a bare 1/3 for a date
