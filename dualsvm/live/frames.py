"""Apply a learner's events to their workspace, and draw the frame that results."""

import logging
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

import orjson
from htpy import div

from dualsvm.errors import DualSvmError
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.handlers import EVERY_VIEW
from dualsvm.live.jobs import POLL_TO_SAVE
from dualsvm.live.linking import query_of
from dualsvm.live.markup import action, say
from dualsvm.live.workspace import Workspace
from dualsvm.text.messages import Message, msg, reading_in

LOG = logging.getLogger("dualsvm")
FAULT = msg("Something went wrong in the app, so that step was left out. Your work is as it was.")


def answer(workspace: Workspace, events: Sequence[Event]) -> bytes:
    """Return the reply to some events as JSON. An event that fails changes nothing."""
    take_back = _checkpoint(workspace)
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
            reply |= _recover(workspace, events, take_back)
    effects, workspace.effects = workspace.effects, {}
    with reading_in(workspace.language):
        if toast := effects.get("toast"):
            toast["message"] = str(div[toast["message"]])
        return orjson.dumps(reply | effects, str, orjson.OPT_SERIALIZE_NUMPY | _AS_TEXT)


_AS_TEXT = orjson.OPT_PASSTHROUGH_DATACLASS  # so that a message or formula goes through `str`


def _checkpoint(workspace: Workspace) -> Callable[[], None]:
    saved = workspace.document.copy(), workspace.page, copy(workspace.gesture)

    def take_back() -> None:
        workspace.document, workspace.page, workspace.gesture = saved

    return take_back


def _apply(workspace: Workspace, event: Event) -> None:
    context, take_back = Context(workspace), _checkpoint(workspace)
    tables = context.view.handlers, workspace.site.handlers, EVERY_VIEW
    handler = next((table[event.type] for table in tables if event.type in table), None)
    try:
        with reading_in(workspace.language):
            if handler:
                handler(context, event)
    except DualSvmError as error:
        take_back()
        _complain(workspace, error.message, event)
    except Exception:
        LOG.exception("The event %s failed", event.type)
        take_back()
        _complain(workspace, FAULT, event)


def _complain(workspace: Workspace, message: Message, event: Event) -> None:
    workspace.effects["toast"] = {"message": message, "bad": True}
    workspace.effects["refused"] = {"event": event.type, "name": event.name}


def _recover(
    workspace: Workspace, events: Sequence[Event], take_back: Callable[[], None]
) -> dict[str, Any]:
    """Go back to the last state that could be drawn. The work that a tab opened with stays."""
    if all(event.type not in ("open", "page") for event in events):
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
    context = Context(workspace)
    with reading_in(workspace.language):
        html = str(div(".scene")[(draw or workspace.site.draw)(context)])
    frame = {
        "page": workspace.page.name,
        "view": context.view_id,
        "language": workspace.language,
        "html": html,
        "figures": context.figures,
    }
    reply = {name: part for name, part in frame.items() if workspace.shown.get(name) != part}
    if workspace.mirror and workspace.gesture is None:
        reply |= {"link": query_of(workspace), "save": workspace.mirror.changes(workspace.document)}
    workspace.shown = frame
    return reply | {"drawn": True}
