"""The files that a learner has given, their choices, and the points that these make."""

from dataclasses import dataclass, replace

from dualsvm.caching import cached_property
from dualsvm.core.points import Points
from dualsvm.errors import DualSvmError, InputError
from dualsvm.files.reading import Choices, Table, read_table, suggest
from dualsvm.files.recipe import Recipe, blaming_the_test_file, read_training
from dualsvm.files.selection import select
from dualsvm.files.table import is_workbook, sheet_names
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.text.messages import Message, msg, paragraph

READ_APART = 3_000_000  # bytes; reading more here would hold up other learners' clicks
READING_TIME = 120  # seconds
MOST_CLASSES_OFFERED = 100


@dataclass(frozen=True, eq=False)
class Upload:
    name: str  # empty for a pasted table
    table: Table | None
    failure: Message | None
    sheets: tuple[str, ...]
    sheet: str | None
    content: bytes  # kept only where another sheet may be wanted

    @classmethod
    def of(cls, content: bytes, name: str, sheet: str | None = None) -> "Upload":
        try:
            if len(content) > READ_APART or is_workbook(content):  # which is compressed
                table = workers.run(read_table, content, name, sheet, clock=Clock(READING_TIME))
            else:
                table = read_table(content, name, sheet)
        except DualSvmError as error:
            sheets = sheet_names(content)
            return cls(name, None, error.message, sheets, sheet, content if sheets else b"")
        sheets, chosen = table.sheets.names, table.sheets.chosen
        return cls(name, table, None, sheets, chosen, content if len(sheets) > 1 else b"")

    def at_sheet(self, index: int) -> "Upload":
        return Upload.of(self.content, self.name, self.sheets[index])

    def as_test(self) -> Table:
        if self.table is None:
            with blaming_the_test_file():
                raise InputError(self.failure)
        return self.table


@dataclass(frozen=True)
class Result:
    points: Points | None = None
    test: Points | None = None
    recipe: Recipe | None = None
    failure: Message | None = None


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
            return Result(failure=error.message)

    def _read(self) -> Result:
        if self.table is None:
            return Result(failure=self.train.failure)
        if self.suggestion.label is None:
            return Result(failure=paragraph(*self.suggestion.label_notes))
        if len(self.suggestion.classes) > MOST_CLASSES_OFFERED:
            why = msg(
                "The label column has %(count)s different values, so it does not hold classes. "
                "Choose another label column.",
                count=len(self.suggestion.classes),
            )
            return Result(failure=why)
        choices = self.suggestion.label, self.positive, self.negative, self.features
        points, recipe = read_training(self.table, select(self.table, *choices), self.standardise)
        if self.test is None:
            return Result(points, recipe=recipe)
        return Result(*recipe.read_test(self.test.as_test(), points))

    def with_label(self, label: int) -> "ImportForm":
        return replace(self, label=label, positive=None, negative=None, features=None)

    def with_class(self, name: str | None, is_positive: bool) -> "ImportForm":
        """Choose one class and keep the other. Choosing the other's class swaps the two."""
        own, other = (self.positive, self.negative)[:: 1 if is_positive else -1]
        if len(self.classes) == 2:
            other = next(each for each in self.classes if each != name)
        elif other == name:
            other = own
        positive, negative = (name, other) if is_positive else (other, name)
        return replace(self, positive=positive, negative=negative)
