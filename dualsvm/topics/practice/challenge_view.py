"""The tab Challenges: a task, on a board of its own."""

from htpy import Node, div

from dualsvm.checking.marking import Marking
from dualsvm.figures.views import solved_board
from dualsvm.lessons.challenges import CHALLENGES
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, row, say
from dualsvm.live.views import View
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.values import Values
from dualsvm.text.messages import msg
from dualsvm.topics.practice.picker import SOLVED, heading, picker
from dualsvm.widgets import editing, point_table
from dualsvm.widgets.feedback import feedback


def _number(settings: Values) -> int:
    return settings.integer("challenge", range(1, len(CHALLENGES) + 1))


def _solved_key(number: int) -> str:
    return f"practice challenge {number} solved"


def _board(document: Document) -> BoardState:
    number = _number(document.settings)
    return document.side_board(f"challenge {number}", CHALLENGES[number].start)


def _draw(context: Context) -> Node:
    settings, number = context.settings, _number(context.settings)
    challenge, analysis = CHALLENGES[number], context.analysis
    verdict = analysis.keep("challenge", lambda: challenge.judge(analysis))
    if verdict.right and not context.gesture:  # passing through the answer in a drag is no answer
        settings.set(_solved_key(number), 1)
    solved = [n for n in CHALLENGES if settings.flag(_solved_key(n))]
    titles = {n: each.title for n, each in CHALLENGES.items()}
    board = [
        editing.toolbar(context),
        div(".challenge-board")[
            context.board(solved_board(context.new_board(), "dual"), msg("This challenge's board")),
            div(".badge")[SOLVED if verdict.right else None],
        ],
    ]
    onward = str(number % len(CHALLENGES) + 1)
    panel = [
        feedback(Marking("right" if verdict.right else "unclear", verdict.message)),
        row(
            action(msg("Start again"), "restart"),
            action(
                msg("Next challenge"),
                "set",
                "challenge",
                value=onward,
                class_={"main": verdict.right},
                data_once=True,
            ),
        ),
        context.fold(f"practice hint {number}", msg("Hint"), lambda: say(challenge.hint)),
        context.fold(
            "practice table", msg("Edit by keyboard"), lambda: point_table.editor(context)
        ),
    ]
    return [
        div(".practice-bar")[picker("challenge", titles, number, solved)],
        heading(number, challenge.title, number in solved),
        say(challenge.task),
        columns(board, panel, shape="challenge"),
    ]


def _restart(context: Context, _: Event) -> None:
    context.state.load(CHALLENGES[_number(context.settings)].start)


VIEW = View(
    "challenges",
    msg("Board challenges"),
    _draw,
    editing.HANDLERS | point_table.HANDLERS | {"restart": _restart},
    msg(
        "Choose ○ or ×, and click on the board to add a point. Then drag it until the task is met."
    ),
    (18,),
    _board,
    names_model=False,
    uses_points=False,
    shows_answer=False,
)
