"""A solution as JSON, and its problem as a script for cvxopt or scikit-learn."""

import math

import orjson

from dualsvm.arithmetic import Array
from dualsvm.core.kernels import RBF, Polynomial, Transform
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.text.numbers import spell

MOST_INLINE = 400  # coordinates; beyond this a script reads the exported CSV


def solution_json(points: Points, solution: Solution) -> bytes:
    problem, exact = solution.problem, solution.exact
    kernel = {name: float(value) for name, value in vars(problem.kernel).items()}
    document = {
        "format": "dualsvm solution 1",
        "kernel": {"kind": type(problem.kernel).__name__.lower(), **kernel},
        "C": float(problem.C) if problem.is_soft else None,
        "feature_names": points.feature_names,
        "classes": dict(zip(("-1", "+1"), points.class_names, strict=True)),
        "points": problem.X.tolist(),
        "labels": points.y.tolist(),
        "w": None if solution.w is None else solution.w.tolist(),
        "b": solution.b,
        "b_unique": solution.b_unique,
        "margin": solution.margin,
        "primal_value": solution.primal_value,
        "dual_value": solution.dual_value,
        "alpha": solution.alpha.tolist(),
        "alpha_unique": bool(solution.alpha_unique),
        "support": solution.support.tolist(),
        "candidates": solution.candidates.tolist(),
        "exact": exact and {"points": [list(map(spell, row)) for row in points.X], **vars(exact)},
    }
    return orjson.dumps(document, default=str, option=orjson.OPT_INDENT_2)


def sklearn_script(points: Points, problem: Problem) -> str:
    kernel = problem.kernel
    settings = 'kernel="linear"'
    if isinstance(kernel, Polynomial):
        settings = (
            f'kernel="poly", degree={kernel.degree}, gamma={spell(kernel.gamma)}, '
            f"coef0={spell(kernel.coef0)}"
        )
    elif isinstance(kernel, RBF):
        settings = f'kernel="rbf", gamma={spell(kernel.gamma)}'
    lines = ["import numpy as np", "from sklearn.svm import SVC", "", *_data(points), ""]
    if isinstance(kernel, Transform):
        lines.append("# This kernel gives the same boundary as the explicit transform.")
    if not problem.is_soft:
        lines.append("# SVC has no hard margin: a large C only approximates it.")
    lines += [
        f"svm = SVC({settings}, C={spell(problem.C) if problem.is_soft else '1e10'}, tol=1e-8)",
        "svm.fit(X, y)",
        *(['print("w =", svm.coef_[0])'] if problem.is_linear else []),
        'print("b =", svm.intercept_[0])',
        'print("support vectors, from 0:", svm.support_)',
        'print("their y * alpha =", svm.dual_coef_[0])',
    ]
    return "\n".join(lines) + "\n"


def cvxopt_script(points: Points, problem: Problem) -> str:
    kernel = problem.kernel
    products = "X @ X.T"
    if isinstance(kernel, Polynomial):
        products = f"({spell(kernel.gamma)} * X @ X.T + {spell(kernel.coef0)}) ** {kernel.degree}"
        products += " - 1" * isinstance(kernel, Transform)
    elif isinstance(kernel, RBF):
        products = f"np.exp(-{spell(kernel.gamma)} * ((X[:, None] - X) ** 2).sum(axis=2))"
    bounds = "G, h = -np.eye(N), np.zeros(N)  # -alpha <= 0"
    if math.isfinite(problem.C):
        bounds = (
            "G = np.vstack([-np.eye(N), np.eye(N)])  # -alpha <= 0 and alpha <= C\n"
            f"h = np.r_[np.zeros(N), np.full(N, float({spell(problem.C)}))]"
        )
    lines = [
        "import numpy as np",
        "from cvxopt import matrix, solvers",
        "",
        *_data(points),
        "N = len(y)",
        "",
        f"Q_D = np.outer(y, y) * ({products})",
        bounds,
        "A, b = y.reshape(1, N), np.zeros(1)  # y . alpha = 0",
        "result = solvers.qp(*map(matrix, (Q_D, -np.ones(N), G, h, A, b)))",
        "",
        'alpha = np.ravel(result["x"])',
        'print("alpha =", alpha.round(4))',
        'print("bound =", -result["primal objective"])  # cvxopt minimises the negative',
    ]
    return "\n".join(lines) + "\n"


def _data(points: Points) -> list[str]:
    if points.X.size > MOST_INLINE:
        return [
            "import dualsvm",
            "",
            'data = dualsvm.read_points("points.csv")  # download it from the page Your data',
            "X, y = data.X.astype(float), data.y.astype(float)",
        ]
    rows = ", ".join(map(_listed, points.X))
    return [
        f"X = np.array([{rows}], dtype=float)",
        f"y = np.array({_listed(points.y)}, dtype=float)",
    ]


def _listed(values: Array) -> str:
    return f"[{', '.join(map(spell, values.tolist()))}]"
