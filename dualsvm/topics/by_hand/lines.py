"""The numbered lines of an elimination on the page, each shown or first filled in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from htpy import Node, div, span

from dualsvm.checking import marking
from dualsvm.lessons.by_hand.elimination import Elimination, Line, unknown_name
from dualsvm.lessons.by_hand.marking import blank_name, blanks, mark
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, form, row, say, switch
from dualsvm.live.views import Handler
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import FILL_IN, FILLED
from dualsvm.text.formulas import tex
from dualsvm.text.messages import msg
from dualsvm.widgets.feedback import feedback

VERDICT = "by hand verdict"
OWN, SHOWN = "o", "s"


@dataclass(frozen=True)
class Lines:
    """An elimination, and how far the learner has filled it in."""

    working: Elimination
    key: str  # of its progress, in the family FILLED
    state: BoardState
    is_filled_in: bool

    @classmethod
    def of(cls, context: Context, name: str, working: Elimination) -> "Lines":
        return cls(working, name, context.state, context[FILL_IN])

    @property
    def _asked(self) -> list[Line]:
        """Every line but a free choice, which has many right answers."""
        lines, given = self.working.lines, self.working.given
        return [line for line in lines if line.sources or line.number <= given]

    @property
    def open_line(self) -> Line | None:
        """The line that the learner is to fill in next."""
        waiting = self._asked[len(self.state[FILLED.of(self.key)]) :]
        return waiting[0] if waiting and self.is_filled_in else None

    @property
    def own_numbers(self) -> set[int]:
        marks = zip(self._asked, self.state[FILLED.of(self.key)], strict=False)
        return {line.number for line, how in marks if how == OWN}

    def box(self, line: Line, at: int) -> str:
        return f"{self.key} {line.number} {at}"

    def reply(self, line: Line) -> marking.Marking | None:
        """Return how this line was marked, if it is the last that was checked."""
        key, number, reply = self.state.scratch.get(VERDICT, (None, None, None))
        return reply if (key, number) == (self.key, line.number) else None

    def advance(self, how: str) -> None:
        self.state[FILLED.of(self.key)] += how


def fill_in_switch(context: Context) -> Node:
    return switch(msg("Let me fill in each line"), "toggle", context[FILL_IN], FILL_IN.name)


def draw(context: Context, lines: Lines, part: slice = slice(None)) -> Node:
    """Draw these lines, up to the one that is to be filled in."""
    open_line, own, rows = lines.open_line, lines.own_numbers, []
    for line in lines.working.lines[part]:
        if open_line and line.number >= open_line.number:
            rows.append(_to_fill_in(context, lines, line) if line is open_line else None)
        else:
            rows.append(_shown(lines, line, line.number in own))
    return div(".lines")[rows]


def _shown(lines: Lines, line: Line, is_own: bool) -> Node:
    terms = line.equation.terms
    kind = {"found": list(terms.values()) == [1], "impossible": line.equation.is_impossible}
    points = " ".join(map(str, line.points)) if line.number <= lines.working.given else ""
    tick = span(".tick", role="img", aria_label=str(msg("You filled this in.")))["✓"]
    return div(class_={"line": True, **kind}, data_points=points or None)[
        span(".label")[line.label],
        div(".equation")[line.formula, tick if is_own else None],
        span(".reason.small")[line.reason],
        feedback(reply) if (reply := lines.reply(line)) else None,
    ]


def _to_fill_in(context: Context, lines: Lines, line: Line) -> Node:
    pieces: list[Node] = []
    if line.subject is not None or not line.equation.terms:
        pieces.append((tex("0") if line.subject is None else unknown_name(line.subject)) + "=")
    for at, (_, unknown) in enumerate(blanks(line)):
        name, is_right_side = lines.box(line, at), unknown is None and line.subject is None
        box = entry("type-number", name, context[FILLED.of(name)], blank_name(unknown))
        sign = None if at == 0 else tex("=" if is_right_side else "+")
        pieces.append(span(".blank")[sign, box, None if unknown is None else unknown_name(unknown)])
    return div(".line.open")[
        span(".label")[line.label],
        form(
            say(line.reason),
            row(*pieces),
            feedback(lines.reply(line)),
            row(
                action(msg("Check"), "check-line", class_="main", data_submit=True, data_once=True),
                action(msg("Show this line"), "show-line", data_once=True),
            ),
        ),
    ]


def handlers(lines_of: Callable[[Context], Sequence[Lines]]) -> dict[str, Handler]:
    """Return the handlers for a view that has these eliminations, in this order."""

    def opened(context: Context) -> tuple[Lines, Line] | None:
        return next(((each, each.open_line) for each in lines_of(context) if each.open_line), None)

    def type_number(context: Context, event: Event) -> None:
        if found := opened(context):
            lines, line = found
            if event.name in (lines.box(line, at) for at in range(len(blanks(line)))):
                context[FILLED.of(event.name)] = event.value[:200]
                if lines.reply(line):
                    del context.state.scratch[VERDICT]

    def check(context: Context, _: Event) -> None:
        if found := opened(context):
            lines, line = found
            boxes = [lines.box(line, at) for at in range(len(blanks(line)))]
            reply = marking.mark(mark, line, [context[FILLED.of(box)] for box in boxes])
            context.state.scratch[VERDICT] = lines.key, line.number, reply
            if reply.outcome != "right":  # the focus scrolls the reply, above it, into view
                context.focus("check-line")
                return
            lines.advance(OWN)
            if lines.open_line:
                context.focus("type-number", lines.box(lines.open_line, 0))

    def show(context: Context, _: Event) -> None:
        if found := opened(context):
            context.state.scratch.pop(VERDICT, None)
            found[0].advance(SHOWN)

    return {"type-number": type_number, "check-line": check, "show-line": show}
