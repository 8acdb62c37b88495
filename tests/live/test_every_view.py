"""Every view, on every kind of problem, under long random use: no crash, and no ugly number."""

import random
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import make_moons

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import EXAMPLES, LECTURE, XOR, clouds
from dualsvm.live.events import Event
from dualsvm.session.saving import write_document
from dualsvm.shell.site import SITE
from tests.live.learner import SIZE, Learner, Screen


def wide(count, d, noisy=False):
    X = np.random.default_rng(d).normal(size=(count, d)).round(2)
    return Points(X, np.where(X[:, 0] + noisy * np.sin(99 * X[:, 1]) > 0, 1, -1))


ONE = Fraction(1)
LINE = Points.of([(1, -1), (2, 1), (3, 1)])
MOONS = make_moons(16, noise=0.4, random_state=0)
SITUATIONS = {name: (example.points, example.model) for name, example in EXAMPLES.items()} | {
    "no points": (Points.of([]), Model()),
    "one class": (Points.of([(0, 0, 1), (1, 1, 1)]), Model()),
    "one position": (Points.of([(1, 1, 1), (1, 1, -1)]), Model()),
    "one position, RBF": (Points.of([(1, 1, 1), (1, 1, -1), (2, 0, 1)]), Model("rbf")),
    "w = 0": (XOR, Model(C=ONE)),
    "loose b": (LECTURE, Model(C=Fraction(1, 100))),
    "thirds": (Points.of([(Fraction(1, 3), 0, 1), (1, Fraction(2, 7), -1)]), Model()),
    "far away": (Points(LECTURE.X + 1e8, LECTURE.y), Model()),
    "tiny": (Points(LECTURE.X / 1e4, LECTURE.y), Model()),
    "one feature": (LINE, Model()),
    "one feature, curved": (LINE.added([5], -1), Model("polynomial")),
    "irrational features": (LECTURE, Model("features", features=("sqrt(x1)", "exp(x2)"))),
    "undefined feature": (LECTURE, Model("features", features=("1/x1",))),
    "thousands of digits": (Points(MOONS[0], 2 * MOONS[1] - 1), Model("polynomial", 10)),
    "soft kernel": (clouds(30), Model("polynomial", 3, C=ONE)),
    "600 points": (clouds(600), Model()),
    "noisy": (wide(120, 2, noisy=True), Model()),
    "noisy, degree 2": (wide(100, 2, noisy=True), Model("polynomial")),
    "noisy, soft": (wide(120, 2, noisy=True), Model("transform", C=ONE)),
    "3 features": (wide(7, 3), Model()),
    "30 features": (wide(80, 30), Model()),
    "5 features, noisy": (wide(90, 5, noisy=True), Model()),
    "5 features, RBF": (wide(40, 5, noisy=True), Model("rbf", C=ONE)),
}
VIEWS = [(page.name, view.name) for page in SITE.pages.values() for view in page.views]
UGLY = re.compile(
    r"\bnan\b|\binf\b|mpq|mpfr|(?<!\. )\bNone\b|−0(?![.\d])|\\[a-z]{2}|%\(\w+\)s|\[\[|Message\("
)
TYPED = ["0", "1/3", "2", "1", "3", "-1", "0.25", "abc", "", "1e400"]
STEPS = 8  # in each situation, so about 270 for each view
LEAVES_THE_VIEW = {"example", "page", "tab", "define"}


def words_on(learner):
    traces = [trace for figure in learner.frame["figures"].values() for trace in figure["data"]]
    prose = re.sub("<pre.*?</pre>", "", learner.frame["html"], flags=re.S)
    return Screen(prose).text + " ".join(str(t) for each in traces for t in each.get("text", ()))


def use_at_random(learner, rng):
    """Return the type of the event, or None if the view has nothing to use."""
    html = learner.frame["html"]
    body = html[html.index('class="body"') : html.index('class="footer"')]
    controls = [each for each in Screen(body).controls if each["data-event"] not in LEAVES_THE_VIEW]
    boards = re.findall(r'class="plot (?:board|sheet)" data-figure="([\w-]+)"', body)
    if boards and (rng.random() < 0.3 or not controls):
        name, end = rng.choice(boards), [rng.uniform(0, side) for side in SIZE]
        grabs = learner.frame["figures"][name]["layout"]["meta"]["grabs"]
        start = rng.choice([*(each for each in grabs[-3:] if np.abs(each).sum() < 9999), end])
        learner.send(Event("down", name, "", *start), Event("move", name, "", *end))
        return "down"
    if not controls:
        return None
    control = rng.choice(controls)
    value = control.get("value", "") if control["tag"] != "select" else rng.choice("012")
    if control.get("type") == "text":
        value = rng.choice(TYPED)
    if "max" in control:
        low, high = int(control["min"]), int(control["max"])
        value = rng.choice([low, high, rng.randint(low, high)])
    table = b"x1,x2,y\n0,0,-1\n2,1,1\n3,1,1\n" * (
        control["tag"] == "textarea" or control.get("type") == "file"
    )
    learner.do(control["data-event"], control["data-name"], value, content=table)
    return control["data-event"]


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_long_random_use(page, view):
    rng, sent, refused = random.Random(page + view), Counter(), Counter()
    for situation, (points, model) in SITUATIONS.items():
        learner = Learner(page, view, points, model)
        for _ in range(STEPS):
            assert not UGLY.search(words_on(learner)), (situation, words_on(learner))
            if learner.frame["view"] != f"{page} {view}" or not (
                kind := use_at_random(learner, rng)
            ):
                break
            sent[kind] += 1
            refused[kind] += bool(learner.complaint)
            learner.do("up").workspace.close()  # which stops any job in the background
        again = Learner(learner.frame["page"], saved=write_document(learner.workspace.document))
        assert again.reply["link"] == learner.do("up").reply["link"], situation
    assert not [kind for kind in sent if refused[kind] == sent[kind] > 9], "always refused"


@pytest.mark.parametrize("page", SITE.pages.values(), ids=SITE.pages)
def test_no_sentence_repeats_from_tab_to_tab(page):
    def sentences(view):
        paragraphs = re.findall("<p[ >].*?</p>", Learner(page.name, view.name).frame["html"])
        return {s for p in paragraphs for s in re.split(r"(?<=[.?]) ", Screen(p).text) if s}

    counts = Counter(sentence for view in page.views for sentence in sentences(view))
    assert not [sentence for sentence, count in counts.items() if count > 1]
