"""The lecture's formulas with the learner's own numbers in them, as lines of plain text."""

import math

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, array_like, is_exact, rational, rationals
from dualsvm.core.bounds import LowerBound
from dualsvm.core.hyperplane import Hyperplane
from dualsvm.core.kernels import Monomial, Polynomial, Transform
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution
from dualsvm.core.tolerances import CANCELLATION
from dualsvm.text.numbers import (
    alike,
    coordinate,
    counted,
    decimal,
    equals,
    equals_root,
    equals_vector,
    factor,
    linear_sum,
    root,
    show,
    subscript,
    superscript,
    vector,
)

MOST_TERMS = 6
MOST_MONOMIALS = 30


def letter(problem: Problem) -> str:
    """Return the name of the features: x itself, or z = Φ(x)."""
    return "x" if problem.is_linear else "z"


def indexed(symbol: str, n: int) -> str:
    return symbol + subscript(n + 1)


def _monomial(term: Monomial) -> str:
    powers = {k: term.count(k) for k in term}
    return "".join(indexed("x", k) + superscript(p) * (p > 1) for k, p in powers.items())


def _expanded(plane: Hyperplane) -> tuple[Array, dict[Monomial, Number]] | None:
    """Return a polynomial boundary's coefficient on each monomial, and the monomials."""
    kernel, d = plane.kernel, plane.anchors.shape[1]
    if not isinstance(kernel, Polynomial) or kernel.dimension(d) > MOST_MONOMIALS:
        return None
    terms = kernel.monomials(d)
    weights = array_like(plane.beta, list(terms.values()))
    if plane.w is not None and not is_exact(plane.beta):
        return plane.w * np.sqrt(weights), terms
    values = kernel.evaluate_monomials(plane.anchors)
    return cleaned(plane.beta @ values, np.abs(plane.beta) @ np.abs(values)) * weights, terms


def cleaned(values: Array, sizes: Number) -> Array:
    """Make 0 of each float that is only what rounding left of terms of these sizes."""
    return values if is_exact(values) else np.where(abs(values) <= CANCELLATION * sizes, 0, values)


def cleaned_number(value: Number, size: Number) -> Number:
    return cleaned(np.array([value]), size)[0]


def equation(plane: Hyperplane, problem: Problem, most: int = 5) -> str:
    """Write the boundary as x₁ − x₂ − 1 = 0, or in general terms if that would be long."""
    if problem.is_linear and plane.w is not None:
        values, names = plane.w, [indexed("x", k) for k in range(min(problem.d, most + 1))]
    elif expanded := _expanded(plane):
        values, names = expanded[0], [_monomial(term) for term in expanded[1]]
    else:
        return "wᵀΦ(x) + b = 0"
    if len(values) > len(names) or np.count_nonzero(values) > most:
        return "wᵀx + b = 0" if problem.is_linear else "wᵀΦ(x) + b = 0"
    return f"{linear_sum([*values, plane.b], [*names, ''])} = 0"


def w_equals(plane: Hyperplane, most: int = 6) -> str:
    """Return “= (1, −1)”, with square roots under a transform."""
    if plane.w is None:
        return "= Σ αₙyₙzₙ, never formed"
    expanded = isinstance(plane.kernel, Transform) and is_exact(plane.beta) and _expanded(plane)
    if not expanded:
        return equals_vector(cleaned(plane.w, _term_sizes(plane)), most)
    pairs = list(zip(expanded[0], expanded[1].values(), strict=True))
    entries = ["−" * (value < 0) + root(value**2 / weight) for value, weight in pairs]
    return f"{'≈' if '.' in ''.join(entries[:most]) else '='} {vector(entries, most)}"


def _term_sizes(plane: Hyperplane) -> Number:
    if is_exact(plane.beta) or len(plane.beta) == 0:
        return 0
    return np.abs(plane.beta) @ np.abs(plane.kernel.features(plane.anchors))


def margin_equals(norm2: Number) -> str:
    return equals_root(1 / norm2) if norm2 > 0 else "= ∞"


def features(problem: Problem, n: int) -> str:
    """Write zₙ out where it is x itself, and by name where it is not."""
    if not problem.is_linear or problem.d > 4:
        return indexed(letter(problem), n)
    return vector(map(coordinate, problem.source[n]))


def transform_line(problem: Problem) -> str:
    """Say what z is, and how long."""
    kernel, size = problem.kernel, problem.dimension
    if isinstance(kernel, Transform):
        terms = list(kernel.monomials(problem.d).items())[:10] if size <= MOST_MONOMIALS else []
        names = [
            f"{root(weight) if weight != 1 else ''}{_monomial(term)}" for term, weight in terms
        ]
        return f"z = Φ(x){f' = {vector(names, 9)}' if names else ''}, so d̃ = {size:,}."
    if isinstance(kernel, Polynomial):
        inner = linear_sum([kernel.gamma, kernel.coef0], ["xᵀx′", ""])
        return f"zᵀz′ = ({inner}){superscript(kernel.degree)}: d̃ = {size:,}, but z is never formed."
    if math.isinf(size):
        exponent = linear_sum([-vars(kernel)["gamma"]], ["‖x − x′‖²"])
        return f"zᵀz′ = exp({exponent}): d̃ = ∞, and z is never formed."
    return f"z = x, so d̃ = {size:,}."


def primal_size(problem: Problem) -> str:
    variables, N = problem.dimension + 1, problem.N
    if problem.is_soft:
        return f"d̃ + 1 + N = {counted(variables + N, 'variable')}, 2N = {2 * N:,} constraints"
    return f"d̃ + 1 = {counted(variables, 'variable')}, N = {N:,} constraints"


def dual_size(problem: Problem) -> str:
    N = problem.N
    constraints = f"2N + 1 = {2 * N + 1:,}" if problem.is_soft else f"N + 1 = {N + 1:,}"
    return f"N = {N:,} variables, {constraints} constraints"


def score(problem: Problem, n: int) -> str:
    """Write yₙ(wᵀzₙ + b) with w and b unknown."""
    y = problem.y[n]
    if not problem.is_linear or problem.d > 4:
        return linear_sum([y, y], [f"wᵀ{indexed(letter(problem), n)}", "b"])
    names = [indexed("w", k) for k in range(problem.d)]
    return linear_sum(
        [*(int(y) * rationals(problem.source[n])), y], [*names, "b"], write=coordinate
    )


def primal_qp(problem: Problem, rows: Indices) -> list[str]:
    objective = f"½wᵀw + {factor(rational(problem.C))}·Σ ξₙ" if problem.is_soft else "½wᵀw"
    lines = [f"minimise {objective}, subject to{' each ξₙ ≥ 0 and' * problem.is_soft}"]
    for n in rows:
        slack = f" − {indexed('ξ', n)}" if problem.is_soft else ""
        lines.append(f"{score(problem, n)} ≥ 1{slack}")
    if len(rows) < problem.N:
        lines.append(f"and {problem.N - len(rows):,} more, one for each point")
    return lines


def balance(problem: Problem, most: int = MOST_TERMS) -> str:
    """Write Σ yₙαₙ with α unknown."""
    count = min(problem.N, most + 1)
    return linear_sum(problem.y[:count], [indexed("α", n) for n in range(count)], most)


def dual_qp(problem: Problem, most: int = MOST_TERMS) -> list[str]:
    objective = "½αᵀQ_Dα − Σ αₙ"
    if most >= problem.N:
        Q, pairs = problem.Q(np.arange(problem.N)), np.transpose(np.triu_indices(problem.N))
        values = [Q[n, m] / 2 if n == m else Q[n, m] for n, m in pairs] + [-1] * problem.N
        names = [indexed("α", n) + ("²" if n == m else indexed("α", m)) for n, m in pairs]
        names += [indexed("α", n) for n in range(problem.N)]
        objective = linear_sum(values, names, len(names))
    box = f"0 ≤ αₙ ≤ {show(rational(problem.C))}" if problem.is_soft else "αₙ ≥ 0"
    return [f"minimise {objective}", f"subject to {balance(problem, most)} = 0", f"and each {box}"]


def w_sum(problem: Problem, alpha: Array, plane: Hyperplane, most: int = 4) -> str:
    """Write w = Σ αₙyₙzₙ term by term, and its total."""
    rows = np.flatnonzero(alpha)[: most + 1]
    names = [("·" if alpha[n] != 1 else "") + features(problem, n) for n in rows]
    terms = linear_sum(alike(*(alpha[n] * int(problem.y[n]) for n in rows)), names, most)
    total = "" if plane.w is None else f" {w_equals(plane)}"
    return f"w = Σ αₙyₙ{letter(problem)}ₙ = {terms}{total}"


def b_from(solution: Solution, n: int) -> str:
    """Write b = yₙ − wᵀzₙ for a free support vector."""
    y, b = int(solution.problem.y[n]), solution.plane.b
    product = cleaned_number(y - b, 1)
    name = indexed(letter(solution.problem), n)
    return f"b = {indexed('y', n)} − wᵀ{name} = {show(y)} − {factor(product)} {equals(b)}"


def b_line(solution: Solution) -> str:
    if len(solution.free):
        return b_from(solution, solution.free[0])
    if solution.b_unique:
        return f"No support vector is free, but only b {equals(solution.plane.b)} fits every point."
    low, high = map(show, solution.b_range)
    return (
        f"No support vector is free, so any b from {low} to {high} is optimal. "
        f"We take the middle: b {equals(solution.plane.b)}."
    )


def primal_value(solution: Solution) -> str:
    proof = solution.certificate
    if not solution.problem.is_soft:
        return f"½wᵀw {equals(proof.primal_value)}"
    paid = cleaned_number(proof.primal_value - proof.norm2 / 2, proof.primal_value)
    return f"½wᵀw + C Σ ξₙ = {show(proof.norm2 / 2)} + {show(paid)} {equals(proof.primal_value)}"


def dual_value(solution: Solution) -> str:
    proof, total = solution.certificate, solution.multipliers[solution.support].sum()
    return _difference(total, proof.norm2 / 2, proof.dual_value)


def _difference(total: Number, half_norm2: Number, value: Number) -> str:
    total, half_norm2, value = alike(total, half_norm2, value)
    return f"Σ αₙ − ½wᵀw = {show(total)} − {show(half_norm2)} {equals(value)}"


def height_at_zero_b(bound: LowerBound) -> Number:
    """Return L(0, w(α), α)."""
    return cleaned_number(bound.total - bound.plane.norm2 / 2, bound.total)


def bound_value(bound: LowerBound) -> Number:
    return cleaned_number(bound.exact_value, bound.total)


def bound_lines(problem: Problem, alpha: Array, bound: LowerBound) -> list[str]:
    """Work out the lower bound that an α gives."""
    plus, minus = (show(alpha[problem.y == side].sum()) for side in (1, -1))
    lines = [f"Σ yₙαₙ = {plus} − {minus} {equals(bound.imbalance)}"]
    if bound.imbalance != 0:
        return lines
    half = cleaned_number(bound.plane.norm2 / 2, bound.total)
    return [
        *lines,
        w_sum(problem, alpha, bound.plane),
        f"bound = {_difference(bound.total, half, bound_value(bound))}",
    ]


def size_in_bytes(count: float) -> str:
    if math.isinf(count):
        return "∞"
    units = ("bytes", "kB", "MB", "GB", "TB", "PB")
    power = min(len(units) - 1, int(math.log10(max(count, 1)) // 3))
    return f"{decimal(count / 1000**power, 3)} {units[power]}"


def value_at(solution: Solution, place: Array) -> str:
    """Write the classifier's value at a place, given in exact numbers."""
    plane = solution.plane
    with np.errstate(all="ignore"):
        value = cleaned(plane.values(array_like(plane.beta, place[None])), 1)[0]
    verdict = "on the line" if value == 0 else "○" if value > 0 else "×"
    where = vector(map(coordinate, place))
    return f"at {where}: wᵀ{letter(solution.problem)} + b {equals(value, 3)}, so {verdict}"
