import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, Board, press, settle, shows, tab, text


def test_a_guess_and_a_half_typed_line_survive_a_reload(visit):
    page = visit("by_hand")
    board = Board(page, "dual")
    board.click(0, 0)
    board.click(2, 0)
    board.element.get_by_text("x₁ − 1 = 0").wait_for()
    page.locator('[data-event="guess"][data-name="1"]').press("Enter")
    board.element.get_by_text("x₁ − x₂ − 1 = 0").wait_for()

    press(page, "Let me fill in each line")
    boxes = page.locator(".line.open input")
    boxes.first.click()
    for key in ("-", "1", "Tab", "1", "Enter"):
        page.keyboard.press(key)
    shows(page, "−b = 1")
    settle(page)
    page.keyboard.type("8")  # the focus has moved on to the next line
    page.keyboard.press("Tab")
    settle(page)
    page.reload()
    shows(page, "−b = 1")
    assert [box.input_value() for box in boxes.all()] == ["8", "", "", ""]
    assert "α₁ = 1/2" not in text(page)


def test_a_long_working_stays_within_a_phone(visit):
    page = visit("by_hand", viewport=PHONE)
    page.get_by_text("Other points").click()
    page.locator('[data-event="example"][data-name="outlier"]').click()
    press(page, "Show me")
    shows(page, "w = (1/2, 0), b = −1")
    overflow = (
        "() => (part => part.scrollWidth - part.clientWidth)(document.querySelector('.by-hand'))"
    )
    assert page.evaluate(overflow) == 0
    tab(page, "directly")
    assert page.evaluate(overflow) == 0


def guess(page, *points):
    for n in points:
        page.locator(f'[data-event="guess"][data-name="{n}"]').click()
    settle(page)


def test_a_double_click_takes_one_piece_of_advice(visit):
    page = visit("by_hand?v=2&points=o4,0_x1,4_o2,2_x2,3_o3,0&n=5")
    guess(page, 0, 1, 2, 3, 4)
    page.get_by_role("button", name="Try that").dblclick()
    settle(page)
    expect(page.locator('[data-event="guess"][aria-pressed="true"]')).to_have_count(4)


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_reply_to_a_line_at_the_foot_of_the_screen_is_in_view(visit, viewport):
    page = visit("by_hand", viewport=viewport)
    guess(page, 0, 1, 2)
    press(page, "Let me fill in each line")
    boxes = page.locator(".line.open input")
    for typed, reply in (("1", ".line.open .bad"), ("-1", ".line:not(.open) .good")):
        boxes.first.fill(typed)
        boxes.last.fill("1")
        boxes.last.evaluate(
            "box => { box.style.scrollMargin = 0; box.scrollIntoView(false); box.style = '' }"
        )
        page.keyboard.press("Enter")
        expect(page.locator(reply)).to_be_in_viewport(ratio=1)
