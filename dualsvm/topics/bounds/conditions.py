"""When strong duality fails: a problem that is not convex, and one that is not feasible."""

from htpy import Node, li, ul

from dualsvm.arithmetic import rational
from dualsvm.lessons.bounds.games import Bent
from dualsvm.live.context import SHEET, Context
from dualsvm.live.markup import choices, columns, formulas, row, say, spoken
from dualsvm.live.views import Task, View
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.settings import BEND, FAILING
from dualsvm.text.formulas import about, tex
from dualsvm.text.messages import Message, msg
from dualsvm.topics.bounds import inseparable
from dualsvm.widgets import game_map
from dualsvm.widgets.feedback import tick_or_cross

CASES: dict[str, Node] = {"convex": msg("A bent objective"), "feasible": msg("Inseparable points")}


def _draw(context: Context) -> Node:
    claim = msg(
        "[[weak duality|Weak duality]] always holds. [[strong duality|Strong duality]] is promised "
        "under three conditions, the [[constraint qualification]]. The course states this "
        "without proof."
    )
    case = context[FAILING]
    body = _bent(context) if case == "convex" else inseparable.draw(context, _checks(True, False))
    return [
        say(claim),
        row(choices("set", FAILING.name, CASES, case, msg("What goes wrong"))),
        body,
    ]


def _checks(is_convex: bool, is_feasible: bool) -> Node:
    checks = (
        (is_convex, msg("The primal is [[convex]]."), msg("The primal is not [[convex]].")),
        (is_feasible, msg("It is [[feasible]]."), msg("It is not [[feasible]].")),
        (True, msg("Its constraints are linear."), None),
    )
    return ul(".plain")[
        [li[tick_or_cross(holds), yes if holds else no] for holds, yes, no in checks]
    ]


def _game(context: Context) -> Bent:
    return Bent(rational(context[BEND]) / BEND.allowed[-1])


def _bent(context: Context) -> Node:
    game = _game(context)
    problem = msg(r"Minimise $\half w^2 + h\,w^2(w - 2)^2$ subject to $w \ge 1$.")
    how = msg(
        r"The map shows $\L$, which adds $\alpha(1 - w)$: yellow where it is above the optimum, "
        "and grey where it is below."
    )
    story = _story(game)
    words = [
        formulas([problem]),
        say(msg(r"The objective is convex up to $h = \tfrac{1}{4}$.")),
        context.slider(BEND, msg("Bend $h$"), BEND.allowed, context[BEND], game.h),
        spoken(say(story, "good" if game.is_convex else "bad"), _checks(game.is_convex, True)),
        say(how, "small"),
        say(msg("An SVM cannot fail in this way, as its objective is always convex."), "small"),
    ]
    figure = game_map.figure(game, context.sheet_size, (tex("w"), tex(r"\alpha")))
    chart = context.chart(figure, msg("The Lagrangian, and each side's best replies"), story, SHEET)
    return columns(chart, words, shape="bent")


def _story(game: Bent) -> Message:
    if game.is_convex:
        return msg(
            r"The replies of $w$ form one path, which crosses those of $\alpha$ at the saddle. "
            "So the best lower bound equals the optimum, %(value)s.",
            value=about(game.optimum),
        )
    return msg(
        r"At $\alpha = 1$ the reply of $w$ jumps over $w = 1$, so the two paths never meet. The "
        "best lower bound is %(bound)s, but the optimum is %(optimum)s. No choice closes this "
        "gap of %(gap)s.",
        bound=about(game.best_bound),
        optimum=about(game.optimum),
        gap=about(game.optimum - game.best_bound),
    )


def _board(document: Document) -> BoardState:
    return document.board if document[FAILING] == "convex" else inseparable.board_of(document)


VIEW = View(
    "conditions",
    msg("When it fails"),
    _draw,
    prompt=msg("Move the slider. Does the best lower bound still reach an optimum?"),
    slides=(8,),
    board=_board,
    names_model=False,
    tasks=[
        Task(
            msg("Slide “Bend $h$” to the right until the two paths no longer meet."),
            lambda context: not _game(context).is_convex,
            {FAILING: "convex"},
        )
    ],
)
