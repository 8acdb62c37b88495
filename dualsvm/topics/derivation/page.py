"""The page Derivation: each step is a picture beside its algebra."""

from collections.abc import Callable, Mapping
from functools import partial

from htpy import Node, div

from dualsvm.errors import DualSvmError
from dualsvm.lessons.derivation.steps import STEPS, Step
from dualsvm.live.context import Context
from dualsvm.live.markup import row
from dualsvm.live.views import Handler, Page, Task, View
from dualsvm.text.messages import msg
from dualsvm.topics.derivation import kkt, matrices, pictures, saddle, unfolding
from dualsvm.widgets import downloads, failure

Picture = Callable[[Context], Node]

PICTURES: tuple[tuple[Picture, Mapping[str, Handler], Task], ...] = (
    (pictures.primal, {}, pictures.RAISE_THE_DEGREE),
    (pictures.game, pictures.GAME_HANDLERS, pictures.BREAK_A_CONSTRAINT),
    (saddle.draw, saddle.HANDLERS, saddle.FIND_THE_SADDLE),
    (pictures.remove_b, pictures.ALPHA_HANDLERS, pictures.UNBALANCE),
    (pictures.remove_w, pictures.ALPHA_HANDLERS, pictures.FIND_THE_BOTTOM),
    (matrices.draw, {}, unfolding.WRITE_THE_DUAL),
    (kkt.draw, kkt.HANDLERS, kkt.BREAK_SLACKNESS),
)


def _draw(step: Step, draw_picture: Picture, context: Context) -> Node:
    try:
        picture = draw_picture(context)
    except DualSvmError as error:  # the algebra is true whatever the points
        context.figures.clear()
        picture = failure.cannot_draw(context, error)

    def below() -> Node:
        has_problem = context.analysis.has_problem
        return [
            matrices.folds(context) if draw_picture is matrices.draw and has_problem else None,
            row(*downloads.buttons()) if has_problem else None,
        ]

    return [
        div(".derivation")[
            div(".picture")[picture],
            context.after_gesture(lambda: unfolding.draw(context, step), dimmed=False),
        ],
        div(".extras")[context.after_gesture(below, dimmed=False)],
    ]


PAGE = Page(
    "derivation",
    msg("Derivation"),
    [
        View(
            str(step.number),
            step.name,
            partial(_draw, step, picture),
            {**unfolding.HANDLERS, **downloads.HANDLERS, **handlers},
            prompt=step.question,
            slides=step.slides,
            task=task,
        )
        for step, (picture, handlers, task) in zip(STEPS, PICTURES, strict=True)
    ],
    tab_field="step",
)
