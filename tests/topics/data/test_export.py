import base64
import io
import json

import pandas as pd
import pytest

from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES
from tests.live.learner import Learner

DOWNLOADS = {"points", "solution", "worked-solution", "script"}


def downloaded(learner, event, name=""):
    return base64.b64decode(learner.do(event, name).reply["download"]["data"])


def test_each_download_holds_the_lectures_answer():
    learner = Learner("your_data", "export")
    assert pd.read_csv(io.BytesIO(downloaded(learner, "points"))).alpha.tolist() == [0.5, 0.5, 1, 0]
    assert json.loads(downloaded(learner, "solution"))["w"] == [1, -1]
    for library, name, value in (("scikit-learn", "b", -1), ("cvxopt", "bound", 1)):
        names = {}
        exec(downloaded(learner.do("set", "export script", library), "script"), names)
        assert names[name] == pytest.approx(value, rel=1e-5)


@pytest.mark.parametrize(
    ("points", "caption", "offered"),
    [
        (EXAMPLES["lecture"].points, "with their solution", DOWNLOADS),
        (EXAMPLES["xor"].points, "there is no solution", DOWNLOADS - {"solution"}),
        (Points.of([(0, 0, 1)]), "without a solution", {"points"}),
        (Points.of([]), "is empty", set()),
    ],
)
def test_the_caption_and_the_downloads_suit_the_points(points, caption, offered):
    learner = Learner("your_data", "export", points)
    assert caption in learner.text
    assert {control["data-event"] for control in learner.controls} & DOWNLOADS == offered
