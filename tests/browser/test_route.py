from dualsvm.shell.route.stops import STOPS
from tests.browser.harness import LAPTOP, PHONE, Board, settle, shows


def click(page, event, name=None):
    named = "" if name is None else f'[data-name="{name}"]'
    page.locator(f'[data-event="{event}"]{named}').first.click()
    settle(page)


def slide(page, key, times):
    for _ in range(times):
        page.locator(".body input[type=range]").first.press(key)


def widen_the_band(page):
    """Drag the dot that widens the band, which is the last thing on the board to grab."""
    board = Board(page, "dual")
    x, y = board.element.evaluate("board => board.figure.layout.meta.grabs.at(-1)")
    box = board.element.bounding_box()
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    page.mouse.move(*board.pixel(3, 0), steps=4)
    page.mouse.up()


def click_points(page, *positions):
    for position in positions:
        Board(page, "dual").click(*position)


TASKS = {
    "band": lambda page: Board(page).drag((3, 0), (3, 2)),
    "primal": lambda page: slide(page, "ArrowRight", 4),
    "lagrangian": widen_the_band,
    "swap": lambda page: slide(page, "ArrowRight", 30),
    "balance": lambda page: slide(page, "ArrowRight", 2),
    "representation": lambda page: slide(page, "ArrowLeft", 14),
    "qp": lambda page: None,
    "kkt": lambda page: click(page, "break", 3),
    "bound": lambda page: click(page, "best-alpha"),
    "gap": lambda page: (click(page, "best-alpha"), click(page, "best-line")),
    "fails": lambda page: slide(page, "ArrowRight", 26),
    "by hand": lambda page: click_points(page, (1, 1), (3, 1), (2, 3)),
    "support": lambda page: click(page, "only-support"),
    "cost": lambda page: click(page, "preset", "features"),
}


def layout(page):
    boxes = [each.bounding_box() for each in page.locator(".route, .board").all()]
    return [(box["y"], box["y"] + box["height"]) for box in boxes]


def test_the_whole_route_can_be_walked_and_gives_the_board_back(visit):
    page = visit("?v=1&points=x0,0_o4,0&n=2")
    click(page, "route-start")
    for number, stop in enumerate(STOPS):
        shows(page, f"{number} of {len(STOPS)} stops done")
        assert page.locator(".route.done").count() == 0
        before = layout(page)
        assert max(bottom for _, bottom in before) <= LAPTOP["height"]
        while stop.page == "derivation" and page.locator(".posed").count() == 0:
            click(page, "advance")
        TASKS[stop.name](page)
        page.locator(".route.done").wait_for()
        settle(page)
        heights = [bottom - top for top, bottom in (before[0], layout(page)[0])]
        assert heights[0] == heights[1]
        if stop.name == "balance":
            page.reload()
            page.locator(".route.done").wait_for()
        click(page, "route-next")
    assert page.locator(".route").count() == 0
    page.get_by_test_id("stTopNavLink").first.click()
    Board(page).expect(n=2, w=[0.5, 0], b=-1)


def test_on_a_phone_the_next_task_comes_into_view(visit):
    page = visit(viewport=PHONE)
    click(page, "route-start")
    for _ in STOPS[1:]:
        page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 2000)")
        page.locator('.route [data-event="route-next"]').dispatch_event("click")
        settle(page)
        assert 0 < page.locator(".route").bounding_box()["y"] < 100
        if page.locator(".stepping").count():
            click(page, "uncover")  # to the box, where the task changes
            assert 0 < page.locator(".route").bounding_box()["y"] < 100
