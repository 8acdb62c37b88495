"""How events reach a workspace, and what a failure leaves behind."""

import json
import threading
from dataclasses import replace

import pytest

from dualsvm import InputError
from dualsvm.core.model import Model
from dualsvm.errors import Busy
from dualsvm.lessons import analysis
from dualsvm.lessons.examples import LECTURE, clouds
from dualsvm.live.events import Event
from dualsvm.live.frames import answer
from dualsvm.live.views import Page, View
from dualsvm.live.workspace import Workspace
from dualsvm.session.saving import write_document
from dualsvm.session.settings import EXERCISE_ANSWER, SEED
from dualsvm.shell.site import SITE
from dualsvm.text.messages import msg
from tests.live.learner import Learner

TWO = "v=1&points=x0,0_o1,1&n=2"


def add(context, event):
    context.state.edit(context.state.points.added([9, 9], 1))
    context[SEED] = len(context.state.points)
    if event.name:
        raise {"refuse": InputError(msg("other")), "crash": ZeroDivisionError()}[event.name]


def draw(context):
    return f"{60 // (6 - len(context.state.points))} is drawn"  # fails at six points


@pytest.fixture
def workspace():
    page = Page("playground", msg("other"), [View("", msg("other"), draw, {"add": add})])
    workspace = Workspace(replace(SITE, pages={"playground": page}), page)
    assert json.loads(answer(workspace, [Event("prefer")])) == {"answered": 1}  # and so no save
    answer(workspace, [Event("open")])
    return workspace


@pytest.mark.parametrize("failure", ["refuse", "crash"])
def test_an_event_that_fails_changes_nothing_and_the_next_one_counts(workspace, failure):
    reply = json.loads(answer(workspace, [Event("add", failure), Event("add")]))
    assert reply["toast"]["bad"] and "60 is drawn" in reply["html"]
    assert workspace.document[SEED] == 5 and len(workspace.document.board.past) == 1
    assert "toast" not in json.loads(answer(workspace, [Event("refresh")]))


def test_a_state_that_cannot_be_drawn_is_taken_back(workspace):
    answer(workspace, [Event("add")])
    reply = json.loads(answer(workspace, [Event("add")]))
    assert reply["toast"]["bad"] and "60 is drawn" in workspace.shown["html"]
    assert reply["link"].endswith("n=5") and "board" not in reply["save"]


def large_work():
    learner = Learner(points=clouds(3000))
    return write_document(learner.workspace.document), learner.frame["link"]


def test_a_link_shows_what_it_holds_whatever_is_stored():
    saved, link = large_work()
    assert len(Learner(query=TWO, saved=saved).state.points) == 2
    assert len(Learner(query=link, saved=saved).state.points) == 3000
    stranger = Learner(query=link)
    assert len(stranger.state.points) == 0 and "too large for a link" in stranger.text


def test_practice_always_has_a_link_and_it_leaves_the_readers_board_alone():
    saved, _ = large_work()
    teacher = Learner("practice", query="seed=42&exercise=3", saved=saved).do("copy-link")
    student = Learner("practice", query=teacher.reply["copy"]["query"], saved=saved)
    assert student.context[SEED] == 42
    assert len(student.workspace.document.board.points) == 3000


def test_a_damaged_file_changes_nothing():
    learner = Learner(query=TWO).do("open-work", content=large_work()[0][:-99])
    assert "cut short" in learner.complaint and len(learner.state.points) == 2


def test_a_file_adds_to_the_answers_here_and_replaces_none():
    other = (
        Learner()
        .do("set", "practice 1 1 answer 0", "theirs")
        .do("set", "practice 1 2 answer 0", "theirs")
        .workspace.document
    )
    learner = Learner(query=TWO).do("set", "practice 1 1 answer 0", "mine")
    learner.do("open-work", content=write_document(other))
    assert [learner.context[EXERCISE_ANSWER.of(1, n, 0)] for n in (1, 2)] == ["mine", "theirs"]
    assert learner.state.points.X.tolist() == LECTURE.X.tolist()


def test_two_learners_read_their_own_languages():
    chinese, english = Learner(query="lang=zh_TW"), Learner()
    assert "支援向量" in chinese.do("refresh").text and "支援向量" not in english.text
    assert chinese.do("set", "lang", "en").text == english.text


def test_undo_brings_back_all_that_an_edit_or_a_load_cleared():
    learner = (
        Learner("lower_bounds")
        .do("best-alpha")
        .do("set", "by hand free", "1 3")
        .do("page", "playground")
    )
    learner.state.lasting["pin"] = "kept"
    learner.drag((4, 1)).do("example", "xor").do("undo").do("undo")
    assert learner.state.alpha.tolist() == [0.5, 0.5, 1, 0]
    assert (learner.state.knobs["by hand free"], learner.state.lasting["pin"]) == ("1 3", "kept")


def test_looking_at_a_challenge_saves_nothing_over_another_tabs_work():
    learner = Learner("practice", "challenges")
    assert not [name for name in learner.reply["save"]["entries"] if "board" in name]
    assert [name for name in learner.drag((4, 1)).reply["save"]["entries"] if "board" in name]


def test_an_old_link_that_is_longer_than_a_new_one_still_opens():
    points = "_".join(f"{'ox'[n % 2]}{n % 2 + 0.5},{n / 10}" for n in range(700))
    learner = Learner(query=f"v=1&points={points}&n=700", saved=large_work()[0])
    assert len(learner.state.points) == 700


def test_one_damaged_board_in_the_browser_does_not_cost_the_rest():
    saved = json.loads(large_work()[0])
    saved["entries"] = {"side board x": "{", "seed": "7"}
    learner = Learner(saved=json.dumps(saved).encode())
    assert "damaged" in learner.text and learner.context[SEED] == 7
    assert len(learner.state.points) == 3000


def test_one_learners_slow_solve_holds_up_no_other(monkeypatch):
    started, finish, solve = threading.Event(), threading.Event(), analysis.solve_within

    def slow_on_five_points(problem, *rest):
        if problem.N == 5:
            started.set()
            finish.wait(30)
        return solve(problem, *rest)

    monkeypatch.setattr(analysis, "solve_within", slow_on_five_points)
    slow = threading.Thread(target=lambda: analysis.Analysis(clouds(5), Model()).solution)
    slow.start()
    started.wait(30)
    assert analysis.Analysis(LECTURE, Model()).solution.b == -1 and slow.is_alive()
    finish.set()


def test_a_solve_that_was_crowded_out_can_be_tried_again(monkeypatch):
    def crowded(*_):
        raise Busy(msg("other"))

    with monkeypatch.context() as patch:
        patch.setattr(analysis, "solve_within", crowded)
        learner = Learner()
        assert not learner.frame["figures"]
    assert learner.do("refresh").frame["figures"]["dual"]["layout"]["meta"]["solved"]["b"] == -1


def test_a_row_that_has_moved_is_not_deleted_in_anothers_place():
    learner = Learner()
    for button in [each for each in learner.controls if each["data-event"] == "remove"][1:3]:
        learner.do("remove", button["data-name"], rows=int(button["data-rows"]))
    assert learner.complaint and learner.state.points.X.tolist() == [[0, 0], [2, 0], [3, 0]]
