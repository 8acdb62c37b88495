"""A problem as a script for cvxopt or scikit-learn, which prints its answer beside ours.

A script needs only NumPy and that one library, and ends within seconds.
"""

import re
import textwrap
from collections.abc import Iterable

from dualsvm.arithmetic import Array, Number, is_exact, round_up
from dualsvm.core.features import Features
from dualsvm.core.kernels import RBF, Polynomial, Transform
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import SCRIPT_AGREEMENT
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import spell

MOST_INLINE = 400  # coordinates; beyond this a script reads the exported CSV
MOST_IN_CVXOPT_SCRIPT = 2_500  # points; each of its steps costs N³
MOST_SVC_STEPS = 2_000_000
SVC_WORK = 10**9  # kernel values that SVC gets through in a few seconds
MOST_IN_SVC_CACHE = 10_000  # points whose whole kernel matrix fits in 400 MB

Outcome = Solution | DualSvmError


def needs_csv(points: Points) -> bool:
    return points.X.size > MOST_INLINE


def cvxopt_script(points: Points, problem: Problem, outcome: Outcome) -> str:
    lines = [*_opening(points, problem, "from cvxopt import matrix, solvers, sparse"), "N = len(y)"]
    if problem.N > MOST_IN_CVXOPT_SCRIPT:
        why = msg(
            "A general QP solver may take minutes on %(count)s points, since it stores and factors "
            "the whole matrix. Delete this line of the script to try it anyway.",
            count=problem.N,
        )
        lines.append(f"raise SystemExit({str(why)!r})")
    lines += ["", f"Q_D = np.outer(y, y) * ({_products(problem)})"]
    if problem.is_soft:
        lines += [
            f"C = {_float(problem.given_C)}",
            "G = np.vstack([-np.eye(N), np.eye(N)])  # -alpha <= 0, alpha <= C",
            "h = np.r_[np.zeros(N), np.full(N, C)]",
        ]
    else:
        lines.append("G, h = -np.eye(N), np.zeros(N)  # -alpha <= 0")
    failed = msg("cvxopt gave up, because rounding errors made its equations singular.")
    lines += [
        "A, c = y.reshape(1, N), np.zeros(1)  # y . alpha = 0",
        "Q, p, G, h, A, c = map(matrix, (Q_D, -np.ones(N), G, h, A, c))",
        "solvers.options.update(show_progress=False, abstol=0, reltol=1e-9, maxiters=50)",
        "try:",
        "    result = solvers.qp(Q, p, sparse(G), h, A, c)",
        '    alpha = np.ravel(result["x"])',
        "except (ArithmeticError, ValueError):",
        "    alpha = np.full(N, np.nan)",
        f"    {_say(failed)}",
        "bound = alpha.sum() - alpha @ Q_D @ alpha / 2",
        "",
    ]
    if not isinstance(outcome, Solution):
        return _script(*lines, *_without_an_answer(outcome, "bound"))
    why = msg(
        "They differ because rounding errors stopped cvxopt before it reached the optimum. This "
        "happens when the entries of Q_D differ greatly in size. The answer of dualsvm is proved."
    )
    return _script(
        *lines,
        *_comment(msg("cvxopt never gives an exact 0, so what is tiny is shown as 0.")),
        "shown = np.where(alpha < 1e-6 * alpha.max(), 0, alpha)",
        'np.set_printoptions(formatter={"float": "{:.5g}".format})',
        'print("alpha =", shown)',
        *_alpha_beside(outcome),
        *_compare("bound", outcome.dual_value, 0, _say(why)),
    )


def sklearn_script(points: Points, problem: Problem, outcome: Outcome) -> str:
    lines = _opening(points, problem, "from sklearn.svm import SVC")
    if isinstance(problem.kernel, Transform):
        lines += _comment(msg("This kernel gives the same boundary as the explicit transform."))
    C = problem.given_C
    if not problem.is_soft:
        lines += _comment(
            msg("SVC has no hard margin. If there is one, any C above its largest alpha gives it.")
        )
        C = round_up(10 * outcome.alpha.max()) if isinstance(outcome, Solution) else 1000
    per_step = problem.N * (1 if problem.N <= MOST_IN_SVC_CACHE else problem.d + 1)
    steps = int(round_up(min(MOST_SVC_STEPS, SVC_WORK / per_step)))
    lines += [
        f"svm = SVC({_svc_kernel(problem)}, C={_float(C)})",
        f"svm.set_params(tol=1e-7, max_iter={steps:_}, cache_size=400)",
        f"svm.fit({'Z' if isinstance(problem.kernel, Features) else 'X'}, y)",
        "b = svm.intercept_[0]",
        "",
    ]
    if not isinstance(outcome, Solution):
        return _script(*lines, *_without_an_answer(outcome, "b"))
    if problem.is_linear or isinstance(problem.kernel, Features):
        assert outcome.w is not None
        lines.append(f'print("w =", svm.coef_[0], "\\n  dualsvm: {_rounded(outcome.w)}")')
    why = msg(
        "They differ because SVC keeps its kernel values to only 7 digits, and stops after "
        "max_iter steps. Features on similar scales help it. The answer of dualsvm is proved."
    )
    return _script(
        *lines,
        'print("support_ =", svm.support_)',
        'print("y * alpha =", svm.dual_coef_[0])',
        f'print("#SV =", len(svm.support_), "\\n  dualsvm: {len(outcome.support)}")',
        *_other_optima(outcome),
        *_compare("b", outcome.b, SCRIPT_AGREEMENT, _say(why)),
    )


def _opening(points: Points, problem: Problem, library: str) -> list[str]:
    imports = ["import numpy as np", library, ""]
    if needs_csv(points):
        read = 'float(Fraction(cell.strip("\'")))' if is_exact(points.X) else "float(cell)"
        lines = [
            "import csv",
            *["from fractions import Fraction"] * is_exact(points.X),
            *imports,
            *_comment(msg("Download points.csv from the page Your data, into the same folder.")),
            'with open("points.csv", encoding="utf-8-sig", newline="") as file:',
            "    rows = list(csv.reader(file))[1:]",
            f"X = np.array([[{read} for cell in row[:{points.d}]] for row in rows])",
            f"y = np.array([float(row[{points.d}]) for row in rows])",
        ]
    else:
        lines = [
            *imports,
            f"X = np.array({_listed(map(_numbers, points.X))}, dtype=float)",
            f"y = np.array({_numbers(points.y)}, dtype=float)",
        ]
    if isinstance(problem.kernel, Features):
        features = ", ".join(problem.kernel.python)
        used = sorted(set(map(int, re.findall(r"\bx(\d+)", features))))
        lines += [f"x{k} = X[:, {k - 1}]" for k in used]
        lines.append(f"Z = np.column_stack([z * np.ones(len(y)) for z in [{features}]])")
    return [*lines, ""]


def _products(problem: Problem) -> str:
    kernel = problem.kernel
    if isinstance(kernel, Polynomial):
        power = f"({spell(kernel.gamma)} * X @ X.T + {spell(kernel.coef0)}) ** {kernel.degree}"
        return power + " - 1" * isinstance(kernel, Transform)
    if isinstance(kernel, RBF):
        distances = "np.array([((X - x) ** 2).sum(axis=1) for x in X])"
        return f"np.exp(-{spell(kernel.gamma)} * {distances})"
    return "Z @ Z.T" if isinstance(kernel, Features) else "X @ X.T"


def _svc_kernel(problem: Problem) -> str:
    kernel = problem.kernel
    if isinstance(kernel, Polynomial):
        gamma, coef0 = spell(kernel.gamma), spell(kernel.coef0)
        return f'kernel="poly", degree={kernel.degree}, gamma={gamma}, coef0={coef0}'
    if isinstance(kernel, RBF):
        return f'kernel="rbf", gamma={spell(kernel.gamma)}'
    return 'kernel="linear"'


def _alpha_beside(solution: Solution) -> list[str]:
    ours = [f'print("  dualsvm: {_rounded(solution.alpha)}")'] * (len(solution.alpha) <= 30)
    return [*ours, *_other_optima(solution)]


def _other_optima(solution: Solution) -> list[str]:
    why = msg("Many alpha are optimal here, so two solvers may find different support vectors.")
    return [] if solution.alpha_unique else [_say(why)]


def _compare(name: str, ours: float, floor: float, explanation: str) -> list[str]:
    return [
        f"proved = {ours:.10g}",
        f'print("{name} =", {name}, "\\n  dualsvm:", proved)',
        f"if not np.isclose({name}, proved, rtol={SCRIPT_AGREEMENT}, atol={floor}):",
        f"    {explanation}",
    ]


def _without_an_answer(error: DualSvmError, name: str) -> list[str]:
    why = msg("dualsvm could not prove an answer, so there is nothing to compare this with.")
    if isinstance(error, NotSeparable):
        why = msg(
            "dualsvm proves that these points are not separable. The hard margin has no solution "
            "and the bound grows for ever, so this number only shows where the solver stopped."
        )
    return [f'print("{name} =", {name})', _say(why)]


def _say(sentence: Message) -> str:
    return f"print({str(sentence)!r})"


def _comment(sentence: Message) -> list[str]:
    return textwrap.wrap(str(sentence), 88, initial_indent="# ", subsequent_indent="# ")


def _float(value: Number) -> str:
    return repr(float(value))


def _rounded(values: Array, most: int = 30) -> str:
    shown = [f"{value + 0.0:.5g}" for value in values[:most]] + ["..."] * (len(values) > most)
    return f"[{' '.join(shown)}]"


def _numbers(values: Array) -> str:
    return _listed(map(spell, values.tolist()))


def _listed(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _script(*lines: str) -> str:
    return "\n".join(lines) + "\n"
