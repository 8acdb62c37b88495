"""The list of the boards that the browser keeps: opening, naming and deleting one."""

from dataclasses import dataclass
from urllib.parse import parse_qs

import orjson
from htpy import Element, Node, div, h2, li, span, ul

from dualsvm.core.points import Points
from dualsvm.figures.sketch import SIZE, paths_of
from dualsvm.files.link import read_model
from dualsvm.lessons.examples import EXAMPLES
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import Words, action, entry, row, say
from dualsvm.live.views import Handler
from dualsvm.session.board_state import FROM_A_LINK, BoardState, Revision
from dualsvm.session.saving import digest, parse, read_board
from dualsvm.session.settings import BOARD_NAME, ON_ROUTE
from dualsvm.text.messages import msg, plural

svg, path = Element("svg"), Element("path")
ORIGINS = {
    FROM_A_LINK: msg("Points from a link"),
    "challenge": msg("A challenge's board"),
    "route": msg("A board of the guided route"),
} | {key: example.title for key, example in EXAMPLES.items()}


@dataclass(frozen=True)
class Listed:
    """What the browser says of one board."""

    key: str
    digest: str  # boards with the same one are listed once
    count: int
    d: int
    model: str
    time: str  # as the browser writes it
    is_open: bool
    name: str = ""  # that the learner gave it
    source: str = ""
    example: str = ""  # while it is unchanged
    origin: str = ""
    sketch: str = ""

    @property
    def title(self) -> Words:
        key = self.example or self.origin.partition(" ")[0]
        origin = ORIGINS.get(key, msg("Your own points"))
        if key in EXAMPLES and not self.example:
            origin = msg("%(example)s, edited", example=origin)
        return self.name or self.source or origin


@dataclass(frozen=True)
class Listing:
    boards: list[Listed]
    open_id: str  # of the board that was open. Under any other, the list is out of date
    doomed: str = ""  # the key of the one that the learner is being asked about


def listing(context: Context) -> Listing | None:
    card, board = context.workspace.scratch.get("card"), context.workspace.document.board
    return card if isinstance(card, Listing) and card.open_id == board.revision.id else None


def draw(context: Context, shown: Listing) -> Node:
    kept = msg(
        "A board that you made or imported stays here until you delete it. But Safari clears a "
        "site's storage after seven days without a visit, so save a file of work that matters."
    )
    return [
        h2[msg("Recent boards")],
        ul(".recent")[
            [li[_entry(context, board, board.key == shown.doomed)] for board in shown.boards]
        ],
        say(kept, "small"),
        row(action(msg("Save all my work as a file"), "save-work")),
    ]


def _entry(context: Context, board: Listed, is_doomed: bool) -> Node:
    if is_doomed:
        question = msg("Delete “%(name)s” for good?", name=board.title)
        buttons = (
            action(msg("Delete"), "delete-board"),
            action(msg("Keep"), "ask-delete"),
        )
        return [_picture(board), span(".about")[question], buttons]
    size = plural(
        "%(count)s point in dimension %(d)s",
        "%(count)s points in dimension %(d)s",
        board.count,
        d=board.d,
    )
    model = read_model(parse_qs(board.model))[0].description
    is_shown = board.is_open and context.state is context.workspace.document.board
    facts = span(".small")[size, " · ", model, " · ", msg("open now") if is_shown else board.time]
    label = msg("Delete “%(name)s”", name=board.title)
    delete = action(
        msg("Delete"), "ask-delete", board.key, class_="quiet", aria_label=label, data_once=True
    )
    if not is_shown:
        content = [_picture(board), span(".about")[span[board.title], facts]]
        return [action(content, "recall", board.key, class_="board-button", data_once=True), delete]
    name, about = context.workspace.document.board[BOARD_NAME], msg("A name for this board")
    box = entry("name-board", "", name, about, class_="wide", placeholder=board.title, maxlength=80)
    return [_picture(board), div(".about")[box, facts], delete]


def _picture(board: Listed) -> Node:
    circles, crosses = paths_of(board.sketch)
    return svg(viewBox=f"-6 -6 {SIZE + 12} {SIZE + 12}", aria_hidden="true")[
        path(".plus", d=circles), path(".minus", d=crosses)
    ]


def _show_list(context: Context, boards: list[Listed], doomed: str = "") -> None:
    workspace = context.workspace
    workspace.scratch["card"] = Listing(boards, workspace.document.board.revision.id, doomed)


def _list(context: Context, event: Event) -> None:
    given = [Listed(**each) for each in orjson.loads(event.content)]
    boards: dict[str, Listed] = {}
    for board in sorted(given, key=lambda each: not each.is_open):
        boards.setdefault(board.digest, board)
    _show_list(context, list(boards.values()))


def _ask_delete(context: Context, event: Event) -> None:
    if shown := listing(context):
        _show_list(context, shown.boards, event.name)
        context.focus("ask-delete", "")


def _delete(context: Context, _: Event) -> None:
    shown, document = listing(context), context.workspace.document
    if shown is None:
        return
    for board in shown.boards:
        if board.key == shown.doomed:
            # The open one may have been named, or edited, since it was listed.
            context.workspace.effects["erase"] = (
                digest(document.board) if board.is_open else board.digest
            )
            if board.is_open:
                document.board = BoardState(Revision(Points.of([]), example="blank"))
            _show_list(context, [each for each in shown.boards if each is not board])


def _name(context: Context, event: Event) -> None:
    context.workspace.document.board[BOARD_NAME] = event.value.strip()[:80]


def show(context: Context, board: BoardState, known_as: str | None = None) -> None:
    """Put a board from the store or from a file on the screen."""
    context.workspace.show(board, known_as)
    context.workspace.scratch.pop("card", None)
    del context[ON_ROUTE]
    if not context.view.uses_points:
        context.go("playground")


def _recall(context: Context, event: Event) -> None:
    handed = parse(event.content)
    if board := read_board(handed):
        show(context, board, handed["digest"])
    else:
        context.tell(msg("That is no longer there."))


HANDLERS: dict[str, Handler] = {
    "recent": _list,
    "recall": _recall,
    "name-board": _name,
    "ask-delete": _ask_delete,
    "delete-board": _delete,
}
