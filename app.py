"""The dualsvm app. Start it with `streamlit run app.py`."""

import streamlit as st

from dualsvm.ui import frame, server


def main() -> None:
    frame.run()


app = st.App(main, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
