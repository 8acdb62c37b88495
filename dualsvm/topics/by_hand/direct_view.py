"""The tab that minimises the dual directly."""

from htpy import Node, div

from dualsvm.lessons.by_hand.direct import DirectMethod
from dualsvm.lessons.by_hand.elimination import Elimination
from dualsvm.lessons.by_hand.guess import Answer, Guess
from dualsvm.lessons.by_hand.small_problem import SmallProblem
from dualsvm.lessons.by_hand.write_up import direct_sections
from dualsvm.live.context import Context
from dualsvm.live.markup import row
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import ATTEMPT_FOLD
from dualsvm.text.messages import msg
from dualsvm.topics.by_hand import layout, lines
from dualsvm.topics.by_hand.lines import Lines

MOST_IN_VAIN = 12  # lines; a longer attempt that fails is folded away


def _method(state: BoardState) -> DirectMethod:
    return state.scratch.setdefault("direct method", DirectMethod(layout.small_problem(state)))


def _all_lines(context: Context) -> list[Lines]:
    """Return the eliminations that are written out on the page."""
    method = _method(context.state)
    attempts = {"no bounds": method.unbounded, "bounds": method.bounded}
    if method.bounded and len(method.unbounded.working.lines) > MOST_IN_VAIN:
        del attempts["no bounds"]
    return [Lines.of(context, name, each.working) for name, each in attempts.items() if each]


@layout.with_small_problem
def draw(context: Context, small: SmallProblem) -> Node:
    method, written = _method(context.state), {each.working: each for each in _all_lines(context)}
    steps, is_waiting = [], False
    for number, section in enumerate(direct_sections(method), 1):
        content: list[Node] = []
        for part in section.parts:
            if isinstance(part, Answer):
                content.append(layout.results(part))
            elif not isinstance(part, Elimination):
                content.append(layout.prose([part]))
            elif part not in written:
                content.append(_folded(context, part))
            else:
                content.append(lines.draw(context, written[part]))
                if is_waiting := written[part].open_line is not None:
                    break
        steps.append(layout.step(number, section.title, *content))
        if is_waiting:
            break
    answer = None if is_waiting else method.answer
    guess = answer.guess if answer else Guess()
    board = layout.draw_guess(context, small, guess, answer)
    caption = msg("Point at a symbol to light its point.")
    tools = row(lines.fill_in_switch(context), layout.other_points())
    note = div[layout.subset_note(context, small)]
    return layout.beside(context.board(board.figure(), caption), tools, note, *steps)


def _folded(context: Context, working: Elimination) -> Node:
    shown = Lines(working, "", context.state, is_filled_in=False)
    title = msg("The %(count)s lines of this attempt", count=len(working.lines))
    return context.fold(ATTEMPT_FOLD, title, lambda: lines.draw(context, shown))


HANDLERS = lines.handlers(_all_lines)
