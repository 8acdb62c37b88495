"""Who may use this server."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

POLICY_VIOLATION = 1008
LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|::1")


def _is_same_site(origin: str, host: str) -> bool:
    """A browser leaves out the scheme's own port, which a proxy may put in."""
    scheme, _, site = origin.partition("://")
    return host in (site, f"{site}:{443 if scheme == 'https' else 80}")


class SameOrigin:
    """Refuse what another site's page asks of this server.

    This comes before Streamlit's own check, which looks up the machine's public address at an
    outside service. While the app listens on loopback, a foreign name that points there is
    refused too.
    """

    def __init__(self, app: ASGIApp, address: str, public_name: str) -> None:
        self.app, self.public_name = app, public_name.lower()
        self.local_only = bool(LOOPBACK.fullmatch(address.lower()))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = self._objection(Headers(scope=scope)) if scope["type"] != "lifespan" else ""
        if not reason:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close(POLICY_VIOLATION, reason)
        else:
            await PlainTextResponse(reason, status_code=403)(scope, receive, send)

    def _objection(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if origin is not None and not _is_same_site(origin.lower(), host):
            return "Requests from other sites are refused."
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return "The Host header is malformed."
        if self.local_only and name != self.public_name and not LOOPBACK.fullmatch(name):
            return "Use localhost, or name this host in STREAMLIT_BROWSER_SERVER_ADDRESS."
        return ""
