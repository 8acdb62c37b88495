"""The Playground's one or two boards, each with a caption that holds its answer."""

from htpy import Node, b, span

from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.figures.labels import text_width
from dualsvm.figures.views import solved_board
from dualsvm.live.context import Context
from dualsvm.live.markup import Words, columns
from dualsvm.session.settings import FORMS_SHOWN
from dualsvm.text.formulas import amount, equals, equals_vector, tex
from dualsvm.text.messages import Message, msg, plural
from dualsvm.topics.playground import classifying, z_space
from dualsvm.widgets import pinning
from dualsvm.working.formulas import w_equals

VIEWS = {
    "primal": msg("Primal"),
    "dual": msg("Dual"),
    "both": msg("Both"),
    "z": msg("X beside Z"),
}
MOST_ENTRIES = 12  # of a vector in a caption
FORMULA_SIZE = 18  # pixels
TITLE_AND_BUTTONS = 160
NARROW = 400  # on a board no wider, the style sheet gives the facts a line of their own


def forms_shown(context: Context) -> tuple[str, ...]:
    """Return the forms whose QP is solved and written out."""
    view = context[FORMS_SHOWN]
    return (view,) if view in ("primal", "dual") else ("primal", "dual")


def outcome_of(context: Context, form: str) -> Solution | DualSvmError:
    """Both forms have one optimum, so a drag solves only the dual, and its release the primal."""
    return context.analysis.outcome("dual" if context.gesture else form)


def draw(context: Context) -> Node:
    if context[FORMS_SHOWN] != "z":
        return columns(*(_form(context, form) for form in forms_shown(context)))
    if context.state.points.d > 2:  # then the usual board is already a projection of z
        return columns(_in_x(context, "primal", "primal", msg("Z-space"), _z_facts(context)))
    words = tex(r"g(\x) = \text{sign}(\w\T\Phi(\x) + b)")
    return columns(_in_x(context, "x", "plain", msg("X-space"), words), _in_z(context))


def _form(context: Context, form: str) -> Node:
    outcome = outcome_of(context, form)
    solution = outcome if isinstance(outcome, Solution) else None
    write = _primal_facts if form == "primal" else _dual_facts
    facts = write(context, solution) if solution else None
    return _in_x(context, form, form, VIEWS[form], facts, solution)


def _in_x(
    context: Context,
    name: str,
    drawing: str,
    title: Message,
    facts: Words | None,
    solution: Solution | None = None,
) -> Node:
    board = context.new_board()
    pinning.draw_on(board, context)
    classifying.draw_on(board, context)
    figure = solved_board(board, drawing, solution)
    return context.board(figure, _caption(context, title, facts, name), name)


def _in_z(context: Context) -> Node:
    title = msg("Z-space") if context.state.solved.has_z else msg("X-space")
    figure = solved_board(z_space.new_board(context), "primal")
    return context.board(figure, _caption(context, title, _z_facts(context)), z_space.NAME)


def _caption(context: Context, title: Message, facts: Words | None, colour: str = "") -> Node:
    outcome = context.analysis.outcome()
    if isinstance(outcome, Solution):
        return [b(class_=colour)[title], span[facts]]
    is_inseparable = isinstance(outcome, NotSeparable)
    words = msg("Not separable") if is_inseparable else msg("No solution yet: see below")
    return [b(class_=colour)[title], span(".fault")[words]]


def _fits(context: Context, facts: Words) -> bool:
    width = context.camera.size[0]
    return text_width(str(facts), FORMULA_SIZE) <= width - TITLE_AND_BUTTONS * (width > NARROW)


def _primal_facts(context: Context, solution: Solution) -> Words:
    """Return the fullest form that fits. Each has b."""
    bias = "b" + equals(solution.plane.b)
    forms: list[Words] = [r"\dt =" + amount(solution.problem.dimension) + r",\quad" + bias]
    if solution.w is None:
        forms.insert(0, msg(r"$\w$ is never formed, and %(b)s", b=bias))
    elif len(solution.w) <= MOST_ENTRIES:
        forms.insert(0, r"\w" + w_equals(solution.plane, MOST_ENTRIES) + r",\quad" + bias)
    return next((form for form in forms if _fits(context, form)), bias)


def _dual_facts(context: Context, solution: Solution) -> Words:
    if solution.problem.N <= MOST_ENTRIES:
        alpha = r"\valpha" + equals_vector(solution.multipliers, MOST_ENTRIES)
        if _fits(context, alpha):
            return alpha
    return plural(
        "%(count)s support vector of %(N)s",
        "%(count)s support vectors of %(N)s",
        len(solution.support),
        N=solution.problem.N,
    )


def _z_facts(context: Context) -> Words | None:
    solution = context.analysis.solution
    if solution is None:
        return None
    if not context.state.solved.z_projection.projected:
        return _primal_facts(context, solution)
    size = r"\dt =" + amount(solution.problem.dimension)
    return msg("projected from %(size)s", size=size)
