"""A tour of every view: for a screen reader, on a phone, and in Chinese."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.harness import LAPTOP, PAGES, PHONE, VIEWS, Board, go_to, press, settle

# Text that runs off the page, or out of a box that hides the rest.
CLIPPED = """() => [...document.querySelectorAll(".live :is(p, h1, h2, button, summary, label, th, td, .caption, svg text)")]
    .filter((part) => part.checkVisibility() && part.textContent.trim() && !part.closest(".scroll, [aria-hidden=true]"))
    .filter((part) => {
        const { left, right } = part.getBoundingClientRect()
        const room = part.closest(".plot")?.getBoundingClientRect() ?? { left: 0, right: innerWidth }
        const hides = /hidden|clip/.test(getComputedStyle(part).overflowX) && part.scrollWidth > part.clientWidth + 1
        return left < room.left - 2 || right > room.right + 2 || hides
    })
    .map((part) => part.textContent)"""
WORDS = """() => {
    const page = document.querySelector("[data-testid=stApp]").cloneNode(true)
    page.querySelectorAll(".term [lang=en], pre, math, style, textarea, [data-testid=stMainMenu]").forEach((part) => part.remove())
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), texts = []
    while (walker.nextNode()) texts.push(walker.currentNode.data)
    const labelled = [...page.querySelectorAll(".live *")]
    return [...texts, ...labelled.flatMap((part) => ["aria-label", "title", "placeholder"].map((name) => part.getAttribute(name)))].join("|")
}"""
STAYS_ENGLISH = re.compile("hard margin SVM|Skip to main content")  # the second is Streamlit's


READABLE = {"include": [".live"], "exclude": [".blurred"]}  # a covered line is faint on purpose


def each_view(page):
    for at in range(max(page.locator(VIEWS).count(), 1)):
        if at:
            page.locator(VIEWS).nth(at).click()
            settle(page)
        yield page.locator(".live").get_attribute("data-view")


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_what_we_draw(visit, path, theme):
    page = visit(path, color_scheme=theme)
    for view in each_view(page):
        found = Axe().run(page, context=READABLE).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert not [(fault["id"], fault["nodes"][0]["html"]) for fault in serious], view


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
