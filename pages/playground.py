import streamlit as st

from dualsvm.session.examples import EXAMPLES
from dualsvm.ui.model_menu import model_menu
from dualsvm.ui.session import live, workspace
from dualsvm.ui.widgets import choice, locked


def load_example() -> None:
    workspace().sheet.load_example(EXAMPLES[st.session_state.example])


with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
    choice("View", "view", {"primal": "Primal", "dual": "Dual", "both": "Side by side"})
    st.menu_button("Examples", list(EXAMPLES), key="example", on_click=locked(load_example))
    model_menu()
live("playground")
