"""Editing points with the pointer and the tools."""

import numpy as np
from htpy import Node, div, span

from dualsvm.arithmetic import rationals
from dualsvm.core.points import MOST_ROWS, Points
from dualsvm.errors import InputError
from dualsvm.live.events import Event
from dualsvm.live.markup import action, switch
from dualsvm.live.scene import Context, Handler

TOOLS: dict[str, tuple[Node, str]] = {
    "plus": ([span(".plus")["○"], " +1"], "Place circles. Hold Shift for the other class"),
    "minus": ([span(".minus")["×"], " −1"], "Place crosses. Hold Shift for the other class"),
    "flip": ("Flip", "Flip a point's label. Or Shift-click it"),
    "erase": ("Delete", "Delete a point. Or right-click it"),
    "pan": ("Pan", "Drag the view. Or use the middle button, or two fingers"),
}


def toolbar(context: Context) -> Node:
    workspace, sheet = context.workspace, context.sheet
    tools = [
        switch(text, "tool", workspace.tool == name, name, title=tip)
        for name, (text, tip) in TOOLS.items()
    ]
    history = [
        action("Undo", "undo", disabled=not sheet.past, title="Ctrl+Z"),
        action("Redo", "redo", disabled=not sheet.future, title="Ctrl+Shift+Z"),
        action("Clear", "clear", disabled=len(sheet.points) == 0),
    ]
    snap = f"Snap to steps of {context.camera.snap_steps[0]}"
    view = [*view_buttons(), switch("Snap", "snap", bool(workspace.settings.snap), title=snap)]
    groups = [div(".group")[group] for group in (tools, history, view)]
    return div(".row.tools", role="toolbar", aria_label="Board tools")[groups]


def view_buttons() -> list[Node]:
    return [
        action("+", "magnify", "in", aria_label="Zoom in", title="Zoom in. Or Ctrl and the wheel"),
        action("−", "magnify", "out", aria_label="Zoom out", title="Zoom out"),
        action("Fit", "fit", title="Fit the view to the points"),
    ]


def add_point(context: Context, place: list[object], label: int) -> None:
    if len(context.sheet.points) >= MOST_ROWS:
        raise InputError(f"A board holds up to {MOST_ROWS:,} points.")
    context.sheet.edit(context.sheet.points.added(place, label))


def _down(context: Context, event: Event) -> None:
    sheet, tool, n = context.sheet, context.workspace.tool, context.nearest(event)
    points, projection = sheet.points, context.analysis.solved.projection
    if n is not None and tool == "erase":
        sheet.edit(points.without(n))
    elif n is not None and (tool == "flip" or event.modified):
        sheet.edit(points.flipped(n))
    elif tool in ("plus", "minus") and projection.projected:
        raise InputError(
            f"These points have {points.d} features, and the board shows only a projection. "
            "Change them in the table."
        )
    elif n is not None and tool != "pan":
        context.take(n, event, projection.positions[n])
    elif tool in ("plus", "minus"):
        label = 1 if (tool == "plus") != event.modified else -1
        add_point(context, list(context.place(event)[: points.d]), label)
        context.take(len(points), event)
        context.workspace.held_edits = True


def _move(context: Context, event: Event) -> None:
    workspace, points, n = context.workspace, context.sheet.points, context.workspace.held
    if isinstance(n, int) and n < len(points):
        place = context.place(event)[: points.d]
        if not np.array_equal(place, rationals(points.X[n])):
            context.sheet.edit(points.moved(n, list(place)), same_step=workspace.held_edits)
            workspace.held_edits = True


def _erase(context: Context, event: Event) -> None:
    if (n := context.nearest(event)) is not None:
        context.workspace.release()  # the numbers of the points are about to shift
        context.sheet.edit(context.sheet.points.without(n))


def _choose_tool(context: Context, event: Event) -> None:
    if event.name in TOOLS:
        context.workspace.tool = event.name


def _clear(context: Context, _: Event) -> None:
    context.sheet.edit(Points.of([]))


def _undo(context: Context, _: Event) -> None:
    context.workspace.release()  # a drag that went on would join the step before it
    context.sheet.step_back()


def _redo(context: Context, _: Event) -> None:
    context.workspace.release()
    context.sheet.step_forward()


EDITING: dict[str, Handler] = {
    "down": _down,
    "move": _move,
    "erase": _erase,
    "tool": _choose_tool,
    "clear": _clear,
    "undo": _undo,
    "redo": _redo,
    "snap": lambda context, _: context.workspace.set(snap=1 - context.workspace.settings.snap),
}
