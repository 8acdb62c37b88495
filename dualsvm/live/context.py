"""What a view draws with, and what its handlers act on."""

import base64
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from htpy import Node, div, span

from dualsvm.arithmetic import Array, Number
from dualsvm.caching import cached_property
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.style import Figure
from dualsvm.lessons.analysis import Analysis
from dualsvm.live import markup
from dualsvm.live.events import Event
from dualsvm.live.jobs import POLL_TO_SHOW, Job
from dualsvm.live.markup import Words
from dualsvm.live.views import View
from dualsvm.live.workspace import Gesture, Workspace
from dualsvm.session.board_state import BoardState
from dualsvm.session.setting import Flag, Holder, Owner, Values, Whole
from dualsvm.session.settings import SNAP
from dualsvm.text.formulas import Formula, decimal
from dualsvm.text.messages import Message, msg, paragraph

SHEET = "sheet"  # the name of a view's one `Sheet`, in its events and among the sizes


@dataclass
class Context(Holder):
    workspace: Workspace
    figures: dict[str, Figure] = field(default_factory=dict)  # those drawn so far

    @cached_property
    def view(self) -> View:
        return self.workspace.site.choose(self.workspace.page, self.workspace.document)

    @property
    def view_id(self) -> str:
        return f"{self.workspace.page.name} {self.view.name}"

    @cached_property
    def state(self) -> BoardState:
        return self.view.board(self.workspace.document)

    @property
    def analysis(self) -> Analysis:
        return self.state.analysis

    def values(self, owner: Owner) -> list[Values]:
        return (self.state if owner.is_a_board else self.workspace.document).values(owner)

    @property
    def camera(self) -> Camera:
        sizes = self.workspace.sizes
        of_boards = (size for name, size in reversed(sizes.items()) if not name.endswith(SHEET))
        likely = next(of_boards, Camera.size)  # views often share a layout
        return self.state.camera(sizes.get(self.view_id, likely))

    @property
    def sheet_size(self) -> tuple[int, int]:
        return self.workspace.sizes.get(f"{self.view_id} {SHEET}", (560, 400))

    @property
    def gesture(self) -> Gesture | None:
        return self.workspace.gesture

    # Drawing

    def new_board(self) -> Board:
        held = self.gesture and self.gesture.held
        return Board(self.state.solved, self.camera, held if isinstance(held, int) else None)

    def board(self, figure: Figure, caption: Node, name: str = "dual") -> Node:
        """Place a board, which takes pointer events. They carry its name."""
        self.figures[name] = figure
        about = msg("The board of points. Its numbers are given in the text.")
        plot = div(
            ".plot.board",
            data_figure=name,
            data_testid="board",
            data_view=name,
            role="img",
            aria_label=str(about),
        )
        return markup.picture(caption, plot)

    def chart(self, figure: Figure, caption: Words, point: Message, name: str = "chart") -> Node:
        """Place a chart. A screen reader hears its `point`, and then the numbers written on it."""
        self.figures[name] = figure
        about = paragraph(point, *figure["layout"].get("meta", {}).pop("readings", ()))
        plot = div(
            class_={"plot": True, SHEET: name == SHEET},
            data_figure=name,
            role="img",
            aria_label=str(about),
        )
        return markup.picture(caption, plot)

    def slider(
        self, setting: Whole, text: Words, ticks: range, tick: int, reading: Words | Number
    ) -> Node:
        shown = reading if isinstance(reading, str | Message | Formula) else decimal(reading)
        control = markup.slider("drag", setting.name, tick, ticks, text, shown)
        return markup.labelled(text, control, span(".reading")[shown])

    def fold(self, setting: Flag, title: Words, content: Callable[[], Node]) -> Node:
        is_open = self[setting]
        return markup.fold(setting.name, title, content() if is_open else None, is_open)

    def after_gesture(self, content: Callable[[], Node], dimmed: bool = True) -> Node:
        """Leave this part as it is during a drag. It is dimmed if it may then be out of date."""
        if self.gesture:
            return div(data_keep="dimmed" if dimmed else "")
        return div[content()]

    # The pointer

    def nearest(self, event: Event, positions: Array | None = None) -> int | None:
        """Return the position, or else the point, whose marker is under the pointer."""
        positions = self.state.solved.projection.positions if positions is None else positions
        return self.camera.nearest(positions, event.x, event.y, event.touch)

    def take(self, thing: str | int, event: Event, position: Array | None = None) -> Gesture:
        """Start a drag. The thing keeps its offset from the pointer, so a press moves nothing."""
        x, y = (event.x, event.y) if position is None else self.camera.pixels_of(position)[0]
        self.workspace.gesture = Gesture(thing, (x - event.x, y - event.y))
        return self.workspace.gesture

    def release(self) -> None:
        self.workspace.gesture = None

    def position(self, event: Event) -> Array:
        """Return the exact position at which the pointer puts what it holds."""
        right, down = self.gesture.grip if self.gesture else (0, 0)
        position = self.camera.position_at(event.x + right, event.y + down)
        return self.camera.rounded(position, self[SNAP])

    # Asking things of the browser

    def go(self, page: str, view: str | None = None) -> None:
        self.workspace.page, self.workspace.gesture = self.workspace.site.pages[page], None
        if view is not None:
            self[self.workspace.page.tab_setting] = view

    def tell(self, message: Message) -> None:
        self.workspace.effects["toast"] = {"message": message, "bad": False}

    def download(self, name: str, content: bytes | str) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self.workspace.effects["download"] = {"name": name, "data": base64.b64encode(data).decode()}

    def copy_link(self, query: str, page: str | None = None, told: Message | None = None) -> None:
        page, told = page or self.workspace.page.name, told or msg("The link is copied.")
        self.workspace.effects["copy"] = {"query": query, "page": page, "told": told}

    def show_at_pointer(self, words: Words) -> None:
        """Answer the event "probe", which draws no frame."""
        self.workspace.effects["probe"] = str(span[words])

    def focus(self, event: str, name: str | int = "") -> None:
        """Put the keyboard's focus in the control with this event and name."""
        self.workspace.effects["focus"] = {"event": event, "name": str(name)}

    # Background work

    def start(self, name: str, steps: Iterable[Any]) -> None:
        if name in self.workspace.jobs:
            self.workspace.jobs[name].stop()
        self.workspace.jobs[name] = Job(steps)

    def job(self, name: str) -> Job | None:
        """Return a job. While it runs, the view that asks is drawn again a few times a second."""
        job = self.workspace.jobs.get(name)
        if job and job.running:
            self.workspace.effects["poll"] = POLL_TO_SHOW
        return job
