"""Tasks for the board, each judged by solving the points that the student leaves there."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Number, rationals
from dualsvm.checking import Verdict
from dualsvm.core.inputs import make_problem
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.lessons.analysis import Analysis
from dualsvm.solvers.solve import solve_problem
from dualsvm.text.formulas import equals, equals_root
from dualsvm.text.messages import Message, msg, point_names
from dualsvm.text.numbers import digits_apart

NOTHING_ADDED = msg("These are the starting points. Click on the board to add one.")
START_CHANGED = msg("A starting point was moved, flipped or removed. Put it back, or start again.")
NOT_SEPARABLE = msg("No line separates these points: the two [[convex hull|convex hulls]] meet.")


@dataclass(frozen=True, eq=False)
class Move:
    before: Solution
    after: Solution
    added: list[int]  # the points of `after` that were not there at the start


@dataclass(frozen=True, eq=False)
class Challenge:
    title: Message
    task: Message
    hint: Message
    start: Points
    judge_move: Callable[[Move], Verdict]

    def starts_from(self, points: Points) -> bool:
        is_alike = points.X.shape == self.start.X.shape  # which spares reading a large file
        return is_alike and sorted(_labelled(points)) == sorted(_labelled(self.start))

    def judge(self, analysis: Analysis) -> Verdict:
        """Say what the board's points achieve under the linear hard margin, and why."""
        missing, added = Counter(_labelled(self.start)), []
        for n, point in enumerate(_labelled(analysis.points)):
            if missing[point]:
                missing[point] -= 1
            else:
                added.append(n)
        if missing.total():
            return Verdict(False, START_CHANGED)
        if not added:
            return Verdict(False, NOTHING_ADDED)
        after = analysis.outcome()
        if isinstance(after, DualSvmError):
            return Verdict(
                False, NOT_SEPARABLE if isinstance(after, NotSeparable) else after.message
            )
        before = solve_problem(make_problem(self.start.X, self.start.y))
        return self.judge_move(Move(before, after, added))


def _labelled(points: Points) -> list[tuple[Number, ...]]:
    return [(*x, label) for x, label in zip(rationals(points.X), points.y.tolist(), strict=True)]


def _changes_nothing(move: Move) -> Verdict:
    new = move.after.problem.take(np.array(move.added)).exact
    margins = new.y * move.before.plane.values(new.X)
    n, least = move.added[np.argmin(margins)] + 1, margins.min()
    value = equals(least, digits_apart(least, 1))
    if least < 1:
        moved = msg(
            "The boundary had to move: the old one gives "
            r"$y_{%(n)s}(\w\T\z_{%(n)s} + b) %(value)s$, which is below 1.",
            n=n,
            value=value,
        )
        return Verdict(False, moved)
    stayed = msg(
        r"The boundary stayed: it gives $y_{%(n)s}(\w\T\z_{%(n)s} + b) %(value)s$, so the new "
        "constraint already held.",
        n=n,
        value=value,
    )
    return Verdict(True, stayed)


def _adds_idle_candidate(move: Move) -> Verdict:
    candidates = [n for n in move.added if n in move.after.candidates]
    if idle := [n for n in candidates if n not in move.after.support]:
        touched = msg(
            r"The fat boundary touches %(points)s, where $\alpha_n = 0$: the support vectors hold "
            "it in place without any help.",
            points=point_names(idle),
        )
        return Verdict(True, touched)
    if candidates:
        pushed = msg(
            r"The fat boundary touches %(points)s, but $\alpha_n > 0$ there, which makes a "
            "[[support vector]].",
            points=point_names(candidates),
        )
        return Verdict(False, pushed)
    return Verdict(
        False, msg("The fat boundary does not touch %(points)s.", points=point_names(move.added))
    )


def _has_many_alphas(move: Move) -> Verdict:
    candidates = point_names(move.after.candidates.tolist())
    if move.after.alpha_unique:
        unique = msg(
            r"$\valpha$ is still unique. The [[candidate|candidates]] are %(points)s, and there is "
            r"only one way to build this $\w$ from them.",
            points=candidates,
        )
        return Verdict(False, unique)
    many = msg(
        r"$\valpha$ is not unique. It can shift among %(points)s, while $\Balance = 0$ and $\w$ "
        "stay as they are.",
        points=candidates,
    )
    return Verdict(True, many)


def _halves_margin(move: Move) -> Verdict:
    if len(move.added) > 1:
        return Verdict(
            False, msg("You added %(count)s points. Use only one.", count=len(move.added))
        )
    before, after = move.before.certificate.norm2, move.after.certificate.norm2
    start, now = float(before) ** -0.5, float(after) ** -0.5
    digits = 1 + max(digits_apart(now, other, 3) for other in (start, start / 2))
    change = msg(
        r"At the start the margin was $\Margin %(before)s$, and now it is $\Margin %(after)s$.",
        before=equals_root(1 / before, digits),
        after=equals_root(1 / after, digits),
    )
    if after == before:
        outcome = msg("The old fat boundary leaves room for your point.")
    elif after < 4 * before:
        outcome = msg("That is more than half.")
    elif after > 4 * before:
        outcome = msg("That is less than half.")
    else:
        outcome = msg("Your point halved the gap between the two [[convex hull|convex hulls]].")
    return Verdict.of(bool(after == 4 * before), change, outcome)


# Links carry a challenge's number, so add new ones at the end.
CHALLENGES = {
    1: Challenge(
        msg("Change nothing"),
        msg("Add a point that leaves the line and its [[fat boundary]] exactly where they are."),
        msg(r"A constraint that already holds changes nothing. Where is $y(\w\T\z + b) \ge 1$?"),
        Points.of([(0, 0, -1), (2, 2, -1), (2, 0, 1), (3, 0, 1)]),
        _changes_nothing,
    ),
    2: Challenge(
        msg("A candidate that is not a support vector"),
        msg(
            r"Add a point that lies on an edge of the [[fat boundary]], and yet has $\alpha_n = 0$."
        ),
        msg("Touch the edge that belongs to your point's own class, but do not push it."),
        Points.of([(0, 0, -1), (2, 0, 1)]),
        _adds_idle_candidate,
    ),
    3: Challenge(
        msg("More than one optimum"),
        msg(r"Add a point so that more than one $\valpha$ is optimal."),
        msg(
            r"$\Balance = 0$ and $\w = \Combination$ are three equations. How many unknowns can "
            "three equations fix?"
        ),
        Points.of([(0, 0, -1), (2, 1, 1), (2, -1, 1)]),
        _has_many_alphas,
    ),
    4: Challenge(
        msg("Halve the margin"),
        msg("Add one point that makes the [[margin]] exactly half of what it is at the start."),
        msg("The fat boundary is as wide as the shortest gap between the two convex hulls."),
        Points.of([(0, 0, -1), (-1, 2, -1), (4, 0, 1), (5, 2, 1)]),
        _halves_margin,
    ),
}
