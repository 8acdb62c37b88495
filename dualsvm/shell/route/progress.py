"""Where the learner is on the route. Each stop has a board of its own, and never touches theirs."""

from dataclasses import replace

from dualsvm.live.context import Context
from dualsvm.live.views import Page, View
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.settings import ON_ROUTE, ROUTE_DONE, ROUTE_STOP
from dualsvm.shell.route.stops import STOPS, Stop

BY_NAME = {stop.name: stop for stop in STOPS}


def current(document: Document) -> Stop | None:
    """Return the stop that this tab is at, if it is on the route."""
    return BY_NAME.get(document[ON_ROUTE])


def to_resume(document: Document) -> Stop | None:
    return current(document) or BY_NAME.get(document[ROUTE_STOP])


def is_done(document: Document, stop: Stop) -> bool:
    return document[ROUTE_DONE.of(stop.name)]


def set_done(document: Document, stop: Stop, done: bool) -> None:
    if done:
        document[ROUTE_DONE.of(stop.name)] = True
    else:  # so that an opened file can bring the tick back
        del document[ROUTE_DONE.of(stop.name)]


def route_board(page: Page, document: Document) -> BoardState | None:
    """Return the stop's board, if this page shows it."""
    if (stop := current(document)) is None or stop.page != page.name:
        return None
    return document.side_board(f"route {stop.name}", stop.points)


def on_route(view: View, page: Page, document: Document) -> View | None:
    if route_board(page, document) is None:
        return None
    is_at_stop = (stop := current(document)) is not None and stop.view == view.name

    def board(now: Document) -> BoardState:
        usual = view.board(now)
        return (route_board(page, now) or usual) if usual is now.board else usual

    return replace(view, board=board, is_a_stop=is_at_stop)


def begin_stop(context: Context, stop: Stop) -> None:
    document = context.workspace.document
    document.side_boards.pop(f"route {stop.name}", None)
    for setting, value in stop.task(context.workspace.site).starts_with.items():
        context[setting] = value
    set_done(document, stop, False)
    resume(context, stop)


def resume(context: Context, stop: Stop) -> None:
    context[ON_ROUTE] = context[ROUTE_STOP] = stop.name
    context.go(stop.page, stop.view)
