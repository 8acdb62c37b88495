import streamlit as st

from dualsvm.files.link import HIGHEST_SEED
from dualsvm.topics.practice.challenges import CHALLENGES
from dualsvm.topics.practice.exercises import TITLES
from dualsvm.ui.exercise_form import exercise_form
from dualsvm.ui.session import live
from dualsvm.ui.widgets import choice, setting, tabs

if tabs({"exercises": "Exercises", "challenges": "Board challenges"}) == "challenges":
    choice(
        "Challenge",
        "challenge",
        {n: each.title for n, each in enumerate(CHALLENGES.values(), start=1)},
    )
    live("challenge")
else:
    titles = {n: f"{n}. {title}" for n, title in enumerate(TITLES, start=1)}
    with st.container(horizontal=True):
        st.selectbox(
            "Exercise",
            list(titles),
            format_func=titles.__getitem__,
            width=420,
            **setting("exercise"),
        )
        about = "Each set has its own numbers. Copy link gives a class this very set."
        st.number_input("Set", 0, HIGHEST_SEED, help=about, width=170, **setting("seed"))
    exercise_form()
