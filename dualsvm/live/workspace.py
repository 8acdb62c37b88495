"""One open tab: its document, and what it has in hand. It lives as long as its socket."""

from dataclasses import dataclass, field
from typing import Any

from dualsvm.live.jobs import Job
from dualsvm.live.views import Page, Site
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.mirror import Mirror
from dualsvm.session.settings import LANGUAGE
from dualsvm.text.catalogues import ENGLISH, best_language
from dualsvm.text.messages import Message


class Closed(BaseException):
    """Ends the work of a tab that has gone. Like a cancellation, it is no error."""


@dataclass
class Gesture:
    """A drag, from the press to the release."""

    held: str | int  # a point's index, or the name of a handle or slider
    grip: tuple[float, float] = (0, 0)  # where on its marker it is held, in pixels
    start: Any = None  # whatever a view needs to know of the moment of the press
    has_edited: bool = False  # so that the whole drag is one step of undo


@dataclass
class Workspace:
    site: Site
    page: Page
    document: Document = field(default_factory=Document)
    mirror: Mirror | None = None  # until the browser has handed its work over
    preferred_language: str = ENGLISH  # the browser's
    gesture: Gesture | None = None
    notice: Message | None = None  # about the link, until the learner closes it
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)  # of each view's boards
    scratch: dict[str, Any] = field(default_factory=dict)  # kept across pages, and never saved
    jobs: dict[str, Job] = field(default_factory=dict)
    effects: dict[str, Any] = field(default_factory=dict)  # for the browser, with the next frame
    shown: dict[str, Any] = field(default_factory=dict)  # the last frame, not to be sent again
    patience: float | None = 0.7  # seconds that a frame waits for a solve
    is_closed: bool = False

    @property
    def language(self) -> str:
        return best_language([self.document[LANGUAGE], self.preferred_language])

    def show(self, board: BoardState, digest: str | None = None) -> None:
        """Turn to a board from a file, or one that the browser's store knows by this digest."""
        if self.mirror:
            self.mirror.save(self.document.board)
            self.mirror.adopt(board, digest)
        self.document.board, self.notice = board, None

    def shelve(self, board: BoardState) -> None:
        """Add a board from a file to the learner's, without showing it."""
        if self.mirror:
            self.mirror.shelve(board)

    def require_open(self, seconds: float) -> None:
        if self.is_closed:
            raise Closed

    def close(self) -> None:
        self.is_closed = True
        for job in self.jobs.values():
            job.stop()
