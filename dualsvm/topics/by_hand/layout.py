"""What both tabs share: the choice of points, the board, and the numbered steps beside it."""

from collections.abc import Callable, Iterable
from functools import wraps

import numpy as np
from htpy import Node, div, h2, section, span, table, tbody, td, th, tr

from dualsvm.arithmetic import array_like, like
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.errors import InputError, NotSeparable
from dualsvm.figures.board import MOST_NOTES, Board
from dualsvm.figures.style import BAND, DUAL, FAULT, INK, Label
from dualsvm.figures.views import draw_boundary
from dualsvm.lessons.by_hand import explanations as words
from dualsvm.lessons.by_hand.guess import Answer, Failure, Guess, Role
from dualsvm.lessons.by_hand.small_problem import (
    MOST_POINTS,
    SmallProblem,
    deciding_rows,
    require_fractions,
)
from dualsvm.lessons.examples import EXAMPLES
from dualsvm.live.context import Context
from dualsvm.live.markup import action, dropdown, formulas, row, say
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import ONLY_CANDIDATES
from dualsvm.text.formulas import Formula, equals, indexed
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import digits_apart
from dualsvm.widgets.failure import example_button
from dualsvm.working.formulas import equation


def small_problem(state: BoardState) -> SmallProblem:
    """Return the board's problem, cut down if it is large. Raises the reason if there is none."""
    if "small problem" not in state.scratch:
        analysis, rows = state.analysis, None
        require_fractions(analysis.floats)
        if len(state.points) > MOST_POINTS:
            outcome = analysis.outcome()
            if not isinstance(outcome, NotSeparable):
                outcome = analysis.require_solution()
            rows = deciding_rows(outcome)
        state.scratch["small problem"] = SmallProblem.of(analysis.floats, rows)
    return state.scratch["small problem"]


def with_small_problem(draw: Callable[[Context, SmallProblem], Node]) -> Callable[[Context], Node]:
    """Draw a view if its points can be worked by hand, and otherwise offer a way there."""

    @wraps(draw)
    def guarded(context: Context) -> Node:
        try:
            small = small_problem(context.state)
        except InputError as error:
            return [say(error.message, "info"), row(other_points())]
        count = len(context.state.points)
        if count > MOST_POINTS and not context[ONLY_CANDIDATES]:
            return _offer(context, small, count)
        return draw(context, small)

    return guarded


def _offer(context: Context, small: SmallProblem, count: int) -> Node:
    fields = {"count": count, "most": MOST_POINTS, "few": len(small.points)}
    offer = msg(
        "You have %(count)s points, and working by hand takes up to %(most)s. But only %(few)s of "
        "them decide the outcome, so you can work on those alone. Your board stays as it is.",
        **fields,
    )
    text = msg("Work on those %(few)s points", **fields)
    accept = action(text, "set", ONLY_CANDIDATES.name, value="1", class_="main")
    board = draw_guess(context, small, Guess(), None)
    picture = context.board(board.figure(), msg("The points that decide the outcome"), "offer")
    return beside(picture, say(offer, "info"), row(accept, other_points()))


def other_points() -> Node:
    examples = [
        example_button(example.title, key)
        for key, example in EXAMPLES.items()
        if len(example.points) <= MOST_POINTS and example.model.kernel.rational
    ]
    own = action(msg("Place my own in the Playground"), "page", "playground")
    return dropdown(msg("Other points"), *examples, own)


def beside(picture: Node, tools: Node, *working: Node) -> Node:
    return div(".by-hand")[div(".picture")[picture], div(".working")[tools, working]]


def subset_note(context: Context, small: SmallProblem) -> Node:
    is_subset = len(small.points) < len(context.state.points)
    return say(words.only_some_points(small), "small") if is_subset else None


def step(number: int, title: Message, *content: Node) -> Node:
    return section(".step")[h2[span(".number")[number], title], content]


def prose(parts: Iterable[words.Part]) -> Node:
    return [formulas([each], True) if isinstance(each, Formula) else say(each) for each in parts]


def results(answer: Answer) -> Node:
    facts = [
        (msg("The multipliers"), words.alpha_values(answer.alpha)),
        (msg("The hyperplane"), words.w_and_b(answer)),
        *words.results(answer),
    ]
    rows = [tr[th(scope="row")[name], td[formula]] for name, formula in facts]
    return [table(".facts.answer")[tbody[rows]], prose(words.remarks(answer))]


def draw_guess(context: Context, small: SmallProblem, guess: Guess, answer: Answer | None) -> Board:
    """Box the guessed points. With an answer, add its boundary, its α and what it breaks."""
    board, boxed = context.new_board(), guess
    if answer and not answer.failures:  # now a box means a support vector, as on every page
        boxed = Guess.from_alpha(answer.alpha, small.C)
        idle = [n for n, m in answer.margins.items() if m == 1 and boxed.role(n) == Role.ZERO]
        board.mark(np.array(idle, dtype=int), "diamond-open", INK, 24)
    board.mark(np.array(boxed.bounded, dtype=int), "square", BAND, 28)
    board.mark(np.array(boxed.free, dtype=int), "square-open", INK, 28)
    notes: dict[int, Label] = {}
    if len(board.positions) > MOST_NOTES:  # or the board would not number them
        notes = {n: str(n + 1) for n in small.points}
    if answer:
        for n in guess.free:
            alpha = answer.alpha[n]
            notes[n] = indexed(r"\alpha", n) + equals(alpha, digits_apart(alpha, small.C, 3))
        notes |= {n: indexed(r"\alpha", n) + "= C" for n in guess.bounded}
    left_out = np.delete(np.arange(len(board.positions)), small.points)
    board.points(notes=notes, faded=left_out, note_colour=DUAL if answer else INK)
    if answer:
        _draw_boundary(board, answer)
        ring_faults(board, guess, [failure.point for failure in answer.failures])
        for failure in answer.failures[:3]:
            board.note(board.positions[failure.point], _fault(answer, failure), FAULT, gap=24)
    return board


def ring_faults(board: Board, guess: Guess, points: Iterable[int]) -> None:
    """Mark points as the other pages do, but with room for a guessed point's box."""
    for n in sorted(points):
        board.mark(np.array([n]), "hexagon-open", FAULT, 32 if guess.role(n) == Role.ZERO else 46)


def _draw_boundary(board: Board, answer: Answer) -> None:
    problem, solution = answer.small.problem, board.solved.solution
    if answer.norm2 == 0:
        board.corner(msg(r"$\w = \zero$, so there is no boundary"))
    elif not board.projection.projected:
        problem = problem if problem.kernel.rational else answer.small.floats
        alpha = array_like(problem.X, [*answer.alpha.values()])
        plane = Hyperplane.from_alpha(problem, alpha, like(alpha, answer.b))
        board.boundary(plane)
        board.equation(equation(plane, problem, 3))
    elif solution and not answer.failures:  # a projection shows only the optimal one edge on
        draw_boundary(board, solution)


def _fault(answer: Answer, failure: Failure) -> Message:
    if failure.role == Role.FREE:
        return msg("negative") if failure.suggested == Role.ZERO else msg("above $C$")
    if failure.role == Role.BOUNDED:
        return msg("outside")
    return msg("wrong side") if answer.margins[failure.point] < 0 else msg("inside")
