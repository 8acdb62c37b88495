"""What the app adds to Streamlit's server."""

import asyncio
import gc
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, WebSocketRoute
from threadpoolctl import threadpool_limits

from dualsvm.live import assets, socket
from dualsvm.live.events import Event
from dualsvm.live.frames import answer
from dualsvm.live.origin import SameOrigin
from dualsvm.live.workspace import Workspace
from dualsvm.shell.site import SITE
from dualsvm.solvers import workers
from dualsvm.text.catalogues import LANGUAGES, catalogue
from dualsvm.ui import first_page

# Streamlit sends its own scripts uncompressed. Their names change with their content.
FOR_EVER = "public, max-age=31536000, immutable"


def _base() -> str:
    return "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")])])


def routes() -> list[BaseRoute]:
    return [WebSocketRoute(f"{_base()}/live/socket", partial(socket.serve, SITE))]


def middleware() -> list[Middleware]:
    address, name = st.get_option("server.address"), st.get_option("browser.serverAddress")
    scripts = assets.of_files(*first_page.SCRIPTS.glob("*.js"))
    return [
        Middleware(SameOrigin, address=address or "", public_name=name),
        Middleware(assets.Assets, _base(), first_page.of_pages(SITE.pages), "no-cache"),
        Middleware(assets.Assets, f"{_base()}/live/web", assets.of_site(SITE), "no-cache"),
        Middleware(assets.Assets, f"{_base()}/static/js", scripts, FOR_EVER),
    ]


def _open_browser() -> None:
    webbrowser.open(f"http://localhost:{st.get_option('server.port')}{_base()}/")


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # So that the first visitor does not wait.
    answer(Workspace(SITE, SITE.pages["playground"]), [Event("open")])
    for language in LANGUAGES:
        catalogue(language)
    loop = asyncio.get_running_loop()
    loop.run_in_executor(None, assets.compressed, (assets.PLOTLY,))
    if not st.get_option("server.headless"):  # `st.App` skips Streamlit's own opener
        loop.call_later(0.5, loop.run_in_executor, None, _open_browser)
    workers.serve_many()
    gc.freeze()  # the collector need not scan the libraries again and again
    with threadpool_limits(1):  # one learner's large problem must not take every core
        yield
