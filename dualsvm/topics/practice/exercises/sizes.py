"""Exercises on how large each form is, and what it costs."""

import re
from dataclasses import replace
from fractions import Fraction

from dualsvm.text.numbers import decimal, spell
from dualsvm.topics.practice.exercises.draws import Draws
from dualsvm.topics.practice.exercises.model import Exercise, choice, numbers


def counts(draws: Draws) -> Exercise:
    N, d = draws.shuffled((12, 20, 35, 50, 80, 120, 200, 500))[:2]
    primal_variables = (
        (d, "That counts w alone. One more number fixes the hyperplane."),
        *((count, "The primal's variables do not grow with the points.") for count in (N, N + 1)),
    )
    primal_constraints = ((N + 1, "The primal has no equality constraint."),)
    dual_variables = (
        (N + 1, "b has dropped out of the dual, and so has w."),
        *((count, "The dual's variables do not depend on d̃.") for count in (d, d + 1)),
    )
    dual_constraints = (
        (N, "That counts only the αₙ ≥ 0. Removing b left a condition behind."),
        (N + 2, "Count the equality once, not as two inequalities."),
        (1, "That counts only the equality. Each αₙ has a bound too."),
    )
    return Exercise(
        f"A hard-margin SVM has N = {N} points with d̃ = {d} features each. Count the variables "
        "and constraints of each form. An equality counts as one constraint.",
        (
            numbers("Primal variables", d + 1, primal_variables, "Count the numbers in (b, w)."),
            numbers("Primal constraints", N, primal_constraints, "Count the yₙ(wᵀzₙ + b) ≥ 1."),
            numbers("Dual variables", N, dual_variables, "Count the multipliers."),
            numbers("Dual constraints", N + 1, dual_constraints, "Count what α has to satisfy."),
        ),
        "The primal seeks (b, w), and every point constrains it. The dual seeks one multiplier "
        "for each of those constraints.",
        (
            f"The primal's variables are b and the entries of w: d̃ + 1 = {d + 1}.",
            f"Each point gives it one constraint: N = {N}.",
            f"The dual has one αₙ for each point: N = {N}.",
            f"Its constraints are each αₙ ≥ 0, and Σ yₙαₙ = 0: N + 1 = {N + 1}.",
        ),
    )


def candidates(draws: Draws) -> Exercise:
    N, support, clear = 100 * draws.between(6, 9), draws.between(11, 99), 10 * draws.between(10, 25)
    fewest = (
        *((count, "Every support vector is a candidate.") for count in (0, 1, 2)),
        (N - clear, "A point that nobody checked need not be a candidate."),
    )
    most = (
        (N, "The points that were checked are off the fat boundary, so they are no candidates."),
        (support, "A candidate may have αₙ = 0, so there can be more than the support vectors."),
        (N - clear - support, "The support vectors are candidates too."),
    )
    return Exercise(
        f"A hard-margin SVM on {N} points has {support} support vectors. You check {clear} of the "
        "other points, and each has yₙ(wᵀzₙ + b) > 1. How many candidates can there be?",
        (
            numbers("At least", support, fewest, "Count the points known to be on the boundary."),
            numbers("At most", N - clear, most, "Count the points not known to be off it."),
        ),
        "A candidate lies on the fat boundary. Which points must, and which cannot?",
        (
            "αₙ > 0 forces yₙ(wᵀzₙ + b) = 1, so every support vector is a candidate.",
            f"That makes at least {support}.",
            "A point with αₙ = 0 may lie on the fat boundary too, unless it was seen not to.",
            f"That makes at most {N} − {clear} = {N - clear}.",
        ),
    )


def cost(draws: Draws) -> Exercise:
    N = draws.pick((5_000, 10_000, 20_000, 25_000, 50_000, 100_000))
    d = draws.pick((10, 100, 200, 1_000, 10_000))
    size, work = Fraction(8 * N * N, 10**9), N * N * d
    size_slips = (
        (size / 2, "That is half of Q_D. Here all of it is stored."),
        (size / 8, "Each entry takes 8 bytes, not one."),
        (Fraction(8 * N * d, 10**9), "That is the size of the data. Q_D pairs point with point."),
        (size * 1000, "That is in MB."),
        (size * 10**9, "That is in bytes."),
    )
    work_slips = (
        (N * N, "That counts the entries. Each is an inner product, and d̃ hides in it."),
        (work // 2, "That uses the symmetry of Q_D. Here every entry is computed."),
        (N * d, "That is one row of Q_D."),
    )
    memory = numbers("Memory in GB", size, size_slips, "That is not 8 bytes for each entry.")
    products = numbers("Multiplications", work, work_slips, "That is not one zₙᵀzₘ for each entry.")
    return Exercise(
        f"There are N = {N:,} points with d̃ = {d:,} features each. A program computes and stores "
        "every entry of Q_D, at 8 bytes each. How many GB (10⁹ bytes) does it need? How many "
        "multiplications go into the inner products? You may write a large number like 3e12.",
        (
            replace(
                memory,
                answer=spell(size),
                fault=lambda text: memory.fault(re.sub(r"(?i)gb", "", text)),
            ),
            replace(products, answer=f"{work:,}"),
        ),
        "Q_D has a row and a column for each point. An inner product multiplies once per feature.",
        (
            f"Q_D has N² = {N * N:,} entries.",
            f"At 8 bytes each, that is {8 * N * N:,} bytes, or {spell(size)} GB.",
            f"Each entry takes d̃ multiplications, so all take N²d̃ = {decimal(work)}.",
        ),
    )


def suitable_form(draws: Draws) -> Exercise:
    questions, fields, worked = [], [], []
    shapes: list[list[int]] = []
    while len(shapes) < 3:
        few, many = draws.pick((10, 20, 50, 100, 300)), draws.pick((20_000, 100_000, 1_000_000))
        if (shape := draws.shuffled((few, many))) not in shapes:
            shapes.append(shape)
    for name, (N, d) in zip("ABC", shapes, strict=True):
        variables = {"The primal": d + 1, "The dual": N}
        least = min(variables.values())
        faults = {
            form: f"{form} would have {count:,} variables here." if count > least else ""
            for form, count in variables.items()
        }
        fields.append(choice(f"Data set {name}", faults))
        questions.append(f"Data set {name} has N = {N:,} and d̃ = {d:,}.")
        worked.append(
            f"{name}: the primal has d̃ + 1 = {d + 1:,} variables and the dual has N = {N:,}. "
            f"{fields[-1].answer} suits."
        )
    return Exercise(
        f"{' '.join(questions)} Which form gives the smaller QP for each?",
        tuple(fields),
        "One form has a variable for each feature, and the other has one for each point.",
        (*worked, "Both forms give the same hyperplane."),
    )
