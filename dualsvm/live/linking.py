"""From an address to a workspace, and back. docs/links.md gives the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from dualsvm.arithmetic import array_like
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.link import LONGEST_LIST, MOVED, Link, read_link, title_of, write_link
from dualsvm.live.views import Page, Site, View
from dualsvm.live.workspace import Workspace
from dualsvm.session.board_state import FROM_A_LINK, BoardState, Revision
from dualsvm.session.saving import fingerprint
from dualsvm.session.setting import Holder, Setting
from dualsvm.session.settings import IS_QUESTION, LANGUAGE, LINKED, ON_ROUTE
from dualsvm.text.messages import listed, msg

# What the browser knows of an address, and so which board it has handed over:
#   "return"  a reload, Back or Forward, with the board that the address names
#   "named"   a link or bookmark, with the board that it names
#   "visit"   any other, with the board that was used last
Arrival = Literal["return", "named", "visit"]
Fields = Mapping[str, Setting[Any]]
TOO_LARGE = msg(
    "This link was made from data that is too large for a link, so the board is empty. "
    "If that board was saved as a file, open the file under “My work”."
)


def arrive(workspace: Workspace, query: str, arrival: Arrival) -> None:
    """Show what an address holds. The board that it replaces stays among the learner's."""
    document, workspace.notice = workspace.document, None
    try:
        link = read_link(query)
    except InputError as error:
        link, workspace.notice = Link(Points.of([])), error.message
    if link.is_too_large and arrival == "visit" and link.board != fingerprint(document.board):
        link, workspace.notice = replace(link, points=Points.of([])), TOO_LARGE
    tab = link.settings.get("tab", "" if link.is_whole else "none")
    page, moved = MOVED.get((workspace.page.name, tab), (None, {}))
    workspace.page = workspace.site.pages[page or workspace.page.name]
    given, spoilt = {**link.settings, **moved}, list(link.spoilt)
    of_tab, of_board = _fields(
        workspace.site, workspace.page, given.get(workspace.page.tab_field, "")
    )
    if link.points is not None and arrival != "return":
        board = _board_of(link, link.points)
        spoilt += _take(board, of_board, given)
        if _in_a_link(board, workspace.page) != _in_a_link(document.board, workspace.page):
            document.board = board
    if link.is_whole or link.points is not None or given.keys() & of_tab.keys() - {"lang"}:
        for setting in (
            ON_ROUTE,
            workspace.page.tab_setting,
            *_own(of_tab, workspace.page).values(),
        ):
            del document[setting]
    if spoilt := spoilt + _take(document, of_tab, given):
        workspace.notice = msg(
            "This link is partly damaged, so it opened without %(fields)s.",
            fields=listed(list(dict.fromkeys(map(title_of, spoilt)))),
        )


def _fields(site: Site, page: Page, view: str) -> tuple[Fields, Fields]:
    """Return the settings that a link to this page may give: the tab's, and the board's."""
    view = view if view in (each.name for each in page.views) else page.views[0].name
    of_tab = {name: each.of(view) for name, each in LINKED.items() if not each.owner.is_a_board}
    of_tab |= {
        each.tab_field: each.tab_setting
        for each in (*site.pages.values(), page)
        if each.tab_field != "tab" or each is page
    }
    of_board = {name: each for name, each in LINKED.items() if each.owner.is_a_board}
    return of_tab | {"lang": LANGUAGE, "route": ON_ROUTE}, of_board | {"question": IS_QUESTION}


def _own(fields: Fields, page: Page) -> Fields:
    return {name: each for name, each in fields.items() if each.link == (page.name, name)}


def _take(holder: Holder, fields: Fields, given: Mapping[str, str]) -> list[str]:
    """Return the fields that cannot be read."""
    spoilt = []
    for name in filter(given.__contains__, fields):
        try:
            holder[fields[name]] = fields[name].from_link(given[name])
        except InputError:
            spoilt.append(name)
    return spoilt


def _written(holder: Holder, page: Page, view: View | None = None) -> dict[str, str]:
    """Return the tab's fields for this view or, without one, the board's."""
    fields = {
        name: each.of(view.name) if view else each
        for name, each in _own(LINKED, page).items()
        if each.owner.is_a_board == (view is None)
    }
    texts = {name: each.to_link(holder[each]) for name, each in fields.items() if each in holder}
    return {name: text for name, text in texts.items() if text}


def _board_of(link: Link, points: Points) -> BoardState:
    board = BoardState(Revision(points, link.model, example=FROM_A_LINK))
    if link.alpha and board.analysis.has_problem:
        board.alpha = array_like(board.analysis.problem.X, link.alpha)
    board.line = link.line or None
    return board


def _in_a_link(board: BoardState, page: Page) -> object:
    return fingerprint(board), query_of(link_of(board, page))


def link_of(board: BoardState, page: Page) -> Link:
    """Return a link to a board, with what this page shows of the work on it."""
    if board[IS_QUESTION]:
        return Link(board.points, board.model, {"question": "1"})
    alpha = () if board.alpha is None else tuple(board.alpha[:LONGEST_LIST])
    return Link(board.points, board.model, {}, alpha, board.line or (), _written(board, page))


def link_to_view(workspace: Workspace, board: BoardState | None) -> Link:
    """Without a board, the link leaves its reader's own."""
    page, document = workspace.page, workspace.document
    view = page.open_view(document)
    settings = _written(document, page, view)
    if view is not page.views[0]:
        settings[page.tab_field] = view.name
    link = link_of(board, page) if board and view.uses_points else Link()
    return replace(link, settings={**settings, **link.settings})


def query_of(link: Link) -> str:
    return write_link(link) or str(write_link(Link(settings=link.settings, is_too_large=True)))


def address_of(workspace: Workspace) -> str:
    """Return the query that brings this view back. A lesson's board is never part of it."""
    document, site = workspace.document, workspace.site
    is_on_route = site.route_board(workspace.page, document) is not None
    link = link_to_view(workspace, None if is_on_route else document.board)
    route = {"route": document[ON_ROUTE]} if document[ON_ROUTE] else {}
    return query_of(replace(link, settings={**link.settings, **route}))
