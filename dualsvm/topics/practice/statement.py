"""An exercise's question and its working, as both the page and the printed sheets show them."""

from htpy import Node, div, li, ol, p, table, tbody, td, th, thead, tr

from dualsvm.core.points import Points
from dualsvm.text.formulas import Formula, in_full, tex, vector
from dualsvm.text.messages import msg
from dualsvm.topics.practice.exercises import Exercise


def question(task: Exercise) -> Node:
    return [
        p[task.question],
        ol(".lines")[[li[line] for line in task.lines]] if task.lines else None,
        None if task.points is None else _points_table(task.points),
    ]


def working(task: Exercise) -> Node:
    return [div(".formula")[line] if isinstance(line, Formula) else p[line] for line in task.worked]


def _points_table(points: Points) -> Node:
    heads = (msg("Point"), tex(r"\z_n = \x_n"), tex("y_n"))
    rows = [
        tr(data_points=str(n))[
            th(scope="row")[n + 1],
            td[vector(map(in_full, x))],
            td[[tex("+1"), " ○"] if label > 0 else [tex("-1"), " ×"]],
        ]
        for n, (x, label) in enumerate(zip(points.X, points.y, strict=True))
    ]
    return table(".given")[thead[tr[[th(scope="col")[head] for head in heads]]], tbody[rows]]
