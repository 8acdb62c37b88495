"""Download buttons. Each makes its file when it is pressed, from the points as they are then."""

from collections.abc import Callable

import streamlit as st

from dualsvm.files.exports import solution_json
from dualsvm.files.writing import points_csv
from dualsvm.session.analysis import Analysis
from dualsvm.topics.derivation.worked_solution import worksheet
from dualsvm.ui.session import workspace


def _button(
    label: str, name: str, mime: str, make: Callable[[Analysis], bytes | str], key: str, ready: bool
) -> None:
    mine = workspace()

    def content() -> bytes | str:
        with mine.lock:
            return make(mine.analysis)

    st.download_button(label, content, name, mime, key, on_click="ignore", disabled=not ready)


def _csv(analysis: Analysis) -> bytes:
    if analysis.solution is None:
        return points_csv(analysis.points)
    roles = [analysis.role_names[role] for role in analysis.roles.tolist()]
    return points_csv(analysis.points, analysis.solution.multipliers, roles)


def points_button(label: str, key: str = "points") -> None:
    _button(label, "points.csv", "text/csv", _csv, key, len(workspace().sheet.points) > 0)


def solution_button(label: str) -> None:
    def make(analysis: Analysis) -> bytes:
        return solution_json(analysis.points, analysis.require_solution())

    ready = workspace().analysis.solution is not None
    _button(label, "solution.json", "application/json", make, "solution", ready)


def worksheet_button(label: str) -> None:
    _button(
        label,
        "worked-solution.html",
        "text/html",
        worksheet,
        "worksheet",
        workspace().analysis.has_problem,
    )
