import base64
import io
import time
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES
from dualsvm.session.saving import write_document
from tests.live.learner import Learner

IRIS, SPECIES = load_iris(return_X_y=True)
NAMES = np.array(["a", "b", "=c"], dtype=object)[SPECIES]


def flowers(rows):
    return Points(IRIS[rows], SPECIES[rows], labels=NAMES[rows]).against_the_rest("a")


def until(learner, is_done):
    deadline = time.monotonic() + 60
    while not is_done(learner.workspace.jobs["experiment"]):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return learner.do("refresh")


def run(learner):
    return until(learner.do("run"), lambda job: not job.running)


def table(learner):
    return pd.read_csv(io.BytesIO(base64.b64decode(learner.do("table").reply["download"]["data"])))


def test_two_parameters_agree_with_svc_survive_a_reload_and_load_their_model():
    train, test = slice(0, None, 2), slice(1, None, 2)
    learner = Learner("your_data", "experiments", flowers(train), Model("rbf"))
    learner.state.set_test(flowers(test))
    run(learner.do("enter", "C", "10^-1 3").do("enter", "positive", "b, =c"))
    learner = Learner("your_data", saved=write_document(learner.workspace.document))

    found = table(learner)
    assert found.positive.tolist() == ["b", "b", "'=c", "'=c"]
    for row, species in zip(found.itertuples(), [1, 1, 2, 2], strict=True):
        y = species == SPECIES
        svc = SVC(C=row.C, gamma=1, tol=1e-9).fit(IRIS[train], y[train])
        assert row.E_out == pytest.approx(1 - svc.score(IRIS[test], y[test]))
        assert row.support_vectors == len(svc.support_)
    curves = learner.do("set", "experiment chart", "E_out").frame["figures"]["experiment"]["data"]
    assert [y for curve in curves for y in curve["y"]] == pytest.approx(found.E_out.tolist())

    state = learner.do("load", 2).state
    assert state.model == Model("rbf", C=Fraction(1, 10))
    assert ((state.points.y > 0) == (SPECIES[train] == 2)).all()
    assert ((state.test.y > 0) == (SPECIES[test] == 2)).all()
    assert "have changed" not in learner.do("page", "your_data").text


def test_a_row_without_a_solution_says_why_and_edited_points_are_noticed():
    learner = Learner("your_data", "experiments", EXAMPLES["xor"].points, Model("transform"))
    run(learner.do("vary", "C").do("enter", "degree", "1, 2"))
    assert "1 not separable —" in learner.text
    assert table(learner).support_vectors.fillna(-1).tolist() == [-1, 4]
    learner.state.edit(learner.state.points.flipped(0))
    assert "have changed" in learner.do("refresh").text and learner.do("load", 1).complaint


def test_rows_are_saved_while_another_page_is_open():
    learner = Learner("your_data", "experiments", flowers(slice(None)), Model("rbf"))
    learner.do("set", "experiment validation", "folds").do("run").do("page", "practice")
    assert "poll" in learner.reply
    assert "poll" not in until(learner, lambda job: not job.running).reply
    assert len(table(Learner("your_data", saved=write_document(learner.workspace.document)))) == 5


def test_stop_keeps_the_rows_that_are_done():
    learner = Learner("your_data", "experiments", flowers(slice(None)), Model("rbf"))
    learner.do("enter", "C", " ".join(map(str, range(1, 31))))
    learner.do("set", "experiment validation", "folds").do("enter", "repeats", 5).do("run")
    until(learner, lambda job: job.results).do("stop")
    assert 0 < len(table(learner)) < 30 and "poll" not in learner.reply


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("C", "1, -1"),
        ("C", ""),
        ("C", "1e-20"),  # a board with such a model could not be opened again
        ("gamma", "1e13"),
        ("gamma", "abc"),
        ("degree", "2.5"),
        ("folds", "5"),
        ("seed", "-1"),
    ],
)
def test_a_bad_entry_is_refused(name, text):
    learner = Learner("your_data", "experiments", model=Model("polynomial"))
    assert learner.do("enter", name, text).complaint
    assert f"experiment {name}" not in learner.workspace.document.tab


def test_damaged_results_are_ignored():
    learner = Learner("your_data", "experiments")
    learner.state.lasting["experiment"] = '["", "", {"C": 2}, ["E_in"], [[["-1"], ["0"], 0]]]'
    assert "experiment" not in learner.do("refresh").frame["figures"]
