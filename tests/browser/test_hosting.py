import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from urllib.error import HTTPError

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from dualsvm.files.link import LONGEST
from tests.browser.classroom import run_class, seat
from tests.browser.harness import ROOT, Board, Server, go_to, press, shows, wait_until

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
LOCATION, REPLICAS = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)


def test_a_class_loses_no_edit_and_shares_none(server):
    results = run_class(server.url, lambda: None, turns=4, pause=0.2)
    assert len({str(meant) for _, meant, _ in results}) == 30
    for _, meant, held in results:
        assert held == meant


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("{", "not JSON"),
        (b"\0", "not JSON"),
        ("[]", "needs a type"),
        (" " * 110_000, "over the limit"),
        (json.dumps({"type": "down", "x": "1"}), "bad field: x"),
        (json.dumps({"type": "open", "content": ""}), "bad field: content"),
    ],
    ids=range(6),
)
def test_a_bad_event_is_refused_with_its_reason(server, message, reason):
    with connect(f"ws://127.0.0.1:{server.port}/live/socket") as live:
        live.send(message)
        with pytest.raises(ConnectionClosedError, match=reason):
            live.recv(10)


def test_scripts_are_sent_compressed(server):
    page = urllib.request.urlopen(server.url).read().decode()
    for path in (re.search(r"static/js/[^\"]+", page)[0], "live/web/plotly.min.js"):
        request = urllib.request.Request(f"{server.url}/{path}", None, {"Accept-Encoding": "gzip"})
        plain = urllib.request.urlopen(f"{server.url}/{path}").read()
        assert gzip.decompress(urllib.request.urlopen(request).read()) == plain


@pytest.mark.parametrize("path", ["live/socket", "_stcore/stream"])
def test_another_sites_socket_is_refused(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/{path}", origin="http://127.0.0.1:1")


@pytest.mark.parametrize(
    ("name", "headers", "status"),
    [
        ("view.js", {"Origin": "null"}, 403),
        ("view.js", {"Host": "a.invalid"}, 403),
    ],
)
def test_other_requests_are_refused(server, name, headers, status):
    with pytest.raises(HTTPError, match=str(status)):
        urllib.request.urlopen(
            urllib.request.Request(f"{server.url}/live/web/{name}", None, headers)
        )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")
def test_it_listens_on_one_loopback_address(server):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port), 5)


@contextmanager
def nginx(folder, location, outside="", prefix="/svm"):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "nginx is missing: run make test, which installs it"
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)

    def command(port):
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder / 'pid'}; events {{}} http {{"
            f"access_log off; {scratch} {outside} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        return [program, "-e", "stderr", "-c", str(folder / "nginx.conf")]

    with Server(command=command, prefix=prefix) as proxy:
        yield proxy


def use(page, folder):
    Board(page).click(4, 1)
    Board(page).expect(n=5)
    go_to(page, "Lower bounds")
    page.wait_for_url("**n=5")
    page.reload()
    shows(page, "α₅")
    assert page.url.startswith(f"{folder}/lower_bounds?")


def test_two_replicas_behind_nginx_as_the_manual_says(visit, tmp_path):
    flags = "--server.baseUrlPath=svm", "--browser.serverAddress=ML.Example.edu"
    with Server(*flags, prefix="/svm") as first, Server(*flags, prefix="/svm") as second:
        upstream = REPLICAS.replace("8501", str(first.port)).replace("8502", str(second.port))
        with nginx(tmp_path, LOCATION.replace("127.0.0.1:8501", "dualsvm"), upstream) as proxy:
            page = visit(base=proxy.url)
            use(page, proxy.url)
            longest = "v=2&points=x0,0_o2,2&n=2".ljust(LONGEST, "&")
            linked = visit(f"cost/?{longest}", base=proxy.url)
            assert linked.url.startswith(f"{proxy.url}/cost?") and linked.url.endswith("n=2")
            named = {"Host": "ml.example.edu:443", "Origin": "https://ml.example.edu"}
            assert urllib.request.urlopen(urllib.request.Request(f"{first.url}/", None, named))
            for replica in (first, second):  # the tab's socket is on one of them
                replica.__exit__()
                with seat(proxy.url) as send:
                    assert send("refresh")["link"].endswith("n=4")
                replica.__enter__()
            page.goto(proxy.url + "/")
            Board(page).expect(n=5)


def test_a_prefix_may_hold_a_dot(visit):
    with Server("--server.baseUrlPath=ml-2027.1", prefix="/ml-2027.1") as server:
        Board(visit(base=server.url)).expect(n=4)


def test_in_a_frame_behind_a_proxy_that_strips_its_prefix(browser, server, tmp_path):
    stripping = LOCATION.replace("/svm/", "/~/+/").replace("8501", f"{server.port}/")
    link = "http://127.0.0.1:$server_port/~/+/?embed=true&v=1&points=x0,0_o2,2&n=2"
    frame = f'<iframe src="{link}" width=1200 height=700></iframe>'
    course = f"location /course {{ default_type text/html; return 200 '{frame}'; }}"
    with (
        nginx(tmp_path, stripping + course, prefix="/~/+") as proxy,
        browser.new_context() as context,
    ):
        page = context.new_page()
        page.goto(f"{proxy.url}/cost/")
        page.wait_for_url(f"{proxy.url}/cost?*")
        page.goto(f"{proxy.url}/")
        use(page, proxy.url)
        page.goto(f"http://localhost:{proxy.port}/course")
        app = page.frames[1]
        Board(app).expect(n=2)
        press(app, "Copy link")
        assert "x0,0_o2,2" in app.locator("dialog textarea").input_value()
        page.keyboard.press("Escape")
        app.get_by_role("button", name="Next:").click()
        app.wait_for_url("**/derivation?embed=true&*")


def test_our_scripts_are_fetched_once_and_without_waiting_for_streamlit(browser, server):
    with browser.new_context() as context:
        held, asked = [], []
        context.route("**/_stcore/health", lambda route: held.append(route), times=1)
        context.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
        page = context.new_page()
        page.goto(server.url)
        page.wait_for_function("Boolean(window.Plotly)")
        wait_until(lambda: page.evaluate("0") or held)
        early = [name for name in asked if name.endswith(".js")]
        held[0].continue_()
        Board(page).expect(n=4)
        assert [name for name in asked if name.endswith(".js")] == early
        assert len(early) == len({*early})


def test_a_script_that_fails_to_load_is_named(browser, server):
    with browser.new_context() as context:
        context.route("**/plotly.min.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(server.url)
        page.get_by_text("could not be loaded").wait_for()


def test_it_opens_a_browser(tmp_path, monkeypatch):
    opened, opener = tmp_path / "opened", tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    opener.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(opener))
    with Server("--server.headless=false") as server:
        wait_until(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == f"http://localhost:{server.port}/\n"


def test_the_wheel_starts_the_app_outside_the_checkout(visit, tmp_path):
    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, ROOT]
    subprocess.run(install, check=True)
    assert {path.name.partition("-")[0] for path in target.iterdir()} == {"bin", "dualsvm"}

    def command(port):
        script = str(target / "bin" / "dualsvm")
        return [
            "env",
            f"PYTHONPATH={target}",
            sys.executable,
            script,
            f"--port={port}",
            "--no-browser",
        ]

    with Server(command=command, cwd=tmp_path) as server:
        page = visit(base=server.url)
        Board(page).click(4, 1)
        Board(page).expect(n=5)
        assert (
            page.get_by_role("button", name="繁體中文").count() == 1
        )  # so the catalogue came along
        assert page.get_by_test_id("stAppDeployButton").count() == 0  # so our settings came along
