"""The events that every view understands."""

from typing import Any

import orjson

from dualsvm.errors import InputError
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.linking import Arrival, arrive
from dualsvm.live.views import Handler
from dualsvm.session.mirror import Mirror
from dualsvm.session.saving import parse, read_board, read_document, take_entries
from dualsvm.session.setting import Flag, Setting
from dualsvm.session.settings import named
from dualsvm.text.catalogues import best_language
from dualsvm.text.messages import Message, msg
from dualsvm.working.formulas import value_at

ZOOM_STEP = 1.6
LONGEST_NAME = 80


def _open(context: Context, event: Event) -> None:
    """Begin with the work that the browser has kept, and then with the address."""
    workspace, damage = context.workspace, list[Message]()
    handed: dict[str, Any] = {}
    try:
        handed = parse(event.content) if event.content else {}
    except InputError as error:
        damage.append(error.message)
    if handed:
        workspace.document = read_document(handed, damage.append)
    workspace.mirror = Mirror(handed)
    workspace.mirror.adopt(workspace.document.board, handed.get("digest"))
    _go_to_address(context, event, handed.get("arrival", "visit"))
    workspace.notice = workspace.notice or next(iter(damage), None)


def _return(context: Context, event: Event) -> None:
    """Follow Back or Forward. The browser hands a board over if the address names another."""
    handed = parse(event.content)
    if board := read_board(handed):
        context.workspace.show(board, handed["digest"])
    _go_to_address(context, event, handed["arrival"])


def _go_to_address(context: Context, event: Event, arrival: Arrival) -> None:
    _page(context, event)
    document = context.workspace.document
    before = document.board
    arrive(context.workspace, event.value, arrival)
    if document.board is not before and not before.is_untouched:
        context.tell(msg("Your last board is under “Recent boards”."))


def _hear_other_tabs(context: Context, event: Event) -> None:
    entries, workspace = orjson.loads(event.content), context.workspace
    take_entries(workspace.document, entries, lambda _: None)
    if workspace.mirror:
        held = workspace.mirror.entries | entries
        workspace.mirror.entries = {name: text for name, text in held.items() if text is not None}


def _page(context: Context, event: Event) -> None:
    if event.name in context.workspace.site.pages:
        context.go(event.name)


def _prefer(context: Context, event: Event) -> None:
    context.workspace.preferred_language = best_language(event.value.split(","))


def _size(context: Context, event: Event) -> None:
    width, height = (min(max(int(side), 120), 4000) for side in (event.x, event.y))
    sizes = context.workspace.sizes
    if event.name in sizes or len(sizes) < 200:
        sizes[event.name] = width, height


def _pan(context: Context, event: Event) -> None:
    context.state.viewpoint = context.camera.panned(event.x, event.y)


def _zoom(context: Context, event: Event) -> None:
    camera = context.camera
    context.state.viewpoint = camera.zoomed(event.factor, camera.position_at(event.x, event.y))


def _magnify(context: Context, event: Event) -> None:
    factor = ZOOM_STEP if event.name == "in" else 1 / ZOOM_STEP
    context.state.viewpoint = context.camera.zoomed(factor, context.camera.centre)


def _fit(context: Context, _: Event) -> None:
    context.state.viewpoint = None


def _probe(context: Context, event: Event) -> None:
    solution, d = context.analysis.solution, context.state.points.d
    if solution and d <= 2 and context.view.shows_answer:
        context.show_at_pointer(value_at(solution, context.position(event)[:d]))


def _setting(event: Event) -> Setting[Any]:
    if len(event.name) > LONGEST_NAME or (setting := named(event.name)) is None:
        raise InputError(msg("That is no longer there."))
    return setting


def _set(context: Context, event: Event) -> None:
    setting = _setting(event)
    context[setting] = setting.parse(event.value)


def _drag(context: Context, event: Event) -> None:
    """Set something from a slider. The rest of the page waits until it is let go."""
    _set(context, event)
    context.take(event.name, event)


def _toggle(context: Context, event: Event) -> None:
    if isinstance(setting := _setting(event), Flag):
        context[setting] = not context[setting]


EVERY_VIEW: dict[str, Handler] = {
    "open": _open,
    "return": _return,
    "entries": _hear_other_tabs,
    "page": _page,
    "prefer": _prefer,
    "size": _size,
    "pan": _pan,
    "zoom": _zoom,
    "magnify": _magnify,
    "fit": _fit,
    "probe": _probe,
    "up": lambda context, _: context.release(),
    "set": _set,
    "drag": _drag,
    "toggle": _toggle,
}
