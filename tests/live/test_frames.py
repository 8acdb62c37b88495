"""How events reach a workspace, and what a failure leaves behind."""

import json
import threading
import time
from dataclasses import replace

import pytest

from dualsvm import InputError
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.errors import Busy, TimeLimitReached
from dualsvm.lessons import analysis, background
from dualsvm.lessons.examples import LECTURE, clouds
from dualsvm.live.events import Event
from dualsvm.live.frames import answer
from dualsvm.live.views import Page, View
from dualsvm.live.workspace import Workspace
from dualsvm.session.saving import write_document
from dualsvm.session.settings import EXERCISE_ANSWER, SEED
from dualsvm.shell.site import SITE
from dualsvm.solvers.solve import solve_problem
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
    assert reply["link"].endswith("n=5") and not reply["save"]["boards"]


def large_work():
    learner = Learner(points=clouds(3000))
    return write_document(learner.workspace.document), learner.frame["link"]


def test_a_link_shows_what_it_holds_whatever_is_stored():
    saved, link = large_work()
    assert len(Learner(query=TWO, saved=saved).state.points) == 2
    named = json.dumps(json.loads(saved) | {"arrival": "named"}).encode()
    assert len(Learner(query=link, saved=named).state.points) == 3000
    assert len(Learner(query=link, saved=saved).state.points) == 0  # it names some other board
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
    started, finish, solve = threading.Event(), threading.Event(), analysis.solve_if_brief

    def slow_on_five_points(problem, *rest):
        if problem.N == 5:
            started.set()
            finish.wait(30)
        return solve(problem, *rest)

    monkeypatch.setattr(analysis, "solve_if_brief", slow_on_five_points)
    slow = threading.Thread(target=lambda: analysis.Analysis(clouds(5), Model()).solution)
    slow.start()
    started.wait(30)
    assert analysis.Analysis(LECTURE, Model()).solution.b == -1 and slow.is_alive()
    finish.set()


def test_a_solve_that_was_crowded_out_can_be_tried_again(monkeypatch):
    def crowded(*_):
        raise Busy(msg("other"))

    with monkeypatch.context() as patch:
        patch.setattr(analysis, "solve_if_brief", crowded)
        learner = Learner()
        assert not learner.frame["figures"]
    assert learner.do("solve-again").frame["figures"]["dual"]["layout"]["meta"]["solved"]["b"] == -1


def test_a_row_that_has_moved_is_not_deleted_in_anothers_place():
    learner = Learner()
    for button in [each for each in learner.controls if each["data-event"] == "remove"][1:3]:
        learner.do("remove", button["data-name"], rows=int(button["data-rows"]))
    assert learner.complaint and learner.state.points.X.tolist() == [[0, 0], [2, 0], [3, 0]]


def test_an_edit_is_saved_although_another_board_was_loaded_in_the_same_frame():
    learner = Learner()
    learner.send(learner.pointer("down", (4, 1)), Event("up"), Event("example", "xor"))
    saved = [(each["count"], each["untouched"]) for each in learner.reply["save"]["boards"]]
    assert saved == [(5, False), (4, True)]


def test_moving_a_slider_or_the_view_is_not_work_but_a_guess_is():
    learner = Learner("derivation").do("set", "degree", 5).do("magnify", "in")
    assert learner.state.is_untouched
    assert not learner.do("page", "by_hand").do("guess", 0).state.is_untouched


class Slow:
    """Stands in for a worker: its solves end when they are told to, or are stopped."""

    def __init__(self, monkeypatch, failure=None):
        self.may_end, self.stopped, self.count = threading.Event(), threading.Event(), 0
        self.failure = failure
        monkeypatch.setattr(analysis, "solve_if_brief", lambda *_: None)
        monkeypatch.setattr(background, "solve_in_worker", self.solve)

    def solve(self, problem, method, clock):
        self.count += 1
        try:
            while not self.may_end.wait(0.005):
                clock.tick()
        except Exception:
            self.stopped.set()
            raise
        if self.failure:
            raise self.failure
        return solve_problem(problem, method)


def waiting():
    learner = Learner(points=Points.of([]))
    learner.workspace.patience = 0.01
    return learner.do("example", "lecture")


def until_solved(learner):
    while learner.do("refresh").reply.get("solving"):
        time.sleep(0.005)
    return learner


def test_the_page_and_its_controls_come_before_a_slow_solve_ends(monkeypatch):
    slow = Slow(monkeypatch)
    learner = waiting()
    assert "still being solved" in learner.text and learner.reply["poll"] and learner.reply["save"]
    assert len(learner.drag((4, 1)).state.points) == 5 and "still being solved" in learner.text
    assert slow.stopped.wait(30)  # nobody wants the four points' answer now
    slow.may_end.set()
    assert "w = (1, −1)" in until_solved(learner).text and "still being" not in learner.text


def test_a_solve_that_timed_out_is_tried_again_only_when_asked(monkeypatch):
    slow = Slow(monkeypatch, TimeLimitReached(msg("other")))
    learner = waiting()
    slow.may_end.set()
    later = Learner(saved=write_document(until_solved(learner).workspace.document))
    assert "stopped at its time limit" in later.text and slow.count == 1
    slow.failure = None
    assert "w = (1, −1)" in later.do("solve-again").text


@pytest.mark.parametrize("model", [Model(), Model(C=1)])
def test_points_that_are_slow_to_prove_inseparable_are_waited_for(monkeypatch, model):
    learner, slow = Learner("lower_bounds", "conditions"), Slow(monkeypatch)
    learner.workspace.patience = 0.01
    learner.workspace.document.board.load(Points.of([(0, 1), (1, -1), (2, 1)]), model)
    assert "still being solved" in learner.do("set", "failing", "feasible").text
    slow.may_end.set()
    assert "α = (5, 10, 5)" in until_solved(learner).text


def test_a_slow_solve_does_not_choose_the_sliders(monkeypatch):
    learner, slow = Learner("lower_bounds"), Slow(monkeypatch)
    learner.workspace.patience = 0.01
    learner.state.load(Points.of([*((9 + n, 1) for n in range(6)), (1, 1), (0, -1)]))
    learner.do("refresh")
    slow.may_end.set()
    boxes = [each for each in until_solved(learner).controls if each["data-event"] == "type-alpha"]
    assert {"6", "7"} <= {each["data-name"] for each in boxes}
