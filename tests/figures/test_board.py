from dataclasses import replace
from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import pytest

from dualsvm.core.kernels import RBF
from dualsvm.core.points import Points
from dualsvm.figures.board import Board
from dualsvm.figures.labels import half_size, text_width
from dualsvm.figures.palette import coloured
from dualsvm.figures.views import solved_board
from dualsvm.lessons.examples import LECTURE, XOR, clouds
from tests.figures.drawn import board_of, marked, solved, words


def noisy(count, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(count, 2)).round(1)
    return Points(X, np.r_[1, -1, np.where(X[2:, 0] + rng.normal(size=count - 2) / 2 > 0, 1, -1)])


def test_the_lectures_board():
    board = board_of(solved(LECTURE))
    figure = solved_board(board, "dual")
    assert marked(figure, "square-open") == [(0, 0), (2, 0), (2, 2)]
    assert {"x₁ − x₂ − 1 = 0", "α₁ = 1/2", "α₃ = 1", "4"} <= dict(words(figure)).keys()
    line = next(trace for trace in figure["data"] if trace["mode"] == "lines")
    np.testing.assert_allclose(np.subtract(line["x"][:-1], line["y"][:-1]), 1)
    x, y = figure["layout"]["meta"]["points"]["3"]
    np.testing.assert_allclose(board.camera.position_at(x, y), (3, 0), atol=0.01)


@pytest.mark.parametrize("view", ["primal", "dual"])
def test_no_label_prints_over_another(view):
    for seed in range(20):
        found = solved(noisy(6 + 2 * seed, seed), RBF(1) if seed % 3 == 0 else None, C=2)
        board = board_of(found)
        boxes = [
            (board.camera.pixels_of(np.array(position))[0], half_size(text))
            for text, position in words(solved_board(board, view))
        ]
        assert len(boxes) >= 4
        for (first, half), (second, other) in combinations(boxes, 2):
            assert (np.abs(first - second) >= half + other - 0.1).any()


def test_a_number_is_nearest_to_its_own_point():
    for seed in range(10):
        board = board_of(solved(noisy(10 + 4 * seed, seed), C=0.1))
        pixels = board.camera.pixels_of(board.positions)
        numbers = [each for each in words(solved_board(board, "plain")) if each[0].isdecimal()]
        assert len(numbers) >= 3
        for text, position in numbers:
            distances = np.hypot(*(pixels - board.camera.pixels_of(np.array(position))).T)
            assert distances[int(text) - 1] <= distances.min() + 2


def test_the_equation_leaves_the_line_rather_than_hide_a_point():
    board = board_of(solved(clouds(50), C=0.01))
    [(text, position)] = [each for each in words(solved_board(board, "dual")) if "= 0" in each[0]]
    offsets = np.abs(board.positions - position) / board.camera.unit
    assert (offsets > half_size(text) + 3).any(axis=1).all()


def test_wide_characters_are_measured_as_wide():
    assert text_width("支援向量", 15) == 60 > 1.5 * text_width("abcd", 15)


def test_a_users_names_stay_text():
    points = replace(LECTURE, feature_names=("%{x}", "<b>$y$"), class_names=("no", "yes"))
    notes = solved_board(board_of(solved(points)), "dual")["layout"]["annotations"]
    assert [note["text"] for note in notes] == [
        "x₁: &#37;{x}",
        "x₂: &lt;b&gt;&#36;y&#36;",
        "○ yes (+1)",
        "× no (−1)",
    ]


@pytest.mark.parametrize("count", [12, 400])
def test_the_mistakes_are_the_points_that_get_the_other_class(count):
    points = noisy(count, 3)
    found = solved(points, C=0.1)
    wrong = np.flatnonzero(found.solution.predict(points.X) != points.y)
    assert len(wrong) and found.mistakes.tolist() == wrong.tolist()


def test_a_point_on_the_line_gets_the_class_of_the_crosses():
    assert solved(XOR, C=1).mistakes.tolist() == np.flatnonzero(XOR.y > 0).tolist()


def test_a_crowded_board_has_few_markers_and_its_words_on_top():
    figure = solved_board(board_of(solved(noisy(2000, 0), C=1)), "primal")
    assert sum(len(trace["x"]) for trace in figure["data"]) < 100
    shapes = figure["layout"]["shapes"]
    assert {"--plus", "--minus", "--fault"} <= {shape["line"]["color"] for shape in shapes}
    assert {shape["layer"] for shape in shapes} == {"between"}
    assert "= 0" in "".join(figure["data"][-1]["text"])


def test_points_out_of_view_get_an_arrowhead_on_the_edge():
    board = board_of(solved(LECTURE))
    board = type(board)(solved(LECTURE.added([40, 1], 1)), board.camera)
    [(x, y)] = marked(solved_board(board, "plain"), "arrow")
    assert x == pytest.approx(board.camera.high[0], abs=0.1) and y == pytest.approx(1)


def test_w_of_zero_draws_no_band():
    figure = solved_board(board_of(solved(XOR, C=1)), "primal")
    assert "--band" not in [trace.get("fillcolor") for trace in figure["data"]]
    assert not any("∞" in text for text, _ in words(figure))


def test_a_coloured_figure_is_one_that_plotly_accepts():
    for found in (solved(LECTURE), solved(XOR), solved(noisy(300, 0), C=1)):
        figure = go.Figure(coloured(solved_board(board_of(found), "primal"), "dark"))
        assert figure.layout.paper_bgcolor == "#171614"


def pixels_of_words(board, view):
    found = words(solved_board(board, view))
    return {text: board.camera.pixels_of(np.array(position))[0] for text, position in found}


@pytest.mark.parametrize("view", ["primal", "dual"])
def test_no_label_hides_a_point_on_a_small_board(view):
    for seed in range(10):
        found = solved(noisy(12, seed), C=0.1)
        board = Board(found, replace(board_of(found).camera, size=(310, 240)))
        labels, points = pixels_of_words(board, view), board.camera.pixels_of(board.positions)
        assert len(labels) >= 4
        for text, centre in labels.items():
            assert (np.abs(points - centre) >= half_size(text) + 5).any(axis=1).all()


def test_no_axis_or_diagonal_strikes_through_the_label_where_the_hulls_meet():
    board, text = board_of(solved(XOR)), "in both hulls"
    offset = pixels_of_words(board, "primal")[text] - board.camera.pixels_of(np.zeros(2))[0]
    near, far = np.abs(offset) - half_size(text), np.abs(offset) + half_size(text)
    assert (near > 0).all() and near[0] > far[1]


def test_a_label_over_a_crowd_stands_on_a_plate():
    board = board_of(solved(clouds(9000)))
    figure = solved_board(board, "dual")
    plates = board.camera.pixels_of(np.array(marked(figure, "square")))
    dots, covering = board.camera.pixels_of(board.positions[board.crowd.dotted]), 0
    for text, position in words(figure):
        centre = board.camera.pixels_of(np.array(position))
        if text.startswith("α") and (np.abs(dots - centre) < half_size(text)).all(axis=1).any():
            covering += 1
            assert np.abs(plates - centre).max(axis=1).min() <= 8.5  # half a square
    assert covering
