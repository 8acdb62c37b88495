from itertools import combinations

import numpy as np

from tests.browser.harness import PHONE, Board, enter, settle, shows, text

CHART = '[data-figure="chart"]'
LABELS = """plot => [...plot.querySelectorAll(".textpoint text")]
    .map((label) => ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() }))"""


def press(page, event):
    page.locator(f'[data-event="{event}"]').click()
    settle(page)


def assert_labels_are_whole_and_apart(page, count):
    chart = page.locator(CHART)
    labels, frame = chart.evaluate(LABELS), chart.bounding_box()
    assert len(labels) == count
    for label in labels:
        assert frame["x"] <= label["left"] and label["right"] <= frame["x"] + frame["width"]
    for a, b in combinations(labels, 2):
        gap = max(
            a["left"] - b["right"],
            b["left"] - a["right"],
            a["top"] - b["bottom"],
            b["top"] - a["bottom"],
        )
        assert gap >= 0, (a, b)


def test_no_label_prints_over_another_as_the_bounds_close_in(visit):
    page, rng = visit("lower_bounds?tab=squeeze", viewport=PHONE), np.random.default_rng(0)
    for event in ["best-step", "best-line", "best-alpha"]:
        press(page, event)
        assert_labels_are_whole_and_apart(page, 3)
    for n in rng.integers(4, size=8):
        page.locator(f'[data-event="slide-alpha"][data-name="{n}"]').fill(str(rng.integers(20)))
        settle(page)
        assert_labels_are_whole_and_apart(page, 3)


def test_a_refused_alpha_is_marked_and_a_good_one_is_used(visit):
    page = visit("lower_bounds")
    enter(page, "α₁", "-1")
    page.locator('[data-event="type-alpha"][aria-invalid]').wait_for()
    enter(page, "α₁", "1")
    shows(page, "= 1/2 − 5/4 = −3/4")
    assert page.locator("[aria-invalid]").count() == 0


def test_dragging_q_along_its_hull(visit):
    page = visit("lower_bounds?tab=hulls")
    Board(page, "dual").drag((1, 1), (2, 2))
    shows(page, "q = (2, 2)")
    assert "‖p − q‖ = 2" in text(page)
