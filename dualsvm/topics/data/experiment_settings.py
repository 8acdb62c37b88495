"""What the learner has asked an experiment to vary, and how it is to validate."""

import math
import re
from typing import Any

from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.experiments.results import read_parameter
from dualsvm.experiments.sweep import PARAMETERS, Sweep
from dualsvm.experiments.validation import Validation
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
from dualsvm.text.parsing import parse_number

MOST_VARIED = 2
MOST_VALUES = 30
MOST_ROWS = 100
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
        kind = self._state.model.kind
        has = {
            "C": True,
            "gamma": kind in ("polynomial", "rbf"),
            "degree": kind in ("polynomial", "transform"),
            "positive": self._state.points.labels is not None,
        }
        return [name for name in has if has[name]]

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
            every = ", ".join(points.all_classes[:MOST_VALUES])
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

    def sweep(self) -> Sweep:
        points, model, test = self._state.points, self._state.model, self._state.test
        grid = {
            name: _read_values(name, self.text(name), points)
            for name in PARAMETERS
            if name in self.varied
        }
        if (count := math.prod(map(len, grid.values()))) > MOST_ROWS:
            raise InputError(
                msg(
                    "These values make %(count)s models, and the limit is %(most)s. Try fewer.",
                    count=count,
                    most=MOST_ROWS,
                )
            )
        validation = None
        if self.validation != "none":
            names = self.validation, "repeats", "seed"
            validation = Validation(**{name: _whole(self.text(name)) for name in names})
        labels = "labels" if "positive" in grid else "y"
        test_set = None if test is None else (test.X, getattr(test, labels))
        y = getattr(points, labels)
        return Sweep(points.X, y, grid, model.kernel, model.C, test_set, validation)


def _read_values(name: str, text: str, points: Points) -> list[Any]:
    separators = "[,，、]" if name == "positive" else r"[,，、;\s]"
    words = [word.strip() for word in re.split(separators, text) if word.strip()]
    if not 0 < len(words) <= MOST_VALUES:
        raise InputError(
            msg("Give from 1 to %(most)s values, with commas between them.", most=MOST_VALUES)
        )
    if name == "positive":
        return list(dict.fromkeys(_class(word, points.all_classes) for word in words))
    return sorted({read_parameter(name, word) for word in words})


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
