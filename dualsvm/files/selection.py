"""The label, the two classes and the features: what was asked for, with the rest suggested."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from dualsvm.errors import InputError
from dualsvm.files.cells import is_number
from dualsvm.files.choices import suggest
from dualsvm.files.classes import Classes, read_classes
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.table import Table
from dualsvm.text.messages import Message, listed, msg, paragraph

RARE = 3  # a class of so few rows may be a typing slip


@dataclass(frozen=True)
class Selection:
    """Columns are indices from 0."""

    label: int
    features: tuple[int, ...]
    classes: tuple[str, ...]  # all that the label column holds
    positive: str
    negative: str | None  # None for all the other classes
    notes: tuple[Message, ...]


def select(
    table: Table,
    label: str | int | None = None,
    positive: object = None,
    negative: object = None,
    features: Iterable[str | int] | None = None,
) -> Selection:
    if len(table.columns) < 2:
        raise InputError(
            msg(
                "Only one column was found, but a point needs a feature and a label. "
                "Separate them with commas, semicolons, tabs or spaces."
            )
        )
    chosen = None if features is None else _column_indices(table, features)
    given = None if label is None else _column_index(table, label)
    if table.label_lines is not None and given not in (None, table.label):
        raise InputError(msg("Give a label column or a label file, but not both."))
    choices = suggest(table, given, chosen or (), positive)
    if choices.label is None:
        raise InputError(paragraph(*choices.label_notes))
    title = table.columns[choices.label].title
    used = choices.features if chosen is None else chosen
    feature_notes = choices.feature_notes if used == choices.features else ()
    if choices.label in used:
        raise InputError(msg("The label, %(column)s, cannot be a feature too.", column=title))
    if not used:
        raise InputError(paragraph(*feature_notes, msg("Choose a column of numbers as a feature.")))
    classes = read_classes(table, choices.label)
    if negative is None and not table.saved:
        _refuse_a_slip(table, classes, positive)
    plus, minus = _two_classes(table, classes, title, positive, negative)
    notes = (*choices.label_notes, *feature_notes)
    return Selection(choices.label, used, classes.names, plus, minus, notes)


def _column_index(table: Table, column: object) -> int:
    count = len(table.columns)
    if isinstance(column, Integral) and not isinstance(column, bool):
        if not -count <= int(column) < count:
            raise InputError(
                msg(
                    "There is no column %(index)s: indices run from 0 to %(last)s.",
                    index=str(column),
                    last=count - 1,
                )
            )
        return int(column) % count
    matches = [index for index, name in enumerate(table.names) if name == column]
    name = quoted(str(column))
    if len(matches) > 1:
        raise InputError(
            msg("Several columns are named %(name)s. Give an index from 0.", name=name)
        )
    if not matches:
        raise InputError(
            msg(
                "There is no column %(name)s. Choose from %(names)s.",
                name=name,
                names=names_listed(table.names),
            )
        )
    return matches[0]


def _column_indices(table: Table, columns: Iterable[str | int]) -> tuple[int, ...]:
    is_one = isinstance(columns, str) or not isinstance(columns, Iterable)
    indices = tuple(_column_index(table, column) for column in ([columns] if is_one else columns))
    if len(set(indices)) < len(indices):
        raise InputError(msg("A feature is chosen twice. Choose each once."))
    return indices


def _refuse_a_slip(table: Table, classes: Classes, positive: object) -> None:
    """Among labels that are numbers, a rare word such as “l” or “(1)” is a typing slip."""
    is_word = np.array([not is_number(name) for name in classes.names], dtype=bool)
    if is_word.all() or not is_word.any():
        return
    word = int(is_word.argmax())
    if len(classes.names) == 2:
        is_slip = any(map(str.isdigit, classes.names[word]))
    else:
        counts = np.bincount(classes.codes[classes.codes >= 0])
        is_slip = counts[is_word].sum() <= counts[~is_word].min()
    if is_slip and (positive is None or classes.index(positive) != word):
        raise InputError(
            msg(
                "Line %(line)s: the label %(word)s is not a number, but %(number)s is. "
                "Mend that line, or choose both classes.",
                line=table.lines_of_labels[classes.codes == word][0],
                word=quoted(classes.names[word]),
                number=quoted(classes.names[0]),
            )
        )


def _two_classes(
    table: Table, classes: Classes, title: Message, positive: object, negative: object
) -> tuple[str, str | None]:
    """Return the names of the +1 class and of the −1 class, which is None for all the others."""
    names = classes.names
    if not names:
        raise InputError(
            msg("There are no labels in %(column)s. Choose another label column.", column=title)
        )
    if len(names) == 1:
        raise InputError(
            msg(
                "The label, %(column)s, has only the class %(name)s. "
                "Add a second class, or choose another label column.",
                column=title,
                name=quoted(names[0]),
            )
        )
    if len(names) > 2 and positive is None:
        codes, firsts, counts = np.unique(classes.codes, return_index=True, return_counts=True)
        found = [
            msg("%(name)s (from line %(line)s)", name=quoted(names[code]), line=line)
            if count <= RARE
            else quoted(names[code])
            for code, line, count in zip(codes, table.lines_of_labels[firsts], counts, strict=True)
            if code >= 0
        ]
        raise InputError(
            msg(
                "The label, %(column)s, has more than two classes: %(classes)s. Choose the "
                "positive class. It is set against all the rest, unless you choose a negative one.",
                column=title,
                classes=listed(found),
            )
        )
    minus = None if negative is None else classes.find(negative)
    plus = 1 - (minus or 0) if positive is None else classes.find(positive)
    if minus == plus:
        raise InputError(msg("The positive and the negative class are the same. Choose two."))
    if len(names) == 2:
        minus = 1 - plus
    return names[plus], None if minus is None else names[minus]
