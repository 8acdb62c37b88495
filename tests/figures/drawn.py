"""Solve some points, and read back what a figure holds."""

import html

from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Linear
from dualsvm.errors import DualSvmError
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.solved import Solved
from dualsvm.solvers.solve import solve_problem


def solved(points, kernel=None, C=None):
    kernel = kernel or Linear()
    try:
        return Solved(points, kernel, solve_problem(make_problem(points.X, points.y, kernel, C)))
    except DualSvmError as error:
        return Solved(points, kernel, error)


def board_of(found, in_z=False):
    projection = found.z_projection if in_z else found.projection
    return Board(found, Camera.fitted(projection.positions, not projection.projected), in_z=in_z)


def words(figure):
    """Return each label on the plot with its position."""
    return [
        (html.unescape(text), (x, y))
        for trace in figure["data"]
        if "text" in trace
        for text, x, y in zip(trace["text"], trace["x"], trace["y"], strict=True)
    ]


def marked(figure, symbol):
    """Return the positions of one kind of marker."""
    return sorted(
        (x, y)
        for trace in figure["data"]
        if "marker" in trace
        for each, x, y in zip(trace["marker"]["symbol"], trace["x"], trace["y"], strict=True)
        if each == symbol
    )
