"""Practice exercises that follow the lecture, each made from a seed."""

from dataclasses import replace

from dualsvm.errors import InputError
from dualsvm.topics.practice.exercises import derivation, optimum, sizes
from dualsvm.topics.practice.exercises.draws import Draws
from dualsvm.topics.practice.exercises.model import Exercise, Field

__all__ = ["COUNT", "TITLES", "Exercise", "Field", "exercise"]

# Links carry a seed and a position here, so add new kinds at the end and keep each kind's draws.
_KINDS = {
    "Write a Lagrangian": derivation.lagrangian,
    "Count variables and constraints": sizes.counts,
    "Compute an entry of Q_D": derivation.matrix_entry,
    "Spot the α that breaks a constraint": derivation.broken_constraint,
    "Compute a lower bound": derivation.bound,
    "KKT in one variable": optimum.one_variable,
    "Use complementary slackness": optimum.slackness,
    "Recover w and b": optimum.recovery,
    "Bound the number of candidates": sizes.candidates,
    "Estimate the cost of Q_D": sizes.cost,
    "Choose the form that suits": sizes.suitable_form,
    "Solve a dual by hand": optimum.by_hand,
}
TITLES = tuple(_KINDS)
COUNT = len(TITLES)


def exercise(seed: int, number: int) -> Exercise:
    """Return exercise `number`, from 0 to COUNT − 1. A seed gives the same one everywhere."""
    if number not in range(COUNT):
        raise InputError(f"There is no exercise {number!r}: they run from 0 to {COUNT - 1}.")
    title = TITLES[number]
    return replace(_KINDS[title](Draws(f"{seed}/{number}")), title=title)
