"""The tab Exercises: a question, its answer fields, and help that grows with each wrong answer."""

from itertools import zip_longest

from htpy import Node, div, h2, li, ol, span

from dualsvm.checking.marking import Marking
from dualsvm.checking.reading import plain
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.exercises import TITLES
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import (
    action,
    choices,
    columns,
    dropdown,
    entry,
    form,
    labelled,
    row,
    say,
    switch,
)
from dualsvm.live.views import View
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.document import Document
from dualsvm.session.setting import Holder
from dualsvm.session.settings import (
    DIALS,
    EXERCISE,
    FROM_EXERCISE,
    IS_QUESTION,
    SEED,
    VARIANT,
    WHOSE_MARGIN,
)
from dualsvm.text.formulas import Formula, tex
from dualsvm.text.messages import msg, plural
from dualsvm.topics.practice import printing
from dualsvm.topics.practice.picker import heading, picker
from dualsvm.topics.practice.progress import (
    HINT,
    NO_HELP,
    WORKING,
    ExerciseProgress,
    solved_in,
    started_sets,
)
from dualsvm.widgets import statement
from dualsvm.widgets.feedback import feedback

LONGEST_IN_A_ROW = 20  # characters of an option


def _progress(saved: Holder) -> ExerciseProgress:
    return ExerciseProgress(saved, saved[SEED], saved.within(EXERCISE, range(1, len(TITLES) + 1)))


def _board(document: Document) -> BoardState:
    return BoardState(Revision(_progress(document).task.points or Points.of([])))


def _draw(context: Context) -> Node:
    progress = _progress(context)
    task, markings = progress.task, progress.markings
    solved = solved_in(context, progress.seed)
    fields = (_field(progress, *each) for each in zip_longest(range(len(task.fields)), markings))
    work = [
        heading(progress.number, TITLES[progress.number], progress.is_solved),
        statement.question(task),
        div[statement.points_table(task.points) if task.points else None],
        form(*fields, _buttons(progress)),
    ]
    where = (
        msg("See the answer in Going further") if task.variant else msg("Open in the Playground")
    )
    opener = row(action(where, "open-exercise"))
    picture = [statement.unsolved_board(context), opener] if task.points else None
    return [
        div(".practice-bar")[
            picker(EXERCISE.name, TITLES, progress.number, solved), _set(progress.seed)
        ],
        columns(work, [div[_help(progress)], div[picture]], shape="exercise"),
        _started_sets(context, progress.seed),
    ]


def _started_sets(context: Context, current: int) -> Node:
    def button(seed: int) -> Node:
        text = msg(
            "Set %(seed)s: %(solved)s of %(all)s solved",
            seed=str(seed),
            solved=len(solved_in(context, seed)),
            all=len(TITLES),
        )
        return switch(text, "seed", seed == current, seed, value=str(seed))

    seeds = started_sets(context.workspace.document.shared)
    return div(".sets")[row(span[msg("Your sets")], *map(button, seeds)) if seeds else None]


def _set(seed: int) -> Node:
    about = msg("Each set has its own numbers. “Copy link” gives a class this very set.")
    return row(
        labelled(msg("Set"), entry("seed", "", str(seed), msg("Set"), title=about)),
        action(
            msg("Next set"), "seed", "next", value=str(seed % SEED.allowed[-1] + 1), title=about
        ),
        dropdown(
            msg("Print this set"),
            action(msg("Download the question sheet"), "print", "questions"),
            action(msg("Download the key, with the working"), "print", "key"),
        ),
    )


def _field(progress: ExerciseProgress, at: int, marking: Marking | None) -> Node:
    field, answer, key = progress.task.fields[at], progress.answer(at), progress.box(at).name
    is_symbol = isinstance(field.label, Formula)
    if field.is_ordering:
        control: Node = [say(field.label), _ordering(progress, at)]
    elif field.options:
        options: dict[str, Node] = {str(n): option for n, option in enumerate(field.options)}
        control = [say(field.label), choices("set", key, options, answer, field.label)]
    else:
        box = entry("set", key, answer, field.label, class_="wide", data_eager=True)
        control = labelled([field.label, " ", tex("=")] if is_symbol else field.label, box)
    is_long = any(len(str(option)) > LONGEST_IN_A_ROW for option in field.options)
    classes = {"field": True, "stacked": is_long, "symbol": is_symbol}
    return div(class_=classes)[control, feedback(marking)]


def _ordering(progress: ExerciseProgress, at: int) -> Node:
    options, order = progress.task.fields[at].options, progress.answer(at).split(", ")

    def line(position: int, option: str) -> Node:
        arrows = (
            ("↑", "raise-line", msg("Move line %(n)s up", n=position + 1), 0),
            ("↓", "lower-line", msg("Move line %(n)s down", n=position + 1), len(order) - 1),
        )
        buttons = [
            action(arrow, event, option, disabled=position == end, title=about)
            for arrow, event, about, end in arrows
        ]
        return li[div[span(".group")[buttons], options[int(option)]]]

    return ol(".ordering")[[line(*each) for each in enumerate(order)]]


def _buttons(progress: ExerciseProgress) -> Node:
    is_solved, tries = progress.is_solved, progress.wrong_tries
    more_help = msg("Give me a hint") if progress.help == NO_HELP else msg("Show the working")
    onward = str(progress.number % len(TITLES) + 1)
    return row(
        action(
            msg("Check"), "check", class_={"main": not is_solved}, data_submit=True, data_once=True
        ),
        action(more_help, "help", disabled=is_solved or progress.help == WORKING, data_once=True),
        action(
            msg("Next exercise"),
            "set",
            EXERCISE.name,
            value=onward,
            class_={"main": is_solved},
            data_once=True,
        ),
        span(".small")[
            plural("%(count)s wrong try", "%(count)s wrong tries", tries) if tries else None
        ],
    )


def _help(progress: ExerciseProgress) -> Node:
    if progress.is_solved or progress.help == WORKING:
        return div(".working")[h2[msg("Working")], statement.working(progress.task)]
    if progress.help == HINT:
        return div(".hint", role="status")[h2[msg("Hint")], say(progress.task.hint)]
    return None


def _choose_set(context: Context, event: Event) -> None:
    context[SEED] = SEED.parse(plain(event.value))


def _move_line(context: Context, event: Event) -> None:
    progress = _progress(context)
    order = progress.answer(0).split(", ")
    if progress.task.fields[0].is_ordering and event.name in order:
        position = order.index(event.name) + (-1 if event.type == "raise-line" else 1)
        order.remove(event.name)
        order.insert(max(position, 0), event.name)
        context[progress.box(0)] = ", ".join(order)
        context.focus(event.type, event.name)


def _print(context: Context, event: Event) -> None:
    seed = _progress(context).seed
    if event.name == "key":
        context.download(f"dualsvm-set-{seed}-key.html", printing.answer_key(seed))
    else:
        context.download(f"dualsvm-set-{seed}-questions.html", printing.question_sheet(seed))


def _open(context: Context, _: Event) -> None:
    progress, board = _progress(context), context.workspace.document.board
    if progress.task.points:
        board.load(progress.task.points, Model())
    if progress.task.variant:
        context[VARIANT], values = progress.task.variant
        for name, value in values.items():
            context[DIALS[name]] = str(value)
        del context[WHOSE_MARGIN]
        context.go("going_further")
    elif progress.task.points:
        board[FROM_EXERCISE] = progress.seed, progress.number
        if not progress.is_solved and progress.help < WORKING:
            board[IS_QUESTION] = True
        context.go("playground")


VIEW = View(
    "exercises",
    msg("Exercises"),
    _draw,
    {
        "seed": _choose_set,
        "check": lambda context, _: _progress(context).check(),
        "help": lambda context, _: _progress(context).ask_for_help(),
        "raise-line": _move_line,
        "lower-line": _move_line,
        "print": _print,
        "open-exercise": _open,
    },
    msg("Work each one on paper, and then check it here. This browser remembers your answers."),
    (2, 21),
    _board,
    names_model=False,
    uses_points=False,
    shows_answer=False,
)
