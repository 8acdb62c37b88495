"""Guess the support vectors, solve the equations that the guess implies, and check KKT."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from dualsvm.arithmetic import Number, rational
from dualsvm.caching import cached_property
from dualsvm.lessons.by_hand.elimination import B, Elimination, Equation
from dualsvm.lessons.by_hand.small_problem import ByPoint, SmallProblem
from dualsvm.text.messages import msg


class Role(IntEnum):
    """What a guess says of one point, in the order of its αₙ."""

    ZERO = 0  # αₙ = 0
    FREE = 1  # on the fat boundary, with αₙ unknown
    BOUNDED = 2  # αₙ = C


@dataclass(frozen=True)
class Guess:
    free: tuple[int, ...] = ()
    bounded: tuple[int, ...] = ()

    @classmethod
    def of(cls, roles: Mapping[int, Role]) -> "Guess":
        free, bounded = (
            tuple(n for n in sorted(roles) if roles[n] == role)
            for role in (Role.FREE, Role.BOUNDED)
        )
        return cls(free, bounded)

    @classmethod
    def from_alpha(cls, alpha: ByPoint, C: Number) -> "Guess":
        return cls.of({n: Role((value > 0) + (value == C)) for n, value in alpha.items()})

    def __bool__(self) -> bool:
        return bool(self.free or self.bounded)

    def role(self, n: int) -> Role:
        return Role.FREE if n in self.free else Role.BOUNDED if n in self.bounded else Role.ZERO

    def giving(self, points: Iterable[int], role: Role) -> "Guess":
        roles = {n: self.role(n) for n in (*self.free, *self.bounded)}
        return Guess.of(roles | dict.fromkeys(points, role))

    def known_alpha(self, small: SmallProblem) -> ByPoint:
        """Return each α that the guess fixes."""
        fixed = (n for n in small.points if n not in self.free)
        return {n: small.C if n in self.bounded else rational(0) for n in fixed}


@dataclass(frozen=True)
class Failure:
    """A KKT condition that one point breaks, and the role that this suggests for it."""

    point: int
    role: Role
    suggested: Role
    size: Number


@dataclass(frozen=True, eq=False)
class Answer:
    """The α and b that a guess gives, right or wrong."""

    small: SmallProblem
    guess: Guess
    alpha: ByPoint

    def b_on_boundary(self, n: int) -> Number:
        """Return yₙ − wᵀzₙ, the b that puts point n on the fat boundary."""
        return self.small.y[n] * (1 - self.small.Q_times(self.alpha, n))

    @cached_property
    def b_limits(self) -> tuple[int, int]:
        """The points that set the least and the greatest b. For an α within its bounds."""
        y, C = self.small.y, self.small.C
        below = [n for n, value in self.alpha.items() if (value < C if y[n] > 0 else value > 0)]
        above = [n for n, value in self.alpha.items() if (value > 0 if y[n] > 0 else value < C)]
        return max(below, key=self.b_on_boundary), min(above, key=self.b_on_boundary)

    @cached_property
    def b(self) -> Number:
        deciding = self.guess.free[:1] or self.b_limits
        return sum(map(self.b_on_boundary, deciding)) / len(deciding)

    @cached_property
    def margins(self) -> ByPoint:
        """Each point's yₙ(wᵀzₙ + b)."""
        small = self.small
        return {n: small.Q_times(self.alpha, n) + small.y[n] * self.b for n in small.points}

    @property
    def norm2(self) -> Number:
        """wᵀw, which is αᵀQ_Dα."""
        return sum(value * self.small.Q_times(self.alpha, n) for n, value in self.alpha.items())

    @cached_property
    def failures(self) -> list[Failure]:
        """Each broken condition: an α out of bounds first, and of each kind the worst first."""
        found = []
        for n, alpha in self.alpha.items():
            role, excess = self.guess.role(n), self.margins[n] - 1
            if alpha < 0:
                found.append(Failure(n, role, Role.ZERO, -alpha))
            elif alpha > self.small.C:
                found.append(Failure(n, role, Role.BOUNDED, alpha - self.small.C))
            elif excess < 0 if role == Role.ZERO else excess > 0:
                found.append(Failure(n, role, Role.FREE, abs(excess)))
        return sorted(found, key=lambda failure: (failure.role != Role.FREE, -failure.size))


@dataclass(frozen=True, eq=False)
class Attempt:
    small: SmallProblem
    guess: Guess
    working: Elimination

    @cached_property
    def answer(self) -> Answer | None:
        """None where the equations have no solution."""
        if self.working.values is None:
            return None
        found = {**self.guess.known_alpha(self.small), **self.working.values}
        return Answer(self.small, self.guess, {n: found[n] for n in self.small.points})

    @property
    def is_right(self) -> bool:
        return self.answer is not None and not self.answer.failures

    @property
    def proves_inseparable(self) -> bool:
        """Whether the guess holds every point of a proof that the classes' hulls meet."""
        proof = self.small.solver_alpha
        return not self.small.is_solvable and all(n in self.guess.free for n in proof if proof[n])


def try_guess(small: SmallProblem, guess: Guess) -> Attempt:
    """Solve (Q_D α)ₙ + yₙb = 1 for each free n, with Σ yₙαₙ = 0."""
    working, known = Elimination(), guess.known_alpha(small)
    for n in guess.free:
        terms = {m: small.Q[n][m] for m in guess.free} | {B: small.y[n]}
        reason = msg(r"Point %(n)s is on the fat boundary: use its row of $\QD$.", n=n + 1)
        working.assume(Equation.of(terms, 1 - small.Q_times(known, n)), reason, n)
    assume_balance(working, small, guess)
    working.solve(small.C)
    return Attempt(small, guess, working)


def assume_balance(working: Elimination, small: SmallProblem, guess: Guess) -> None:
    constant = -sum(small.y[n] * small.C for n in guess.bounded)
    equation = Equation.of({n: small.y[n] for n in guess.free}, constant)
    working.assume(equation, msg(r"The two classes balance: $\Balance = 0$."))
