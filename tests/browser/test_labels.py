"""Labels and captions as Chromium draws them: whole, and beside their own points."""

import math
import re
from itertools import product

import pytest

from tests.browser.harness import LAPTOP, PHONE, VIEWS, settle, use_large_type

SCREENS = {
    "laptop": (LAPTOP, False),
    "projector": ({"width": 1024, "height": 768}, True),
    "phone": (PHONE, False),
}
LONG_NUMBERS = "?v=2&points=x0.13,90.7_x231.7,217.9_o197.3,-3.1_o301.9,170.3&n=4"
CUT = """() => [
    ...[...document.querySelectorAll(".plot .textpoint text")].filter((label) => {
        const box = label.getBoundingClientRect(), plot = label.closest(".plot").getBoundingClientRect()
        return box.left < plot.left - 1 || box.right > plot.right + 1
    }),
    ...[...document.querySelectorAll(".caption")].filter((part) => part.scrollWidth > part.clientWidth + 1),
].map((part) => `${part.textContent} in ${part.closest("figure").offsetWidth} px`)"""
OVERLAPS = """() => [...document.querySelectorAll(".plot:not(.board)")].flatMap((chart) => {
    const labels = [...chart.querySelectorAll(".textpoint text")], boxes = labels.map((label) => label.getBoundingClientRect())
    const meet = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < -2
    return labels.filter((_, at) => boxes.slice(0, at).some((box) => meet(box, boxes[at]))).map((label) => `over ${label.textContent}`)
})"""
# For each board: its labels' boxes, its points, and the two ends of each leader line.
BOARDS = """() => [...document.querySelectorAll(".board")].map((board) => {
    const { left, top, width } = board.getBoundingClientRect(), zoom = width / board.offsetWidth
    const onScreen = (path, share) => path.getPointAtLength(share * path.getTotalLength()).matrixTransform(path.getScreenCTM())
    return {
        labels: [...board.querySelectorAll(".textpoint text")].map((text) => [text.textContent, text.getBoundingClientRect().toJSON()]),
        points: Object.fromEntries(Object.entries(board.figure.layout.meta.points).map(([n, [x, y]]) => [+n + 1, [left + zoom * x, top + zoom * y]])),
        leaders: [...board.querySelectorAll("path.point")].filter((path) => path.__data__.mx === "line-ew")
            .map((path) => [0, 1].map((share) => onScreen(path, share)).map(({ x, y }) => [x, y])),
    }
})"""
DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def distance(box, x, y):
    return math.hypot(
        max(box["left"] - x, x - box["right"], 0), max(box["top"] - y, y - box["bottom"], 0)
    )


def misleading(board):
    for text, box in board["labels"]:
        if named := re.match(r"[αβξ](\d+) [=≈]|(\d+)$", text.translate(DIGITS)):
            own = board["points"][named[1] or named[2]]
            nearest = min(distance(box, *point) for point in board["points"].values())
            has_leader = any(
                math.dist(start, own) < 15 and distance(box, *end) < 9
                for ends in board["leaders"]
                for start, end in (ends, ends[::-1])
            )
            if distance(box, *own) > nearest + 2 and not has_leader:
                yield text


def faults(page):
    settle(page)
    astray = [text for board in page.evaluate(BOARDS) for text in misleading(board)]
    return page.evaluate(CUT) + page.evaluate(OVERLAPS) + astray


@pytest.fixture(params=product(SCREENS, ["en-US", "zh-TW"]), ids="-".join)
def open_page(request, visit):
    (viewport, is_large), locale = SCREENS[request.param[0]], request.param[1]

    def opened(path):
        page = visit(path, viewport=viewport, locale=locale)
        if is_large:
            use_large_type(page)
        return page

    return opened


@pytest.mark.parametrize("path", [LONG_NUMBERS, "lower_bounds", "derivation"])
def test_labels_are_whole_apart_and_by_their_own_points(open_page, path):
    page = open_page(path)
    found = faults(page)
    steps = page.locator('[data-event="example"]' if path == LONG_NUMBERS else VIEWS)
    assert steps.count() > 1
    for at in range(steps.count()):
        steps.nth(at).dispatch_event("click")
        found += faults(page)
        for button in page.locator('[data-event^="best-"]:not([aria-disabled])').all()[:1]:
            button.dispatch_event("click")
            found += faults(page)
    assert not found


def test_the_margins_label_keeps_off_the_points(visit):
    page = visit("?v=2&C=2&points=x0,0.5_x1.5,2.5_o2.5,0_o4,1_x3,0.5_o1,-1&n=6")
    use_large_type(page)
    primal = page.evaluate(BOARDS)[0]
    [box] = [box for text, box in primal["labels"] if "0.901" in text]
    assert min(distance(box, *point) for point in primal["points"].values()) > 15
