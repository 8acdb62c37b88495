"""A column read as labels: its classes, and the class of each row."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dualsvm.arithmetic import Array
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.cells import NO_LABEL
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.table import Table
from dualsvm.text.numbers import parse_number, spell


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]  # in sort order, but “-” before “+”, and an exported −1 before +1
    codes: Array  # each row's index in `names`, or −1 where it has no label

    def find(self, wanted: object) -> int:
        """Return the index of a class. 1, 1.0 and “+1” all find the same one."""
        text = str(wanted)
        spellings = [text, text.strip()]
        with suppress(InputError, OverflowError):
            number = spell(float(parse_number(text)))
            spellings += [number, f"+{number}"]
        for spelling in spellings:
            if spelling in self.names:
                return self.names.index(spelling)
        raise InputError(
            f"There is no class {quoted(text)}. Choose from {names_listed(self.names)}."
        )


def read_classes(table: Table, label: int) -> Classes:
    column = table.columns[label]
    codes, texts = pd.factorize(column.text)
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
        if [text for _, text in order] in (["+", "-"], ["+", "−"], ["+", "–"]):
            order.reverse()  # by code point, “+” would become −1
    names = [*known, *(text or spell(value) for value, text in order[len(known) :])]
    index = {key: code for code, key in enumerate(order)}
    return Classes(tuple(names), np.array([index.get(key, -1) for key in keys])[codes])
