"""The tab that guesses the support vectors."""

from collections.abc import Iterator

from htpy import Node, div, li, ol, span, table, tbody, td, th, tr

from dualsvm.lessons.by_hand import explanations as words
from dualsvm.lessons.by_hand.advice import advise, show_me
from dualsvm.lessons.by_hand.guess import Answer, Attempt, Guess, Role, try_guess
from dualsvm.lessons.by_hand.notation import exact
from dualsvm.lessons.by_hand.small_problem import SmallProblem
from dualsvm.lessons.by_hand.write_up import recovery
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, formulas, grid, row, say, switch
from dualsvm.live.views import Handler
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import FILL_IN, GUESSED_BOUNDED, GUESSED_FREE, SHOW_ME
from dualsvm.text.formulas import tex
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.text.standard import standard
from dualsvm.topics.by_hand import layout, lines
from dualsvm.topics.by_hand.layout import prose, small_problem, step
from dualsvm.topics.by_hand.lines import Lines
from dualsvm.widgets.failure import remedies
from dualsvm.working import conditions

RIGHT = msg("This guess is right: all the [[KKT|KKT conditions]] hold.")
INSEPARABLE = msg("This proves that the points are not [[linearly separable]].")


def guess_of(state: BoardState) -> Guess:
    small = small_problem(state)
    roles = dict.fromkeys(state[GUESSED_BOUNDED] * small.is_soft, Role.BOUNDED)
    roles |= dict.fromkeys(state[GUESSED_FREE], Role.FREE)
    return Guess.of({n: role for n, role in roles.items() if n in small.points})


def attempt_of(state: BoardState) -> Attempt | None:
    """Work the learner's guess, once it holds a point of each class."""
    small, guess = small_problem(state), guess_of(state)
    if len({small.y[n] for n in (*guess.free, *guess.bounded)}) < 2:
        return None
    return try_guess(small, guess)


def _lines(context: Context, attempt: Attempt) -> Lines:
    name = "".join(str(attempt.guess.role(n).value) for n in attempt.small.points)
    return Lines.of(context, name, attempt.working)


def is_written_out(context: Context, attempt: Attempt) -> bool:
    return _lines(context, attempt).open_line is None


def is_solved(context: Context) -> bool:
    attempt = attempt_of(context.state)
    return attempt is not None and attempt.is_right and is_written_out(context, attempt)


def _shown_attempts(state: BoardState) -> list[Attempt]:
    if SHOW_ME.name not in state.scratch:
        state.scratch[SHOW_ME.name] = list(show_me(small_problem(state)))
    return state.scratch[SHOW_ME.name]


@layout.with_small_problem
def draw(context: Context, small: SmallProblem) -> Node:
    guess, attempt = guess_of(context.state), attempt_of(context.state)
    finished = attempt if attempt and is_written_out(context, attempt) else None
    picture = [
        _board(context, small, guess, finished),
        _point_buttons(small, guess),
        div(".verdict", role="status")[
            _verdict(context, finished) if finished else _prompt(guess, attempt)
        ],
    ]
    tools = row(
        action(msg("Show me"), "show-me"),
        lines.fill_in_switch(context),
        action(msg("Clear the guess"), "clear-guess", disabled=not guess),
        layout.other_points(),
    )
    steps = (step(at + 1, *each) for at, each in enumerate(_steps(context, small, guess, attempt)))
    trail = _trail(context.state, guess) if context[SHOW_ME] else None
    return layout.beside(picture, tools, div[layout.subset_note(context, small), trail], *steps)


def _board(context: Context, small: SmallProblem, guess: Guess, attempt: Attempt | None) -> Node:
    board = layout.draw_guess(context, small, guess, attempt.answer if attempt else None)
    if attempt and (conflict := attempt.working.contradiction):
        layout.ring_faults(board, guess, conflict.points)
        if attempt.proves_inseparable and board.projection.flat:
            board.hulls()
    caption = msg("Click a point to add it to your guess, or to take it out.")
    if small.is_soft:
        caption = msg(r"Click a point if it is on an edge, and again if $\alpha_n = C$.")
    return context.board(board.figure(), caption)


def _point_name(small: SmallProblem, guess: Guess, n: int) -> Node:
    marker = span(".plus")["○"] if small.y[n] > 0 else span(".minus")["×"]
    return span(".point")[marker, f" {n + 1}", [" · ", tex("C")] if n in guess.bounded else None]


def _point_buttons(small: SmallProblem, guess: Guess) -> Node:
    buttons = [
        switch(_point_name(small, guess, n), "guess", guess.role(n) != Role.ZERO, n, data_points=n)
        for n in small.points
    ]
    return div(".row.points", role="group", aria_label=str(msg("Your guess")))[
        span[msg("Your guess")], buttons
    ]


def _prompt(guess: Guess, attempt: Attempt | None) -> Node:
    if attempt:
        return say(
            msg("Fill in the lines. The boundary appears when you have solved them."), "info"
        )
    if guess:
        return say(
            msg(r"Choose a point of the other class too, since $\Balance$ must be 0."),
            "info",
        )
    return say(msg("Start with a ○ and a × that are close to each other."), "info")


def _verdict(context: Context, attempt: Attempt) -> Node:
    answer, advice = attempt.answer, advise(attempt)
    if answer and attempt.is_right:
        verdict = paragraph(RIGHT, words.idle_candidates(answer))
        return [say(verdict, "good"), formulas([words.w_and_b(answer)])]
    if advice is None:
        return [
            say(INSEPARABLE, "bad"),
            remedies(context.analysis),
        ]
    why = words.why_wrong(attempt, advice)
    count = len(answer.failures) if answer else 0
    more = msg("The table of KKT conditions marks every failure.") if count > len(why[:2]) else None
    return [
        say(paragraph(*why[:2], more), "bad"),
        row(
            span[words.advice_statement(attempt, advice)],
            action(msg("Try that"), "take-advice", class_="main", data_once=True),
        ),
    ]


def _trail(state: BoardState, current: Guess) -> Node:
    """List the guesses that Show me makes. Each opens its own working."""
    items = []
    for at, attempt in enumerate(_shown_attempts(state)):
        small, guess = attempt.small, attempt.guess
        points = [_point_name(small, guess, n) for n in sorted(guess.free + guess.bounded)]
        outcome = RIGHT if attempt.is_right else INSEPARABLE
        if advice := advise(attempt):
            why = words.why_wrong(attempt, advice)[:2]
            outcome = paragraph(*why, words.advice_statement(attempt, advice))
        items.append(li[switch(points, "open-guess", guess == current, at), span[outcome]])
    hint = msg("Press any guess to see its working.") if len(items) > 1 else None
    return div(".trail")[say(paragraph(words.FIRST_GUESS, hint)), ol[items]]


def _steps(
    context: Context, small: SmallProblem, guess: Guess, attempt: Attempt | None
) -> Iterator[tuple[Message, Node]]:
    why = msg(
        r"Only a [[support vector]] has $\alpha_n > 0$. If you knew which points those are, "
        r"linear equations would give $\valpha$ and $b$. So guess, solve and check."
    )
    statement = words.guess_statement(small, guess) if attempt else why
    yield msg("Guess the support vectors"), say(statement)
    matrix = prose(words.q_matrix(small, guess))
    if attempt is None:
        yield msg("Write the equations"), matrix
        yield msg("Solve them"), None
        yield msg("Check the KKT conditions"), None
        return
    working, given = _lines(context, attempt), attempt.working.given
    equations = lines.draw(context, working, slice(given))
    yield (
        msg("Write the equations"),
        [matrix, say(words.equations_statement(guess)), equations],
    )
    if working.open_line and working.open_line.number <= given:
        return
    solving = lines.draw(context, working, slice(given, None))
    if working.open_line:
        yield msg("Solve them"), solving
    elif attempt.answer is None:
        yield msg("Solve them"), [solving, say(words.no_solution(attempt), "bad")]
        if attempt.proves_inseparable:
            yield msg("No guess can be right"), prose(words.inseparable_proof(small))
    else:
        yield msg("Solve them"), [solving, prose(recovery(attempt.answer))]
        yield msg("Check the KKT conditions"), _kkt(attempt.answer)
        if attempt.is_right:
            yield msg("The answer"), layout.results(attempt.answer)


def _kkt(answer: Answer) -> Node:
    small = answer.small
    bad_alpha = [each.point for each in answer.failures if each.role == Role.FREE]
    bad_margin = [each.point for each in answer.failures if each.role != Role.FREE]

    def cell(value: Node, is_bad: bool) -> Node:
        return span(class_={"broken": is_bad})[value, " ✗" if is_bad else None]

    values = grid(
        [msg("Point"), *(span(data_points=n)[n + 1] for n in small.points)],
        [
            [tex(r"\alpha_n"), *(cell(exact(v), n in bad_alpha) for n, v in answer.alpha.items())],
            [
                standard(r"\SignedScore"),
                *(cell(exact(v), n in bad_margin) for n, v in answer.margins.items()),
            ],
        ],
        msg("The KKT conditions, point by point"),
    )
    checked = {conditions.PRIMAL_FEASIBLE: bad_margin, conditions.DUAL_FEASIBLE: bad_alpha}
    rows = []
    for name, statement in conditions.statements(small.is_soft).items():
        outcome = msg("holds") if name in checked else msg("holds by the equations")
        if failing := checked.get(name):
            outcome = msg("fails at %(points)s", points=words.names(failing))
        mark = span(".broken")["✗ ", outcome] if failing else span(".dual")["✓ ", outcome]
        rows.append(tr[th(scope="row")[name], td[statement], td[mark]])
    slack = msg(
        r"The guess sets the [[slack]] to $\xi_n = \Bracket$ where $\alpha_n = C$, and to 0 "
        "elsewhere."
    )
    how = msg(r"Work out each point's $\SignedScore$, from $\w$ or from its row of $\QD$.")
    return [say(how), values, say(slack if small.is_soft else None), table(".facts")[tbody[rows]]]


def _set_guess(context: Context, guess: Guess, is_shown: bool = False) -> None:
    context[GUESSED_FREE], context[GUESSED_BOUNDED] = tuple(guess.free), tuple(guess.bounded)
    context[SHOW_ME] = is_shown


def _cycle(context: Context, n: int) -> None:
    small, guess = small_problem(context.state), guess_of(context.state)
    if n in small.points:
        _set_guess(context, guess.giving([n], Role((guess.role(n) + 1) % (2 + small.is_soft))))


def _press(context: Context, event: Event) -> None:
    if event.name != "dual":
        return
    points = small_problem(context.state).points
    at = context.nearest(event, context.state.solved.projection.positions[list(points)])
    if at is not None:
        _cycle(context, points[at])


def _take_advice(context: Context, _: Event) -> None:
    if (attempt := attempt_of(context.state)) and (advice := advise(attempt)):
        _set_guess(context, advice.guess, context[SHOW_ME])


def _show_me(context: Context, _: Event) -> None:
    context[FILL_IN] = False
    _set_guess(context, _shown_attempts(context.state)[-1].guess, is_shown=True)


def _open_guess(context: Context, event: Event) -> None:
    attempts = _shown_attempts(context.state)
    _set_guess(context, attempts[event.index(len(attempts))].guess, is_shown=True)


def _all_lines(context: Context) -> list[Lines]:
    attempt = attempt_of(context.state)
    return [_lines(context, attempt)] if attempt else []


HANDLERS: dict[str, Handler] = {
    "down": _press,
    "guess": lambda context, event: _cycle(context, event.index(len(context.state.points))),
    "clear-guess": lambda context, _: _set_guess(context, Guess()),
    "take-advice": _take_advice,
    "show-me": _show_me,
    "open-guess": _open_guess,
    **lines.handlers(_all_lines),
}
