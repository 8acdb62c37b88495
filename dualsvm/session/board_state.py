"""One board's points and model, what the learner has set up on them, and their history."""

import secrets
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from dualsvm.arithmetic import AnyNumber, Array
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.figures.camera import Camera
from dualsvm.figures.solved import Solved
from dualsvm.lessons.analysis import Analysis
from dualsvm.session.setting import Holder, Owner, Values

MOST_UNDOS = 200
MOST_UNDO_BYTES = 16_000_000  # the latest step is kept whatever its size


@dataclass(frozen=True, eq=False)
class Revision:
    """The points and the model, and where they came from."""

    points: Points
    model: Model = field(default_factory=Model)
    test: Points | None = None  # for E_out
    example: str = ""  # its key, until it is edited
    source: str = ""  # the name of the file that the points came from
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # among the recent boards


@dataclass(frozen=True, eq=False)
class Snapshot:
    """What one undo brings back."""

    revision: Revision
    alpha: Array | None
    line: tuple[AnyNumber, ...] | None
    knobs: Values
    lasting: Values


class BoardState(Holder):
    def __init__(self, revision: Revision) -> None:
        self.past: tuple[Snapshot, ...] = ()
        self.future: tuple[Snapshot, ...] = ()
        self.lasting: Values = {}  # survives an edit, but not a load
        self.viewpoint: Camera | None = None  # None fits the view to the points
        self._begin(revision)

    def _begin(self, revision: Revision) -> None:
        self.revision, self.analysis = revision, Analysis(revision.points, revision.model)
        self.alpha: Array | None = None  # the learner's own, in the arithmetic of the problem
        self.line: tuple[AnyNumber, ...] | None = None  # their own w, then b
        self.knobs: Values = {}  # about these very points under this very model
        self.scratch: dict[str, Any] = {}  # likewise, but not saved

    def values(self, owner: Owner) -> list[Values]:
        return [
            {Owner.BOARD: self.lasting, Owner.POINTS: self.knobs, Owner.VIEW: self.knobs}[owner]
        ]

    @property
    def points(self) -> Points:
        return self.revision.points

    @property
    def model(self) -> Model:
        return self.revision.model

    @property
    def test(self) -> Points | None:
        return self.revision.test

    @property
    def solved(self) -> Solved:
        """What figures are drawn from."""
        if "solved" not in self.scratch:
            self.scratch["solved"] = Solved(self.points, self.model.kernel, self.analysis.outcome())
        return self.scratch["solved"]

    @property
    def is_untouched(self) -> bool:
        """Whether this is an example on which the learner has done nothing."""
        is_bare = self.alpha is None and not (self.line or self.knobs or self.lasting or self.test)
        return is_bare and bool(self.revision.example)

    def copy(self) -> "BoardState":
        twin = copy(self)
        twin.lasting, twin.knobs = dict(self.lasting), dict(self.knobs)
        twin.scratch = dict(self.scratch)
        return twin

    def camera(self, size: tuple[int, int]) -> Camera:
        if self.viewpoint is None:
            projection = self.solved.projection
            self.viewpoint = Camera.fitted(projection.positions, not projection.projected)
        return replace(self.viewpoint, size=size)

    def edit(self, points: Points, model: Model | None = None, same_step: bool = False) -> None:
        """Change the points or the model. `same_step` joins this to the last step of undo."""
        if not same_step:
            self._remember()
        self._show(replace(self.revision, points=points, model=model or self.model, example=""))

    def set_test(self, test: Points | None, same_step: bool = False) -> None:
        if not same_step:
            self._remember()
        self.revision = replace(self.revision, test=test)

    def load(self, points: Points, model: Model | None = None, **details: Any) -> None:
        """Start another board, with any other fields of a `Revision`. This one stays saved."""
        self._remember()
        self._show(Revision(points, model or self.model, **details))
        self.viewpoint, self.lasting = None, {}

    def undo(self) -> None:
        if self.past:
            self.future += (self._step(),)
            self._return_to(self.past[-1])
            self.past = self.past[:-1]

    def redo(self) -> None:
        if self.future:
            self.past += (self._step(),)
            self._return_to(self.future[-1])
            self.future = self.future[:-1]

    def _step(self) -> Snapshot:
        return Snapshot(self.revision, self.alpha, self.line, dict(self.knobs), dict(self.lasting))

    def _return_to(self, step: Snapshot) -> None:
        if step.revision.id != self.revision.id:
            self.lasting = dict(step.lasting)
        self._show(step.revision)
        self.alpha, self.line, self.knobs = step.alpha, step.line, dict(step.knobs)

    def _remember(self) -> None:
        past = (*self.past, self._step())[-MOST_UNDOS:]
        while _bytes(past[:-1]) > MOST_UNDO_BYTES:
            past = past[1:]
        self.past, self.future = past, ()

    def _show(self, revision: Revision) -> None:
        axes_change = revision.points.d > 2 or revision.points.d != self.points.d
        if axes_change or revision.id != self.revision.id:
            self.viewpoint = None
        self._begin(revision)


def _bytes(steps: tuple[Snapshot, ...]) -> int:
    held = (
        points.X
        for step in steps
        for points in (step.revision.points, step.revision.test)
        if points
    )
    arrays = [*held, *(step.alpha for step in steps if step.alpha is not None)]
    return sum({id(array): array.nbytes for array in arrays}.values())
