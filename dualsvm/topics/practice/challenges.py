"""Tasks for the board, each judged by solving the points that the student leaves there."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dualsvm.api.solving import solve
from dualsvm.arithmetic import Indices, Number, rationals
from dualsvm.checking import Verdict
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.errors import DualSvmError, NotSeparable
from dualsvm.text.numbers import equals, equals_root, point_names


@dataclass(frozen=True, eq=False)
class Move:
    before: Solution
    after: Solution
    added: Indices  # the points of `after` that were not there at the start


@dataclass(frozen=True, eq=False)
class Challenge:
    title: str
    task: str
    hint: str
    start: Points
    judge_move: Callable[[Move], Verdict]
    keeps_start: bool = False  # whether the starting points must stay where they are

    def judge(self, points: Points) -> Verdict:
        """Say what the board's points achieve under the linear hard margin, and why."""
        missing, added = Counter(_labelled(self.start)), []
        for n, point in enumerate(_labelled(points)):
            if missing[point]:
                missing[point] -= 1
            else:
                added.append(n)
        if not added and not missing.total():
            return Verdict(False, "These are still the starting points. Make your move.")
        if len(set(points.y.tolist())) < 2:
            return Verdict(False, "An SVM needs at least one circle and one cross.")
        if self.keeps_start and missing.total():
            return Verdict(
                False, "A starting point was moved, flipped or removed. Put it back, and only add."
            )
        try:
            after = solve(points.X, points.y)
        except NotSeparable:
            return Verdict(False, "No line separates these points: the two convex hulls meet.")
        except DualSvmError as error:
            return Verdict(False, str(error))
        before = solve(self.start.X, self.start.y)
        return self.judge_move(Move(before, after, np.array(added, dtype=np.intp)))


def _labelled(points: Points) -> list[tuple[Number, ...]]:
    return [(*x, label) for x, label in zip(rationals(points.X), points.y.tolist(), strict=True)]


def _margin(solution: Solution) -> str:
    return f"margin {equals_root(1 / solution.certificate.norm2)}"


def _changes_nothing(move: Move) -> Verdict:
    new = move.after.problem.take(move.added).exact
    margins = new.y * move.before.plane.values(new.X)
    n, least = move.added[np.argmin(margins)], margins.min()
    finding = f"the old line gives point {n + 1} y(wᵀx + b) {equals(least)}"
    if least < 1:
        return Verdict(False, f"The band had to move: {finding}, which is below 1.")
    return Verdict(
        True, f"The line and the band stayed: {finding}, so its constraint already held."
    )


def _has_idle_candidate(move: Move) -> Verdict:
    after = move.after
    idle = np.setdiff1d(after.candidates, after.support)
    if len(idle):
        return Verdict(
            True,
            f"The fat boundary touches {point_names(idle.tolist())} with α = 0: "
            "the support vectors hold the band in place without help.",
        )
    return Verdict(
        False,
        f"The fat boundary touches only {point_names(after.candidates.tolist())}, and each has "
        "α > 0, so every candidate is a support vector.",
    )


def _has_many_alphas(move: Move) -> Verdict:
    candidates = point_names(move.after.candidates.tolist())
    if move.after.alpha_unique:
        return Verdict(
            False,
            f"α is still unique: only one α ≥ 0 on the candidates, {candidates}, "
            "has Σ yₙαₙ = 0 and builds this w.",
        )
    return Verdict(
        True,
        f"α is not unique: weight can shift among the candidates, {candidates}, "
        "while Σ yₙαₙ = 0 and w stay as they are.",
    )


def _halves_margin(move: Move) -> Verdict:
    if len(move.added) > 1:
        return Verdict(False, f"You added {len(move.added)} points. Do it with one.")
    growth = move.after.certificate.norm2 / move.before.certificate.norm2
    point = point_names(move.added.tolist())
    if growth == 1:
        return Verdict(False, f"Still {_margin(move.after)}: the old band leaves room for {point}.")
    change = f"From {_margin(move.before)} to {_margin(move.after)}"
    if growth == 4:
        return Verdict(True, f"{change}: {point} halved the gap between the two convex hulls.")
    amount = "more" if growth < 4 else "less"
    return Verdict(False, f"{change}: {point} leaves {amount} than half the gap between the hulls.")


def _points(*rows: tuple[int, int, int]) -> Points:
    table = np.array(rows, dtype=float)
    return Points(table[:, :2].copy(), table[:, 2].copy())


CHALLENGES = {
    "change-nothing": Challenge(
        "Change nothing",
        "Add a point that leaves the line and the band exactly where they are.",
        "A constraint that already holds costs nothing. Where does y(wᵀx + b) ≥ 1 hold?",
        _points((0, 0, -1), (2, 2, -1), (2, 0, 1), (3, 0, 1)),
        _changes_nothing,
        keeps_start=True,
    ),
    "idle-candidate": Challenge(
        "A candidate, but no support vector",
        "Add a point that lies on the fat boundary and still has α = 0.",
        "Touch the edge of the band without pushing it, on the side of the new point's own class.",
        _points((0, 0, -1), (2, 0, 1)),
        _has_idle_candidate,
    ),
    "many-alphas": Challenge(
        "More than one α",
        "Add a point so that more than one α is optimal.",
        "Σ yₙαₙ = 0 and w = Σ αₙyₙxₙ are three equations. How many candidates can they pin down?",
        _points((0, 0, -1), (2, 1, 1), (2, -1, 1)),
        _has_many_alphas,
    ),
    "halve-margin": Challenge(
        "Halve the margin",
        "Add one point that makes the margin exactly half of what it is now.",
        "The band is as wide as the shortest gap between the two convex hulls.",
        _points((0, 0, -1), (-1, 2, -1), (4, 0, 1), (5, 2, 1)),
        _halves_margin,
        keeps_start=True,
    ),
}
