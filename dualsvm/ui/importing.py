"""Uploading or pasting a table, previewing it, and choosing what becomes the points."""

import streamlit as st

from dualsvm.core.model import Model
from dualsvm.core.points import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Points
from dualsvm.errors import InputError
from dualsvm.files.limits import MOST_BYTES
from dualsvm.files.reading import Table, read_table, suggest, to_points
from dualsvm.session.analysis import LONG_JOB
from dualsvm.text.numbers import counted
from dualsvm.ui.session import workspace
from dualsvm.ui.widgets import locked, plain

LIMITS = (
    f"CSV, TSV, .dat, .txt, .xlsx or libsvm's format. Up to {MOST_ROWS:,} rows, {MOST_COLUMNS:,} "
    f"features, {MOST_CELLS:,} cells and {MOST_BYTES // 10**6} MB."
)
PREVIEW_COLUMNS = 12


def importer() -> None:
    upload, paste = st.columns(2)
    file = upload.file_uploader("Upload a file", help=LIMITS)
    text = paste.text_area(
        "Or paste a table", placeholder="x1, x2, y\n0, 0, -1\n3/2, 0, 1", height=100
    )
    paste.button("Read the pasted table")  # leaving the box is what hands its text over
    upload.caption(LIMITS)
    source = _latest(file.file_id if file else "", text.strip())
    try:
        if source == "file" and file:
            _preview(_table(file.file_id, file.getvalue(), file.name), file.file_id)
        elif source == "text":
            _preview(
                _table(text, text.encode(errors="replace"), "the pasted table"), str(hash(text))
            )
    except InputError as error:
        st.error(plain(str(error)))


def _latest(file_id: str, text: str) -> str:
    """Say which of the two sources to show: the one that was given last."""
    given = {name: value for name, value in (("text", text), ("file", file_id)) if value}
    before, source = st.session_state.get("sources", ({}, ""))
    source = next((name for name in given if given[name] != before.get(name)), source)
    st.session_state["sources"] = given, source
    return source if source in given else next(iter(given), "")


def _table(identity: str, content: bytes, name: str) -> Table:
    if st.session_state.get("table", ("", None))[0] != identity:
        with st.spinner("Reading…", show_time=True), LONG_JOB:
            st.session_state["table"] = identity, read_table(content, name)
    return st.session_state["table"][1]


def _preview(table: Table, key: str) -> None:
    def name(column: int) -> str:
        return table.names[column][:60]

    shown = range(min(len(table.names), PREVIEW_COLUMNS))
    head = table.head()
    st.dataframe({f"{k + 1}. {name(k)}": [row[k] for row in head] for k in shown}, hide_index=True)
    first, second, third = st.columns(3)
    guess = suggest(table)
    label = first.selectbox(
        "Label column", range(len(table.names)), guess.label, name, key=f"label {key}"
    )
    if label is None:
        raise InputError(*guess.label_notes)
    choices, key = suggest(table, label), f"{key} {label}"
    classes = list(choices.classes)
    if len(classes) < 2:
        to_points(table, label)  # which says what is wrong with this column
    positive = second.selectbox("Class ○ (+1)", classes, int(len(classes) == 2), key=f"plus {key}")
    negative = third.selectbox(
        "Class × (−1)", [c for c in classes if c != positive], key=f"minus {key} {positive}"
    )
    features = st.multiselect(
        "Features", choices.possible_features, choices.features, name, key=f"features {key}"
    )

    wanted = (key, positive, negative, tuple(features))
    if st.session_state.get("previewed", ((), None))[0] != wanted:
        st.session_state["previewed"] = (
            wanted,
            to_points(table, label, positive, negative, features),
        )
    points = st.session_state["previewed"][1]
    _offer(points)
    st.text("\n".join(points.notes))


def _offer(points: Points) -> None:
    sheet = workspace().sheet
    size = f"{counted(len(points), 'point')} with {counted(points.d, 'feature')}"
    if sheet.points is not points:
        st.button(f"Use these {size}", type="primary", on_click=locked(sheet.load, points, Model()))
        return
    st.success(f"The board now holds these {size}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Undo the import", on_click=locked(sheet.step_back))
        st.page_link("pages/playground.py", label="See them in the Playground →")
