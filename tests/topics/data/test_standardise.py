"""Standardised points say so wherever they appear, and a typed point is in the file's units."""

import base64
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from dualsvm.core.points import Points
from dualsvm.files.phrases import scaling_of
from dualsvm.files.reading import read_table, to_points, to_train_test
from dualsvm.files.writing import points_csv
from dualsvm.lessons.derivation.worked_solution import as_html
from dualsvm.session.saving import write_document
from tests.live.learner import Learner

IRIS, SPECIES = (part[:100] for part in load_iris(return_X_y=True))
SCALER = StandardScaler().fit(IRIS)
SMALL = b"age,debt,label\n10,-1,no\n10,-5,no\n30,-1,yes\n30,-5,yes\n"  # means 20, −3; units 10, 2


def flowers(header="a,b,c,d,species\n"):
    rows = (f"{','.join(map(str, x))},{'sv'[y]}\n" for x, y in zip(IRIS, SPECIES, strict=True))
    return (header + "".join(rows)).encode()


def imported(content):
    learner = Learner("your_data", "import").do("upload", value="data.csv", content=content)
    return learner.do("standardise").do("use").do("page", "playground")


def downloaded(learner, event):
    learner.do("page", "your_data").do("tab", "export")
    return base64.b64decode(learner.do(event).reply["download"]["data"])


def test_a_typed_flower_scores_as_in_a_pipeline_after_an_edit_and_in_the_saved_file():
    pipeline = make_pipeline(StandardScaler(), SVC(kernel="linear", C=1e6, tol=1e-9))
    wanted = pipeline.fit(IRIS, SPECIES).decision_function(IRIS[:1])[0]
    learner = imported(flowers()).do("classify", value="5.1, 3.5, 1.4, 0.2")
    edited = imported(flowers()).do("classify", value="5.1, 3.5, 1.4, 0.2").do("remove", 0)
    for each in (learner, edited, Learner(saved=write_document(edited.workspace.document))):
        score = re.search(r"b ≈ (\S+): the class is ×", each.text)[1]
        assert float(score.replace("−", "-")) == pytest.approx(wanted, abs=0.005)


def test_the_board_and_the_table_give_the_scaling():
    learner = imported(SMALL).do("classify", value="25, -4")
    assert "this point is x = (1/2, −1/2). At x, wᵀz + b = 1/2: the class is ○" in learner.text
    words = [each["text"] for each in learner.frame["figures"]["dual"]["layout"]["annotations"]]
    assert words[:2] == ["x₁ ≈ (age − 20) / 10", "x₂ ≈ (debt + 3) / 2"]
    assert "The data is standardised." in words and " and ".join(words[:2]) in learner.text


def test_the_json_and_the_script_give_the_scaling():
    learner, names = imported(flowers()), {}
    given = json.loads(downloaded(learner, "solution"))["standardised"]
    assert [each["mean"] for each in given] == pytest.approx(SCALER.mean_)
    assert [each["deviation"] for each in given] == pytest.approx(SCALER.scale_)
    exec(downloaded(learner, "script"), names)
    assert names["X"] * names["deviation"] + names["mean"] == pytest.approx(IRIS)


@pytest.mark.parametrize("header", ["", "=a,b,x_3,d,species\n"])
def test_the_csv_comes_back_with_its_scaling(header):
    plain = read_table(flowers(header), "")
    points = to_points(plain, standardise=True)
    export = read_table(points_csv(points), "")
    again = to_points(export)
    assert np.array_equal(again.X, points.X)
    assert (again.scaling, again.feature_names) == (points.scaling, points.feature_names)
    assert to_points(export, features=[2]).scaling == points.scaling[2:3]
    twice = to_points(export, standardise=True)
    assert np.transpose(twice.scaling) == pytest.approx(np.array([SCALER.mean_, SCALER.scale_]))
    few = read_table(points_csv(to_points(read_table(SMALL, ""), standardise=True)), "")
    other = read_table(b"age,debt,label\n0,0,no\n10,2,yes\n", "")
    assert to_train_test(other, few, standardise=True)[1].X[0].tolist() == [1, -2]
    spaced = read_table(points_csv(points).replace(b"),", b") ,"), "")
    assert to_points(spaced).scaling == points.scaling
    assert to_train_test(export, export)[1].X.tolist() == points.X.tolist()
    unscaled = read_table(points_csv(to_points(plain)), "")
    assert np.allclose(to_train_test(export, unscaled)[1].X, SCALER.transform(IRIS))
    assert np.allclose(to_train_test(unscaled, export)[1].X, IRIS)


@pytest.mark.parametrize("deviation", [b"0", b"nan", b"ten"])
def test_a_damaged_scaling_stays_in_the_names(deviation):
    saved = points_csv(to_points(read_table(SMALL, ""), standardise=True))
    points = to_points(read_table(saved.replace(b"deviation 10", b"deviation " + deviation), ""))
    assert not points.scaling and "standardised" in points.feature_names[1]


def test_a_link_an_older_file_and_the_worked_solution_hold_the_scaling():
    learner = imported(SMALL)
    older = json.loads(write_document(learner.workspace.document))
    del older["board"]["points"]["scaling"]
    for each in (Learner(query=learner.frame["link"]), Learner(saved=json.dumps(older).encode())):
        assert "b = −1/2: the class is ×" in each.do("classify", value="15, -3").text
    assert "damaged" in Learner(query=learner.frame["link"].replace("20,10", "20,0")).text
    assert "(age − 20) / 10" in as_html(learner.state.analysis)


def test_a_huge_deviation_is_one_divisor():
    points = replace(Points.of([[0, -1]], 1), scaling=((3e12, 3e12),))
    assert str(scaling_of(points, 0, 20)) == "x₁ ≈ (value − 3×10¹²) / (3×10¹²)"
