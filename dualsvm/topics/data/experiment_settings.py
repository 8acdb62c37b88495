"""What the learner has asked an experiment to vary, and how it is to validate."""

import math
import re
from typing import Any

import orjson

from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.experiments.results import read_parameter
from dualsvm.experiments.sweep import PARAMETERS, Sweep
from dualsvm.experiments.validation import Validation
from dualsvm.files.packing import digest
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.session.board_state import BoardState
from dualsvm.session.setting import Holder
from dualsvm.session.settings import (
    EXPERIMENT_CLASSES,
    EXPERIMENT_TYPED,
    EXPERIMENT_VALIDATION,
    EXPERIMENT_VARIES,
)
from dualsvm.text.messages import msg
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number

MOST_VARIED = 2
MOST_VALUES = 30
MOST_ROWS = 100
_COMMAS = ",，、"
_BRACKETS = ("{}", "[]", "()", "｛｝", "（）")
_DEFAULTS = {
    "C": "0.01, 0.1, 1, 10, 100",
    "gamma": "0.1, 1, 10, 100",
    "degree": "2, 3, 4, 5",
    "repeats": "1",
    "seed": "0",
}


class ExperimentSettings:
    """A view of the document's settings, for the points and the model on one board."""

    def __init__(self, values: Holder, state: BoardState) -> None:
        self._values, self._state = values, state

    @property
    def parameters(self) -> list[str]:
        """Those that these points and this model have."""
        own = self._state.model.kernel.parameters
        by_class = ["positive"] * (self._state.points.labels is not None)
        return ["C", *(name for name in reversed(PARAMETERS) if name in own), *by_class]

    @property
    def varied(self) -> list[str]:
        """In the order in which they were switched on."""
        names = self._values[EXPERIMENT_VARIES].split()
        return [name for name in dict.fromkeys(names) if name in self.parameters][-MOST_VARIED:]

    def toggle(self, name: str) -> None:
        others = [each for each in self.varied if each != name]
        self._values[EXPERIMENT_VARIES] = " ".join(others + [name] * (name not in self.varied))

    @property
    def validation(self) -> str:
        return self._values[EXPERIMENT_VALIDATION]

    def text(self, name: str) -> str:
        points = self._state.points
        if name == "positive":  # classes belong to one file, so they go when another is loaded
            every = ", ".join(map(_typeable, points.all_classes[:MOST_VALUES]))
            return self._state.get(EXPERIMENT_CLASSES, every)
        sized = {"folds": min(10, len(points)), "hold_out": math.ceil(len(points) / 5)}
        return self._values.get(EXPERIMENT_TYPED.of(name), _DEFAULTS.get(name) or str(sized[name]))

    def enter(self, name: str, text: str) -> None:
        """Keep what was typed, or refuse it with the reason."""
        if name in PARAMETERS:
            _read_values(name, text, self._state.points)
        elif name in ("folds", "hold_out", "repeats", "seed"):
            others: dict[str, Any] = {} if name == "hold_out" else {"folds": 2}
            Validation(**others | {name: _whole(text)}).check(max(2, len(self._state.points)))
        else:
            raise InputError(msg("That is no longer there."))
        if name == "positive":
            self._state[EXPERIMENT_CLASSES] = text
        else:
            self._values[EXPERIMENT_TYPED.of(name)] = text

    @property
    def plan(self) -> str:
        """A digest of all that decides the results but the points, or "" if it cannot be run."""
        model = self._state.model
        try:
            values = {"C": model.C, **model.kernel.settings} | self._grid()
            plan = model.kind, values, self._validation()
        except InputError:
            return ""
        return digest(orjson.dumps(plan, default=spell, option=orjson.OPT_SORT_KEYS))

    def _grid(self) -> dict[str, list[Any]]:
        names = [name for name in PARAMETERS if name in self.varied]
        return {name: _read_values(name, self.text(name), self._state.points) for name in names}

    def _validation(self) -> Validation | None:
        if self.validation == "none":
            return None
        names = self.validation, "repeats", "seed"
        return Validation(**{name: _whole(self.text(name)) for name in names})

    def sweep(self) -> Sweep:
        points, model, test = self._state.points, self._state.model, self._state.test
        grid = self._grid()
        if (count := math.prod(map(len, grid.values()))) > MOST_ROWS:
            raise InputError(
                msg(
                    "These values make %(count)s models, and the limit is %(most)s. Try fewer.",
                    count=count,
                    most=MOST_ROWS,
                )
            )
        labels = "labels" if "positive" in grid else "y"
        test_set = None if test is None else (test.X, getattr(test, labels))
        y = getattr(points, labels)
        return Sweep(points.X, y, grid, model.kernel, model.C, test_set, self._validation())


def _read_values(name: str, text: str, points: Points) -> list[Any]:
    words = _class_words(text, points.all_classes) if name == "positive" else _number_words(text)
    if not 0 < len(words) <= MOST_VALUES:
        raise InputError(
            msg("Give from 1 to %(most)s values, with commas between them.", most=MOST_VALUES)
        )
    if name == "positive":
        return list(dict.fromkeys(_class(word, points.all_classes) for word in words))
    return sorted({read_parameter(name, word) for word in words})


def _unbracketed(text: str) -> str:
    text = text.strip()
    return text[1:-1] if text[:1] + text[-1:] in _BRACKETS else text


def _number_words(text: str) -> list[str]:
    closed_up = re.sub(r"(\^|\*\*|/|[({]) ", r"\1", " ".join(_unbracketed(text).split()))
    return re.findall(rf"[^{_COMMAS}; ]+", re.sub(r" (\^|\*\*|/|[)}])", r"\1", closed_up))


def _class_words(text: str, classes: list[str]) -> list[str]:
    """A name with a comma needs quotes only where its parts are classes too."""
    with_commas = sorted(filter(re.compile(f"[{_COMMAS}]").search, classes), key=len, reverse=True)
    readings = [
        _split(each, kept) for each in (text, _unbracketed(text)) for kept in ([], with_commas)
    ]
    return min(readings, key=lambda words: sum(word not in classes for word in words))


def _split(text: str, kept_whole: list[str]) -> list[str]:
    bare = "|".join([*map(re.escape, kept_whole), f"[^{_COMMAS}]*"])
    found = re.findall(rf'\s*(?:"((?:[^"]|"")*)"|({bare}))\s*(?:[{_COMMAS}]|$)', text)
    words = [in_quotes.replace('""', '"') or word.strip() for in_quotes, word in found]
    return [word for word in words if word]


def _typeable(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if re.search(f'[{_COMMAS}"]', name) else name


def _class(word: str, classes: list[str]) -> str:
    if word not in classes:
        raise InputError(
            msg(
                "There is no class %(name)s. Choose from %(names)s.",
                name=quoted(word),
                names=names_listed(classes or [""]),
            )
        )
    return word


def _whole(text: str) -> int:
    value = parse_number(text)
    if value.denominator != 1:
        raise InputError(msg("“%(text)s” is not a whole number.", text=text.strip()[:30]))
    return int(value)
