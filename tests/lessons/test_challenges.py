"""Each challenge, judged beside brute force on the moves that the board allows."""

import numpy as np
import pytest

from dualsvm import Points
from dualsvm.core.model import Model
from dualsvm.lessons import challenges
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.challenges import CHALLENGES
from tests.truth import brute_force, dot

WINNING_MOVES = {1: ((4, 0), 1), 2: ((2, 1), 1), 3: ((2, 0), 1), 4: ((2, 0), 1)}
GOALS = {
    1: lambda old, new: (old["w"], old["b"]) == (new["w"], new["b"]),
    2: lambda old, new: 2 in new["candidates"] and new["alpha"][2] == 0,
    3: lambda old, new: not new["unique"],
    4: lambda old, new: dot(new["w"], new["w"]) == 4 * dot(old["w"], old["w"]),
}


def judge(challenge, points):
    return challenge.judge(Analysis(points, Model()))


@pytest.mark.parametrize("number", CHALLENGES)
def test_verdicts_agree_with_brute_force(number):
    challenge, rng = CHALLENGES[number], np.random.default_rng(0)
    start = challenge.start
    old = brute_force(start.X, start.y)
    assert judge(challenge, start.added(*WINNING_MOVES[number])).right
    moves = [(rng.integers(-2, 9, 2) / 2, rng.choice([-1, 1])) for _ in range(30)]
    for move in (WINNING_MOVES[number], *moves):
        points = start.added(*move)
        new, verdict = brute_force(points.X, points.y), judge(challenge, points)
        assert verdict.right == bool(new and GOALS[number](old, new)) and str(verdict)


@pytest.mark.parametrize("number", CHALLENGES)
def test_boards_that_are_no_answer(number):
    challenge = CHALLENGES[number]
    X, y = challenge.start.X, challenge.start.y
    for points, reason in (
        (Points(X[::-1], y[::-1]), challenges.NOTHING_ADDED),
        (Points(X[:0], y[:0]), challenges.START_CHANGED),
        (Points(X / 2, y), challenges.START_CHANGED),
        (challenge.start.added(X[0], -y[0]), challenges.NOT_SEPARABLE),
    ):
        verdict = judge(challenge, points)
        assert not verdict.right and verdict.message == reason


@pytest.mark.parametrize("label", [1, -1])
def test_the_added_point_itself_must_be_the_idle_candidate(label):
    """At (1, 1) it is a support vector, and leaves a starting point with α = 0."""
    assert not judge(CHALLENGES[2], CHALLENGES[2].start.added((1, 1), label)).right


def test_the_margin_must_be_halved_by_one_added_point():
    challenge = CHALLENGES[4]
    assert not judge(challenge, challenge.start.added((1, 0), -1).added((3, 0), 1)).right


def test_numbers_that_are_compared_are_told_apart():
    near = judge(CHALLENGES[1], CHALLENGES[1].start.added((1.999999, 0), 1))
    assert "= 0.999999, which is below 1" in str(near)
    near = judge(CHALLENGES[4], CHALLENGES[4].start.added((2.000002, 0), 1))
    assert "1.000001. That is more than half" in str(near)
