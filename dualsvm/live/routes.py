"""The server's side of the live views: their socket, their scripts, and who may use them."""

import asyncio
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from dualsvm.errors import InputError
from dualsvm.live.events import Message, read_message
from dualsvm.live.frames import answer

WEB = Path(__file__).parent / "web"
ASSETS = {path.name: path for path in WEB.iterdir()}
ASSETS["plotly.min.js"] = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
POLICY_VIOLATION = 1008
LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|::1")

# Python runs one thread at a time, so more threads only slow each other. Drags queue in a lane
# of their own, where they drop frames and do not hold up anyone's click.
DRAG_EVENTS = {"move", "pan", "zoom", "probe"}
LONGEST_TURN = 0.1  # seconds, after which a job goes on by itself and lets the next one start
_DRAGS, _CLICKS = asyncio.Lock(), asyncio.Lock()


def routes(base: str) -> list[BaseRoute]:
    return [Route(f"{base}/web/{{name}}", _asset), WebSocketRoute(f"{base}/socket", _socket)]


async def _asset(request: Request) -> Response:
    path = ASSETS.get(request.path_params["name"])
    if path is None:
        return PlainTextResponse("There is no such file.", status_code=404)
    response = FileResponse(path, stat_result=path.stat(), headers={"Cache-Control": "no-cache"})
    if request.headers.get("if-none-match") == response.headers["etag"]:
        return Response(status_code=304)
    return response


async def _socket(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while (received := await socket.receive())["type"] == "websocket.receive":
            try:
                message = read_message(received.get("text") or "")
                reply = await _in_turn(message)
            except InputError as error:
                await socket.close(
                    POLICY_VIOLATION, str(error).encode()[:120].decode(errors="ignore")
                )
                return
            await socket.send_text(reply)


async def _in_turn(message: Message) -> str:
    is_drag = {event.type for event in message.events} <= DRAG_EVENTS
    async with _DRAGS if is_drag else _CLICKS:
        job = asyncio.ensure_future(run_in_threadpool(answer, message))
        await asyncio.wait([job], timeout=LONGEST_TURN)
    return await job


class SameOrigin:
    """Refuse what another site's page asks of this server.

    This comes before Streamlit's own check, which looks up the machine's public address at an
    outside service. While the app listens on loopback, a foreign name that points there is
    refused too.
    """

    def __init__(self, app: ASGIApp, address: str, public_name: str) -> None:
        self.app, self.public_name = app, public_name
        self.local_only = bool(LOOPBACK.fullmatch(address))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = self._objection(Headers(scope=scope)) if scope["type"] != "lifespan" else ""
        if not reason:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close(POLICY_VIOLATION, reason)
        else:
            await PlainTextResponse(reason, status_code=403)(scope, receive, send)

    def _objection(self, headers: Headers) -> str:
        host, origin = headers.get("host", ""), headers.get("origin")
        if origin is not None and origin.partition("://")[2] != host:
            return "Requests from other sites are refused."
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return "The Host header is malformed."
        if self.local_only and name != self.public_name and not LOOPBACK.fullmatch(name):
            return "Use localhost, or name this host in STREAMLIT_BROWSER_SERVER_ADDRESS."
        return ""
