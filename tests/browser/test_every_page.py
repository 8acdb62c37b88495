"""A tour of every view: for a screen reader, on a phone, and in Chinese."""

import re
from io import BytesIO

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from tests.browser.harness import (
    CLIPPED,
    LAPTOP,
    PAGES,
    PHONE,
    VIEWS,
    Board,
    go_to,
    press,
    settle,
    use_large_type,
)

WORDS = """() => {
    const page = document.querySelector("[data-testid=stApp]").cloneNode(true)
    page.querySelectorAll(".term [lang=en], pre, math, style, textarea, [data-testid=stMainMenu]").forEach((part) => part.remove())
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), texts = []
    while (walker.nextNode()) texts.push(walker.currentNode.data)
    const labelled = [...page.querySelectorAll(".live *")]
    return [...texts, ...labelled.flatMap((part) => ["aria-label", "title", "placeholder"].map((name) => part.getAttribute(name)))].join("|")
}"""
STAYS_ENGLISH = re.compile("hard margin SVM|Skip to main content")  # the second is Streamlit's


PHONE_ROOM = 620  # pixels that a phone's bars and the app's own leave
# axe leaves this rule off by default.
RULES = {"rules": {"label-content-name-mismatch": {"enabled": True}}}
FIGURES = "() => [...document.querySelectorAll('.plot')].map((plot) => JSON.stringify(plot.figure))"


def each_view(page):
    for at in range(max(page.locator(VIEWS).count(), 1)):
        if at:
            page.locator(VIEWS).nth(at).click()
            settle(page)
        yield page.locator(".live").get_attribute("data-view")


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_what_we_draw(visit, path, theme):
    page = visit(path, color_scheme=theme)
    for view in each_view(page):
        found = Axe().run(page, context=".live", options=RULES).response["violations"]
        assert not [(fault["id"], fault["nodes"][0]["html"]) for fault in found], view


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize(
    ("locale", "viewport"),
    [("en-US", PHONE), ("zh-TW", PHONE), ("zh-TW", LAPTOP)],
    ids=["en-phone", "zh-phone", "zh-laptop"],
)
def test_nothing_is_clipped_or_left_in_english(visit, path, locale, viewport):
    page = visit(path, locale=locale, viewport=viewport)
    for view in each_view(page):
        assert (
            page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= viewport["width"]
        )
        assert not page.evaluate(CLIPPED), view
        english = re.findall(
            r"(?:[A-Za-z]{2,},? ){2}[A-Za-z]{2,}", STAYS_ENGLISH.sub("", page.evaluate(WORDS))
        )
        assert bool(english) == (locale == "en-US"), (view, english)


@pytest.mark.parametrize("path", PAGES)
def test_on_a_phone_a_slider_and_what_it_moves_fit_on_one_screen(visit, path):
    page = visit(path, viewport=PHONE)
    for view in each_view(page):
        for slider in page.locator(".body input[type=range]").all():
            before = page.evaluate(FIGURES)
            slider.press("ArrowRight" if slider.input_value() == "0" else "ArrowLeft")
            settle(page)
            spans = [
                span(slider.bounding_box(), plot.bounding_box())
                for plot, old, new in zip(
                    page.locator(".plot").all(), before, page.evaluate(FIGURES), strict=False
                )
                if old != new
            ]
            assert min(spans, default=0) <= PHONE_ROOM, (view, slider.get_attribute("aria-label"))


def span(*boxes):
    return max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes)


@pytest.mark.parametrize("path", PAGES)
def test_large_type_fits_a_small_projector(visit, path):
    page = visit(path, viewport={"width": 1024, "height": 768})
    use_large_type(page)
    for view in each_view(page):
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 1024, view
        assert not page.evaluate(CLIPPED), view


def test_a_table_that_scrolls_sideways_has_a_shadow_on_the_side_that_hides_more(visit):
    def edges():
        pixels = np.asarray(Image.open(BytesIO(table.screenshot())).convert("L"))
        return [bool(np.median(pixels[:, at]) < 235) for at in (2, -3)]

    table = visit(viewport=PHONE).locator(".scroll").first
    assert edges() == [False, True]
    table.evaluate("table => table.scrollTo(1000, 0)")
    assert edges() == [True, False]


def test_the_switch_keeps_the_learners_place_and_is_remembered(visit):
    page = visit()
    Board(page).click(4, 1)
    go_to(page, "Derivation")
    page.locator(VIEWS).nth(4).click()
    press(page, "繁體中文")
    for _ in range(2):
        page.get_by_test_id("stTopNavLink").filter(has_text="下界").wait_for()
        settle(page)
        page.wait_for_url("**/derivation?*step=5*n=5")
        assert page.evaluate("document.documentElement.lang") == "zh-TW"
        page.goto(page.url.partition("?")[0])
