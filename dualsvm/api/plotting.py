"""The app's board, as a Plotly figure that stands alone."""

import plotly.graph_objects as go

from dualsvm.core.kernels import Kernel
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError, NotSeparable
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.palette import coloured
from dualsvm.figures.solved import Solved
from dualsvm.figures.views import solved_board
from dualsvm.text.messages import msg


def standalone_board(
    points: Points, kernel: Kernel, outcome: Solution | NotSeparable, view: str
) -> go.Figure:
    if view not in ("primal", "dual"):
        raise InputError(msg('view must be "primal" or "dual", not %(given)s.', given=repr(view)))
    solved = Solved(points, kernel, outcome)
    camera = Camera.fitted(solved.projection.positions, not solved.projection.projected)
    figure = go.Figure(coloured(solved_board(Board(solved, camera), view)))
    width, height = camera.size  # the labels are laid out for this size
    return figure.update_layout(width=width, height=height, template="none", meta=None)
