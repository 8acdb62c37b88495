r"""The SVM's standard formulas, each written once, as LaTeX macros that begin with a capital.

standard(r"\SignedScore \ge 1")
msg(r"It means $\Balance = 0$ and $\w = \Combination$.")
"""

import re

from dualsvm.arithmetic import AnyNumber
from dualsvm.text.formulas import Formula, tex

STANDARD = {
    "Objective": r"\half\w\T\w",
    "SoftObjective": r"\Objective + C\sum_n \xi_n",
    "SignedScore": r"y_n(\w\T \z_n + b)",  # the functional margin of point n
    "Constraint": r"\SignedScore \ge 1",
    "SoftConstraint": r"\SignedScore \ge 1 - \xi_n, \quad \xi_n \ge 0",
    "Bracket": r"1 - \SignedScore",
    "Lagrangian": r"\Objective + \sum_n \alpha_n(\Bracket)",
    "Balance": r"\sum_n y_n \alpha_n",
    "Combination": r"\sum_n \alpha_n y_n \z_n",
    "DualValue": r"\sum_n \alpha_n - \Objective",
    "DualObjective": r"\half\valpha\T\QD\valpha - \sum_n \alpha_n",
    "Entry": r"y_n y_m \z_n\T \z_m",  # of Q_D
    "Slackness": r"\alpha_n(\Bracket) = 0",
    "SoftSlackness": r"\alpha_n(1 - \xi_n - \SignedScore) = 0, \quad (C - \alpha_n)\xi_n = 0",
    "Bias": r"y_n - \w\T \z_n",
    "Margin": r"1/\|\w\|",
}


def standard(template: str, /, **fields: Formula | AnyNumber) -> Formula:
    """Do as `tex` does, with the `STANDARD` macros too."""
    return tex(spelled_out(template), **fields)


def spelled_out(latex: str) -> str:
    def meaning(macro: re.Match[str]) -> str:
        return spelled_out(STANDARD[macro[1]]) if macro[1] in STANDARD else macro[0]

    return re.sub(r"\\([A-Z][A-Za-z]*)", meaning, latex)
