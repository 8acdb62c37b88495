import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dualsvm.lessons.variants.entries import VARIANTS
from tests.browser.harness import LAPTOP, PHONE, Board, go_to, settle, shows, text, use_large_type

FOUR = "points=x0,0_x2,2_o2,0_o3,0&n=4"
TOO_WIDE = """() => [...document.querySelectorAll(".variants :is(math, select, .caption > span)")]
    .filter((part) => part.getBoundingClientRect().right > 1 + part.closest(".pair > div, button, .caption, .variants").getBoundingClientRect().right)
    .map((part) => part.textContent)"""


def choose(page, key):
    page.locator('[data-event="variant"]').select_option(index=list(VARIANTS).index(key))
    settle(page)


def is_on_screen(page, locator):
    box = locator.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


def test_the_answer_follows_a_drag_and_the_board_stays_put(visit):
    page = visit("going_further")
    choose(page, "no-bias")
    shows(page, "Point 1 lies at the origin")
    board = Board(page, "dual")
    before = board.element.bounding_box()
    assert before["width"] >= 520 and before["height"] >= 400 and is_on_screen(page, board.element)
    board.drag((0, 0), (0, 1), release=False)
    board.expect(w=[0.5, -1])
    shows(page, "Primal minimum = 5/8")
    assert board.element.bounding_box() == before
    page.mouse.up()


@pytest.mark.parametrize(("width", "is_large"), [(1366, False), (1024, True)])
def test_a_double_click_answers_one_step_and_only_the_steps_scroll(visit, width, is_large):
    page = visit(f"going_further?v=2&tab=uneven&{FOUR}", viewport={"width": width, "height": 768})
    if is_large:
        use_large_type(page)
    picture = page.locator(".variants .picture")
    before = picture.bounding_box()
    assert is_on_screen(page, picture.locator(".pair") if is_large else picture)
    for count in range(1, 6):
        page.locator('[data-event="predict"][value="1"]').click()
        expect(page.locator(".variants .quiz .bad")).to_be_in_viewport(ratio=0.99)
        page.locator('[data-event="predict"][value="0"]').dblclick()
        settle(page)
        assert text(page).count("Right.") == count and "Not yet" not in text(page)
        expect(page.locator(".variants .quiz")).to_be_in_viewport(ratio=0.99)
        assert picture.bounding_box() == before


def test_a_phone_has_room_for_b_and_show_me_keeps_the_next_question_in_view(visit):
    page = visit(f"going_further?v=2&tab=squared&{FOUR}", viewport=PHONE)
    b = page.locator(".picture .formulas > div", has_text="9").bounding_box()  # −9/11
    assert b["x"] + b["width"] < PHONE["width"] - 30
    page.get_by_role("button", name="Show me").focus()
    for _ in range(6):
        page.keyboard.press("Enter")
        settle(page)
        assert is_on_screen(page, page.locator(".variants .quiz"))
    assert "The way back" in text(page)


def test_back_and_a_reload_keep_the_variant_and_its_parameter(visit):
    page = visit(f"going_further?v=1&tab=dual-of-dual&C=1/2&{FOUR}")
    shows(page, "Primal minimum = −7/9")
    choose(page, "squared")
    page.get_by_role("slider").press("ArrowRight")
    shows(page, "Primal minimum = 8/11")
    page.wait_for_url("**tab=squared&price=1&*")
    go_to(page, "Playground")
    for leave in (page.go_back, page.reload):
        leave()
        settle(page)
        shows(page, "Primal minimum = 8/11")


@pytest.mark.parametrize(("locale", "viewport"), [("en-US", PHONE), ("zh-TW", LAPTOP)])
def test_every_variant_fits_and_is_accessible(visit, locale, viewport):
    page = visit("going_further", locale=locale, viewport=viewport)
    for key, variant in VARIANTS.items():
        choose(page, key)
        page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
        for part in page.locator(".variants :is(select, input, .board)").all():
            assert is_on_screen(page, part), key
        for count in range(len(variant.steps) - 1, 0, -1):
            assert not page.evaluate(TOO_WIDE), key
            if key == "uneven" and count in (3, 6):  # options with words, and formulas alone
                assert not Axe().run(page, context=".live").response["violations"], key
            page.locator('[data-event="skip-prediction"]').dispatch_event("click")
            settle(page)
        assert not page.evaluate(TOO_WIDE), key
