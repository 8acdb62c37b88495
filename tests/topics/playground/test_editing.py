from fractions import Fraction as F

import numpy as np

from dualsvm.core.points import Points
from dualsvm.lessons.examples import LECTURE, clouds
from dualsvm.live.events import Event
from tests.live.learner import Learner


def rows_listed(learner):
    return [int(each["data-name"]) for each in learner.controls if each["data-event"] == "remove"]


def test_a_drag_is_one_step_of_undo():
    learner = Learner().drag((2, 2), (1, 2), (0, 2))
    assert learner.state.points.X[1].tolist() == [0, 2]
    assert learner.do("undo").state.points is LECTURE


def test_undo_in_the_middle_of_a_drag_ends_it():
    learner = Learner()
    learner.send(learner.pointer("down", (3, 0)), learner.pointer("move", (4, 1)))
    learner.send(Event("undo"), learner.pointer("move", (4, 2)))
    assert learner.state.points is LECTURE


def test_a_press_in_the_corner_of_a_box_moves_nothing_and_places_nothing():
    learner = Learner()
    press = learner.pointer("down", (2, 2))
    learner.send(Event("down", "dual", x=press.x + 13, y=press.y - 13))
    assert learner.state.points is LECTURE and learner.workspace.gesture.held == 1


def test_each_tool():
    learner = Learner().do("tool", "minus").drag((0, 3)).drag((4, 1), modified=True)
    assert learner.state.points.y.tolist() == [-1, -1, 1, 1, -1, 1]
    learner.do("tool", "flip").drag((0, 0)).drag((1, 1))
    learner.do("tool", "erase").drag((3, 0)).drag((1, 1))
    assert learner.state.points.y.tolist() == [1, -1, 1, -1, 1]
    assert len(learner.do("clear").drag((1, 1)).state.points) == 1


def test_a_projection_takes_no_new_points():
    learner = Learner(points=Points.of([(0, 0, 0, -1), (1, 2, 3, 1)]))
    assert "3 coordinates" in learner.drag((0, 0)).complaint
    for figure in learner.frame["figures"].values():
        assert "--band" in [trace.get("fillcolor") for trace in figure["data"]]


def test_the_table_takes_fractions_and_refuses_what_is_no_number():
    learner = Learner().do("cell", "2 0", "4/3")
    assert learner.state.analysis.solution.exact.w == (F(3, 2), F(-3, 2))
    assert learner.do("cell", "2 0", "3,5").reply["refused"] == {"event": "cell", "name": "2 0"}
    assert learner.state.points.X[2, 0] == F(4, 3)


def test_rows_stay_where_they_are_through_edits():
    learner = Learner(points=clouds(50))
    rows = rows_listed(learner)
    learner.do("cell", f"{rows[0]} 0", "30").do("flip", rows[5])
    assert rows_listed(learner) == rows
    gone = rows.pop(3)
    assert rows_listed(learner.do("remove", gone)) == [n - (n > gone) for n in rows]


def test_add_puts_the_focus_in_the_new_row():
    learner = Learner(points=clouds(50)).do("append", "minus")
    assert learner.reply["focus"] == {"event": "cell", "name": "50 0"}
    assert rows_listed(learner)[-1] == 50 and learner.state.points.y[50] == -1


def test_a_point_typed_out_of_view_is_brought_into_it():
    learner = Learner().do("cell", "3 0", "40")
    assert learner.context.camera.sees(np.array([[40, 0]])).all()
    assert "out of view" not in learner.text
    assert "3 points are out of view" in learner.do("pan", x=-200).text
