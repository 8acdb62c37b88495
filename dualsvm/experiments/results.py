"""An experiment's table, in the form that the document saves, so that a reload keeps it."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs

import orjson

from dualsvm.core.model import Model
from dualsvm.errors import InputError
from dualsvm.experiments.sweep import PARAMETERS, Row, Sweep
from dualsvm.files import link
from dualsvm.files.cells import is_number
from dualsvm.files.link import read_field
from dualsvm.text.numbers import spell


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
        text = io.StringIO()
        rows = [
            [
                *(_guarded(_spelt(line.setting[name])) for name in self.varied),
                *line.measures.values(),
            ]
            for line in self.lines
        ]
        csv.writer(text).writerows([[*self.varied, *self.measures], *rows])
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
        saved = [model, self.points, self.varied, self.measures, lines]
        return orjson.dumps(saved).decode()

    @classmethod
    def from_text(cls, text: str) -> "Results | None":
        """Return None if there are none, or they are damaged."""
        try:
            model, points, varied, measures, saved = orjson.loads(text)
            lines = tuple(
                Line(
                    {k: _read(k, word) for k, word in zip(varied, setting, strict=True)},
                    {str(k): _measure(word) for k, word in zip(measures, values, strict=True)},
                    bool(is_inseparable),
                )
                for setting, values, is_inseparable in saved
            )
            model = link.read_model(parse_qs(model))[0]
            return cls(
                model, str(points), {name: int(count) for name, count in varied.items()}, lines
            )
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
    """Read C, gamma or the degree, within the limits of a board. Homework writes 10^-3."""
    return read_field(name, re.sub(r"^10\^[({]?([-−]?\d+)[)}]?$", r"1e\1", word))
