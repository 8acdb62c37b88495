import json

import gmpy2
import numpy as np
import pytest

import dualsvm
from dualsvm.core.points import Points
from dualsvm.files.exports import solution_json

LECTURE = Points.of([(0, 0, -1), (2, 2, -1), (2, 0, 1), (3, 0, 1)])


def test_fractions_of_thousands_of_digits_are_written_whole():
    tiny = gmpy2.mpq(1, 7**3000)
    X = np.array([[0], [1]], dtype=object)
    solution = dualsvm.solve(X, [-1, 1], kernel=dualsvm.Polynomial(2, 1 + tiny, 0))
    exact = json.loads(solution_json(Points(X, np.array([-1, 1])), solution))["exact"]
    assert gmpy2.mpq(exact["value"]) == 2 / (1 + tiny) ** 2 and len(exact["value"]) > 2 * 4300


def test_typed_features_are_written_as_they_were_typed():
    solution = dualsvm.solve(LECTURE.X, LECTURE.y, kernel=dualsvm.Features("x1 - x2", "x2^2"))
    kernel = json.loads(solution_json(LECTURE, solution))["kernel"]
    assert kernel == {"kind": "features", "formulas": ["x1 - x2", "x2^2"]}


def test_the_solution_as_format_1():
    assert json.loads(solution_json(LECTURE, dualsvm.solve(LECTURE.X, LECTURE.y))) == {
        "format": "dualsvm solution 1",
        "kernel": {"kind": "linear"},
        "C": None,
        "feature_names": [],
        "standardised": None,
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
