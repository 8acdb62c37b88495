"""The primal and the dual side by side, for the learner's N and d̃ or for any that they type."""

import math
import re
from dataclasses import dataclass

from htpy import Node, div

from dualsvm.core.solution import Solution
from dualsvm.lessons.costs import Cost, dual_cost, primal_cost
from dualsvm.lessons.derivation import questions
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import columns, entry, grid, labelled, row, say, spoken, switch
from dualsvm.live.views import Task, View
from dualsvm.session.settings import COST_DIMENSION, COST_N
from dualsvm.text.formulas import Formula, amount, equals, equals_vector, number, tex
from dualsvm.text.messages import Message, msg, plural
from dualsvm.widgets import quiz
from dualsvm.working import formulas as working

TYPED = {"N": COST_N, "dimension": COST_DIMENSION}
PRESETS = {
    "points": (msg("Many points"), 30_000, 2),
    "features": (msg("Many features"), 1_000, 1_000_000),
}
MOST_WRITTEN = 8  # entries of α
TOO_MUCH_MEMORY = 1e9  # bytes


@dataclass(frozen=True)
class Size:
    N: int
    dimension: float
    is_soft: bool
    is_own: bool  # that of the learner's points

    @property
    def costs(self) -> tuple[Cost, Cost]:
        N, dimension, soft = self.N, self.dimension, self.is_soft
        return primal_cost(N, dimension, soft), dual_cost(N, dimension, soft)


def size_of(context: Context) -> Size:
    analysis, is_soft = context.analysis, bool(context.state.model.C)
    own = analysis.floats if analysis.has_problem else None
    N, dimension = (own.N, own.dimension) if own else (COST_N.default, COST_DIMENSION.default)
    typed_N = context.get(COST_N, N)
    typed_dimension = context.get(COST_DIMENSION, dimension)
    is_own = own is not None and (typed_N, typed_dimension) == (N, dimension)
    return Size(typed_N, typed_dimension, is_soft, is_own)


def _counted(formula: str, count: float) -> Formula:
    written = amount(count)
    is_exact = count < 1e10 or math.isinf(count) or float(f"{count:.3g}") == count
    return tex(formula) + ("=" if is_exact else r"\approx") + written


def _rows(size: Size) -> list[list[Node]]:
    (primal, dual), soft = size.costs, size.is_soft
    primal_memory, dual_memory = (working.size_in_bytes(cost.memory) for cost in (primal, dual))
    setup: Node = _counted(r"N^2 \dt", dual.setup)
    if math.isinf(dual.setup):
        setup = msg("%(count)s, if the [[kernel]] were not used", count=setup)
    return [
        [
            msg("variables"),
            _counted(r"\dt + 1 + N" if soft else r"\dt + 1", primal.variables),
            _counted("N", dual.variables),
        ],
        [
            msg("constraints"),
            _counted("2N" if soft else "N", primal.constraints),
            _counted("2N + 1" if soft else "N + 1", dual.constraints),
        ],
        [
            msg("memory"),
            msg(r"$N(\dt + 1)$ numbers in the constraints: %(size)s", size=primal_memory),
            msg(r"$N^2$ numbers in $\QD$: %(size)s", size=dual_memory),
        ],
        [msg("multiplications to set up"), number(0), setup],
        [
            msg("what it seeks"),
            msg(r"a $(b, \w)$ at the right scale"),
            msg(r"the support vectors and their $\alpha_n$"),
        ],
    ]


def _solution_rows(solution: Solution) -> list[list[Node]]:
    plane, count = solution.plane, len(solution.support)
    line = [div[r"\w" + working.w_equals(plane, 5)], div["b" + equals(plane.b)]]
    alpha: Node = plural("%(count)s support vector", "%(count)s support vectors", count)
    if solution.problem.N <= MOST_WRITTEN:
        alpha = r"\valpha" + equals_vector(solution.multipliers)
    return [
        [msg("what it finds"), line, alpha],
        [msg("its value"), working.primal_value(solution), working.dual_value(solution)],
    ]


def smaller_form(size: Size) -> Message:
    primal, dual = size.costs
    if math.isinf(primal.variables):
        return msg("The primal has infinitely many variables, so only the dual can be solved.")
    if primal.variables < dual.variables:
        return msg(r"Here the primal has fewer variables. It suits a problem whose $\dt$ is small.")
    if primal.variables == dual.variables:
        return msg("Here both forms have the same number of variables.")
    if size.is_soft and size.dimension < size.N:
        return msg(
            "Here the dual has fewer variables, but only because the primal has a [[slack]] for "
            "each point. The primal's matrix is no larger than the dual's."
        )
    return msg("Here the dual has fewer variables. It suits a problem whose $N$ is small.")


def _conclusions(context: Context, size: Size) -> list[Message]:
    dual, problem = size.costs[1], context.analysis.floats if size.is_own else None
    hidden = msg(
        r"The dual's size does not depend on $\dt$, but $\dt$ still hides in $\QD$: each entry "
        r"$q_{nm} = \Entry$ takes $\dt$ multiplications."
    )
    cure = msg(r"A [[kernel]], the subject of the next lecture, finds $\z_n\T\z_m$ without $\z$.")
    if problem and not problem.kernel.explicit:
        cure = msg(
            r"Your [[kernel]] works on $\x$ instead, so it needs only about $N^2 d %(equals)s$.",
            equals=_counted("", problem.N**2 * problem.d),
        )
    sentences = [hidden, cure]
    if dual.memory > TOO_MUCH_MEMORY:
        sentences.append(
            msg(
                r"$\QD$ is symmetric, but even half of it takes %(size)s. So a large dual needs a "
                "[[special solver]] that never stores it.",
                size=working.size_in_bytes(dual.memory / 2),
            )
        )
    return sentences


def _controls(context: Context, size: Size) -> Node:
    dimension = "∞" if math.isinf(size.dimension) else f"{size.dimension:,.0f}"
    points, features = msg("Points $N$"), msg(r"Features $\dt$")
    presets = [
        switch(title, "preset", not size.is_own and preset == [size.N, size.dimension], name)
        for name, (title, *preset) in PRESETS.items()
    ]
    own = switch(
        msg("Your points"), "preset", size.is_own, disabled=not context.analysis.has_problem
    )
    return row(
        labelled(points, entry("size-typed", "N", f"{size.N:,}", points, class_="count")),
        labelled(features, entry("size-typed", "dimension", dimension, features, class_="count")),
        own,
        *presets,
    )


def _draw(context: Context) -> Node:
    size = size_of(context)
    solution = context.analysis.solution if size.is_own else None
    rows = _rows(size) + (_solution_rows(solution) if solution else [])
    meaning = msg(
        "The [[primal problem]] and the [[dual problem]] lead to the same hyperplane, so you can "
        r"solve whichever costs less. That depends on the number of points, $N$, and of "
        r"features, $\dt$."
    )
    header = msg("compared by"), msg("primal"), msg("dual")
    return [
        say(meaning),
        _controls(context, size),
        spoken(
            columns(
                grid(header, rows, msg("The primal and the dual compared")),
                [say(smaller_form(size), "info"), *map(say, _conclusions(context, size))],
                shape="costs",
            )
        ),
        quiz.draw(context, questions.SUPPORT_VECTORS),
    ]


def _type(context: Context, event: Event) -> None:
    if setting := TYPED.get(event.name):
        context[setting] = setting.parse(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", event.value))


def _preset(context: Context, event: Event) -> None:
    del context[COST_N], context[COST_DIMENSION]
    if event.name in PRESETS:
        context[COST_N], context[COST_DIMENSION] = PRESETS[event.name][1:]


VIEW = View(
    "count",
    msg("Primal or dual?"),
    _draw,
    quiz.HANDLERS | {"size-typed": _type, "preset": _preset},
    prompt=msg("Try many points, and then many features. Which form would you solve?"),
    slides=(20, 22),
    tasks=[
        Task(
            msg("Press “Many features”, and compare the two columns."),
            lambda context: size_of(context).dimension > size_of(context).N,
        )
    ],
)
