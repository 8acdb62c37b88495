import streamlit as st

from dualsvm.files.exports import sklearn_script
from dualsvm.ui import downloads
from dualsvm.ui.importing import importer
from dualsvm.ui.session import live, workspace
from dualsvm.ui.widgets import tabs

if tabs({"import": "Import", "export": "Export"}) == "import":
    importer()
else:
    analysis = workspace().analysis
    with st.container(horizontal=True):
        downloads.points_button("Points with α (CSV)")
        downloads.solution_button("Solution (JSON)")
        downloads.worksheet_button("Worked solution (HTML)")
    picture, script = st.columns(2)
    with picture:
        live("overview")
    if analysis.has_problem:
        script.markdown("The same problem in scikit-learn")
        script.code(sklearn_script(analysis.points, analysis.floats), wrap_lines=True)
