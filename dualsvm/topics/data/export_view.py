"""The tab Export: the points, the solution, the figure, and scripts for other solvers."""

from htpy import Node, div, span

from dualsvm.errors import NotSeparable
from dualsvm.figures.views import solved_board
from dualsvm.files.exports import solution_json
from dualsvm.files.scripts import cvxopt_script, needs_csv, sklearn_script
from dualsvm.files.writing import points_csv
from dualsvm.lessons.analysis import Analysis
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, choices, code, columns, row, say
from dualsvm.live.views import View
from dualsvm.session.settings import EXPORT_SCRIPT
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.widgets import downloads, failure

SCRIPTS = {"scikit-learn": sklearn_script, "cvxopt": cvxopt_script}


def draw(context: Context) -> Node:
    analysis = context.analysis
    outcome = analysis.outcome()
    figure = context.board(solved_board(context.new_board(), "dual"), _caption(analysis))
    return div(".data")[
        div[isinstance(outcome, Exception) and failure.explanation(analysis, outcome, False)],
        _downloads(analysis),
        columns(figure, analysis.has_problem and _script_panel(context)),
    ]


def _caption(analysis: Analysis) -> Message:
    if len(analysis.points) == 0:
        return msg("The board is empty.")
    if analysis.solution:
        return msg("These are your points with their solution.")
    if isinstance(analysis.outcome(), NotSeparable):
        return msg("These are your points. They are not separable, so there is no solution.")
    return msg("These are your points, without a solution.")


def _downloads(analysis: Analysis) -> Node:
    is_solved = analysis.solution is not None
    points = msg(r"Points with $\valpha$ (CSV)") if is_solved else msg("Points (CSV)")
    return row(
        action(points, "points", disabled=len(analysis.points) == 0),
        action(msg("Solution (JSON)"), "solution", disabled=not is_solved),
        downloads.buttons() if analysis.has_problem else None,
    )


def _script_panel(context: Context) -> Node:
    options: dict[str, Node] = {name: name for name in SCRIPTS}
    about = msg("The same problem in")
    advice = paragraph(
        msg("The script prints its own answer beside ours."),
        msg("It reads the CSV of your points, so download that too.")
        if needs_csv(context.state.points)
        else None,
    )
    return [
        row(
            span[about],
            choices("set", EXPORT_SCRIPT.name, options, context[EXPORT_SCRIPT], about),
            action(msg("Download the script"), "script"),
        ),
        code(_script(context)),
        say(advice, "small"),
    ]


def _script(context: Context) -> str:
    analysis = context.analysis
    return SCRIPTS[context[EXPORT_SCRIPT]](analysis.points, analysis.floats, analysis.outcome())


def _download_points(context: Context, _: Event) -> None:
    analysis, alpha, roles = context.analysis, None, None
    if analysis.solution:
        names = [str(name) for name in analysis.role_names]
        alpha, roles = analysis.solution.alpha, [names[role] for role in analysis.roles.tolist()]
    context.download("points.csv", points_csv(analysis.points, alpha, roles))


def _download_solution(context: Context, _: Event) -> None:
    solution = context.analysis.require_solution()
    context.download("solution.json", solution_json(context.state.points, solution))


def _download_script(context: Context, _: Event) -> None:
    context.download(f"svm_with_{context[EXPORT_SCRIPT].replace('-', '_')}.py", _script(context))


VIEW = View(
    "export",
    msg("Export"),
    draw,
    {
        "points": _download_points,
        "solution": _download_solution,
        **downloads.HANDLERS,
        "script": _download_script,
    },
    prompt=msg("Download your points, their solution or the figure, or check it with a script."),
)
