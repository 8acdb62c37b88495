"""A problem as a script for cvxopt or scikit-learn, which prints its answer beside ours.

A script needs only NumPy and that one library, and ends within seconds.
"""

import hashlib
import re
import textwrap
from collections.abc import Iterable

import numpy as np

from dualsvm.arithmetic import Array, Number, is_exact, round_up
from dualsvm.core.kernels import LINEAR_SVC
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
    lines += ["", f"Q_D = np.outer(y, y) * ({problem.kernel.code.products})"]
    if problem.is_soft:
        lines += [
            f"C = {_float(problem.given_C)}",
            "G = np.vstack([-np.eye(N), np.eye(N)])  # -alpha <= 0, alpha <= C",
            "h = np.r_[np.zeros(N), np.full(N, C)]",
        ]
    else:
        lines.append("G, h = -np.eye(N), np.zeros(N)  # -alpha <= 0")
    failed = msg("cvxopt gave up, and has no answer.")
    lines += [
        "A, c = y.reshape(1, N), np.zeros(1)  # y . alpha = 0",
        "Q, p, G, h, A, c = map(matrix, (Q_D, -np.ones(N), G, h, A, c))",
        "solvers.options.update(show_progress=False, abstol=0, reltol=1e-9, maxiters=50)",
        "try:",
        "    result = solvers.qp(Q, p, sparse(G), h, A, c)",
        '    alpha, finished = np.ravel(result["x"]), result["status"] == "optimal"',
        "except (ArithmeticError, ValueError):",
        "    alpha, finished = np.full(N, np.nan), False",
        f"    {_say(failed)}",
        "bound = alpha.sum() - alpha @ Q_D @ alpha / 2",
        "",
    ]
    if not isinstance(outcome, Solution):
        return _script(*lines, *_without_an_answer(outcome, "bound"))
    reasons = {"not finished": msg("They differ because cvxopt stopped before the optimum.")}
    return _script(
        *lines,
        *_comment(msg("cvxopt never gives an exact 0, so what is tiny is shown as 0.")),
        "shown = np.where(alpha < 1e-6 * alpha.max(), 0, alpha)",
        'np.set_printoptions(formatter={"float": "{:.5g}".format})',
        'print("alpha =", shown)',
        *_alpha_beside(outcome),
        *_compare("bound", outcome.dual_value, 0, reasons),
    )


def sklearn_script(points: Points, problem: Problem, outcome: Outcome) -> str:
    lines = _opening(points, problem, "from sklearn.svm import SVC")
    code = problem.kernel.code
    if problem.kernel.explicit and code.svc != LINEAR_SVC:
        lines += _comment(msg("This kernel gives the same boundary as the explicit transform."))
    C = problem.given_C
    if not problem.is_soft:
        lines += _comment(
            msg("SVC has no hard margin. If there is one, any C above its largest alpha gives it.")
        )
        C = round_up(10 * outcome.alpha.max()) if isinstance(outcome, Solution) else 1000
    per_step = problem.N * (1 if problem.N <= MOST_IN_SVC_CACHE else problem.d + 1)
    steps = int(round_up(min(MOST_SVC_STEPS, SVC_WORK / per_step)))
    svc, data = code.svc, "Z" if code.features else "X"
    if svc is None:
        svc, data = 'kernel="precomputed"', code.products
    lines += [
        f"svm = SVC({svc}, C={_float(C)})",
        f"svm.set_params(tol=1e-7, max_iter={steps:_}, cache_size=400)",
        f"svm.fit({data}, y)",
        "b = svm.intercept_[0]",
        "",
    ]
    if not isinstance(outcome, Solution):
        return _script(*lines, *_without_an_answer(outcome, "b"))
    if svc == LINEAR_SVC:
        assert outcome.w is not None
        lines.append(f'print("w =", svm.coef_[0], "\\n  dualsvm: {_rounded(outcome.w)}")')
    stopped = msg("They differ because SVC stopped after max_iter steps, before the optimum.")
    reasons = {"svm.fit_status_ == 1": stopped}
    if not outcome.b_unique:
        low, high = map(_float, outcome.b_range)
        reasons[f"{low} <= b <= {high}"] = msg(
            "They differ, but many b are optimal here, and both lie in that range."
        )
    return _script(
        *lines,
        'print("support_ =", svm.support_)',
        'print("y * alpha =", svm.dual_coef_[0])',
        f'print("#SV =", len(svm.support_), "\\n  dualsvm: {len(outcome.support)}")',
        *_other_optima(outcome),
        *_compare("b", outcome.b, SCRIPT_AGREEMENT, reasons),
    )


def _opening(points: Points, problem: Problem, library: str) -> list[str]:
    lines = ["import numpy as np", library, ""]
    if needs_csv(points):
        fractions = ["from fractions import Fraction"] * is_exact(points.X)
        lines = ["import csv", "import hashlib", *fractions, *lines, *_reading(points)]
    else:
        lines += [
            f"X = np.array({_listed(map(_numbers, points.X))}, dtype=float)",
            f"y = np.array({_numbers(points.y)}, dtype=float)",
        ]
    if points.scaling:
        means, deviations = np.transpose(points.scaling)
        lines += [
            *_comment(msg("X is standardised. Scale a new point x as (x - mean) / deviation.")),
            f"mean = np.array({_numbers(means)})",
            f"deviation = np.array({_numbers(deviations)})",
        ]
    if features := ", ".join(problem.kernel.code.features):
        used = sorted(set(map(int, re.findall(r"\bx(\d+)", features))))
        lines += [f"x{k} = X[:, {k - 1}]" for k in used]
        lines.append(f"Z = np.column_stack([z * np.ones(len(y)) for z in [{features}]])")
    return [*lines, ""]


def _reading(points: Points) -> list[str]:
    """Every export is named points.csv, so the script checks that this one holds its points."""
    read = 'float(Fraction(cell.strip("\'")))' if is_exact(points.X) else "float(cell)"
    table = np.column_stack([points.X, points.y]).astype("<f8") + 0.0  # the file has no −0
    other = msg(
        "This folder has no points.csv with exactly the %(count)s points of this script. Download "
        "it from the page Your data. Your browser may have saved it as points (1).csv.",
        count=len(points),
    )
    return [
        "try:",
        '    with open("points.csv", encoding="utf-8-sig", newline="") as file:',
        "        rows = list(csv.reader(file))[1:]",
        f"    table = np.array([[{read} for cell in row[:{points.d + 1}]] for row in rows])",
        "except (FileNotFoundError, ValueError):",
        "    table = np.zeros(0)",
        f'wanted = {table.shape}, "{hashlib.sha256(table.tobytes()).hexdigest()}"',
        'if (table.shape, hashlib.sha256(table.astype("<f8").tobytes()).hexdigest()) != wanted:',
        f"    raise SystemExit({str(other)!r})",
        "X, y = table[:, :-1].copy(), table[:, -1].copy()",
    ]


def _alpha_beside(solution: Solution) -> list[str]:
    ours = [f'print("  dualsvm: {_rounded(solution.alpha)}")'] * (len(solution.alpha) <= 30)
    return [*ours, *_other_optima(solution)]


def _other_optima(solution: Solution) -> list[str]:
    why = msg("Other alpha may be optimal here, so two solvers may find different support vectors.")
    return [] if solution.alpha_unique else [_say(why)]


def _compare(name: str, ours: float, floor: float, reasons: dict[str, Message]) -> list[str]:
    """A reason is given only if its condition, which the script tests, holds."""
    agree = msg("They agree.")
    unknown = msg(
        "They differ, though the solver reports that it finished. The answer of dualsvm is "
        "proved for the problem as it was exported."
    )
    lines = [
        f"proved = {ours:.10g}",
        f'print("{name} =", {name}, "\\n  dualsvm:", proved)',
        f"if np.isclose({name}, proved, rtol={SCRIPT_AGREEMENT}, atol={floor}):",
        f"    {_say(agree)}",
    ]
    for condition, reason in reasons.items():
        lines += [f"elif {condition}:", f"    {_say(reason)}"]
    return [*lines, "else:", f"    {_say(unknown)}"]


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
