"""The exported scripts agree with the app, or say that they do not."""

import ast
import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest

from dualsvm.core.features import Features
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import RBF, Polynomial, Transform
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError
from dualsvm.files.scripts import cvxopt_script, sklearn_script
from dualsvm.files.writing import points_csv
from dualsvm.lessons.examples import EXAMPLES, LECTURE, clouds
from dualsvm.solvers.solve import solve_problem

pytestmark = pytest.mark.filterwarnings("ignore:Solver terminated early")

WORKED = {
    case["name"]: (
        Points(np.array(case["points"], float), np.array(case["labels"])),
        case["kernel"] and Polynomial(case["kernel"]["degree"]),
        case["C"] and F(case["C"]),
    )
    for case in json.loads((Path(__file__).parents[1] / "worked.json").read_text(encoding="utf-8"))
}
BEYOND_SVC = "four-points-offset", "thin-gap"  # its kernel values have 7 digits
CIRCLES = (3.5, 1), (2.5, 3), (4.5, 0), (4, 3.5), (3, -1), (1, 3.5)
CROSSES = (-1, 0), (0, 1.5), (-1.5, 2.5), (0.5, -1), (1, 0.5), (-0.5, -1.5)
TWELVE = Points(np.array(CIRCLES + CROSSES), np.repeat([1, -1], 6))
CASES = {
    "fractions": (LECTURE.moved(1, [F(7, 3), 2]), None, F(1, 3)),
    "transform": (TWELVE, Transform(2), None),
    "polynomial": (TWELVE, Polynomial(3, F(1, 3), 2), None),
    "typed features": (TWELVE, Features("x2^2 - 2x1 + 3", "exp(x1/3)", "1/2"), 5),
    "tiny alpha": (TWELVE, Polynomial(5), None),
    "rbf": (TWELVE, RBF(F(1, 3)), 2),
    "from the CSV": (clouds(250), None, None),
    "from a CSV with fractions": (clouds(201).moved(0, [F(-22, 3), 0]), None, 1),
    **{
        f"example {name}": (example.points, example.model.kernel, example.model.C)
        for name, example in EXAMPLES.items()
        if len(example.points) < 300
    },
    **{name: case for name, case in WORKED.items() if name not in BEYOND_SVC},
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(write, points, kernel=None, C=None, beside=None, edit=("", "")):
        problem = make_problem(points.X, points.y, kernel, C)
        try:
            outcome = solve_problem(problem)
        except DualSvmError as error:
            outcome = error
        (tmp_path / "points.csv").write_bytes(beside or points_csv(points))
        script, names = write(points, problem, outcome), {}
        imports = [node for node in ast.parse(script).body if "Import" in type(node).__name__]
        assert not any("dualsvm" in ast.unparse(node) for node in imports)
        exec(script.replace(*edit), names)
        return outcome, names, capsys.readouterr().out

    return run


@pytest.mark.parametrize("name", CASES)
def test_both_scripts_reach_our_answer(name, run):
    outcome, cvxopt, cvxopt_said = run(cvxopt_script, *CASES[name])
    _, sklearn, sklearn_said = run(sklearn_script, *CASES[name])
    if not isinstance(outcome, Solution):
        assert "not separable" in cvxopt_said and "not separable" in sklearn_said
        return
    assert "They differ" not in cvxopt_said + sklearn_said
    assert cvxopt["bound"] == pytest.approx(outcome.dual_value, rel=1e-5)
    if outcome.alpha_unique:
        np.testing.assert_allclose(cvxopt["shown"], outcome.alpha, atol=1e-3 * outcome.alpha.max())
    scores = sklearn["svm"].decision_function(sklearn.get("Z", sklearn["X"]))
    np.testing.assert_allclose(scores, outcome.decision_function(sklearn["X"]), 1e-3, 1e-3)


@pytest.mark.parametrize("name", BEYOND_SVC)
def test_a_script_that_misses_says_so_beside_our_answer(name, run):
    _, theirs, said = run(sklearn_script, *WORKED[name])
    assert theirs["b"] != pytest.approx(-1, rel=1e-3)
    assert "dualsvm: -1\nThey differ" in said
    assert ("max_iter" in said) == (theirs["svm"].n_iter_[0] >= theirs["svm"].max_iter)


@pytest.mark.parametrize(
    ("write", "edit", "reason"),
    [
        (sklearn_script, ("max_iter=2_000_000", "max_iter=1"), "because SVC stopped"),
        (cvxopt_script, ("maxiters=50", "maxiters=1"), "because cvxopt stopped"),
        (sklearn_script, ("C=2.0", "C=0.1"), "though the solver reports that it finished"),
        (cvxopt_script, ("C = 2.0", "C = 0.1"), "though the solver reports that it finished"),
    ],
)
def test_a_script_gives_only_a_reason_that_holds(write, edit, reason, run):
    assert reason in run(write, TWELVE, RBF(1), 2, edit=edit)[2]


@pytest.mark.parametrize("write", [sklearn_script, cvxopt_script])
def test_a_script_refuses_any_file_but_its_own(write, run):
    own = clouds(250).moved(0, [-0.0, -9])
    others = own.flipped(7), own.moved(3, [0, 0.1]), own.without(0), LECTURE
    for beside in (*map(points_csv, others), b"a,b\nc,d\n", b"x\n1\n2,3\n", b"\xff\xfe"):
        with pytest.raises(SystemExit, match="exactly the 250 points"):
            run(write, own, C=1, beside=beside)
    assert "They agree" in run(write, own, C=1, beside=points_csv(own, np.ones(250)))[2]


def test_cvxopt_is_not_left_to_run_for_minutes(run):
    with pytest.raises(SystemExit, match="3,000 points"):
        run(cvxopt_script, clouds(3000))


@pytest.mark.parametrize(("b", "is_optimal"), [(0.5, True), (0.7, False)])
def test_another_b_is_called_optimal_only_inside_its_range(b, is_optimal, run):
    edit = "b = svm.intercept_[0]", f"b = {b}"  # any from −1 to 0.6 is optimal
    said = run(sklearn_script, Points.of([(0, -1), (2, 1)]), C=F(1, 10), edit=edit)[2]
    assert ("many b are optimal" in said) == is_optimal
