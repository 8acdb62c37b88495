"""Make the README's recordings and picture: `python -m benchmarks.pictures`."""

import io
from itertools import pairwise

import numpy as np
from PIL import Image

from tests.browser.harness import LAPTOP, ROOT, Board, Server, chromium, enter, press, settle

PATH = [(2, 2), (1, 2.5), (0.5, 1.5), (1.5, 1), (3, 2), (2, 2)]
APART = "v=2&with_line=1&alpha=0.125,0.125,0.25,0&line=1.5,-1.5,-1.5&points=x0,0_x2,2_o2,0_o3,0&n=4"


def picture(page):
    page.evaluate("document.activeElement.blur()")
    settle(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(frames, name, pause):
    first, *others = (
        frame.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        for frame in frames
    )
    pauses = [1500, *[pause] * (len(others) - 1), 2500]
    first.save(ROOT / "docs" / name, save_all=True, append_images=others, duration=pauses, loop=0)


def drag_a_point(page):
    board = Board(page)
    yield picture(page)
    page.mouse.move(*board.pixel(*PATH[0]))
    page.mouse.down()
    for start, end in pairwise(PATH):
        for position in np.round(2 * np.linspace(start, end, 4)[1:]) / 2:
            page.mouse.move(*board.pixel(*position))
            yield picture(page)
    page.mouse.up()


def close_the_gap(page):
    """Raise the lower bound, and then bring the upper bound down to it."""
    yield picture(page)
    for alpha in range(3, 9):
        for n, value in {"₁": alpha / 16, "₂": alpha / 16, "₃": alpha / 8}.items():
            enter(page, f"α{n}", str(value))
        yield picture(page)
    for length in np.linspace(1.4, 1, 5).round(1):
        for name, value in {"w₁": length, "w₂": -length, "b": -length}.items():
            enter(page, name, str(value))
        yield picture(page)


def main():
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(server.url)
        save(drag_a_point(page), "drag.gif", 350)

        page = browser.new_page(viewport=LAPTOP)
        page.goto(f"{server.url}/lower_bounds?{APART}")
        save(close_the_gap(page), "duality.gif", 450)

        page.goto(f"{server.url}/derivation?step=5")
        for _ in range(6):
            settle(page)
            press(page, "Next line →")
        picture(page).save(ROOT / "docs/derivation.png", optimize=True)


if __name__ == "__main__":
    main()
