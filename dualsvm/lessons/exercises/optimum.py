"""Exercises on the KKT conditions of an SVM, and the optimum that they single out."""

import re
from functools import partial

import numpy as np

from dualsvm.arithmetic import Array
from dualsvm.checking import Verdict, check_alpha
from dualsvm.checking.reading import plain
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError
from dualsvm.lessons.by_hand.write_up import worked_by_hand
from dualsvm.lessons.exercises.arithmetic import exact, margin_worked, product, w_worked
from dualsvm.lessons.exercises.bounds import w_field
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Field, as_typed, numbers, verdict_of
from dualsvm.text.formulas import tex, vector
from dualsvm.text.messages import msg, point_names

# What may stand around the numbers of some points, as in “α₃ = α₅ = 0” or “點 3 和 5”.
_FILLER = re.compile(
    r"= ?0(?!\.?\d)|=(?= ?[αa\\])|\bn ?=|points?|\\?alpha|and|[αax#&_,;(){}\[\]點第和與及]|\.$"
)


def _w(solution: Solution) -> Array:
    assert solution.plane.w is not None  # exercises use no kernel
    return solution.plane.w


def _read_points(text: str, count: int) -> set[int]:
    """Read which points are named, and return them counted from 0."""
    words = _FILLER.sub(" ", plain(text).lower()).split()
    if words in (["none"], ["無"], ["沒有"]):
        return set()
    if not words or not set(words) <= {str(n + 1) for n in range(count)}:
        raise InputError(
            msg("Name the points by their numbers, from 1 to %(count)s, like 1, 3.", count=count)
        )
    return {int(word) - 1 for word in words}


def slackness(draws: Draws) -> Exercise:
    count = 5
    points, solution = draws.solved(count, lambda s: 2 < len(s.candidates) < count)
    w, b = _w(solution), solution.plane.b
    forced = [n for n in range(count) if n not in solution.candidates]

    def check(text: str) -> Verdict:
        chosen = _read_points(text, count)
        for n in sorted(chosen.difference(forced)):
            return verdict_of(
                msg(
                    r"Point %(n)s has %(margin)s, so this condition does not force its $\alpha_n$ "
                    "to be 0.",
                    n=n + 1,
                    margin=margin_worked(points, n, w, b),
                )
            )
        missed = msg("You missed a point that lies outside the fat boundary.")
        return verdict_of(missed if len(chosen) < len(forced) else None)

    answer = as_typed(n + 1 for n in forced)
    return Exercise(
        msg(
            r"The optimum for these points is $\w = %(w)s$ and $b = %(b)s$. At which points does "
            r"[[complementary slackness]], on its own, force $\alpha_n = 0$?",
            w=vector(w),
            b=b,
        ),
        (Field(msg("The numbers of those points"), answer, point_names(forced), check),),
        msg(
            r"The condition is $\Slackness$. Where the bracket is not 0, the other factor has to "
            "be."
        ),
        (
            *(margin_worked(points, n, w, b) for n in range(count)),
            msg(
                r"The value is above 1 at %(points)s, so $\alpha_n = 0$ there.",
                points=point_names(forced),
            ),
            msg(r"Where it is exactly 1, the condition holds whatever $\alpha_n$ is."),
        ),
        points,
    )


def recovery(draws: Draws) -> Exercise:
    points, solution = draws.solved(4, lambda s: s.plane.b != 0 and len(s.candidates) < 4)
    X, y = exact(points)
    alpha, w, b, n = solution.multipliers, _w(solution), solution.plane.b, solution.support[0]
    slips = [
        (-b, msg(r"The sign is reversed: the boundary is $\w\T\z + b = 0$, not $\w\T\z = b$.")),
        *(
            (
                y[m] - w @ X[m],
                msg("That $b$ comes from point %(n)s, which is not a support vector.", n=m + 1),
            )
            for m in np.flatnonzero(alpha == 0)
        ),
        *(
            (-y[m] - w @ X[m], msg("That $b$ gives point %(n)s the other class's label.", n=m + 1))
            for m in solution.support
        ),
    ]
    otherwise = msg("With that $b$, the support vectors are not on the edges of the fat boundary.")
    return Exercise(
        msg(
            r"For these points a solver returns the optimal $\valpha = %(alpha)s$. Find $\w$ and "
            "$b$.",
            alpha=vector(alpha),
        ),
        (w_field(points, alpha), numbers(tex("b"), b, slips, otherwise)),
        msg(
            r"First use $\w = \Combination$. Then any [[support vector]] has $\w\T\z_n + b = y_n$."
        ),
        (
            w_worked(points, alpha),
            msg(
                r"Since $\alpha_{%(n)s} > 0$, point %(n)s lies on an edge of the [[fat boundary]].",
                n=n + 1,
            ),
            msg(
                r"So $b = y_{%(n)s} - \w\T\z_{%(n)s} = %(y)s - (%(product)s) = %(b)s$.",
                n=n + 1,
                y=y[n],
                product=product(w, X[n]),
                b=b,
            ),
        ),
        points,
        solved_by=("hyperplane",),  # the question gives α
    )


def by_hand(draws: Draws) -> Exercise:
    points, solution = draws.solved(3, lambda s: True)
    alpha, names = solution.multipliers, tex(r"(\alpha_1, \alpha_2, \alpha_3)")
    return Exercise(
        msg(
            r"Solve the [[dual problem]] for these points: minimise $\DualObjective$ subject to "
            r"$\Balance = 0$ and each $\alpha_n \ge 0$."
        ),
        (Field(names, as_typed(alpha), vector(alpha), partial(check_alpha, solution)),),
        msg(
            "Guess the [[support vector|support vectors]] from a sketch. Each has "
            r"$\SignedScore = 1$. Solve those equations together with $\Balance = 0$, and then "
            "check any point that you left out."
        ),
        tuple(worked_by_hand(solution.problem, solution)),
        points,
        solved_by=("alpha", "hyperplane"),
    )
