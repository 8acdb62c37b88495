"""A board that was shared as a question. This view stands in for any that would give it away."""

from htpy import Node, div

from dualsvm.checking.marking import Marking
from dualsvm.errors import NotSeparable
from dualsvm.files.writing import points_csv
from dualsvm.lessons.exercises import exercise
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, columns, row, say
from dualsvm.live.views import View
from dualsvm.session.settings import IS_QUESTION, SAID_INSEPARABLE
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.widgets import answer_form, statement
from dualsvm.widgets.feedback import feedback
from dualsvm.working.programs import transform_line

MOST_LISTED = 40


def _draw(context: Context) -> Node:
    state, problem = context.state, context.analysis.floats
    task = msg(r"Find the optimal $\valpha$, or the optimal $\w$ and $b$.")
    if not problem.kernel.explicit:
        task = msg(r"Find the optimal $\valpha$. You can check $b$ along the way.")
    is_refuted = context[SAID_INSEPARABLE]
    refuted = Marking("wrong", msg("That is not right: this problem has a solution."))
    no_lock = msg(
        "This is for practice, and is no exam lock: anyone can give up and see the solution. "
        "Any board that you had before is under “My work”, in “Recent boards”."
    )
    return columns(
        [
            say(paragraph(task, msg("The model is: %(model)s.", model=state.model.description))),
            div[say(_about_exercise(context), "small")],
            div[None if problem.is_linear else say(transform_line(problem))],
            _points(context),
            answer_form.draw(context),
            row(
                None if state.model.C else action(msg("There is no solution"), "inseparable"),
                action(msg("Give up and show the solution"), "give-up", data_once=True),
            ),
            feedback(refuted if is_refuted else None),
            say(no_lock, "small"),
        ],
        statement.unsolved_board(context),
        shape="step exercise",
    )


def _about_exercise(context: Context) -> Message | None:
    if not (source := answer_form.source_exercise(context.state)):
        return None
    forms = exercise(*source).solved_by
    how = msg("It asks something else, so answer it in Practice.")
    if "alpha" in forms:
        how = msg("A right answer here solves it.")
    elif forms:
        how = msg(r"The right $\w$ and $b$ here solve it.")
    about = msg(
        "These are the points of exercise %(number)s in set %(seed)s.",
        seed=str(source[0]),
        number=source[1],
    )
    return paragraph(about, how)


def _points(context: Context) -> Node:
    points = context.state.points
    if len(points) <= MOST_LISTED and points.d <= statement.MOST_COORDINATES:
        return div(".scroll", tabindex=0)[statement.points_table(points, with_z=False)]
    size = msg("There are %(N)s points in dimension %(d)s.", N=len(points), d=points.d)
    return row(say(size), action(msg("Download the points"), "question-points"))


def _say_inseparable(context: Context, _: Event) -> None:
    if isinstance(context.analysis.outcome(), NotSeparable):
        del context[IS_QUESTION]
        context.tell(msg("Right: no hyperplane separates these points."))
    else:
        context.analysis.require_solution()
        context[SAID_INSEPARABLE] = True


def _give_up(context: Context, _: Event) -> None:
    del context[IS_QUESTION]


VIEW = View(
    "question",
    msg("A question"),
    _draw,
    answer_form.HANDLERS
    | {
        "inseparable": _say_inseparable,
        "give-up": _give_up,
        "question-points": lambda context, _: context.download(
            "points.csv", points_csv(context.state.points)
        ),
    },
    msg("The solution is hidden on every page until you find it or give up."),
    names_model=False,
    shows_answer=False,
)
