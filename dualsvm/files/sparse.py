"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import re
from array import array
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from dualsvm.arithmetic import Array
from dualsvm.errors import InputError
from dualsvm.files.cells import Column, numbering, read_cells
from dualsvm.files.delimited import numbered_lines, sample_lines
from dualsvm.files.limits import Limits
from dualsvm.files.phrases import quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import Message, msg

_QUERY, _PAIR = r"qid:\S+", r"[0-9]{1,18}+:[^\s:]++"
_SOUND_LINE = re.compile(rf"([^\s:,]++)(?:\s+{_QUERY})?((?:\s++{_PAIR})*+)")
_LINE = re.compile(r"(\d+(,\d+)+|[^\s:,;]+)(\s+qid:\d+)?\s+\d+:[^\s:]+(\s+\d+:|\s*$)")


def is_sparse(text: str) -> bool:
    lines = [line.partition("#")[0] for line in sample_lines(text)]
    with_features = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LINE.match(line)) for line in with_features) > len(with_features)


@dataclass(frozen=True, eq=False)
class Scattered:
    """Indexes as an array does that is 0 but in `rows`. It is written out only while it is used."""

    length: int
    rows: Array
    codes: Array

    def __array__(self, *_: object, **__: object) -> Array:
        full = np.zeros(self.length, np.intp)
        full[self.rows] = self.codes
        return full


def read_sparse(text: str, limits: Limits) -> Table:
    numbers, width = numbering(), 0
    lines, labels, indices, codes, ends = [], [], array("i"), array("i"), [numbers["0"]]
    for line, content in numbered_lines(text):
        if not (content := content.partition("#")[0].strip()):
            continue
        if not (match := _SOUND_LINE.fullmatch(content)):
            raise InputError(_fault(line, *content.split()))
        pairs = match[2].replace(":", " ").split()
        given = list(map(int, pairs[::2]))
        if len(set(given)) < len(given):
            [(index, _)] = Counter(given).most_common(1)
            raise InputError(
                msg(
                    "Line %(line)s gives feature %(index)s twice. Remove one.",
                    line=line,
                    index=index,
                )
            )
        lines.append(line)
        limits.check_table(len(lines), width := max([width, *given]))
        labels.append(numbers[match[1]])
        indices.extend(given)
        codes.extend(map(numbers.__getitem__, pairs[1::2]))
        ends.append(len(codes))
    cells, notes = read_cells(list(numbers))
    by_row = csr_array((codes, indices, np.array(ends, np.int32)), shape=(len(lines), width + 1))
    matrix = by_row.tocsc()
    first = 0 if matrix.indptr[1] else 1
    columns = [replace(Column.of("", 1, cells, np.array(labels)), name="label")]
    for k in range(first, width + 1):
        part = slice(*matrix.indptr[k : k + 2])
        at = Scattered(len(lines), matrix.indices[part], matrix.data[part])
        columns.append(Column.of_sparse_feature(k, cells, at))
    return Table(
        (*columns,),
        np.array(lines),
        limits,
        (0,),
        is_matrix=True,
        first_index=first,
        notes=(*notes,),
    )


def _fault(line: int, label: str, *pairs: str) -> Message:
    where = {"line": line, "cell": quoted(label)}
    if ":" in label:
        return msg("Line %(line)s has no label. Put one before %(cell)s.", **where)
    if "," in label:
        return msg("Line %(line)s has several labels, %(cell)s. Give each point one.", **where)
    pairs = pairs[bool(re.fullmatch(_QUERY, pairs[0])) :]
    where["cell"] = quoted(next(pair for pair in pairs if not re.fullmatch(_PAIR, pair)))
    return msg("Line %(line)s: %(cell)s should be index:value, such as 3:0.5.", **where)
