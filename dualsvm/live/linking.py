"""From a link to a workspace, and back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dualsvm.arithmetic import array_like
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.link import MOVED, Link, read_link, write_link
from dualsvm.live.views import Page
from dualsvm.live.workspace import Workspace
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.saving import fingerprint
from dualsvm.session.setting import Owner, Setting
from dualsvm.session.settings import IS_QUESTION, LANGUAGE, LINKED
from dualsvm.text.messages import listed, msg


def open_link(workspace: Workspace, query: str) -> None:
    """Show what a link holds. The board that it replaces stays among the recent ones."""
    document = workspace.document
    try:
        link = read_link(query)
    except InputError as error:
        link, workspace.notice = Link(Points.of([])), error.message
    if link.spoilt:
        workspace.notice = msg(
            "This link is partly damaged, so it opened without %(fields)s.",
            fields=listed(link.spoilt),
        )
    if link.too_large not in (None, fingerprint(document.board)):
        link = replace(link, points=Points.of([]))
        workspace.notice = msg(
            "This link was made from data that is too large for a link, so the board is empty. "
            "Ask for the saved file, and open it under “My work”."
        )
    if link.points is not None:
        _open_board(workspace, link, link.points)
    if link.points is not None or link.settings.keys() - {"lang"} or "n=own" in query:
        for each in (workspace.page.tab_setting, *_linked(workspace.page).values()):
            del document[each]
    _open_settings(workspace, link.settings)


def _open_board(workspace: Workspace, link: Link, points: Points) -> None:
    board, own = BoardState(Revision(points, link.model)), workspace.document.board
    if link.alpha and board.analysis.has_problem:
        board.alpha = array_like(board.analysis.problem.X, link.alpha)
    board.line = link.line or None
    if link.settings.get("question") == "1":
        board[IS_QUESTION] = True
    if _in_a_link(board) != _in_a_link(own):
        workspace.document.board = board


def _in_a_link(board: BoardState) -> object:
    return fingerprint(board), replace(link_of(board, {}), points=None)


def _linked(page: Page) -> dict[str, Setting[Any]]:
    return {
        name: each
        for name, each in LINKED.items()
        if each.link == (page.name, name) and each.owner is Owner.TAB
    }


def _open_settings(workspace: Workspace, given: Mapping[str, str]) -> None:
    document, page, pages = workspace.document, workspace.page, workspace.site.pages
    name, moved = MOVED.get((page.name, given.get("tab", "")), (page.name, {}))
    workspace.page, given = pages[name], {**given, **moved}
    fields = (
        {"lang": LANGUAGE, "step": pages["derivation"].tab_setting} if "derivation" in pages else {}
    )
    fields[workspace.page.tab_field] = workspace.page.tab_setting
    for name, each in (LINKED | fields).items():
        if name in given and each.owner in (Owner.TAB, Owner.LEARNER):
            with suppress(InputError):
                document[each] = each.parse(given[name])


def link_of(board: BoardState, settings: Mapping[str, str]) -> Link:
    if board[IS_QUESTION]:
        return Link(board.points, board.model, {**settings, "question": "1"})
    alpha = () if board.alpha is None else tuple(board.alpha[:1000])
    return Link(board.points, board.model, settings, alpha, board.line or ())


def query_of(workspace: Workspace) -> str:
    """Return the link to what is on the screen."""
    page, document = workspace.page, workspace.document
    view = page.open_view(document)
    settings = {
        name: document.tab[each.name] for name, each in _linked(page).items() if each in document
    }
    if view is not page.views[0]:
        settings[page.tab_field] = view.name
    if not view.uses_points:
        return str(write_link(Link(settings=settings)))
    board = workspace.site.choose(page, document).board(document)
    return write_link(link_of(board, settings)) or str(
        write_link(Link(settings=settings, too_large=fingerprint(board)))
    )
