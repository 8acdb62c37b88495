"""A scene is one live view: a function that draws it, and what each event does to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from htpy import Node, div, span

from dualsvm.arithmetic import Array, Number
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.style import Figure
from dualsvm.live import markup
from dualsvm.live.events import Event
from dualsvm.live.workspace import Workspace
from dualsvm.session.analysis import Analysis
from dualsvm.session.board_state import Sheet, Tinkering
from dualsvm.text.numbers import show


@dataclass
class Context:
    """What a scene works with: the learner's workspace, and the figures drawn so far."""

    workspace: Workspace
    sheet: Sheet
    name: str
    figures: dict[str, Figure] = field(default_factory=dict)

    @property
    def analysis(self) -> Analysis:
        return self.sheet.analysis

    @property
    def tinkering(self) -> Tinkering:
        return self.sheet.tinkering

    @property
    def camera(self) -> Camera:
        return self.workspace.camera(self.sheet, self.name)

    @property
    def in_gesture(self) -> bool:
        return self.workspace.held is not None

    def new_board(self) -> Board:
        held = self.workspace.held
        return Board(self.analysis.solved, self.camera, held if isinstance(held, int) else None)

    def board(self, figure: Figure, caption: Node, name: str = "dual") -> Node:
        """Place a board, which takes pointer events. Its name is its view: primal or dual."""
        self.figures[name] = figure
        plot = div(
            ".plot.board",
            data_figure=name,
            data_keep=True,
            data_testid="board",
            data_view=name,
            role="img",
            aria_label=f"Board with {len(self.sheet.points)} points. Its numbers are in the text.",
        )
        return markup.picture(
            name, markup.prose(caption) if isinstance(caption, str) else caption, plot
        )

    def chart(self, figure: Figure, caption: str, name: str = "chart") -> Node:
        self.figures[name] = figure
        plot = div(".plot", data_figure=name, data_keep=True, role="img", aria_label=caption)
        return markup.picture(name, markup.prose(caption), plot)

    def knob(self, name: str, ticks: range, default: int) -> int:
        """Return where a slider or menu stands."""
        return min(max(self.tinkering.knobs.get(name, default), ticks[0]), ticks[-1])

    def slider(self, name: str, text: str, ticks: range, tick: int, reading: Number | str) -> Node:
        shown = reading if isinstance(reading, str) else show(reading)
        control = markup.slider("knob", name, tick, ticks, text, shown)
        return markup.labelled(text, control, span(".reading")[shown])

    def fold(self, name: str, title: str, content: Callable[[], Node]) -> Node:
        is_open = name in self.workspace.unfolded
        return markup.fold(name, title, content() if is_open else None, is_open)

    def nearest(self, event: Event, positions: Array | None = None) -> int | None:
        """Return the place, or else the point, whose marker is under the pointer."""
        positions = self.analysis.solved.projection.positions if positions is None else positions
        return self.camera.nearest(positions, event.x, event.y, event.touch)

    def take(self, thing: str | int, event: Event, place: Array | None = None) -> None:
        """Start a drag. The thing keeps its offset from the pointer, so a press moves nothing."""
        x, y = (event.x, event.y) if place is None else self.camera.pixels_of(place)[0]
        self.workspace.held, self.workspace.held_edits = thing, False
        self.workspace.grip = (x - event.x, y - event.y)

    def place(self, event: Event) -> Array:
        """Return the exact place at which the pointer puts what it holds."""
        right, down = self.workspace.grip if self.in_gesture else (0, 0)
        place = self.camera.position_at(event.x + right, event.y + down)
        return self.camera.rounded(place, bool(self.workspace.settings.snap))


Handler = Callable[[Context, Event], None]


@dataclass(frozen=True)
class Scene:
    draw: Callable[[Context], Node]
    handlers: Mapping[str, Handler] = field(default_factory=dict)
    sheet: Callable[[Workspace], Sheet] = lambda workspace: workspace.sheet
    names_model: bool = True  # say so if a kernel or C is in use
