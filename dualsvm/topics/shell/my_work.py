"""The menu “My work”: links, files, recent boards, presenting and the language."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qs

import orjson
from htpy import Node, div, h2, span

from dualsvm.core.model import Model
from dualsvm.errors import InputError
from dualsvm.files.link import read_model, write_link
from dualsvm.live.context import Context
from dualsvm.live.events import LARGEST_CONTENT, Event
from dualsvm.live.linking import link_of, query_of
from dualsvm.live.markup import action, dropdown, row, say, switch, upload
from dualsvm.live.views import Handler
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.examples import LECTURE
from dualsvm.session.saving import digest, read_document, write_document, write_entries
from dualsvm.text.catalogues import LANGUAGES, own_name
from dualsvm.text.messages import msg, paragraph, plural

SAVE = msg("Save my work as a file")
TOO_LARGE = msg(
    "These points are too many for a link. To share them, choose “Save my work as a file” "
    "under “My work”."
)


def menus(context: Context) -> Node:
    languages = [
        action(own_name(name), "set", "lang", value=name, lang=name.replace("_", "-"))
        for name in LANGUAGES
        if name != context.workspace.language
    ]
    is_presenting = context.settings.flag("present")
    work = dropdown(
        msg("My work"),
        action(msg("Recent boards"), "recent"),
        action(msg("Copy a link to this view"), "copy-link"),
        action(msg("Share this board as a question"), "copy-question"),
        action(SAVE, "save-work"),
        upload(msg("Open a saved file"), "open-work", "", LARGEST_CONTENT),
        switch(msg("Large type, for a projector"), "toggle", is_presenting, "present"),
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


@dataclass(frozen=True)
class Recent:
    key: str
    count: int
    d: int
    source: str
    model: Model
    time: str  # as the browser writes it


def recent_boards(boards: list[Recent]) -> Node:
    def entry(board: Recent) -> Node:
        size = plural(
            "%(count)s point in dimension %(d)s",
            "%(count)s points in dimension %(d)s",
            board.count,
            d=board.d,
        )
        about = span(".small")[board.model.description, " · ", board.time]
        return action([board.source and [board.source, " · "], size, about], "recall", board.key)

    empty = say(msg("There are no earlier boards in this browser."))
    return [h2[msg("Recent boards")], div(".recent")[[entry(board) for board in boards] or empty]]


def forget_question() -> Node:
    return [
        say(
            msg(
                "This deletes your boards, answers and progress from this browser. "
                "Close the app's other tabs too. It cannot be undone."
            )
        ),
        row(action(msg("Delete it all"), "forget", class_="main"), action(SAVE, "save-work")),
    ]


def _list_recent(context: Context, event: Event) -> None:
    boards: dict[str, Recent] = {}
    for each in orjson.loads(event.content):
        model = read_model(parse_qs(each["model"]))[0]
        board = Recent(each["key"], each["count"], each["d"], each["source"], model, each["time"])
        boards.setdefault(each["digest"], board)
    boards.pop(digest(context.workspace.document.board), None)
    context.workspace.scratch["card"] = ("recent", list(boards.values()))


def _take_board(context: Context, saved: Document) -> None:
    # Under a new id, so that it takes the place of no other version of itself.
    saved.board.revision = replace(saved.board.revision, id=Revision(LECTURE).id)
    context.workspace.document.board = saved.board
    context.workspace.scratch.pop("card", None)
    context.workspace.notice = None
    if not context.view.uses_points:
        context.go("playground")


def _open_work(context: Context, event: Event) -> None:
    """A file may be someone else's, so it adds to the answers here and replaces none."""
    saved, document = read_document(event.content), context.workspace.document
    _take_board(context, saved)
    ours, theirs = write_entries(document), write_entries(saved)
    differ = any(
        ours[name] != theirs[name] for name in ours.keys() & theirs if not name.endswith(" tab")
    )
    document.settings.update(saved.settings | document.settings)
    document.side_boards = saved.side_boards | document.side_boards
    opened = msg("The file is open. The board that you had is under “Recent boards”.")
    kept = msg(
        "Where its answers or settings differ from those here, yours are kept. "
        "To have the file's, use “Forget my work” and open it again."
    )
    context.tell(paragraph(opened, kept if differ else None))


def _copy_link(context: Context, _: Event) -> None:
    query = query_of(context.workspace)
    if query.endswith("n=many"):
        raise InputError(TOO_LARGE)
    context.copy_link(query)


def _copy_question(context: Context, _: Event) -> None:
    board = context.state.copy()
    if not board.analysis.has_problem:
        board.analysis.require_solution()  # which says why not
    board.lasting.set("question", 1)
    query = write_link(link_of(board, {}))
    if query is None:
        raise InputError(TOO_LARGE)
    context.copy_link(query, "playground")


def _ask_forget(context: Context, _: Event) -> None:
    context.workspace.scratch["card"] = ("forget",)


def _storage(context: Context, event: Event) -> None:
    context.workspace.scratch["storage failed"] = bool(event.value)


def _new_board(context: Context, _: Event) -> None:
    context.workspace.document.board = BoardState(Revision(LECTURE))


HANDLERS: dict[str, Handler] = {
    "recent": _list_recent,
    "recall": lambda context, event: _take_board(context, read_document(event.content)),
    "open-work": _open_work,
    "save-work": lambda context, _: context.download(
        "dualsvm-work.json", write_document(context.workspace.document)
    ),
    "copy-link": _copy_link,
    "copy-question": _copy_question,
    "ask-forget": _ask_forget,
    "storage": _storage,
    "new-board": _new_board,
}
