"""Linear equations in α and b, solved by substitution as on an exam paper: one step a line."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from dualsvm.arithmetic import Number, rational
from dualsvm.lessons.by_hand.notation import alpha_name, exact, exact_sum
from dualsvm.text.formulas import Formula, tex
from dualsvm.text.messages import Message, listed, msg

B = sys.maxsize  # an unknown is αₙ, named by its n, or b, which sorts last


def unknown_name(unknown: int) -> Formula:
    return tex("b") if unknown == B else alpha_name(unknown)


@dataclass(frozen=True)
class Equation:
    """Σ coefficient × unknown = constant."""

    terms: Mapping[int, Number]  # in order, and none is 0
    constant: Number

    @classmethod
    def of(cls, terms: Mapping[int, Number], constant: Number) -> "Equation":
        kept = {unknown: rational(terms[unknown]) for unknown in sorted(terms) if terms[unknown]}
        return cls(kept, rational(constant))

    def solved_for(self, unknown: int) -> "Equation":
        pivot = self.terms[unknown]
        return Equation.of({u: c / pivot for u, c in self.terms.items()}, self.constant / pivot)

    def without(self, unknown: int, solved: "Equation") -> "Equation":
        """Substitute an equation that is solved for this unknown."""
        times = self.terms.get(unknown, 0)
        terms = {
            u: self.terms.get(u, 0) - times * solved.terms.get(u, 0)
            for u in {*self.terms, *solved.terms}
        }
        return Equation.of(terms, self.constant - times * solved.constant)

    @property
    def is_impossible(self) -> bool:
        return not self.terms and self.constant != 0


Term = tuple[Number, int | None]  # a coefficient and its unknown; None for the constant


@dataclass(frozen=True)
class Line:
    number: int
    equation: Equation
    reason: Message
    points: frozenset[int] = frozenset()  # whose equations it comes from
    subject: int | None = None  # the unknown that stands alone on the left
    sources: tuple[int, ...] = ()  # the numbers of the lines that it follows from

    @property
    def label(self) -> str:
        return f"({self.number})"

    @property
    def sides(self) -> tuple[list[Term], list[Term]]:
        """The terms on the left and on the right, as they are written."""
        terms, constant = self.equation.terms, self.equation.constant
        if self.subject is None:
            return [(c, u) for u, c in terms.items()], [(constant, None)]
        moved: list[Term] = [(-c, u) for u, c in terms.items() if u != self.subject]
        return [(1, self.subject)], [(constant, None), *moved] if constant or not moved else moved

    @property
    def formula(self) -> Formula:
        left, right = (
            exact_sum([(c, None if u is None else unknown_name(u)) for c, u in side])
            for side in self.sides
        )
        return left + "=" + right


class Elimination:
    """Give it equations with `assume`, then `solve`. The working gathers in `lines`."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.given = 0  # how many of the first lines are assumed, not derived
        self.values: dict[int, Number] | None = None  # None if there is no solution
        self.chosen: list[int] = []  # the unknowns that dependent equations left open

    def assume(self, equation: Equation, reason: Message, *points: int) -> None:
        self.given += 1
        self.lines.append(Line(self.given, equation, reason, frozenset(points)))

    def solve(self, C: Number) -> None:
        """Where there are many solutions, choose one with each α from 0 to C if there is any."""
        pivots = self._eliminate()
        if pivots is None:
            return
        solved: dict[int, Line] = {}
        for unknown, line in reversed(pivots):
            solved[unknown] = self._substitute_back(line, unknown, solved)
        open_unknowns = {u for line in solved.values() for u in line.equation.terms} - set(solved)
        self.chosen = sorted(open_unknowns)
        if self.chosen:
            choices = self._choose(solved, C)
            solved = choices | {u: self._substitute_back(solved[u], u, choices) for u in solved}
        self.values = {unknown: solved[unknown].equation.constant for unknown in sorted(solved)}

    @property
    def contradiction(self) -> Line | None:
        return next((line for line in self.lines if line.equation.is_impossible), None)

    def _write(
        self, equation: Equation, reason: Message, sources: Sequence[Line], subject: int | None
    ) -> Line:
        points = frozenset(n for source in sources for n in source.points)
        numbers = tuple(source.number for source in sources)
        self.lines.append(Line(len(self.lines) + 1, equation, reason, points, subject, numbers))
        return self.lines[-1]

    def _eliminate(self) -> list[tuple[int, Line]] | None:
        """Return each unknown with the line that will give it, or None at a contradiction."""
        if self.contradiction:
            return None
        pivots, remaining = [], list(self.lines)
        while remaining := [line for line in remaining if line.equation.terms]:
            pivot, unknown = _easiest_pivot(remaining)
            remaining.remove(pivot)
            for at, line in enumerate(remaining):
                if unknown in line.equation.terms:
                    pivot = self._substitute_back(pivot, unknown, {})
                    remaining[at] = self._substitute(pivot, unknown, line)
                    if remaining[at].equation.is_impossible:
                        return None
            pivots.append((unknown, pivot))
        return pivots

    def _substitute(self, solved: Line, unknown: int, line: Line) -> Line:
        equation = line.equation.without(unknown, solved.equation)
        labels = {"known": solved.label, "line": line.label}
        if equation.terms or equation.is_impossible:
            reason = msg("Put %(known)s into %(line)s.", **labels)
        else:
            reason = msg("Put %(known)s into %(line)s, which then says nothing new.", **labels)
        return self._write(equation, reason, [line, solved], None)

    def _substitute_back(self, line: Line, unknown: int, solved: Mapping[int, Line]) -> Line:
        """Solve a line for this unknown, using what is known. Write nothing that says no more."""
        known = {u: solved[u] for u in line.equation.terms if u in solved}
        if not known and (line.subject == unknown or line.equation.terms == {unknown: 1}):
            return line
        equation = line.equation
        for other, source in known.items():
            equation = equation.without(other, source.equation)
        fields = {"line": line.label, "name": unknown_name(unknown)}
        reason = msg("Solve %(line)s for $%(name)s$.", **fields)
        if known:
            labels = listed([each.label for each in sorted(known.values(), key=_number)])
            reason = msg("Put %(known)s into %(line)s.", known=labels, **fields)
        return self._write(equation.solved_for(unknown), reason, [line, *known.values()], unknown)

    def _choose(self, solved: Mapping[int, Line], C: Number) -> dict[int, Line]:
        alphas = {u: line.equation for u, line in solved.items() if u != B}
        values, is_feasible = _best_corner(alphas, self.chosen, C)
        lines = {}
        for unknown in self.chosen:
            fields = {"name": unknown_name(unknown), "value": exact(values[unknown])}
            reason = (
                msg(
                    "The equations are dependent, and leave $%(name)s$ open. "
                    r"Choose $%(value)s$, so that each $\alpha_n$ keeps to its bounds.",
                    **fields,
                )
                if is_feasible
                else msg(
                    "The equations are dependent, and leave $%(name)s$ open. No choice keeps "
                    r"each $\alpha_n$ to its bounds: try $%(value)s$, for example.",
                    **fields,
                )
            )
            equation = Equation.of({unknown: 1}, values[unknown])
            lines[unknown] = self._write(equation, reason, [], unknown)
        return lines


def _number(line: Line) -> int:
    return line.number


def _easiest_pivot(lines: Sequence[Line]) -> tuple[Line, int]:
    """Choose as a person would: what needs no work, then what makes no fractions."""

    def effort(choice: tuple[Line, int]) -> tuple[bool, bool, bool, int, Number]:
        line, unknown = choice
        others = sum(unknown in each.equation.terms for each in lines) - 1
        terms = line.equation.solved_for(unknown).terms
        makes_fractions = any(rational(value).denominator > 1 for value in terms.values())
        size = abs(line.equation.terms[unknown])
        return others > 0, len(terms) > 1, makes_fractions, others * len(terms), size

    # Among equals the first line wins, and its last unknown: b goes before any α.
    return min(((line, u) for line in lines for u in reversed([*line.equation.terms])), key=effort)


def _best_corner(
    solved: Mapping[int, Equation], chosen: Sequence[int], C: Number
) -> tuple[dict[int, Number], bool]:
    """Return values for the open unknowns, and whether they keep each α from 0 to C.

    If any solution does, then so does one that has as many α at a bound as there are open ones.
    """
    for values in _corners(solved, chosen, (0,) if math.isinf(C) else (0, C)):
        if all(0 <= value <= C for value in values.values()):
            return values, True
    return dict.fromkeys(chosen, 0), False


def _corners(
    solved: Mapping[int, Equation], chosen: Sequence[int], bounds: Sequence[Number]
) -> Iterator[dict[int, Number]]:
    for held in combinations([*chosen, *solved], len(chosen)):
        basis = dict(solved)  # exchange unknowns until the held ones are the open ones
        for leaving in set(held) & set(solved):
            equation = basis.pop(leaving)
            entering = next((u for u in equation.terms if u not in held), None)
            if entering is None:
                break
            equation = equation.solved_for(entering)
            basis = {u: each.without(entering, equation) for u, each in basis.items()}
            basis[entering] = equation
        else:
            for at_bounds in product(bounds, repeat=len(held)):
                values = dict(zip(held, at_bounds, strict=True))
                yield values | {
                    u: each.constant - sum(c * values.get(v, 0) for v, c in each.terms.items())
                    for u, each in basis.items()
                }
