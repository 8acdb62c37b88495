"""The earlier boards that the browser keeps, and bringing one back."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qs

import orjson
from htpy import Node, div, h2, span

from dualsvm.core.model import Model
from dualsvm.files.link import read_model
from dualsvm.lessons.examples import LECTURE
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, say
from dualsvm.live.views import Handler
from dualsvm.session.board_state import Revision
from dualsvm.session.document import Document
from dualsvm.session.saving import digest, read_document
from dualsvm.text.messages import msg, plural


@dataclass(frozen=True)
class Recent:
    key: str
    count: int
    d: int
    source: str
    model: Model
    time: str  # as the browser writes it


def draw(boards: list[Recent]) -> Node:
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


def _list_recent(context: Context, event: Event) -> None:
    boards: dict[str, Recent] = {}
    for each in orjson.loads(event.content):
        model = read_model(parse_qs(each["model"]))[0]
        board = Recent(each["key"], each["count"], each["d"], each["source"], model, each["time"])
        boards.setdefault(each["digest"], board)
    boards.pop(digest(context.workspace.document.board), None)
    context.workspace.scratch["card"] = ("recent", list(boards.values()))


def take_board(context: Context, saved: Document) -> None:
    # Under a new id, so that it takes the place of no other version of itself.
    saved.board.revision = replace(saved.board.revision, id=Revision(LECTURE).id)
    context.workspace.document.board = saved.board
    context.workspace.scratch.pop("card", None)
    context.workspace.notice = None
    if not context.view.uses_points:
        context.go("playground")


HANDLERS: dict[str, Handler] = {
    "recent": _list_recent,
    "recall": lambda context, event: take_board(context, read_document(event.content)),
}
