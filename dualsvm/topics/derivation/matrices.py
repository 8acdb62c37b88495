"""The dual QP's inputs, in the course's form and in cvxopt's."""

import numpy as np

from dualsvm.arithmetic import Array, rational
from dualsvm.core.problem import Problem

MOST_WRITTEN = 8  # points; beyond this the matrices are described instead


def qp_inputs(problem: Problem) -> dict[str, dict[str, Array | str]]:
    """Map each convention to its named matrices, each as rows of numbers or as a description."""
    N, soft = problem.N, problem.is_soft
    course: dict[str, Array | str] = {
        "Q": f"Q_D, {N:,} × {N:,}",
        "pᵀ": "all −1",
        "A": f"the rows yᵀ and −yᵀ, then I{' and −I' * soft}",
        "c": f"all 0{', then all −C' * soft}",
    }
    cvxopt: dict[str, Array | str] = {
        "P": course["Q"],
        "qᵀ": course["pᵀ"],
        "G": f"−I{', then I' * soft}",
        "h": f"all 0{', then all C' * soft}",
        "A": "the row yᵀ",
        "b": "0",
    }
    if N <= MOST_WRITTEN:
        Q, y, ones = problem.Q(np.arange(N)), problem.y[None], np.ones((1, N), dtype=int)
        G, h = -np.identity(N, dtype=int), np.zeros((N, 1), dtype=object)
        if soft:
            G, h = np.vstack([G, -G]), np.vstack([h, h + rational(problem.C)])
        course = {"Q": Q, "pᵀ": -ones, "A": np.vstack([y, -y, -G]), "c": np.vstack([[0], [0], -h])}
        cvxopt = {"P": Q, "qᵀ": -ones, "G": G, "h": h, "A": y, "b": np.zeros((1, 1))}
    return {
        "The course: minimise ½αᵀQα + pᵀα with Aα ≥ c. The equality is split in two.": course,
        "cvxopt: minimise ½αᵀPα + qᵀα with Gα ≤ h and Aα = b.": cvxopt,
    }
