"""The files that a learner has given, their choices, and the points that these make."""

import json
import re
from dataclasses import dataclass, replace

from dualsvm.caching import cached_property
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.limits import TooLarge
from dualsvm.files.reading import Choices, Table, suggest
from dualsvm.files.recipe import Recipe, read_training
from dualsvm.files.selection import select
from dualsvm.files.upload import Upload
from dualsvm.text.messages import Message, msg, paragraph

MOST_CLASSES_OFFERED = 100
PASTED_NAME = "points.csv"


@dataclass(frozen=True)
class Result:
    points: Points | None = None
    test: Points | None = None
    recipe: Recipe | None = None
    failure: Message | None = None
    needs_python: bool = False  # the failure is one of size, and `ImportForm.python` does the job


@dataclass(frozen=True, eq=False)
class ImportForm:
    """A choice that is None is left to the reader."""

    train: Upload
    test: Upload | None = None
    label: int | None = None
    positive: str | None = None
    negative: str | None = None
    features: tuple[int, ...] | None = None
    standardise: bool = False

    @property
    def table(self) -> Table | None:
        return self.train.table

    @cached_property
    def suggestion(self) -> Choices:
        assert self.table
        return suggest(self.table, self.label)

    @property
    def classes(self) -> tuple[str, ...]:
        classes = self.suggestion.classes
        return classes if len(classes) <= MOST_CLASSES_OFFERED else ()

    @property
    def chosen_features(self) -> tuple[int, ...]:
        return self.suggestion.features if self.features is None else self.features

    @cached_property
    def result(self) -> Result:
        try:
            return self._read()
        except InputError as error:
            return Result(failure=error.message, needs_python=isinstance(error, TooLarge))

    def _read(self) -> Result:
        excess = self.train.excess
        if self.table is None or self.train.failure:
            return Result(
                failure=self.train.failure or excess,
                needs_python=bool(excess and not self.train.failure),
            )
        if self.suggestion.label is None:
            promise = excess and msg("Lines of Python that read the whole file will then appear.")
            return Result(failure=paragraph(excess, *self.suggestion.label_notes, promise))
        if len(self.suggestion.classes) > MOST_CLASSES_OFFERED:
            why = msg(
                "The label column has %(count)s different values, so it does not hold classes. "
                "Choose another label column.",
                count=len(self.suggestion.classes),
            )
            return Result(failure=paragraph(excess, why))
        if excess:
            raise TooLarge(excess)
        choices = self.suggestion.label, self.positive, self.negative, self.features
        points, recipe = read_training(self.table, select(self.table, *choices), self.standardise)
        if self.test is None:
            return Result(points, recipe=recipe)
        return Result(*recipe.read_test(self.test.as_test(), points))

    @property
    def python(self) -> str:
        """Lines that read the files as this form would, and solve."""
        train, test, table = self.train, self.test, self.table
        label = self.suggestion.label if table and table.label is None else self.label
        name = table and label is not None and table.columns[label].is_named and table.names[label]
        choices = {
            "label": name if table and table.names.count(name) == 1 else label,
            "label_file": train.label_file,
            "test_label_file": test and test.label_file,
            "positive": _as_typed(self.positive),
            "negative": _as_typed(self.negative),
            "features": self.features,
            "sheet": train.sheet if len(train.sheets) > 1 else None,
            "test_sheet": test.sheet if test and len(test.sheets) > 1 else None,
        }
        given = [_literal(file.name or PASTED_NAME) for file in (train, test) if file]
        given += [f"{key}={_literal(value)}" for key, value in choices.items() if value is not None]
        given += ["standardise=True"] * self.standardise
        call = "data, test = dualsvm.read_train_test" if test else "data = dualsvm.read_points"
        lines = [
            "import dualsvm\n",
            *["# Where needed, add label_file=..., or positive=... and negative=..."] * (not table),
            f"{call}({', '.join(given)})",
            "solution = dualsvm.solve(data.X, data.y, C=1)",
            r'print(*data.notes, solution, sep="\n")',
            *['print("Test error:", (solution.predict(test.X) != test.y).mean())'] * bool(test),
        ]
        return "\n".join(lines)

    def with_label(self, label: int | None) -> "ImportForm":
        form = replace(self, label=label, positive=None, negative=None, features=None)
        if not (form.table and form.train.excess and form.classes):
            return form
        # The rest of the file may bring more classes, so the lines of Python must name theirs.
        *before, positive = form.classes[:2]
        return replace(form, positive=positive, negative=before[0] if before else None)

    def with_class(self, name: str | None, is_positive: bool) -> "ImportForm":
        """Choose one class and keep the other. Choosing the other's class swaps the two."""
        own, other = (self.positive, self.negative)[:: 1 if is_positive else -1]
        if len(self.classes) == 2:
            other = next(each for each in self.classes if each != name)
        elif other == name:
            other = own
        positive, negative = (name, other) if is_positive else (other, name)
        return replace(self, positive=positive, negative=negative)


def _as_typed(name: str | None) -> str | int | None:
    return int(name) if name and re.fullmatch("0|-?[1-9][0-9]{0,8}", name) else name


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
