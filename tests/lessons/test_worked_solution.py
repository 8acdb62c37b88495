import re

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.files.typesetting import Table
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.derivation import worked_solution
from dualsvm.lessons.derivation.algebra import lines_of
from dualsvm.lessons.derivation.steps import STEPS
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message
from dualsvm.text.posed import Posed
from tests.latex import sides
from tests.truth import LECTURE


def analysis_of(X, y, **model):
    return Analysis(Points(np.array(X, dtype=float), np.array(y)), Model(**model))


def overlapping(N, d=2):
    rng = np.random.default_rng(0)
    y = np.resize([1, -1], N)
    return (rng.normal(size=(N, d)) + y[:, None] * 0.8).round(2), y


def parts(analysis, kind):
    return [each for each in worked_solution.worked_solution(analysis) if isinstance(each, kind)]


def test_it_holds_every_line_and_the_working_by_hand_in_one_offline_file():
    analysis = analysis_of(*LECTURE)
    page = worked_solution.as_html(analysis)
    written = parts(analysis, Formula | Message)
    assert all(line.symbols[0] in written for step in range(1, 8) for line in lines_of(step))
    boxes = [step.posed(soft=False) for step in STEPS]
    assert parts(analysis, Posed) == [*boxes, boxes[0], boxes[5], boxes[6]]  # the summary's last
    assert any("8α₂ − 4α₃ − b = 1" in str(part) for part in parts(analysis, Formula | Message))
    assert re.findall(r"url\(.(\w+)|(src=|href=)", page) == [("data", "")]


@pytest.mark.parametrize(
    "analysis",
    [
        analysis_of(*LECTURE, kind="transform", degree=3),
        analysis_of(*LECTURE, kind="polynomial", degree=8),
        analysis_of(*overlapping(8, 6), kind="rbf"),
        analysis_of(*overlapping(50), C=1),
        analysis_of([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]),
        analysis_of([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1], C=1),
    ],
)
def test_nothing_is_cut_short_and_the_latex_is_plain(analysis):
    text = worked_solution.as_latex(analysis)
    assert not re.search(r"\\[lcvd]dots|…|\\class|\[\[", text)
    assert text.isascii()
    assert text.count("{") == text.count("}")


def test_the_boundary_under_a_transform_has_all_nine_terms():
    analysis = analysis_of(*LECTURE, kind="transform", degree=3)
    (boundary,) = [each for each in parts(analysis, Formula) if str(each).endswith("³ − 1 = 0")]
    x = np.array([1.5, -2])
    assert sides(boundary, {"x": x})[0][0] == pytest.approx(
        analysis.solution.decision_function([x])
    )


def test_fifty_points_have_every_support_vector_in_q_and_every_slack():
    X, y = overlapping(50)
    analysis = analysis_of(X, y, C=1)
    solution, (points, Q, by_point) = analysis.solution, parts(analysis, Table)
    assert len(points.rows) == 50
    assert len(solution.support) > 12
    assert [int(name) - 1 for name in Q.header[1:]] == list(solution.support)
    slacks = [sides(row[3], {})[0][0] for row in by_point.rows]
    assert slacks == pytest.approx(np.maximum(0, 1 - y * (X @ solution.w + solution.b)), rel=1e-3)


def test_a_huge_problem_states_its_limits_and_still_gives_the_answer():
    analysis = analysis_of(*overlapping(5000), C=1)
    assert parts(analysis, Table) == []
    assert sum("most" in message.fields for message in parts(analysis, Message)) >= 4
    assert any(re.fullmatch(r"\S+x₁ \+ \S+x₂ . \S+ = 0", str(f)) for f in parts(analysis, Formula))
