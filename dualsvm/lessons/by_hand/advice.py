"""What to guess first, and what to guess next.

Mending whichever condition fails worst can go round in a circle. So among the changes that a
failure suggests, we take one that also agrees with the solver's α. Each brings a point one role
nearer to its role there, so the advice arrives within N steps, or 2N under a soft margin.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from dualsvm.lessons.by_hand.guess import Attempt, Guess, Role, try_guess
from dualsvm.lessons.by_hand.small_problem import SmallProblem


@dataclass(frozen=True)
class Advice:
    points: tuple[int, ...]
    role: Role  # what to give them
    instead: tuple[int, ...]  # to add, where a class would be left with no point
    guess: Guess  # the guess that results


def first_guess(small: SmallProblem) -> Guess:
    """Return the closest ○ and ×. With yₙyₘ = −1, ‖zₙ − zₘ‖² is qₙₙ + qₘₘ + 2qₙₘ."""
    Q, classes = small.Q, ([n for n in small.points if small.y[n] == y] for y in (1, -1))
    n, m = min(product(*classes), key=lambda pair: sum(Q[i][j] for i in pair for j in pair))
    return Guess().giving([n, m], Role.FREE)


def advise(attempt: Attempt) -> Advice | None:
    """Return None for an attempt that settles the problem."""
    if attempt.is_right or attempt.proves_inseparable:
        return None
    small, guess = attempt.small, attempt.guess
    goal = Guess.from_alpha(small.solver_alpha, small.C)
    steps = {
        n: Role.FREE if guess.role(n) != Role.FREE else goal.role(n)
        for n in small.points
        if guess.role(n) != goal.role(n)
    }
    if attempt.answer:
        failures = attempt.answer.failures
        helpful = [each.point for each in failures if steps.get(each.point) == each.suggested]
        otherwise = [n for n in steps if attempt.answer.margins[n] == 1]
    else:
        conflict = attempt.working.contradiction
        helpful, otherwise = [], [n for n in steps if conflict and n in conflict.points]
    first = (helpful or otherwise or list(steps))[0]
    # A soft margin often has many points to change, and changing them together saves rounds.
    alike = [n for n in helpful if (guess.role(n), steps[n]) == (guess.role(first), steps[first])]
    points = tuple(sorted(alike)) if small.is_soft and alike else (first,)
    guess = guess.giving(points, steps[first])
    kept = {small.y[n] for n in (*guess.free, *guess.bounded)}
    by_class = {small.y[n]: n for n in (*goal.bounded, *goal.free)}
    instead = tuple(n for label, n in by_class.items() if label not in kept)
    return Advice(points, steps[first], instead, guess.giving(instead, Role.FREE))


def show_me(small: SmallProblem, start: Guess | None = None) -> Iterator[Attempt]:
    """Try one guess after another, up to the one that settles the problem."""
    attempt = try_guess(small, start or first_guess(small))
    yield attempt
    while advice := advise(attempt):
        attempt = try_guess(small, advice.guess)
        yield attempt
