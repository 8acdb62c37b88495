"""Finding a training file's columns and classes in its test file."""

from dataclasses import replace

from dualsvm.errors import InputError
from dualsvm.files.cells import read_columns
from dualsvm.files.choices import suggest
from dualsvm.files.classes import read_classes
from dualsvm.files.limits import check_shape
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.selection import Selection
from dualsvm.files.table import Table
from dualsvm.text.messages import msg


def equally_wide(train: Table, test: Table) -> tuple[Table, Table]:
    """Give two LIBSVM files the same features. One that a file never mentions is 0 in it."""
    if train.first_index is None or test.first_index is None:
        return train, test
    first = min(train.first_index, test.first_index)
    end = max(train.first_index + len(train.columns), test.first_index + len(test.columns)) - 1

    def widened(table: Table, own_first: int) -> Table:
        check_shape(len(table), end - first)
        label, *features = table.columns
        given = dict(enumerate(features, start=own_first))
        if len(given) == end - first:
            return table
        (zeros,), _ = read_columns([""], [["0"]] * len(table))
        columns = [given.get(k) or zeros.as_sparse_feature(k) for k in range(first, end)]
        return replace(table, columns=(label, *columns), first_index=first)

    return widened(train, train.first_index), widened(test, test.first_index)


def matching_selection(train: Table, test: Table, selection: Selection) -> Selection:
    """Match columns by name where both files name them, and otherwise by position."""
    if _names_its_features(train) and _names_its_features(test) and train.names != test.names:
        features = tuple(_namesake(train, test, index) for index in selection.features)
        # An export renames its label column.
        label = suggest(test, None, features).label if train.saved or test.saved else None
        label = _namesake(train, test, selection.label) if label is None else label
    elif _width(train) != _width(test):
        raise InputError(
            msg(
                "It has %(count)s columns, but the training file has %(expected)s.",
                count=_width(test),
                expected=_width(train),
            )
        )
    elif train.label is not None and test.label is not None and train.label != test.label:
        raise InputError(msg("Its label is in another column. Give both files the same format."))
    else:
        label, features = selection.label, selection.features
    _refuse_other_classes(test, label, selection.classes)
    return replace(selection, label=label, features=features, notes=())


def _names_its_features(table: Table) -> bool:
    return bool(table.saved.feature_names) if table.saved else table.has_header


def _width(table: Table) -> int:
    return table.saved.label + 1 if table.saved else len(table.columns)


def _namesake(train: Table, test: Table, index: int) -> int:
    column = train.columns[index]
    if test.names.count(column.name) != 1 or train.names.count(column.name) != 1:
        raise InputError(
            msg(
                "It needs exactly one column named %(name)s, to match the training file.",
                name=quoted(column.name),
            )
        )
    return test.names.index(column.name)


def _refuse_other_classes(test: Table, label: int, known: tuple[str, ...]) -> None:
    """Labels 0 and 1 beside −1 and +1 must not pass for a third class that is left out."""
    classes = read_classes(test, label)
    shared = {classes.index(name) for name in known} - {None}
    strangers = [name for code, name in enumerate(classes.names) if code not in shared]
    if strangers and (len(known) == 2 or len(strangers) > len(shared)):
        raise InputError(
            msg(
                "Its labels include %(found)s, but the training file has %(known)s. "
                "Use the same labels in both.",
                found=names_listed(strangers),
                known=names_listed(known),
            )
        )
