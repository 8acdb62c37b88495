"""Minimise the dual directly: remove one α by the balance, and set the slopes to 0."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement

from dualsvm.arithmetic import Number
from dualsvm.caching import cached_property
from dualsvm.lessons.by_hand.elimination import Elimination, Equation
from dualsvm.lessons.by_hand.guess import Answer, Attempt, Guess, Role, assume_balance
from dualsvm.lessons.by_hand.notation import alpha_name, exact_sum
from dualsvm.lessons.by_hand.small_problem import ByPoint, SmallProblem
from dualsvm.text.formulas import Formula, at_points, tex
from dualsvm.text.messages import msg


@dataclass(frozen=True)
class Quadratic:
    """f(α) = ½αᵀHα + pᵀα."""

    H: Mapping[int, ByPoint]
    p: ByPoint

    @property
    def formula(self) -> Formula:
        squares = [
            (self.H[n][n] / 2, at_points(tex(rf"\alpha_{{{n + 1}}}^2"), n))
            if n == m
            else (self.H[n][m], alpha_name(n) + alpha_name(m))
            for n, m in combinations_with_replacement(self.p, 2)
        ]
        return exact_sum(squares + [(value, alpha_name(n)) for n, value in self.p.items()])

    def slope_formula(self, n: int) -> Formula:
        terms = [(value, alpha_name(m)) for m, value in self.H[n].items()]
        return exact_sum([*terms, (self.p[n], None)])

    def slope(self, n: int, alpha: ByPoint) -> Number:
        """Return ∂f/∂αₙ. An α that is not given counts as 0."""
        return self.p[n] + sum(value * alpha.get(m, 0) for m, value in self.H[n].items())

    def substituted(self, k: int, shares: ByPoint) -> "Quadratic":
        """Put αₖ = Σ sharesₙ αₙ."""
        H, s = self.H, shares
        return Quadratic(
            {
                n: {m: H[n][m] + s[n] * H[k][m] + s[m] * H[n][k] + s[n] * s[m] * H[k][k] for m in s}
                for n in s
            },
            {n: self.p[n] + s[n] * self.p[k] for n in s},
        )


def slope_name(n: int) -> Formula:
    return tex(r"\frac{\partial f}{\partial %(name)s}", name=alpha_name(n))


@dataclass(frozen=True, eq=False)
class DirectMethod:
    small: SmallProblem

    @cached_property
    def objective(self) -> Quadratic:
        return Quadratic(self.small.Q, dict.fromkeys(self.small.points, -1))

    @cached_property
    def _binding(self) -> Guess:
        """The bounds that bind. One α is left free, so that it can be the one to remove."""
        small = self.small
        guess = Guess.from_alpha(small.solver_alpha, small.C)
        if guess.free:
            return guess
        # A point that limits b is on the fat boundary for that b, so its bound need not bind.
        return guess.giving(Answer(small, guess, small.solver_alpha).b_limits[:1], Role.FREE)

    @property
    def removed(self) -> int:
        return self._binding.free[-1]

    @property
    def shares(self) -> ByPoint:
        """The removed α as a sum of the others, from Σ yₙαₙ = 0."""
        y, k = self.small.y, self.removed
        return {n: -y[k] * y[n] for n in self.small.points if n != k}

    @cached_property
    def reduced(self) -> Quadratic:
        return self.objective.substituted(self.removed, self.shares)

    @cached_property
    def unbounded(self) -> Attempt:
        """The attempt with every slope 0, as if there were no bounds."""
        return self._attempt(Guess(self.small.points))

    @cached_property
    def bounded(self) -> Attempt | None:
        """The attempt with the binding bounds, where the first one fails and there is a minimum."""
        if self.unbounded.is_right or not self.small.is_solvable:
            return None
        return self._attempt(self._binding)

    @property
    def answer(self) -> Answer | None:
        """The minimum, with each point in the role that its α gives it."""
        found = (self.bounded or self.unbounded).answer
        return found and Answer(
            self.small, Guess.from_alpha(found.alpha, self.small.C), found.alpha
        )

    def _attempt(self, guess: Guess) -> Attempt:
        working, known, f = Elimination(), guess.known_alpha(self.small), self.reduced
        unknowns = [n for n in guess.free if n != self.removed]
        for n in unknowns:
            equation = Equation.of({m: f.H[n][m] for m in unknowns}, -f.slope(n, known))
            working.assume(equation, msg("The slope in $%(name)s$ is 0.", name=alpha_name(n)), n)
        assume_balance(working, self.small, guess)
        working.solve(self.small.C)
        return Attempt(self.small, guess, working)
