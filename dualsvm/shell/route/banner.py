"""The route's banner above any view, and the button that invites the learner to it."""

from contextlib import suppress

from htpy import Node, aside, div, span, strong

from dualsvm.errors import DualSvmError
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action
from dualsvm.live.views import Handler, Task
from dualsvm.session.document import Document
from dualsvm.session.settings import ON_ROUTE, ROUTE_STOP
from dualsvm.shell.route import progress
from dualsvm.shell.route.stops import STOPS, Stop
from dualsvm.text.messages import msg, paragraph


def invitation(context: Context) -> Node:
    document = context.workspace.document
    if progress.current(document):
        return None
    text = msg("New here? Take the guided route")
    if progress.to_resume(document):
        text = msg("Resume the route")
    elif progress.is_done(document, STOPS[-1]):
        text = msg("Take the route again")
    return action(text, "route-start", class_="main invitation-to-route", data_once=True)


def _number(stop: Stop) -> int:
    return STOPS.index(stop) + 1


def draw(context: Context) -> Node:
    document = context.workspace.document
    if (stop := progress.current(document)) is None:
        return None
    is_there = context.workspace.page.name == stop.page and context.view.name == stop.view
    task = _pending(context, stop) if is_there else stop.task(context.workspace.site)
    if task is None:  # it stays done whatever the learner tries next
        progress.set_done(document, stop, True)
    is_done = progress.is_done(document, stop)
    words = [strong[stop.question], span[task.instruction if task else None]]
    if is_done:
        words = [span[strong(".dual")["✓ ", msg("What this showed:")], " ", stop.lesson]]
    elif not is_there:
        words[1] = span[msg("This stop is in another view. Look around, and come back to it.")]
    onward = msg("Finish") if stop is STOPS[-1] else msg("Next stop →") if is_done else msg("Skip")
    buttons = [
        span[
            None
            if is_there or is_done
            else action(msg("Go to the stop"), "route-start", class_="main")
        ],
        action(onward, "route-next", class_="main" if is_done else None, data_once=True),
        action(msg("Leave"), "route-leave", data_once=True),
    ]
    about = str(msg("Guided route"))
    return aside(class_={"route": True, "done": is_done}, aria_label=about, data_reveal=stop.name)[
        _stops(document, stop), div(".words", aria_live="polite")[words], div(".buttons")[buttons]
    ]


def _pending(context: Context, stop: Stop) -> Task | None:
    task = stop.task(context.workspace.site)
    with suppress(DualSvmError):  # the learner has changed the points so that it cannot be done
        return task.pending(context)
    return task


def _stops(document: Document, current: Stop) -> Node:
    marks = []
    for at, stop in enumerate(STOPS):
        about = stop.question
        marks.append(
            action(
                None,
                "route-stop",
                at,
                class_={"passed": progress.is_done(document, stop)},
                aria_current="step" if stop is current else None,
                aria_label=about,
                title=about,
                tabindex=None if abs(at + 1 - _number(current)) <= 1 else -1,
            )
        )
    done = sum(progress.is_done(document, stop) for stop in STOPS)
    position = msg("%(done)s of %(count)s stops done", done=done, count=len(STOPS))
    return div(".stops")[span(".small")[position], div[marks]]


def _start(context: Context, _: Event) -> None:
    if left_at := progress.to_resume(context.workspace.document):
        progress.resume(context, left_at)
        return
    for stop in STOPS:
        progress.set_done(context.workspace.document, stop, False)
    progress.begin_stop(context, STOPS[0])


def _next(context: Context, _: Event) -> None:
    document = context.workspace.document
    if (stop := progress.current(document)) is None:
        return
    if (number := _number(stop)) < len(STOPS):
        progress.begin_stop(context, STOPS[number])
        return
    del document[ON_ROUTE], document[ROUTE_STOP]
    context.go("practice")
    context.tell(paragraph(msg("That is the whole route. Now test yourself here."), OWN_BOARD))


def _leave(context: Context, _: Event) -> None:
    del context[ON_ROUTE]
    context.tell(paragraph(OWN_BOARD, msg("You can resume the route from the Playground.")))


OWN_BOARD = msg("Your own board is back, just as you left it.")
HANDLERS: dict[str, Handler] = {
    "route-start": _start,
    "route-next": _next,
    "route-leave": _leave,
    "route-stop": lambda context, event: progress.begin_stop(
        context, STOPS[event.index(len(STOPS))]
    ),
}
