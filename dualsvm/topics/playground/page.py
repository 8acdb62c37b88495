"""The page Playground: editable boards, with the table and the two programs below them."""

from htpy import Node, div, h1, p

from dualsvm.core.solution import Solution
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, choices, columns, dropdown, heading
from dualsvm.live.views import Page, View
from dualsvm.session.examples import EXAMPLES
from dualsvm.text.messages import msg
from dualsvm.topics.playground import (
    boards,
    classifying,
    editing,
    model_bar,
    pinning,
    point_table,
    programs,
    results,
    z_space,
)
from dualsvm.topics.practice import answer_form
from dualsvm.topics.route import banner
from dualsvm.topics.shell import failure


def draw(context: Context) -> Node:
    is_sliding = context.gesture is not None and isinstance(context.gesture.held, str)
    controls = (
        div[_controls(context)]
        if is_sliding
        else context.after_gesture(lambda: _controls(context), dimmed=False)
    )
    return div(class_={"playground": True, "with-model-bar": model_bar.is_open(context)})[
        context.after_gesture(lambda: _heading(context), dimmed=False),
        controls,
        div(".boards")[boards.draw(context)],
        results.draw(context),
        context.after_gesture(lambda: _below(context)),
    ]


def _heading(context: Context) -> Node:
    invitation = msg(
        "A [[SVM|support vector machine (SVM)]] separates ○ from × by the widest band. "
        "Drag a point, and watch the band follow."
    )
    if context.state.points.d > 2:
        invitation = msg(
            "A [[SVM|support vector machine (SVM)]] separates ○ from × by the widest band. "
            "Change these points in the table."
        )
    return div(".heading")[h1[msg("The dual SVM")], p[invitation], banner.invitation(context)]


def _controls(context: Context) -> Node:
    examples = [action(example.title, "example", key) for key, example in EXAMPLES.items()]
    return [
        editing.toolbar(
            context,
            dropdown(msg("Examples"), *examples),
            model_bar.button(context),
            choices("set", "view", boards.VIEWS, boards.view_of(context), msg("View")),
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
        context.fold("check", msg("Check my answer"), lambda: answer_form.draw(context)),
    ]


def _load_example(context: Context, event: Event) -> None:
    if example := EXAMPLES.get(event.name):
        failure.HANDLERS["example"](context, event)
        context.settings.pop("model bar", None)
        if example.shows_z or boards.view_of(context) == "z":
            context.settings.set("view", "z" if example.shows_z else "both")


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
TITLE = msg("Playground")
PAGE = Page(
    "playground",
    TITLE,
    [View("", TITLE, draw, HANDLERS, names_model=False)],
    linked=("view", "snap"),
)
