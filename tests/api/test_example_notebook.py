from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
A_TIME_LIMIT = """
dualsvm.solve(pixels, labels == 0, kernel=dualsvm.RBF(0.001), time_limit=600).predict(pixels[:9])
"""


def test_the_example_runs_in_a_real_kernel():
    notebook = nbformat.read(ROOT / "docs/example.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(A_TIME_LIMIT))  # which needs a worker
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.get("data", {}) for output in outputs]
    typeset = [data["text/markdown"] for data in shown if "text/markdown" in data]
    assert sum("application/vnd.plotly.v1+json" in data for data in shown) == 4
    assert len(typeset) == 4 and r"\frac{1}{\sqrt{2}}" in typeset[0]
    verdicts = [data["text/plain"] for data in shown if "Verdict" in data.get("text/plain", "")]
    assert ["right=True" in verdict for verdict in verdicts] == [True, False]
    assert "accuracy = 0.99" in "".join(output.get("text", "") for output in outputs)
