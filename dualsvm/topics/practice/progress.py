"""What a learner has typed, tried and solved, as it is kept in their saved settings."""

import re
from dataclasses import dataclass

from dualsvm.caching import cached_property
from dualsvm.checking.marking import Marking
from dualsvm.lessons.exercises import TITLES, Exercise, exercise
from dualsvm.lessons.exercises.model import as_typed
from dualsvm.session.setting import Holder, Text, Values
from dualsvm.session.settings import (
    EXERCISE_ANSWER,
    EXERCISE_CHECKED,
    EXERCISE_SOLVED,
    HELP_ASKED,
    WRONG_TRIES,
)

NO_HELP, HINT, WORKING = range(3)
_OF_A_SET = re.compile(r"practice ([0-9]{1,6}) [0-9]+ ")  # how the name of each entry begins


def started_sets(saved: Values) -> list[int]:
    """Return the sets in which something was typed, tried or solved."""
    entries = (_OF_A_SET.match(name) for name, text in saved.items() if text)
    return sorted({int(entry[1]) for entry in entries if entry})


def solved_in(saved: Holder, seed: int) -> list[int]:
    return [number for number in TITLES if saved[EXERCISE_SOLVED.of(seed, number)]]


@dataclass
class ExerciseProgress:
    """One learner's work on one exercise of one set."""

    saved: Holder
    seed: int
    number: int

    def box(self, at: int) -> Text:
        return EXERCISE_ANSWER.of(self.seed, self.number, at)

    @cached_property
    def task(self) -> Exercise:
        return exercise(self.seed, self.number)

    @property
    def is_solved(self) -> bool:
        return self.saved[EXERCISE_SOLVED.of(self.seed, self.number)]

    @property
    def wrong_tries(self) -> int:
        return self.saved[WRONG_TRIES.of(self.seed, self.number)]

    @property
    def help(self) -> int:
        """The second wrong answer brings the hint, and the third the working."""
        asked = self.saved[HELP_ASKED.of(self.seed, self.number)]
        return min(max(asked, self.wrong_tries - 1), WORKING)

    def answer(self, at: int) -> str:
        field, given = self.task.fields[at], self.saved[self.box(at)]
        if field.is_ordering and sorted(given.split(", ")) != sorted(field.answer.split(", ")):
            return as_typed(range(len(field.options)))
        return given

    @property
    def answers(self) -> list[str]:
        return [self.answer(at) for at in range(len(self.task.fields))]

    @property
    def markings(self) -> list[Marking]:
        """Mark the fields, up to the first that has changed since it was checked."""
        answers, markings = self.answers, []
        for at, marking in enumerate(self.task.mark(answers)):
            checked = EXERCISE_CHECKED.of(self.seed, self.number, at)
            if checked not in self.saved or self.saved[checked] != answers[at]:
                break
            markings.append(marking)
        return markings

    def check(self) -> None:
        before = self.markings
        for at, answer in enumerate(self.answers):
            self.saved[EXERCISE_CHECKED.of(self.seed, self.number, at)] = answer
        markings = self.markings
        if markings[-1].outcome == "right":
            self.saved[EXERCISE_SOLVED.of(self.seed, self.number)] = True
        # Checking the same mistake again, as a double click does, is not another try.
        elif markings[-1].outcome == "wrong" and len(markings) > len(before) and not self.is_solved:
            self.saved[WRONG_TRIES.of(self.seed, self.number)] += 1

    def ask_for_help(self) -> None:
        self.saved[HELP_ASKED.of(self.seed, self.number)] = self.help + 1
