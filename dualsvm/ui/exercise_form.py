"""One exercise: its question, its answer fields, and help that grows with each wrong answer."""

import streamlit as st

from dualsvm.core.model import Model
from dualsvm.errors import InputError
from dualsvm.topics.practice.exercises import COUNT, Exercise, exercise
from dualsvm.ui.session import live, workspace
from dualsvm.ui.widgets import locked, prose

WRONG_BEFORE_HINT = 2
WRONG_BEFORE_SOLUTION = 3


def exercise_form() -> None:
    mine = workspace()
    number, seed = mine.settings.exercise, mine.settings.seed
    task = exercise(seed, number - 1)
    words, picture = st.columns(2)
    with words:
        st.markdown(prose(task.question))
        _answer(task, f"{seed} {number}")
        with st.container(horizontal=True):
            st.button("Next exercise", on_click=locked(mine.set, exercise=number % COUNT + 1))
            if task.points is not None and st.button("Open in the Playground"):
                locked(mine.sheet.load, task.points, Model())()
                st.switch_page("pages/playground.py")
    if task.points is not None:
        with picture:
            live("exercise")


def _answer(task: Exercise, key: str) -> None:
    with st.form(f"exercise {key}", border=False):
        answers = [
            st.radio(
                prose(field.label),
                field.options,
                None,
                prose,
                key=f"{key} {at}",
                persist_state="session",
            )
            if field.options
            else st.text_input(prose(field.label), key=f"{key} {at}", persist_state="session")
            for at, field in enumerate(task.fields)
        ]
        submitted = st.form_submit_button("Check", type="primary")
    wrong: dict[str, int] = st.session_state.setdefault("wrong answers", {})
    solved = False
    if submitted:
        try:
            verdict = task.mark([answer or "" for answer in answers])
        except InputError as error:
            st.info(prose(str(error)))
        else:
            (st.success if verdict.right else st.error)(prose(verdict.message))
            solved, wrong[key] = verdict.right, wrong.get(key, 0) + (not verdict.right)
    if not solved and wrong.get(key, 0) >= WRONG_BEFORE_HINT:
        st.info(f"**Hint.** {prose(task.hint)}")
    if solved or wrong.get(key, 0) >= WRONG_BEFORE_SOLUTION:
        with st.expander("The worked solution", expanded=not solved):
            st.markdown("  \n".join(map(prose, task.worked)))
