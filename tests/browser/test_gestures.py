"""What the hand does on a board and in a box, and that it does nothing else."""

import numpy as np
import pytest

from tests.browser.harness import PHONE, Board, settle, shows


def spans(board):
    settle(board.page)
    return np.diff(board.ranges).ravel()


def test_a_pinch_zooms_and_places_no_point(visit):
    page = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    board, fingers = Board(page), page.context.new_cdp_session(page)
    (x, y), before = board.pixel(1, -1), spans(board)
    for kind, reach in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)]:
        points = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert before / spans(board) == pytest.approx(2, rel=0.02)
    board.expect(n=4)


def test_the_wheel_zooms_about_the_pointer_only_with_ctrl(visit):
    page = visit()
    board = Board(page)
    pixel, before = board.pixel(3, 2), spans(board)
    page.mouse.move(*pixel)
    page.mouse.wheel(0, -100)
    assert spans(board) == pytest.approx(before)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    assert (spans(board) < 0.9 * before).all()
    assert board.pixel(3, 2) == pytest.approx(pixel, abs=1.5)


def test_the_delete_key_removes_the_point_under_the_pointer(visit):
    page = visit()
    board = Board(page)
    page.mouse.move(*board.pixel(2, 2))
    page.keyboard.press("Delete")
    board.expect(n=3, w=[1, 0])


@pytest.mark.parametrize("presenting", [False, True])
def test_a_click_lands_where_it_is_meant_after_resizing(visit, presenting):
    page = visit()
    if presenting:
        page.locator("[data-name=present]").dispatch_event("click")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_timeout(300)
    settle(page)
    board = Board(page)
    (left, bottom), (right, top) = board.pixel(0, 0), board.pixel(1, 1)
    assert right - left == pytest.approx(bottom - top, abs=0.5) and right - left > 80
    board.click(4, 1)
    page.wait_for_url("**_o4,1&n=5")


def test_the_grabbed_marker_follows_the_pointer_before_python_answers(visit):
    page = visit()
    page.route_web_socket(
        "**/live/socket",
        lambda line: (
            (server := line.connect_to_server())
            and line.on_message(lambda event: '"move"' in str(event) or server.send(event))
        ),
    )
    page.reload()
    settle(page)
    board = Board(page)
    board.drag((3, 0), (4, 1), release=False)
    box = page.locator(".ghost path").first.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert middle == pytest.approx(board.pixel(4, 1), abs=2)


def test_the_address_is_written_seldom_enough_for_safari(visit):
    page = visit()
    page.evaluate(
        """() => {
            const replace = history.replaceState.bind(history)
            window.writes = []
            history.replaceState = (...given) => writes.push(performance.now()) && replace(...given)
        }"""
    )
    board = Board(page)
    for x, y in [board.pixel(3.5 + n % 3 / 2, n // 3 / 2 - 1) for n in range(12)]:
        page.mouse.click(x, y)
    page.wait_for_url("**n=16")
    assert np.diff(page.evaluate("writes")).min(initial=400) > 30_000 / 100


def test_nothing_is_sent_in_the_middle_of_a_composition(visit):
    page, sent = visit("practice?seed=1&exercise=12"), []
    page.on("websocket", lambda line: line.on("framesent", lambda event: sent.append(str(event))))
    page.reload()
    settle(page)
    page.locator(".body input[data-eager]").last.focus()
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "ㄧ", "selectionStart": 1, "selectionEnd": 1})
    settle(page)
    method.send("Input.insertText", {"text": "１"})
    settle(page)
    assert "１" in "".join(sent) and "ㄧ" not in "".join(sent)


def test_a_term_opens_its_definition_and_a_formula_copies_as_latex(visit):
    page = visit("derivation?step=6")
    page.locator(".body .term, .heading .term").first.click()
    page.locator(".card p").wait_for()
    page.keyboard.press("Escape")
    page.locator(".card").wait_for(state="detached")
    page.locator(".heading p .math").first.dblclick()
    shows(page, "copied as LaTeX")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == page.locator(".heading p .math").first.get_attribute("data-latex") != ""
