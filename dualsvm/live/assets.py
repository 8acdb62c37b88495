"""The scripts, styles and font of the live views, and Streamlit's own, each compressed once."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from dualsvm.figures.palette import PALETTES
from dualsvm.live.views import Site

Parts = tuple[Path | str, ...]  # the files and text that make up one asset
WEB = Path(__file__).parent / "web"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
FONT = Path(str(files("dualsvm.text") / "stix-two-math.woff2"))
TYPES = {"": "text/html", ".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


def of_files(*paths: Path) -> dict[str, Parts]:
    return {path.name: (path,) for path in paths}


def of_site(site: Site) -> dict[str, Parts]:
    colours = "".join(
        f".live{'.dark' * (theme == 'dark')} {{ {'; '.join(map(': '.join, palette.items()))} }}\n"
        for theme, palette in PALETTES.items()
    )
    style: Parts = (WEB / "view.css", colours, *site.styles)
    return of_files(*WEB.iterdir(), PLOTLY, FONT) | {"view.css": style}


def _read(parts: Parts) -> bytes:
    return b"".join(part.encode() if isinstance(part, str) else part.read_bytes() for part in parts)


@cache
def compressed(parts: Parts) -> tuple[bytes, str]:
    content = gzip.compress(_read(parts), mtime=0)
    return content, f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'


class Assets:
    """Answer the requests for these assets under one folder, and pass on all others."""

    def __init__(self, app: ASGIApp, folder: str, assets: dict[str, Parts], caching: str) -> None:
        self.app, self.caching = app, caching
        self.assets = {f"{folder}/{name}": parts for name, parts in assets.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self.app
        if scope["type"] == "http" and scope["path"] in self.assets:
            respond = await run_in_threadpool(self._response, scope["path"], Headers(scope=scope))
        await respond(scope, receive, send)

    def _response(self, path: str, asked: Headers) -> Response:
        content, tag = compressed(self.assets[path])
        headers = {"Cache-Control": self.caching, "ETag": tag, "Vary": "Accept-Encoding"}
        if asked.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        kind = TYPES.get(Path(path.rpartition("/")[2]).suffix, "text/plain")
        if "gzip" not in asked.get("accept-encoding", ""):
            return Response(_read(self.assets[path]), headers=headers, media_type=kind)
        return Response(content, headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
