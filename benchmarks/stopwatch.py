"""Timing in the browser: from the learner's press to the first paint that shows its answer."""

import argparse
import math
import statistics
from pathlib import Path

from dualsvm.files.link import Link, write_link
from dualsvm.files.writing import points_csv
from tests.browser.harness import LAPTOP, Board, Server, go_to, settle, upload

# `done` is checked before each paint. A task queued from there runs just after that paint.
ARM = """([start, done]) => {
    const isDone = eval(done)()
    window.lap = new Promise((resolve) => document.addEventListener(start, ({ timeStamp }) => {
        const check = () => {
            if (performance.now() - timeStamp > 3000) return resolve(3000)
            if (!isDone()) return requestAnimationFrame(check)
            const channel = new MessageChannel()
            channel.port1.onmessage = () => resolve(performance.now() - timeStamp)
            channel.port2.postMessage(0)
        }
        requestAnimationFrame(check)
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
            page.wait_for_timeout(400)
            x, y = page.locator(".js-plotly-plot").first.evaluate(
                Board.PIXEL, [4 + count % 6 / 2, -2 + count // 6 / 2]
            )
            page.mouse.move(x - 1, y)
            page.mouse.move(x, y)
            page.wait_for_timeout(200)  # Plotly reports a click only on a point that is hovered
            laps.append(timed(page, "pointerdown", BASELINE_DONE, lambda: _press(page)))
        page.close()
    return statistics.median(laps[4:])


def _press(page):
    page.mouse.down()
    page.mouse.up()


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
