"""The saved form of a document, as a file and in the browser. See docs/links.md."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qs
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from dualsvm.arithmetic import AnyNumber, array_like, rational, zeros_like
from dualsvm.core.inputs import LARGEST
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.figures.camera import Camera
from dualsvm.files import link, packing
from dualsvm.files.packing import Chunks
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.setting import MOST_VALUES, Values
from dualsvm.session.settings import LANGUAGE, PRESENTING
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number

FORMAT = "dualsvm document 1"
SIDE_BOARD = "side board "  # starts the name of an entry that holds one
OF_THIS_BROWSER = (LANGUAGE.name, PRESENTING.name)  # settings that a file does not pass on
_PACKED: WeakKeyDictionary[Points, tuple[dict[str, Any], Chunks]] = WeakKeyDictionary()


def _pack(points: Points, chunks: Chunks) -> dict[str, Any]:
    if points not in _PACKED:
        _PACKED[points] = packing.pack(points)
    chunks |= _PACKED[points][1]
    return _PACKED[points][0]


def fingerprint(board: BoardState) -> str:
    """Return a short name that only these points under this model have."""
    return packing.digest(orjson.dumps([_pack(board.points, {}), link.write_model(board.model)]))


def digest(board: BoardState) -> str:
    """Return a short name for all the work on a board."""
    return packing.digest(orjson.dumps(write_board(board, {}) | {"id": "", "view": None}))


def _write_alpha(board: BoardState) -> dict[str, str] | None:
    if (alpha := board.alpha) is None:
        return None
    if board.scratch.get("written α", (None,))[0] is not alpha:  # a dense one takes a while
        board.scratch["written α"] = alpha, {str(n): spell(alpha[n]) for n in alpha.nonzero()[0]}
    return board.scratch["written α"][1]


def write_board(board: BoardState, chunks: Chunks) -> dict[str, Any]:
    revision, camera = board.revision, board.viewpoint
    return {
        "id": revision.id,
        "example": revision.example,
        "source": revision.source,
        "points": _pack(board.points, chunks),
        "test": None if board.test is None else _pack(board.test, chunks),
        "model": link.write_model(board.model),
        "alpha": _write_alpha(board),
        "line": board.line and [spell(value) for value in board.line],
        "knobs": dict(board.knobs),
        "lasting": dict(board.lasting),
        "view": camera and [*camera.centre.tolist(), *camera.extent.tolist(), camera.equal_scales],
    }


def write_entries(document: Document) -> dict[str, str]:
    """Return all that tabs share. Each entry is saved by itself, so no tab undoes another's."""
    entries = dict(document.shared)
    for name, board in document.side_boards.items():
        if board.is_untouched:  # another tab may be working on it
            continue
        chunks: Chunks = {}
        saved = {"board": write_board(board, chunks), "chunks": packing.as_text(chunks)}
        entries[SIDE_BOARD + name] = orjson.dumps(saved).decode()
    return entries


def write_document(document: Document) -> bytes:
    chunks: Chunks = {}
    entries = {k: text for k, text in write_entries(document).items() if k not in OF_THIS_BROWSER}
    saved = {"format": FORMAT, "entries": entries}
    board = write_board(document.board, chunks)
    return orjson.dumps(saved | {"board": board, "chunks": packing.as_text(chunks)})


def read_document(content: bytes, report: Callable[[Message], None] | None = None) -> Document:
    """With `report`, a damaged part is reported and left out, and the rest is opened."""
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
    document = Document()
    with _checked(report):
        document.shared = _values(saved["entries"])
    for name in [name for name in document.shared if name.startswith(SIDE_BOARD)]:
        with _checked(report):
            side = orjson.loads(document.shared.pop(name))
            document.side_boards[name.removeprefix(SIDE_BOARD)] = _read_board(**side)
    document.start_tab()
    with _checked(report):
        if saved["board"] is not None:
            document.board = _read_board(saved["board"], saved["chunks"])
    return document


@contextmanager
def _checked(report: Callable[[Message], None] | None) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        if report is None:
            raise InputError(msg("This saved work is damaged, so it was not opened.")) from error
        report(msg("One board that this browser kept is damaged, so it was left out."))


def _values(given: Mapping[str, Any]) -> Values:
    if len(given) > MOST_VALUES or not all(isinstance(text, str) for text in given.values()):
        raise ValueError("not text")
    return dict(given)


def _exact(text: str) -> AnyNumber:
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
