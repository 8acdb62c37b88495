"""Editing points with the pointer and the tools."""

from collections.abc import Sequence

import numpy as np
from htpy import Node, div, hr, span

from dualsvm.arithmetic import Number, rationals
from dualsvm.core.points import MOST_ROWS, Points
from dualsvm.errors import InputError
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, dropdown, row, switch
from dualsvm.live.views import Handler
from dualsvm.session.settings import RECIPE, SNAP, TOOL
from dualsvm.text.messages import Message, msg

PLACING = {
    "plus": (1, msg("Click the board to place a ○. Hold Shift for a ×.")),
    "minus": (-1, msg("Click the board to place a ×. Hold Shift for a ○.")),
}
OTHER_TOOLS = {
    "erase": (msg("Delete points"), msg("or right-click a point")),
    "flip": (msg("Flip labels"), msg("or Shift-click a point")),
    "pan": (msg("Move the view"), msg("or use two fingers, or the middle button")),
}


def class_mark(label: int) -> Node:
    return [span(".plus")["○"], " +1"] if label > 0 else [span(".minus")["×"], " −1"]


def toolbar(context: Context, *more: Node) -> Node:
    """Return the tools for `context.state`, with any other controls after them."""
    tool = context[TOOL]
    placing = [
        switch(class_mark(label), "tool", tool == name, name, title=tip)
        for name, (label, tip) in PLACING.items()
    ]
    undo = action(msg("Undo"), "undo", disabled=not context.state.past, title="Ctrl+Z")
    bar = div(".row.tools", role="group", aria_label=str(msg("Board tools")), data_tool=tool)
    return bar[div(".group")[placing, undo, _tool_menu(context, tool)], more]


def _tool_menu(context: Context, tool: str) -> Node:
    def hinted(name: Message, hint: Message | str) -> Node:
        return [name, span(".small.hint")[hint]]

    is_snapping = context[SNAP]
    return dropdown(
        OTHER_TOOLS[tool][0] if tool in OTHER_TOOLS else msg("Tools"),
        *(
            switch(hinted(*words), "tool", tool == name, name)
            for name, words in OTHER_TOOLS.items()
        ),
        hr,
        action(hinted(msg("Redo"), "Ctrl+Shift+Z"), "redo", disabled=not context.state.future),
        action(msg("Remove every point"), "clear", disabled=len(context.state.points) == 0),
        switch(
            ["✓ " * is_snapping, msg("Snap to the grid")],
            "toggle",
            is_snapping,
            SNAP.name,
            class_="tick",
        ),
        hr,
        row(
            action(msg("Zoom in"), "magnify", "in"),
            action(msg("Zoom out"), "magnify", "out"),
            action(msg("Show all points"), "fit"),
        ),
        class_="in-use" if tool in OTHER_TOOLS else None,
    )


def add_point(context: Context, position: Sequence[Number], label: int) -> None:
    if len(context.state.points) >= MOST_ROWS:
        raise InputError(msg("A board holds up to %(most)s points.", most=MOST_ROWS))
    context.state.edit(context.state.points.added(position, label))


def apply_tool(context: Context, event: Event, n: int | None) -> bool:
    """Delete or flip the point that was pressed, if the press asks for that."""
    points, tool = context.state.points, context[TOOL]
    if n is not None and tool == "erase":
        context.state.edit(points.without(n))
    elif n is not None and (tool == "flip" or event.modified):
        context.state.edit(points.flipped(n))
    else:
        return tool not in PLACING
    return True


def erase(context: Context, n: int | None) -> None:
    if n is not None:
        context.release()  # the numbers of the points are about to shift
        context.state.edit(context.state.points.without(n))


def _down(context: Context, event: Event) -> None:
    points, n = context.state.points, context.nearest(event)
    if apply_tool(context, event, n):
        return
    if points.d > 2:
        raise InputError(
            msg(
                "These points have %(count)s coordinates, so the board shows only a projection. "
                "Change them in the table below.",
                count=points.d,
            )
        )
    if n is not None:
        context.take(n, event, context.state.solved.projection.positions[n])
    else:
        label = PLACING[context[TOOL]][0] * (-1 if event.modified else 1)
        context.release()
        add_point(context, list(context.position(event)[: points.d]), label)
        context.take(len(points), event).has_edited = True
        if RECIPE in context:  # among hundreds, a stray point would go unseen
            context.tell(
                msg(
                    "That added point %(n)s to your imported data. “Undo” takes it away.",
                    n=len(points) + 1,
                )
            )


def _move(context: Context, event: Event) -> None:
    gesture, points = context.gesture, context.state.points
    if gesture and isinstance(n := gesture.held, int) and n < len(points):
        position = context.position(event)[: points.d]
        if not np.array_equal(position, rationals(points.X[n])):
            context.state.edit(points.moved(n, list(position)), same_step=gesture.has_edited)
            gesture.has_edited = True


def _choose_tool(context: Context, event: Event) -> None:
    context[TOOL] = TOOL.parse(event.name)


def _clear(context: Context, _: Event) -> None:
    context.state.load(Points.of([]))
    if context[TOOL] not in PLACING:
        del context[TOOL]


def _undo(context: Context, _: Event) -> None:
    context.release()  # a drag that went on would join the step before it
    context.state.undo()


def _redo(context: Context, _: Event) -> None:
    context.release()
    context.state.redo()


HANDLERS: dict[str, Handler] = {
    "down": _down,
    "move": _move,
    "erase": lambda context, event: erase(context, context.nearest(event)),
    "tool": _choose_tool,
    "clear": _clear,
    "undo": _undo,
    "redo": _redo,
}
