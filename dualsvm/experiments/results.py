"""An experiment's table, in the form that the document saves, so that a reload keeps it."""

import csv
import io
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from typing import Any
from urllib.parse import parse_qs

import orjson

from dualsvm.core.model import Model
from dualsvm.core.points import MOST_ROWS
from dualsvm.errors import InputError
from dualsvm.experiments.sweep import PARAMETERS, Row, Sweep
from dualsvm.experiments.validation import Validation
from dualsvm.files import link
from dualsvm.files.cells import is_number
from dualsvm.files.link import read_field
from dualsvm.text.numbers import IN_ASCII, spell

_POWER = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) *(?:\^|\*\*) *[({]? *([-+]?\d{1,2}(?:\.\d+)?) *[)}]?")


@dataclass(frozen=True)
class Line:
    """One model's row of the table."""

    setting: dict[str, Any]
    measures: dict[str, float | None]
    is_inseparable: bool


@dataclass(frozen=True)
class Results:
    model: Model  # gives whatever was not varied
    points: str  # a digest of those that were solved
    varied: dict[str, int]  # how many values each has
    lines: tuple[Line, ...] = ()
    plan: str = ""  # a digest of the settings that it was run with
    validation: Validation | None = None

    @property
    def planned(self) -> int:
        return math.prod(self.varied.values())

    @property
    def plotted(self) -> list[str]:
        """What has several values. The last has the most, and runs across the chart."""
        return sorted((k for k in self.varied if self.varied[k] > 1), key=self.varied.__getitem__)

    @property
    def measures(self) -> list[str]:
        return list(self.lines[0].measures) if self.lines else []

    def with_rows(self, sweep: Sweep, rows: Sequence[Row]) -> "Results":
        lines = [
            Line(
                dict(row.setting),
                {name: record[name] for name in record if name not in (*PARAMETERS, "failure")},
                row.is_inseparable,
            )
            for row, record in zip(rows, sweep.records(rows), strict=True)
        ]
        return replace(self, lines=tuple(lines))

    def model_of(self, line: Line) -> Model:
        return replace(self.model, **{k: v for k, v in line.setting.items() if k != "positive"})

    def as_csv(self) -> bytes:
        text, validation = io.StringIO(), self.validation.columns if self.validation else {}
        rows = [
            [
                *(_guarded(_spelt(line.setting[name])) for name in self.varied),
                *line.measures.values(),
                *validation.values(),
            ]
            for line in self.lines
        ]
        csv.writer(text).writerows([[*self.varied, *self.measures, *validation], *rows])
        return text.getvalue().encode("utf-8-sig", "replace")

    def as_text(self) -> str:
        lines = [
            [
                [_spelt(line.setting[name]) for name in self.varied],
                [repr(value) for value in line.measures.values()],  # JSON has no ∞
                line.is_inseparable,
            ]
            for line in self.lines
        ]
        model = link.write_model(self.model)
        validation = self.validation and astuple(self.validation)
        saved = [model, self.points, self.varied, self.measures, lines, self.plan, validation]
        return orjson.dumps(saved).decode()

    @classmethod
    def from_text(cls, text: str) -> "Results | None":
        """Return None if there are none, or they are damaged."""
        try:
            model, points, varied, measures, saved, *more = orjson.loads(text)
            plan, splits = more or ("", None)  # which older results lack
            validation = Validation(*splits) if splits else None
            if validation:
                validation.check(MOST_ROWS)
            lines = tuple(
                Line(
                    {k: _read(k, word) for k, word in zip(varied, setting, strict=True)},
                    {str(k): _measure(word) for k, word in zip(measures, values, strict=True)},
                    bool(is_inseparable),
                )
                for setting, values, is_inseparable in saved
            )
            model = link.read_model(parse_qs(model))[0]
            counts = {name: int(count) for name, count in varied.items()}
            return cls(model, str(points), counts, lines, str(plan), validation)
        except (InputError, ValueError, TypeError, AttributeError):
            return None


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else spell(value)


def _read(name: str, word: str) -> Any:
    if name not in PARAMETERS:
        raise ValueError(name)
    return str(word) if name == "positive" else read_parameter(name, word)


def _measure(word: str) -> float | None:
    constants = {"None": None, "True": True, "False": False}
    return constants[word] if word in constants else int(word) if word.isdecimal() else float(word)


def _guarded(cell: str) -> str:
    """A spreadsheet would run a class named =…, and take 1/3 for a date."""
    return cell if cell[:1].isalpha() or (is_number(cell) and "/" not in cell) else f"'{cell}"


def read_parameter(name: str, word: str) -> Any:
    """Read a model's number, within the limits of a board. Homework writes 2^-5, 10**-3 or 10⁻³."""
    plain = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", word.strip()).translate(IN_ASCII)
    if (power := _POWER.fullmatch(plain)) and (base := Fraction(power[1])):
        with suppress(OverflowError):
            word = spell(base ** Fraction(power[2]))
    return read_field(name, word)
