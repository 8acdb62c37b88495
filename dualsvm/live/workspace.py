"""All that one learner has in hand. Their pages and their live views share it."""

import secrets
import threading
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from dualsvm.arithmetic import array_like
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.figures.camera import Camera
from dualsvm.files.link import Link, Settings, read_link, write_link, write_points
from dualsvm.session.analysis import Analysis
from dualsvm.session.board_state import Sheet
from dualsvm.session.examples import LECTURE
from dualsvm.topics.further.race import Lap
from dualsvm.working import upper_bound

TOO_MANY = (
    "This link was made from data that was too large to fit in it, so the board is empty. "
    "Import the file again on the page Your data."
)

# A workspace lives as long as the Streamlit session that holds it.
WORKSPACES: WeakValueDictionary[str, "Workspace"] = WeakValueDictionary()


class Workspace:
    def __init__(self, query: str = "") -> None:
        self.token = secrets.token_urlsafe(24)  # only this learner's browser knows it
        self.lock = threading.RLock()
        self.sheet = Sheet(LECTURE)
        # A challenge must not overwrite the learner's points.
        self.side_sheets: dict[str, Sheet] = {}
        self.settings = Settings()
        self.tool = "plus"
        self.keep_balance = True
        self.held: str | int | None = None  # the point, handle or slider in the learner's hand
        self.held_edits = False  # whether that gesture has a step of undo yet
        self.grip = (0.0, 0.0)  # where on its marker the thing is held, in pixels
        self.unfolded: set[str] = set()
        self.typed: dict[str, str] = {}
        self.sizes: dict[str, tuple[int, int]] = {}  # of each scene's boards
        self.laps: dict[str, list[Lap]] = {}  # of each race that has been run
        self.scene = ""  # where the last event came from
        self.last_message = 0
        self.frames = 0
        self.notice = ""  # about the link, until the learner edits
        self._noticed: Points | None = None
        self._unread_query = ""
        self.restore(query)
        WORKSPACES[self.token] = self

    @property
    def analysis(self) -> Analysis:
        return self.sheet.analysis

    def camera(self, sheet: Sheet, scene: str) -> Camera:
        likely = self.sizes.get(self.scene, Camera.size)  # neighbouring tabs often share a layout
        return sheet.camera(self.sizes.get(scene, likely))

    def set(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def release(self) -> None:
        """End the gesture in hand."""
        self.held, self.held_edits, self.sheet.tinkering.before_slide = None, False, None

    def restore(self, query: str) -> None:
        """Take the points and settings of a link. A link that cannot give them says why."""
        try:
            link = read_link(query) or Link(LECTURE)
            self.notice = TOO_MANY if link.points is None else ""
        except InputError as error:
            link, self.notice = Link(None), str(error)
        if link.spoilt and not self.notice:
            self.notice = (
                f"This link is partly damaged. It opened without: {', '.join(link.spoilt)}."
            )
        self.sheet = Sheet(Points.of([]) if link.points is None else link.points, link.model)
        self.settings, self._noticed = link.settings, self.sheet.points
        self._unread_query = query if link.points is None else ""
        if link.alpha and self.analysis.has_problem:
            self.sheet.tinkering.alpha = array_like(self.analysis.problem.X, link.alpha)
        if (
            link.line
            and self.analysis.has_problem
            and upper_bound.can_be_dragged(self.analysis.problem)
        ):
            self.sheet.tinkering.line = upper_bound.line(
                self.analysis.problem, link.line[:-1], link.line[-1]
            )

    @property
    def link_notice(self) -> str:
        return self.notice if self.sheet.points is self._noticed else ""

    @property
    def fits_a_link(self) -> bool:
        return self._points_part() is not None

    def _points_part(self) -> str | None:
        return self.analysis.keep("link", lambda: write_points(self.sheet.points))

    def link(self) -> str:
        """Return the query that restores this workspace."""
        if self.link_notice and self._unread_query:  # so that another reload says the same
            return self._unread_query
        sheet, alpha, line = self.sheet, self.sheet.tinkering.alpha, self.sheet.tinkering.line
        chosen = tuple(alpha) if alpha is not None and self.fits_a_link else ()
        drawn = (
            (*np.asarray(line.w), line.b)
            if line and upper_bound.can_be_dragged(self.analysis.floats)
            else ()
        )
        return write_link(
            self._points_part(), Link(sheet.points, sheet.model, self.settings, chosen, drawn)
        )
