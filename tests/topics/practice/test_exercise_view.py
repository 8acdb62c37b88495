"""The tab Exercises, as a learner uses it."""

import base64
import re

import pytest

from dualsvm.lessons.exercises import TITLES, exercise
from dualsvm.session.saving import write_document
from dualsvm.topics.practice.progress import ExerciseProgress
from tests.live.learner import Learner, Screen


def open_exercise(number, **options):
    return Learner("practice", query=f"v=2&seed=1&exercise={number}&n=own", **options)


def answer(learner, *texts):
    names = (each["data-name"] for each in learner.controls if " answer " in each["data-name"])
    for name, text in zip(dict.fromkeys(names), texts, strict=False):
        learner.do("set", name, text)
    return learner


def tones(learner):
    return re.findall(r'<p class="(good|bad|info)"', learner.frame["html"])


def shown_help(learner):
    return re.findall(r'<div class="(hint|working)"', learner.frame["html"])


def ticks(learner):
    return re.findall(r'(\d+)<span class="tick">', learner.frame["html"])


def tries(learner, number):
    return ExerciseProgress(learner.context, 1, number).wrong_tries


def test_a_whole_set_is_ticked_and_stays_so():
    learner = open_exercise(1)
    for number in TITLES:
        task = exercise(1, number)
        learner.do("set", "exercise", number)
        if task.fields[0].is_ordering:
            for option in reversed(task.answers[0].split(", ")):
                for _ in range(3):
                    learner.do("raise-line", option)
        answer(learner, *task.answers).do("check")
        assert tones(learner) == ["good"] * len(task.fields) and shown_help(learner) == ["working"]
    later = open_exercise(12, saved=write_document(learner.workspace.document))
    assert ticks(later) == list(map(str, TITLES)) and tones(later) == ["good"]
    assert 'value="1/4, 0, 1/4"' in later.frame["html"]
    assert ticks(later.do("seed", value="2")) == []


def test_a_verdict_goes_when_its_answer_changes():
    learner = answer(open_exercise(8), "1, 0", "-2").do("check")
    assert tones(learner) == ["good", "good"]
    assert tones(answer(learner, "1, 0", "-23")) == ["good"]
    assert tones(answer(learner, "1, 1", "-2")) == [] and ticks(learner) == ["8"]


def test_help_grows_with_each_different_wrong_answer():
    learner = open_exercise(12)
    for unclear in ("", "abc", "0.2, 0, 0.3"):
        assert tones(answer(learner, unclear).do("check")) == ["info"] and tries(learner, 12) == 0
    for count, shown in enumerate(([], ["hint"], ["working"]), start=1):
        answer(learner, f"{count}, 0, {count}").do("check").do("check")
        assert (tones(learner), tries(learner, 12), shown_help(learner)) == (["bad"], count, shown)
    assert ticks(learner) == []
    assert shown_help(open_exercise(12).do("help")) == ["hint"]


def test_the_link_holds_the_set_and_a_bad_set_is_refused():
    learner = open_exercise(3).do("seed", value="４２４２")
    for bad in ("-1", "abc", "1000000", "1.5"):
        assert learner.do("seed", value=bad).complaint
    assert "seed=4242&exercise=3" in learner.do("copy-link").reply["copy"]["query"]


@pytest.mark.parametrize("is_solved", [False, True])
def test_the_playground_keeps_an_unsolved_exercise_secret(is_solved):
    learner = open_exercise(12)
    own = learner.workspace.document.board.revision
    if is_solved:
        answer(learner, "1/4 0 1/4").do("check")
    learner.do("open-exercise")
    assert learner.frame["page"] == "playground"
    assert (learner.frame["view"] == "playground question") != is_solved
    assert learner.state.points.X.tolist() == [[-1, -2], [2, 0], [1, 0]]
    assert learner.state.past[-1].revision is own and learner.state.revision.id != own.id


@pytest.mark.parametrize("number", [16, 17])
def test_a_changed_primal_opens_in_going_further_with_its_own_answer(number):
    learner = Learner("going_further").do("whose", "", 1).slide("dial", "rho", 0)
    for seed in range(1, 13):  # which draw all six
        learner.do("page", "practice").do("seed", value=str(seed)).do("set", "exercise", number)
        assert "See the answer in Going further" in learner.text
        task, shown = exercise(seed, number), learner.do("open-exercise").text
        changed = shown.partition("Changed")[2].partition("The primal")[0]
        assert learner.frame["page"] == "going_further" and f"= {task.fields[2].shown}" in changed
        if number == 16:
            assert f"Dual maximum = {task.fields[3].shown}" in shown


def test_only_the_key_has_the_answers():
    learner = open_exercise(1)
    questions, key = (
        Screen(base64.b64decode(learner.do("print", name).reply["download"]["data"]).decode()).text
        for name in ("questions", "key")
    )
    for number in TITLES:
        task = exercise(1, number)
        assert str(task.question) in questions and str(task.question) in key
        assert all(str(field.shown) in key for field in task.fields)
        assert str(task.worked[-1]) in key
    for secret in ("(1/4, 0, 1/4)", "6.25×10¹⁰", "501"):
        assert secret in key and secret not in questions.rpartition("}")[2]


@pytest.mark.parametrize(
    ("number", "typed", "is_ticked"),
    [
        (12, {"alpha": "1/4, 0, 1/4"}, True),
        (12, {"w": "1/2, 1/2", "b": "1/2"}, True),
        (12, {"alpha": "1, 0, 1"}, False),
        (8, {"w": "1, 0", "b": "-2"}, True),
        (8, {"alpha": str(exercise(1, 8).question.fields["alpha"])}, False),  # which it gives
    ],
)
def test_solving_an_exercise_in_the_playground_ticks_it(number, typed, is_ticked):
    learner = open_exercise(number).do("open-exercise")
    assert f"exercise {number} in set 1" in learner.text
    for box, text in typed.items():
        learner.do("answer", box, text)
    learner.do("check-answer", "alpha" if "alpha" in typed else "hyperplane").do("page", "practice")
    assert ticks(learner) == [str(number)] * is_ticked
    assert set(tones(learner)) == ({"good"} if is_ticked else set())


def test_the_sets_that_hold_progress_are_one_click_away():
    learner = open_exercise(12)
    assert "Your sets" not in learner.text
    answer(learner, "1/4, 0, 1/4").do("check").do("seed", value="77")
    answer(learner.do("seed", value="4242"), "1")
    assert "Your sets" in learner.text and "Set 77" not in learner.text
    assert "Set 1: 1 of 17 solved Set 4242: 0 of 17 solved" in learner.text
    (button,) = (c for c in learner.controls if (c["data-event"], c["data-name"]) == ("seed", "1"))
    assert ticks(learner.do("seed", "1", button["value"])) == ["12"]
