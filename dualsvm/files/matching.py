"""Finding a training file's columns and classes in its test file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dualsvm.errors import InputError
from dualsvm.files.cells import Column, read_columns
from dualsvm.files.choices import suggest
from dualsvm.files.classes import read_classes
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.files.selection import Selection
from dualsvm.files.table import Table
from dualsvm.text.messages import msg, paragraph


@dataclass(frozen=True)
class Outline:
    """A table without its rows."""

    names: tuple[str, ...]  # empty unless the file names its features
    width: int  # without the columns that an export has after its label
    label: int | None  # where the format itself says which column it is
    first_index: int | None  # in LIBSVM's format, that of the first feature

    @classmethod
    def of(cls, table: Table) -> "Outline":
        saved = table.saved
        is_named = bool(saved.feature_names) if saved else table.has_header
        width = saved.label + 1 if saved else len(table.columns)
        names = table.names if is_named else ()
        return cls(names, width, table.label, table.first_index)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Outline":
        names, width = tuple(map(str, saved["names"])), int(saved["width"])
        if 0 < len(names) < width:
            raise ValueError("too few names")
        label, first = (saved[key] and int(saved[key]) for key in ("label", "first_index"))
        return cls(names, width, label, first)

    @property
    def sparse_range(self) -> range:
        """The indices of a LIBSVM file's features. Other formats have none."""
        first = self.first_index
        return range(0) if first is None else range(first, first + self.width - 1)


def with_sparse_features(table: Table, indices: range) -> Table:
    """Give a LIBSVM file just these features. One that it never mentions is 0."""
    table.limits.check_table(len(table), len(indices))
    label, *features = table.columns
    given = dict(zip(Outline.of(table).sparse_range, features, strict=True))
    if missing := set(indices) - given.keys():
        (zeros,), _ = read_columns([""], [["0"]] * len(table))
        given |= {k: Column.of_sparse_feature(k, zeros.cells, zeros.at) for k in missing}
    return replace(table, columns=(label, *(given[k] for k in indices)), first_index=indices.start)


def matching_selection(train: Outline, test: Table, selection: Selection) -> Selection:
    """Match columns by name where both files name them, and otherwise by position."""
    own = Outline.of(test)
    if train.names and own.names and train.names != own.names:
        features = tuple(_namesake(train, own, index) for index in selection.features)
        # The labels of an export or of a label file have a name that the other file need not use.
        is_renamed = train.label is not None or own.label is not None
        label = suggest(test, None, features).label if is_renamed else None
        label = _namesake(train, own, selection.label) if label is None else label
    elif train.width != own.width:
        why = msg(
            "It has %(count)s columns, but the training file has %(expected)s.",
            count=own.width,
            expected=train.width,
        )
        lacks_labels = own.label is None and own.width == train.width - 1
        advice = msg("If its labels are in a second file, give that too.") if lacks_labels else None
        raise InputError(paragraph(why, advice))
    elif own.label not in (None, train.label, selection.label):
        raise InputError(msg("Its label is in another column. Give both files the same format."))
    else:
        label, features = selection.label, selection.features
    _refuse_other_classes(test, label, selection.classes)
    return replace(selection, label=label, features=features, notes=())


def _namesake(train: Outline, test: Outline, index: int) -> int:
    name = train.names[index]
    if test.names.count(name) != 1 or train.names.count(name) != 1:
        raise InputError(
            msg(
                "It needs exactly one column named %(name)s, to match the training file.",
                name=quoted(name),
            )
        )
    return test.names.index(name)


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
