"""How a training file was read: all that is needed to read a test file in the same way."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import orjson

from dualsvm.core.points import Points, Scaling, read_scaling, standardised
from dualsvm.errors import InputError
from dualsvm.files.extraction import extract
from dualsvm.files.matching import Outline, matching_selection, with_sparse_features
from dualsvm.files.selection import Selection
from dualsvm.files.table import Table
from dualsvm.text.messages import msg, paragraph

SAME_POINTS = msg(
    "These test points are the training points, so they only repeat the training error. "
    "Choose another file, or another sheet."
)


@dataclass(frozen=True)
class Recipe:
    outline: Outline
    selection: Selection
    scaling: Scaling

    def read_test(self, test: Table, train: Points) -> tuple[Points, Points, "Recipe"]:
        """Return the training points, the test points, and the recipe for another test file.

        The first and last are new only where a LIBSVM test file brings more features.
        """
        with blaming_the_test_file():
            train, recipe = self._widened(test, train)
            outline, selection = recipe.outline, recipe.selection
            if outline.sparse_range and test.first_index is not None:
                test = with_sparse_features(test, outline.sparse_range)
            points = extract(test, matching_selection(outline, test, selection))
            points = _scaled(points, recipe.scaling)
        if np.array_equal(points.X, train.X):
            points = replace(points, messages=(SAME_POINTS, *points.messages))
        return train, replace(points, feature_names=train.feature_names), recipe

    def _widened(self, test: Table, train: Points) -> tuple[Points, "Recipe"]:
        """A feature that only the test file has is 0 in training, unless a few were chosen."""
        own, other = self.outline.sparse_range, Outline.of(test).sparse_range
        if not (own and other) or self.selection.features != tuple(range(1, len(own) + 1)):
            return train, self
        before, after = max(0, own.start - other.start), max(0, other.stop - own.stop)
        if not before + after:
            return train, self
        d = before + len(own) + after
        test.limits.check_points(len(train), d)
        outline = replace(self.outline, first_index=own.start - before, width=d + 1)
        selection = replace(self.selection, features=tuple(range(1, d + 1)))
        unscaled = ((0.0, 1.0),)
        scaling = self.scaling and unscaled * before + self.scaling + unscaled * after
        X = np.pad(train.X, ((0, 0), (before, after)), constant_values=0.0)
        return replace(train, X=X, scaling=scaling), Recipe(outline, selection, scaling)

    def as_text(self) -> str:
        return orjson.dumps(replace(self, selection=replace(self.selection, notes=()))).decode()

    @classmethod
    def from_text(cls, text: str) -> "Recipe | None":
        """Return None for text that is damaged, since it may come from a file."""
        try:
            saved = orjson.loads(text)
            outline = Outline.from_json(saved["outline"])
            label, features, classes, positive, negative, _ = saved["selection"].values()
            selection = Selection(
                int(label),
                tuple(map(int, features)),
                tuple(map(str, classes)),
                str(positive),
                None if negative is None else str(negative),
                (),
            )
            scaling = read_scaling(saved["scaling"], len(features))
        except (LookupError, TypeError, ValueError, AttributeError):
            return None
        count = len(outline.names) or outline.width
        has_columns = all(0 <= k < count for k in (selection.label, *selection.features))
        return cls(outline, selection, scaling) if has_columns else None


def read_training(table: Table, selection: Selection, standardise: bool) -> tuple[Points, Recipe]:
    points = extract(table, selection)
    scaling = _standard_scaling(points.unscaled()) if standardise else points.scaling
    return _scaled(points, scaling), Recipe(Outline.of(table), selection, scaling)


@contextmanager
def blaming_the_test_file() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(paragraph(msg("The test file cannot be used."), error.message)) from error


def _standard_scaling(points: Points) -> Scaling:
    X = points.X.astype(float)
    mean, deviation = X.mean(axis=0), X.std(axis=0)
    is_constant = (np.ptp(X, axis=0) == 0) | (deviation == 0)  # rounding has a deviation
    centres, units = np.where(is_constant, X[0], mean), np.where(is_constant, 1, deviation)
    return tuple(zip(centres.tolist(), units.tolist(), strict=True))


def _scaled(points: Points, scaling: Scaling) -> Points:
    """An exported file may come with a scaling of its own, which is undone if it differs."""
    if not scaling:
        return points.unscaled()
    X = points.X if points.scaling == scaling else standardised(points.unscaled().X, scaling)
    note = msg(
        "Each feature is standardised by its mean and standard deviation in the training points. "
        "This changes the problem, and so the boundary, the margin and the support vectors."
    )
    return replace(points, X=X, messages=(*points.messages, note), scaling=scaling)
