"""Make the README's recording and picture: `python -m benchmarks.pictures`."""

import io
from itertools import pairwise

import numpy as np
from PIL import Image

from tests.browser.harness import LAPTOP, ROOT, Board, Server, chromium, press, settle

PATH = [(2, 2), (1, 2.5), (0.5, 1.5), (1.5, 1), (3, 2), (2, 2)]


def picture(page):
    settle(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main():
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(server.url)
        board = Board(page)
        frames = [picture(page)]
        page.mouse.move(*board.pixel(*PATH[0]))
        page.mouse.down()
        for start, end in pairwise(PATH):
            for position in np.round(2 * np.linspace(start, end, 4)[1:]) / 2:
                page.mouse.move(*board.pixel(*position))
                frames.append(picture(page))
        page.mouse.up()
        first, *others = (frame.quantize(128, dither=Image.Dither.NONE) for frame in frames)
        pauses = [1500] + [350] * len(others)
        first.save(
            ROOT / "docs/drag.gif", save_all=True, append_images=others, duration=pauses, loop=0
        )

        page.goto(f"{server.url}/derivation?step=5")
        for _ in range(6):
            settle(page)
            press(page, "Next line →")
        picture(page).save(ROOT / "docs/derivation.png", optimize=True)


if __name__ == "__main__":
    main()
