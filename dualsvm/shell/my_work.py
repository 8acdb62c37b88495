"""The menu “My work”: links, files, large type, forgetting and the language."""

from urllib.parse import parse_qs

from htpy import Node, div

from dualsvm.errors import InputError
from dualsvm.files.link import Link, write_link
from dualsvm.live.context import Context
from dualsvm.live.events import LARGEST_CONTENT, Event
from dualsvm.live.linking import link_of, link_to_view
from dualsvm.live.markup import action, dropdown, row, say, switch, upload
from dualsvm.live.views import Handler
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.saving import (
    digest,
    parse,
    read_document,
    read_other_boards,
    write_document,
)
from dualsvm.session.settings import IS_QUESTION, LANGUAGE, PRESENTING
from dualsvm.shell import board_list
from dualsvm.text.catalogues import LANGUAGES, own_name
from dualsvm.text.messages import msg, paragraph

SAVE = msg("Save all my work as a file")
TOO_LARGE = msg(
    "These points are too many for a link. To share them, choose “Save this board as a file” "
    "under “My work”."
)
LEFT_OUT = msg(
    "The link is copied, but it had no room for some of your work on these points. "
    "“Save this board as a file” keeps it all."
)


def menus(context: Context) -> Node:
    languages = [
        action(own_name(name), "set", LANGUAGE.name, value=name, lang=name.replace("_", "-"))
        for name in LANGUAGES
        if name != context.workspace.language
    ]
    is_presenting = context[PRESENTING]
    work = dropdown(
        msg("My work"),
        action(msg("Recent boards"), "recent"),
        action(msg("Copy a link to this view"), "copy-link"),
        action(msg("Share this board as a question"), "copy-question"),
        action(msg("Save this board as a file"), "save-board"),
        action(SAVE, "save-work"),
        upload(msg("Open a saved file"), "open-work", "", LARGEST_CONTENT),
        switch(msg("Large type, for a projector"), "toggle", is_presenting, PRESENTING.name),
        action(msg("Forget my work"), "ask-forget"),
    )
    return div(".menus")[languages, work]


def storage_notice(context: Context) -> Node:
    if not context.workspace.scratch.get("storage failed"):
        return None
    warning = msg(
        "This browser's storage is full or switched off, so your work will be gone when you "
        "close this tab."
    )
    return div(".notice", role="alert")[say(warning, "bad"), action(SAVE, "save-work")]


def forget_question() -> Node:
    deletes = msg(
        "This deletes your boards, answers and progress from this browser, in every tab. "
        "It cannot be undone."
    )
    history = msg(
        "The app's addresses hold points, so Back and the browser's history can still show them. "
        "On a shared computer, clear the history too."
    )
    buttons = action(msg("Delete it all"), "forget"), action(SAVE, "save-work")
    return [say(deletes), say(history), row(*buttons)]


def _open_work(context: Context, event: Event) -> None:
    """A file may be someone else's, so it adds to the work here and replaces none."""
    parsed, workspace = parse(event.content), context.workspace
    saved, document = read_document(parsed), workspace.document
    for board in read_other_boards(parsed):
        workspace.shelve(board)
    for name, board in saved.side_boards.items():
        if name not in document.side_boards or document.side_boards[name].is_untouched:
            document.side_boards[name] = board
        elif digest(board) != digest(document.side_boards[name]):
            workspace.shelve(board)
    del saved[LANGUAGE], saved[PRESENTING]  # they suit the computer, not the work
    own = {name: text for name, text in document.shared.items() if text or name not in saved.shared}
    differ = any(
        own.get(name, text) != text for name, text in saved.shared.items() if name not in saved.tab
    )
    document.shared, document.tab = saved.shared | own, saved.tab | document.tab
    board_list.show(context, saved.board)
    opened = msg("The file is open. Your other boards are under “Recent boards”.")
    kept = msg(
        "Where its answers differ from those here, yours are kept. "
        "To see the file's, open it in a private window."
    )
    context.tell(paragraph(opened, kept if differ else None))


def _save_work(context: Context, _: Event) -> None:
    """Only the browser has every board, and the answers from other tabs."""
    context.workspace.effects["gather"] = LARGEST_CONTENT


def _save_board(context: Context, _: Event) -> None:
    context.download("dualsvm-board.json", write_document(Document(context.state)))


def _to_share(context: Context) -> BoardState:
    workspace = context.workspace
    return (
        workspace.site.route_board(workspace.page, workspace.document) or workspace.document.board
    )


def _written(link: Link) -> str:
    if (query := write_link(link)) is None:
        raise InputError(TOO_LARGE)
    return query


def _copy_link(context: Context, _: Event) -> None:
    link = link_to_view(context.workspace, _to_share(context))
    query = _written(link)
    wanted = {*link.work, *(name for name in ("alpha", "line") if getattr(link, name))}
    context.copy_link(query, told=LEFT_OUT if wanted - parse_qs(query).keys() else None)


def _copy_question(context: Context, _: Event) -> None:
    board = context.state.copy()
    if not board.analysis.has_problem:
        board.analysis.require_solution()  # which says why not
    board[IS_QUESTION] = True
    page = context.workspace.site.first_page
    context.copy_link(_written(link_of(board, page)), page.name)


def _ask_forget(context: Context, _: Event) -> None:
    context.workspace.scratch["card"] = ("forget",)


def _storage(context: Context, event: Event) -> None:
    context.workspace.scratch["storage failed"] = bool(event.value)


def _new_board(context: Context, _: Event) -> None:
    context.workspace.document.board = Document().board


HANDLERS: dict[str, Handler] = {
    "open-work": _open_work,
    "save-work": _save_work,
    "save-board": _save_board,
    "copy-link": _copy_link,
    "copy-question": _copy_question,
    "ask-forget": _ask_forget,
    "storage": _storage,
    "new-board": _new_board,
}
