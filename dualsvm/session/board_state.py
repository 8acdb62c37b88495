"""One board's points and model, what the learner has set up on them, and their history."""

import secrets
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from dualsvm.arithmetic import AnyNumber, Array
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.errors import DualSvmError, TimeLimitReached
from dualsvm.figures.camera import Camera
from dualsvm.figures.solved import Solved
from dualsvm.lessons.analysis import TIME_LIMIT, Analysis
from dualsvm.session.setting import Holder, Owner, Values
from dualsvm.session.settings import TIMED_OUT, named
from dualsvm.text.messages import msg

FROM_A_LINK = "link"
MOST_UNDOS = 200
MOST_UNDO_BYTES = 16_000_000  # the latest step is kept whatever its size
STILL_SOLVING = msg(
    "These points are still being solved, for up to %(limit)s seconds. "
    "You can change them or the model meanwhile.",
    limit=TIME_LIMIT,
)
TOO_SLOW = msg(
    "The last solve of these points stopped at its time limit of %(limit)s seconds. "
    "Fewer points, a smaller C or a simpler kernel would be quicker.",
    limit=TIME_LIMIT,
)


@dataclass(frozen=True, eq=False)
class Revision:
    """The points and the model, and where they came from."""

    points: Points
    model: Model = field(default_factory=Model)
    test: Points | None = None  # for E_out
    example: str = ""  # its key or FROM_A_LINK, until it is edited
    origin: str = ""  # and that same key afterwards
    source: str = ""  # the name of the file that the points came from
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # it lasts through every edit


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
        self.awaited: Analysis | None = None  # while it is being solved, and `analysis` stands in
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
    def work(self) -> Values:
        """The knobs, without those that only say where a control stands."""
        settings = {name: named(name) for name in self.knobs}
        return {
            k: self.knobs[k] for k, each in settings.items() if each and each.owner is Owner.POINTS
        }

    @property
    def is_untouched(self) -> bool:
        """Whether this is an example or a link that the learner has only looked at."""
        is_bare = self.alpha is None and not (self.line or self.work or self.lasting or self.test)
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

    def wait_for(self, analysis: Analysis) -> bool:
        """Show the points unsolved until this slow solve ends. Say whether it is theirs."""
        if is_theirs := analysis is self.analysis:
            self._use(analysis.standing_in(DualSvmError(STILL_SOLVING)), awaited=analysis)
        return is_theirs

    def catch_up(self) -> None:
        """Take a slow solve's outcome if it has come. One that timed out is not tried unasked."""
        if self.awaited and not self.awaited.is_solving:
            self._use(self.awaited)
            if self.analysis.has_timed_out:
                self[TIMED_OUT] = True
        if self[TIMED_OUT] and not self.analysis.has_timed_out:
            self._use(self.analysis.standing_in(TimeLimitReached(TOO_SLOW)))

    def solve_again(self) -> None:
        del self[TIMED_OUT]
        self._use(Analysis(self.points, self.model))

    def _use(self, analysis: Analysis, awaited: Analysis | None = None) -> None:
        self.analysis, self.awaited, self.scratch = analysis, awaited, {}
        if self.points.d > 2:  # the projection looks along the solution
            self.viewpoint = None

    def edit(self, points: Points, model: Model | None = None, same_step: bool = False) -> None:
        """Change the points or the model. `same_step` joins this to the last step of undo."""
        if not same_step:
            self._remember()
        before, model = self.revision, model or self.model
        origin = before.origin or before.example
        self._show(replace(before, points=points, model=model, example="", origin=origin))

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
