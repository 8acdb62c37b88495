"""Read printed formulas back into exact numbers, with no help from the code that wrote them."""

import re
from fractions import Fraction

from tests.truth import any_solution


def as_python(latex):
    text = re.sub(r"\\alpha_\{(\d+)\}", r" a\1 ", latex)
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r" F(\1,\2) ", text)
    text = re.sub(r"[{}]", " ", text)
    text = re.sub(r"\s*\^\s*2", "**2", text)
    return re.sub(r"(?<=[\w)])\s+(?=[abF])", "*", text.strip())


def value(latex, **unknowns):
    return eval(as_python(latex), {"F": Fraction}, unknowns)


def row(formula, N):
    """Return a printed linear equation as its coefficients of α₁…α_N and b, then its constant."""
    left, right = formula.latex.split("=")
    names = [*(f"a{n + 1}" for n in range(N)), "b"]

    def gap(one):
        unknowns = {name: int(name == one) for name in names}
        return value(left, **unknowns) - value(right, **unknowns)

    return [gap(name) - gap(None) for name in names] + [-gap(None)]


def follows(conclusion, premises):
    """Whether an equation is a linear combination of others."""
    return any_solution(list(zip(*premises, conclusion, strict=True))) is not None


def replayed(lines, given, N):
    """Check that each line follows from those it cites. Return the values that they state."""
    rows, values = {}, {}
    for line in lines:
        rows[line.number] = this = row(line.formula, N)
        cited = [int(number) for number in re.findall(r"\((\d+)\)", str(line.reason))]
        if cited:
            assert follows(this, [rows[number] for number in cited])
            # No information is lost: the line that was rewritten can be had back.
            assert follows(rows[cited[-1]], [this, *(rows[number] for number in cited[:-1])])
        else:
            assert line.number <= given or "dependent" in line.reason.id
        if sum(map(bool, this[:-1])) == 1:
            at = next(k for k, entry in enumerate(this) if entry)
            values[at] = Fraction(this[-1]) / this[at]
    return None if any(each[-1] and not any(each[:-1]) for each in rows.values()) else values
