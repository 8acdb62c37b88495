import bz2
import html
import re
from pathlib import Path

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.session.saving import write_document
from dualsvm.session.settings import RECIPE
from dualsvm.topics.data import later_test
from tests.files.test_reading import npz, workbook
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
    learner = given(b"Age,Gender,Purchased\n20,M,0\n45,F,1\n25,F,0\n50,M,1\n")
    assert "could be any of" in learner.text
    assert "could be any of" not in learner.do("label", value=1).text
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


def test_labels_come_from_a_second_file_which_can_be_replaced_and_removed():
    learner = given(b"0.5 2\n1.5 3.5\n4 0.25\n")
    assert "give a label file" in learner.text
    learner.do("upload-labels", value="y.txt", content=b"1\n0\n")
    assert "labels in “y.txt” is 2" in learner.text and not can(learner, "use")
    learner.do("upload-labels", value="y.txt", content=b"1\n0\n1\n").do("use")
    assert (learner.state.points.d, learner.state.points.y.tolist()) == (2, [1, -1, 1])
    for each in (reloaded(learner), learner):
        each.do("upload-test", content=b"7 8\n9 10\n")
        assert each.do("upload-test-labels", content=b"0\n1\n").state.test.y.tolist() == [-1, 1]
    assert not can(learner.do("remove-labels"), "use")


def test_the_form_asks_which_of_two_columns_is_the_label():
    learner = given(b"passed,hours,town\n1,2.5,A\n0,1.5,B\n1,4,B\n")
    assert "“passed” and “town”. Choose" in learner.text and not can(learner, "use")
    assert learner.do("label", value=0).do("use").state.points.y.tolist() == [1, -1, 1]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the lines that are on the screen, beside these files."""
    monkeypatch.chdir(tmp_path)

    def run(learner, files):
        assert "over the limit" in learner.text
        assert not can(learner, "use")
        for name, content in files.items():
            Path(name).write_bytes(content)
        names = {}
        exec(html.unescape(re.search("<code>(.*)</code>", learner.frame["html"], re.S)[1]), names)
        assert names["solution"].predict(names["data"].X).tolist() == names["data"].y.tolist()
        return names

    return run


DIGITS = "".join(f"{k} {k + 1}:1 2500:0.5\n" for k in range(10)).encode()
GENES = np.c_[np.eye(4, 2308), [0, 1, 0, 1]]
AS_TEXT = "".join(",".join(map(str, row)) + "\n" for row in GENES).encode()


def test_a_file_over_the_limits_gives_lines_that_follow_the_menus(run):
    files = {'it\'s "digits".bz2': bz2.compress(DIGITS)}
    [(name, content)] = files.items()
    learner = given(content, name)
    assert run(learner, files)["data"].class_names == ("0", "1")
    learner.do("positive", value=3).do("negative", value=7)
    assert "positive=3, negative=7" in learner.text
    assert run(learner, files)["data"].X[:, [3, 7]].tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"a," * 2308 + b"class\n" + AS_TEXT,
        lambda: npz(genes=GENES[:, :-1], kinds=["a", "b", "c", "a"]),
        lambda: workbook([[f"g{k}" for k in range(2308)] + ["class"], *GENES.tolist()]),
    ],
)
def test_the_lines_run_for_each_format(make, run):
    assert run(given(content := make(), "genes"), {"genes": content})["data"].d == 2308


def test_the_lines_take_in_label_files_and_a_test_file(run):
    files = {"x": AS_TEXT, "y": b"a\nb\nc\nb\n", "x2": AS_TEXT, "y2": b"a\nb\nb\nb\n"}
    learner = given(files["x"], "x")
    for event, name in [
        ("upload-labels", "y"),
        ("upload-test", "x2"),
        ("upload-test-labels", "y2"),
    ]:
        learner.do(event, value=name, content=files[name])
    names = run(learner, files)
    assert (names["data"].y.tolist(), names["test"].y.tolist()) == ([-1, 1, 1], [-1, 1, 1, 1])


def test_the_lines_keep_the_choices_where_only_the_test_file_is_too_large(run):
    files = {"train": b"1 1:1\n-1 1:3\n", "test": b"1 1:1 2500:1\n"}
    learner = given(files["train"], "train").do("standardise")
    names = run(learner.do("upload-test", value="test", content=files["test"]), files)
    assert names["test"].X[0, 0] == -1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_the_start_of_a_sorted_file_is_enough_for_the_lines(encoding, run, monkeypatch):
    monkeypatch.setattr("dualsvm.files.upload.START", 100)
    content = "".join(f"{n // 50 * 5}.25,2.5,{n // 50}\n" for n in range(100)).encode(encoding)
    learner = Learner("your_data", "import").do("upload", "start", "big", content=content[:200])
    assert len(run(learner, {"big": content})["data"]) == 100


def test_no_lines_are_offered_for_a_file_that_the_library_refuses_too():
    text = given(b"1 1:1\n-1 1000000:1\n").text
    assert "limit of 100,000 features" in text and "import dualsvm" not in text


def test_a_long_file_is_refused_from_its_start_and_its_count_of_lines(monkeypatch):
    monkeypatch.setattr("dualsvm.files.upload.READ_APART", 1000)
    monkeypatch.setattr("dualsvm.files.upload.START", 1000)
    monkeypatch.delattr("dualsvm.solvers.workers.run")
    text = given(bz2.compress(b"3 1:1 780:1\n7 2:1\n" * 3500), "digits.bz2").text
    assert "5,000,000 cells" in text and '"digits.bz2", positive=7, negative=3' in text


def test_a_test_file_that_is_too_large_after_a_reload_gives_lines_that_read_it(run):
    learner = reloaded(given(b"1 1:1\n0 1:3\n").do("use"))
    learner.do("upload-test", value="test", content=DIGITS)
    assert learner.state.test is None and run(learner, {"test": DIGITS})["data"].d == 2500
