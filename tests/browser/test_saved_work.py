"""No work is lost: to a reload, a closed tab, a cut line, a restart, a link or another tab."""

import json
from pathlib import Path

import pytest

from dualsvm.files.writing import points_csv
from dualsvm.lessons.examples import clouds
from dualsvm.shell.route.stops import STOPS
from tests.browser.harness import (
    Board,
    Server,
    download,
    enter,
    go_to,
    press,
    settle,
    shows,
    tab,
    text,
    upload,
    wait_until,
)

TWO = "?v=1&points=x0,0_o2,2&n=2"
MANY = 9_000  # several chunks
OPENED = """const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
    const database = await done(indexedDB.open("dualsvm /"))
    const stores = [...database.objectStoreNames].map((name) => database.transaction(name, "readwrite").objectStore(name))"""
STORED = f"""async () => {{
    {OPENED}
    return Object.fromEntries(await Promise.all(stores.map(async (store) => [store.name, {{ ...(await done(store.getAll())) }}])))
}}"""
RESTORE = f"""async (saved) => {{
    {OPENED}
    await Promise.all(stores.flatMap((store) => [store.clear(), ...Object.entries(saved[store.name]).map(([key, value]) => store.put(value, key))]).map(done))
}}"""
NO_WRITE_IS_CONFIRMED = """() => void Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
    set(then) { if (this.mode === "readonly") this.addEventListener("complete", then) },
})"""


def my_work(page, item):
    page.get_by_text("My work", exact=True).click()
    press(page, item)
    settle(page)


def another_tab(page, url):
    other = page.context.new_page()
    other.goto(url)
    settle(other)
    return other


def root(page):
    return "/".join(page.url.split("/")[:3])


@pytest.fixture
def imported(visit):
    """The Playground, with more points than a link holds."""

    def open_page(**options):
        page = visit("your_data", **options)
        upload(page, points_csv(clouds(MANY)), "clouds.csv")
        page.get_by_role("button", name="Use these").click()
        settle(page)
        go_to(page, "Playground")
        Board(page).expect(n=MANY)
        return page

    return open_page


def test_a_reload_a_closed_tab_and_a_new_tab_bring_back_large_data(imported):
    page = imported()
    Board(page).click(4.8, 0)
    settle(page)
    page.reload()
    Board(page).expect(n=MANY + 1)
    assert page.locator("[data-event=undo]").get_attribute("aria-disabled")
    Board(page).click(4.8, 2)  # the first action counts
    Board(page).expect(n=MANY + 2)
    settle(page)
    menu_link = page.get_by_test_id("stTopNavLink").filter(has_text="Support").get_attribute("href")
    later = another_tab(page, menu_link)
    page.close()
    go_to(later, "Playground")
    Board(later).expect(n=MANY + 2)


def test_a_link_or_an_example_leaves_earlier_work_among_the_recent_boards(imported):
    page = imported()
    page.goto(root(page) + TWO)
    Board(page).expect(n=2)
    page.locator("[data-event=example][data-name=xor]").dispatch_event("click")
    Board(page).expect(n=4)
    settle(page)
    page.reload()
    my_work(page, "Recent boards")
    shows(page, "2 points")
    page.locator(".board-button", has_text="clouds.csv").click()
    Board(page).expect(n=MANY)


def test_a_reload_that_began_just_before_the_address_changed_keeps_the_last_step(visit):
    page = visit(TWO)
    page.wait_for_url("**v=2*")
    earlier = page.url
    Board(page).click(3, 3)
    page.wait_for_url("**n=3")
    settle(page)
    page.evaluate("url => history.replaceState(history.state, '', url)", earlier)
    page.reload()
    settle(page)
    assert Board(page).solved["n"] == 3


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_two_tabs_keep_their_own_boards(imported, is_confirmed):
    first = imported()
    second = another_tab(first, root(first))
    if not is_confirmed:  # as when the disk is slow, and the reload comes first
        first.evaluate(NO_WRITE_IS_CONFIRMED)
    Board(second).click(4.8, 0)
    Board(second).expect(n=MANY + 1)
    settle(second)
    wait_until(lambda: len(second.evaluate(STORED)["boards"]) == 3)  # with the opening example
    for page, count in ((first, MANY), (second, MANY + 1)):
        page.reload()
        Board(page).expect(n=count)


def test_a_restart_in_the_middle_of_a_drag_loses_nothing(imported):
    server = Server()
    with server:
        page = imported(base=server.url)
        board = Board(page)
        page.mouse.move(*board.pixel(4.8, 0))
        page.mouse.down()
        board.expect(n=MANY + 1)
    page.mouse.move(*board.pixel(4.8, 2), steps=3)
    page.mouse.up()
    shows(page, "cannot be reached")
    with server:
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=90_000)
        settle(page)
        board.expect(n=MANY + 1)
        board.click(4.8, 2, button="right")  # which finds the point only if the drag arrived
        board.expect(n=MANY)
        go_to(page, "Support vectors")
        assert page.locator(".live").get_attribute("data-view").startswith("support_vectors")


def test_a_cut_network_is_named_and_the_steps_taken_meanwhile_count(visit):
    page = visit()
    board = Board(page)
    page.context.set_offline(True)
    board.click(4, 1)
    board.drag((2, 2), (0, 2))
    shows(page, "cannot be reached")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    page.context.set_offline(False)
    board.expect(n=5, w=[1, 0], b=-1)
    assert page.locator(".live > .status").inner_text() == ""


def test_a_click_whose_answer_is_lost_counts_once(visit):
    page, lines, swallowing = visit(), [], []

    def relay(line):
        server = line.connect_to_server()
        server.on_message(lambda message: swallowing or line.send(message))
        lines.append(line)

    page.route_web_socket("**/live/socket", relay)
    page.reload()
    settle(page)
    swallowing.append(True)
    Board(page).click(4, 1)
    page.wait_for_timeout(300)
    swallowing.clear()
    lines[0].close(code=1000)
    wait_until(lambda: page.evaluate("0") or len(lines) > 1)
    Board(page).click(4, 2)
    settle(page)
    Board(page).expect(n=6)


def test_the_file_opens_elsewhere_and_a_damaged_one_changes_nothing(imported, visit):
    page = imported()
    page.get_by_text("My work", exact=True).click()
    saved = download(page, page.get_by_role("button", name="Save all my work"))
    elsewhere = visit(page.url.split("/", 3)[3])
    shows(elsewhere, "too large for a link")
    upload(elsewhere, saved, "work.json", ".menus input")
    Board(elsewhere).expect(n=MANY)
    for content, reason in [
        (saved[:-9], "cut short"),
        (saved.replace(b"document 2", b"document 7", 1), "newer"),
    ]:
        upload(elsewhere, content, "work.json", ".menus input")
        shows(elsewhere, reason)
        Board(elsewhere).expect(n=MANY)


def test_settings_come_back_until_the_work_is_forgotten(visit):
    page = visit("derivation" + TWO + "&step=5")
    go_to(page, "Playground")
    later = another_tab(page, root(page) + "/derivation")
    assert later.locator(".live").get_attribute("data-view") == "derivation 5"
    Board(page).click(3, 3)
    my_work(later, "Forget my work")
    with later.expect_navigation():
        press(later, "Delete it all")
    settle(later)
    assert later.locator(".live").get_attribute("data-view") == "derivation 1"
    later.wait_for_url("**n=4")
    Board(page).expect(n=4)  # the other tab has forgotten too
    my_work(later, "Recent boards")
    assert later.locator(".recent li").count() == 1


@pytest.mark.parametrize("broken", ["IDBFactory.prototype.open", "IDBObjectStore.prototype.put"])
def test_refused_or_full_storage_is_named_beside_the_board(visit, broken):
    page = visit()
    page.add_init_script(f"{broken} = () => {{ throw new DOMException('', 'QuotaExceededError') }}")
    page.reload()
    Board(page).click(4, 1)
    shows(page, "storage is full")
    assert b"dualsvm document" in download(page, page.locator(".notice button"))
    settle(page)
    page.wait_for_url("**n=5")
    page.reload()
    Board(page).expect(n=5)


def test_only_boards_that_were_merely_looked_at_make_room(imported):
    page = imported()
    for n in range(33):
        for selector in ["[data-event=example][data-name=lecture]"] * 2 + ["[data-event=append]"]:
            page.locator(selector).first.dispatch_event("click")
        enter(page, "x₁ of point 1", f"-{n + 1}")
    settle(page)
    page.reload()
    my_work(page, "Recent boards")
    assert page.locator(".recent li", has_text="5 points").count() == 33
    assert sum(each["untouched"] for each in page.evaluate(STORED)["boards"].values()) == 30
    page.locator(".board-button", has_text="clouds.csv").click()
    Board(page).expect(n=MANY)


def test_an_edited_example_is_listed_as_edited(visit):
    page = visit()
    Board(page).click(4, 1)
    page.locator("[data-event=example][data-name=lecture]").dispatch_event("click")
    my_work(page, "Recent boards")
    assert "four points, edited" in text(page, ".recent li:has-text('5 points')")
    assert "edited" not in text(page, ".recent li:has-text('4 points')")


def test_a_board_can_be_named_and_deleted(visit):
    page = visit(TWO)
    my_work(page, "Recent boards")
    enter(page, "A name for this board", "<b>Week 2")
    page.locator("[data-event=example][data-name=xor]").dispatch_event("click")
    settle(page)
    page.reload()
    my_work(page, "Recent boards")
    drawn = page.locator(".recent li", has_text="<b>Week 2").locator("path")
    assert [each.bounding_box()["width"] > 3 for each in drawn.all()] == [True, True]
    press(page, "Delete “<b>Week 2”")
    press(page, "Delete")
    settle(page)
    page.reload()
    my_work(page, "Recent boards")
    assert page.locator(".recent li").count() == 1 and len(page.evaluate(STORED)["chunks"]) == 1


def test_on_the_route_the_list_leads_back_to_the_learners_own_board(visit):
    page = visit(TWO)
    page.goto(root(page) + "/?v=2&n=own&route=" + STOPS[0].name)
    settle(page)
    my_work(page, "Recent boards")
    assert "open now" not in page.locator(".recent").inner_text()
    page.locator(".recent .board-button", has_text="2 points").click()
    settle(page)
    assert "route=" not in page.url and "n=2" in page.url


def test_a_link_says_where_the_board_that_it_replaced_has_gone(visit):
    page = visit(TWO)
    my_work(page, "Recent boards")
    enter(page, "A name for this board", "Week 2")
    settle(page)
    page.goto(root(page) + "/?v=2&points=x0,0_o5,5&n=2")
    page.get_by_text("Your last board is under “Recent boards”").wait_for()


def test_a_challenge_follows_the_other_tab_and_an_edit_made_blind_spoils_neither(visit):
    first = visit("practice?v=2&tab=challenges&n=own")
    second = another_tab(first, first.url)
    Board(second, "dual").click(1, 1)
    Board(first, "dual").expect(n=5)
    first.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
    Board(first, "dual").click(-1, 1)
    settle(first)
    Board(second, "dual").click(1, -1)
    Board(second, "dual").click(2, -1)
    Board(first, "dual").expect(n=7)
    my_work(first, "Recent boards")
    assert "6 points" in first.locator(".board-button", has_text="challenge").inner_text()


def test_saving_forgetting_and_opening_brings_all_back(imported):
    page = imported()
    bookmark = page.url
    page.goto(root(page) + TWO)
    Board(page).click(3, 3)
    other = another_tab(page, root(page) + "/practice?v=2&exercise=2&n=own")
    other.locator(".field input").first.fill("41")
    settle(other)
    other.close()
    my_work(page, "Forget my work")
    shows(page, "history")
    saved = download(page, page.locator(".card [data-event=save-work]"))
    with page.expect_navigation():
        press(page, "Delete it all")
    settle(page)
    upload(page, saved, "work.json", ".menus input")
    Board(page).expect(n=3)
    go_to(page, "Practice")
    assert page.locator(".field input").first.input_value() == "41"
    page.goto(bookmark)
    Board(page).expect(n=MANY)


def counts(page):
    return sorted(each["count"] for each in page.evaluate(STORED)["boards"].values())


def test_the_list_closes_when_back_brings_another_board(visit):
    page = visit(TWO)
    go_to(page, "Cost")
    go_to(page, "Playground")
    page.locator("[data-event=example][data-name=xor]").dispatch_event("click")
    my_work(page, "Recent boards")
    page.locator("[data-event=ask-delete]").first.click()
    page.go_back()
    shows(page, "N = 2")
    assert page.locator(".card").count() == 0


def test_a_backup_brings_back_a_board_that_has_since_been_spoilt_on_the_screen(visit):
    page = visit(TWO)
    Board(page).click(3, 3)
    page.locator("[data-event=example][data-name=fifty]").dispatch_event("click")
    page.get_by_text("My work", exact=True).click()
    saved = download(page, page.get_by_role("button", name="Save all my work"))
    my_work(page, "Recent boards")
    page.locator(".board-button", has_text="3 points").click()
    settle(page)
    Board(page).click(3, 1)
    settle(page)
    upload(page, saved, "work.json", ".menus input")
    Board(page).expect(n=50)
    settle(page)
    assert counts(page) == [3, 4, 50]


def test_a_board_that_does_not_fit_is_not_forgotten(visit):
    page = visit("your_data")
    page.evaluate(
        """() => {
            const { put } = IDBObjectStore.prototype
            window.isFull = true
            IDBObjectStore.prototype.put = function (value, key) {
                if (window.isFull && JSON.stringify(value).length > 50_000) throw new DOMException("", "QuotaExceededError")
                return put.call(this, value, key)
            }
        }"""
    )
    upload(page, points_csv(clouds(3000)), "clouds.csv")
    press(page, "Use these points")
    go_to(page, "Playground")
    page.locator("[data-event=example][data-name=xor]").dispatch_event("click")
    Board(page).expect(n=4)
    settle(page)
    assert b"clouds.csv" in download(page, page.locator(".notice button"))
    page.evaluate("window.isFull = false")
    Board(page).click(2, 2)
    page.locator(".notice").wait_for(state="detached")
    assert counts(page) == [4, 5, 3000]


def test_a_closed_store_is_opened_again_and_a_failed_forget_is_reported(visit):
    page = visit()
    page.evaluate(
        """() => {
            const { transaction } = IDBDatabase.prototype
            IDBDatabase.prototype.transaction = function (...given) {
                IDBDatabase.prototype.transaction = transaction
                this.close()
                return transaction.apply(this, given)
            }
            navigator.storage.persist = async () => (window.askedToPersist = true)
        }"""
    )
    Board(page).click(4, 1)
    settle(page)
    assert page.evaluate("window.askedToPersist")
    Board(another_tab(page, root(page))).expect(n=5)
    page.evaluate("() => { IDBObjectStore.prototype.clear = () => { throw new Error() } }")
    my_work(page, "Forget my work")
    press(page, "Delete it all")
    shows(page, "would not delete it")


def test_a_page_that_was_left_and_is_shown_again_stores_its_work(visit):
    page = visit(TWO)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    Board(page).click(1, 2)
    page.locator(".live[data-saving]").wait_for()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow'))")
    settle(page)
    Board(another_tab(page, root(page))).expect(n=3)


def test_a_step_that_is_still_on_its_way_is_not_left_without_a_question(visit):
    page = visit()
    page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    Board(page).click(4, 1)
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()


def restored(visit, name):
    """Return a new tab of a browser that holds a saved store, and a bookmark made with it."""
    old, page = json.loads(Path(__file__).with_name(name).read_text()), visit()
    home = root(page)
    page.goto(home + "/_stcore/health")
    page.evaluate(RESTORE, old["stores"])
    return another_tab(page, home), f"{home}/{old['bookmark']}"


def test_a_store_of_format_2_opens_whole(visit):
    page, bookmark = restored(visit, "store-2.json")
    Board(page).expect(n=2)
    go_to(page, "Lower bounds")
    assert "alpha=0.125,0.125" in page.url
    page.goto(root(page) + "/practice?v=2&exercise=2&tab=exercises&n=own")
    settle(page)
    assert page.locator(".field input").first.input_value() == "42"
    page.goto(bookmark)
    Board(page).expect(n=700)
    my_work(page, "Recent boards")
    shows(page, "Week 2")


def test_a_store_of_format_1_opens_whole(visit):
    page, bookmark = restored(visit, "store-1.json")
    Board(page).expect(n=3)
    page.get_by_role("button", name="Resume the route").click()
    Board(page).expect(n=4, w=[2, -1])
    shows(page, "What this showed")
    press(page, "Leave")
    go_to(page, "Lower bounds")
    assert "alpha=0.25,0.25,0" in page.url
    go_to(page, "Practice")
    Board(page, "dual").expect(n=5)
    tab(page, "Exercises")
    assert page.locator(".field input").first.input_value() == "42" and "seed=7" in page.url
    for count in (700, 701):  # the old bookmark goes on naming the board
        page.goto(bookmark)
        Board(page).expect(n=count)
        Board(page).click(4.8, count - 700)
        settle(page)


def test_opening_a_link_again_leaves_the_work_on_it_among_the_recent_boards(visit):
    page = visit("lower_bounds" + TWO)
    page.locator("[data-event=best-alpha]").click()
    page.wait_for_url("**alpha=0.25,0.25*")
    page.goto(root(page) + "/lower_bounds" + TWO)
    my_work(page, "Recent boards")
    page.locator(".board-button").first.click()
    page.wait_for_url("**alpha=0.25,0.25*")
