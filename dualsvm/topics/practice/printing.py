"""A set of exercises on paper: the questions for a class, and the key with the working."""

from collections.abc import Callable, Iterator

from htpy import Node, h2, h3, li, ol, p, section, span

from dualsvm.files.printable import printable_page
from dualsvm.lessons.exercises import TITLES, Exercise, Field, exercise
from dualsvm.lessons.exercises.model import LETTERS
from dualsvm.text.messages import msg
from dualsvm.widgets import statement


def question_sheet(seed: int) -> str:
    name = msg("The dual SVM: exercises, set %(seed)s", seed=str(seed))
    return printable_page(name, p[msg("Name:"), _blank()], _sections(seed, _to_answer))


def answer_key(seed: int) -> str:
    name = msg("The dual SVM: answers to set %(seed)s", seed=str(seed))
    return printable_page(name, _sections(seed, _answered))


def _sections(seed: int, rest: Callable[[Exercise], Node]) -> Iterator[Node]:
    for number, title in TITLES.items():
        task = exercise(seed, number)
        points = statement.points_table(task.points) if task.points else None
        yield section(".exercise")[
            h2[f"{number}. ", title], statement.question(task), points, rest(task)
        ]


def _blank() -> Node:
    return span(".blank")


def _options(field: Field) -> Node:
    return ol(type="A")[[li[option] for option in field.options]] if field.options else None


def _to_answer(task: Exercise) -> Node:
    return [[p[field.label, _blank()], _options(field)] for field in task.fields]


def _answered(task: Exercise) -> Node:
    def answer(field: Field) -> Node:
        is_choice = field.options and not field.is_ordering
        letter = f"({LETTERS[int(field.answer)]}) " if is_choice else ""
        line = p[
            msg(
                "%(label)s: %(letter)s%(answer)s",
                label=field.label,
                letter=letter,
                answer=field.shown,
            )
        ]
        return [_options(field) if field.is_ordering else None, line]

    return [[answer(field) for field in task.fields], h3[msg("Working")], statement.working(task)]
