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
from dualsvm.session.setting import Holder
from dualsvm.session.settings import CHALLENGE, CHALLENGE_SOLVED, HINT_FOLD, IS_QUESTION, TABLE_FOLD
from dualsvm.text.messages import msg
from dualsvm.topics.practice.picker import SOLVED, heading, picker
from dualsvm.widgets import editing, point_table
from dualsvm.widgets.feedback import feedback


def _number(holder: Holder) -> int:
    return holder.within(CHALLENGE, range(1, len(CHALLENGES) + 1))


def _board(document: Document) -> BoardState:
    number = _number(document)
    return document.side_board(f"challenge {number}", CHALLENGES[number].start)


def _draw(context: Context) -> Node:
    number, own = _number(context), context.workspace.document.board
    challenge = CHALLENGES[number]
    is_covered = own[IS_QUESTION] and challenge.starts_from(own.points)
    work = _covered() if is_covered else _work(context, number)
    solved = [n for n in CHALLENGES if context[CHALLENGE_SOLVED.of(n)]]
    titles = {n: each.title for n, each in CHALLENGES.items()}
    return [
        div(".practice-bar")[picker(CHALLENGE.name, titles, number, solved)],
        heading(number, challenge.title, number in solved),
        work,
    ]


def _covered() -> Node:
    why = msg(
        "This challenge starts from the points of your open question, and shows their solution. "
        "Answer the question or give up, and then come back."
    )
    return [say(why, "info"), row(action(msg("Go to the question"), "page", "playground"))]


def _work(context: Context, number: int) -> Node:
    challenge, analysis = CHALLENGES[number], context.analysis
    verdict = analysis.keep("challenge", lambda: challenge.judge(analysis))
    if verdict.right and not context.gesture:  # passing through the answer in a drag is no answer
        context[CHALLENGE_SOLVED.of(number)] = True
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
                CHALLENGE.name,
                value=onward,
                class_={"main": verdict.right},
                data_once=True,
            ),
        ),
        context.fold(HINT_FOLD.of(number), msg("Hint"), lambda: say(challenge.hint)),
        context.fold(TABLE_FOLD, msg("Edit by keyboard"), lambda: point_table.editor(context)),
    ]
    return [say(challenge.task), columns(board, panel, shape="challenge")]


def _restart(context: Context, _: Event) -> None:
    context.state.load(CHALLENGES[_number(context)].start)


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
