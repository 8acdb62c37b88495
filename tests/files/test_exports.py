import json
from fractions import Fraction as F

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.files.exports import cvxopt_script, sklearn_script, solution_json
from dualsvm.files.writing import points_csv
from dualsvm.session.analysis import Analysis
from dualsvm.session.examples import LECTURE, clouds

STUDIES = [
    Analysis(LECTURE, Model()),
    Analysis(LECTURE.moved(1, [F(7, 3), 2]), Model(C=F(1, 3))),
    Analysis(clouds(12), Model("transform")),
    Analysis(clouds(12), Model("polynomial", 3, F(1, 3), F(2))),
    Analysis(clouds(12), Model("rbf", gamma=F(1, 3), C=F(2))),
    Analysis(clouds(250), Model()),
]


@pytest.mark.parametrize("analysis", STUDIES)
def test_the_scripts_solve_the_same_problem(analysis, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "points.csv").write_bytes(points_csv(analysis.points))
    theirs, solution = {}, analysis.solution
    exec(cvxopt_script(analysis.points, analysis.floats), theirs)
    assert -theirs["result"]["primal objective"] == pytest.approx(solution.dual_value, rel=1e-4)
    exec(sklearn_script(analysis.points, analysis.floats), theirs)
    X = analysis.floats.X
    np.testing.assert_allclose(
        theirs["svm"].decision_function(X), solution.decision_function(X), atol=1e-3
    )


def test_the_solution_as_format_1():
    assert json.loads(solution_json(LECTURE, STUDIES[0].solution)) == {
        "format": "dualsvm solution 1",
        "kernel": {"kind": "linear"},
        "C": None,
        "feature_names": [],
        "classes": {"-1": "-1", "+1": "+1"},
        "points": [[0, 0], [2, 2], [2, 0], [3, 0]],
        "labels": [-1, -1, 1, 1],
        "w": [1, -1],
        "b": -1,
        "b_unique": True,
        "margin": pytest.approx(0.5**0.5),
        "primal_value": 1,
        "dual_value": 1,
        "alpha": [0.5, 0.5, 1, 0],
        "alpha_unique": True,
        "support": [0, 1, 2],
        "candidates": [0, 1, 2],
        "exact": {
            "points": [["0", "0"], ["2", "2"], ["2", "0"], ["3", "0"]],
            "alpha": ["1/2", "1/2", "1", "0"],
            "w": ["1", "-1"],
            "b": "-1",
            "value": "1",
        },
    }
