"""Where the learner is in a step: at a line, then its boxed problem, then any quick question."""

from typing import Any

from dualsvm.lessons.derivation.algebra import Line, Picture, lines_of
from dualsvm.lessons.derivation.steps import STEPS, Step
from dualsvm.live.context import Context
from dualsvm.session import settings
from dualsvm.session.setting import Setting
from dualsvm.session.settings import ALL_LINES, LINES_SHOWN

_ON_THE_MAP: dict[Setting[Any], object] = {
    settings.MOVES_FIRST: "alpha",
    settings.SADDLE_BOARD: False,
}
# Coming to one of these lines moves the picture's controls to what the line says.
SHOWN_BY: dict[str, dict[Setting[Any], object]] = {
    "one_alpha": _ON_THE_MAP,
    "one_bound": _ON_THE_MAP,
    "weak_duality": {**_ON_THE_MAP, settings.ALPHA_MOVE: 50},
    "bracket_is_w": {settings.W_SCALE: 20},
    "chain": {settings.AWAY: settings.AWAY.default},
    "squeezed": {settings.AWAY: 0},
}
# A link that gives one of these settings, and no line, opens where the setting can be seen.
SEEN_AT: dict[Picture, list[Setting[Any]]] = {
    Picture.GROWTH: [settings.TRIED_DEGREE],
    Picture.SIGN: [settings.MATRICES_FOLD, settings.SCRIPT_FOLD],
    Picture.CONDITIONS: [settings.BROKEN],
}


def open_step(context: Context) -> Step:
    return STEPS[int(context.view.name) - 1]


def lines_in(context: Context, step: Step) -> tuple[Line, ...]:
    model = context.state.model
    return lines_of(step.number, soft=bool(model.C), kernel=not model.kernel.explicit)


def box_of(context: Context, step: Step) -> int:
    return len(lines_in(context, step)) + 1


def last_stop(context: Context, step: Step) -> int:
    return box_of(context, step) + bool(step.quiz)


def stop_in(context: Context, step: Step) -> int:
    in_use = (
        number
        for number, line in enumerate(lines_in(context, step), 1)
        if any(each in context for each in SEEN_AT.get(line.picture, ()))
    )
    stops = range(1, last_stop(context, step) + 1)
    return context.within(LINES_SHOWN.of(step.number), stops, next(in_use, 1))


def move_to(context: Context, step: Step, stop: int) -> None:
    context[LINES_SHOWN.of(step.number)] = stop
    del context[ALL_LINES]
    for line in lines_in(context, step)[stop - 1 : stop]:
        for setting, value in SHOWN_BY.get(line.name, {}).items():
            context[setting] = value
            if value == setting.default:  # which a link need not hold
                del context[setting]
    if context.view.is_a_stop and stop == box_of(context, step):  # the route has the learner do it
        del context[settings.ALPHA_MOVE], context[settings.W_SCALE]


def picture(context: Context) -> Picture:
    step = open_step(context)
    pictures = [line.picture for line in lines_in(context, step)]
    return pictures[at] if (at := stop_in(context, step) - 1) < len(pictures) else step.picture
