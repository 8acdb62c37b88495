"""Time a click and a drag on the boards, beside the plain Streamlit playground."""

import statistics

from benchmarks.peers import row
from benchmarks.stopwatch import baseline_click, baseline_path, open_with, timed_click
from dualsvm.lessons.examples import LECTURE, clouds
from tests.browser.harness import LAPTOP, Board, Server, chromium, settle
from tests.browser.network import DOWN, Relay

BOTH_SOLVED = """() => {
    const boards = [...document.querySelectorAll("[data-solved]")]
    const counts = () => boards.map((board) => JSON.parse(board.dataset.solved).n)
    const before = counts()[0]
    return () => counts().every((count) => count > before)
}"""
# Moves the pointer once a screen frame, and counts the paints that show a new solution.
DRAG = """async ([x, y]) => {
    const board = document.querySelector("[data-view=dual]"), started = performance.now()
    let frames = 0, last
    for (let now = 0; now < 3000; now = performance.now() - started) {
        const [clientX, clientY] = [x + 14 * Math.cos(now / 25), y + 14 * Math.sin(now / 25)]
        board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }))
        await new Promise(requestAnimationFrame)
        const solved = board.dataset.solved
        frames += solved !== last && JSON.parse(solved).b !== null
        last = solved
    }
    return frames / 3
}"""
FIRST_PAINT = """window.painted = new Promise(function check(resolve) {
    if (document.querySelectorAll(".board[data-solved]").length < 2) requestAnimationFrame(() => check(resolve))
    else setTimeout(() => resolve(performance.now()))
})"""
# Under a debugger, V8 parses a script again whenever it throws, to find the line. No visitor has one.
AS_WITHOUT_A_DEBUGGER = "--js-flags=--no-enable-lazy-source-positions"
MODELS = {
    "linear": "",
    "soft margin": "C=1",
    "transform, degree 3": "kind=transform&degree=3",
    "polynomial kernel, degree 3": "kind=polynomial&degree=3",
    "RBF kernel": "kind=rbf&gamma=0.2",
}


def click(page, size):
    board, laps = Board(page), []
    for count in range(24):
        # Each place is empty, in view and on the circles' side.
        place = (4.5, -1.5 + count % 8 / 2) if size == 4 else (4.8, -1 + count % 8 / 2)
        laps.append(timed_click(page, *board.pixel(*place), BOTH_SOLVED))
        settle(page)
        page.keyboard.press("Control+z")
        settle(page)
    return statistics.median(laps[4:])


def drag(page, points):
    board = Board(page, "dual")
    x, y = board.pixel(*points.X[board.solved["support"][0]])
    page.mouse.move(x, y)
    page.mouse.down()
    return page.evaluate(DRAG, [x, y])


def first_visit(browser, server):
    """Return the seconds until both boards are painted, and the megabytes that were fetched."""
    relay = Relay(server, round_trip=0.04, bits_a_second=20e6)
    with browser.new_page(viewport=LAPTOP) as page:
        page.add_init_script(FIRST_PAINT)
        page.goto(relay.url, wait_until="commit")
        return page.evaluate("window.painted") / 1000, relay.carried[DOWN] / 1e6


def main():
    given = baseline_path(__doc__)
    with chromium() as browser:
        baseline = baseline_click(browser, given.baseline)
        print(f"The baseline's click takes {baseline:.0f} ms.\n")
        with Server() as server:
            print("| Points | Click (ms) | Times faster |\n|---|---|---|")
            for size in given.sizes:
                with open_with(browser, server, LECTURE if size == 4 else clouds(size, 1)) as page:
                    lap = click(page, size)
                print(f"| {size:,} | {lap:.0f} | {baseline / lap:.1f} |")
            print("\n| Drag, 50 points | Solved frames a second | Over an 80 ms round trip |")
            print("|---|---|---|")
            for name, query in MODELS.items():
                rates = []
                for line in (server, Relay(server, 0.08)):
                    with open_with(browser, line, clouds(50, 2), f"snap=0&{query}") as page:
                        rates.append(f"{drag(page, clouds(50, 2)):.0f}")
                row(name, *rates)
    for name, flags in {"": [AS_WITHOUT_A_DEBUGGER], " under a debugger": []}.items():
        with chromium(*flags) as browser, Server() as server:
            seconds, size = map(
                statistics.median,
                zip(*(first_visit(browser, server) for _ in range(7)), strict=True),
            )
        print(
            f"A first visit{name}, at 20 Mbit/s and 40 ms, takes {seconds:.2f} s and {size:.1f} MB."
        )


if __name__ == "__main__":
    main()
