"""The menu “My work”: links, files, large type, forgetting and the language."""

from htpy import Node, div

from dualsvm.errors import InputError
from dualsvm.files.link import write_link
from dualsvm.lessons.examples import LECTURE
from dualsvm.live.context import Context
from dualsvm.live.events import LARGEST_CONTENT, Event
from dualsvm.live.linking import link_of, query_of
from dualsvm.live.markup import action, dropdown, row, say, switch, upload
from dualsvm.live.views import Handler
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.saving import read_document, write_document, write_entries
from dualsvm.session.settings import IS_QUESTION, LANGUAGE, PRESENTING
from dualsvm.shell.recent import take_board
from dualsvm.text.catalogues import LANGUAGES, own_name
from dualsvm.text.messages import msg, paragraph

SAVE = msg("Save my work as a file")
TOO_LARGE = msg(
    "These points are too many for a link. To share them, choose “Save my work as a file” "
    "under “My work”."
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
    return [
        say(
            msg(
                "This deletes your boards, answers and progress from this browser. "
                "Close the app's other tabs too. It cannot be undone."
            )
        ),
        row(action(msg("Delete it all"), "forget", class_="main"), action(SAVE, "save-work")),
    ]


def _open_work(context: Context, event: Event) -> None:
    """A file may be someone else's, so it adds to the answers here and replaces none."""
    saved, document = read_document(event.content), context.workspace.document
    take_board(context, saved)
    ours, theirs = write_entries(document), write_entries(saved)
    differ = any(
        ours[name] != theirs[name] for name in ours.keys() & theirs if not name.endswith(" tab")
    )
    document.shared = saved.shared | document.shared
    document.tab = saved.tab | document.tab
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
    board[IS_QUESTION] = True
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
