"""Timing in the browser: from the learner's press until its answer is on the screen."""

import argparse
import math
import statistics
from pathlib import Path

from dualsvm.files.link import Link, write_link
from dualsvm.files.writing import points_csv
from tests.browser.harness import LAPTOP, Board, Server, go_to, settle, upload

PAUSE = 800  # milliseconds before a click, in which the processor's caches cool as in real use
HOVER = 200  # the last of them, since the baseline reports a click only on a point that is hovered
# When the answer is in the page, a dot joins it, and the browser says when that reached the screen.
ARM = """([start, done]) => {
    const isDone = eval(done)(), dot = Object.assign(document.createElement("div"), { textContent: "." })
    dot.setAttribute("elementtiming", "answer")
    dot.style = "contain: content; position: fixed; top: 50%; z-index: 9999999"
    window.lap = new Promise((resolve, reject) => document.addEventListener(start, ({ timeStamp }) => {
        setTimeout(reject, 10_000, new Error("No answer was painted."))
        new PerformanceObserver((list, observer) => {
            observer.disconnect()
            dot.remove()
            resolve(list.getEntries()[0].renderTime - timeStamp)
        }).observe({ type: "element" })
        new MutationObserver((_, observer) => {
            if (!isDone()) return
            observer.disconnect()
            document.body.append(dot)
        }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-frame", "data-waiting"] })
    }, { capture: true, once: true }))
}"""
BASELINE_DONE = """() => {
    const plots = () => [...document.querySelectorAll(".js-plotly-plot")]
    const counts = () => plots().map((plot) => plot.data?.[2].x.length)
    const before = counts()[0]
    return () => counts().length === 2 && counts().every((count) => count > before)
}"""


def timed(page, start, done, act):
    page.evaluate(ARM, [start, done])
    act()
    return page.evaluate("window.lap")


def timed_click(page, x, y, done):
    page.wait_for_timeout(PAUSE - HOVER)
    page.mouse.move(x - 1, y)
    page.mouse.move(x, y)
    page.wait_for_timeout(HOVER)
    return timed(page, "pointerdown", done, lambda: (page.mouse.down(), page.mouse.up()))


def baseline_path(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "baseline", type=Path, nargs="?", help="app.py of the plain Streamlit playground"
    )
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 50, 500, 30_000])
    return parser.parse_args()


def baseline_click(browser, path):
    """Return the median milliseconds of a click in the plain Streamlit playground.

    Without that playground, return NaN, so that only our own times are given.
    """
    if path is None:
        return math.nan
    flags = "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"
    with Server(*flags, cwd=path.resolve().parent) as server:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(server.url)
        page.wait_for_function("document.querySelectorAll('.js-plotly-plot .point').length > 1681")
        laps = []
        for count in range(24):
            x, y = page.locator(".js-plotly-plot").first.evaluate(
                Board.PIXEL, [4 + count % 6 / 2, -2 + count // 6 / 2]
            )
            laps.append(timed_click(page, x, y, BASELINE_DONE))
        page.close()
    return statistics.median(laps[4:])


def open_with(browser, server, points, query=""):
    """Open the Playground on these points, importing them if they are too many for a link."""
    page = browser.new_page(viewport=LAPTOP)
    if link := write_link(Link(points)):
        page.goto(f"{server.url}/?{query}&{link}")
    else:
        page.goto(f"{server.url}/your_data")
        upload(page, points_csv(points))
        page.get_by_role("button", name="Use these").click()
        settle(page)
        go_to(page, "Playground")
    Board(page).expect(n=len(points))
    settle(page)
    return page
