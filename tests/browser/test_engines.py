"""The main jobs in Firefox, and in Safari's engine."""

import time
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from dualsvm.figures.palette import PALETTES
from dualsvm.files.writing import points_csv
from dualsvm.lessons.examples import clouds
from tests.browser.harness import CLIPPED, PAGES, VIEWS, Board, wait_until

FOUR = "v=2&points=x0,0_x2,2_o2,0_o3,0&n=4"
IS_CALM = """() => !!document.querySelector(".live[data-frame]")
    && !document.querySelector("[data-waiting], [data-saving]") && document.fonts.status === "loaded"
"""
# For each fraction: whether its parts are stacked, and how large they are beside the text around it.
FRACTIONS = """() => [...document.querySelectorAll("p > math > mfrac, p > * > math > mfrac")].map((fraction) => {
    const [top, bottom] = [...fraction.children].map((part) => part.getBoundingClientRect())
    const size = (part) => parseFloat(getComputedStyle(part).fontSize)
    return [top.bottom <= bottom.top + 1, size(fraction.firstChild) / size(fraction)]
})"""


class Tab:
    def __init__(self, engine, handle):
        self.engine, self.handle = engine, handle

    def run(self, script, argument=None):
        return self.engine.run(self.handle, script, argument)

    def until(self, script, argument=None):
        wait_until(lambda: self.run(script, argument))
        assert self.run(script, argument), script

    def settle(self):
        for _ in range(2):
            time.sleep(0.05)
            self.until(IS_CALM)

    def press(self, selector, at=0):
        self.until("(selector) => !!document.querySelector(selector)", selector)
        self.run(
            "([selector, at]) => document.querySelectorAll(selector)[at].click()", [selector, at]
        )
        self.settle()

    def set_large_type(self, is_wanted):
        if is_wanted != self.run("() => !!document.querySelector('.presenting')"):
            self.press("[data-name=present]")

    def expect(self, n, w=None):
        self.until(
            """([n, w]) => {
                const solved = JSON.parse(document.querySelector(".board")?.dataset.solved ?? "{}")
                return solved.n === n && (!w || `${solved.w}` === `${w}`)
            }""",
            [n, w],
        )
        self.settle()

    def pixel(self, position):
        at = self.run(f"(at) => ({Board.PIXEL})(document.querySelector('.board'), at)", position)
        return [round(each) for each in at]

    def drag(self, *positions):
        self.engine.drag(*map(self.pixel, positions))

    def has_a_circle_at(self, x, y):
        pixels = np.asarray(Image.open(BytesIO(self.engine.screenshot())).convert("RGB"), int)
        colour = ImageColor.getrgb(PALETTES["light"]["--plus"])
        return (abs(pixels[y - 14 : y + 14, x - 14 : x + 14] - colour).max(axis=2) < 25).sum() > 15


@pytest.fixture
def open_tab(engine, server):
    tabs = []

    def opened(path):
        tabs.append(Tab(engine, engine.new_tab(f"{server.url}/{path}")))
        tabs[-1].settle()
        return tabs[-1]

    yield opened
    for tab in tabs:
        engine.close(tab.handle)
    assert not server.new_faults()


@pytest.mark.parametrize("is_large", [True, False])
def test_placing_dragging_and_coming_back(open_tab, is_large):
    tab = open_tab(f"?{FOUR}")
    tab.set_large_type(is_large)
    tab.expect(4, [1, -1])
    under_the_pointer = tab.pixel((4, 1))
    assert not tab.has_a_circle_at(*under_the_pointer)
    tab.drag((4, 1))
    tab.expect(5)
    assert tab.has_a_circle_at(*under_the_pointer)
    tab.drag((2, 2), (0, 2))
    tab.expect(5, [1, 0])
    open_tab("").expect(5, [1, 0])


def test_a_boards_labels_cannot_be_selected(open_tab):
    tab = open_tab(f"?{FOUR}")
    assert (
        tab.run("() => getComputedStyle(document.querySelector('.plot')).webkitUserSelect")
        == "none"
    )
    selected = tab.run(
        "() => (getSelection().selectAllChildren(document.querySelector('figure')), `${getSelection()}`)"
    )
    assert "Primal" in selected and "margin" not in selected


def test_an_import_too_large_for_a_link_is_kept(engine, open_tab, tmp_path):
    (tmp_path / "clouds.csv").write_bytes(points_csv(clouds(40_000)))
    tab = open_tab("your_data")
    engine.find(".body input[type=file]").send_keys(str(tmp_path / "clouds.csv"))
    tab.press(".body button.main")
    tab.until("() => location.search.includes('n=many')")
    open_tab("").expect(40_000)


def test_a_fraction_in_a_sentence_is_small_and_stacked_in_our_font(open_tab):
    tab = open_tab(f"?{FOUR}")
    tab.until(
        "() => [...document.fonts].some((font) => /STIX/.test(font.family) && font.status === 'loaded')"
    )
    fractions = tab.run(FRACTIONS)
    assert fractions and all(is_stacked and size < 0.8 for is_stacked, size in fractions)


@pytest.mark.parametrize("path", PAGES)
def test_no_view_is_clipped(open_tab, path):
    tab = open_tab(f"{path}?{FOUR}")
    for at in range(tab.run("(views) => document.querySelectorAll(views).length", VIEWS) or 1):
        if at:
            tab.press(VIEWS, at)
        assert not tab.run(CLIPPED), at
