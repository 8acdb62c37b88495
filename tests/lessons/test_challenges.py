"""Each challenge, judged beside brute force on the moves that the board allows."""

import numpy as np
import pytest

from dualsvm import Points
from dualsvm.topics.practice.challenges import CHALLENGES
from tests.truth import brute_force, dot

WINNING_MOVES = {
    "change-nothing": ((4, 0), 1),
    "idle-candidate": ((2, 1), 1),
    "many-alphas": ((2, 0), 1),
    "halve-margin": ((2, 0), 1),
}
GOALS = {
    "change-nothing": lambda old, new: (old["w"], old["b"]) == (new["w"], new["b"]),
    "idle-candidate": lambda old, new: any(new["alpha"][n] == 0 for n in new["candidates"]),
    "many-alphas": lambda old, new: not new["unique"],
    "halve-margin": lambda old, new: dot(new["w"], new["w"]) == 4 * dot(old["w"], old["w"]),
}


def added(points, x, label):
    return Points(np.vstack([points.X, x]), np.append(points.y, label))


@pytest.mark.parametrize("slug", CHALLENGES)
def test_verdicts_agree_with_brute_force(slug):
    challenge, rng = CHALLENGES[slug], np.random.default_rng(0)
    start = challenge.start
    old = brute_force(start.X, start.y)
    assert challenge.judge(added(start, *WINNING_MOVES[slug])).right
    moves = [(rng.integers(-2, 9, 2) / 2, rng.choice([-1, 1])) for _ in range(30)]
    for move in (WINNING_MOVES[slug], *moves):
        points = added(start, *move)
        new = brute_force(points.X, points.y)
        assert challenge.judge(points).right == bool(new and GOALS[slug](old, new))


@pytest.mark.parametrize("slug", CHALLENGES)
def test_boards_that_are_no_answer(slug):
    challenge = CHALLENGES[slug]
    X, y = challenge.start.X, challenge.start.y
    for points, reason in (
        (Points(X[::-1], y[::-1]), "starting points"),
        (Points(X[:0], y[:0]), "one circle and one cross"),
        (Points(X, np.ones(len(y))), "one circle and one cross"),
        (added(challenge.start, X[0], -y[0]), "hulls meet"),
    ):
        verdict = challenge.judge(points)
        assert not verdict.right and reason in verdict.message


def test_the_margin_must_be_halved_by_one_added_point():
    challenge = CHALLENGES["halve-margin"]
    start = challenge.start
    assert "moved" in challenge.judge(Points(start.X / 2, start.y)).message
    assert "2 points" in challenge.judge(added(added(start, (1, 0), -1), (3, 0), 1)).message
    assert "more than half" in challenge.judge(added(start, (3, 0), 1)).message
    assert "less than half" in challenge.judge(added(start, (1, 0), 1)).message
