"""A column read as labels: its classes, and the class of each row."""

import math
from contextlib import suppress
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pandas as pd

from dualsvm.arithmetic import Array
from dualsvm.core.inputs import reads_as_positive
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.cells import NO_LABEL
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import msg
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]  # in sort order, but “-” before “+”, “x” before “o”, and so on
    codes: Array  # each row's index in `names`, or −1 where it has no label

    def index(self, wanted: object) -> int | None:
        """Return the index of a class. 1, 1.0 and “+1” all find the same one."""
        text = normalize("NFC", str(wanted))
        spellings = [str(wanted), text, text.strip()]
        with suppress(InputError, OverflowError):
            number = spell(float(parse_number(text)))
            spellings += [number, f"+{number}"]
        return next((self.names.index(name) for name in spellings if name in self.names), None)

    def find(self, wanted: object) -> int:
        if (index := self.index(wanted)) is None:
            raise InputError(
                msg(
                    "There is no class %(name)s. Choose from %(names)s.",
                    name=quoted(str(wanted)),
                    names=names_listed(self.names),
                )
            )
        return index

    def rows_of(self, wanted: object) -> Array:
        return self.codes == self.index(wanted)


def read_classes(table: Table, label: int) -> Classes:
    column = table.columns[label]
    codes, texts = pd.factorize(
        np.array([normalize("NFC", cell) for cell in column.text()], object)
    )
    values = column.values[np.unique(codes, return_index=True)[1]].tolist()
    # Numbers sort by value and before words, and 1.0 is the same class as +1.
    keys = [
        (math.inf, text) if not math.isfinite(value) else (value, "")
        for text, value in zip(texts.tolist(), values, strict=True)
    ]
    found = {key for key in keys if key[0] < math.inf or key[1].lower() not in NO_LABEL}
    signs = [(-1.0, ""), (1.0, "")]
    known: tuple[str, ...]
    if table.saved and label == table.saved.label:
        order, known = signs + sorted(found - set(signs)), table.saved.class_names
    else:
        order, known = sorted(found), Points.class_names if found == set(signs) else ()
        if len(order) == 2 and reads_as_positive(order[0][1], order[1][1]):
            order.reverse()
    names = [*known, *(text or spell(value) for value, text in order[len(known) :])]
    index = {key: code for code, key in enumerate(order)}
    return Classes(tuple(names), np.array([index.get(key, -1) for key in keys])[codes])
