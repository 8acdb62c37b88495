"""A step's lines, uncovered one at a time, and the buttons and keys that move through them."""

from htpy import Node, div

from dualsvm.arithmetic import rational
from dualsvm.errors import DualSvmError
from dualsvm.lessons.derivation.algebra import Line, Picture
from dualsvm.lessons.derivation.asides import Aside
from dualsvm.lessons.derivation.in_numbers import Numbers, Shown
from dualsvm.lessons.derivation.steps import STEPS, Step
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, formulas, say, switch
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import (
    ALL_LINES,
    ASIDE,
    AWAY,
    BROKEN,
    IN_NUMBERS,
    LINES_SHOWN,
    ON_ROUTE,
    PRESENTING,
    ROUTE_DONE,
)
from dualsvm.text.messages import Message, msg
from dualsvm.topics.derivation import saddle
from dualsvm.topics.derivation.place import (
    box_of,
    last_stop,
    lines_in,
    move_to,
    open_step,
    picture,
    stop_in,
)
from dualsvm.widgets import algebra, quiz

MOST_WRITTEN = 6  # points that a line in numbers writes out
FIRST_FEW = 3  # that it writes when there are more


def draw(context: Context, step: Step) -> Node:
    lines, stop, box = lines_in(context, step), stop_in(context, step), box_of(context, step)
    items = [_uncovered(context, step, at, line, stop) for at, line in enumerate(lines[:stop])]
    if stop >= box:
        posed = step.posed(bool(context.state.model.C))
        items.append(algebra.line(step.lead, posed, say(step.outcome), state=_state(box, stop)))
    else:
        cue = [*(line.move for line in lines), step.lead][stop]
        items.append(algebra.line(cue, div(".to-write", aria_hidden="true")["?"], state="next"))
    return div(".unfolding")[
        _buttons(context, step),
        div(class_={"lines": True, "one-at-a-time": not context[ALL_LINES]}, tabindex=0)[
            algebra.lines(items),
            quiz.draw(context, step.quiz, reveal=True) if step.quiz and stop > box else None,
        ],
    ]


def _state(number: int, stop: int) -> str:
    return "newest" if number == stop else "past"


def _uncovered(context: Context, step: Step, at: int, line: Line, stop: int) -> Node:
    setting = IN_NUMBERS.of(step.number, at)
    shown = _in_numbers(context, line) if context[setting] else line.symbols
    numbers = switch(msg("My numbers"), "toggle", context[setting], setting.name)
    return algebra.line(
        line.move,
        div(".written")[formulas(shown, display=not context[setting]), numbers],
        say(line.reason),
        _aside(context, line.aside) if line.aside else None,
        state=_state(at + 1, stop),
    )


def _aside(context: Context, aside: Aside) -> Node:
    answer = div(data_reveal=True)[formulas(aside.answer, display=True)]
    return context.fold(ASIDE.of(aside.name), aside.question, lambda: answer)


def _in_numbers(context: Context, line: Line) -> Shown:
    try:
        analysis = context.analysis
        most = MOST_WRITTEN if analysis.floats.N <= MOST_WRITTEN else FIRST_FEW
        alpha = analysis.optimum
        if line.picture in (*saddle.PANELS, Picture.CHAIN):  # which work out a bound
            analysis.require_quick_lessons()
        if line.picture in saddle.PANELS:
            alpha = saddle.fixed_alpha(context)
        away = context[AWAY] if picture(context) is Picture.CHAIN else AWAY.default
        return line.in_numbers(Numbers(analysis, alpha, most, rational(away) / 100))
    except DualSvmError as error:
        return [*line.symbols, error.message]


def _buttons(context: Context, step: Step) -> Node:
    stop, onward = stop_in(context, step), _onward(context, step)
    paging = context[PRESENTING]  # outside a presentation the page keys are left to scroll
    back = msg("← Previous line") if stop > 1 or step is STEPS[0] else msg("← Previous step")
    event, is_stuck = "advance", onward is None
    if context.view.is_a_stop and stop >= box_of(context, step):
        onward, event = msg("Next stop →"), "route-next"
        is_stuck = not context[ROUTE_DONE.of(context[ON_ROUTE])]
    return div(".row.stepping")[
        action(
            back,
            "back",
            disabled=step.number == stop == 1,
            data_keys="ArrowLeft" + " PageUp" * paging,
        ),
        action(
            onward or msg("The end"),
            event,
            class_="main",
            disabled=is_stuck,
            data_keys="ArrowRight" + " PageDown" * paging,
        ),
        switch(msg("Show all"), "uncover", context[ALL_LINES])
        if onward
        else action(msg("Start again"), "start-again", data_once=True),
    ]


def _onward(context: Context, step: Step) -> Message | None:
    stop = stop_in(context, step)
    if stop < box_of(context, step):
        return msg("Next line →")
    if stop < last_stop(context, step):
        return msg("A quick question →")
    if step.quiz and quiz.is_covered(context, step.quiz):
        return msg("Show the answer →")
    return None if step is STEPS[-1] else msg("Next step →")


def _advance(context: Context, _: Event) -> None:
    step = open_step(context)
    stop = stop_in(context, step)
    if context.view.is_a_stop and stop >= box_of(context, step):  # a key was pressed in haste
        return
    if stop < last_stop(context, step):
        move_to(context, step, stop + 1)
    elif step.quiz and quiz.is_covered(context, step.quiz):
        quiz.uncover(context, step.quiz)
    elif step is not STEPS[-1]:
        _open(context, str(step.number + 1))


def _back(context: Context, _: Event) -> None:
    step = open_step(context)
    stop = stop_in(context, step)
    if stop > 1:
        move_to(context, step, stop - 1)
    elif step.number > 1:
        previous = STEPS[step.number - 2]
        _open(context, str(previous.number))
        move_to(context, previous, box_of(context, previous))


def _cover(context: Context) -> None:
    del context[BROKEN]
    for step in STEPS:
        context[LINES_SHOWN.of(step.number)] = 1
        if step.quiz and context[PRESENTING]:
            quiz.cover(context, step.quiz)


def _open(context: Context, view: str) -> None:
    """Go to another step. Only a lecturer, who may have rehearsed, finds it covered again."""
    if context[PRESENTING]:
        _cover(context)
    for step in (each for each in STEPS if str(each.number) == view):
        move_to(context, step, context[LINES_SHOWN.of(view)])
    context.go(context.workspace.page.name, view)


def _uncover(context: Context, _: Event) -> None:
    step, were_shown = open_step(context), context[ALL_LINES]
    move_to(context, step, max(stop_in(context, step), box_of(context, step)))
    context[ALL_LINES] = not were_shown


def _start_again(context: Context, _: Event) -> None:
    _cover(context)
    _open(context, "1")


HANDLERS: dict[str, Handler] = {
    "advance": _advance,
    "back": _back,
    "uncover": _uncover,
    "start-again": _start_again,
    "tab": lambda context, event: _open(context, event.name[:40]),
    **quiz.HANDLERS,
}


def read_to_the_box(step: Step) -> Task:
    return Task(
        msg("Press “Next line” until the problem is boxed. Try to write each line first."),
        lambda context: stop_in(context, step) >= box_of(context, step),
        {LINES_SHOWN.of(step.number): 1},
    )
