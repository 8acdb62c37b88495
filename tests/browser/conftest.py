import sys

import pytest

from tests.browser import engines
from tests.browser.harness import LAPTOP, Server, chromium, settle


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


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=["Firefox", "WebKit"])
def engine(request, tmp_path_factory):
    """Each engine but Chromium, which all other tests use."""
    if request.param is engines.webkit and sys.platform != "linux":
        pytest.skip("WebKit's driver is built only for Linux")
    with request.param(tmp_path_factory.mktemp("engine")) as running:
        yield running
