"""The boards that several pages show: the primal view, the dual view and the failure."""

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.figures.board import MOST_NOTES, MOST_SINGLED_OUT, Board
from dualsvm.figures.style import DUAL, FAULT, PRIMAL, Figure
from dualsvm.session.analysis import Analysis
from dualsvm.text.numbers import equals
from dualsvm.working.formulas import equation, indexed, letter, margin_equals
from dualsvm.working.hulls import picks_of


def solved_board(board: Board, view: str) -> Figure:
    """Draw the primal or the dual view, with what it shows in its `meta`."""
    analysis, outcome = board.analysis, board.analysis.outcome(view)
    if isinstance(outcome, DualSvmError):
        draw_failure(board)
        return board.figure(solved={"n": len(analysis.points), "w": None, "b": None, "support": []})
    board.boundary(outcome.plane)
    board.roles()
    if view == "primal":
        board.points()
        _draw_slacks(board, outcome)
    else:
        draw_alpha(board, outcome.multipliers)
    crowded = not board.projection.flat and len(analysis.points) > MOST_NOTES
    terms = 0 if crowded else 5 if board.camera.size[0] > 450 else 3
    if not board.projection.projected:  # there the axis names the line
        board.equation(equation(outcome.plane, outcome.problem, terms))
    if not (view == "primal" and _draw_w_and_margin(board, outcome)):
        board.corner(_margin_text(outcome))
    w = None if outcome.w is None else outcome.w.tolist()
    support = outcome.support.tolist()
    return board.figure(
        solved={"n": len(analysis.points), "w": w, "b": outcome.b, "support": support}
    )


def draw_alpha(board: Board, alpha: Array, symbol: str = "α", colour: str = DUAL) -> None:
    """Size the points by α, and write α beside them if they are few."""
    rows = np.flatnonzero(alpha)
    sizes = np.zeros(len(alpha))
    sizes[rows] = np.abs(alpha[rows].astype(float))
    noted = rows if len(rows) <= MOST_NOTES else rows[:0]
    crowded = len(alpha) > MOST_NOTES  # then there is no room for a long fraction
    values = {int(n): equals(float(alpha[n]), 2) if crowded else equals(alpha[n], 3) for n in noted}
    notes = {n: f"{indexed(symbol, n)} {value}" for n, value in values.items()}
    board.points(sizes / (sizes.max() or 1), notes, note_colour=colour)


def draw_failure(board: Board) -> None:
    """Draw the points and, if the hulls meet, the proof of it."""
    analysis = board.analysis
    witness = analysis.witness if analysis.has_problem else None
    board.points()
    if witness is None:
        return
    draw_faults(board, np.flatnonzero(witness))
    if board.projection.flat and (picks := picks_of(analysis.problem, witness)):
        board.hulls()
        shared = picks.position(board.positions, analysis.points.y, 1)
        board.mark_place(shared, "star", FAULT, "in both hulls")


def draw_faults(board: Board, rows: Indices) -> None:
    board.mark(rows, "hexagon-open", FAULT, 32)


def draw_terms(board: Board, alpha: Array) -> None:
    """Lay the vectors αₙyₙxₙ head to tail from the origin, and draw w to where they end."""
    analysis, rows = board.analysis, np.flatnonzero(alpha)
    steps = term_steps(analysis, board.positions, alpha)
    starts = np.cumsum(steps, axis=0) - steps
    if len(rows) > MOST_NOTES:
        board.segments(
            starts[: MOST_SINGLED_OUT * 10], (starts + steps)[: MOST_SINGLED_OUT * 10], DUAL
        )
    else:
        for n, start, step in zip(rows.tolist(), starts, steps, strict=True):
            name = "".join(indexed(symbol, n) for symbol in ("α", "y", letter(analysis.floats)))
            board.arrow(start, step, name, DUAL, 2)
    board.arrow(np.zeros(2), steps.sum(axis=0), "w", PRIMAL, 4)


def term_steps(analysis: Analysis, positions: Array, alpha: Array) -> Array:
    rows = np.flatnonzero(alpha)
    return (alpha[rows].astype(float) * analysis.points.y[rows])[:, None] * positions[rows]


def normal(board: Board, solution: Solution) -> Array | None:
    """Return the unit vector along w as the board draws it, where it has a true picture."""
    if not board.projection.flat or solution.certificate.norm2 == 0:
        return None
    if board.projection.projected or solution.w is None:
        return np.array([0.0, 1.0])
    return np.append(solution.w, 0)[:2] * solution.margin


def draw_w(board: Board, w: Array, name: str, colour: str) -> None:
    """Draw w from the boundary: at its true length if that can be seen, or else its direction."""
    length = float(np.linalg.norm(w / board.camera.unit))
    if length == 0:
        return
    if not 20 <= length <= 0.45 * board.camera.pixels.min():
        w, name = w * 60 / length, f"direction of {name}"
    if (start := board.free_spot(w)) is not None:
        board.arrow(start, w, name, colour)


def _margin_text(solution: Solution) -> str:
    where = "" if solution.problem.is_linear else " in z"
    return f"margin {margin_equals(solution.certificate.norm2)}{where}"


def _draw_w_and_margin(board: Board, solution: Solution) -> bool:
    """Return whether the margin's value could be written beside its mark."""
    direction = normal(board, solution)
    if direction is None or len(board.middle) == 0:
        return False
    draw_w(board, direction / solution.margin, "w", PRIMAL)
    reach = -direction * solution.margin
    start = board.free_spot(reach)
    if start is None or not board.camera.sees((start + reach)[None])[0]:
        return False
    has_room = solution.problem.N <= MOST_NOTES
    board.measure(start, start + reach, _margin_text(solution) if has_room else "", PRIMAL)
    return has_room


def _draw_slacks(board: Board, solution: Solution) -> None:
    """Join each point to the edge that it should be behind, if straight, and write its ξ."""
    rows = solution.bounded[:MOST_SINGLED_OUT]
    if len(rows) == 0:
        return
    slacks = 1 - solution.margins(rows)
    direction, positions = normal(board, solution), board.positions[rows]
    if direction is not None:
        lengths = slacks.astype(float) * solution.problem.y[rows] * solution.margin
        board.segments(positions, positions + lengths[:, None] * direction, FAULT)
    if len(rows) <= MOST_NOTES // 2:
        for n, place, slack in zip(rows, positions, slacks, strict=True):
            board.note(place, f"{indexed('ξ', n)} {equals(slack, 3)}", FAULT, gap=16)
