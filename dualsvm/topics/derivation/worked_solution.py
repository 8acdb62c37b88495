"""The whole worked solution for a learner's points, as one page to print or hand in."""

import numpy as np
from htpy import Node, body, h1, head, html, meta, style, title
from markupsafe import Markup

from dualsvm.live.markup import formulas, grid, heading, say
from dualsvm.session.analysis import Analysis
from dualsvm.text.numbers import coordinate, equals_vector, show
from dualsvm.topics.derivation.steps import STEPS
from dualsvm.working import conditions
from dualsvm.working import formulas as working
from dualsvm.working.formulas import indexed
from dualsvm.working.hulls import witness_sentence

MOST_POINTS = 60
MOST_IN_Q = 12
MOST_FEATURES = 8
STYLE = """
body { font: 12pt/1.5 Georgia, serif; margin: 2em auto; max-width: 46em; padding: 0 1em; }
h2 { break-after: avoid; font-size: 1.15em; margin: 1.4em 0 0.3em; }
.formulas { margin: 0.4em 0 0.4em 1.5em; }
table { border-collapse: collapse; margin: 0.5em 0; }
td, th { border-bottom: 1px solid #bbb; padding: 0.1em 0.7em; text-align: right; }
"""


def worksheet(analysis: Analysis) -> str:
    problem, points, solution = analysis.problem, analysis.points, analysis.solution
    rows = conditions.by_importance(analysis, MOST_POINTS)
    shown, z = range(min(points.d, MOST_FEATURES)), working.letter(problem)
    table = [
        [str(n + 1), *(coordinate(points.X[n, k]) for k in shown), f"{points.y[n]:+}"] for n in rows
    ]
    terms = " + ".join(f"{indexed('α', n)}(1 − ({working.score(problem, n)}))" for n in rows)
    in_q = np.sort(rows[:MOST_IN_Q])
    Q = [[str(n + 1), *map(show, values)] for n, values in zip(in_q, problem.Q(in_q), strict=True)]
    parts: list[Node] = [
        [formulas([working.primal_size(problem), *working.primal_qp(problem, rows)])],
        [formulas([f"L = ½wᵀw + {terms}{' + …' * (len(rows) < problem.N)}"])],
        [formulas(["min over (b, w) of max over α of L ≥ max over α of min over (b, w) of L"])],
        [formulas([f"Σ yₙαₙ = {working.balance(problem, MOST_POINTS)} = 0"])],
        [formulas([f"w = Σ αₙyₙ{z}ₙ, and the bound is Σ αₙ − ½wᵀw"])],
        [
            say(f"Q_D{' on the points that matter most' * (len(in_q) < problem.N)}:"),
            grid(["", *(str(n + 1) for n in in_q)], Q, "Q_D"),
            formulas([working.dual_size(problem), *working.dual_qp(problem, MOST_IN_Q)]),
        ],
        _answer(analysis, rows)
        if solution
        else say(
            str(
                analysis.outcome()
                if analysis.witness is None
                else witness_sentence(analysis.problem, analysis.witness)
            )
        ),
    ]
    sections = [
        [
            heading(f"{number}. {step.name}"),
            say(step.idea),
            say(f"Soft margin: {step.soft_change}" * problem.is_soft),
            part,
        ]
        for number, (step, part) in enumerate(zip(STEPS, parts, strict=True), start=1)
    ]
    name = "The dual SVM, worked out"
    cut = len(rows) < problem.N or len(shown) < points.d
    page = html(lang="en")[
        head[meta(charset="utf-8"), title[name], style[Markup(STYLE)]],
        body[
            h1[name],
            grid(["n", *(indexed("x", k) for k in shown), "y"], table, "The points"),
            say(
                f"This lists part of the {problem.N:,} × {points.d:,} table, candidates first."
                * cut
            ),
            say(working.transform_line(problem)),
            sections,
        ],
    ]
    return str(page)


def _answer(analysis: Analysis, rows: np.ndarray) -> Node:
    solution = analysis.require_solution()
    found = conditions.rows_of(solution, rows)
    table = [
        [
            str(n + 1),
            show(row.alpha),
            show(row.margin),
            show(row.product),
            analysis.role_names[analysis.roles[n]],
        ]
        for n, row in zip(rows, found, strict=True)
    ]
    lines = [
        f"α {equals_vector(solution.multipliers, MOST_POINTS)}",
        working.w_sum(analysis.floats, solution.multipliers, solution.plane, MOST_POINTS),
        *(
            [working.b_from(solution, n) for n in solution.free[:MOST_IN_Q]]
            or [working.b_line(solution)]
        ),
        f"boundary: {working.equation(solution.plane, analysis.floats, 12)}",
        f"margin 1/‖w‖ {working.margin_equals(solution.certificate.norm2)}",
        f"primal: {working.primal_value(solution)}",
        f"dual: {working.dual_value(solution)}",
    ]
    return [
        formulas(lines),
        say("α is not unique. This is the optimal α of least norm." * (not solution.alpha_unique)),
        grid(["n", "α", "y(wᵀz + b)", "slackness product", "role"], table, "The KKT conditions"),
        formulas(f"✓ {name}: {text}" for name, text in conditions.statements(solution).items()),
    ]
