"""Long messages on a line so slow that, sent whole, they would outlast the server's ping."""

import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from dualsvm.files.writing import points_csv
from dualsvm.lessons.examples import clouds
from tests.browser.harness import Board, Server, go_to, settle, shows, text, upload, wait_until
from tests.browser.network import Relay

MANY = 120_000


def see_a_bar_fill(page, words):
    bar = page.get_by_role("progressbar", name=words)
    first = float(bar.get_attribute("value"))
    wait_until(lambda: float(bar.get_attribute("value")) > first + 0.1)
    assert float(bar.get_attribute("value")) > first + 0.1
    said = page.locator(".live > .status").inner_text()
    assert " MB" in said and "A solve stops" not in said
    bar.wait_for(state="detached")
    settle(page)


def test_a_file_goes_up_and_its_board_comes_down_and_goes_back(visit):
    with Server("--server.websocketPingInterval=1") as server:
        line = Relay(server, 0.02, 12e6)
        page, sockets = visit("your_data", base=line.url), []
        page.on("websocket", lambda socket: socket.url.endswith("socket") and sockets.append(1))
        upload(page, points_csv(clouds(MANY)))
        see_a_bar_fill(page, "Sending")
        page.get_by_role("button", name="Use these").click()
        see_a_bar_fill(page, "Receiving")
        assert not sockets
        go_to(page, "Playground")
        line.cut()
        page.get_by_role("progressbar").wait_for()
        Board(page).click(5, 2)
        for _ in range(3):  # the click waits behind the board, and so is not to blame
            with page.expect_websocket():
                line.cut()
            page.wait_for_timeout(300)
        see_a_bar_fill(page, "The connection dropped. Sending")
        go_to(page, "Support vectors")
        shows(page, f"{MANY + 1:,}")
        assert len(sockets) == 4 and not server.new_faults()


def test_a_file_that_was_read_but_not_used_is_asked_for_again_after_a_cut(visit, server):
    line = Relay(server)
    page = visit("your_data", base=line.url)
    upload(page, points_csv(clouds(20)))
    shows(page, "This gives 20 points")
    line.cut()
    shows(page, "The connection was lost for a moment. Give the file again.")
    upload(page, points_csv(clouds(30)))
    shows(page, "This gives 30 points")
    assert "was lost" not in text(page)


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        (["999999999"], "over the limit"),
        (['{"type": "open"}', *['{"type": "fit"}'] * 2000], "Too many"),
    ],
)
def test_more_than_a_browser_would_send_is_refused(server, messages, reason):
    with (
        connect(f"ws://127.0.0.1:{server.port}/live/socket", max_queue=None) as live,
        pytest.raises(ConnectionClosedError, match=reason),
    ):
        for message in messages:
            live.send(message)
        while live.recv(10):
            pass


def test_a_burst_of_steps_is_held_back_and_none_is_lost(visit):
    page = visit()
    page.evaluate(
        """() => { for (let at = 0; at < 1000; at++) document.querySelector("[data-event=tool][data-name=minus]").click() }"""
    )
    Board(page).click(-1, 2)
    page.wait_for_url("**_x-1,2&n=5")
    assert page.locator(".live > .toast").inner_text() == ""
