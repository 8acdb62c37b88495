from itertools import combinations

import numpy as np

from tests.browser.harness import PHONE, Board, enter, settle, shows, text

CHART = '[data-figure="sheet"]'
LABELS = """plot => [...plot.querySelectorAll(".textpoint text")]
    .map((label) => ({ text: label.textContent, ...label.getBoundingClientRect().toJSON() }))"""


def press(page, event):
    page.locator(f'[data-event="{event}"]').click()
    settle(page)


def assert_labels_are_whole_and_apart(page):
    chart = page.locator(CHART)
    labels, frame = chart.evaluate(LABELS), chart.bounding_box()
    assert len(labels) > 10
    for label in labels:
        assert frame["x"] <= label["left"] and label["right"] <= frame["x"] + frame["width"]
    for a, b in combinations(labels, 2):
        gap = max(
            a["left"] - b["right"],
            b["left"] - a["right"],
            a["top"] - b["bottom"],
            b["top"] - a["bottom"],
        )
        assert gap >= -3, (a, b)


def test_no_label_prints_over_another_as_the_bounds_close_in(visit):
    page, rng = visit("lower_bounds?tab=squeeze", viewport=PHONE), np.random.default_rng(0)
    for event in ["best-step", "best-line", "best-alpha"]:
        press(page, event)
        assert_labels_are_whole_and_apart(page)
    for n in rng.integers(4, size=8):
        page.locator(f'[data-event="slide-alpha"][data-name="{n}"]').fill(str(rng.integers(20)))
        settle(page)
        assert_labels_are_whole_and_apart(page)


def test_a_refused_alpha_is_marked_and_a_good_one_is_used(visit):
    page = visit("lower_bounds")
    enter(page, "α₁", "-1")
    page.locator('[data-event="type-alpha"][aria-invalid]').wait_for()
    enter(page, "α₁", "1")
    shows(page, "= 1/2 − 5/4 = −3/4")
    assert page.locator("[aria-invalid]").count() == 0


def test_dragging_q_along_its_hull(visit):
    page = visit("lower_bounds?tab=hulls")
    Board(page, "dual").drag((0, 0), (2, 2))
    shows(page, "q = (2, 2)")
    assert "‖p − q‖ = √5" in text(page)


def dots(page):
    box = page.locator(CHART).bounding_box()
    grabs = page.locator(CHART).evaluate("sheet => sheet.figure.layout.meta.grabs")
    return [(box["x"] + x, box["y"] + y) for x, y in grabs]


def test_a_dot_follows_the_mouse_and_a_part_of_the_bar_lights_its_point(visit):
    page = visit("lower_bounds?with_line=1")
    x, y = dots(page)[0]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 25, y, steps=5)
    page.mouse.up()
    settle(page)
    drawn = page.locator(f"{CHART} .point").evaluate_all(
        "all => all.map((p) => p.getBoundingClientRect())"
    )
    assert any(
        abs(box["x"] + box["width"] / 2 - x - 25) < 2 and box["y"] + box["height"] / 2 < y - 5
        for box in drawn
    )
    corner = page.locator(CHART).bounding_box()
    left, top = page.locator(CHART).evaluate("sheet => sheet.figure.layout.meta.points[2]")
    page.mouse.move(corner["x"] + left, corner["y"] + top)
    rings = page.locator(".ring").evaluate_all("all => all.map((r) => r.getBoundingClientRect())")
    assert np.allclose([rings[-1]["x"], rings[-1]["y"]], Board(page, "dual").pixel(2, 0), atol=2)
    assert "Point 3 adds" in page.locator(".gap-parts li.lit").inner_text()


def test_a_finger_plays_the_saddle(visit):
    page = visit("derivation?step=3&shown=5", viewport=PHONE, has_touch=True)
    saddle = page.locator(f"{CHART} .point").first.bounding_box()
    page.touchscreen.tap(saddle["x"] - 60, saddle["y"] + saddle["height"] / 2)
    shows(page, "This is the saddle")


def test_the_keyboard_chooses_a_hill_and_keeps_its_place(visit):
    page = visit("lower_bounds")
    page.get_by_label("Slider for α₁").focus()
    shows(page, "As α₁ moves")
    page.get_by_role("button", name="Add a line").press("Enter")
    shows(page, "duality gap")
    assert page.evaluate("document.activeElement.textContent") == "Hide my line"
