from tests.browser.harness import PHONE, Board, press, settle, shows, tab, text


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
