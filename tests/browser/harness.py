"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from dualsvm.shell.site import SITE
from tests.live.learner import Screen

ROOT = Path(__file__).parents[2]
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
VIEWS = '[role="tab"]'
PAGES = ["", *list(SITE.pages)[1:]]
# Text that runs off the page, or out of a box that hides the rest.
CLIPPED = """() => [...document.querySelectorAll(".live :is(p, h1, h2, button, summary, label, th, td, .caption, svg text)")]
    .filter((part) => part.checkVisibility() && part.textContent.trim() && !part.closest(".scroll, [aria-hidden=true]"))
    .filter((part) => {
        const { left, right } = part.getBoundingClientRect()
        const room = part.closest(".plot")?.getBoundingClientRect() ?? { left: 0, right: innerWidth }
        const hides = /hidden|clip/.test(getComputedStyle(part).overflowX) && part.scrollWidth > part.clientWidth + 1
        return left < room.left - 2 || right > room.right + 2 || hides
    })
    .concat([...document.querySelectorAll(".live mfrac > *")].filter((part) => {
        let box = part.closest("math")
        while (getComputedStyle(box).overflowY === "visible") box = box.parentElement
        const [inner, outer] = [part, box].map((each) => each.getBoundingClientRect())
        return inner.height && getComputedStyle(box).overflowY === "hidden" && (inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1)
    }))
    .map((part) => part.textContent)"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, *flags, command=None, cwd=ROOT, prefix=""):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        streamlit = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
        self.command = (
            command(self.port) if command else [*streamlit, f"--server.port={self.port}", *flags]
        )
        self.cwd, self.log, self.read = cwd, tempfile.TemporaryFile("a+b"), 0  # noqa: SIM115

    def __enter__(self):
        self.process = subprocess.Popen(
            self.command, cwd=self.cwd, stdout=subprocess.DEVNULL, stderr=self.log
        )
        for _ in range(600):
            try:
                urllib.request.urlopen(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                assert self.process.poll() is None, self.new_faults()
                time.sleep(0.1)
        self.__exit__()
        raise TimeoutError("the server did not start")

    def new_faults(self):
        """Return what the server has logged since the last call, if that holds a traceback."""
        self.log.seek(self.read)
        logged, self.read = self.log.read().decode(errors="replace"), self.log.tell()
        return logged if "Traceback" in logged else ""

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    path = chromium_path()
    if path is None:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def settle(page):
    """Wait until every event is answered, and its frame is drawn."""
    page.wait_for_function(
        """async () => {
            const busy = "[data-waiting], [data-saving], [data-solving], "
                + "[data-test-script-state=running]"
            const isCalm = () => document.querySelector(".live[data-frame]")
                && !document.querySelector(busy)
            for (let calm = 0; calm < 3; calm = isCalm() ? calm + 1 : 0) {
                await new Promise((resolve) => setTimeout(resolve, 15))
            }
            return true
        }""",
        timeout=60_000,
    )


class Board:
    """One board on a page, addressed in the coordinates of the points."""

    PIXEL = """(plot, [x, y]) => {
        const { left, top, width } = plot.getBoundingClientRect()
        const { xaxis, yaxis } = plot._fullLayout, zoom = width / plot.offsetWidth
        const along = (axis, value) => zoom * (axis._offset + axis.l2p(value))
        return [left + along(xaxis, x), top + along(yaxis, y)]
    }"""

    def __init__(self, page, view="primal"):
        self.page, self.selector = page, f'[data-testid="board"][data-view="{view}"]'
        self.element = page.locator(self.selector)
        self.element.locator(".main-svg").first.wait_for()

    def pixel(self, x, y):
        return self.element.evaluate(self.PIXEL, [float(x), float(y)])

    def click(self, x, y, **options):
        self.page.mouse.click(*self.pixel(x, y), **options)

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=6)
        if release:
            self.page.mouse.up()

    @property
    def solved(self):
        return json.loads(self.element.get_attribute("data-solved"))

    @property
    def ranges(self):
        return self.element.evaluate(
            "board => [board._fullLayout.xaxis.range, board._fullLayout.yaxis.range]"
        )

    def expect(self, **wanted):
        self.page.wait_for_function(
            """([selector, wanted]) => {
                const solved = JSON.parse(document.querySelector(selector)?.dataset.solved ?? "{}")
                const same = (key) => JSON.stringify(solved[key]) === JSON.stringify(wanted[key])
                return Object.keys(wanted).every(same)
            }""",
            arg=[self.selector, wanted],
        )


def text(page, selector=".live"):
    """Return what is on the screen, with each formula in Unicode."""
    return Screen(page.locator(selector).first.inner_html()).text


def wait_until(is_so):
    deadline = time.monotonic() + 30
    while not is_so() and time.monotonic() < deadline:
        time.sleep(0.05)


def shows(page, wanted):
    wait_until(lambda: wanted in text(page))
    assert wanted in text(page)


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def use_large_type(page):
    page.locator("[data-name=present]").dispatch_event("click")
    page.wait_for_selector(".presenting")
    settle(page)


def enter(page, label, typed):
    box = page.get_by_label(label, exact=True)
    box.fill(typed)
    box.press("Enter")


def go_to(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
    page.wait_for_function("title => document.title.startsWith(title)", arg=title)
    page.wait_for_function("location.search.includes('v=')")  # it is written only now and then
    settle(page)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return Path(started.value.path()).read_bytes()


def upload(page, content, name="points.csv", selector=".body input[type=file]"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(selector).first.set_input_files(file)
