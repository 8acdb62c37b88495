import streamlit as st

from dualsvm.topics.cost import counts as cost
from dualsvm.topics.further import race
from dualsvm.ui.session import live, workspace
from dualsvm.ui.widgets import prose, tabs

TABS = {
    "count": "Count",
    "race": "Race",
    "rounds": "The special solver",
    "raw": "What cvxopt prints",
}
LARGEST = 10**12


def choose(N: int, dimension: int) -> None:
    st.session_state.update(N=N, dimension=dimension)


def count() -> None:
    if "N" not in st.session_state:
        choose(*next(iter(cost.PRESETS.values())))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        N = st.number_input("Points N", 2, LARGEST, step=1000, key="N", width=170)
        dimension = st.number_input("Features d̃", 1, LARGEST, step=10, key="dimension", width=170)
        for name, preset in cost.PRESETS.items():
            st.button(name, on_click=choose, args=preset)
    rows = [f"| {' | '.join(row)} |" for row in cost.comparison(N, dimension)]
    st.markdown("\n".join(["| cost | primal | dual |", "|---|---|---|", *rows]))
    for sentence in cost.conclusions(N, dimension):
        st.markdown(prose(sentence))


def run_race() -> None:
    name = st.segmented_control(
        "Race",
        list(race.RACES),
        default=next(iter(race.RACES)),
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )
    st.markdown(f"{prose(race.RACES[name].about)} A method drops out once it is slow or too large.")
    laps = workspace().laps
    start, progress = st.button("Start the race", type="primary"), st.empty()
    if start:
        finished = []
        for lap in race.run(race.RACES[name]):
            finished.append(lap)
            progress.progress(lap.done, f"{lap.runner} at {lap.size:,}")
        laps[name] = finished
        progress.empty()
    if name in laps:
        live(f"race {name}")


match tabs(TABS):
    case "count":
        count()
    case "race":
        run_race()
    case scene:
        live(scene)
