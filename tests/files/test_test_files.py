"""A test file is read with its training file's choices."""

import numpy as np
import pytest

import dualsvm
from dualsvm.errors import InputError
from dualsvm.files.reading import read_table, to_points, to_train_test
from dualsvm.files.recipe import SAME_POINTS
from dualsvm.files.writing import points_csv

PETS = "id,mass,height,kind\n1,1,10,cat\n2,3,30,dog\n3,1,30,cat\n4,3,10,dog\n"
DIGITS = "1 0.5\n5 1.5\n7 2.5\n1 3.5\n"


def read(train, test, **choices):
    tables = (read_table(text.encode(), "data") for text in (train, test))
    return to_train_test(*tables, **choices)


@pytest.mark.parametrize(
    "test",
    ["kind,height,note,mass\ndog,40,big,5\ndog,20,big,2\n", "7,5,40,dog\n8,2,20,dog\n"],
    ids=["by name", "by position"],
)
def test_columns_classes_and_scaling_are_the_training_files(test, tmp_path):
    (tmp_path / "a").write_text(PETS)
    (tmp_path / "b").write_text(test)
    _, found = dualsvm.read_train_test(
        tmp_path / "a", tmp_path / "b", positive="cat", standardise=True
    )
    assert (found.X.tolist(), found.y.tolist()) == ([[3, 2], [0, 0]], [-1, -1])
    assert (found.feature_names, found.class_names) == (("mass", "height"), ("dog", "cat"))


def test_a_pair_of_classes_and_one_against_the_rest():
    test = "7 1.5\n5 2.5\n1.0 3.5\n9 4.5\n"
    assert read(DIGITS, test, positive=1, negative=5)[1].y.tolist() == [-1, 1]
    assert read(DIGITS, test, positive=1)[1].y.tolist() == [-1, -1, 1, -1]


def test_libsvm_files_of_different_widths_match_up():
    narrow, wide = "+1 1:1 2:2\n-1 2:3\n", "1 0:4 3:5\n1 1:6\n"
    train, test = read(narrow, wide)
    assert train.X.tolist() == [[0, 1, 2, 0], [0, 0, 3, 0]]
    assert (test.X.tolist(), test.y.tolist()) == ([[4, 0, 0, 5], [0, 6, 0, 0]], [1, 1])
    assert read(narrow, "-1 1:7\n")[1].X.tolist() == [[7, 0]]


def test_the_training_points_given_as_test_points_are_pointed_out():
    assert SAME_POINTS in read(PETS, PETS, standardise=True)[1].messages
    assert SAME_POINTS not in read(PETS, PETS.replace("30", "31"))[1].messages


def test_an_export_goes_with_the_file_that_it_came_from():
    export = points_csv(to_points(read_table(PETS.encode(), "pets")), np.ones(4)).decode()
    for train, test in (read(export, PETS), read(PETS, export)):
        assert (train.X.tolist(), train.y.tolist()) == (test.X.tolist(), test.y.tolist())


@pytest.mark.parametrize(
    ("train", "test", "cause"),
    [
        (PETS, "mass,kind\n1,cat\n", "one column named “height”"),
        (PETS, "1,10,cat\n", "3 columns, but the training file has 4"),
        ("0.5,1\n1.5,-1\n", "0.5,1\n1.5,0\n", "include “0”"),
        (PETS, PETS + "5,2x,1,cat\n", "Line 6.*“2x”"),
    ],
)
def test_a_test_file_that_does_not_fit_is_named(train, test, cause):
    with pytest.raises(InputError, match=f"The test file cannot be used.*{cause}"):
        read(train, test)
