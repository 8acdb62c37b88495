"""One board's points and model, with their history and the view of them."""

from dataclasses import dataclass, field, replace

from dualsvm.arithmetic import Array, Indices, Number
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.figures.camera import Camera
from dualsvm.session.analysis import Analysis
from dualsvm.session.examples import Example

MOST_REMEMBERED = 30  # bounds on a chart
MOST_UNDOS = 200
MOST_UNDO_BYTES = 16_000_000  # the latest step is kept whatever its size


@dataclass
class Tinkering:
    """What the learner has set up on these very points. An edit starts it afresh."""

    alpha: Array | None = None
    before_slide: Array | None = None  # α as it was when the slider in hand was taken
    lower_bounds: list[Number] = field(default_factory=list)
    upper_bounds: list[Number] = field(default_factory=list)
    picked: list[int] | None = None  # the points whose sliders are shown
    line: Hyperplane | None = None
    line_handles: Array | None = None
    off: frozenset[int] = frozenset()
    knobs: dict[str, int] = field(default_factory=dict)
    table_rows: Indices | None = None
    remark: str = ""


class Sheet:
    def __init__(self, points: Points, model: Model | None = None) -> None:
        self.analysis = Analysis(points, model or Model())
        self.tinkering = Tinkering()
        self.past: list[tuple[Points, Model]] = []
        self.future: list[tuple[Points, Model]] = []
        self.lesson = ""  # what the example on the board teaches
        self._camera: Camera | None = None

    @property
    def points(self) -> Points:
        return self.analysis.points

    @property
    def model(self) -> Model:
        return self.analysis.model

    def camera(self, size: tuple[int, int]) -> Camera:
        if self._camera is None:
            projection = self.analysis.solved.projection
            self._camera = Camera.fitted(
                projection.positions, equal_scales=not projection.projected
            )
        return replace(self._camera, size=size)

    def look(self, camera: Camera | None) -> None:
        """Change the view. None fits it to the points."""
        self._camera = camera

    def edit(self, points: Points, model: Model | None = None, same_step: bool = False) -> None:
        """Change the points or the model. `same_step` joins this to the last step of undo."""
        if not same_step:
            self.past.append((self.points, self.model))
            while len(self.past) > MOST_UNDOS or _bytes(self.past[:-1]) > MOST_UNDO_BYTES:
                del self.past[0]
        self.future.clear()
        self._show(points, model or self.model)

    def load(self, points: Points, model: Model | None = None) -> None:
        self.edit(points, model)
        self._camera = None

    def load_example(self, example: Example) -> None:
        self.load(example.points, example.model)
        self.lesson = example.lesson

    def step_back(self) -> None:
        self._travel(self.past, self.future)

    def step_forward(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: list[tuple[Points, Model]], sink: list[tuple[Points, Model]]) -> None:
        if source:
            sink.append((self.points, self.model))
            before = len(self.points)
            self._show(*source.pop())
            if self._camera and abs(len(self.points) - before) > 1:  # undoing a load, not an edit
                positions = self.analysis.solved.projection.positions
                self._camera = self._camera if self._camera.sees(positions).all() else None

    def _show(self, points: Points, model: Model) -> None:
        if points.d > 2 or points.d != self.points.d:  # the axes themselves change
            self._camera = None
        self.analysis, self.tinkering, self.lesson = Analysis(points, model), Tinkering(), ""


def _bytes(steps: list[tuple[Points, Model]]) -> int:
    arrays = {id(array): array for points, _ in steps for array in (points.X, points.y)}
    return sum(array.nbytes for array in arrays.values())
