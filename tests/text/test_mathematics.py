"""Every formula in the source is evaluated, or else is listed in `unevaluated.txt`.

An expression must be one of the quantities below. A relation must hold at the optimum.
"""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from dualsvm.text.formulas import tex
from dualsvm.text.standard import STANDARD, spelled_out
from tests.latex import holds, sides
from tests.text.written import RELATION, clauses, cut, written

# Their formulas are evaluated whole, line by line, in test_algebra.py and test_variants.py.
LINE_BY_LINE = (
    "derivation/algebra.py",
    "derivation/in_numbers.py",
    "derivation/steps.py",
    "variants/entries.py",
)
LIST = Path(__file__).with_name("unevaluated.txt")
UNREADABLE = (AssertionError, AttributeError, IndexError, KeyError, TypeError, ValueError)


def state(z, y, alpha, w, b, C):
    z, y, alpha, w = (np.array(each, dtype=float) for each in (z, y, alpha, w))
    return {
        **{"x": z, "z": z, "y": y, "alpha": alpha, "w": w, "b": b, "C": C, "rounding": 1e-2},
        "Q": np.outer(y, y) * (z @ z.T),
        "xi": np.maximum(0, 1 - y * (z @ w + b)),
        "L": lambda b, w, alpha: w @ w / 2 + alpha @ (1 - y * (z @ w + b)),
    }


# The lecture's optimum with its points doubled, and the optimum at C = 1 with one more ○ astray.
POINTS, LABELS = [(0, 0), (4, 4), (4, 0), (6, 0), (1, 1)], [-1, -1, 1, 1, 1]
HARD = state(POINTS[:4], LABELS[:4], [1 / 8, 1 / 8, 1 / 4, 0], [1 / 2, -1 / 2], -1, np.inf)
SOFT = state(POINTS, LABELS, [7 / 8, 3 / 8, 1 / 4, 0, 1], [1 / 2, -1 / 2], -1, 1)
# Nothing is special here, so no two different expressions have the same value.
ANYWHERE = state(
    np.random.default_rng(0).normal(size=(5, 2)),
    LABELS,
    [0.3, 0.7, 1.1, 1.9, 0.2],
    [3, 1.3],
    0.6,
    7,
)


def quantities(z, y, alpha, w, b, C, Q, xi, **_):
    """Return the value of each standard macro, and of what else the text may speak of."""
    half, scores, total = w @ w / 2, y * (z @ w + b), alpha.sum()
    named = {
        "Objective": half,
        "SoftObjective": half + C * xi.sum(),
        "SignedScore": scores,
        "Bracket": 1 - scores,
        "Lagrangian": half + alpha @ (1 - scores),
        "Balance": y @ alpha,
        "Combination": (alpha * y) @ z,
        "DualValue": total - half,
        "DualObjective": alpha @ Q @ alpha / 2 - total,
        "Entry": Q,
        "Bias": y - z @ w,
        "Margin": (w @ w) ** -0.5,
    }
    others = [total, w @ w, z @ w, z @ w + b, z @ z.T, (z * z).sum(axis=1), xi.sum(), 1 - xi]
    others += [C * xi.sum(), alpha @ Q @ alpha, total - alpha @ Q @ alpha / 2, -b * y @ alpha]
    others += [alpha * (1 - scores), alpha * (1 - xi - scores), (C - alpha) * xi, Q @ alpha + y * b]
    gap = (w - named["Combination"]) @ (w - named["Combination"]) / 2
    others += [gap, alpha @ (scores - 1), alpha @ (scores - 1 + xi) + (C - alpha) @ xi]
    return named, [*named.values(), *others]


NAMED, QUANTITIES = quantities(**ANYWHERE)


def printed(latex):
    """Spell out the macros, and take a field that stands for a symbol as that symbol."""
    latex = re.sub(r"%\((z|z_n)\)s", r"\\z", spelled_out(latex))
    latex = re.sub(r"_\{%\(([nm])\)s\}", r"_\1", latex)
    latex = re.sub(r"%\((y|y_n)\)s(?= *\( *\\w| *- *\\w)", "y_n", latex)
    return " ".join(re.sub(r"%\(\w+\)s", "?", latex).split())


def evaluable(latex):
    """A z with no index is any point's, and so is a y."""
    return tex(re.sub(r"(\\[xz]|(?<![\\a-z])y)(?![a-z]| *_)", r"\1_n", latex)).source


def is_among(expression, wanted):
    try:
        value = np.ravel(sides(evaluable(expression), ANYWHERE))
    except UNREADABLE:
        return False
    return any(
        np.size(each) == len(value) and np.allclose(value, np.ravel(each)) for each in wanted
    )


def is_a_law(left, relation, right):
    """An equation must hold of each support vector. An inequality must hold of every point, with
    room to spare at some and none at others."""
    statement = evaluable(f"{left} {relation} {right}")
    at = SOFT if re.search(r"\\xi|C", statement) else HARD
    try:
        if relation == "=":
            return all(holds(statement, at | {"n": n}) for n in np.flatnonzero(at["alpha"]))
        is_equal = np.isclose(*np.transpose(sides(statement, at)))
        return holds(statement, at) and is_equal.any() and not is_equal.all()
    except UNREADABLE:
        return False


def is_arithmetic(side):
    """Numbers and fields alone are worked out as they are shown, by `test_arithmetic.py`."""
    return not re.search(
        "[A-Za-z]", re.sub(r"\\(t?frac|half|cdot|left|right|sqrt|infty)", "", side)
    )


def is_sound(clause):
    pieces = cut(re.sub(r"(?<=[\w)}|]) \?$", "", clause), RELATION)  # a last field is “= value”
    if is_arithmetic(pieces[-1]) and re.search(r"\?.*[-+]|.[-+].*\?", pieces[-1]):
        return False  # a sum of fields, with no result to hold it to
    for side in pieces[::2]:
        can_be_wrong = re.search(r"[-+/]|\\(sum_|t?frac|half|[gl]e\b)", side) and not is_arithmetic(
            side
        )
        if can_be_wrong and not is_among(side, QUANTITIES):
            return False
    for left, relation, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        is_name = re.fullmatch(r"\\?[A-Za-z]+(_\S+)?'?", left)
        is_given = "?" in left + right or not left or not right
        is_value = is_given or (is_name and re.fullmatch(r"\d+|\\zero", right))
        is_worked = is_arithmetic(right) and not is_arithmetic(left) and not right.isdigit()
        if relation in ("=", r"\approx") and (is_value or is_worked):
            continue
        if not is_a_law(left, relation, right):
            return False
    return True


@cache
def unsound():
    """Return each clause that the evaluation does not bear out, after its place."""
    is_borne_out = cache(is_sound)
    return [
        (place, clause)
        for place, latex, in_sentence in written()
        if in_sentence or not place.partition(":")[0].endswith(LINE_BY_LINE)
        for clause in clauses(printed(latex))
        if not is_borne_out(clause)
    ]


@cache
def listed():
    entries, folder = [], ""
    for line in LIST.read_text(encoding="utf-8").splitlines():
        if line.startswith("in "):
            folder = line.removeprefix("in ")
        elif line and not line.startswith("#"):
            entries.append((folder, line.removeprefix("once "), line.startswith("once ")))
    return entries


def excuses(entry, found):
    return found[0].startswith(entry[0]) and found[1].replace(" ", "") == entry[1].replace(" ", "")


def test_each_formula_is_true_or_is_listed():
    new = [found for found in unsound() if not any(excuses(entry, found) for entry in listed())]
    assert not new, "\n".join([f"Correct these, or add them to {LIST.name}:", *map("  ".join, new)])


def test_each_listed_formula_is_still_written():
    old = [entry for entry in listed() if not any(excuses(entry, found) for found in unsound())]
    assert not old, "\n".join([f"Take these out of {LIST.name}:", *(line for _, line, _ in old)])


def test_no_formula_has_turned_into_one_that_is_allowed_once():
    for entry in (entry for entry in listed() if entry[2]):
        places = [found[0] for found in unsound() if excuses(entry, found)]
        assert len(places) <= 1, (entry[1], places)


@pytest.mark.parametrize("name", STANDARD)
def test_a_standard_formula_is_what_its_name_says(name):
    latex = printed(f"\\{name}")
    if name in NAMED:
        assert is_among(latex, [NAMED[name]])
    else:
        assert all(len(cut(each, RELATION)) == 3 and is_sound(each) for each in clauses(latex))
        assert holds(evaluable(latex), SOFT if name.startswith("Soft") else HARD)
        assert holds(evaluable(latex), SOFT) == name.startswith("Soft")


@pytest.mark.parametrize(
    "wrong",
    [
        r"\w = -\Combination",
        r"\w = \sum_n \alpha_n \z_n",
        r"\alpha_n \le 0",
        r"\sum_n \alpha_n + \Objective ?",
        r"\L = \Objective - \sum_n \alpha_n(\Bracket)",
        r"\SignedScore \ge 0",
        r"\Balance \ge 0",
        r"\Balance = 1",
        r"b = \Bias + 1",
        r"\tfrac{3}{4} + \tfrac{1}{4} = \half",
    ],
)
def test_a_wrong_formula_is_noticed(wrong):
    assert not is_sound(printed(wrong))


def test_no_standard_formula_is_spelled_out_again():
    def bare(latex):
        return latex.replace("%(z)s", r"\z").replace(" ", "")

    spellings = {name: bare(spelled_out(f"\\{name}")) for name in STANDARD}
    assert not [
        f"{place}: write \\{name} in {latex}"
        for place, latex, _ in written()
        for name, spelling in spellings.items()
        if spelling in bare(latex) and "exercises/derivation" not in place  # its wrong answers
    ]
