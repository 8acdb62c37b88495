"""Practice exercises that follow the lecture, each made from a seed."""

from functools import lru_cache

from dualsvm.lessons.exercises import bounds, derivation, optimum, other_problems, sizes, variants
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Field
from dualsvm.text.messages import msg

__all__ = ["TITLES", "Exercise", "Field", "exercise"]

# Links carry a seed and a position here, so add new kinds at the end and keep each kind's draws.
_KINDS = {
    msg("Write a Lagrangian"): bounds.lagrangian,
    msg("Count variables and constraints"): sizes.counts,
    msg("Compute an entry of the dual's matrix"): bounds.matrix_entry,
    msg("Spot a broken constraint"): bounds.broken_constraint,
    msg("Compute a lower bound"): bounds.bound,
    msg("KKT in one variable"): other_problems.one_variable,
    msg("Use complementary slackness"): optimum.slackness,
    msg("Recover the hyperplane"): optimum.recovery,
    msg("Bound the number of candidates"): sizes.candidates,
    msg("Estimate the dual's cost"): sizes.cost,
    msg("Choose the smaller form"): sizes.suitable_form,
    msg("Solve a dual by hand"): optimum.by_hand,
    msg("Put the derivation in order"): derivation.order_of_lines,
    msg("Fill in the missing line"): derivation.missing_line,
    msg("Find the dual of another problem"): other_problems.nearest_point,
    msg("Find the dual of a changed primal"): variants.dual,
    msg("Use KKT on a changed primal"): variants.conditions,
}
TITLES = dict(enumerate(_KINDS, start=1))


@lru_cache(maxsize=256)
def exercise(seed: int, number: int) -> Exercise:
    """Return the exercise with this number in `TITLES`. A seed gives the same one everywhere."""
    return _KINDS[TITLES[number]](Draws(seed, number))
