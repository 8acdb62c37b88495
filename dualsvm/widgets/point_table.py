"""The editable table of points, with the KKT conditions beside each."""

import numpy as np
from htpy import Node, div, span

from dualsvm.arithmetic import (
    Indices,
    Number,
    rationals,
)
from dualsvm.core.points import Points
from dualsvm.files.phrases import scaling_of
from dualsvm.lessons.analysis import Analysis
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import Words, action, entry, grid, row, say
from dualsvm.live.views import Handler
from dualsvm.session.settings import TABLE_PAGE
from dualsvm.text.formulas import component, number, tex
from dualsvm.text.messages import Message, listed, msg
from dualsvm.text.numbers import coordinate, digits_apart
from dualsvm.text.parsing import parse_number
from dualsvm.text.standard import standard
from dualsvm.widgets.editing import add_point, class_mark
from dualsvm.working import conditions

PAGE = 20  # rows
MOST_COLUMNS = 6
NARROWEST_CELL = 6  # characters


def editor(context: Context, with_kkt: bool = False) -> Node:
    """Return the table. What an edit can resize comes after the controls, so that they stay put."""
    analysis, points = context.analysis, context.state.points
    page, rows = _listed(context)
    names: list[Words] = [
        points.feature_names[k][:24]
        if points.feature_names and not points.scaling
        else component("x", k)
        for k in range(min(points.d, MOST_COLUMNS))
    ]
    header: list[Node] = [tex("n"), *names, tex("y_n"), span(".small")[msg("delete")]]
    body = [_controls(points, n, names) for n in rows.tolist()]
    if with_kkt:
        header += _kkt_header(analysis)
        for cells, results in zip(body, _kkt_cells(analysis, rows), strict=True):
            cells += results
    more = msg(
        "The first %(shown)s of %(count)s coordinates are shown.", shown=len(names), count=points.d
    )
    return div(".point-table")[
        row(
            action(msg("Add a ○"), "append", "plus"),
            action(msg("Add a ×"), "append", "minus"),
            _pager(len(points), page),
        ),
        grid(header, body, msg("The points")),
        say(more, "small") if points.d > MOST_COLUMNS else None,
        say(_scaling(points, len(names)), "small") if points.scaling else None,
    ]


def _scaling(points: Points, count: int) -> Message:
    return msg(
        "The table holds standardised coordinates: %(formulas)s. "
        "The exports in Your data give every mean and deviation in full.",
        formulas=listed([scaling_of(points, k, 24) for k in range(count)]),
    )


def _controls(points: Points, n: int, names: list[Words]) -> list[Node]:
    boxes, rows = [], len(points)
    for k, name in enumerate(names):
        text = coordinate(points.X[n, k])
        about = msg("%(coordinate)s of point %(n)s", coordinate=name, n=n + 1)
        width = max(len(text), NARROWEST_CELL) + 2
        boxes.append(
            entry("cell", f"{n} {k}", text, about, style=f"width: {width}ch", data_rows=rows)
        )
    label = "○ +1" if points.y[n] > 0 else "× −1"
    flip = msg("%(label)s: flip the label of point %(n)s", label=label, n=n + 1)
    delete = msg("Delete point %(n)s", n=n + 1)
    return [
        span(".point-number", data_points=n)[str(n + 1)],
        *boxes,
        action(
            class_mark(points.y[n]),
            "flip",
            n,
            aria_label=flip,
            title=flip,
            class_="label",
            data_rows=rows,
        ),
        action("✕", "remove", n, aria_label=delete, title=delete, data_once=True, data_rows=rows),
    ]


def _listed(context: Context) -> tuple[int, Indices]:
    """Return the page, and the points on it."""
    count = len(context.state.points)
    page = context.within(TABLE_PAGE, range((count - 1) // PAGE + 1 or 1))
    held = context.state.scratch.get("table rows")
    if held is None or len(held) == 0 or count <= PAGE:
        return page, context.analysis.by_importance(PAGE, page * PAGE)
    return page, held


def _hold_rows(context: Context, page: int, rows: Indices) -> None:
    """Keep the rows under the learner's hands where they are, whatever becomes of their roles."""
    context[TABLE_PAGE] = page
    context.state.scratch["table rows"] = rows


def _kkt_header(analysis: Analysis) -> list[Node]:
    is_soft = analysis.model.C is not None
    margin, slack = r"\SignedScore", r"- \xi_n" * is_soft
    columns = [
        (conditions.PRIMAL_FEASIBLE, rf"{margin} \ge 1 {slack}"),
        *[(msg("[[slack]]"), r"\xi_n")] * is_soft,
        (conditions.DUAL_FEASIBLE, conditions.alpha_range(is_soft)),
        (conditions.DUAL_INNER, r"y_n \alpha_n"),
        (conditions.PRIMAL_INNER, rf"\alpha_n(1 {slack} - {margin})"),
    ]
    header: list[Node] = [[span(".small")[name], standard(latex)] for name, latex in columns]
    return [*header, msg("role")]


def _kkt_cells(analysis: Analysis, rows: Indices) -> list[list[Node]]:
    solution, is_soft = analysis.solution, analysis.model.C is not None
    if solution is None:
        return [["–"] * (5 + is_soft) for _ in rows]
    ranges = analysis.keep("alpha ranges", lambda: conditions.alpha_ranges(solution))
    return [
        [
            number(found.margin),
            *[number(found.slack)] * is_soft,
            [number(found.alpha), _range(*ranges.get(n, (0, 0)))],
            number(found.signed),
            number(found.product),
            analysis.role_names[analysis.roles[n]],
        ]
        for n, found in zip(rows.tolist(), conditions.rows_of(solution, rows), strict=True)
    ]


def _range(low: Number, high: Number) -> Node:
    if low == high:
        return None
    digits = digits_apart(low, high)
    words = msg(
        "(any from %(low)s to %(high)s)", low=number(low, digits), high=number(high, digits)
    )
    return [" ", span(".small")[words]]


def _pager(count: int, page: int) -> Node:
    if count <= PAGE:
        return None
    last = min(count, (page + 1) * PAGE)
    where: Message = msg(
        "Rows %(first)s to %(last)s of %(count)s, with the points that matter first.",
        first=page * PAGE + 1,
        last=last,
        count=count,
    )
    return [
        action(msg("Previous rows"), "rows", max(page - 1, 0), disabled=page == 0),
        action(msg("Next rows"), "rows", page + 1, disabled=last == count),
        span(".small")[where],
    ]


def _keep_in_view(context: Context, n: int) -> None:
    points = context.state.points
    if points.d <= 2 and context.state.viewpoint is not None:
        position = np.array([[*points.X[n], 0][:2]], dtype=float)
        if not context.camera.sees(position, border=10)[0]:
            context.state.viewpoint = None


def _type_cell(context: Context, event: Event) -> None:
    points, (first, _, second) = context.state.points, event.name.partition(" ")
    n, k = event.row(len(points), first), event.index(points.d, second)
    position, held = list(points.X[n]), _listed(context)
    position[k] = parse_number(event.value)
    context.state.edit(points.moved(n, position))
    _hold_rows(context, *held)
    _keep_in_view(context, n)


def _append(context: Context, event: Event) -> None:
    points, (page, rows) = context.state.points, _listed(context)
    position = list(rationals(points.X[-1] if len(points) else [0] * points.d))
    position[0] += len(points) > 0
    add_point(context, position, 1 if event.name == "plus" else -1)
    _hold_rows(context, page, np.append(rows[1 - PAGE :], len(points)))
    _keep_in_view(context, len(points))
    context.focus("cell", f"{len(points)} 0")


def _turn_page(context: Context, event: Event) -> None:
    context[TABLE_PAGE] = event.index(len(context.state.points))
    context.state.scratch.pop("table rows", None)


def _flip(context: Context, event: Event) -> None:
    points, held = context.state.points, _listed(context)
    context.state.edit(points.flipped(event.row(len(points))))
    _hold_rows(context, *held)


def _remove(context: Context, event: Event) -> None:
    points, (page, rows) = context.state.points, _listed(context)
    n = event.row(len(points))
    context.state.edit(points.without(n))
    _hold_rows(context, page, (rows - (rows > n))[rows != n])


HANDLERS: dict[str, Handler] = {
    "cell": _type_cell,
    "append": _append,
    "rows": _turn_page,
    "flip": _flip,
    "remove": _remove,
}
