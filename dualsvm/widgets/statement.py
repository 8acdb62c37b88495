"""A problem as it is set: its question, its points and, later, its working."""

from dataclasses import replace

from htpy import Node, div, li, ol, p, table, tbody, td, th, thead, tr

from dualsvm.core.points import Points
from dualsvm.figures.board import Board
from dualsvm.figures.camera import Camera
from dualsvm.figures.solved import Solved
from dualsvm.lessons.exercises import Exercise
from dualsvm.live.context import Context
from dualsvm.live.markup import named
from dualsvm.text.formulas import Formula, in_full, tex, vector
from dualsvm.text.messages import msg

MOST_COORDINATES = 8


def question(task: Exercise) -> Node:
    return [
        p[task.question],
        ol[[li[line] for line in task.lines]] if task.lines else None,
    ]


def working(task: Exercise) -> Node:
    return [div(".formula")[line] if isinstance(line, Formula) else p[line] for line in task.worked]


def points_table(points: Points, with_z: bool = True) -> Node:
    heads = (msg("Point"), tex(r"\z_n = \x_n" if with_z else r"\x_n"), tex("y_n"))
    rows = [
        tr(data_points=str(n))[
            th(scope="row")[n + 1],
            td[vector(map(in_full, x), MOST_COORDINATES)],
            td[[tex("+1"), " ○"] if label > 0 else [tex("-1"), " ×"]],
        ]
        for n, (x, label) in enumerate(zip(points.X, points.y, strict=True))
    ]
    return table(".given")[thead[tr[[th(scope="col")[named(head)] for head in heads]]], tbody[rows]]


def unsolved_board(context: Context) -> Node:
    unsolved, camera = Solved(context.state.points, context.state.model.kernel), context.camera
    if unsolved.projection.projected:  # the usual projection looks along the optimal hyperplane
        camera = replace(Camera.fitted(unsolved.projection.positions, False), size=camera.size)
    board = Board(unsolved, camera)
    board.points()
    return context.board(board.figure(), msg("The points"))
