import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, Board, enter, press, settle, shows, use_large_type

LECTURE = {"n": 4, "w": [1, -1], "b": -1, "support": [0, 1, 2]}


def choose(page, menu, event, name=""):
    page.locator("summary").filter(has_text=menu).click()
    page.locator(f'.panel [data-event="{event}"][data-name="{name}"]').click()
    settle(page)


def bottom_of(element):
    box = element.bounding_box()
    return box["y"] + box["height"]


def test_the_first_screen_and_editing(visit):
    page = visit()
    for view in ("primal", "dual"):
        Board(page, view).expect(**LECTURE)
    board = Board(page, "dual")
    assert bottom_of(page.locator(".values")) < LAPTOP["height"]
    assert board.element.bounding_box()["height"] > 0.6 * LAPTOP["height"]
    (left, bottom), (right, top) = board.pixel(0, 0), board.pixel(1, 1)
    assert right - left == pytest.approx(bottom - top, abs=0.1)
    page.mouse.move(*board.pixel(3, 1.5))
    shows(page, "wᵀz + b = 1/2")

    view, box = board.ranges, board.element.bounding_box()
    board.drag((2, 2), (0, 2), release=False)
    board.expect(n=4, w=[1, 0], b=-1)  # while the button is still down
    page.mouse.up()
    press(page, "Undo")
    board.expect(**LECTURE)
    page.keyboard.down("Shift")
    board.click(1.1, 0.1)
    page.keyboard.up("Shift")
    board.expect(n=5, w=[2, -1], b=-3)
    board.click(1, 0, button="right")
    board.expect(**LECTURE)
    page.mouse.dblclick(*board.pixel(4, -1))
    settle(page)
    board.expect(n=5)
    choose(page, "Tools", "tool", "flip")
    board.click(4, -1)
    board.expect(w=None, b=None)
    settle(page)
    assert (board.ranges, board.element.bounding_box()) == (view, box)

    press(page, "○ +1")
    page.locator("summary").filter(has_text="Examples").click()
    board.click(4, 3)  # closes the menu, and no more
    settle(page)
    board.expect(n=5)


def test_thirty_quick_clicks_give_thirty_points(visit):
    page = visit("?v=1&points=&n=0")
    board = Board(page)
    for pixel in [board.pixel(2 + n % 6 / 2, n // 6 / 2) for n in range(30)]:
        page.mouse.click(*pixel)
    board.expect(n=30)


def test_the_table_holds_still_under_the_hand(visit):
    page = visit()
    add = page.get_by_role("button", name="Add a ×")
    add.evaluate("button => button.scrollIntoView({ block: 'center' })")
    delete = page.get_by_role("button", name="Delete point 2")
    boxes = add.bounding_box(), delete.bounding_box()
    add.click()  # at (4, 0), so the points cannot be separated
    expect(page.get_by_label("x₁ of point 5")).to_be_focused()
    assert (add.bounding_box(), delete.bounding_box()) == boxes
    for key in (*"-11/12", "Tab", "1", "Enter"):
        page.keyboard.press(key)
    Board(page).expect(**LECTURE | {"n": 5})
    delete.dblclick()
    settle(page)
    Board(page).expect(n=4)
    assert (add.bounding_box(), delete.bounding_box()) == boxes


def test_typed_features_with_x_beside_z_and_a_slider(visit):
    page = visit()
    choose(page, "Examples", "example", "own_transform")
    in_x, in_z = Board(page, "x"), Board(page, "z")
    enter(page, "The features, with commas between them", "x1^2 + x2^2, x1")
    in_z.expect(w=[-2 / 3, 0])
    settle(page)
    page.mouse.move(*in_x.pixel(2, 1))
    rings = page.locator(".ring")
    expect(rings).to_have_count(2)
    lit = [(ring.bounding_box()["x"], ring.bounding_box()["y"]) for ring in rings.all()]
    np.testing.assert_allclose(lit, [in_x.pixel(2, 1), in_z.pixel(5, 2)], atol=1)

    press(page, "Soft margin")
    slider = page.get_by_label("C, on a logarithmic scale")
    assert bottom_of(slider) < in_x.element.bounding_box()["y"]
    slider.hover()
    page.mouse.down()
    page.mouse.move(slider.bounding_box()["x"], bottom_of(slider) - 10, steps=3)
    expect(page.get_by_label("C", exact=True)).to_have_value("0.00001")
    shows(page, "gives every training point the class ×")  # while the button is still down


def test_on_a_phone(visit):
    page = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    board = Board(page)
    page.touchscreen.tap(*board.pixel(4, 1))
    board.expect(n=5)
    finger = page.context.new_cdp_session(page)
    for kind, position in [
        ("touchStart", (2, 2)),
        ("touchMove", (1, 2)),
        ("touchMove", (0, 2)),
        ("touchEnd", None),
    ]:
        points = [dict(zip("xy", board.pixel(*position), strict=True))] if position else []
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    board.expect(n=5, w=[1, 0])
    choose(page, "Examples", "example", "xor")
    assert bottom_of(page.locator(".caption .fault").first) < PHONE["height"]
    enter(page, "x₁ of point 1", "-1111/1212")
    settle(page)
    cell = page.get_by_label("x₁ of point 1")
    assert cell.evaluate("cell => cell.scrollWidth <= cell.clientWidth")


def test_large_type_enlarges_the_menus_too(visit):
    page = visit(viewport={"width": 1920, "height": 1080})
    menus = [page.get_by_text(name, exact=True).first for name in ("Derivation", "My work")]
    before = [menu.bounding_box()["width"] for menu in menus]
    use_large_type(page)
    for menu, width in zip(menus, before, strict=True):
        assert menu.bounding_box()["width"] > 1.25 * width


def test_in_the_dark_a_board_has_the_colour_of_the_page(visit):
    page = visit(color_scheme="dark")
    paper = Board(page).element.locator(".main-svg").first
    colour = paper.evaluate("svg => getComputedStyle(svg).backgroundColor")
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", colour)


def test_the_phones_menu_of_pages_can_be_closed(visit):
    page = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Cost").hover()
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").tap(timeout=5000)
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_the_next_page_opens_at_its_top(visit):
    page = visit()
    press(page, "Next: Derivation →")
    page.wait_for_url("**/derivation?*")
    settle(page)
    expect(page.get_by_role("tab").first).to_be_in_viewport()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0
