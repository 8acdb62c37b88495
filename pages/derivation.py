import streamlit as st

from dualsvm.files.exports import cvxopt_script
from dualsvm.topics.derivation.steps import DUAL_OF_THE_DUAL, STEPS
from dualsvm.ui.downloads import worksheet_button
from dualsvm.ui.session import live, workspace
from dualsvm.ui.widgets import choice, locked, prose

analysis = workspace().analysis
number = choice("Step", "step", {n: f"{n} · {step.name}" for n, step in enumerate(STEPS, start=1)})
step = STEPS[number - 1]

words, formula = st.columns(2, vertical_alignment="center")
words.markdown(prose(step.idea))
# Inline, because a displayed formula cannot wrap on a phone.
latex = step.soft_formula if analysis.model.C else step.formula
formula.markdown(rf"$\displaystyle {latex}$", text_alignment="center")
changes = [f"**Soft margin.** {step.soft_change}"] * bool(analysis.model.C)
changes += [f"**Kernel.** {prose(step.kernel_change)}"] * (not analysis.model.kernel.explicit)
with st.container():
    if changes:
        st.caption(" ".join(changes))

live(f"step {number}")

if number == 6 and analysis.has_problem:
    with st.expander("A cvxopt script for these points"):
        st.code(cvxopt_script(analysis.points, analysis.floats), wrap_lines=True)
if number == 7:
    with st.expander(
        "The dual of the dual is the primal again", key="again", on_change="rerun"
    ) as box:
        for sentence, line in DUAL_OF_THE_DUAL if box.open else ():
            st.markdown(sentence)
            st.latex(line)

with st.container(horizontal=True):
    if number < len(STEPS):
        st.button(
            f"Next step: {STEPS[number].name}",
            on_click=locked(workspace().set, step=number + 1),
        )
    worksheet_button("Download the worked solution")
