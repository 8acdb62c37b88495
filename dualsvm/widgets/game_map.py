"""A contour map of the Lagrangian, with each side's best replies and the curves that they give."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import contourpy
import numpy as np

from dualsvm.arithmetic import Array, Number
from dualsvm.figures import style
from dualsvm.figures.outlines import region
from dualsvm.figures.sheet import ABOVE, Panel, Sheet
from dualsvm.figures.style import (
    BAND,
    DUAL,
    FAULT,
    FAULT_WASH,
    HIGH,
    INK,
    LOW,
    MUTED,
    PRIMAL,
    Figure,
    Label,
)
from dualsvm.lessons.bounds.games import FARTHEST, SAMPLES, Bent, Game
from dualsvm.text.formulas import about, equals_decimal, tex
from dualsvm.text.messages import msg

LEVELS = (0.02, 0.15, 0.4, 0.8, 1.4)  # above and below the optimum, as shares of it
GRID = 41
MARGIN = {"left": 44, "top": 8, "right": 8, "bottom": 42}
BETWEEN = 14


@dataclass(frozen=True)
class Frame:
    map: Panel
    upper: Panel  # above it: what each first move of w leaves
    lower: Panel  # beside it: what each first move of α leaves

    @classmethod
    def of(cls, game: Game, size: tuple[int, int], curves: int = 2) -> "Frame":
        left, top, optimum = MARGIN["left"], MARGIN["top"], float(game.optimum)
        width, height = size[0] - left - MARGIN["right"], size[1] - top - MARGIN["bottom"]
        side, above = max(0.25 * width, 70), 0.27 * height * (curves == 2)
        wide, tall, down = width - side - BETWEEN, height - above - BETWEEN, top + above + BETWEEN
        alphas = 0.0, min(FARTHEST + 0.1, 1.2 * float(game.most))
        rise = min(game.uppers(np.array(game.w_span)).max() - optimum, 1.5 * optimum)
        uppers = optimum - 2 * rise / 3, optimum + rise
        # The gap of a bent problem would be too small to see on an axis from 0.
        lowers = (optimum - 0.7, optimum + 0.08) if isinstance(game, Bent) else (0, 1.25 * optimum)
        return cls(
            Panel(left, down, wide, tall, game.w_span, alphas),
            Panel(left, top, wide, above, game.w_span, uppers),
            Panel(left + wide + BETWEEN, down, side, tall, lowers, alphas),
        )


@dataclass(frozen=True)
class Play:
    """A first move, the other side's reply, and the value that is left."""

    first: Number
    reply: Number | None  # None where it is off the map, or every reply is as good
    value: Number
    is_by_w: bool


def figure(
    game: Game,
    size: tuple[int, int],
    names: tuple[Label, Label],
    move: Play | None = None,
    curves: int = 2,
) -> Figure:
    """Draw one move or, without one, each side's best.

    With one of the `curves` only the lower bounds are drawn, and with none only the map.
    """
    sheet, panels = Sheet(size), Frame.of(game, size, curves)
    sheet.under += _shading(game, panels.map)
    sheet.axes(panels.map, grid=False)
    sheet.label((panels.map.left + panels.map.width / 2, size[1]), names[0], PRIMAL, [(0, -1)], 2)
    sheet.label(
        (0, panels.map.top + 0.3 * panels.map.height), names[1], DUAL, [(1, 0), (1, 1), (1, -1)], 0
    )
    if move and curves == 0:
        row = panels.map.pixels(panels.map.x, move.first)
        sheet.line(row, INK, 2.5, "dot")
        sheet.dot(row[-1], DUAL, is_handle=True)
        sheet.label(row[-1], tex(r"\valpha'"), DUAL, [(1, 0)], 16)
        return sheet.figure()
    alpha_replies = _alpha_replies(sheet, game, panels) if curves == 2 else None
    w_replies = _w_replies(sheet, game, panels)
    has_saddle = game.best_bound == game.optimum
    if has_saddle and curves == 2:
        sheet.dot(panels.map.pixels(1, 1), INK, "diamond", 11)
    if move:
        _move(sheet, panels, move)
    else:
        _best_moves(sheet, game, panels)
    if curves == 2:
        sheet.label(panels.map.pixels(1, 1), msg("saddle") if has_saddle else msg("no saddle"))
    sheet.label(
        w_replies[-1][-len(w_replies[-1]) // (8 if game.most > FARTHEST else 2)],
        msg(r"best $\w$ for each $\valpha$"),
        DUAL,
        [(-1, 0), (-1, -1), (1, 1), (0, 1), (1, 0)],
        14,
        msg(r"best $\w$"),
    )
    if alpha_replies is not None:
        words, short = msg(r"best $\valpha$ for each $\w$"), msg(r"best $\valpha$")
        sheet.label(alpha_replies[-1], words, PRIMAL, [(-1, -1)], 5, short)
        corner = panels.upper.right + 6, panels.upper.top
        sheet.label(corner, msg("upper bound"), PRIMAL, [(1, 1)], 2)
    if move:
        level = panels.upper.pixels(math.inf, game.optimum), (1, 0)
        place, side = (
            level if curves == 2 else (panels.lower.pixels(game.optimum, math.inf), (0, -1))
        )
        sheet.label(place, msg("optimum"), INK, [side], 8 if curves == 2 else 2)
    if game.most < FARTHEST:
        sheet.label(
            panels.map.pixels(sum(game.w_span) / 2, math.inf),
            msg(r"some $\alpha_n > C$"),
            MUTED,
            [(0, 1)],
            4,
        )
    return sheet.figure()


@lru_cache(maxsize=64)
def _shading(game: Game, panel: Panel) -> list[style.Trace]:
    """Lay one wash for each level, so that they deepen away from the optimum."""
    top, optimum = min(float(game.most), panel.y[1]), float(game.optimum)
    x, y = np.meshgrid(np.linspace(*panel.x, GRID), np.linspace(0, top, GRID))
    contours = contourpy.contour_generator(
        x, y, game.value(x, y) / optimum - 1, fill_type="OuterOffset"
    )
    areas = [(panel.box(panel.x, (top, panel.y[1])), BAND)]
    for level, (sign, colour) in product(LEVELS, ((1, HIGH), (-1, LOW))):
        outline = region(contours, *sorted((sign * level, sign * math.inf)))
        areas.append((panel.pixels(*outline.T) if len(outline) else panel.pixels(0, 0), colour))
    return [
        style.scatter(pixels.round(1), "none", fill="toself", fillcolor=colour)
        for pixels, colour in areas
    ]


def _alpha_replies(sheet: Sheet, game: Game, panels: Frame) -> Array:
    """Draw α's replies on the map, and the upper bounds that they leave above it."""
    sheet.axes(panels.upper, x=False, grid=False)
    sheet.line(panels.upper.pixels(game.w_span, game.optimum), INK, 1, "dash")
    (left, right), turn, most = game.w_span, float(game.turn), float(game.most)
    corners = [(left, most)] * (most <= panels.map.y[1]) + [(turn, most), (turn, 0), (right, 0)]
    alpha_replies = panels.map.pixels(*np.array(corners[: len(corners) if turn < right else 2]).T)
    sheet.line(alpha_replies, PRIMAL)
    ws = np.union1d(np.linspace(left, right, SAMPLES), 1)
    sheet.line(panels.upper.curve(ws, game.uppers(ws)), PRIMAL)
    if isinstance(game, Bent):  # the objective where it is not allowed, so that its shape shows
        sheet.line(panels.upper.curve(ws[ws <= 1], game.value(ws[ws <= 1], 0)), MUTED, 1.5, "dot")
    if most == math.inf:
        sheet.layers.area(panels.upper.box((left, turn), panels.upper.y), FAULT_WASH)
        sheet.label(
            panels.upper.pixels((left + turn) / 2, panels.upper.y[1]),
            tex(r"\infty"),
            FAULT,
            [(0, 1)],
            4,
        )
    return alpha_replies


def _w_replies(sheet: Sheet, game: Game, panels: Frame) -> list[Array]:
    """Draw w's replies on the map, and the lower bounds that they leave beside it."""
    sheet.axes(panels.lower, y=False, grid=False)
    foot = panels.lower.left + panels.lower.width / 2, sheet.size[1]
    sheet.label(foot, msg("lower bound"), DUAL, [(0, -1)], 2)
    paths = game.w_replies()
    for path in paths:
        sheet.line(panels.map.curve(*path.T), DUAL)
        sheet.line(panels.lower.places(game.value(*path.T), path[:, 1]), DUAL)
    sheet.line(panels.lower.pixels(game.optimum, panels.lower.y), INK, 1, "dash")
    return [panels.map.pixels(*path.T) for path in paths]


def _move(sheet: Sheet, panels: Frame, move: Play) -> None:
    """Draw the line that the first move leaves to the other side, and where that side goes."""
    board, reply = panels.map, math.nan if move.reply is None else move.reply
    if move.is_by_w:
        colour, chosen = PRIMAL, panels.upper.pixels(move.first, move.value)
        start, end = board.pixels(move.first, 0), board.pixels(move.first, reply)
    else:
        colour, chosen = DUAL, panels.lower.pixels(move.value, move.first)
        start, end = board.pixels(board.x[0], move.first), board.pixels(reply, move.first)
    is_off = move.value > panels.upper.y[1]
    sheet.line(np.vstack([start, chosen]), INK, 1.5, "dot")
    if move.reply is not None:
        sheet.dot(end, colour, "triangle-up" if reply > board.y[1] else "circle", is_handle=True)
    sheet.dot(chosen, colour, "triangle-up" if is_off else "circle", 13, is_handle=True)
    sheet.label(chosen, tex(r"\L") + equals_decimal(move.value), colour, ((-1, -1), *ABOVE), 8)


def _best_moves(sheet: Sheet, game: Game, panels: Frame) -> None:
    upper, lower = panels.upper.pixels(1, game.optimum), panels.lower.pixels(game.best_bound, 1)
    sheet.line(panels.lower.pixels([game.best_bound, game.optimum], 1), FAULT, 6)
    sheet.dot(upper, PRIMAL)
    sheet.dot(lower, DUAL)
    sheet.label(
        upper,
        msg("optimum $%(equals)s$", equals=equals_decimal(game.optimum)),
        PRIMAL,
        ((-1, 1), (1, 1), *ABOVE),
    )
    if gap := game.optimum - game.best_bound:
        label = msg("gap $%(equals)s$", equals=equals_decimal(gap))
        sheet.label(
            panels.lower.pixels(game.optimum, 1), label, FAULT, [(-1, -1), (-1, 1)], 10, about(gap)
        )
    best = msg("best bound $%(equals)s$", equals=equals_decimal(game.best_bound))
    sheet.label(
        (panels.lower.right, panels.lower.top), best, DUAL, [(-1, -1)], 3, about(game.best_bound)
    )
