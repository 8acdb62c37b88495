"""A boundary that stays on the board, to compare with the next model's."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qs

import numpy as np
import orjson
from htpy import Node, span

from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.model import Model
from dualsvm.errors import DualSvmError
from dualsvm.figures.board import Board
from dualsvm.figures.style import MUTED
from dualsvm.files.link import read_model, write_model
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action
from dualsvm.live.views import Handler
from dualsvm.session.settings import PINNED
from dualsvm.text.messages import Message, msg


@dataclass(frozen=True)
class Pinned:
    model: Model
    plane: Hyperplane


def pinned_on(context: Context) -> Pinned | None:
    text = context[PINNED]
    return _read(text, context.state.points.d) if text else None


@lru_cache(maxsize=16)
def _read(text: str, d: int) -> Pinned | None:
    """Read a saved boundary. One from a damaged file, or for other points, is no boundary."""
    try:
        query, anchors, beta, w, b = orjson.loads(text)
        model, _ = read_model(parse_qs(query))
        anchors, beta = np.array(anchors, float).reshape(-1, d), np.array(beta, float)
        plane = Hyperplane(model.kernel, anchors, beta, w and np.array(w, float), float(b))
        with np.errstate(all="ignore"):
            return Pinned(model, plane) if plane.values(np.zeros((1, d))).shape == (1,) else None
    except (ValueError, TypeError, AttributeError, LookupError, DualSvmError):
        return None


def _can_pin(context: Context) -> bool:
    solution = context.analysis.solution
    return bool(solution and solution.certificate.norm2 > 0 and context.state.points.d <= 2)


def button(context: Context) -> Node:
    if pinned_on(context):
        return action(msg("Unpin the boundary"), "unpin")
    if context.state.points.d > 2:
        return span(".small")[msg("Pinning a boundary needs one or two coordinates.")]
    tip = msg("Keep this boundary on the board, to compare it with the next one.")
    return action(msg("Pin this boundary"), "pin", disabled=not _can_pin(context), title=tip)


def draw_on(board: Board, context: Context) -> None:
    if (pinned := pinned_on(context)) and not board.projection.projected:
        board.line(pinned.plane, MUTED, "dash")
        if len(board.middle):
            board.note(board.middle[len(board.middle) // 5], msg("pinned"), MUTED)


def note(context: Context) -> Message | None:
    if (pinned := pinned_on(context)) is None:
        return None
    return msg("The dashed boundary is pinned: %(model)s.", model=pinned.model.description)


def _pin(context: Context, _: Event) -> None:
    if _can_pin(context):
        plane = context.analysis.require_solution().plane.rounded
        sums = (plane.anchors, plane.beta) if plane.w is None else (np.zeros(0), np.zeros(0))
        w = None if plane.w is None else plane.w.tolist()
        saved = [
            write_model(context.state.model),
            *(each.tolist() for each in sums),
            w,
            float(plane.b),
        ]
        context[PINNED] = orjson.dumps(saved).decode()


def _unpin(context: Context, _: Event) -> None:
    del context[PINNED]


HANDLERS: dict[str, Handler] = {
    "pin": _pin,
    "unpin": _unpin,
}
