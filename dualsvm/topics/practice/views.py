"""Practice: a challenge's own board, and the picture of an exercise."""

from htpy import Node, div

from dualsvm.figures.views import solved_board
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.live.workspace import Workspace
from dualsvm.session.board_state import Sheet
from dualsvm.topics.playground import editing, point_table
from dualsvm.topics.playground.views import key
from dualsvm.topics.practice.challenges import CHALLENGES, Challenge
from dualsvm.topics.practice.exercises import exercise


def _challenge(workspace: Workspace) -> Challenge:
    return list(CHALLENGES.values())[workspace.settings.challenge - 1]


def _challenge_sheet(workspace: Workspace) -> Sheet:
    challenge = _challenge(workspace)
    if challenge.title not in workspace.side_sheets:
        workspace.side_sheets[challenge.title] = Sheet(challenge.start)
    return workspace.side_sheets[challenge.title]


def _draw_challenge(context: Context) -> Node:
    challenge, analysis = _challenge(context.workspace), context.analysis
    verdict = analysis.keep("verdict", lambda: challenge.judge(analysis.points))
    figure = solved_board(context.new_board(), "dual")
    panel = [
        div(role="status")[say(verdict.message, "good" if verdict.right else "info")],
        row(action("Start again", "restart")),
        context.fold(
            f"hint {context.workspace.settings.challenge}", "Hint", lambda: say(challenge.hint)
        ),
        context.fold("challenge table", "Edit by keyboard", lambda: point_table.editor(context)),
    ]
    board = [
        context.board(figure, "The challenge's own board"),
        key(analysis),
    ]
    return [say(challenge.task), editing.toolbar(context), columns(board, panel, shape="step")]


def _restart(context: Context, _: Event) -> None:
    context.sheet.load(_challenge(context.workspace).start)


def _exercise_sheet(workspace: Workspace) -> Sheet:
    settings = workspace.settings
    points = exercise(settings.seed, settings.exercise - 1).points
    return workspace.sheet if points is None else Sheet(points)


def _draw_exercise(context: Context) -> Node:
    board = context.new_board()
    board.points()
    return context.board(board.figure(), "The points of this exercise")


CHALLENGE = Scene(
    _draw_challenge,
    editing.EDITING | point_table.HANDLERS | {"restart": _restart},
    _challenge_sheet,
)
EXERCISE = Scene(_draw_exercise, sheet=_exercise_sheet, names_model=False)
