"""Apply a learner's events to their workspace, and draw the frame that results."""

import logging
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, TypeVar

import orjson
from htpy import div

from dualsvm.errors import DualSvmError
from dualsvm.lessons.background import PATIENCE, Unfinished
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.handlers import EVERY_VIEW
from dualsvm.live.jobs import POLL_TO_SAVE, POLL_TO_SHOW
from dualsvm.live.linking import address_of
from dualsvm.live.markup import action, say
from dualsvm.live.workspace import Workspace
from dualsvm.session.settings import ON_ROUTE
from dualsvm.text.messages import Message, msg, reading_in

LOG = logging.getLogger("dualsvm")
FAULT = msg("Something went wrong in the app, so that step was left out. Your work is as it was.")
ARRIVALS = ("open", "return")

T = TypeVar("T")


def answer(workspace: Workspace, events: Sequence[Event]) -> bytes:
    """Return the reply to some events as JSON. An event that fails changes nothing."""
    before = _Checkpoint(workspace)
    for event, following in zip(events, [*events[1:], None], strict=True):
        if not (event.type in ("move", "probe") and following and following.type == event.type):
            _apply(workspace, event)
    reply: dict[str, Any] = {"answered": len(events)}
    # A frame before the work is open would save the default board over it.
    if workspace.mirror and any(event.type != "probe" for event in events):
        try:
            reply |= _frame(workspace)
        except Exception:
            LOG.exception("A view could not be drawn")
            reply |= _recover(workspace, events, before.take_back)
    effects, workspace.effects = workspace.effects, {}
    with reading_in(workspace.language):
        if toast := effects.get("toast"):
            toast["message"] = str(div[toast["message"]])
        return orjson.dumps(reply | effects, str, orjson.OPT_SERIALIZE_NUMPY | _AS_TEXT)


_AS_TEXT = orjson.OPT_PASSTHROUGH_DATACLASS  # so that a message or formula goes through `str`


class _Checkpoint:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.document = workspace, workspace.document.copy()
        self.page, self.effects = workspace.page, dict(workspace.effects)
        self.gesture, self.mirror = copy(workspace.gesture), copy(workspace.mirror)

    def take_back(self) -> None:
        workspace = self.workspace
        workspace.document = self.document.copy()
        workspace.page, workspace.effects = self.page, dict(self.effects)
        workspace.gesture, workspace.mirror = copy(self.gesture), copy(self.mirror)


def _promptly(workspace: Workspace, work: Callable[[], T], take_back: Callable[[], None]) -> T:
    """Do some work. If it would wait long for a solve, do it again with the points unsolved."""
    for board in workspace.document.boards:
        board.catch_up()
    patience = PATIENCE.set(workspace.patience)
    try:
        while True:
            try:
                return work()
            except Unfinished as slow:
                take_back()
                if not any(board.wait_for(slow.args[0]) for board in workspace.document.boards):
                    PATIENCE.set(None)  # no board can stand in for this solve
    finally:
        PATIENCE.reset(patience)


def _apply(workspace: Workspace, event: Event) -> None:
    def handle() -> None:
        context = Context(workspace)
        tables = context.view.handlers, workspace.site.handlers, EVERY_VIEW
        if handler := next((table[event.type] for table in tables if event.type in table), None):
            with reading_in(workspace.language):
                handler(context, event)

    before = _Checkpoint(workspace)
    try:
        _promptly(workspace, handle, before.take_back)
    except DualSvmError as error:
        before.take_back()
        _complain(workspace, error.message, event)
    except Exception:
        LOG.exception("The event %s failed", event.type)
        before.take_back()
        _complain(workspace, FAULT, event)
    left, document = before.document.board, workspace.document
    if (
        workspace.mirror
        and left.revision.id != document.board.revision.id
        and event.type not in ARRIVALS
    ):
        workspace.mirror.save(left)  # its last edit may have come in this same batch
        del document[ON_ROUTE]  # so that the learner sees what they opened


def _complain(workspace: Workspace, message: Message, event: Event) -> None:
    workspace.effects["toast"] = {"message": message, "bad": True}
    workspace.effects["refused"] = {"event": event.type, "name": event.name}


def _recover(
    workspace: Workspace, events: Sequence[Event], take_back: Callable[[], None]
) -> dict[str, Any]:
    """Go back to the last state that could be drawn. The work that a tab opened with stays."""
    if all(event.type not in (*ARRIVALS, "page") for event in events):
        take_back()
        workspace.gesture = None
        _complain(workspace, FAULT, events[-1])
        try:
            return _frame(workspace)
        except Exception:
            LOG.exception("Nor could the view before it")
    apology = [
        say(msg("Something went wrong in the app, and it cannot show this view."), "bad"),
        action(msg("Start a new board"), "new-board"),
    ]
    return _frame(workspace, lambda _: apology)


def _frame(workspace: Workspace, draw: Callable[[Context], Any] | None = None) -> dict[str, Any]:
    """Return the parts of the frame that differ from the last one."""
    for job in workspace.jobs.values():
        if job.save:
            if job.running:  # asked first, so that a last result is not missed
                workspace.effects.setdefault("poll", POLL_TO_SAVE)
            job.save(workspace.document)

    def drawn() -> tuple[Context, str]:
        context = Context(workspace)
        with reading_in(workspace.language):
            return context, str(div(".scene")[(draw or workspace.site.draw)(context)])

    context, html = _promptly(workspace, drawn, lambda: None)
    if any(board.awaited for board in workspace.document.boards):
        workspace.effects |= {"poll": POLL_TO_SHOW, "solving": True}
    frame = {
        "page": workspace.page.name,
        "view": context.view_id,
        "language": workspace.language,
        "html": html,
        "figures": context.figures,
    }
    reply = {name: part for name, part in frame.items() if workspace.shown.get(name) != part}
    if workspace.mirror and workspace.gesture is None:
        reply |= {
            "link": address_of(workspace),
            "save": workspace.mirror.changes(workspace.document),
        }
    workspace.shown = frame
    return reply | {"drawn": True}
