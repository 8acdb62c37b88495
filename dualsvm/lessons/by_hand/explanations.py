"""The sentences and formulas around the elimination. The page and the write-up share them."""

from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from dualsvm.arithmetic import Array, Number
from dualsvm.core.kernels import Polynomial
from dualsvm.core.solution import Solution
from dualsvm.lessons.by_hand.advice import Advice
from dualsvm.lessons.by_hand.guess import Answer, Attempt, Failure, Guess, Role
from dualsvm.lessons.by_hand.notation import alpha_name, exact, exact_sum, exact_vector
from dualsvm.lessons.by_hand.small_problem import MOST_POINTS, ByPoint, SmallProblem
from dualsvm.text.formulas import (
    Formula,
    at_points,
    bracketed,
    changed,
    column,
    component,
    decimal,
    factor,
    indexed,
    joined,
    matrix,
    surd,
    tex,
    vector,
)
from dualsvm.text.messages import Message, msg, paragraph, plural, point_names
from dualsvm.text.standard import standard
from dualsvm.working.formulas import feature_name, margin_name, monomial
from dualsvm.working.programs import transform_line

MOST_FEATURES = 10  # a longer w is left as a sum of the zₙ

FIRST_GUESS = msg("Start from the circle and the cross that are closest together.")

Part = Message | Formula


def names(points: Iterable[int]) -> Message:
    return point_names(sorted(points), most=MOST_POINTS)


def only_some_points(small: SmallProblem) -> Message:
    if not small.is_solvable:
        return msg("We work on %(points)s alone.", points=names(small.points))
    return msg(
        r"We work on %(points)s alone. Each other point lies outside the fat boundary and has "
        r"$\alpha_n = 0$, so leaving it out changes nothing.",
        points=names(small.points),
    )


def q_matrix(
    small: SmallProblem, guess: Guess | None = None, in_brief: bool = False
) -> tuple[Message, Formula]:
    """Define Q_D and write it out, with the entries that a guess uses highlighted."""
    points = small.points

    def entry(n: int, m: int) -> Formula:
        value = exact(small.Q[n][m])
        is_used = guess and n in guess.free and guess.role(m) != Role.ZERO
        return at_points(changed(value) if is_used else value, n, m)

    rows = ([entry(n, m) for m in points] for n in points)
    entries = msg(r"Row $n$ and column $m$ of $\QD$ hold $q_{nm} = \Entry$.")
    order = msg("The rows and columns are those of %(points)s.", points=names(points))
    is_subset = points != tuple(range(len(points)))
    problem = small.problem
    features = transform_line(problem) if problem.kernel.explicit else None
    if problem.is_linear:
        features = msg(r"Here $\z_n = \x_n$.")
    if in_brief and problem.is_linear:
        brief = msg(r"Start from the numbers $q_{nm} = \Entry$, where $\z_n = \x_n$.")
        return paragraph(brief, order if is_subset else None), r"\QD =" + matrix(rows)
    about = paragraph(features, entries, _products(small), order if is_subset else None)
    return about, r"\QD =" + matrix(rows)


def _products(small: SmallProblem) -> Message | None:
    """Give a polynomial kernel's formula, or work out one entry of Q_D."""
    problem, kernel = small.problem, small.problem.kernel
    if isinstance(kernel, Polynomial):
        base = exact_sum([(kernel.gamma, tex(r"\x_n\T \x_m")), (kernel.coef0, None)])
        power = tex(r"\left( %(base)s \right)^{%(degree)s}", base=base, degree=kernel.degree)
        return msg(r"Here $\z_n\T \z_m = %(product)s$.", product=power + "- 1" * kernel.explicit)
    if not kernel.explicit or problem.dimension > 4:
        return None
    parts, pairs = small.features[0], combinations(range(problem.N), 2)
    i, j = max(pairs, key=lambda pair: np.count_nonzero(parts[pair[0]] * parts[pair[1]]))
    n, m = small.points[i], small.points[j]
    first, second = (
        [bracketed(each) if each.source[0] == "-" else each for each in _in_roots(small, z)]
        for z in parts[[i, j]]
    )
    products = (u + r"\cdot" + v for u, v in zip(first, second, strict=True))
    entry = tex(
        r"q_{%(n)s, %(m)s} = (%(y_n)s)(%(y_m)s) \left( %(sum)s \right) = %(value)s",
        n=n + 1,
        m=m + 1,
        y_n=small.y[n],
        y_m=small.y[m],
        sum=joined(products, "+"),
        value=exact(small.Q[n][m]),
    )
    return msg("For example, $%(entry)s$.", entry=entry)


def alpha_values(alpha: ByPoint) -> Formula:
    """Write α as a vector, or name its entries where some points are left out."""
    if list(alpha) == list(range(len(alpha))):
        return r"\valpha =" + exact_vector(alpha.values())
    return joined((alpha_name(n) + "=" + exact(value) for n, value in alpha.items()), r",\ ")


def held_values(small: SmallProblem, guess: Guess) -> Formula:
    """Write α₁ = α₄ = 0, α₂ = C = 1."""
    zero = [n for n in small.points if guess.role(n) == Role.ZERO]
    held = [joined([*map(alpha_name, zero), exact(0)], "=")] if zero else []
    if guess.bounded:
        held.append(joined([*map(alpha_name, guess.bounded), tex("C"), exact(small.C)], "="))
    return joined(held, r",\ ")


def guess_statement(small: SmallProblem, guess: Guess) -> Message:
    free = plural(
        "Guess that %(points)s lies on an edge of the band, or [[fat boundary]].",
        "Guess that %(points)s lie on the edges of the band, or [[fat boundary]].",
        len(guess.free),
        points=names(guess.free),
    )
    held = held_values(small, guess)
    if not guess.free:
        return msg("Guess that $%(held)s$.", held=held)
    return paragraph(free, msg("For the rest, put $%(held)s$.", held=held) if held else None)


def equations_statement(guess: Guess) -> Message:
    if not guess.free:
        return msg(
            r"No $\alpha_n$ is unknown, so only the balance of the classes is left to check."
        )
    return paragraph(
        msg(
            r"A point on the fat boundary has $\SignedScore = 1$. Put in "
            r"$\w = \sum_m \alpha_m y_m \z_m$, and this becomes a linear equation, "
            r"$\sum_m q_{nm} \alpha_m + y_n b = 1$."
        ),
        msg(r"The terms with $\alpha_m = C$ are known, and move to the right side.")
        if guess.bounded
        else None,
    )


def no_solution(attempt: Attempt) -> Message:
    conflict = attempt.working.contradiction
    assert conflict
    if not conflict.points:
        return msg(
            r"The equations have no solution: with these $\alpha_n$ the classes cannot balance."
        )
    return msg(
        "The equations have no solution: no hyperplane has %(points)s on its fat boundary "
        "together, each on its own side.",
        points=names(conflict.points),
    )


def failure_statement(answer: Answer, failure: Failure) -> Message:
    n = failure.point
    if failure.role == Role.FREE:
        value = alpha_name(n) + "=" + exact(answer.alpha[n])
        if failure.suggested == Role.ZERO:
            return msg("$%(value)s$ is negative, which no multiplier may be.", value=value)
        return msg("$%(value)s$ is more than $C = %(C)s$.", value=value, C=exact(answer.small.C))
    fields = {"n": n + 1, "value": margin_name(n) + "=" + exact(answer.margins[n])}
    if failure.role == Role.BOUNDED:
        return msg(
            r"Point %(n)s is outside the fat boundary, $%(value)s > 1$, so its $\alpha_n$ "
            "cannot be $C$.",
            **fields,
        )
    if answer.margins[n] < 0:
        return msg("Point %(n)s is on the wrong side: $%(value)s < 1$.", **fields)
    return msg("Point %(n)s is inside the fat boundary: $%(value)s < 1$.", **fields)


def why_wrong(attempt: Attempt, advice: Advice) -> list[Message]:
    """State the failures that the advice mends, or else the worst one."""
    answer = attempt.answer
    if answer is None:
        return [no_solution(attempt)]
    mended = [each for each in answer.failures if each.point in advice.points]
    return [failure_statement(answer, each) for each in mended or answer.failures[:1]]


def advice_statement(attempt: Attempt, advice: Advice) -> Message:
    instead = msg(
        "The guess needs a point of each class, so add %(points)s as well.",
        points=names(advice.instead),
    )
    return paragraph(_change(attempt, advice), instead if advice.instead else None)


def _change(attempt: Attempt, advice: Advice) -> Message:
    points, first, answer = names(advice.points), advice.points[0], attempt.answer
    if advice.role == Role.ZERO:
        return msg("Next, drop %(points)s from the guess.", points=points)
    if advice.role == Role.BOUNDED:
        return msg(r"Next, hold $\alpha_n$ at $C$ for %(points)s.", points=points)
    if attempt.guess.role(first) == Role.BOUNDED:
        return msg(r"Next, let $\alpha_n$ be unknown again for %(points)s.", points=points)
    if answer and answer.margins[first] == 1:
        return msg(
            "Point %(n)s lies exactly on the fat boundary too, so it can have a positive "
            "multiplier, which lets the others change. Next, add it to the guess.",
            n=first + 1,
        )
    return msg("Next, add %(points)s to the guess.", points=points)


def inseparable_proof(small: SmallProblem) -> list[Part]:
    """Show an α with Σ yₙαₙ = 0 and Σ αₙyₙzₙ = 0, along which the dual has no optimum."""
    alpha = {n: value for n, value in small.solver_alpha.items() if value}
    circles, crosses = (
        exact_sum([(value, feature_name(n)) for n, value in alpha.items() if small.y[n] == y])
        for y in (1, -1)
    )
    return [
        msg(
            "The points are not [[linearly separable]], so the primal has no solution. A convex "
            "combination of circles equals one of crosses:"
        ),
        circles + "=" + crosses,
        msg(
            "A hyperplane would have to put that one place on both of its sides. Taking $t$ "
            r"times these coefficients as $\valpha$ gives $\w = \zero$ and a lower bound of $2t$, "
            "which grows without end. A [[soft margin]] always has a solution."
        ),
    ]


def w_formula(answer: Answer) -> Formula:
    """Write w = Σ αₙyₙzₙ in symbols, in numbers where z is formed and short, and its total."""
    small, problem, beta = answer.small, answer.small.problem, _beta(answer)
    formula, entries = r"\w =" + _w_sum(answer), _w_entries(answer)
    if not entries:
        return formula
    if not isinstance(problem.kernel, Polynomial):
        columns = (column(_in_roots(small, z), MOST_FEATURES) for z in small.features[0])
        terms = zip(beta, map(at_points, columns, small.points), strict=True)
        formula += "=" + exact_sum(list(terms))
    return formula + "=" + column(entries, MOST_FEATURES)


def w_and_b(answer: Answer) -> Formula:
    entries = _w_entries(answer)
    w = vector(entries, MOST_FEATURES) if entries else _w_sum(answer)
    return r"\w =" + w + r",\quad b =" + exact(answer.b)


def _w_sum(answer: Answer) -> Formula:
    terms = zip(_beta(answer), (feature_name(n) for n in answer.alpha), strict=True)
    return exact_sum(list(terms)) if any(answer.alpha.values()) else tex(r"\zero")


def _w_entries(answer: Answer) -> list[Formula]:
    """Return none where z is never formed, or is long."""
    problem, beta = answer.small.problem, _beta(answer)
    if not problem.kernel.explicit or problem.dimension > MOST_FEATURES:
        return []
    return _in_roots(answer.small, beta @ answer.small.features[0])


def _in_roots(small: SmallProblem, parts: Array) -> list[Formula]:
    return list(map(_times_root, parts, small.features[1]))


def _beta(answer: Answer) -> Array:
    return np.array([answer.small.y[n] * value for n, value in answer.alpha.items()], dtype=object)


def _root(square: Number) -> Formula:
    return surd(square) or tex(r"\sqrt{%(square)s}", square=exact(square))


def _times_root(value: Number, square: Number) -> Formula:
    size = surd(value**2 * square)
    return (
        "-" * (value < 0) + size
        if size
        else exact_sum([(value, None if square == 1 else _root(square))])
    )


def b_statement(answer: Answer) -> Message:
    """Take b from a free support vector, where there is one."""
    if answer.guess.free:
        support = [n for n in answer.guess.free if 0 < answer.alpha[n] < answer.small.C]
        n = (support or answer.guess.free)[-1]
        y, product = answer.small.y[n], answer.small.y[n] - answer.b
        b = tex(
            r"b = %(y_n)s - \w\T %(z_n)s = %(y)s - %(product)s = %(b)s",
            y_n=indexed("y", n),
            z_n=feature_name(n),
            y=exact(y),
            product=factor(product, exact),
            b=exact(answer.b),
        )
        if support and not answer.failures:
            return msg(
                "Point %(n)s is a [[support vector]] on the fat boundary, so $%(b)s$.", n=n + 1, b=b
            )
        return msg("The guess puts point %(n)s on the fat boundary, so $%(b)s$.", n=n + 1, b=b)
    low, high = answer.b_limits
    return msg(
        r"No equation gives $b$. Point %(first)s needs $b \ge %(low)s$ and point %(second)s needs "
        r"$b \le %(high)s$. Take the middle, $b = %(b)s$.",
        first=low + 1,
        second=high + 1,
        low=exact(answer.b_on_boundary(low)),
        high=exact(answer.b_on_boundary(high)),
        b=exact(answer.b),
    )


def _boundary(answer: Answer) -> Formula | None:
    problem, beta = answer.small.problem, _beta(answer)
    if problem.span > MOST_FEATURES:
        return None
    parts, squares = answer.small.features
    values = beta @ parts
    if isinstance(kernel := problem.kernel, Polynomial):
        values, symbols = values * squares, list(map(monomial, kernel.monomials(problem.d)))
    else:
        letters = (component("x" if problem.is_linear else "z", k) for k in range(len(values)))
        symbols = [z if s == 1 else _root(s) + z for z, s in zip(letters, squares, strict=True)]
    return exact_sum([*zip(values, symbols, strict=True), (answer.b, None)]) + "= 0"


def results(answer: Answer) -> Iterator[tuple[Message, Formula]]:
    """Name and work out the boundary, the margin and both values of a right answer."""
    norm2, total = answer.norm2, sum(answer.alpha.values())
    if norm2:
        if boundary := _boundary(answer):
            yield msg("The boundary"), boundary
        margin = _root(1 / norm2)
        if r"\sqrt" in margin.source:
            margin += r"\approx" + decimal(float(norm2) ** -0.5, 3)
        length = r"\w\T \w = \valpha\T \QD \valpha =" + exact(norm2)
        yield msg("The [[margin]]"), length + r",\quad \frac{1}{\|\w\|} =" + margin
    half = exact(norm2 / 2)
    primal = standard(r"\Objective =") + half
    if answer.small.is_soft:
        slack, C = sum(max(1 - margin, 0) for margin in answer.margins.values()), answer.small.C
        primal = standard(
            r"\SoftObjective = %(half)s + %(C)s \cdot %(slack)s = %(value)s",
            half=half,
            C=exact(C),
            slack=exact(slack),
            value=exact(norm2 / 2 + C * slack),
        )
    yield msg("The primal value"), primal
    dual = standard(
        r"\DualValue = %(total)s - %(half)s = %(value)s",
        total=exact(total),
        half=half,
        value=exact(total - norm2 / 2),
    )
    yield msg("The dual value"), dual


def idle_candidates(answer: Answer) -> Message | None:
    """Name the points that a right answer has on the fat boundary, with no weight."""
    idle = [n for n, alpha in answer.alpha.items() if alpha == 0 and answer.margins[n] == 1]
    statement = msg(
        r"The fat boundary touches %(points)s, where $\alpha_n = 0$. Such a point is a "
        "[[candidate]], but no support vector in this solution.",
        points=names(idle),
    )
    return statement if idle and answer.norm2 else None


def remarks(answer: Answer) -> Iterator[Message]:
    """Say what is special about a right answer."""
    small, solution = answer.small, answer.small.outcome
    yield msg(
        "The two values are equal, which is [[strong duality]]. The dual QP minimises the "
        "negative of the dual value, so a solver reports $%(value)s$.",
        value=exact(answer.norm2 / 2 - sum(answer.alpha.values())),
    )
    if answer.norm2 == 0:
        yield msg(
            r"Here $\w = \zero$, so there is no boundary: every point gets the same score, $b$."
        )
    if idle := idle_candidates(answer):
        yield idle
    if isinstance(solution, Solution) and not solution.alpha_unique:
        other = msg("Another is $%(alpha)s$.", alpha=alpha_values(small.solver_alpha))
        yield paragraph(
            msg(r"The optimal $\valpha$ is not unique here, though each one gives the same $\w$."),
            other if small.solver_alpha != answer.alpha else None,
        )
    low, high = map(answer.b_on_boundary, answer.b_limits)
    if low < high:
        yield msg(
            "Any $b$ from $%(low)s$ to $%(high)s$ is optimal. The usual choice is the middle.",
            low=exact(low),
            high=exact(high),
        )
