"""What a learner has typed, tried and solved, as it is kept in their saved settings."""

from dataclasses import dataclass

from dualsvm.caching import cached_property
from dualsvm.checking.marking import Marking
from dualsvm.lessons.exercises import Exercise, exercise
from dualsvm.lessons.exercises.model import as_typed
from dualsvm.session.values import Values

NO_HELP, HINT, WORKING = range(3)
COUNTS = range(10**6)


@dataclass
class ExerciseProgress:
    """One learner's work on one exercise of one set."""

    settings: Values
    seed: int
    number: int

    def key(self, fact: str) -> str:
        return f"practice {self.seed} {self.number} {fact}"

    @cached_property
    def task(self) -> Exercise:
        return exercise(self.seed, self.number)

    @property
    def is_solved(self) -> bool:
        return self.settings.flag(self.key("solved"))

    @property
    def wrong_tries(self) -> int:
        return self.settings.integer(self.key("wrong"), COUNTS)

    @property
    def help(self) -> int:
        """The second wrong answer brings the hint, and the third the working."""
        asked = self.settings.integer(self.key("help"), COUNTS)
        return min(max(asked, self.wrong_tries - 1), WORKING)

    def answer(self, at: int) -> str:
        field, given = self.task.fields[at], self.settings.text(self.key(f"answer {at}"))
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
            if self.settings.get(self.key(f"checked {at}")) != answers[at]:
                break
            markings.append(marking)
        return markings

    def check(self) -> None:
        before = self.markings
        for at, answer in enumerate(self.answers):
            self.settings.set(self.key(f"checked {at}"), answer)
        markings = self.markings
        if markings[-1].outcome == "right":
            self.settings.set(self.key("solved"), 1)
        # Checking the same mistake again, as a double click does, is not another try.
        elif markings[-1].outcome == "wrong" and len(markings) > len(before) and not self.is_solved:
            self.settings.set(self.key("wrong"), self.wrong_tries + 1)

    def ask_for_help(self) -> None:
        self.settings.set(self.key("help"), self.help + 1)
