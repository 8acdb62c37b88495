"""The one control for the transform, the kernel and the soft margin."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import streamlit as st

from dualsvm.core.model import HIGHEST_DEGREE, KINDS
from dualsvm.errors import InputError
from dualsvm.files.link import read_field
from dualsvm.text.numbers import coordinate
from dualsvm.ui.session import workspace
from dualsvm.ui.widgets import bound, plain


def _change(**changes: Any) -> None:
    sheet = workspace().sheet
    sheet.edit(sheet.points, replace(sheet.model, **changes))


def _number(name: str, label: str, value: Fraction) -> None:
    def store(text: str) -> None:
        try:
            _change(**{name: read_field(name, text)})
        except InputError as error:
            st.session_state["model complaint"] = str(error)

    st.text_input(label, **bound(name, coordinate(value), store))


def model_menu() -> None:
    model = workspace().sheet.model
    with st.popover(str(model), key="model-menu"):
        kind = bound("kind", model.kind, lambda kind: _change(kind=kind))
        st.radio("Transform or kernel", list(KINDS), format_func=KINDS.__getitem__, **kind)
        if model.kind in ("transform", "polynomial"):
            degree = bound("degree", model.degree, lambda degree: _change(degree=degree))
            st.number_input("Degree Q", 1, HIGHEST_DEGREE, **degree)
        if model.kind in ("polynomial", "rbf"):
            _number("gamma", "gamma", model.gamma)
        if model.kind == "polynomial":
            _number("coef0", "coef0", model.coef0)
        soft = bound("soft", model.C is not None, lambda on: _change(C=Fraction(1) if on else None))
        st.toggle("Soft margin", **soft)
        if model.C:
            _number("C", "C, the price of slack", model.C)
        if complaint := st.session_state.pop("model complaint", ""):
            st.error(plain(complaint))
