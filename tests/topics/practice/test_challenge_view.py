"""The tab Board challenges, as a learner uses it."""

from dualsvm.session.saving import write_document
from tests.live.learner import Learner


def ticks(learner):
    return learner.frame["html"].partition('class="count"')[0].count('class="tick"')


def says_solved(learner):
    return '<div class="badge"></div>' not in learner.frame["html"]


def test_a_solved_challenge_stays_ticked_and_keeps_its_board():
    learner = Learner("practice", "challenges").do("set", "challenge", 2)
    assert not says_solved(learner.drag((1, 1))) and ticks(learner) == 0
    assert says_solved(learner.drag((1, 1), (2, 1))) and ticks(learner) == 1
    later = Learner("practice", saved=write_document(learner.workspace.document))
    assert says_solved(later) and later.state.points.X.tolist() == [[0, 0], [2, 0], [2, 1]]
    assert not says_solved(later.do("restart")) and ticks(later) == 1
    assert len(later.workspace.document.board.points) == 4


def test_dragging_through_the_answer_does_not_tick_it():
    learner = Learner("practice", "challenges").do("set", "challenge", 2)
    assert says_solved(learner.send(learner.pointer("down", (2, 1))))
    assert ticks(learner.send(learner.pointer("move", (1, 1))).do("up")) == 0


def test_a_challenge_does_not_answer_an_open_question():
    learner = Learner(query="v=2&question=1&points=o3,0_x0,0_x2,2_o2,0&n=4")
    learner.do("page", "practice").do("tab", "challenges")
    assert "open question" in learner.text and not learner.frame["figures"]
    assert learner.do("set", "challenge", 2).frame["figures"]
    learner.do("set", "challenge", 1).do("page", "playground").do("give-up")
    assert learner.do("page", "practice").frame["figures"]
