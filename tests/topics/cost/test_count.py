from fractions import Fraction as F

import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import clouds
from dualsvm.topics.cost.count import size_of, smaller_form
from tests.live.learner import Learner


def test_it_opens_with_the_learners_own_sizes_and_answer():
    text = Learner("cost").text
    assert "+ 1 = 3 N = 4" in text and "N = 4 N + 1 = 5" in text
    assert "w = (1, −1) b = −1 α = (1/2, 1/2, 1, 0)" in text


def test_the_lectures_counts():
    learner = Learner("cost").do("preset", "points")
    assert "3.6 GB" in learner.text and "α = (" not in learner.text
    assert "= 1×10¹²" in learner.do("preset", "features").text
    assert size_of(learner.do("preset").context).is_own


@pytest.mark.parametrize(
    ("model", "variables", "smaller"),
    [
        (Model(), (3, 7), "the primal has fewer"),
        (Model(C=F(1)), (10, 7), "the dual has fewer"),
        (Model("transform", degree=3), (10, 7), "the dual has fewer"),
        (Model("rbf"), (float("inf"), 7), "only the dual"),
    ],
)
def test_the_verdict_agrees_with_the_table(model, variables, smaller):
    size = size_of(Learner("cost", None, clouds(7), model).context)
    assert tuple(cost.variables for cost in size.costs) == variables
    assert smaller in smaller_form(size).id


@pytest.mark.parametrize("typed", ["30000", "30,000", "30 000", "3e4"])
def test_a_count_can_be_typed_as_it_is_shown(typed):
    assert size_of(Learner("cost").do("size-typed", "N", typed).context).N == 30_000


@pytest.mark.parametrize("typed", ["1", "2.5", "3,5", "1e13", ""])
def test_a_refused_count_changes_nothing(typed):
    learner = Learner("cost").do("size-typed", "N", typed)
    assert learner.complaint and size_of(learner.context).N == 4


def test_an_empty_board_still_counts():
    assert "N = 30,000" in Learner("cost", None, Points.of([])).text


@pytest.mark.parametrize("model", [Model(), Model("rbf", C=F(1))])
def test_the_special_solvers_bound_rises_to_the_optimum(model):
    analysis = Learner("cost", "rounds", clouds(50), model).context.analysis
    bounds = [step.bound for step in analysis.keep("rounds", list)]
    assert len(bounds) > 2 and bounds == sorted(bounds)
    assert bounds[-1] == pytest.approx(analysis.solution.primal_value)
