"""Where the learner is on the route. It has a board of its own, and never touches theirs."""

from dataclasses import replace

from dualsvm.live.context import Context
from dualsvm.live.views import Page, View
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.settings import ROUTE_DONE, ROUTE_STOP
from dualsvm.shell.route.stops import STOPS, Stop

ROUTE = "route"


def is_on(document: Document) -> bool:
    """The mark is on the learner's own board, so opening any other one leaves the route."""
    return document.board.lasting.get(ROUTE) == document.board.revision.id


def has_begun(document: Document) -> bool:
    return ROUTE_STOP in document


def stop_of(document: Document) -> Stop:
    return next((stop for stop in STOPS if stop.name == document[ROUTE_STOP]), STOPS[0])


def is_done(document: Document, stop: Stop) -> bool:
    return document[ROUTE_DONE.of(stop.name)]


def set_done(document: Document, stop: Stop, done: bool) -> None:
    document[ROUTE_DONE.of(stop.name)] = done


def shows_route_board(page: Page, document: Document) -> bool:
    """Whether this page shows the route's board."""
    return is_on(document) and stop_of(document).page == page.name


def on_route(view: View, page: Page, document: Document) -> View:
    return replace(view, board=_board) if shows_route_board(page, document) else view


def _board(document: Document) -> BoardState:
    return document.side_board(ROUTE, stop_of(document).points)


def begin_stop(context: Context, stop: Stop) -> None:
    document = context.workspace.document
    document.side_boards[ROUTE] = BoardState(Revision(stop.points))
    document[ROUTE_STOP] = stop.name
    stop.task(context.workspace.site).prepare(context)
    set_done(document, stop, False)
    resume(context)


def resume(context: Context) -> None:
    document = context.workspace.document
    document.board.lasting[ROUTE] = document.board.revision.id
    context.go(stop_of(document).page, stop_of(document).view)


def leave(document: Document) -> None:
    document.board.lasting.pop(ROUTE, None)
