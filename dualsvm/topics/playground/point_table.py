"""The editable table of points, with the KKT conditions beside each."""

import numpy as np
from htpy import Node, h2, li, span, ul

from dualsvm.arithmetic import Indices, Number, rational
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, grid, row, say
from dualsvm.live.scene import Context, Handler
from dualsvm.text.numbers import coordinate, show
from dualsvm.text.parsing import parse_number
from dualsvm.topics.playground.editing import add_point
from dualsvm.working import conditions
from dualsvm.working.formulas import indexed, letter

PAGE = 20  # rows
MOST_COLUMNS = 6


def draw(context: Context) -> Node:
    solution = context.analysis.solution
    title = "The points, and the KKT conditions" if solution else "The points"
    return [h2[title], editor(context, solution), _summary(solution) if solution else None]


def editor(context: Context, solution: Solution | None = None) -> Node:
    analysis, points = context.analysis, context.sheet.points
    page, rows = _listed(context)
    shown = range(min(points.d, MOST_COLUMNS))
    names = [
        points.feature_names[k][:24] if points.feature_names else indexed("x", k) for k in shown
    ]
    body: list[list[Node]] = [
        [
            str(n + 1),
            *(
                entry(
                    "cell", f"{n} {k}", coordinate(points.X[n, k]), f"{names[k]} of point {n + 1}"
                )
                for k in shown
            ),
            _label_button(n, points.y[n]),
        ]
        for n in rows.tolist()
    ]
    header: list[Node] = ["n", *names, "y"]
    if solution:
        header += [*_kkt_header(solution), "role"]
        ranges = conditions.alpha_ranges(analysis)
        for cells, n, found in zip(body, rows, conditions.rows_of(solution, rows), strict=True):
            cells += [
                *_kkt_cells(solution, found, ranges.get(n)),
                analysis.role_names[analysis.roles[n]],
            ]
    for cells, n in zip(body, rows.tolist(), strict=True):
        cells.append(action("Delete", "remove", n, aria_label=f"Delete point {n + 1}"))
    return [
        grid([*header, span(".small")["remove"]], body, "The points"),
        row(
            action("Add a ○", "append", "1"),
            action("Add a ×", "append", "0"),
            _pager(len(points), page),
        ),
        say(
            f"The first {MOST_COLUMNS} of {points.d} features are shown."
            * (points.d > MOST_COLUMNS),
            "small",
        ),
    ]


def _listed(context: Context) -> tuple[int, Indices]:
    """Return the page, and the points on it."""
    count, pinned = len(context.sheet.points), context.tinkering.table_rows
    page = context.knob("page", range((count - 1) // PAGE + 1 or 1), 0)
    return page, conditions.by_importance(
        context.analysis, PAGE, page * PAGE
    ) if pinned is None else pinned


def _edit_in_place(context: Context, points: Points) -> None:
    """Edit without moving the rows under the learner's hands, whatever becomes of their roles."""
    page, rows = _listed(context)
    context.sheet.edit(points)
    context.tinkering.knobs["page"], context.tinkering.table_rows = page, rows


def _label_button(n: int, label: int) -> Node:
    symbol, kind, text = ("○", "plus", "+1") if label > 0 else ("×", "minus", "−1")
    description = f"{symbol} {text}: flip the label of point {n + 1}"
    return action([span(class_=kind)[symbol], f" {text}"], "flip", n, aria_label=description)


def _heading(name: str, formula: str) -> Node:
    return [span(".small")[name], formula]


def _kkt_header(solution: Solution) -> list[Node]:
    z, soft = letter(solution.problem), solution.problem.is_soft
    margin = f"y(wᵀ{z} + b)"
    return [
        _heading("primal feasible", f"{margin} ≥ 1{' − ξ' * soft}"),
        *(["ξ"] if soft else []),
        _heading("dual feasible", "0 ≤ α ≤ C" if soft else "α ≥ 0"),
        _heading("dual-inner optimal", "yα, summing to 0"),
        _heading("primal-inner optimal", f"α(1{' − ξ' * soft} − {margin}) = 0"),
    ]


def _kkt_cells(
    solution: Solution, found: conditions.Row, reach: tuple[Number, Number] | None
) -> list[Node]:
    alpha: Node = show(found.alpha)
    if reach and reach[0] != reach[1]:
        alpha = [alpha, span(".small")[f"  (any of {show(reach[0])} to {show(reach[1])})"]]
    slack = [show(found.slack)] if solution.problem.is_soft else []
    return [show(found.margin), *slack, alpha, show(found.signed), show(found.product)]


def _pager(count: int, page: int) -> Node:
    if count <= PAGE:
        return None
    last = min(count, (page + 1) * PAGE)
    return [
        action("Previous", "page", max(page - 1, 0), disabled=page == 0),
        action("Next", "page", page + 1, disabled=last == count),
        span(".small")[f"Rows {page * PAGE + 1:,} to {last:,} of {count:,}, candidates first."],
    ]


def _summary(solution: Solution) -> Node:
    held = [li[f"✓ {name}: {text}"] for name, text in conditions.statements(solution).items()]
    many = "α is not unique, though w is. The α shown is the optimal one of least norm."
    if len(solution.candidates) > conditions.MOST_RANGES:
        many += f" Its ranges are worked out for up to {conditions.MOST_RANGES} candidates."
    return [None if solution.alpha_unique else say(many, "info"), ul(".plain")[held]]


def _type_cell(context: Context, event: Event) -> None:
    points, (first, _, second) = context.sheet.points, event.name.partition(" ")
    n, k = event.index(len(points), first), event.index(points.d, second)
    place = list(points.X[n])
    place[k] = parse_number(event.value)
    _edit_in_place(context, points.moved(n, place))


def _append(context: Context, event: Event) -> None:
    points = context.sheet.points
    place = [rational(value) for value in points.X[-1]] if len(points) else [0] * points.d
    place[0] += len(points) > 0
    page, rows = _listed(context)
    add_point(context, place, 1 if event.name == "1" else -1)
    context.tinkering.knobs["page"] = page
    context.tinkering.table_rows = np.append(rows[1 - PAGE :], len(points))


def _turn_page(context: Context, event: Event) -> None:
    context.tinkering.knobs["page"] = event.index(len(context.sheet.points))
    context.tinkering.table_rows = None


def _flip(context: Context, event: Event) -> None:
    points = context.sheet.points
    _edit_in_place(context, points.flipped(event.index(len(points))))


def _remove(context: Context, event: Event) -> None:
    points = context.sheet.points
    context.sheet.edit(points.without(event.index(len(points))))


HANDLERS: dict[str, Handler] = {
    "cell": _type_cell,
    "append": _append,
    "page": _turn_page,
    "flip": _flip,
    "remove": _remove,
}
