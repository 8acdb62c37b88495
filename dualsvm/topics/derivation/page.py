"""The page Derivation: each step is its algebra, beside the picture that the newest line needs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from htpy import Node, div

from dualsvm.errors import DualSvmError
from dualsvm.lessons.derivation.algebra import Picture
from dualsvm.lessons.derivation.steps import STEPS, Step
from dualsvm.live.context import Context
from dualsvm.live.markup import dropdown, row
from dualsvm.live.views import Handler, Page, Task, View
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import msg
from dualsvm.topics.derivation import kkt, lagrangian, matrices, pictures, place, saddle, unfolding
from dualsvm.widgets import algebra, downloads, failure

PICTURES: Mapping[Picture, Callable[[Context], Node]] = {
    Picture.BAND: pictures.band,
    Picture.GROWTH: pictures.growth,
    Picture.BRACKETS: lagrangian.brackets,
    Picture.ALONG_ALPHA: lagrangian.along_alpha,
    Picture.TOO_WIDE: lagrangian.too_wide,
    Picture.REPLIES: lagrangian.replies,
    **dict.fromkeys(saddle.PANELS, saddle.draw),
    Picture.ALPHA: pictures.own_alpha,
    Picture.ALONG_B: pictures.along_b,
    Picture.ALONG_W: pictures.along_w,
    Picture.BAND_OF_W: pictures.band_of_w,
    Picture.PAIRS: matrices.pairs,
    Picture.DENSITY: matrices.density,
    Picture.SIGN: matrices.sign,
    Picture.CHAIN: kkt.chain,
    Picture.SLACKNESS: kkt.slackness,
    Picture.CONDITIONS: kkt.conditions,
    Picture.ANSWER: kkt.answer,
}
# For each step, its pictures' handlers, and what the route asks once its problem is boxed.
ACTIVITIES: tuple[tuple[Mapping[str, Handler], Task | None], ...] = (
    ({}, pictures.RAISE_THE_DEGREE),
    (lagrangian.HANDLERS, lagrangian.BREAK_A_CONSTRAINT),
    (saddle.HANDLERS, saddle.FIND_THE_SADDLE),
    (pictures.ALPHA_HANDLERS, pictures.UNBALANCE),
    (pictures.ALPHA_HANDLERS, pictures.FIND_THE_BOTTOM),
    (pictures.ALPHA_HANDLERS, None),
    (kkt.HANDLERS | downloads.HANDLERS, kkt.BREAK_SLACKNESS),
)


def _draw(step: Step, context: Context) -> Node:
    try:
        picture = PICTURES[place.picture(context)](context)
    except DualSvmError as error:  # the algebra is true whatever the points
        context.figures.clear()
        picture = failure.cannot_draw(context, error)
    lines = context.after_gesture(lambda: unfolding.draw(context, step), dimmed=False)
    extras = context.after_gesture(lambda: _extras(step, context), dimmed=False)
    return [algebra.beside(picture, lines), div(".extras")[extras]]


def _extras(step: Step, context: Context) -> Node:
    if not context.analysis.has_problem:
        return None
    if step is STEPS[-1]:
        return row(dropdown(msg("Download all seven steps"), *downloads.buttons()))
    return matrices.folds(context) if place.picture(context) is Picture.SIGN else None


def _in_brief(step: Step, context: Context) -> Formula:
    return step.in_brief(bool(context.state.model.C))


def _view(step: Step, handlers: Mapping[str, Handler], task: Task | None) -> View:
    reading = unfolding.read_to_the_box(step)
    return View(
        str(step.number),
        step.name,
        partial(_draw, step),
        {**unfolding.HANDLERS, **handlers},
        prompt=step.question,
        slides=step.slides,
        tasks=[replace(task, first=reading, starts_with=reading.starts_with) if task else reading],
        brief=partial(_in_brief, step),
    )


PAGE = Page(
    "derivation",
    msg("Derivation"),
    [_view(step, *activity) for step, activity in zip(STEPS, ACTIVITIES, strict=True)],
    tab_field="step",
)
