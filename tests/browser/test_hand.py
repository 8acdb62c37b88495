"""A click does the one thing that the hand meant, and a refused entry waits to be mended."""

import pytest

from tests.browser.harness import Board, press, settle, shows, text

OPENERS = {
    "Streamlit's menu": ("[data-testid=stMainMenuButton]", "[data-testid=stMainMenuPopover]"),
    "the menu of pages": (
        ".rc-overflow-item-rest [data-testid=stTopNavSection]",
        "[data-testid=stTopNavPopover]",
    ),
    "our own menu": (".tools summary >> nth=0", ".dropdown[open]"),
    "a definition": (".heading a.term", ".card"),
}


@pytest.mark.parametrize(("opener", "opened"), OPENERS.values(), ids=OPENERS)
def test_a_click_that_closes_something_only_closes_it(visit, opener, opened):
    page = visit(viewport={"width": 1000, "height": 768})
    board = Board(page)
    for click in (
        lambda: board.click(-1, -1),
        lambda: page.mouse.click(*middle(page, "[data-name=minus]")),
    ):
        page.locator(opener).click()
        page.locator(opened).wait_for()
        click()
        page.locator(opened).wait_for(state="detached")
        settle(page)
        assert board.solved["n"] == 4 and page.locator("[data-tool=plus]").count()
    board.click(-1, 1)
    board.expect(n=5)


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_click_on_a_menu_item_acts_once(visit):
    page = visit()
    page.get_by_text("Examples", exact=True).click()
    page.locator("[data-event=example][data-name=xor]").dblclick(delay=40)
    settle(page)
    assert page.url.endswith("points=x-1,-1_o-1,1_o1,-1_x1,1&n=4")


def test_a_refused_entry_stays_marked_until_it_is_mended_or_given_up(visit):
    page = visit("cost")
    box = page.get_by_label("Points N")
    box.fill("2.5")
    box.press("Tab")
    shows(page, "whole number")
    box.focus()
    box.blur()
    settle(page)
    assert (box.input_value(), box.get_attribute("aria-invalid")) == ("2.5", "true")
    box.press("Escape")
    assert (box.input_value(), box.get_attribute("aria-invalid")) == ("4", None)
    box.fill("x")
    box.press("Enter")
    settle(page)
    press(page, "Many points")
    settle(page)
    assert (box.input_value(), box.get_attribute("aria-invalid")) == ("30,000", None)


def test_without_a_clipboard_a_script_is_offered_with_its_lines(visit):
    page = visit("derivation?step=6&script=1")
    page.evaluate("delete Navigator.prototype.clipboard")
    press(page, "Copy")
    offered = page.locator("dialog textarea").input_value()
    assert offered == page.locator("pre").text_content() and offered.count("\n") > 10
    assert "Copy this" in text(page, "dialog")


def test_an_experiment_does_not_run_past_a_refused_list(visit):
    page = visit("your_data?tab=experiments")
    box = page.get_by_label("Values of C")
    box.fill("1, ten")
    press(page, "Run")
    shows(page, "“ten”")
    settle(page)
    assert (box.input_value(), box.get_attribute("aria-invalid")) == ("1, ten", "true")
    assert page.locator(".body table, .body progress").count() == 0
    box.fill("{2^-5, 10**-3}")
    press(page, "Run")
    shows(page, "0.03125")
