import gzip

import numpy as np
import pytest

import dualsvm
from dualsvm.errors import InputError
from tests.files.test_reading import X, Y, matlab, npy, npz, workbook

POINTS = "  0.5  2\n -1.25  3\n  4  0.75\n"
NAMED = '"","a","b"\n"V7",0.5,2\n"V2",-1.25,3\n"V9",4,0.75\n'


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        (POINTS, "   1.0000000e+00\n  -1.0000000e+00\n   1.0000000e+00\n"),
        (POINTS, "# by hand\r\nlabel\r\n1\r\n0\r\n\r\n1"),
        (POINTS, "spam\nnot spam\nspam\n"),
        (POINTS, "class 2\nclass 1\nclass 2\n"),
        (POINTS, "1 -1 1\n"),
        (POINTS, "yes, no, yes,\n"),
        (POINTS, "1;\n0;\n1;\n;\n"),
        (POINTS, "類別\n是\n否\n是\n".encode("big5")),
        (POINTS, gzip.compress(b"1\n0\n1\n")),
        (POINTS, matlab(y=Y)),
        (POINTS, workbook([["y"], [1], [0], [1]])),
        (NAMED, '"","x"\n"V7",2\n"V2",1\n"V9",2\n'),
        (",a,b\n0,0.5,2\n1,-1.25,3\n2,4,0.75\n", ",0\n0,1\n1,0\n2,1\n"),
        ("0,1\n0.5,2\n-1.25,3\n4,0.75\n", "0\n1\n0\n1\n"),
        ("a,b,id\n0.5,2,7\n-1.25,3,2\n4,0.75,9\n", "Marks\nkind,id\nb,7.0\na,2.0\nb,9.0\n"),
        (POINTS, "\u00e9\na\ne\u0301\n"),
        (npy(X), npy(Y)),
        (npz(X=X), npy([["yes", "no", "yes"]])),
        (matlab(features=X), npy(np.array(Y)[:, None] > 0)),
    ],
    ids=range(19),
)
def test_labels_as_they_are_saved(points, labels, saved):
    found = dualsvm.read_points(saved("x", points), label_file=saved("y.txt", labels))
    assert (found.X.tolist(), found.y.tolist()) == (X, Y)
    assert "The label is “y.txt”" in found.notes[0]


def test_no_column_of_the_points_is_taken_for_the_label(saved):
    found = dualsvm.read_points(saved("x", "1\n-1\n1\n"), label_file=saved("y", "a\na\nb\n"))
    assert (found.X.tolist(), found.y.tolist()) == ([[1], [-1], [1]], [-1, -1, 1])


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        (POINTS, "1\n0\n", "is 2, but the number of points is 3"),
        (POINTS, "0\n1\n0\n1\n", "is 4, but"),
        (POINTS, "", "is 0, but"),
        (POINTS, "kind\n1\n0\n", "is 2, but"),
        (POINTS, "label\na\nb\n", "is 2, but"),
        (POINTS, "1,0\n0,1\n1,0\n", "one column of labels"),
        (NAMED, "V7,1\nV9,1\nV2,0\n", "in the same order"),
        (POINTS + "1 1\n2 2\n", "kind\n1\n0\nl\n0\n1\n", "Line 4: the label “l”"),
        ("1 1:2\n-1 1:3\n", "1\n0\n", "labels of their own"),
    ],
)
def test_labels_that_do_not_fit_are_refused(points, labels, message, saved):
    with pytest.raises(InputError, match=message):
        dualsvm.read_points(saved("x", points), label_file=saved("y", labels))


def test_a_label_column_and_a_label_file_exclude_each_other(saved):
    with pytest.raises(InputError, match="not both"):
        dualsvm.read_points(saved("x", POINTS), 0, label_file=saved("y", "1 0 1"))


def test_a_test_file_has_its_own_label_file(saved):
    _, test = dualsvm.read_train_test(
        saved("x", POINTS),
        saved("test", "7 8\n9 10\n"),
        label_file=saved("y", "a\nb\na\n"),
        test_label_file=saved("test labels", "b\na\n"),
    )
    assert (test.X.tolist(), test.y.tolist()) == ([[7, 8], [9, 10]], [1, -1])


def test_a_test_files_label_file_must_match_the_training_files_layout(saved):
    test, labels = saved("test", "b,a\n1,0\n0,1\n"), saved("y", "1\n0\n")
    train = saved("named", "class,a,b\n0,0.5,2\n1,1.5,3\n")
    _, found = dualsvm.read_train_test(train, test, test_label_file=labels)
    assert (found.X.tolist(), found.y.tolist()) == ([[0, 1], [1, 0]], [1, -1])
    with pytest.raises(InputError, match="label is in another column"):
        dualsvm.read_train_test(
            saved("plain", "0,0.5,2.5\n1,1.5,3\n"), test, test_label_file=labels
        )


def read_pair(folder, points, labels):
    (folder / "X.csv").write_text(points, encoding="utf-8")
    (folder / "y.csv").write_text(labels, encoding="utf-8")
    return dualsvm.read_points(folder / "X.csv", label_file=folder / "y.csv")


def test_column_numbers_from_pandas_are_never_silently_a_point(tmp_path):
    points, labels = "0,1\n0,0\n2,2\n2,0\n3,0\n", "0\n0\n0\n1\n1\n"
    with pytest.raises(dualsvm.InputError, match="column numbers that pandas writes"):
        read_pair(tmp_path, points, labels)
    assert len(read_pair(tmp_path, "a,b\n" + points, labels)) == 5
    with pytest.raises(dualsvm.InputError, match="If its first line is a header"):
        read_pair(tmp_path, points[4:], labels)


def test_a_feature_that_repeats_the_label_file_is_named(tmp_path):
    points, labels = "0,5,0\n2,2,0\n2,7,1\n3,0,1\n", "0\n0\n1\n1\n"
    with pytest.raises(dualsvm.InputError, match="labels of their own"):
        read_pair(tmp_path, "a,b,label\n" + points, labels)
    notes = read_pair(tmp_path, "a,b,c\n" + points, labels).notes
    assert any("the same as “c”" in str(note) for note in notes)


def test_a_rival_of_the_named_label_is_mentioned_and_a_seat_number_is_no_feature(tmp_path):
    rows = "1,1,2,30\n2,1,1,41\n4,0,2,35\n5,0,1,52\n"
    (tmp_path / "a.csv").write_text("座號,survived,class,age\n" + rows, encoding="utf-8")
    points = dualsvm.read_points(tmp_path / "a.csv")
    assert points.feature_names == ("survived", "age")
    assert any("“survived” and “class”" in str(note) for note in points.notes)


@pytest.mark.parametrize("labels", [",0\n0,-1\n1,-1\n2,1\n", '"","x"\n"1",-1\n"2",-1\n"3",1\n'])
def test_a_label_file_may_number_its_rows(tmp_path, labels):
    assert read_pair(tmp_path, "a,b\n0,5\n2,2\n2,7\n", labels).y.tolist() == [-1, -1, 1]


@pytest.mark.parametrize(("X", "y"), [("data", "survival"), ("Xtest", "labels")])
def test_the_one_matrix_takes_the_vector_that_fits_it(tmp_path, X, y):
    np.savez(tmp_path / "a.npz", **{X: [[0.5, 0], [2, 1], [3, 0]], y: [1, 1, -1]})
    points = dualsvm.read_points(tmp_path / "a.npz")
    assert points.X.shape == (3, 2) and points.y.tolist() == [1, 1, -1]


def test_a_column_y_of_signs_does_not_lose_to_a_later_one_unasked(tmp_path):
    (tmp_path / "a.csv").write_text("x,y,smoker\n0.5,1,0\n2,-1,1\n3,1,1\n4,-1,0\n")
    with pytest.raises(dualsvm.InputError, match="“y” and “smoker”"):
        dualsvm.read_points(tmp_path / "a.csv")


@pytest.mark.parametrize("points", ["id,a\n7,5\n9,2\n8,7\n", "k,a\n3,5\n1,2\n2,7\n"])
def test_numbered_labels_are_not_matched_to_points_with_other_ids(tmp_path, points):
    with pytest.raises(dualsvm.InputError, match="in the same order"):
        read_pair(tmp_path, points, "1,-1\n2,-1\n3,1\n")
