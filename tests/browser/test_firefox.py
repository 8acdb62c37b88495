"""The main jobs in Firefox, which Playwright cannot drive as Debian builds it."""

import pytest
from marionette_driver import By, Wait

from dualsvm.files.writing import points_csv
from dualsvm.lessons.examples import clouds
from tests.browser.harness import PAGES, Board


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def run(self, function, *arguments):
        return self.driver.execute_script(
            f"return ({function})(...arguments)", arguments, sandbox=None
        )

    def until(self, function, *arguments):
        return Wait(self.driver, 40).until(
            lambda _: self.run(function, *arguments), message=function
        )

    def find(self, selector):
        return self.until("(selector) => document.querySelector(selector)", selector)

    def open(self, path):
        self.driver.navigate(f"{self.url}/{path}")
        self.find(".live[data-frame]:not([data-waiting])")

    def expect(self, n, w=None):
        self.until(
            """(n, w) => {
                const solved = JSON.parse(document.querySelector(".board")?.dataset.solved ?? "{}")
                return solved.n === n && (!w || `${solved.w}` === `${w}`) && !document.querySelector("[data-waiting], [data-saving]")
            }""",
            n,
            w,
        )

    def drag(self, *positions):
        pixels = [
            map(round, self.run(Board.PIXEL, self.find(".board"), each)) for each in positions
        ]
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*pixels[0]).pointer_down()
        for x, y in pixels[1:]:
            mouse.pointer_move(x, y, duration=150)
        mouse.pointer_up().perform()


@pytest.fixture
def firefox(marionette, server):
    return Firefox(marionette, server.url)


def test_placing_dragging_and_reloading(firefox):
    firefox.open("?v=1&points=x0,0_x2,2_o2,0_o3,0&n=4")
    firefox.expect(4, [1, -1])
    firefox.drag((4, 1))
    firefox.drag((2, 2), (0, 2))
    firefox.expect(5, [1, 0])
    firefox.open("")
    firefox.expect(5, [1, 0])


def test_an_import_too_large_for_a_link_is_kept(firefox, tmp_path):
    (tmp_path / "clouds.csv").write_bytes(points_csv(clouds(3000)))
    firefox.open("your_data")
    firefox.find(".body input[type=file]").send_keys(str(tmp_path / "clouds.csv"))
    firefox.find(".body button.main").click()
    firefox.until("() => location.search.includes('n=many')")
    firefox.open("")
    firefox.expect(3000)


@pytest.mark.parametrize("path", PAGES[:4])
def test_formulas_are_stacked_in_our_font(firefox, path):
    firefox.open(f"{path}?v=1&points=x0,0_x2,2_o2,0_o3,0&n=4")
    firefox.until(
        """() => [...document.fonts].some((font) => /STIX/.test(font.family) && font.status === "loaded")"""
    )
    for fraction in firefox.driver.find_elements(By.CSS_SELECTOR, "mfrac")[:5]:
        top, bottom = (part.rect for part in fraction.find_elements(By.XPATH, "*"))
        assert top["y"] + top["height"] <= bottom["y"] + 1
