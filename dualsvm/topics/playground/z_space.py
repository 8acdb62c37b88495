"""The board of the Z-space, which stands beside that of the X-space and has its own camera."""

from collections.abc import Callable
from dataclasses import replace

from dualsvm.errors import InputError
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.handlers import EVERY_VIEW
from dualsvm.live.views import Handler
from dualsvm.text.messages import msg
from dualsvm.widgets import editing

NAME = "z"
CAMERA, IS_AIMED = "z camera", "z camera is aimed"


def camera(context: Context) -> Camera:
    """Fit every point, but hold still during a drag, or once the learner has moved the view."""
    projection = context.state.solved.z_projection
    view: Camera | None = context.workspace.scratch.get(CAMERA)
    is_held = view and context.gesture and view.sees(projection.positions, border=8).all()
    if view is None or not (is_held or IS_AIMED in context.state.scratch):
        view = Camera.fitted(projection.positions, not projection.projected)
    context.workspace.scratch[CAMERA] = view = replace(view, size=context.camera.size)
    return view


def new_board(context: Context) -> Board:
    held = context.gesture and context.gesture.held
    in_hand = held if isinstance(held, int) else None
    return Board(context.state.solved, camera(context), in_hand, in_z=True)


def _nearest(context: Context, event: Event) -> int | None:
    positions = context.state.solved.z_projection.positions
    return camera(context).nearest(positions, event.x, event.y, event.touch)


def _down(context: Context, event: Event) -> None:
    if not editing.apply_tool(context, event, _nearest(context, event)):
        raise InputError(
            msg(
                r"Each $\z_n$ is computed from its $\x_n$, so place and move points in the X-space."
            )
        )


def _aiming(move: Callable[[Camera, Event], Camera]) -> Handler:
    def handle(context: Context, event: Event) -> None:
        context.workspace.scratch[CAMERA] = move(camera(context), event)
        context.state.scratch[IS_AIMED] = True

    return handle


def _fit(context: Context, event: Event) -> None:
    context.state.scratch.pop(IS_AIMED, None)
    EVERY_VIEW["fit"](context, event)


def _by_board(name: str, in_z: Handler) -> Handler:
    in_x = (EVERY_VIEW | editing.HANDLERS)[name]
    return lambda context, event: (in_z if event.name == NAME else in_x)(context, event)


_IN_Z: dict[str, Handler] = {
    "down": _down,
    "erase": lambda context, event: editing.erase(context, _nearest(context, event)),
    "pan": _aiming(lambda view, event: view.panned(event.x, event.y)),
    "zoom": _aiming(lambda view, at: view.zoomed(at.factor, view.position_at(at.x, at.y))),
    "probe": lambda context, event: None,  # most of the Z-space is no point's image
}
HANDLERS = {name: _by_board(name, handler) for name, handler in _IN_Z.items()} | {"fit": _fit}
