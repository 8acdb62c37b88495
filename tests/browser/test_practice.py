"""Practice in a real browser: keys, double clicks, the clipboard and what is remembered."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.harness import Board, enter, go_to, press, settle, shows, tab


def test_an_exercise_is_marked_counted_and_remembered(visit):
    page = visit("practice?v=2&seed=1&exercise=12&n=own")
    box, verdict = page.locator(".field input"), page.locator(".field .feedback p")
    box.fill("2, 0, 2")
    page.get_by_role("button", name="Check", exact=True).dblclick()
    settle(page)
    shows(page, "1 wrong try")
    box.fill("1/4, 0, 1/4")
    box.press("Enter")
    expect(verdict).to_have_class("good")
    page.keyboard.type("0")
    expect(verdict).to_have_count(0)
    settle(page)
    page.reload()
    expect(box).to_have_value("1/4, 0, 1/40")
    expect(page.locator(".picker button:has(.tick)")).to_have_text(["12✓"])

    page.get_by_label("Set", exact=True).fill("4242")
    press(page, "Copy link")
    expect(page.locator(".toast")).to_be_visible()
    assert "seed=4242&" in page.evaluate("navigator.clipboard.readText()")


def test_a_challenge_says_solved_on_its_board_and_stays_ticked(visit):
    page = visit("practice")
    tab(page, "Board challenges")
    Board(page, "dual").click(3, -0.5)
    expect(page.locator(".badge")).to_be_in_viewport()
    expect(page.locator(".badge")).not_to_be_empty()
    press(page, "Start again")
    expect(page.locator(".badge")).to_be_empty()
    expect(page.locator(".picker button:has(.tick)")).to_have_text(["1✓"])


def test_a_question_is_covered_on_every_page_until_it_is_answered(visit):
    page = visit("?v=2&question=1&points=x0,0_o0,4&n=2")
    go_to(page, "Derivation")
    expect(page.locator(".answer-form")).to_be_visible()
    go_to(page, "Playground")
    assert not page.locator('[data-testid="board"][data-solved]').count()
    enter(page, "Your α", "1/8, 1/8")
    Board(page, "dual").expect(support=[0, 1])


def test_each_controls_name_holds_its_visible_text(visit):
    page = visit("practice?v=2&seed=1&exercise=12&n=own")
    page.locator(".field input").fill("1/4, 0, 1/4")
    press(page, "Check")
    expect(page.locator(".picker .tick")).to_be_visible()
    page.evaluate(Axe().axe_script)
    for button in page.locator(".picker button").all():
        button.click()
        settle(page)
        found = page.evaluate("axe.run('.live', {runOnly: ['label-content-name-mismatch']})")
        assert not [node["html"] for fault in found["violations"] for node in fault["nodes"]]
        # axe passes over a text that is only a symbol, such as an arrow.
        assert not page.locator(":is(.picker, .ordering) button[aria-label]").count()
