"""A step's lines, uncovered one at a time, and the buttons and keys that move through them."""

from htpy import Node, div, li, ol

from dualsvm.errors import DualSvmError
from dualsvm.lessons.derivation.algebra import Line, lines_of
from dualsvm.lessons.derivation.in_numbers import Numbers, Shown
from dualsvm.lessons.derivation.steps import STEPS, Step
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, formulas, say, switch
from dualsvm.live.views import Handler, Task
from dualsvm.session.settings import IN_NUMBERS, LINES_SHOWN, PRESENTING
from dualsvm.text.messages import Message, msg
from dualsvm.topics.derivation import saddle
from dualsvm.widgets import quiz

MOST_WRITTEN = 6  # points that a line in numbers writes out
FIRST_FEW = 3  # that it writes when there are more


def _step(context: Context) -> Step:
    return STEPS[int(context.view.name) - 1]


def _lines(context: Context, step: Step) -> list[Line]:
    model = context.state.model
    return lines_of(step.number, soft=bool(model.C), kernel=not model.kernel.explicit)


def _last_stop(context: Context, step: Step) -> int:
    """Count the lines. On a projector the quick question is one more stop, in their place."""
    return len(_lines(context, step)) + bool(step.quiz and context[PRESENTING])


def _stop(context: Context, step: Step) -> int:
    return context.within(LINES_SHOWN.of(step.number), range(1, _last_stop(context, step) + 1))


def move_to(context: Context, step: Step, stop: int) -> None:
    context[LINES_SHOWN.of(step.number)] = stop


def draw(context: Context, step: Step) -> Node:
    lines, stop = _lines(context, step), _stop(context, step)
    if step.quiz and stop > len(lines):
        return [_buttons(context, step), quiz.draw(context, step.quiz)]
    items = [
        _uncovered(context, step, at, line, is_newest=at == stop - 1)
        if at < stop
        else _covered(at, line, is_next=at == stop)
        for at, line in enumerate(lines)
    ]
    has_quiz = stop == len(lines) and not context[PRESENTING]
    return [
        _buttons(context, step),
        ol(".algebra", aria_live="polite")[items],
        quiz.draw(context, step.quiz) if step.quiz and has_quiz else None,
    ]


def _uncovered(context: Context, step: Step, at: int, line: Line, is_newest: bool) -> Node:
    setting = IN_NUMBERS.of(step.number, at)
    in_numbers = context[setting]
    about = msg("Write line %(number)s with my numbers", number=at + 1)
    written = formulas([line.symbols], display=True)
    if in_numbers:
        shown = _in_numbers(context, step, line)
        written = div(".formulas")[
            [say(each, "small") if isinstance(each, Message) else div[each] for each in shown]
        ]
    return li(class_={"newest": is_newest})[
        div(".reason")[line.reason],
        div(".written")[
            written,
            switch(msg("My numbers"), "toggle", in_numbers, setting.name, aria_label=about),
        ],
    ]


def _in_numbers(context: Context, step: Step, line: Line) -> Shown:
    try:
        analysis = context.analysis
        most = MOST_WRITTEN if analysis.floats.N <= MOST_WRITTEN else FIRST_FEW
        alpha = analysis.optimum
        if step.number == 3:  # which works out a bound
            analysis.require_quick_lessons()
            alpha = saddle.fixed_alpha(context)
        return line.in_numbers(Numbers.of(analysis, alpha, most))
    except DualSvmError as error:
        return [line.symbols, error.message]


def _covered(at: int, line: Line, is_next: bool) -> Node:
    """A covered line shows its reason, from which the formula can be guessed."""
    label = msg("Show line %(number)s", number=at + 1)
    blurred = div(".blurred", aria_hidden="true")[formulas([line.symbols], display=True)]
    guess = div(".invitation")[msg("Can you write this line? Click to check.")]
    return li(class_={"covered": True, "next": is_next})[
        div(".reason")[line.reason],
        action(div(".cover")[blurred, guess if is_next else None], "uncover", at, aria_label=label),
    ]


def _buttons(context: Context, step: Step) -> Node:
    stop, count = _stop(context, step), len(_lines(context, step))
    # Outside a presentation the page keys are left to scroll.
    paging = context[PRESENTING]
    onward = _onward(context, step)
    return div(".row.stepping")[
        action(
            msg("← Back"),
            "back",
            disabled=step.number == stop == 1,
            data_keys="ArrowLeft" + " PageUp" * paging,
        ),
        action(
            onward,
            "advance",
            class_="main",
            data_keys="ArrowRight" + " PageDown" * paging,
        ),
        action(msg("Show all lines"), "uncover", count - 1, disabled=stop >= count),
        say(msg("or use the arrow keys"), "small"),
    ]


def _onward(context: Context, step: Step) -> Message:
    stop = _stop(context, step)
    if stop < len(_lines(context, step)):
        return msg("Next line →")
    if stop < _last_stop(context, step):
        return msg("A quick question →")
    if step.quiz and quiz.is_covered(context, step.quiz):
        return msg("Show the answer →")
    return msg("Next step →") if step.number < len(STEPS) else msg("On to Lower bounds →")


def _advance(context: Context, _: Event) -> None:
    step = _step(context)
    stop = _stop(context, step)
    if stop < _last_stop(context, step):
        move_to(context, step, stop + 1)
    elif step.quiz and quiz.is_covered(context, step.quiz):
        quiz.uncover(context, step.quiz)
    elif step.number < len(STEPS):
        _open(context, STEPS[step.number], 1)
    else:
        context.go("lower_bounds")


def _back(context: Context, _: Event) -> None:
    step = _step(context)
    stop = _stop(context, step)
    if stop > 1:
        move_to(context, step, stop - 1)
    elif step.number > 1:
        previous = STEPS[step.number - 2]
        _open(context, previous, len(_lines(context, previous)))


def _open(context: Context, step: Step, stop: int) -> None:
    """Go to another step. Only a lecturer, who may have rehearsed, finds it covered again."""
    is_presenting = context[PRESENTING]
    move_to(context, step, stop if is_presenting else max(stop, _stop(context, step)))
    if step.quiz and is_presenting:
        quiz.cover(context, step.quiz)
    context.go(context.workspace.page.name, str(step.number))


def _uncover(context: Context, event: Event) -> None:
    step = _step(context)
    move_to(context, step, event.index(len(_lines(context, step))) + 1)


HANDLERS: dict[str, Handler] = {
    "advance": _advance,
    "back": _back,
    "uncover": _uncover,
    **quiz.HANDLERS,
}
WRITE_THE_DUAL = Task(
    msg("Press “Next line” until the whole dual is written. Try to guess each line first."),
    lambda context: _stop(context, STEPS[5]) >= len(_lines(context, STEPS[5])),
    lambda context: move_to(context, STEPS[5], 1),
)
