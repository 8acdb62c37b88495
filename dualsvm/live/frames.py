"""Apply a learner's events to a scene, and draw the frame that results."""

from typing import Any

import numpy as np
import orjson
from htpy import div

from dualsvm.core.inputs import LARGEST
from dualsvm.errors import DualSvmError, InputError
from dualsvm.figures.camera import Camera
from dualsvm.live.events import Event, Message
from dualsvm.live.markup import say
from dualsvm.live.scene import Context, Handler
from dualsvm.live.workspace import WORKSPACES, Workspace
from dualsvm.text.numbers import parse_number, spell
from dualsvm.topics.playground.editing import TOOLS
from dualsvm.topics.shell.failure import WAYS_OUT, cannot_draw
from dualsvm.topics.site import SCENES
from dualsvm.working.formulas import value_at

ZOOM_STEP = 1.6
MOST_KEYS = 50  # in a store that the browser's names fill


def _zoom(context: Context, event: Event) -> None:
    camera = context.camera
    context.sheet.look(camera.zoomed(event.factor, camera.position_at(event.x, event.y)))


def _magnify(context: Context, event: Event) -> None:
    factor = ZOOM_STEP if event.name == "in" else 1 / ZOOM_STEP
    context.sheet.look(context.camera.zoomed(factor, context.camera.centre))


def _restore(context: Context, event: Event) -> None:
    """Take up where the last server left off. Events still queued assume its tool and view."""
    workspace = context.workspace
    workspace.restore(event.value)
    tool, *view = event.name.split(" ")
    workspace.tool = tool if tool in TOOLS else workspace.tool
    if len(view) == 4 and workspace.sheet.points.d <= 2:
        numbers = [parse_number(text) for text in view]
        if max(map(abs, numbers)) <= LARGEST and min(numbers[2:]) >= 1 / LARGEST:
            workspace.sheet.look(Camera(*np.array(numbers, dtype=float).reshape(2, 2)))


def _stance(workspace: Workspace) -> str:
    camera = workspace.sheet.camera(Camera.size)
    return " ".join([workspace.tool, *map(spell, [*camera.centre, *camera.extent])])


def _turn_knob(context: Context, event: Event) -> None:
    if len(context.tinkering.knobs) < MOST_KEYS:
        context.tinkering.knobs[event.name[:30]] = event.tick


def _fold(context: Context, event: Event) -> None:
    if len(context.workspace.unfolded) < MOST_KEYS:
        context.workspace.unfolded ^= {event.name[:30]}


EVERY_SCENE: dict[str, Handler] = {
    "pan": lambda context, event: context.sheet.look(context.camera.panned(event.x, event.y)),
    "zoom": _zoom,
    "magnify": _magnify,
    "fit": lambda context, _: context.sheet.look(None),
    "up": lambda context, _: context.workspace.release(),
    "knob": _turn_knob,
    "fold": _fold,
    "restore": _restore,
    **WAYS_OUT,
}


def answer(message: Message) -> str:
    """Return the JSON reply to one message from a browser."""
    workspace, scene = WORKSPACES.get(message.token), SCENES.get(message.scene)
    if workspace is None:
        return _json({"expired": True})
    if scene is None:
        raise InputError("There is no such scene.")
    with workspace.lock:
        if message.size:
            workspace.sizes[message.scene] = message.size
        if [event.type for event in message.events] == ["probe"]:
            return _json({"probe": _probe(_context(workspace, message.scene), message.events[0])})
        outside, complaint = _outside(workspace), ""
        if message.number > workspace.last_message:
            workspace.last_message, workspace.scene = message.number, message.scene
            for event in message.events:
                handler = scene.handlers.get(event.type) or EVERY_SCENE.get(event.type)
                try:
                    if handler:
                        handler(_context(workspace, message.scene), event)
                except DualSvmError as error:
                    complaint = str(error)
        rerun = outside != _outside(workspace)
        return draw(workspace, message.scene, complaint=complaint, rerun=rerun)


def draw(workspace: Workspace, name: str, **extras: Any) -> str:
    """Return a scene's frame as JSON: its HTML, its figures and the link that restores it."""
    with workspace.lock:
        context = _context(workspace, name)
        if name not in (workspace.scene, "footer"):  # the page changed under a gesture
            workspace.release()
        try:
            body = SCENES[name].draw(context)
        except DualSvmError as error:  # a lesson that these points cannot give
            context.figures.clear()
            body = cannot_draw(context, error)
        model, is_named = context.sheet.model, SCENES[name].names_model
        notice = (
            say(f"{model}. The Playground changes this.", "small")
            if is_named and not model.is_plain
            else None
        )
        workspace.frames += 1
        frame = {
            "serial": workspace.frames,
            "html": str(div(".scene", data_tool=workspace.tool)[div[notice], body]),
            "figures": context.figures,
            "scene": name,
            "link": workspace.link(),
            "stance": _stance(workspace),
            "unsaved": not workspace.fits_a_link,
        }
        return _json(frame | extras)


def _context(workspace: Workspace, name: str) -> Context:
    return Context(workspace, SCENES[name].sheet(workspace), name)


def _outside(workspace: Workspace) -> tuple[object, ...]:
    """Return what Streamlit's own widgets show of a workspace. If it changes, the page reruns."""
    return (
        workspace.sheet,
        workspace.sheet.model,
        workspace.analysis.has_problem,
        workspace.fits_a_link,
        workspace.link_notice,
    )


def _probe(context: Context, event: Event) -> str:
    solution = context.analysis.solution
    if solution is None or context.analysis.solved.projection.projected:
        return ""
    return value_at(solution, context.place(event)[: context.sheet.points.d])


def _json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
