"""Wherever a formula is shown with numbers on two of its sides, they are worked out."""

import html
import re
from fractions import Fraction

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.derivation.worked_solution import as_html
from dualsvm.lessons.exercises import TITLES, exercise
from dualsvm.shell.site import SITE
from tests.latex import compare, holds, sides
from tests.live.learner import Learner
from tests.text.written import RELATION, clauses, cut

# No point is at the origin and no value is 0 or 1 by chance, so a wrong sign changes the result.
POINTS = Points.of([(1, 2, -1), (3, 5, -1), (4, 1, 1), (6, 2, 1)])
MODELS = {"hard": Model(), "soft": Model(C=Fraction(1, 8)), "kernel": Model("polynomial")}
NUMERIC = r"(\\(t?frac|cdot|times|left|right|sqrt|(begin|end)\{matrix\}|\\)|[-+\d.,&^(){}\[\] ])+"


def comparisons(markup):
    """Yield each two numeric sides of a chain, with the relations that lie between them."""
    for latex in map(html.unescape, re.findall('data-latex="([^"]*)"', markup)):
        if re.fullmatch(rf"0 = *{NUMERIC}", latex.strip()):
            continue  # how an elimination shows that its equations have no solution
        for clause in clauses(latex):
            last, between = None, set()
            for at, piece in enumerate(cut(clause, RELATION)):
                if at % 2:
                    between.add(piece)
                elif re.fullmatch(NUMERIC, piece):
                    ((value,),) = sides(piece, {})
                    if last is not None:
                        yield latex, last, between, value
                    last, between = value, set()


def assert_adds_up(markup):
    found = list(comparisons(markup))
    for latex, left, between, right in found:
        (relation,) = between - {"=", r"\approx"} or {"="}
        tolerance = 5e-3 if r"\approx" in latex else 1e-9
        assert compare(np.ravel(left), relation, np.ravel(right), tolerance), latex
    return len(found)


@pytest.mark.parametrize("model", MODELS)
def test_every_view_and_the_worked_solution_add_up(model):
    shown = []
    for page in SITE.pages.values():
        for view in page.views:
            learner = Learner(page.name, view.name, POINTS, MODELS[model])
            shown.append(learner.frame["html"])
            for fold in (each for each in learner.controls if each["tag"] == "summary"):
                shown.append(learner.do(fold["data-event"], fold["data-name"]).frame["html"])
            learner.workspace.close()
    assert assert_adds_up("".join([*shown, as_html(learner.context.analysis)])) > 20


def test_every_exercises_working_adds_up():
    working = [line for seed in range(5) for n in TITLES for line in exercise(seed, n).worked]
    assert assert_adds_up("".join(line.__html__() for line in working)) > 20


def test_an_exercises_bracket_is_multiplied_out_rightly():
    working = "".join(line.__html__() for line in exercise(0, 1).worked)
    brackets = re.findall(r'data-latex="(1 [^"]*=[^"]*)"', working)
    at = {"w": np.array([0.3, 1.7]), "b": 0.9, "rounding": 0}
    assert brackets and all(holds(latex, at) for latex in brackets)
