"""Every scene, on every kind of problem, under random use: no crash, and no ugly number."""

import json
import random
import re
from fractions import Fraction

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.session.examples import EXAMPLES, LECTURE, XOR, clouds
from dualsvm.topics.derivation.worked_solution import worksheet
from dualsvm.topics.site import SCENES
from tests.live.learner import SIZE, Learner


def wide(count, d, noisy=False):
    X = np.random.default_rng(d).normal(size=(count, d)).round(2)
    return Points(X, np.where(X[:, 0] + noisy * np.sin(99 * X[:, 1]) > 0, 1, -1))


ONE = Fraction(1)
LINE = Points.of([(1, -1), (2, 1), (3, 1)])
SITUATIONS = {name: (example.points, example.model) for name, example in EXAMPLES.items()} | {
    "no points": (Points.of([]), Model()),
    "one class": (Points.of([(0, 0, 1), (1, 1, 1)]), Model()),
    "one place": (Points.of([(1, 1, 1), (1, 1, -1)]), Model()),
    "one place, RBF": (Points.of([(1, 1, 1), (1, 1, -1), (2, 0, 1)]), Model("rbf")),
    "w = 0": (XOR, Model(C=ONE)),
    "loose b": (LECTURE, Model(C=Fraction(1, 100))),
    "thirds": (Points.of([(Fraction(1, 3), 0, 1), (1, Fraction(2, 7), -1)]), Model()),
    "far away": (Points(LECTURE.X + 1e8, LECTURE.y), Model()),
    "tiny": (Points(LECTURE.X / 1e4, LECTURE.y), Model()),
    "one feature": (LINE, Model()),
    "one feature, curved": (LINE.added([5], -1), Model("polynomial")),
    "soft kernel": (clouds(30), Model("polynomial", 3, C=ONE)),
    "500 points": (clouds(500), Model()),
    "600 points": (clouds(600), Model()),
    "noisy": (wide(120, 2, noisy=True), Model()),
    "noisy, soft": (wide(120, 2, noisy=True), Model("transform", C=ONE)),
    "3 features": (wide(7, 3), Model()),
    "30 features": (wide(80, 30), Model()),
    "5 features, noisy": (wide(90, 5, noisy=True), Model()),
    "5 features, RBF": (wide(40, 5, noisy=True), Model("rbf", C=ONE)),
}
UGLY = re.compile(
    r"\bnan\b|\binf\b|mpq|mpfr|np\.|None|−0(?![.\d])|×10⁻(1[5-9]|¹[⁵⁶⁷⁸⁹])|\de-1[5-9]"
)
TYPED = ["0", "1/3", "2", "-1", "0.25", "abc", "", "1e400"]


def use_at_random(learner, rng):
    places = [
        {"x": x, "y": y}
        for figure in learner.frame["figures"].values()
        for x, y in figure["layout"].get("meta", {}).get("grabs", [])
        if abs(x) + abs(y) < 9999
    ]
    if places and rng.random() < 0.3:
        end = {"x": rng.uniform(0, SIZE[0]), "y": rng.uniform(0, SIZE[1])}
        start = rng.choice([*places[-3:], end])
        learner.send({"type": "down", **start}, {"type": "move", **end}).do("up")
    elif learner.controls:
        control = rng.choice(learner.controls)
        value = rng.choice(TYPED if control.get("type") == "text" else "0123")
        if "max" in control:
            low, high = int(control["min"]), int(control["max"])
            value = rng.choice([low, high, rng.randint(low, high)])
        learner.slide(control["data-event"], control["data-name"], value)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_random_use(situation):
    rng = random.Random(situation)
    for scene in SCENES:
        learner = Learner(scene, *SITUATIONS[situation])
        for _ in range(7):
            words = [
                trace.get("text") for f in learner.frame["figures"].values() for trace in f["data"]
            ]
            shown = learner.text + json.dumps([w for w in words if w], ensure_ascii=False)
            assert learner.text
            truly_tiny = scene == "raw" or (scene, situation) == ("regression", "far away")
            assert truly_tiny or not UGLY.search(shown), (scene, UGLY.search(shown), shown)
            if not learner.controls and not learner.frame["figures"]:
                break
            use_at_random(learner, rng)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_worksheet(situation):
    analysis = Learner("footer", *SITUATIONS[situation]).workspace.analysis
    if analysis.has_problem:
        page = worksheet(analysis)
        assert ("margin 1/‖w‖" in page) == (analysis.solution is not None)
        assert not UGLY.search(page)
