"""The saved form of a document, as a file and in the browser. See docs/links.md."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from dualsvm.arithmetic import Number, array_like, rational, zeros_like
from dualsvm.core.inputs import LARGEST
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.figures.camera import Camera
from dualsvm.files import link, packing
from dualsvm.files.packing import Chunks
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.values import MOST_VALUES, Values
from dualsvm.text.messages import msg
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number

FORMAT = "dualsvm document 1"
SIDE_BOARD = "side board "  # starts the name of an entry that holds one
_PACKED: WeakKeyDictionary[Points, tuple[dict[str, Any], Chunks]] = WeakKeyDictionary()


def _pack(points: Points, chunks: Chunks) -> dict[str, Any]:
    if points not in _PACKED:
        _PACKED[points] = packing.pack(points)
    chunks |= _PACKED[points][1]
    return _PACKED[points][0]


def fingerprint(board: BoardState) -> str:
    """Return a short name that only these points under this model have."""
    return packing.digest(orjson.dumps([_pack(board.points, {}), link.write_model(board.model)]))


def _write_board(board: BoardState, chunks: Chunks) -> dict[str, Any]:
    revision, alpha, camera = board.revision, board.alpha, board.viewpoint
    return {
        "id": revision.id,
        "example": revision.example,
        "source": revision.source,
        "points": _pack(board.points, chunks),
        "test": None if board.test is None else _pack(board.test, chunks),
        "model": link.write_model(board.model),
        "alpha": None if alpha is None else {str(n): spell(alpha[n]) for n in alpha.nonzero()[0]},
        "line": board.line and [spell(value) for value in board.line],
        "knobs": dict(board.knobs),
        "lasting": dict(board.lasting),
        "view": camera and [*camera.centre.tolist(), *camera.extent.tolist(), camera.equal_scales],
    }


def _entries(document: Document) -> dict[str, str]:
    """Return all that tabs share. Each entry is saved by itself, so no tab undoes another's."""
    entries = dict(document.settings)
    for name, board in document.side_boards.items():
        chunks: Chunks = {}
        saved = {"board": _write_board(board, chunks), "chunks": packing.as_text(chunks)}
        entries[SIDE_BOARD + name] = orjson.dumps(saved).decode()
    return entries


def write_document(document: Document) -> bytes:
    chunks: Chunks = {}
    saved = {"format": FORMAT, "entries": _entries(document)}
    board = _write_board(document.board, chunks)
    return orjson.dumps(saved | {"board": board, "chunks": packing.as_text(chunks)})


def read_document(content: bytes) -> Document:
    try:
        saved = orjson.loads(content)
        version = re.fullmatch(r"dualsvm document (\d{1,9})", saved["format"])
    except (LookupError, TypeError, ValueError):
        version = None
    if version is None:
        raise InputError(
            msg(
                "This is not a file of saved work, or it has been cut short. "
                "To import a table of points, use the page Your data."
            )
        )
    if version[0] != FORMAT:
        raise InputError(
            msg("This work has format %(number)s, which needs a newer dualsvm.", number=version[1])
        )
    try:
        document = Document(settings=_values(saved["entries"]))
        for name in [name for name in document.settings if name.startswith(SIDE_BOARD)]:
            side = orjson.loads(document.settings.pop(name))
            document.side_boards[name.removeprefix(SIDE_BOARD)] = _read_board(**side)
        if saved["board"] is not None:
            document.board = _read_board(saved["board"], saved["chunks"])
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise InputError(msg("This saved work is damaged, so it was not opened.")) from error
    return document


def _values(given: Mapping[str, Any]) -> Values:
    if len(given) > MOST_VALUES or not all(isinstance(text, str) for text in given.values()):
        raise ValueError("not text")
    return Values(given)


def _exact(text: str) -> Number:
    """An optimal α may have far more digits than anyone could type."""
    return rational(text) if re.fullmatch(r"-?\d+(/\d+)?", text) else parse_number(text)


def _read_board(board: Mapping[str, Any], chunks: Mapping[str, str]) -> BoardState:
    points, test = (board[k] and packing.unpack(board[k], chunks) for k in ("points", "test"))
    model, spoilt = link.read_model(parse_qs(board["model"]))
    if spoilt or (test and test.d != points.d):
        raise ValueError("not a model")
    names = _values({name: board[name] for name in ("example", "source", "id")})
    state = BoardState(Revision(points, model, test, **names))
    state.knobs, state.lasting = _values(board["knobs"]), _values(board["lasting"])
    if board["alpha"] is not None and state.analysis.has_problem:
        X, values = state.analysis.problem.X, list(map(_exact, board["alpha"].values()))
        state.alpha = zeros_like(X, len(points))
        state.alpha[list(map(int, board["alpha"]))] = array_like(X, link.as_alpha(values, model))
    if board["line"]:
        state.line = link.as_line(list(map(_exact, board["line"])), points)
    if board["view"]:
        centre, extent = np.array(board["view"][:4], dtype=float).reshape(2, 2)
        if np.abs([centre, extent]).max() <= 100 * LARGEST and extent.min() >= 1e-60:
            state.viewpoint = Camera(centre, extent, bool(board["view"][4]))
    return state


class Mirror:
    """What the browser holds of a document, so that it is sent only what has changed."""

    def __init__(self, document: Document | None = None) -> None:
        chunks: Chunks = {}
        self._entries = _entries(document) if document else {}
        self._board = _write_board(document.board, chunks) if document else None
        self._chunks = set(chunks)

    def changes(self, document: Document) -> dict[str, Any]:
        chunks: Chunks = {}
        entries, board = _entries(document), _write_board(document.board, chunks)
        names = (name for name, _ in entries.items() ^ self._entries.items())
        changes: dict[str, Any] = {"format": FORMAT, "entries": {k: entries.get(k) for k in names}}
        if board != self._board:
            new = {name: part for name, part in chunks.items() if name not in self._chunks}
            changes["board"], changes["fingerprint"] = board, fingerprint(document.board)
            changes["count"] = len(document.board.points)
            changes["chunks"] = dict.fromkeys(chunks) | packing.as_text(new)  # None: as before
        self._entries, self._board, self._chunks = entries, board, set(chunks)
        return changes
