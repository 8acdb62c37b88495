"""Streamlit's part of the app: the menu of pages, and the component that shows one live."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from dualsvm.lessons.analysis import TIME_LIMIT
from dualsvm.shell.site import SITE
from dualsvm.text.catalogues import best_language
from dualsvm.text.messages import msg, reading_in

FOLDER = Path(__file__).parent
STYLE = f"<style>{(FOLDER / 'page.css').read_text(encoding='utf-8')}</style>"
# What the browser must be able to say without asking Python.
WORDS = {
    "busy": msg("Working… A solve stops after %(limit)s seconds.", limit=TIME_LIMIT),
    "sending": msg("Sending your data to the server…"),
    "resending": msg("The connection dropped. Sending your data again…"),
    "receiving": msg("Receiving your data from the server…"),
    "offline": msg("The server cannot be reached. Keep this tab open, so that nothing is lost."),
    "unloaded": msg("The boards could not be loaded. Check the connection, and reload the page."),
    "failed": msg("The server refused that step, so it was left out."),
    "partial": msg(
        "The browser could not read all of your work, so this file lacks some. Reload, "
        "and save again."
    ),
    "copied": msg("Copied."),
    "copyByHand": msg("Copy this:"),
    "undeleted": msg(
        "The browser would not delete it. Try again, or clear this site's data in the "
        "browser's settings."
    ),
    "latexCopied": msg("The formula is copied as LaTeX."),
}


def _language() -> str:
    """The document owns the language. The browser passes it on, for the menu."""
    return best_language([st.session_state.get("language", ""), st.context.locale or ""])


def run() -> None:
    with reading_in(_language()):
        pages = [
            st.Page(f"pages/{page.name}.py", title=str(page.title)) for page in SITE.pages.values()
        ]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · dualsvm", layout="wide")
    st.html(STYLE)
    page.run()


@cache
def _component() -> Callable[..., Any]:
    script = (FOLDER / "mount.js").read_text(encoding="utf-8")
    return st.components.v2.component("dualsvm_live", js=script, isolate_styles=False)


def show(page: str) -> None:
    def keep_language() -> None:
        st.session_state["language"] = st.session_state["live"]["language"] or ""

    with reading_in(_language()):
        words = {name: str(message) for name, message in WORDS.items()}
    data = {"page": page, "pages": list(SITE.pages), "language": _language(), "words": words}
    _component()(key="live", data=data, on_language_change=keep_language)
