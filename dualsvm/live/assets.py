"""The scripts, styles and font of the live views, and Streamlit's own, each compressed once."""

import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from dualsvm.figures.palette import PALETTES
from dualsvm.live.views import Site

Parts = tuple[Path | str, ...]  # the files and text that make up one asset
WEB = Path(__file__).parent / "web"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}


def of_files(*paths: Path) -> dict[str, Parts]:
    return {path.name: (path,) for path in paths}


def of_site(site: Site) -> dict[str, Parts]:
    colours = "".join(
        f".live{'.dark' * (theme == 'dark')} {{ {'; '.join(map(': '.join, palette.items()))} }}\n"
        for theme, palette in PALETTES.items()
    )
    style = (WEB / "view.css", colours, *site.styles)
    return of_files(*WEB.iterdir(), PLOTLY) | {"view.css": style}


def _read(parts: Parts) -> bytes:
    return b"".join(part.encode() if isinstance(part, str) else part.read_bytes() for part in parts)


@cache
def compressed(parts: Parts) -> tuple[bytes, str]:
    content = gzip.compress(_read(parts), mtime=0)
    return content, f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'


def endpoint(assets: dict[str, Parts], caching: str) -> Callable[[Request], Response]:
    def serve(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in assets:
            return PlainTextResponse("There is no such file.", status_code=404)
        content, tag = compressed(assets[name])
        headers = {"Cache-Control": caching, "ETag": tag, "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(_read(assets[name]), headers=headers, media_type=kind)
        return Response(content, headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)

    return serve
