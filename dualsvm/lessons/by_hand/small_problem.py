"""A problem that is small and exact enough for paper. Its points keep their own numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, fraction, rational, rationals
from dualsvm.caching import cached_property
from dualsvm.core.features import Features
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Polynomial
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.errors import InputError, NotSeparable
from dualsvm.lessons.by_hand.roots import split_features, without_roots
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.limited import solve_within
from dualsvm.solvers.solve import solve_problem
from dualsvm.text.messages import msg

MOST_POINTS = 8
MOST_DIGITS = 16  # of C or an entry of Q_D, above and below the bar together
TIME_LIMIT = 20  # seconds; few points may still have very many features

NO_FRACTIONS = msg(
    r"Working by hand needs exact fractions in $\QD$, and this model does not give "
    "them. Choose the linear model, or a polynomial transform or kernel."
)

Outcome = Solution | NotSeparable
ByPoint = Mapping[int, Number]  # one number for each point, such as α


@dataclass(frozen=True, eq=False)
class SmallProblem:
    floats: Problem  # only these points
    points: tuple[int, ...]  # their indices in the whole problem
    y: ByPoint
    Q: Mapping[int, ByPoint]
    in_fractions: Problem  # `floats`, or rational points with the same Q_D if z holds roots

    @classmethod
    def of(cls, full: Problem, rows: Indices | None = None) -> "SmallProblem":
        """Take these rows, or all. Raises `InputError` where hand work is not possible."""
        require_fractions(full)
        rows = np.arange(full.N) if rows is None else rows
        if len(rows) > MOST_POINTS:
            raise InputError(
                msg(
                    "This answer depends on %(count)s points. Working by hand takes up to "
                    "%(most)s points, so try a smaller example.",
                    count=len(rows),
                    most=MOST_POINTS,
                )
            )
        floats = make_problem(
            full.source[rows], full.y[rows].astype(int), full.kernel, full.given_C
        )
        in_fractions = _in_fractions(floats)
        problem, points = in_fractions.exact, tuple(rows.tolist())
        Q = problem.Q(np.arange(problem.N))
        if any(map(_is_long, [*Q.flat, problem.C if problem.is_soft else 0])):
            raise InputError(
                msg(
                    "These numbers give fractions that are too long to work by hand. "
                    "Use numbers with fewer digits, or a simpler model."
                )
            )
        y, *Q_rows = (dict(zip(points, row, strict=True)) for row in (problem.y, *Q))
        return cls(floats, points, y, dict(zip(points, Q_rows, strict=True)), in_fractions)

    @property
    def problem(self) -> Problem:
        return self.floats.exact

    @property
    def C(self) -> Number:
        return self.problem.C

    @property
    def is_soft(self) -> bool:
        return self.problem.is_soft

    @cached_property
    def features(self) -> tuple[Array, Array]:
        """The rationals in zₙₖ = partsₙₖ √squaresₖ. Ask only where d̃ is small."""
        problem, kernel = self.problem, self.problem.kernel
        if isinstance(kernel, Polynomial):
            return kernel.evaluate_monomials(problem.X), kernel.monomial_weights(problem.d)
        if isinstance(kernel, Features) and not kernel.rational:
            return split_features(kernel, problem.X)
        return problem.Z, rationals([1] * problem.Z.shape[1])

    def Q_times(self, alpha: ByPoint, n: int) -> Number:
        """Return (Q_D α)ₙ, which is yₙwᵀzₙ."""
        return sum((self.Q[n][m] * value for m, value in alpha.items()), rational(0))

    @cached_property
    def outcome(self) -> Outcome:
        return outcome_of(self.in_fractions, TIME_LIMIT)

    @property
    def is_solvable(self) -> bool:
        return isinstance(self.outcome, Solution)

    @cached_property
    def solver_alpha(self) -> ByPoint:
        """The solver's optimal α, or its proof that there is none. Only hints rest on this."""
        outcome = self.outcome
        alpha = outcome.multipliers if isinstance(outcome, Solution) else outcome.weights
        return dict(zip(self.points, map(rational, alpha), strict=True))


def require_fractions(problem: Problem) -> None:
    """Refuse a model that gives no fractions, whatever the points."""
    if not (problem.kernel.rational or isinstance(problem.kernel, Features)):
        raise InputError(NO_FRACTIONS)


def _in_fractions(problem: Problem) -> Problem:
    if problem.kernel.rational or not isinstance(problem.kernel, Features):
        return problem
    try:
        X = without_roots(*split_features(problem.kernel, problem.exact.X))
    except ArithmeticError:
        raise InputError(NO_FRACTIONS) from None
    return make_problem([list(map(fraction, x)) for x in X], problem.y, None, problem.given_C)


def _is_long(value: Number) -> bool:
    return abs(rational(value).numerator) * rational(value).denominator >= 10**MOST_DIGITS


def outcome_of(problem: Problem, time_limit: float = math.inf) -> Outcome:
    try:
        return (
            solve_within(problem, "special", Clock(time_limit))
            if time_limit < math.inf
            else solve_problem(problem)
        )
    except NotSeparable as proof:
        return proof


def deciding_rows(outcome: Outcome) -> Indices:
    """Return the points that alone give the same answer: those on the fat boundary or past it."""
    if isinstance(outcome, NotSeparable):
        return np.flatnonzero(outcome.witness)
    rows = np.union1d(outcome.support, outcome.candidates)
    if not outcome.b_unique:  # the nearest other point of each class may limit b
        others = np.setdiff1d(np.arange(outcome.problem.N), rows)
        others = others[np.argsort(outcome.margins(others))]
        nearest = np.unique(outcome.problem.y[others] > 0, return_index=True)[1]
        rows = np.union1d(rows, others[nearest])
    return rows
