"""What a topic hands to the live layer: views, in pages, in a site."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from htpy import Node

from dualsvm.arithmetic import Array
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.bounds.alpha_moves import opening_alpha
from dualsvm.live.events import Event
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.setting import Setting, Text
from dualsvm.session.settings import OPEN_VIEW
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message

if TYPE_CHECKING:
    from dualsvm.live.context import Context

Handler = Callable[["Context", Event], None]


@dataclass(frozen=True)
class Task:
    """One thing to do in a view. The guided route sets it, and asks whether it is done."""

    instruction: Message
    is_done: Callable[["Context"], bool]
    starts_with: Mapping[Setting[Any], object] = field(default_factory=dict)  # in the tab
    first: "Task | None" = None  # to be done before this one

    def pending(self, context: "Context") -> "Task | None":
        """Return what is to be done now."""
        earlier = self.first and self.first.pending(context)
        return earlier or (None if self.is_done(context) else self)


@dataclass(frozen=True)
class View:
    """One tab: a function that draws it, and what each event does to it."""

    name: str  # in links
    title: Message
    draw: Callable[["Context"], Node]
    handlers: Mapping[str, Handler] = field(default_factory=dict)
    prompt: Message | Callable[["Context"], Message] | None = None  # a line on what to try
    slides: tuple[int, ...] = ()  # the first and the last of the handout's
    board: Callable[[Document], BoardState] = lambda document: document.board
    tasks: Sequence[Task] = ()
    brief: Callable[["Context"], Formula] | None = None  # under the title, on its tab
    opening_alpha: Callable[[Analysis], Array] = opening_alpha  # until the learner moves α
    is_a_stop: bool = False  # the guided route has set its task
    names_model: bool = True  # the shell says so if a kernel or C is in use
    uses_points: bool = True  # its link holds the learner's points
    shows_answer: bool = True  # it is covered while the board is an unanswered question


@dataclass(frozen=True)
class Page:
    name: str  # its script in pages/, and its path
    title: Message
    views: Sequence[View]
    tab_field: str = "tab"  # the field of a link that names the open view

    @property
    def tab_setting(self) -> Text:
        return OPEN_VIEW.of(self.name)

    def open_view(self, document: Document) -> View:
        name = document[self.tab_setting]
        return next((view for view in self.views if view.name == name), self.views[0])


@dataclass(frozen=True)
class Site:
    pages: Mapping[str, Page]
    choose: Callable[[Page, Document], View]
    route_board: Callable[[Page, Document], BoardState | None]  # if the page shows it
    draw: Callable[["Context"], Node]  # the open view, with all that surrounds it
    handlers: Mapping[str, Handler]  # for the events that no view takes
    styles: Sequence[Path]

    @property
    def first_page(self) -> Page:
        return next(iter(self.pages.values()))
