"""The learner's workspace, and the live views of it."""

from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from dualsvm.live.frames import draw
from dualsvm.live.workspace import Workspace
from dualsvm.session.analysis import TIME_LIMIT
from dualsvm.ui.server import live_path

BUSY = f"Working… A solve stops after {TIME_LIMIT} seconds."
MOUNT = """
export default function (component) {
  const view = import(`${location.origin}${component.data.base}/web/view.js`)
  view.then(({ mount }) => mount(component))
  return () => view.then(({ unmount }) => unmount(component.parentElement))
}
"""


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        fields = [
            (name, value) for name in st.query_params for value in st.query_params.get_all(name)
        ]
        st.session_state.workspace = Workspace(urlencode(fields, safe=",/"))
    return st.session_state.workspace


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("dualsvm_live", js=MOUNT, isolate_styles=False)


def live(scene: str, key: str = "scene", width: str = "stretch") -> None:
    """Show a live view. Scenes that take turns in one place share a key, and so an element."""
    mine = workspace()
    frame = draw(mine, scene)
    data = {"base": live_path(), "token": mine.token, "scene": scene, "frame": frame, "busy": BUSY}
    _component()(key=key, data=data, width=width, on_rerun_change=lambda: None)


def solve_with_progress() -> None:
    analysis, place = workspace().analysis, st.empty()
    shown = 0.0

    def report(spent: float) -> None:
        nonlocal shown
        if spent > shown + 0.3:
            shown = spent
            text = f"Solving: {spent:.0f} s so far. It stops at {TIME_LIMIT} s."
            place.progress(min(spent / TIME_LIMIT, 1.0), text)

    analysis.report = report
    try:
        analysis.outcome()
    finally:
        analysis.report = None
    place.empty()
