"""The page Playground: editable boards, with the table and the two programs below them."""

from htpy import Node, div

from dualsvm.core.solution import Solution
from dualsvm.lessons.examples import EXAMPLES, LECTURE
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, choices, columns, dropdown, heading, say
from dualsvm.live.views import Page, Task, View
from dualsvm.session.settings import ANSWER_FOLD, FORMS_SHOWN, MODEL_BAR
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.topics.playground import boards, classifying, programs, results, z_space
from dualsvm.widgets import answer_form, editing, failure, model_bar, pinning, point_table

TWO_FORMS = msg(
    r"The primal problem looks for the boundary itself. The dual finds the same boundary from one "
    r"number for each point, $\alpha_n$: how hard that point pushes on the band."
)


def draw(context: Context) -> Node:
    is_sliding = context.gesture is not None and isinstance(context.gesture.held, str)
    controls = (
        div[_controls(context)]
        if is_sliding
        else context.after_gesture(lambda: _controls(context), dimmed=False)
    )
    return div(class_={"playground": True, "with-model-bar": model_bar.is_open(context)})[
        say(TWO_FORMS, "two-forms"),
        controls,
        div(".boards")[boards.draw(context)],
        results.draw(context),
        context.after_gesture(lambda: _below(context)),
    ]


def _prompt(context: Context) -> Message:
    what = msg("A [[SVM|support vector machine (SVM)]] separates ○ from × by the widest band.")
    if context.state.points.d > 2:
        return paragraph(what, msg("Change these points in the table."))
    return paragraph(what, msg("Click to place a point, or drag one."))


def _point_four_matters(context: Context) -> bool:
    """Moving the other points can make it a support vector too, but shows something else."""
    is_boxed = 3 in context.analysis.require_solution().support
    return is_boxed and context.state.points.X[3].tolist() != LECTURE.X[3].tolist()


def _controls(context: Context) -> Node:
    examples = [action(example.title, "example", key) for key, example in EXAMPLES.items()]
    return [
        editing.toolbar(
            context,
            dropdown(msg("Examples"), *examples),
            model_bar.button(context),
            choices("set", FORMS_SHOWN.name, boards.VIEWS, context[FORMS_SHOWN], msg("View")),
        ),
        model_bar.draw(context) if model_bar.is_open(context) else None,
    ]


def _below(context: Context) -> Node:
    analysis, forms = context.analysis, boards.forms_shown(context)
    is_solved = all(isinstance(analysis.outcome(form), Solution) for form in forms)
    sides = {"primal": programs.primal, "dual": programs.dual}
    return [
        heading(msg("The points, and the KKT conditions at each")),
        point_table.editor(context, with_kkt=True),
        div[programs.kkt(analysis.solution) if analysis.solution else None],
        div[columns(*(sides[form](analysis) for form in forms)) if is_solved else None],
        div[classifying.draw(context)],
        context.fold(ANSWER_FOLD, msg("Check my answer"), lambda: answer_form.draw(context)),
    ]


def _load_example(context: Context, event: Event) -> None:
    if example := EXAMPLES.get(event.name):
        failure.HANDLERS["example"](context, event)
        del context[MODEL_BAR]
        if example.shows_z or context[FORMS_SHOWN] == "z":
            context[FORMS_SHOWN] = "z" if example.shows_z else "both"


HANDLERS = {
    **editing.HANDLERS,
    **z_space.HANDLERS,
    **point_table.HANDLERS,
    **model_bar.HANDLERS,
    **pinning.HANDLERS,
    **classifying.HANDLERS,
    **answer_form.HANDLERS,
    "example": _load_example,
}
VIEW = View(
    "",
    msg("The dual SVM"),
    draw,
    HANDLERS,
    _prompt,
    names_model=False,
    tasks=[
        Task(
            msg("Drag point 4, the ○ on the right, towards the band until it gets a box."),
            _point_four_matters,
        )
    ],
)
PAGE = Page("playground", msg("Playground"), [VIEW])
