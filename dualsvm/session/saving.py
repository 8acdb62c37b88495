"""The saved form of a document, as a file and in the browser. See docs/links.md."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from dualsvm.arithmetic import AnyNumber, array_like, rational, zeros_like
from dualsvm.core.inputs import LARGEST
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.figures.camera import SMALLEST_EXTENT, Camera
from dualsvm.figures.sketch import sketch_of
from dualsvm.files import link, packing
from dualsvm.files.packing import Chunks
from dualsvm.files.recipe import Recipe
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.setting import MOST_VALUES, Values
from dualsvm.session.settings import RECIPE, ROUTE_STOP
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import spell
from dualsvm.text.parsing import parse_number

FORMAT = "dualsvm document 2"
FORMATS = ("dualsvm document 1", FORMAT)
SIDE_BOARD = "side board "  # starts the name of an entry that holds one
Report = Callable[[Message], None] | None
_PACKED: WeakKeyDictionary[Points, tuple[dict[str, Any], Chunks]] = WeakKeyDictionary()


def _pack(points: Points, chunks: Chunks) -> dict[str, Any]:
    if points not in _PACKED:
        _PACKED[points] = packing.pack(points)
    chunks |= _PACKED[points][1]
    return _PACKED[points][0]


def fingerprint(board: BoardState) -> str:
    """Return a short name that only these points under this model have."""
    packed = dict(_pack(board.points, {}))
    packed.pop("scaling", None)  # saved links hold a fingerprint that was made without it
    return packing.digest(orjson.dumps([packed, link.write_model(board.model)]))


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
        "origin": revision.origin,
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


def write_record(board: BoardState, chunks: Chunks) -> dict[str, Any]:
    """Return a board, with what the browser needs in order to keep and list it."""
    written = write_board(board, chunks)
    work = written | {"id": "", "view": None, "knobs": board.work}
    return {
        "format": FORMAT,
        "board": written,
        "digest": packing.digest(orjson.dumps(work, option=orjson.OPT_SORT_KEYS)),
        "count": len(board.points),
        "sketch": sketch_of(board.points),
        "untouched": board.is_untouched,
    }


def digest(board: BoardState) -> str:
    return write_record(board, {})["digest"]


def write_entries(document: Document) -> dict[str, str]:
    """Return all that tabs share. Each entry is saved by itself, so no tab undoes another's."""
    entries = dict(document.shared)
    for name, board in document.side_boards.items():
        if not board.is_untouched:
            chunks: Chunks = {}
            saved = write_record(board, chunks) | {"chunks": packing.as_text(chunks)}
            entries[SIDE_BOARD + name] = orjson.dumps(saved).decode()
    return entries


def write_document(document: Document) -> bytes:
    chunks: Chunks = {}
    saved = {"format": FORMAT, "entries": write_entries(document)}
    board = write_board(document.board, chunks)
    return orjson.dumps(saved | {"board": board, "chunks": packing.as_text(chunks)})


def parse(content: bytes) -> dict[str, Any]:
    """Return the JSON of a saved document whose format we can read."""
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
    if version[0] not in FORMATS:
        raise InputError(
            msg("This work has format %(number)s, which needs a newer dualsvm.", number=version[1])
        )
    return saved


def read_document(saved: Mapping[str, Any], report: Report = None) -> Document:
    """With `report`, a damaged part is reported and left out, and the rest is opened."""
    document = Document()
    with _checked(report):
        take_entries(document, _values(saved["entries"]), report)
    if "route" in document.side_boards:  # format 1 had one board for the whole route
        stop_board = document.side_boards.pop("route")
        document.side_boards.setdefault(f"route {document[ROUTE_STOP]}", stop_board)
    document.start_tab()
    with _checked(report):
        if saved.get("tab") is not None:
            document.tab = _values(saved["tab"])
    document.board = read_board(saved, report) or document.board
    return document


def take_entries(document: Document, entries: Mapping[str, str | None], report: Report) -> None:
    """Put these in the place of the document's own. None removes one."""
    for name, text in entries.items():
        document.shared.pop(name, None)
        if name.startswith(SIDE_BOARD):
            document.side_boards.pop(name.removeprefix(SIDE_BOARD), None)
        if text is None:
            continue
        document.shared[name] = text  # where a damaged board stays
        if name.startswith(SIDE_BOARD):
            with _checked(report):
                document.side_boards[name.removeprefix(SIDE_BOARD)] = _read_board(
                    orjson.loads(text)
                )
                del document.shared[name]


def read_board(saved: Mapping[str, Any], report: Report = None) -> BoardState | None:
    with _checked(report):
        return None if saved["board"] is None else _read_board(saved)
    return None


def read_other_boards(saved: Mapping[str, Any]) -> list[BoardState]:
    with _checked(None):
        return list(map(_read_board, saved.get("boards", ())))


@contextmanager
def _checked(report: Report) -> Iterator[None]:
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


def _read_board(saved: Mapping[str, Any]) -> BoardState:
    board, chunks = saved["board"], saved["chunks"]
    points, test = (board[k] and packing.unpack(board[k], chunks) for k in ("points", "test"))
    model, spoilt = link.read_model(parse_qs(board["model"]))
    if spoilt or (test and test.d != points.d):
        raise ValueError("not a model")
    recipe = Recipe.from_text(board["lasting"].get(RECIPE.name, ""))
    if recipe and not points.scaling and len(recipe.scaling) == points.d:  # as in format 1
        points = replace(points, scaling=recipe.scaling)
    names = {name: board[name] for name in ("example", "source", "id")}
    names = _values(names | {"origin": board.get("origin", "")})
    state = BoardState(Revision(points, model, test, **names))
    state.knobs, state.lasting = _values(board["knobs"]), _values(board["lasting"])
    state.lasting.pop("route", None)  # format 1 marked the board of a learner on the route
    if board["alpha"] is not None and state.analysis.has_problem:
        X, values = state.analysis.problem.X, list(map(_exact, board["alpha"].values()))
        state.alpha = zeros_like(X, len(points))
        state.alpha[list(map(int, board["alpha"]))] = array_like(X, link.as_alpha(values, model))
    if board["line"]:
        state.line = link.as_line(list(map(_exact, board["line"])), points)
    if board["view"]:
        centre, extent = np.array(board["view"][:4], dtype=float).reshape(2, 2)
        if np.abs([centre, extent]).max() <= 100 * LARGEST and extent.min() >= SMALLEST_EXTENT:
            state.viewpoint = Camera(centre, extent, bool(board["view"][4]))
    return state
