"""What only a browser shows of the derivation: keys, lit points and what fits on the screen."""

import re

import numpy as np
import pytest

from tests.browser.harness import LAPTOP, PHONE, VIEWS, Board, download, settle, use_large_type
from tests.live.learner import Screen

PROJECTOR = {"width": 1024, "height": 768}
# A formula counts as a word, and a figure's own labels do not. A control is whatever takes a click.
ON_THE_PAGE = r"""() => {
    const isSeen = (part) => part.checkVisibility({ opacityProperty: true })
    const live = document.querySelector(".live"), walker = document.createTreeWalker(live, NodeFilter.SHOW_TEXT), texts = []
    while (walker.nextNode()) texts.push(walker.currentNode)
    const words = texts.filter(({ parentElement }) => isSeen(parentElement) && !parentElement.closest("math, svg, .q"))
    const formulas = [...live.querySelectorAll(".math")].filter((part) => isSeen(part) && !part.closest(".q"))
    const controls = [...live.querySelectorAll("button, input, select, summary, a")].filter(isSeen)
    return [words.flatMap(({ data }) => data.match(/[\p{L}\d][\S]*/gu) ?? []).length + formulas.length, controls.length]
}"""
# The parts of the newest line, or of the quick question, that are off the screen or under another.
HIDDEN = """() => {
    const newest = document.querySelector(".quiz") ?? document.querySelector(".newest")
    const isSeen = (x, y) => newest.contains(document.elementFromPoint(x, y))
    const parts = [...newest.querySelectorAll("math, p, .reason, button")].filter((part) => part.checkVisibility())
    return parts.filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect()
        return !isSeen(left + 2, top + 3) || !isSeen(right - 2, bottom - 3)
    }).map((part) => part.textContent)
}"""


def rings(page):
    boxes = page.locator(".ring").evaluate_all("all => all.map((r) => r.getBoundingClientRect())")
    return [(box["x"], box["y"]) for box in boxes]


def key(page, name):
    page.keyboard.press(name)
    settle(page)


def test_a_cell_shows_its_product_and_a_term_and_its_point_light_each_other(visit):
    page = visit("derivation?step=6")
    cell = page.locator(".q tbody tr").nth(1).locator("td").nth(3)
    assert not cell.locator(".product").is_visible()
    cell.hover()
    assert cell.locator(".product").is_visible()
    assert Screen(cell.inner_html()).text.endswith("[2, 2]ᵀ[3, 0] = −6")

    page = visit("derivation?step=5&shown=2")
    board = Board(page, "dual")
    page.locator('[data-name="numbers 5 1"]').click()
    settle(page)
    page.locator('.algebra [data-points="2"]').first.hover()
    assert np.allclose(rings(page), [board.pixel(2, 0)], atol=2)
    page.mouse.move(*board.pixel(0, 0))
    assert page.locator(".algebra .lit").first.get_attribute("data-points") == "0"


@pytest.mark.parametrize("locale", ["en-US", "zh-TW"])
def test_the_summary_prints_on_one_page_with_its_own_font(visit, locale):
    page = visit("derivation?v=2&n=4&points=x0,0_x2,2_o2,0_o3,0&C=1&step=7", locale=locale)
    page.locator(".extras summary").click()
    page.set_content(download(page, page.locator('[data-name="summary"]')).decode())
    assert page.evaluate("document.fonts.load('1em Maths').then((found) => found.length)") == 1
    assert page.locator(".posed").count() == 3
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom"), "1cm"))
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_a_step_opens_with_one_large_picture_and_little_else(visit):
    page = visit("derivation")
    for at in range(7):
        page.locator(VIEWS).nth(at).click()
        settle(page)
        (picture,) = (each.bounding_box() for each in page.locator(".plot, .q table").all())
        assert picture["width"] >= 520 and picture["height"] >= 400
        assert picture["y"] + picture["height"] <= LAPTOP["height"]
        words, controls = page.evaluate(ON_THE_PAGE)
        assert words <= 140 and controls <= 20, (at + 1, words, controls)
        assert page.locator('[data-event="worked-solution"]').count() == 3 * (at == 6)


def test_a_figure_offers_its_downloads_to_the_pointer_the_keys_and_a_finger(visit):
    def is_seen():
        return page.locator(".saves").evaluate("saves => getComputedStyle(saves).opacity") == "1"

    page = visit("derivation")
    assert not is_seen()
    page.locator(".saves button").first.focus()
    assert is_seen()
    page.locator(VIEWS).first.click()
    assert not is_seen()
    page.locator(".board").hover()
    assert is_seen()
    page = visit("derivation", viewport=PHONE, has_touch=True, is_mobile=True)
    assert is_seen()


@pytest.mark.parametrize(
    ("viewport", "is_large"), [(LAPTOP, False), (PHONE, False), (LAPTOP, True), (PROJECTOR, True)]
)
def test_the_keys_bring_each_line_into_view_and_never_leave_the_page(visit, viewport, is_large):
    page = visit("derivation", viewport=viewport)
    if is_large:
        use_large_type(page)
    assert len({each.bounding_box()["y"] for each in page.locator(VIEWS).all()}) == 1
    places = set()
    for _ in range(37 + 7 + 3 * (1 + is_large)):  # lines, boxes and questions, and one key more
        opens_with_its_picture = viewport is PHONE and page.locator(".past").count() == 0
        assert opens_with_its_picture or page.evaluate(HIDDEN) == [], page.url
        picture = page.locator(".picture").bounding_box()
        assert viewport is PHONE or picture["y"] + picture["height"] <= viewport["height"], page.url
        places.add(round(page.locator('[data-event="advance"]').bounding_box()["y"]))
        key(page, "PageDown" if is_large else "ArrowRight")
    assert page.locator(".live").get_attribute("data-view") == "derivation 7"
    assert page.get_by_role("button", name="Start again").is_visible()
    assert viewport is PHONE or max(places) - min(places) < 5
