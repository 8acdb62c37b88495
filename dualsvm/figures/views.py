"""The boards that several pages show: the primal view, the dual view and the failure."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Indices
from dualsvm.core.solution import Solution
from dualsvm.figures.board import MOST_NOTES, Board
from dualsvm.figures.crowd import MOST_SINGLED_OUT
from dualsvm.figures.style import DUAL, FAULT, PRIMAL, Figure, Label
from dualsvm.text.formulas import Formula, component, equals, indexed, linear_sum, tex
from dualsvm.text.messages import Message, msg
from dualsvm.working.formulas import equation, margin_equals

NARROW, TINY = 450, 260  # pixels
MOST_PUSHES = 8
SHORTEST_PUSH = 7  # pixels, so that every support vector has one
PUSH_START, PUSH_LENGTHS = 16, (38, 70)  # pixels from its point; the range of the longest push


def solved_board(board: Board, view: str, solution: Solution | None = None) -> Figure:
    """Draw the "primal" or the "dual" view, or the "plain" boundary, and put it in the `meta`.

    `solution` is the same optimum as another method found it.
    """
    count, solution = len(board.positions), solution or board.solved.solution
    if solution is None:
        draw_failure(board)
        return board.figure(solved={"n": count, "w": None, "b": None, "support": []})
    draw_boundary(board, solution)
    board.roles()
    draw_mistakes(board)
    if view == "dual":
        draw_pushes(board, solution)
        draw_alpha(board, solution.multipliers)
    else:
        board.points()
    if solution.certificate.norm2 == 0:
        board.corner(msg(r"$\w = \zero$, so there is no boundary"))
    else:
        _draw_equation(board, solution)
        if view == "primal":
            _draw_slacks(board, solution)
            _draw_w_and_margin(board, solution)
        elif view == "dual":
            board.corner(_margin_label(solution))
    w = None if solution.w is None else solution.w.tolist()
    support = solution.support.tolist()
    return board.figure(solved={"n": count, "w": w, "b": solution.b, "support": support})


def draw_boundary(board: Board, solution: Solution) -> None:
    """Draw the optimal fat boundary or, where w = 0, the one class that every point gets."""
    if solution.certificate.norm2 == 0:
        board.tint(1 if solution.b > 0 else -1)
    else:
        looked_along = board.solved.solution if board.projection.projected else None
        board.boundary((looked_along or solution).plane)


def _draw_equation(board: Board, solution: Solution) -> None:
    projection, plane = board.projection, solution.plane
    if projection.projected:  # there the axis names the line
        return
    if projection.flat and not solution.problem.is_linear and plane.w is not None:
        names: list[Formula | None] = [component("z", k) for k in range(len(plane.w))]
        board.equation(linear_sum([*plane.w, plane.b], [*names, None]) + "= 0")
        return
    has_room = projection.flat or len(board.positions) <= MOST_NOTES
    terms = 0 if not has_room else 5 if board.camera.size[0] > NARROW else 3
    # A plate on a curve could hide most of it.
    write = board.equation if projection.flat else board.corner
    if not write(equation(plane, solution.problem, terms)) and terms:
        write(equation(plane, solution.problem, 0))


def draw_alpha(board: Board, alpha: Array, symbol: str = r"\alpha", colour: str = DUAL) -> None:
    """Size the points by α, and write α beside them if they are few."""
    rows = np.flatnonzero(alpha)
    sizes = np.zeros(len(alpha))
    sizes[rows] = np.abs(alpha[rows].astype(float))
    has_room = len(alpha) <= MOST_NOTES  # for a long fraction
    notes = {
        n: indexed(symbol, n) + (equals(alpha[n], 3) if has_room else equals(float(alpha[n]), 2))
        for n in (rows.tolist() if len(rows) <= MOST_NOTES else ())
    }
    board.points(sizes / (sizes.max() or 1), notes, note_colour=colour)


def draw_pushes(board: Board, solution: Solution) -> None:
    """Let each support vector push on the band with the force αₙ, where that can be seen."""
    direction, rows = normal(board, solution), solution.support
    if direction is None or len(rows) > MOST_PUSHES:
        return
    pixels = math.hypot(*(direction / board.camera.unit))
    per_pixel, half_band = direction / pixels, solution.margin * pixels
    longest = min(max(half_band - PUSH_START, PUSH_LENGTHS[0]), PUSH_LENGTHS[1])
    forces = solution.alpha[rows] / solution.alpha.max() * longest
    for position, y, force in zip(
        board.positions[rows], solution.problem.y[rows], forces, strict=True
    ):
        inward = -float(y) * per_pixel
        board.arrow(position + PUSH_START * inward, max(force, SHORTEST_PUSH) * inward, "", DUAL, 2)


def draw_failure(board: Board) -> None:
    """Draw the points and, if the hulls meet, the proof of it."""
    witness, y = board.solved.witness, board.solved.points.y
    board.points()
    if witness is None:
        return
    draw_faults(board, np.flatnonzero(witness))
    if board.projection.flat:
        board.hulls()
        shared = witness[y > 0] @ board.positions[y > 0]
        board.mark_position(shared, "star", FAULT, msg("in both hulls"))
    board.corner(msg("Not separable"))


def draw_faults(board: Board, rows: Indices) -> None:
    board.mark(rows, "hexagon-open", FAULT, 32)


def draw_mistakes(board: Board) -> None:
    """Ring the points that get the wrong class."""
    rows = board.solved.mistakes
    if board.is_crowded:
        board.crowd.surround(rows, "circle", 3, FAULT)
    else:
        board.mark(rows, "circle-open", FAULT, *((30, 1.5) if board.is_busy else (40, 2)))


def draw_terms(board: Board, alpha: Array) -> None:
    """Lay the vectors αₙyₙzₙ head to tail from the origin, and draw w to where they end."""
    rows, steps = np.flatnonzero(alpha), term_steps(board, alpha)
    starts = np.cumsum(steps, axis=0) - steps
    if len(rows) > MOST_NOTES:
        most = MOST_SINGLED_OUT * 10
        board.segments(starts[:most], (starts + steps)[:most], DUAL)
    else:
        for n, start, step in zip(rows.tolist(), starts, steps, strict=True):
            board.arrow(
                start, step, indexed(r"\alpha", n) + indexed("y", n) + indexed(r"\z", n), DUAL, 2
            )
    board.arrow(np.zeros(2), steps.sum(axis=0), tex(r"\w"), PRIMAL, 4)


def term_steps(board: Board, alpha: Array) -> Array:
    rows = np.flatnonzero(alpha)
    signed = alpha[rows].astype(float) * board.solved.points.y[rows]
    return signed[:, None] * board.positions[rows]


def normal(board: Board, solution: Solution) -> Array | None:
    """Return the unit vector along w as the board draws it, where it has a true picture."""
    if not board.projection.flat or solution.certificate.norm2 == 0:
        return None
    if board.projection.projected or solution.w is None:
        return np.array([0.0, 1.0])
    if not board.camera.equal_scales:  # w would not look perpendicular to the boundary
        return None
    return np.array([*solution.w, 0][:2]) * solution.margin


def draw_w(board: Board, w: Array, name: Label, colour: str) -> None:
    """Draw w from the boundary: at its true length if that can be seen, or else its direction."""
    length = math.hypot(*(w / board.camera.unit))
    if length == 0:
        return
    if not 20 <= length <= 0.45 * min(board.camera.pixels):
        w, name = w * 60 / length, msg("direction of %(vector)s", vector=name)
    if (start := board.free_spot(w)) is not None:
        board.arrow(start, w, name, colour)


def _margin_label(solution: Solution) -> Message:
    value = margin_equals(solution.certificate.norm2)
    if solution.problem.is_linear:
        return msg("margin %(equals)s", equals=value)
    return msg("margin in Z %(equals)s", equals=value)


def _draw_w_and_margin(board: Board, solution: Solution) -> None:
    """Write the margin's value beside its mark or, without room for that, in a corner."""
    direction, label = normal(board, solution), _margin_label(solution)
    is_simple = solution.problem.is_linear and solution.problem.N <= MOST_NOTES
    has_room = is_simple and board.camera.size[0] > NARROW
    if not has_room:  # first, or its plate could hide the marks
        board.corner(label)
    is_full = min(board.camera.pixels) < TINY and solution.problem.N > MOST_NOTES // 2
    is_written = False
    if direction is not None and len(board.middle) and not is_full:
        draw_w(board, direction / solution.margin, tex(r"\w"), PRIMAL)
        reach = -direction * solution.margin
        start = board.free_spot(reach)
        if start is not None and board.camera.sees((start + reach)[None])[0]:
            is_written = board.measure(start, start + reach, label if has_room else "", PRIMAL)
    if has_room and not is_written:
        board.corner(label)


def _draw_slacks(board: Board, solution: Solution) -> None:
    """Join each point to the edge that it should be behind, if straight, and write its ξ."""
    if not solution.problem.is_soft or board.is_crowded:
        return
    rows = solution.bounded[: 0 if board.is_busy else None]
    slacks = 1 - solution.margins(rows) if len(rows) else np.zeros(0)
    direction, positions = normal(board, solution), board.positions[rows]
    if direction is not None:
        lengths = slacks.astype(float) * solution.problem.y[rows] * solution.margin
        board.segments(positions, positions + lengths[:, None] * direction, FAULT)
    if len(rows) <= (MOST_NOTES // 2 if board.camera.size[0] > NARROW else 2):
        for n, position, slack in zip(rows.tolist(), positions, slacks, strict=True):
            board.note(position, indexed(r"\xi", n) + equals(slack, 3), FAULT, gap=16)
