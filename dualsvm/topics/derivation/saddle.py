"""Step 3: the Lagrangian as a game along the learner's own w* and α*, played in either order."""

import math

from htpy import Node

from dualsvm.arithmetic import Array, like, rational
from dualsvm.figures.style import PRIMAL
from dualsvm.figures.views import draw_alpha, draw_faults
from dualsvm.lessons.bounds import line_moves
from dualsvm.lessons.bounds.games import Saddle
from dualsvm.lessons.derivation.algebra import Picture
from dualsvm.live.context import SHEET, Context
from dualsvm.live.events import Event
from dualsvm.live.markup import choices, row, say, spoken, switch
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import ALPHA_MOVE, MOVES_FIRST, SADDLE_BOARD, W_MOVE
from dualsvm.text.formulas import about, decimal, tex
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.text.numbers import digits_apart
from dualsvm.topics.derivation import place
from dualsvm.widgets import game_map
from dualsvm.widgets.game_map import Frame, Play
from dualsvm.working.upper_bound import upper_bound

TICK = rational(1) / 50
MAGNET = 0.035  # a drag this near to 1 lands on it
PANELS = {Picture.ONE_ROW: 0, Picture.LOWER_BOUNDS: 1, Picture.SADDLE: 2}  # curves by the map
ORDERS: dict[str, Node] = {"w": msg(r"$\w$ moves first"), "alpha": msg(r"$\valpha$ moves first")}


def _own_game(context: Context) -> Saddle | None:
    analysis = context.analysis
    if not (analysis.solution and analysis.solution.certificate.norm2 > 0):
        return None
    analysis.require_quick_lessons()
    return Saddle.of(analysis)


def _game(context: Context) -> Saddle:
    return _own_game(context) or Saddle()


def _move(context: Context, game: Saddle) -> Play:
    if context[MOVES_FIRST] == "alpha":
        s = min(context[ALPHA_MOVE] * TICK, game.most)
        return Play(s, s, game.lower(s), is_by_w=False)
    t = context[W_MOVE] * TICK
    reply, value = game.reply_to_w(t), game.upper(t)
    if game.with_slack and t != 1:
        best = upper_bound(
            context.analysis.problem, line_moves.stretched(context.analysis, t, 0)
        ).value
        reply, value = reply if math.isclose(best, value) else None, best
    return Play(t, reply, value, is_by_w=True)


def fixed_alpha(context: Context) -> Array:
    """Return the α′ of this step's lines: the one on the map or, if none is, the best."""
    best, move = context.analysis.optimum, _move(context, _game(context))
    return best * like(best, 1 if move.reply is None or move.reply == math.inf else move.reply)


def _curves(context: Context) -> int:
    """The lines bring the curves in one by one, but a link may ask for a move that needs both."""
    needs_both = context[MOVES_FIRST] == "w" or context[SADDLE_BOARD]
    return 2 if needs_both else PANELS[place.picture(context)]


def draw(context: Context) -> Node:
    own, game = _own_game(context), _game(context)
    move = _move(context, game)
    setting, name = (W_MOVE, tex("t")) if move.is_by_w else (ALPHA_MOVE, tex("s"))
    ticks = (
        setting.allowed
        if move.is_by_w
        else range(math.ceil(min(game.most / TICK, setting.allowed[-1])) + 1)
    )
    on_board, curves = context[SADDLE_BOARD], _curves(context)
    story = _story(game, move, curves)
    if curves == 0:
        story = msg(
            r"Each column is one $(b, \w)$, and each row one $\valpha$. On the dotted row, $\L$ "
            r"is never above the largest $\L$ in the same column."
        )
    order = choices("set", MOVES_FIRST.name, ORDERS, context[MOVES_FIRST], msg("Who moves first"))
    return [
        _board(context, move) if own and on_board else _map(context, own, move, story),
        row(
            order if curves == 2 else None,
            context.slider(setting, name, ticks, context.within(setting, ticks), move.first),
            switch(msg("My points"), "toggle", on_board, SADDLE_BOARD.name)
            if own and curves == 2
            else None,
        ),
        spoken(say(story, "good" if move.first == 1 and curves else "info")),
        say(None if own else _borrowed(context), "small"),
    ]


def _map(context: Context, own: Saddle | None, move: Play, story: Message) -> Node:
    caption = msg(r"$\L$ at $w = t$ and $\alpha = s$.")
    if own:
        alpha = tex(r"\valpha" if move.is_by_w else r"\valpha'")
        caption = msg(
            r"$\L$ at $(b, \w) = t(b^*, \w^*)$ and $%(alpha)s = s\valpha^*$, where $*$ marks the "
            "optimum.",
            alpha=alpha,
        )
    figure = game_map.figure(
        _game(context), context.sheet_size, (tex("t"), tex("s")), move, _curves(context)
    )
    return context.chart(figure, paragraph(caption, msg("Yellow is high.")), story, SHEET)


def _borrowed(context: Context) -> Message:
    why = (
        msg(r"Your best $\w$ is $\zero$.")
        if context.analysis.solution
        else msg("Your points have no solution.")
    )
    instead = msg(
        r"So the map is of a problem with one variable: minimise $\half w^2$ subject to $w \ge 1$."
    )
    return paragraph(why, instead)


def _story(game: Saddle, move: Play, curves: int) -> Message:
    value = about(move.value, digits_apart(move.value, game.optimum))
    if move.first == 1 and curves == 2:
        return msg(
            r"This is the saddle, where $\L$ is the optimum, %(value)s. Whoever moves second has "
            "the advantage, but here it is worth nothing: both orders end at this value.",
            value=value,
        )
    if not move.is_by_w:
        return msg(
            r"You fix $s$, and $\w$ finds that row's lowest point. This leaves a lower bound, "
            "%(value)s.",
            value=value,
        )
    if move.value == math.inf:
        reply = msg(
            r"That band is too wide and swallows points, so $\valpha$ raises $\L$ for ever."
        )
    elif move.reply is None:
        reply = msg(
            r"The best reply of $\valpha$ is off this map: $C$ for each point that falls short of "
            "its edge, and 0 for the rest. This leaves %(value)s, which is above the optimum.",
            value=value,
        )
    else:
        reply = msg(
            r"Then $\valpha$ goes to the highest point of that column, $s = %(s)s$. This leaves "
            "%(value)s, which is above the optimum.",
            s=decimal(move.reply),
            value=value,
        )
    return paragraph(msg("You fix $t$."), reply)


def _board(context: Context, move: Play) -> Node:
    analysis, board = context.analysis, context.new_board()
    t, s = move.first, move.reply  # where α moves first, w's reply is t = s
    plane = line_moves.stretched(analysis, t, 0)
    if t > 0:
        board.boundary(plane, PRIMAL)
    if s == math.inf:
        draw_faults(board, upper_bound(analysis.problem, plane).broken)
        board.points()
    elif s is None and t != 1:
        short = upper_bound(analysis.problem, plane).margins < 1
        draw_alpha(board, short * float(analysis.problem.C))
    else:
        draw_alpha(board, analysis.optimum.astype(float) * float(1 if s is None else s))
    caption = msg("Your points after both moves")
    if board.projection.projected:
        caption = msg("This projection cannot show your hyperplane")
    return context.board(board.figure(), caption)


def _press(context: Context, event: Event) -> None:
    """A press on a side curve lets that side move first."""
    if event.name == SHEET:
        panels = Frame.of(_game(context), context.sheet_size, _curves(context))
        if panels.upper.height and event.y < panels.upper.bottom + game_map.BETWEEN / 2:
            context[MOVES_FIRST] = "w"
        elif event.x > panels.map.right + game_map.BETWEEN / 2:
            context[MOVES_FIRST] = "alpha"
        context.take(SHEET, event)
        _follow(context, event)


def _follow(context: Context, event: Event) -> None:
    if context.gesture and context.gesture.held == SHEET:
        panel = Frame.of(_game(context), context.sheet_size, _curves(context)).map
        is_by_w = context[MOVES_FIRST] == "w"
        setting, value = (
            (W_MOVE, panel.x_at(event.x)) if is_by_w else (ALPHA_MOVE, panel.y_at(event.y))
        )
        context[setting] = min(
            round((1 if abs(value - 1) < MAGNET else value) / TICK), setting.allowed[-1]
        )


HANDLERS: dict[str, Handler] = {"down": _press, "move": _follow}
FIND_THE_SADDLE = Task(
    msg(r"With $\valpha$ moving first, slide $s$ until the lower bound is as high as it gets."),
    lambda context: context[MOVES_FIRST] == "alpha" and context[ALPHA_MOVE] * TICK == 1,
)
