"""Each line is evaluated as it is printed, under just what the lines before it established."""

import math
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

import dualsvm
from dualsvm.arithmetic import array_like
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.derivation.algebra import lines_of
from dualsvm.lessons.derivation.in_numbers import Numbers
from dualsvm.lessons.derivation.steps import STEPS
from dualsvm.text.formulas import Formula, tex
from tests.latex import Parser, as_seen, dual_minimum, holds, qp_minimum, quadratic, sides
from tests.lessons.printed import statements
from tests.text.written import clauses
from tests.truth import LECTURE

# A kernel, C, the number of coordinates, and the kernel's products from scikit-learn.
MODELS = {
    "hard": (None, None, 2, None),
    "one feature": (None, None, 1, None),
    "five features": (None, None, 5, None),
    "soft": (None, 0.25, 2, None),
    "transform": (dualsvm.Transform(2), None, 2, None),
    "polynomial": (dualsvm.Polynomial(2, 0.5), 2, 2, lambda A, B: polynomial_kernel(A, B, 2, 0.5)),
    "rbf": (dualsvm.RBF(0.5), None, 2, lambda A, B: rbf_kernel(A, B, 0.5)),
}

# What a line assumes, and a state that lacks it, where the line must therefore be false.
ASSUMES = {
    "constraints": ("feasible", None),
    "brackets": ("feasible", "any"),
    "best_reply": ("feasible", None),
    "balance": ("balanced", "any"),
    "without_b": ("balanced", "any"),
    "slope_in_w": ("stationary", "balanced"),
    "representation": ("stationary", "balanced"),
    "multiplied_out": ("balanced", "any"),
    "bracket_is_w": ("stationary", "balanced"),
    "collected": ("stationary", "balanced"),
    "bound_in_alpha": ("balanced", "any"),
    "dual_constraints": ("balanced", "any"),
    "chain": ("feasible", None),
    "squeezed": ("optimal", "stationary"),
    "conditions": ("optimal", "stationary"),
    "recover_w": ("optimal", "feasible"),
    "slackness": ("optimal", "stationary"),
    "on_the_edge": ("optimal", "stationary"),
    "times_y": ("free point", "stationary"),
    "recover_b": ("free point", "stationary"),
    "recover_b_by_kernel": ("free point", "stationary"),
}


def analysis_of(X, y, kernel=None, C=None):
    settings = {"kind": kernel.kind, **kernel.settings} if kernel else {}
    return Analysis(Points(np.array(X, dtype=float), np.array(y)), Model(C=C, **settings))


@cache
def drawn(model, seed):
    """Return a random problem's numbers, and the value of every symbol in each state."""
    kernel, C, d, products = MODELS[model]
    rng = np.random.default_rng(seed)
    while True:
        X, y = rng.integers(-6, 7, (5, d)) / 2, rng.permutation([1, 1, -1, -1, rng.choice([-1, 1])])
        solution = (analysis := analysis_of(X, y, kernel, C)).solution
        if solution and len(solution.free) and (C is None or len(solution.bounded) or products):
            break
    problem, cap = solution.problem.best, C or math.inf
    Z = problem.kernel.features(X) if products is None else features_from(products(X, X))

    def state(b, w, alpha):
        slack = np.maximum(0, 1 - y * (Z @ w + b))
        return constants | {"b": b, "w": w, "alpha": alpha, "xi": slack}

    constants = constants_of(X, Z, y, cap, products)
    alpha = rng.uniform(0.1, 1, 5) * min(cap, 1) / 3
    even = alpha * np.where(y > 0, alpha[y < 0].sum(), alpha[y > 0].sum()) / alpha.sum()
    best_w, w = Z.T @ (solution.alpha * y), rng.normal(size=Z.shape[1])
    constants["alpha'"] = solution.alpha / 2
    states = {
        "any": state(-0.7 * y[0] - Z[0] @ w, w, alpha),  # point 1 is on the wrong side
        "feasible": state(solution.b, best_w, alpha),
        "balanced": state(0.7, w, even),
        "stationary": state(0.7, Z.T @ (even * y), even),
        "apart": state(1.5 * solution.b, 1.5 * best_w, solution.alpha / 2),
        "optimal": state(solution.b, best_w, solution.alpha),
    }
    states["free point"] = states["optimal"] | {"n": solution.free[-1]}
    fixed = array_like(problem.X, solution.multipliers) / 2
    return Numbers(analysis, fixed), states


def features_from(gram):
    values, vectors = np.linalg.eigh(gram)
    return vectors * np.sqrt(np.maximum(values, 0))


def constants_of(X, Z, y, cap, products):
    N, d = Z.shape
    Q, signed = np.outer(y, y) * (Z @ Z.T), y[:, None] * np.c_[np.ones(N), Z]

    def primal_optimum(cap):
        H, g, G = np.diag([0] + [1] * d), np.zeros(d + 1), -signed
        if cap == math.inf:
            return qp_minimum(H, g, G, -np.ones(N))
        G = np.block([[G, -np.identity(N)], [0 * G, -np.identity(N)]])
        return qp_minimum(np.pad(H, (0, N)), np.r_[g, [cap] * N], G, [-1] * N + [0] * N)

    return {
        **{"x": X, "z": Z, "y": y, "Q": Q, "C": cap, "rounding": 1e-2},
        "L": lambda b, w, alpha: w @ w / 2 + alpha @ (1 - signed @ np.r_[b, w]),
        "K": lambda first, second: products(first[None], second[None]).item(),
        "Phi": lambda x: Z[(x == X).all(axis=1)][0][:, None],
        "f": lambda alpha: alpha @ Q @ alpha / 2 - alpha.sum(),
        "min max": cache(primal_optimum),
        "max min": cache(lambda cap: -dual_minimum(Q, -np.ones(N), y, cap)),
    }


def lines_for(problem):
    steps = (lines_of(n, problem.is_soft, not problem.kernel.explicit) for n in range(1, 8))
    return [line for step in steps for line in step]


def formulas(line, numbers):
    return [each for each in line.in_numbers(numbers) if isinstance(each, Formula)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", MODELS)
def test_each_line_follows_from_those_before(model, seed):
    numbers, states = drawn(model, seed)
    for line in lines_for(numbers.problem):
        if line.name in ("primal_objective", "min_max"):
            continue  # a name for a value, and no statement: see the next test
        assumed, lacking = ASSUMES.get(line.name, ("any", None))
        symbols = statements(line.symbols)
        for formula in symbols:
            assert holds(formula, states[assumed]), f"{line.name}: {formula}"
        for formula in formulas(line, numbers):
            at = states["apart" if line.name == "chain" else assumed]
            assert holds(formula, at), f"{line.name}: {formula}"
        if lacking:
            assert not all(holds(each, states[lacking]) for each in symbols), line.name


@pytest.mark.parametrize("model", MODELS)
def test_the_primal_and_the_min_max_are_the_svm(model):
    numbers, states = drawn(model, 0)
    lines, optimum = {line.name: line for line in lines_for(numbers.problem)}, numbers.optimum
    objective = lines["primal_objective"]
    for formula in [objective.formula, *formulas(objective, numbers)]:
        without_min = as_seen(formula)[as_seen(formula).index(r"\tfrac") :]
        assert sides(without_min, states["optimal"]) == [[pytest.approx(float(optimum))]]
    assert sides(lines["min_max"].formula, states["any"]) == [[pytest.approx(float(optimum))]]
    assert holds(*formulas(lines["min_max"], numbers), states["any"])


def solved_as_printed(posed, size, placed):
    """Hand a boxed minimisation to cvxopt. `placed` gives each symbol's value at a vector."""
    kind, objective = re.fullmatch(r"\\(min|max)_\{.*?\}+ (.*)", posed.goal.source).groups()
    sign = 1 if kind == "min" else -1
    H, g, _ = quadratic(lambda u: sign * sides(objective, placed(u))[0][0], size)
    G, h = [], []
    for clause in (each for formula in posed.constraints for each in clauses(formula.source)):
        for at, relation in enumerate(Parser(clause).chain()[1]):
            at_0, *at_units = (
                np.diff(np.array(sides(clause, placed(u)), dtype=float))[:, at]
                for u in (np.zeros(size), *np.identity(size))
            )
            for way in {r"\ge": [1], r"\le": [-1], "=": [1, -1]}[relation]:
                G += list(way * (np.array(at_units) - at_0).T)
                h += list(1e-9 - way * at_0)
    return sign * qp_minimum(H, g, G, h)


@pytest.mark.parametrize("model", ["hard", "soft", "rbf"])
def test_each_boxed_problem_has_the_svms_optimum(model):
    numbers, states = drawn(model, 0)
    at, soft, optimum = states["any"], numbers.problem.is_soft, float(numbers.optimum)
    boxes, d = [step.posed(soft) for step in STEPS], len(at["w"])

    def primal(u):
        return at | {"b": u[0], "w": u[1 : d + 1], "xi": u[d + 1 :]}

    def dual(u):
        return at | {"alpha": u}

    assert solved_as_printed(boxes[0], 1 + d + 5 * soft, primal) == pytest.approx(optimum, 1e-4)
    assert solved_as_printed(boxes[4], 5, dual) == pytest.approx(optimum, 1e-4)
    assert solved_as_printed(boxes[5], 5, dual) == pytest.approx(-optimum, 1e-4)

    orders = "min_b,w max_α", "max_α min_b,w", "max_α min_w"
    for box, order, state in zip(boxes[1:4], orders, ("any", "any", "balanced"), strict=True):
        operators, _, body = box.goal.source.partition(r"\;")
        spelled = re.sub(r"\\(mathbf|boldsymbol)|[{}\\]|(?<=,) ", "", operators.strip())
        assert spelled.replace("alpha", "α") == order
        assert holds(tex(r"\L =") + body, states[state])
    assert boxes[1].constraints == boxes[2].constraints == boxes[4].constraints[1:]
    assert boxes[3].constraints == boxes[4].constraints

    assert holds(boxes[6].goal, states["free point"])
    chosen = [holds(*boxes[6].constraints, states["optimal"] | {"n": n}) for n in range(5)]
    assert np.flatnonzero(chosen).tolist() == numbers.solution.free.tolist()


@pytest.mark.parametrize("model", MODELS)
def test_a_constraint_in_numbers_is_that_points_constraint(model):
    numbers, states = drawn(model, 0)
    for line in lines_for(numbers.problem):
        if line.name in ("constraints", "brackets"):
            written = [sides(formula, states["any"])[0] for formula in formulas(line, numbers)[:5]]
            assert np.allclose(written, sides(line.formula, states["any"]))


@pytest.mark.parametrize("model", MODELS)
def test_a_line_is_cut_short_only_when_asked_and_says_so(model):
    numbers, _ = drawn(model, 0)
    for line in lines_for(numbers.problem):
        uncut, cut = (
            [str(s) for s in line.in_numbers(n)] for n in (numbers, replace(numbers, most=2))
        )
        assert not any("..." in text or "⋯" in text for text in uncut), line.name
        is_marked = any("..." in text or "⋯" in text or "more point" in text for text in cut)
        assert cut == uncut or is_marked or line.name == "dual_objective", line.name


def test_an_unbalanced_alpha_is_shown_as_it_is_with_no_bound():
    numbers = replace(drawn("hard", 0)[0], alpha=array_like(np.array([None]), [1, 0, 0, 0, 0]))
    fixed, bound = (formulas(line, numbers) for line in lines_of(3)[:2])
    assert str(fixed[0]).endswith("= (1, 0, 0, 0, 0)")
    assert str(bound[1]).endswith("= −∞")


def test_inseparable_points_have_an_infinite_optimum_and_no_answer():
    analysis = analysis_of([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1])
    numbers = Numbers(analysis, array_like(analysis.problem.X, [1, 1, 1, 1]))
    shown = {line.name: formulas(line, numbers) for line in lines_for(numbers.problem)}
    assert [str(side)[-3:] for side in shown["weak_duality"]] == ["= ∞", "= ∞"]
    assert str(shown["one_bound"][1]).endswith("= 4")
    assert shown["strong_duality"] == shown["best_reply"] == shown["recover_b"] == []


def test_the_lectures_points_give_the_lectures_lines():
    analysis = analysis_of(*LECTURE)
    numbers = Numbers(analysis, analysis.optimum)
    shown = {
        line.name: list(map(str, formulas(line, numbers))) for line in lines_for(numbers.problem)
    }
    assert shown["constraints"] == ["−b ≥ 1", "−2w₁ − 2w₂ − b ≥ 1", "2w₁ + b ≥ 1", "3w₁ + b ≥ 1"]
    assert shown["entries"] == ["Q_D = [0, 0, 0, 0; 0, 8, −4, −6; 0, −4, 4, 6; 0, −6, 6, 9]"]
    assert shown["dual_objective"][1].endswith("= −1")
