"""What only a browser shows of the derivation: keys, lit points and what fits on the screen."""

import numpy as np

from tests.browser.harness import Board, download, settle, text

PROJECTOR = {"width": 1920, "height": 1080}


def rings(page):
    boxes = page.locator(".ring").evaluate_all("all => all.map((r) => r.getBoundingClientRect())")
    return [(box["x"], box["y"]) for box in boxes]


def key(page, name):
    page.keyboard.press(name)
    settle(page)


def test_terms_and_cells_light_their_points_and_a_point_lights_its_terms(visit):
    page = visit("derivation?step=6")
    board = Board(page, "dual")
    cell = page.locator('.q td[data-points="1 3"]')
    assert not cell.locator(".product").is_visible()
    cell.hover()
    assert cell.locator(".product").is_visible()
    assert text(page, '.q td[data-points="1 3"] .product').endswith("[2, 2]ᵀ[3, 0] = −6")
    assert np.allclose(rings(page), [board.pixel(2, 2), board.pixel(3, 0)], atol=2)

    key(page, "ArrowLeft")  # to the last line of step 5
    page.locator('[data-name="numbers 5 4"]').click()
    settle(page)
    term = page.locator('.algebra [data-points="2"]')
    term.hover()
    assert np.allclose(rings(page), [board.pixel(2, 0)], atol=2)
    page.mouse.move(*board.pixel(0, 0))
    assert page.locator(".algebra .lit").get_attribute("data-points") == "0"

    file = download(page, page.locator('[data-event="worked-solution"]').first)
    page.set_content(file.decode())
    assert page.evaluate("document.fonts.load('1em Maths').then((found) => found.length)") == 1


def test_page_keys_take_a_class_through_every_line_without_scrolling(visit):
    page = visit("derivation", viewport=PROJECTOR)
    page.locator('[data-name="present"]').dispatch_event("click")
    settle(page)
    lines = questions = 0
    while "derivation" in page.url and lines + questions < 50:
        newest = page.locator(".algebra .newest, .quiz")
        if newest.count() == 0:
            break
        box = newest.bounding_box()
        assert box["y"] + box["height"] <= PROJECTOR["height"]
        questions += page.locator(".quiz").count()
        lines += page.locator(".newest").count()
        key(page, "PageDown")
    assert (lines, questions) == (33, 6)  # three questions, each covered and then answered
