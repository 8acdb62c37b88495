"""Streamlit's HTML page, changed so that a first visit fetches everything side by side."""

import re
from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from dualsvm.live.assets import FONT, WEB, Parts

STATIC = Path(st.__file__).parent / "static"
SCRIPTS = STATIC / "static" / "js"
ELEMENTS = ("BidiComponent", "Html")  # Streamlit fetches their scripts only when it meets them
# Streamlit would redirect with the link in a header, which may be too long for a proxy.
WITHOUT_SLASH = (
    "<!DOCTYPE html><script>location.replace(location.href.replace(/\\/(?=[?#]|$)/, ''))</script>"
)


def _with_imports(scripts: Iterable[Path]) -> list[Path]:
    found = list(scripts)
    for script in found:
        names = re.findall(r'(?:from|import)"\./([^"]+)"', script.read_text(encoding="utf-8"))
        found += {SCRIPTS / name for name in names} - {*found}
    return found


def _hints() -> str:
    theirs = _with_imports(path for name in ELEMENTS for path in SCRIPTS.glob(f"{name}.*.js"))
    modules = [f"live/web/{path.name}" for path in WEB.glob("*.js")]
    modules += [f"static/js/{path.name}" for path in theirs]
    return "".join(
        [
            *(f'<link rel="modulepreload" href="{path}">' for path in sorted(modules)),
            f'<link rel="preload" as="font" crossorigin href="live/web/{FONT.name}">',
            '<script type="module" async src="live/web/view.js"></script>',  # which fetches Plotly
        ]
    )


def of_pages(names: Iterable[str]) -> dict[str, Parts]:
    html = (STATIC / "index.html").read_text(encoding="utf-8")
    page = (html.replace("</head>", f"{_hints()}</head>"),)
    return {"": page} | {
        path: parts
        for name in names
        for path, parts in ((name, page), (f"{name}/", (WITHOUT_SLASH,)))
    }
