from pathlib import Path

import pytest

from dualsvm.core.model import Model
from dualsvm.session.saving import write_document
from dualsvm.session.settings import RECIPE
from dualsvm.topics.data import later_test
from tests.live.learner import Learner

BIRDS = b"kind,bill,mass\nauk,1.5,10\ngull,2.5,20\ntern,3.5,30\nauk,4.5,40\n"
WORKBOOK = (Path(__file__).parents[2] / "files/saved/libreoffice.xlsx").read_bytes()


def given(content, name="data.csv"):
    return Learner("your_data", "import").do("upload", value=name, content=content)


def can(learner, event):
    return any(control["data-event"] == event for control in learner.controls)


def test_several_classes_wait_for_a_choice_and_each_choice_keeps_the_other():
    learner = given(BIRDS)
    assert not can(learner, "use")
    assert learner.do("positive", value=0).do("use").state.points.y.tolist() == [1, -1, -1, 1]
    learner.do("negative", value=2).do("positive", value=1).do("use")
    assert learner.state.points.class_names == ("tern", "gull")
    assert learner.do("positive", value=2).do("use").state.points.class_names == ("gull", "tern")
    assert len(learner.do("negative", value=3).do("use").state.points) == 4


def test_a_slip_in_the_labels_is_named_and_nothing_is_offered():
    learner = given(b"x1,x2,y\n0,0,-1\n2,2,-1\n2,0,1\n3,0,1\n4,0,l\n")
    assert "Line 6" in learner.text and not can(learner, "use")


def test_columns_that_share_a_name_are_told_apart():
    learner = given(b"length,width,length,width,species\n1.5,2,3,4,a\n5,6,7,8,b\n")
    assert "length (column 3)" in learner.text
    points = learner.do("feature", 0).do("feature", 1).do("use").state.points
    assert points.X.tolist() == [[3, 4], [7, 8]]


def test_the_readers_doubt_is_shown_until_the_learner_chooses():
    learner = given(b"Gender,Age,Purchased\nM,20,0\nF,45,1\nF,25,0\nM,50,1\n")
    assert "could be any of" in learner.text
    assert "could be any of" not in learner.do("label", value=0).text
    assert learner.do("use").state.points.class_names == ("F", "M")


def test_the_form_outlasts_other_pages_and_the_latest_source_wins():
    learner = given(BIRDS).do("positive", value=1).do("page", "playground").do("page", "your_data")
    assert learner.do("use").state.points.class_names[1] == "gull"
    assert len(learner.do("paste", content=b"0.5,1\n1.5,-1\n").do("use").state.points) == 2
    learner.do("upload", value="again.csv", content=BIRDS).do("read-paste").do("use")
    assert learner.state.points.X.tolist() == [[0.5], [1.5]]


def test_a_test_file_reaches_the_board_with_the_training_scale_and_the_model_stays():
    learner = given(b"1,1\n1,1\n7,-1\n7,-1\n").do("label", value=1).do("standardise").do("use")
    learner.state.edit(learner.state.points, Model("rbf"))
    learner.do("upload-test", value="test.csv", content=b"10,-1\n")
    assert (learner.state.test.X.tolist(), learner.state.model) == ([[2]], Model("rbf"))
    assert learner.do("remove-test").state.test is None
    assert "test file cannot be used" in learner.do("upload-test", content=b"1,2,3\n").text
    assert learner.do("upload-test", content=b"4,1\n").state.test.X.tolist() == [[0]]
    assert learner.do("standardise").do("remove-test").state.test is not None  # not yet used


def test_another_sheet_can_be_chosen_after_one_that_cannot_be_read():
    learner = given(WORKBOOK, "marks.xlsx").do("sheet", value=0)
    assert not can(learner, "use")
    assert learner.do("sheet", value=2).do("use").state.points.X.tolist() == [[7, 8], [9, 10]]


def test_a_failed_import_changes_nothing_and_an_import_can_be_undone():
    learner = given(b"a,label\n1,x\n2,x\n")
    lecture = learner.state.points
    assert learner.do("use").complaint and learner.state.points is lecture
    assert learner.do("paste", content=b"0.5,1\n1.5,-1").do("use").state.points is not lecture
    assert learner.do("undo-import").state.points is lecture


def reloaded(learner):
    return Learner("your_data", "import", saved=write_document(learner.workspace.document))


def test_after_a_reload_a_test_file_is_read_with_the_training_files_choices_and_scale():
    learner = given(b"kind,bill,mass\nauk,1,10\ngull,5,20\ntern,3,30\n").do("label", value=0)
    learner.do("positive", value=1)
    learner = reloaded(learner.do("negative", value=0).do("feature", 2).do("standardise").do("use"))
    assert "“bill”" in learner.do("upload-test", content=b"mass,kind\n1,auk\n").text
    learner.do("upload-test", content=b"bill,kind\n9,auk\n4,tern\n1,gull\n")
    assert (learner.state.test.X.tolist(), learner.state.test.y.tolist()) == ([[3], [-1]], [-1, 1])
    assert reloaded(learner).do("remove-test").state.test is None


def test_a_later_test_file_follows_the_boards_positive_class_and_outlasts_edits():
    learner = given(BIRDS).do("positive", value=0).do("use")
    learner.state.edit(learner.state.points.against_the_rest("tern"))
    learner = reloaded(learner).do("upload-test", content=BIRDS)
    assert learner.state.test.y.tolist() == [-1, -1, 1, -1]
    learner.do("remove-test").state.edit(learner.state.points.moved(0, [9, 9]))
    assert can(learner.do("refresh"), "upload-test")
    assert learner.do("upload-test", content=BIRDS).state.test.X[0].tolist() == [1.5, 10]
    assert learner.state.points.X[0].tolist() == [9, 9]


@pytest.mark.parametrize("reload", [False, True])
def test_a_wider_libsvm_test_file_widens_the_board_unless_features_were_chosen(reload):
    def tested(learner):
        learner = reloaded(learner) if reload else learner
        state = learner.do("upload-test", content=b"1 0:4 2:7 3:5\n").state
        assert later_test.kept_recipe(state)
        return state.points.X.tolist(), state.test.X.tolist()

    narrow = b"+1 1:1 2:2\n-1 2:4\n"
    assert tested(given(narrow).do("standardise").do("use")) == (
        [[0, 1, -1, 0], [0, -1, 1, 0]],
        [[4, -1, 4, 5]],
    )
    assert tested(given(narrow).do("feature", 1).do("use")) == ([[2], [4]], [[7]])


@pytest.mark.parametrize("damage", [("{", "["), ('"features":[1,2]', '"features":[1,7]')])
def test_a_damaged_recipe_is_not_used(damage):
    learner = given(BIRDS).do("positive", value=0).do("use")
    learner.state[RECIPE] = learner.state[RECIPE].replace(*damage)
    assert reloaded(learner).do("upload-test", content=BIRDS).complaint


def test_the_form_attaches_a_test_file_after_another_class_became_positive():
    learner = given(BIRDS).do("positive", value=0).do("use")
    learner.state.edit(learner.state.points.against_the_rest("tern"))
    state = learner.do("upload-test", content=BIRDS).state
    assert state.test.y.tolist() == state.points.y.tolist() == [-1, -1, 1, -1]
    assert "have changed since" in learner.text and "now holds" not in learner.text


def test_undo_the_import_goes_back_past_later_changes():
    learner = given(BIRDS).do("positive", value=0)
    before = learner.do("page", "playground").do("soft").do("page", "your_data").state.revision
    learner.do("use").do("page", "playground").do("soft").do("flip", 0).do("page", "your_data")
    assert learner.do("upload-test", content=BIRDS).do("undo-import").state.revision is before
    assert can(learner, "use") and not can(learner, "undo-import")


def test_undo_the_import_is_not_offered_once_the_history_has_lost_it(monkeypatch):
    monkeypatch.setattr("dualsvm.session.board_state.MOST_UNDOS", 2)
    learner = given(BIRDS).do("positive", value=0).do("use")
    for is_offered in (True, False):
        learner.do("page", "playground").do("soft").do("page", "your_data")
        assert can(learner, "undo-import") == is_offered


def test_a_click_that_adds_to_imported_points_says_so():
    assert "toast" not in Learner().drag([1, 1]).reply
    learner = given(BIRDS).do("positive", value=0).do("use").do("page", "playground").drag([2, 35])
    assert "added point 5 to your imported data. “Undo”" in learner.reply["toast"]["message"]
    assert len(learner.state.points) == 5 and len(learner.do("undo").state.points) == 4


def test_a_test_file_can_follow_one_that_widened_the_board_and_was_undone():
    learner = given(b"+1 1:1 2:2\n-1 2:4\n").do("use").do("upload-test", content=b"1 3:5\n")
    learner.do("page", "playground").do("undo").do("page", "your_data")
    assert learner.do("upload-test", content=b"1 2:7\n").state.test.X.tolist() == [[0, 7]]
