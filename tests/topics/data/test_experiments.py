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
from dualsvm.topics.data.experiment_settings import ExperimentSettings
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


EARLIER = "from an earlier run"


@pytest.mark.parametrize(
    "change",
    [
        ("enter", "C", "1, 3"),
        ("enter", "seed", "8"),
        ("enter", "folds", "2"),
        ("set", "experiment validation", "none"),
        ("parameter", "gamma", "2"),
        ("kind", "", "0"),
        ("vary", "gamma"),
    ],
)
def test_results_under_other_settings_are_called_old_and_keep_their_validation(change):
    learner = Learner("your_data", "experiments", model=Model("rbf")).do("enter", "C", "1, 2")
    run(learner.do("set", "experiment validation", "folds").do("enter", "seed", 7))
    learner.do("enter", "C", "2, 1.0").do("load", 1).do("page", "your_data")
    learner = Learner("your_data", saved=write_document(learner.workspace.document))
    assert EARLIER not in learner.text
    assert EARLIER in learner.do(*change).text
    assert "4-fold cross-validation, with 1 repeat and seed 7." in learner.text
    assert table(learner).iloc[0, -4:].tolist() == ["cross-validation", 4, 1, 7]


def test_results_that_were_saved_without_their_settings_open():
    learner = Learner("your_data", "experiments")
    learner.state.lasting["experiment"] = '["", "", {"C": 1}, ["E_in"], [[["3"], ["0.25"], 0]]]'
    assert table(learner).to_dict("list") == {"C": [3], "E_in": [0.25]}


def values(learner, name, text=None):
    assert text is None or not learner.do("enter", name, text).complaint
    return ExperimentSettings(learner.context, learner.state).sweep().grid[name]


@pytest.mark.parametrize(
    "text",
    [
        "2^-5, 10**-3, 8",
        "{2^{-5}, 10^{−3}, 2^3}",
        "[2 ** -5 10**(-3) 8]",
        "(2⁻⁵; 10⁻³; 2³)",
        "1 / 32, 1e-3, 64^0.5",
    ],
)
def test_a_list_is_read_as_homework_writes_it(text):
    wanted = [Fraction(1, 1000), Fraction(1, 32), 8]
    assert values(Learner("your_data", "experiments"), "C", text) == wanted


@pytest.mark.parametrize("text", ["0^-1", "-2^2", "2^", "2^1/2", "{1, 2", "999999999^99.5", "2^99"])
def test_a_bad_power_is_refused(text):
    assert Learner("your_data", "experiments").do("enter", "C", text).complaint


def test_a_class_may_have_a_comma_or_brackets_in_its_name():
    names = ["(0, 5]", '5" nail', "a", "a, b", "b", "red, dark"]
    points = Points(IRIS[:6], np.ones(6), labels=np.array(names, object)).against_the_rest("a")
    learner = Learner("your_data", "experiments", points).do("vary", "positive")
    assert values(learner, "positive") == names
    assert '"a, b"' in ExperimentSettings(learner.context, learner.state).text("positive")
    assert values(learner, "positive", "red, dark, (0, 5]") == ["red, dark", "(0, 5]"]
    assert values(learner, "positive", "{a, b}") == ["a", "b"]
    assert values(learner, "positive", '"a, b", b') == ["a, b", "b"]
