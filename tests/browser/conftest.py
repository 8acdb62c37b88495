import shutil

import pytest
from marionette_driver.marionette import Marionette

from tests.browser.harness import LAPTOP, Server, chromium, free_port, settle


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a page. The test fails if it throws, shows an exception or asks another host."""
    contexts, faults = [], []

    def open_page(path="", base=server.url, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(**{"viewport": LAPTOP, "permissions": permissions} | options)
        contexts.append(context)
        page = context.new_page()
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        local = ("http://127.0.0.1:", "blob:", "data:")
        context.on(
            "request", lambda request: request.url.startswith(local) or faults.append(request)
        )
        page.goto(f"{base}/{path}")
        settle(page)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults and not server.new_faults()


# Firefox must ask no other host, for updates or anything else.
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@pytest.fixture(scope="module")
def marionette(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is missing: run make test, which installs it"
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    driver = Marionette(bin=program, port=free_port(), headless=True, prefs=OFFLINE, gecko_log=log)
    driver.start_session()
    driver.set_window_rect(width=LAPTOP["width"], height=LAPTOP["height"] + 150)
    yield driver
    driver.cleanup()
